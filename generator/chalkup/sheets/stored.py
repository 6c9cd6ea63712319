"""A workbook's numbers, and the formats that say how they are shown."""

import math
import re
from datetime import datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from chalkup.language.numerals import numeral_text
from chalkup.numbers.number import Number, from_decimal
from chalkup.numbers.numeral import Numeral
from chalkup.source.patterns import regex

BUILT_IN = {  # formats that a workbook names only by number
    **dict.fromkeys((3, 5, 6, 37, 38, 41, 42), "#,##0"),
    **dict.fromkeys((4, 7, 8, 39, 40, 43, 44), "#,##0.00"),
    **dict.fromkeys((*range(14, 18), 22, *range(27, 37), *range(50, 59)), "yyyy-mm-dd"),
    **dict.fromkeys((*range(18, 22), 45, 47), "h:mm:ss"),
    2: "0.00",
    9: "0%",
    10: "0.00%",
    46: "[h]:mm:ss",
}
LITERAL = regex(r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*]|\[(?![hms]+])[^]]*]|[_*].', re.IGNORECASE)
DIGITS = regex(r"([^#0?,./]*)([#0?]+(?:,[#0?]+)*)(?:\.([#0?]*))?([^#0?,./]*)")


class Style(NamedTuple):
    """What a number format asks for, apart from rounding: a cell never hides a digit."""

    whole_digits: int = 1
    places: int = 0
    is_grouped: bool = False
    is_percentage: bool = False
    before: str = ""
    after: str = ""
    is_moment: bool = False
    is_duration: bool = False

    def numeral(self, value: Decimal) -> Numeral:
        digits = f"{abs(value).scaleb(2 if self.is_percentage else 0):f}"
        whole, _, decimals = digits.partition(".")
        return Numeral(
            whole.zfill(self.whole_digits),
            decimals.rstrip("0").ljust(self.places, "0"),
            negative=value < 0,
            is_grouped=self.is_grouped and len(whole) > 3,
            before=self.before,
            after=self.after,
        )


GENERAL = Style()


class Stored(str):
    """The text of a cell that a workbook holds as a number, so that no mark in it is in doubt."""

    __slots__ = ("decimal", "style")
    decimal: Decimal
    style: Style

    @property
    def number(self) -> Number:
        return Number(from_decimal(self.decimal).value, written=self.style.numeral(self.decimal))


def style_of(code: str) -> Style:
    code = code[:255]  # Excel's own limit
    masked = LITERAL.sub(lambda literal: " " * len(literal[0]), code).partition(";")[0]
    if re.search(r"\[[hms]", masked, re.IGNORECASE):
        return Style(is_duration=True)
    if re.search("[ymdhs]", masked, re.IGNORECASE):
        return Style(is_moment=True)
    if not (parts := DIGITS.fullmatch(masked)):
        return GENERAL
    before, after = (
        LITERAL.sub(r"\1\2\3", code[slice(*parts.span(side))]).replace("\xa0", " ")
        for side in (1, 4)
    )
    return Style(
        whole_digits=max(1, parts[2].count("0")),
        places=(parts[3] or "").count("0"),
        is_grouped="," in parts[2],
        is_percentage="%" in masked,
        before=before.lstrip().removeprefix("+"),
        after=after.rstrip(),
    )


def shown(value: float, style: Style, epoch: datetime) -> str:
    """A number as `Stored`. A date or a time is plain text, in the order of ISO 8601."""
    if style.is_duration or (style.is_moment and 0 <= value < 1):
        minutes, seconds = divmod(round(abs(value) * 86_400), 60)
        return f"{'-' if value < 0 else ''}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    if style.is_moment and 0 < value < 2_900_000:
        days = value + (epoch.year == 1899 and value < 60)  # Excel's 1900 has a 29 February
        return str(epoch + timedelta(seconds=round(days * 86_400))).removesuffix(" 00:00:00")
    digits = repr(value)
    if len(digits) > 9:  # fewer leave no room for residue
        digits = repr(without_residue(value))
    digits = digits.removesuffix(".0")
    decimal = Decimal(digits)
    cell = Stored(digits if style is GENERAL else numeral_text(style.numeral(decimal)))
    cell.decimal, cell.style = decimal, style
    return cell


def without_residue(value: float) -> float:
    """0.1 for the 0.09999999999999964 that binary arithmetic makes of 10.1 − 10.

    A difference keeps the coarse last bit of its operands, which bounds its error. The value gives
    way only to a decimal within that bound, and too short to be there by chance.
    """
    if value.is_integer():
        return value
    error = max(2 / value.as_integer_ratio()[1], abs(value) * 5e-15)
    if not 0 < error < abs(value) * 1e-8:  # a fraction such as 0.375, which is exact
        return value
    short = round(value, -math.ceil(math.log10(error)) - 3)
    return short if abs(short - value) <= error else value
