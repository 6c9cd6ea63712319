"""Which digits of a number are shown."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from msgspec.structs import replace

from chalkup.numbers.number import Abridged, Form, Number, Rational
from chalkup.numbers.numeral import PLAIN, Numeral, Style

LARGEST_DENOMINATOR = 999
MOST_PLACES = 100
LONG = 6  # decimals, past which a threshold or a number in a figure is shortened
TINY = Fraction(1, 10**9)  # below which a number that is cut short has a power of ten
KEPT = 4  # decimals, or significant digits if those end later


def numeral_of(number: Number, style: Style = PLAIN) -> Numeral:
    if number.shown:
        return (as_written if number.shown == number.written else in_style)(number.shown, style)
    if isinstance(number, Abridged):
        return in_style(_abridged(number, style.places), style)
    return in_style(_numeral(number, style.places), style)


def in_style(numeral: Numeral, style: Style) -> Numeral:
    if style.thousands and len(numeral.whole) > 3 and not numeral.bottom:
        numeral = replace(numeral, is_grouped=True)
    if not (separators := style.separators):
        return numeral
    if numeral.after == "%":
        before, after = separators.before_percentage, separators.after_percentage
        return replace(numeral, before=before, after=after, separators=separators)
    return replace(numeral, separators=separators)


def as_written(numeral: Numeral, style: Style) -> Numeral:
    """Of a cell, only the separators follow the page."""
    return replace(numeral, separators=style.separators) if style.separators else numeral


def _abridged(number: Abridged, places: int | None) -> Numeral:
    """It is never rounded to `places`, since it might then do something else."""
    numeral = _numeral(number, None)
    if numeral.is_cut or len(numeral.decimals) > (LONG if places is None else places):
        numeral = _numeral(number.shorter(places or 1), None)
    is_padded = places and number.settled.denominator != 1 and not numeral.bottom
    return (
        replace(numeral, decimals=numeral.decimals.ljust(places or 0, "0"))
        if is_padded
        else numeral
    )


def is_rounded(number: Number, style: Style) -> bool:
    """Whether the style prints it as another number."""
    if isinstance(number, Abridged):
        return numeral_of(number, style) != numeral_of(Number(number.value, number.form), style)
    if style.places is None or number.shown:
        return False
    return to_places(Number(number.settled), style.places).value != number.settled


def _numeral(number: Number, places: int | None) -> Numeral:
    value = number.settled
    is_large = number.form is Form.APPROXIMATE and not -1000 < value < 1000
    if is_large and number.known_places < (places or KEPT):
        return _scientific(value)
    if type(value) is int and 0 <= value < 10**18:  # by far the commonest case
        return Numeral(str(value))
    if value.denominator == 1:
        return _fixed(value.numerator, 0)
    if places is not None:
        return numeral_of(to_places(Number(value), places))
    if number.form is Form.DECIMAL:
        places = value.denominator.bit_length()
        return _trimmed(_fixed(int(value * 10**places), places))
    if number.form is Form.QUOTIENT and value.denominator <= LARGEST_DENOMINATOR:
        return as_fraction(value)
    return _scientific(value) if is_tiny(value) else _cut(value)


def as_fraction(value: Rational) -> Numeral:
    bottom = _digits(value.denominator) if value.denominator != 1 else ""
    return Numeral(_digits(value.numerator), negative=value < 0, bottom=bottom)


def round_half_away(value: Rational, places: int) -> int:
    """The value in units of its last decimal place."""
    top, bottom = value.numerator * 10 ** max(places, 0), value.denominator * 10 ** max(-places, 0)
    units: int = (2 * abs(top) + bottom) // (2 * bottom)
    return units if top >= 0 else -units


def rounded(number: Number, places: int) -> Number:
    units = round_half_away(number.known_to(places), places)
    return Number(Fraction(units, 10**places), shown=_fixed(units, places))


def to_places(number: Number, places: int) -> Number:
    """As the `numbers` setting rounds, which makes nothing 0 that is not."""
    if round_half_away(value := number.settled, places) or not value:
        return rounded(number, places)
    return to_digits(value, 2)


def to_digits(value: Rational, count: int) -> Number:
    """Rounded to some significant digits, with no zeros after them."""
    places = count - 1 - _power(value)
    near = Fraction(round_half_away(value, places), 10**places)
    shown = _scientific(near) if is_tiny(near) else _trimmed(_fixed(int(near * 10**places), places))
    return Number(near, shown=shown)


def significant(number: Number, count: int) -> Number:
    """Rounded to some significant digits, all of which are shown."""
    near, power = _to_digits(number, count)
    return rounded(Number(near), max(0, count - 1 - power))


def standard_form(number: Number, places: int) -> Number:
    near, power = _to_digits(number, places + 1)
    units = round_half_away(near, places - power)
    return Number(near, shown=replace(_fixed(units, places), power=power))


def _to_digits(number: Number, count: int) -> tuple[Rational, int]:
    """With its power of ten, which rounding may raise, as it does for 9.99."""
    if not number.settled:
        return 0, 0
    places = count - 1 - _power(number.settled)
    near = round_half_away(number.known_to(places), places) / Fraction(10) ** places
    return near, _power(near)


def percentage(number: Number, places: int) -> Number:
    units = round_half_away(number.known_to(places + 2), places + 2)
    shown = replace(_fixed(units, places), after="%")
    return Number(Fraction(units, 10 ** (places + 2)), shown=shown)


def written_like(total: Number, cells: Sequence[Number]) -> Number:
    """A column's sum with the currency, percent sign and decimals that its cells were given."""
    numerals = [cell.written or numeral_of(cell) for cell in cells]
    dress = {(numeral.before, numeral.after) for numeral in numerals}
    if len(dress) != 1 or total.form is not Form.DECIMAL or not any(c.written for c in cells):
        return total
    (before, after), places = dress.pop(), max(len(numeral.decimals) for numeral in numerals)
    shown = (percentage if after.strip() == "%" else rounded)(total, places)
    if shown.value != total.value or not shown.shown or any(map(str.isdigit, after)):
        return total
    is_grouped = any(numeral.is_grouped for numeral in numerals)
    return replace(
        total, written=replace(shown.shown, before=before, after=after, is_grouped=is_grouped)
    )


def _cut(value: Rational) -> Numeral:
    zeros = math.log10(value.denominator) - math.log10(abs(value.numerator))
    places = max(KEPT, int(zeros))
    while abs(value) * 10**places < 10 ** (KEPT - 1):
        places += 1
    scaled = value * 10**places
    numeral = _fixed(int(scaled), places)
    return _trimmed(numeral) if scaled.denominator == 1 else replace(numeral, is_cut=True)


def is_tiny(value: Rational) -> bool:
    return -TINY < value < TINY


def _power(value: Rational) -> int:
    """Of ten, at its first digit."""
    power = len(_digits(value.numerator)) - len(_digits(value.denominator))
    return power - (abs(Fraction(value)) < Fraction(10) ** power)


def _scientific(value: Rational) -> Numeral:
    power = _power(value)
    return replace(_cut(value / Fraction(10) ** power), power=power)


def _trimmed(numeral: Numeral) -> Numeral:
    return replace(numeral, decimals=numeral.decimals.rstrip("0"))


def _fixed(units: int, places: int) -> Numeral:
    digits = _digits(units).zfill(places + 1)
    point = len(digits) - places
    return Numeral(digits[:point], digits[point:], units < 0)


def _digits(whole: int) -> str:
    return str(Decimal(abs(whole)))  # str(int) refuses long numbers
