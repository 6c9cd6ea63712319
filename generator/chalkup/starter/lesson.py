"""A first lesson, over invented counts or over the author's own file."""

import re
from pathlib import Path

TEMPLATES = Path(__file__).with_name("files")
INVENTED = """\
positives: 3
rows:
  - {threshold: 5, fp: 0, fn: 2}
  - {threshold: 3, fp: 1, fn: 1}
  - {threshold: 1, fp: 2, fn: 0}"""


def filled(template: str, **blanks: str) -> str:
    text = (TEMPLATES / template).read_text(encoding="utf-8")
    return re.sub(r"@@(\w+)@@", lambda blank: blanks[blank[1]], text)


def quoted(text: str) -> str:
    """Text for YAML, whatever is in it."""
    return "'" + " ".join(text.split()).replace("'", "''") + "'"


def lesson_text(
    title: str, data: str = INVENTED, key: str = "threshold", template: str = "lesson.md"
) -> str:
    """`data` is the YAML that gives the rows, and `key` the field that names one."""
    return filled(
        template,
        title=quoted(re.sub(r"\$|\{\{", r"\\\g<0>", title)),
        origin="These counts are invented. " * (data == INVENTED),
        row="row" if key == "name" else key,
        data=data,
        key=key,
    )
