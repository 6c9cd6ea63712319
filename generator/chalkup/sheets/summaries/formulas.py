"""Rows that a workbook's own formulas show to be summaries of other rows."""

from collections.abc import Iterator
from typing import NamedTuple

from chalkup.source.patterns import regex

QUOTED = regex(r"\"[^\"]*\"|'[^']*'")
RANGE = regex(r"(?<![\w!$])\$?([A-Z]+)\$?(\d+):\$?\1\$?(\d+)\b")


class Formula(NamedTuple):
    """One that reads a range of other rows in its own column."""

    line: int
    column: int
    first: int
    last: int
    is_arithmetic: bool  # as the remainder `=100-SUM(B2:B4)` is, which is data

    @classmethod
    def of(cls, text: str, letters: str, line: int, column: int) -> "Formula | None":
        text = QUOTED.sub("", text).lstrip("+")
        for own, first, last in RANGE.findall(text):
            if own == letters and not int(first) <= line <= int(last):
                return cls(line, column, int(first), int(last), "-" in text or "+" in text)
        return None


def not_filled_down(formulas: list[Formula]) -> Iterator[Formula]:
    """A range that moves on with each row makes a series, such as a forecast, and that is data."""
    places = {(one.line, one.column, one.first, one.last) for one in formulas}
    for one in formulas:
        neighbours = (
            (one.line + step, one.column, first, one.last + step)
            for step in (-1, 1)
            for first in (one.first, one.first + step)
        )
        if places.isdisjoint(neighbours):
            yield one
