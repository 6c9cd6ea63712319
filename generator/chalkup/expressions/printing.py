"""Values as text, and as TeX."""

from chalkup.expressions.values import Column, Record, Tie, Undefined, Value, Working
from chalkup.language.numerals import numeral_tex, numeral_text, words_tex
from chalkup.language.words import Words
from chalkup.numbers.digits import numeral_of
from chalkup.numbers.number import Number
from chalkup.source import limits
from chalkup.source.faults import Fault


def spell(number: Number) -> str:
    return numeral_text(numeral_of(number))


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
        return words_tex(to_text(value, words))
    parts = [to_tex(member, words) for member in _printable(value)]
    if isinstance(value, Tie):
        return ", ".join(parts[:-1]) + words_tex(f" {words('and')} ") + parts[-1]
    return ", ".join(parts)


def number_tex(number: Number) -> str:
    return numeral_tex(numeral_of(number))


def _printable(column: Column) -> list[Value]:
    if len(column.values) > limits.ROWS_DRAWN:
        count = f"{len(column.values):,} values are past the limit of {limits.ROWS_DRAWN:,}"
        raise Fault(f"{count} that can be printed", "print a summary, such as min() or len()")
    return list(column.values)
