"""TeX to HTML: KaTeX, macros, filled-in values and the arithmetic check."""
