"""Values as words and numerals, and from those as text or TeX."""

from collections.abc import Sequence

from chalkup.expressions.values import Column, Record, Tie, Undefined, Value, Working
from chalkup.language.numerals import comma_in_formulas, numeral_tex, numeral_text, words_tex
from chalkup.language.terms import written
from chalkup.language.words import Words
from chalkup.numbers.digits import numeral_of, rounded
from chalkup.numbers.number import Form, Number, Rational, checked, is_decimal
from chalkup.numbers.numeral import PLAIN, Numeral
from chalkup.source import limits
from chalkup.source.faults import Fault


class Calculation(str):
    """The text of a `Working`, which unlike other text always reads from left to right."""


def spell(number: Number) -> str:
    return numeral_text(numeral_of(number))


def spell_fraction(value: Rational, places: int | None = None, words: Words | None = None) -> str:
    """As a page prints it: rounded to `places`, or else as a decimal if it ends, or a fraction.

    With `words`, it has the separators of their language.
    """
    number = checked(value, Form.DECIMAL if is_decimal(value) else Form.QUOTIENT)
    shown = number if places is None else rounded(number, places)
    return numeral_text(numeral_of(shown, words.unrounded.numbers if words else PLAIN))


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
    members = [to_parts(member, words) for member in _members(value)]
    texts = map(_text_of, members)
    joints = words.joints_between(texts) if isinstance(value, Tie) else [words.comma_between(texts)]
    listed = zip(_before_each(len(members), joints[0], joints[-1]), members, strict=False)
    return [part for before, member in listed for part in (before, *member)]


def to_text(value: Value, words: Words) -> str:
    if isinstance(value, Number):
        return numeral_text(numeral_of(value, words.numbers))
    return _text_of(to_parts(value, words))


def _text_of(parts: list[str | Numeral]) -> str:
    return "".join(part if isinstance(part, str) else numeral_text(part) for part in parts)


def to_tex(value: Value, words: Words) -> str:
    if isinstance(value, Number):
        return numeral_tex(numeral_of(value, words.numbers))
    if isinstance(value, Working):
        return written(value.term, words.numbers).tex
    if not isinstance(value, Column):
        return words_tex(to_text(value, words))
    members = [to_tex(member, words) for member in _members(value)]
    comma = comma_in_formulas(words.numbers)
    if comma == ", " and any("{,}" in member for member in members):
        comma = r",\;\; "  # or 1,200, 3,400 would look like one number
    last = words_tex(words.joints_between([]).last) if isinstance(value, Tie) else comma
    listed = zip(_before_each(len(value.values), comma, last), members, strict=False)
    return "".join(before + member for before, member in listed)


def _before_each(count: int, middle: str, last: str) -> list[str]:
    return ["", *[middle] * (count - 2), last]


def _members(column: Column) -> Sequence[Value]:
    if column.is_choice:
        hint = "to choose once, test with all(…) or any(…)"
        raise Fault("this test is made row by row, so it gives a choice for each row", hint)
    if not column.values:
        hint = "see the `where` that leads here, or write `x if len(x) > 0 else 'none'`"
        raise Fault("there are no values here, so nothing would be printed", hint)
    if (count := len(column.values)) > limits.ROWS_DRAWN:
        past = f"{count:,} values are past the limit of {limits.ROWS_DRAWN:,}"
        raise Fault(f"{past} that can be printed", "print a summary, such as min() or len()")
    return column.values
