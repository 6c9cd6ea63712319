"""Numbers as people and spreadsheets write them: `0,25`, `1,300`, `1 234,5`, `12%`, `$4.50`."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Literal, NamedTuple

from chalkup.numbers.number import Number, from_decimal
from chalkup.numbers.numeral import Numeral
from chalkup.source.patterns import regex

Mark = Literal[".", ","]  # of decimals

# Signs, spaces and digits that have a plainer twin. A superscript has none: 10³ is not 103.
TWINS = str.maketrans(
    "−–－＋’ʼ٬\xa0\u2009\u202f．٫，％٪",
    "---+'''   ..,%%",
    "\u200e\u200f\u061c",  # marks of direction
) | {zero + digit: str(digit) for zero in map(ord, "٠۰०০๐０") for digit in range(10)}
CURRENCY = r"(?:[A-Z]{0,2}\$|[£¥￥₠-₿฿]|USD|EUR|GBP|CHF|INR|JPY|CAD|AUD|Fr\.|Rs\.?|kr\.?|zł|Kč)"
PARTS = regex(
    rf"(?P<sign>[-+]?)(?P<before>(?:\(?{CURRENCY} ?\(?)?)(?P<late_sign>[-+]?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]{0,400}[0-9])?\.?)"
    rf"(?P<after>(?:[eE](?P<exponent>[-+]?[0-9]{{1,3}}))?(?: ?(?:%|{CURRENCY}))?\)?)"
)
PLAIN = regex(r"(-?)([0-9]{1,200}(?:\.[0-9]{1,200})?)")
CODE = regex(r"[+＋]|[0٠۰०০๐０]\d")
EITHER_WAY = regex(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
WESTERN = r"[1-9][0-9]{0,2}(?P<gap>[G])[0-9]{3}(?:(?P=gap)[0-9]{3})*"
INDIAN = r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
DIGITS: dict[Mark, re.Pattern[str]] = {
    ".": regex("([0-9]*|" + WESTERN.replace("G", ",' ") + "|" + INDIAN + r")(\.[0-9]*)?"),
    ",": regex("([0-9]*|" + WESTERN.replace("G", ".' ") + ")(,[0-9]+)?"),
}


class Spelling(NamedTuple):
    """A number taken apart, before anyone knows what its `.` and `,` mean."""

    digits: str
    sign: str = ""
    before: str = ""
    after: str = ""
    exponent: int = 0

    @property
    def marks(self) -> list[Mark]:
        """The decimal marks under which this is a number."""
        return list(filter(self.fits, DIGITS))

    @property
    def is_ambiguous(self) -> bool:
        return bool(EITHER_WAY.fullmatch(self.digits))

    def fits(self, mark: Mark) -> bool:
        return bool(DIGITS[mark].fullmatch(self.digits))

    def decimal(self, mark: Mark) -> Decimal:
        whole, _, decimals = self.digits.partition(mark)
        sign = "-" if self.sign == "-" or "(" in self.before else ""
        return Decimal(f"{sign}{_ungrouped(whole)}.{decimals}e{self.exponent}")

    def number(self, mark: Mark) -> Number:
        whole, point, decimals = self.digits.partition(mark)
        written = Numeral(
            _ungrouped(whole),
            decimals,
            negative=self.sign == "-",
            is_grouped=whole != _ungrouped(whole),
            before=self.before,
            after=self.after if decimals else point + self.after,
        )
        return Number(from_decimal(self.decimal(mark)).value, written=written)


def spelling_of(text: str) -> Spelling | None:
    """None for text that is no number under either mark."""
    if plain := PLAIN.fullmatch(text):
        return Spelling(plain[2], plain[1])
    if not (parts := PARTS.fullmatch(text if text.isascii() else text.translate(TWINS))):
        return None
    sign, before, late_sign, digits, after, exponent = parts.groups()
    brackets = before.count("(")  # an accountant's minus, told from an aside by its currency
    if brackets != after.count(")") or len(sign + late_sign) + brackets > 1:
        return None
    scale = int(exponent or 0) - (2 if "%" in after else 0)
    spelling = Spelling(digits, sign or late_sign, before, after, scale)
    return spelling if digits.isdigit() or spelling.marks else None


def is_missing(text: str) -> bool:
    return text.casefold() in ("", "na", "n/a", "nan", "<na>", "null", "#n/a")


def has_codes(texts: Iterable[str]) -> bool:
    """Whether any number is written as a postcode or a telephone number is."""
    return any(map(spelling_of, filter(CODE.match, texts)))


def _ungrouped(whole: str) -> str:
    return whole if whole.isdigit() else re.sub("[^0-9]", "", whole)
