"""Every limit, set above real use. Past one, chalkup refuses at once."""

PAGE_BYTES = 4_000_000
PARAGRAPH_MARKS = 20_000  # Python-Markdown copies a paragraph once for each mark in it
TABLE_COLUMNS = 100
FOOTNOTES = 2_000
NESTING = 40  # of lists and quotes, of YAML, and of brackets in an expression
YAML_ALIASED_VALUES = 100_000
DATA_BYTES = 200_000_000
DATA_ROWS = 2_000_000
DATA_CELLS = 100_000_000  # empty ones too
RANGE_VALUES = 200_000
ROWS_DRAWN = 1_000
CLASSES_DRAWN = 100
DIGITS = 4_000
EXPRESSION_PARTS = 500
FUNCTION_PARTS = 5_000  # of an author's function, with those that it calls written out
DISTRIBUTION_SIZE = 10_000_000  # trials, a Poisson mean, or degrees of freedom
FORMULA_CHARACTERS = 8_000  # KaTeX's time grows with the square of this
FORMULA_NESTING = 16  # KaTeX's stack overflows at 18 nested \underbrace
BIBTEX_CHARACTERS = 100_000  # of one value, since each `@string` could double the one before
EXPLORE_STATES = 2_000
VARIANTS = 2_000  # of an exercise, at all settings of its sliders together
DRAWS_IN_VAIN = 3_000  # in a row
SCORM_TASKS = 20_000  # a bit for each must fit in what an LMS stores
FAULTS_PER_PAGE = 1_000
PUBLISHED_BYTES = 100 * 2**20  # GitHub refuses a larger file
