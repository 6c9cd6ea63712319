"""Values as text, and as TeX."""

import re

from chalkup.exact.digits import MINUS, spell
from chalkup.exact.number import Number
from chalkup.exact.values import Column, Record, Tie, Undefined, Value, Working
from chalkup.source import limits
from chalkup.source.faults import Fault
from chalkup.source.words import Words

TEX_SPECIALS = {
    **{character: "\\" + character for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
}


def to_text(value: Value, words: Words) -> str:
    if isinstance(value, Number):
        return spell(value)
    if isinstance(value, str):
        return str(value)
    if isinstance(value, bool):
        return words("true" if value else "false")
    if isinstance(value, Undefined):
        return words("undefined")
    if isinstance(value, Working):
        return value.text
    if isinstance(value, Record):
        hint = f"name a field, such as `.{value.example_field()}`"
        raise Fault("a whole row or table cannot be printed", hint)
    texts = [to_text(member, words) for member in _printable(value)]
    return words.series(texts) if isinstance(value, Tie) else ", ".join(texts)


def to_tex(value: Value, words: Words) -> str:
    if isinstance(value, Number):
        return number_tex(value)
    if isinstance(value, Working):
        return value.tex
    if not isinstance(value, Column):
        return text_tex(to_text(value, words))
    parts = [to_tex(member, words) for member in _printable(value)]
    if isinstance(value, Tie):
        return ", ".join(parts[:-1]) + text_tex(f" {words('and')} ") + parts[-1]
    return ", ".join(parts)


def number_tex(number: Number) -> str:
    text = spell(number).replace(MINUS, "-")
    if "/" in text:
        return re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text)
    return text.replace("%", r"\%").replace("…", r"{\ldots}")


def text_tex(text: str) -> str:
    escaped = "".join(TEX_SPECIALS.get(character, character) for character in text)
    return r"\text{" + re.sub(r"-(?=-)", "-{}", escaped).replace("\n", " ") + "}"


def _printable(column: Column) -> list[Value]:
    if len(column.values) > limits.ROWS_DRAWN:
        count = f"{len(column.values):,} values are past the limit of {limits.ROWS_DRAWN:,}"
        raise Fault(f"{count} that can be printed", "print a summary, such as min() or len()")
    return list(column.values)
