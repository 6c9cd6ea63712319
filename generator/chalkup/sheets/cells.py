"""Turning the text of cells into values."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from itertools import compress
from typing import overload

from msgspec.structs import replace

from chalkup.expressions.values import MISSING_CELLS, Cell, Value
from chalkup.numbers.number import Number
from chalkup.numbers.numeral import Numeral
from chalkup.sheets.marks import Ambiguous
from chalkup.sheets.sheet import Sheet
from chalkup.sheets.spelling import Mark, Spelling, has_codes, spelling_of
from chalkup.sheets.stored import Stored
from chalkup.source.faults import Fault, Report, Reported, quote
from chalkup.source.patterns import regex
from chalkup.source.text import Span

ENDS_IN_ZERO = regex(r"\d+\.\d*[1-9]0+")
PLAIN = regex(r"-?[0-9]{1,200}(?:\.[0-9]{1,200})?(?:[eE][-+]?[0-9]{1,3})?")


def typed_column(texts: list[str], locate: Callable[[int], Span]) -> list[Value]:
    """Cells typed in a lesson, where a point marks decimals. `locate` takes a row."""
    is_text = has_codes(texts)
    numbers = (_number(text, ".") for text in texts)
    return [
        number if number and not is_text else Cell.of(texts[row], partial(locate, row), number)
        for row, number in enumerate(numbers)
    ]


class SheetColumn(Sequence[Value]):
    """A cell is read when it is asked for, so a column that no page uses costs nothing."""

    def __init__(
        self, sheet: Sheet, index: int, is_key: bool = False, holds_counts: bool = False
    ) -> None:
        self.sheet, self.place, self.texts = sheet, index, sheet.columns[index]
        self.is_key, self.holds_counts = is_key, holds_counts

    def __len__(self) -> int:
        return len(self.texts)

    @overload
    def __getitem__(self, row: int) -> Value: ...
    @overload
    def __getitem__(self, row: slice) -> list[Value]: ...
    def __getitem__(self, row: int | slice) -> Value | list[Value]:
        if isinstance(row, slice):
            return [self[position] for position in range(len(self))[row]]
        number = self.number(row)
        if number and self.is_key and ENDS_IN_ZERO.fullmatch(self.texts[row]):
            number = replace(number, shown=number.written)  # section 1.10 is not section 1.1
        if number and not self._is_text:
            return number
        cell = Cell.of(self.texts[row], partial(self.sheet.span, row, self.place), number)
        cell.heading = self.sheet.header[self.place]
        return cell

    def __iter__(self) -> Iterator[Value]:
        return iter(self._values)

    @cached_property
    def _values(self) -> list[Value]:
        """Equal cells share a value, located at the first. A missing one keeps its own line."""
        rows = range(len(self))
        if not self.sheet.grid.separator:  # a workbook's cells may look equal and not be
            return list(map(self.__getitem__, rows))
        firsts = dict(zip(reversed(self.texts), reversed(rows), strict=True))
        shared = {text: self[row] for text, row in firsts.items()}
        values = list(map(shared.__getitem__, self.texts))
        if missing := shared.keys() & MISSING_CELLS:
            for row in compress(rows, map(missing.__contains__, self.texts)):
                values[row] = self[row]
        return values

    def number(self, row: int) -> Number | None:
        text = self.sheet.text(row, self.place)
        return text.number if isinstance(text, Stored) else _number(text, self._mark)

    def decimal(self, row: int) -> Decimal | None:
        if isinstance(text := self.sheet.text(row, self.place), Stored):
            return text.decimal
        reading = _reading(text, self._mark)
        return reading and reading[0].decimal(reading[1])

    def decimals(self, report: Report) -> list[Decimal]:
        """A column that must be all numbers. Each cell that is not one gets reported."""
        if not self.sheet.grid.separator:
            stored = [text.decimal for text in self.texts if isinstance(text, Stored)]
            if len(stored) == len(self):
                return stored
        if (
            self._mark == "."
            and self.sheet.grid.separator
            and all(map(PLAIN.fullmatch, self.texts))
        ):
            return list(map(Decimal, self.texts))
        numbers, failure = [], None
        for row in range(len(self)):
            try:
                if (number := self.decimal(row)) is None:
                    raise self._no_number(self.texts[row])
                numbers.append(number)
            except Fault as fault:
                report.add(failure := fault, self.sheet.span(row, self.place))
                if report.full:
                    break
        if failure:
            raise Reported(failure.message)
        return numbers

    def _no_number(self, text: str) -> Fault:
        heading = quote(self.sheet.header[self.place])
        if not text:
            return Fault(f"the cell for {heading} is empty", "write 0 if that is meant")
        hint = f"`decimal` says that {quote(self._mark or '')} marks decimals"
        message = f"{quote(text)}, under {heading}, is not a number"
        return Fault(message, hint if spelling_of(text) else "")

    @cached_property
    def _distinct(self) -> list[str]:
        return list(dict.fromkeys(self.texts)) if self.sheet.grid.separator else self.texts

    @cached_property
    def _mark(self) -> Mark | None:
        try:
            return self.sheet.convention.mark_of(self._distinct, self.holds_counts)
        except Ambiguous as fault:
            raise fault.at(self.sheet.span(self.texts.index(fault.text), self.place)) from None

    @cached_property
    def _is_text(self) -> bool:
        """Codes are drawn just as they stand, and so is a column that mixes its marks."""
        return self._mark is None or has_codes(self._distinct)


def _reading(text: str, mark: Mark | None) -> tuple[Spelling, Mark] | None:
    """With no `mark`, the text has only one reading."""
    if not (spelling := spelling_of(text)):
        return None
    mark = mark or spelling.marks[0]
    return (spelling, mark) if spelling.fits(mark) else None


@lru_cache(maxsize=16_384)  # so that equal cells share one number
def _number(text: str, mark: Mark | None) -> Number | None:
    whole, _, decimals = text.partition(mark or ".")
    digits = whole + decimals
    if mark and digits.isascii() and digits.isdigit() and len(digits) < 200 and text[-1].isdigit():
        value = (
            Fraction(int(digits), 10 ** len(decimals)) if decimals.strip("0") else int(whole or 0)
        )
        return Number(value, written=Numeral(whole, decimals))  # the commonest kind, and quickly
    reading = _reading(text, mark)
    return reading and reading[0].number(reading[1])
