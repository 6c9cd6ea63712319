"""Numbers as spreadsheets write them: `0,25`, `1,300`, `1 234,5`, `12%`, `$4.50`, `1E-3`."""

import re
import unicodedata
from decimal import Decimal
from functools import cached_property

from chalkup.sheets.sheet import Sheet
from chalkup.source.faults import Fault, quote

PLAIN = re.compile(
    r"[-+]?(?:[0-9]{1,400}(?:\.[0-9]{0,400})?|\.[0-9]{1,400})(?:[eE][-+]?[0-9]{1,3})?"
)
DRESSED = re.compile(
    r"([-+]?)[$€£¥₹]? ?([-+]?)([0-9.,][0-9.,' ]{0,400}?)([eE][-+]?[0-9]{1,3})? ?([%$€£¥₹]?)"
)
EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
WITH_MARK = {
    ".": re.compile(r"(?:[1-9]\d{0,2}(?:[,' ]\d{3})+|\d*)(?:\.\d*)?"),
    ",": re.compile(r"(?:[1-9]\d{0,2}(?:[.' ]\d{3})+|\d*)(?:,\d+)?"),
}


class Numerals:
    """Reads one sheet's numbers. The cells that can be read only one way settle the rest."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.points_may_group = sheet.separator in (";", "\t")

    def read_all(self, texts: list[str]) -> list[Decimal] | None:
        """A whole column at once, if there is nothing in it to think about."""
        is_plain = not self.points_may_group and all(map(PLAIN.fullmatch, texts))
        return list(map(Decimal, texts)) if is_plain else None

    def read(self, text: str, whole: bool = False) -> Decimal | None:
        """None if the text is no number. `whole` says that a count is expected."""
        if PLAIN.fullmatch(text) and not (self.points_may_group and text[-4:-3] == "."):
            return Decimal(text)
        if not (parts := _parts(text)):
            return None
        digits = parts[3]
        marks = _possible_marks(digits)
        if not marks:
            return None
        mark = self._settle(text, digits, whole) if EITHER_WAY.fullmatch(digits) else marks[0]
        digits = re.sub(rf"[^0-9{mark}]", "", digits).replace(mark, ".")
        exponent = int((parts[4] or "e0")[1:]) - (2 if parts[5] == "%" else 0)
        return Decimal(f"{parts[1] or parts[2]}{digits}e{exponent}")

    def _settle(self, text: str, digits: str, whole: bool) -> str:
        """The decimal mark of a number like `1,234` or `1.234`."""
        seen = digits[-4]
        if len(self.marks_in_use) == 1:
            return next(iter(self.marks_in_use))
        if seen == "." and (self.sheet.separator != ";" or self.marks_in_use):
            return "."
        if whole or (self.sheet.separator == "," and not self.marks_in_use):
            return "," if seen == "." else "."
        hint = f"write {digits.replace(seen, '')}, or add a fourth decimal: {digits}0"
        raise Fault(f"{quote(text)} is ambiguous: `{seen}` may mark decimals or thousands", hint)

    @cached_property
    def marks_in_use(self) -> set[str]:
        cells = (cell for row in self.sheet.rows[:5000] for cell in row)
        digits = (parts[3] for cell in cells if (parts := _parts(cell)))
        return {marks[0] for marks in map(_possible_marks, digits) if len(marks) == 1}


def _parts(text: str) -> re.Match[str] | None:
    tidy = unicodedata.normalize("NFKC", text).replace("−", "-").replace("’", "'")
    parts = DRESSED.fullmatch(tidy)
    return parts if parts and any(map(str.isdigit, parts[3])) else None


def _possible_marks(digits: str) -> list[str]:
    return [mark for mark, pattern in WITH_MARK.items() if pattern.fullmatch(digits)]
