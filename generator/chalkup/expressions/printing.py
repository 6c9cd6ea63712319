"""Values as words and numerals, and from those as text or TeX."""

from collections.abc import Sequence

from chalkup.expressions.values import Column, Record, Tie, Undefined, Value, Working
from chalkup.language.numerals import numeral_tex, numeral_text, words_tex
from chalkup.language.terms import written
from chalkup.language.words import Words
from chalkup.numbers.digits import numeral_of, rounded
from chalkup.numbers.number import Form, Number, Rational, checked, is_decimal
from chalkup.numbers.numeral import Numeral
from chalkup.source import limits
from chalkup.source.faults import Fault


class Calculation(str):
    """The text of a `Working`, which unlike other text always reads from left to right."""


def spell(number: Number) -> str:
    return numeral_text(numeral_of(number))


def spell_fraction(value: Rational, places: int | None = None) -> str:
    """As a page prints it: rounded to `places`, or else as a decimal if it ends, or a fraction."""
    number = checked(value, Form.DECIMAL if is_decimal(value) else Form.QUOTIENT)
    return spell(number if places is None else rounded(number, places))


def to_parts(value: Value, words: Words) -> list[str | Numeral]:
    if isinstance(value, Number):
        return [numeral_of(value, words.numbers)]
    if isinstance(value, str):
        return [str(value)]
    if isinstance(value, bool):
        return [words("true" if value else "false")]
    if isinstance(value, Undefined):
        return [words("undefined")]
    if isinstance(value, Working):
        return [Calculation(written(value.term, words.numbers).text)]
    if isinstance(value, Record):
        hint = f"name a field, such as `.{value.example_field()}`"
        raise Fault("a whole row or table cannot be printed", hint)
    parts: list[str | Numeral] = []
    for before, member in _separated(value, ", ", f" {words('and')} "):
        parts += [before, *to_parts(member, words)]
    return parts


def to_text(value: Value, words: Words) -> str:
    if isinstance(value, Number):
        return numeral_text(numeral_of(value, words.numbers))
    return "".join(p if isinstance(p, str) else numeral_text(p) for p in to_parts(value, words))


def to_tex(value: Value, words: Words) -> str:
    if isinstance(value, Number):
        return numeral_tex(numeral_of(value, words.numbers))
    if isinstance(value, Working):
        return written(value.term, words.numbers).tex
    if not isinstance(value, Column):
        return words_tex(to_text(value, words))
    listed = _separated(value, ", ", words_tex(f" {words('and')} "))
    return "".join(before + to_tex(member, words) for before, member in listed)


def _separated(column: Column, comma: str, last_of_a_tie: str) -> Sequence[tuple[str, Value]]:
    """Each member, after what sets it apart from the one before."""
    if column.is_choice:
        hint = "to choose once, test with all(…) or any(…)"
        raise Fault("this test is made row by row, so it gives a choice for each row", hint)
    if not column.values:
        hint = "see the `where` that leads here, or write `x if len(x) > 0 else 'none'`"
        raise Fault("there are no values here, so nothing would be printed", hint)
    if (count := len(column.values)) > limits.ROWS_DRAWN:
        past = f"{count:,} values are past the limit of {limits.ROWS_DRAWN:,}"
        raise Fault(f"{past} that can be printed", "print a summary, such as min() or len()")
    marks = ["", *[comma] * (count - 2), last_of_a_tie if isinstance(column, Tie) else comma]
    return list(zip(marks, column.values, strict=False))
