"""Numbers as a figure shows them. Where prose cuts a long one short, a figure rounds it."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from chalkup.numbers.digits import (
    KEPT,
    LONG,
    MOST_PLACES,
    is_tiny,
    numeral_of,
    rounded,
    to_digits,
    to_places,
)
from chalkup.numbers.number import Abridged, Form, Number, is_decimal
from chalkup.numbers.numeral import Numeral, Style


def is_long(numeral: Numeral) -> bool:
    if numeral.bottom:
        return len(numeral.whole) > 3
    return (
        numeral.is_cut or min(len(numeral.decimals), len(numeral.decimals.lstrip("0")) + 2) > LONG
    )


def _places_for(numbers: Sequence[Number]) -> int:
    """Enough for four significant digits of the largest, and at least two. Shares get four."""
    largest, places = max(abs(Fraction(number.settled)) for number in numbers), 2
    while largest * 10**places <= 10 ** (KEPT - 1) and places < MOST_PLACES:
        places += 1
    return places


def _is_free(number: Number) -> bool:
    """Whether nothing has decided its digits yet."""
    return not (number.shown or isinstance(number, Abridged) or numeral_of(number).power > 0)


def in_a_sentence(number: Number, style: Style) -> Number:
    """What stands for it in a figure's own words, which is another number if it was rounded."""
    if not _is_free(number):
        return number
    if number.written and not is_long(number.written):
        return replace(number, shown=number.written)
    if style.places is not None and number.settled.denominator != 1:
        return to_places(number, style.places)
    if not is_long(numeral_of(number)):
        return number
    if is_tiny(number.settled):
        return to_digits(number.settled, KEPT)
    return rounded(number, _places_for([number]))


def as_decimal(number: Number) -> Number:
    """For what is read off a scale, where 197/100 would be out of place."""
    if number.form is not Form.QUOTIENT or number.shown:
        return number
    return Number(number.value, Form.DECIMAL if is_decimal(number.value) else Form.APPROXIMATE)


def in_one_style(column: Sequence[Number], style: Style) -> list[Number]:
    """Short fractions, short decimals, or decimals rounded alike. A typed cell stays as it is."""
    if all(type(number.value) is int and not number.form for number in column):
        return list(column)
    free = {at: n for at, n in enumerate(column) if _is_free(n) and not n.written}
    if not (parts := [n for n in free.values() if n.settled.denominator != 1]):
        return list(column)
    places, numerals = style.places, list(map(numeral_of, parts))
    if places is None:
        if all(numeral.bottom and not is_long(numeral) for numeral in numerals):
            return list(column)
        decimals = {at: Number(n.settled) for at, n in free.items() if is_decimal(n.settled)}
        if len(decimals) == len(free) and not any(map(is_long, map(numeral_of, decimals.values()))):
            return [decimals.get(at, number) for at, number in enumerate(column)]
        if all(is_tiny(n.settled) for n in free.values()):
            return [in_a_sentence(n, style) if at in free else n for at, n in enumerate(column)]
        places = _places_for(list(free.values()))
    shortened = rounded if style.places is None else to_places
    return [shortened(n, places) if at in free else n for at, n in enumerate(column)]


def rounding_shows(cells: Sequence[Number], total: Number) -> bool:
    """Whether the cells miss their total, and by no more than their rounding could explain."""
    numerals = [number.shown for number in (*cells, total) if number.shown]
    places = (len(numeral.decimals) + 2 * (numeral.after == "%") for numeral in numerals)
    slack = sum(Fraction(1, 2 * 10**count) for count in places)
    return 0 < abs(Fraction(sum(cell.settled for cell in cells) - total.settled)) <= slack
