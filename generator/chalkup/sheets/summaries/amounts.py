"""Comparing a row's numbers with those of other rows, up to rounding."""

import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from chalkup.sheets.spelling import Mark, spelling_of
from chalkup.sheets.stored import Stored
from chalkup.sheets.summaries.words import Kind

MARKS: Sequence[Mark] = (".", ",")
DEEPEST = 6  # levels of a pivot table

Statistic = Callable[[list[float]], float]
STATISTICS: dict[Kind, list[Statistic]] = {
    Kind.TOTAL: [math.fsum, statistics.fmean, len],  # Excel's total row offers each
    Kind.SUBTOTAL: [math.fsum],
    Kind.SUM: [math.fsum],
    Kind.ALL: [math.fsum, statistics.fmean],
    Kind.MEAN: [statistics.fmean],
    Kind.MEDIAN: [statistics.median],
    Kind.MINIMUM: [min],
    Kind.MAXIMUM: [max],
    Kind.RANGE: [lambda xs: max(xs) - min(xs)],
    Kind.COUNT: [len],
    Kind.SPREAD: [statistics.pstdev, statistics.stdev],
    Kind.VARIANCE: [statistics.pvariance, statistics.variance],
    Kind.ERROR: [lambda xs: statistics.stdev(xs) / math.sqrt(len(xs))],
}


class Amount(NamedTuple):
    value: float
    slack: float  # by how much it may have been rounded. A whole number is taken as exact


class Comparison(NamedTuple):
    """A number, with the cells of its column that it may sum up."""

    stated: Amount
    cells: list[str]
    amounts: list[Amount]

    def gives(self, statistic: Statistic, fewest: int = 2) -> bool:
        if statistic is len:
            return self.stated.value == sum(map(bool, self.cells)) >= fewest
        values = [one.value for one in self.amounts]
        if len(values) < fewest or (fewest > 1 and not any(values)):
            return False  # zeros agree with anything
        slacks = [one.slack for one in self.amounts]
        if statistic is math.fsum:
            slack = self.stated.slack + sum(slacks)
        elif statistic in (min, max):
            slack = self.stated.slack
        else:
            slack = (self.stated.slack or 0.5) + max(slacks)
        return math.isclose(statistic(values), self.stated.value, rel_tol=1e-12, abs_tol=slack)

    @property
    def lies_within(self) -> bool:
        values = [one.value for one in self.amounts]
        return len(values) > 1 and min(values) <= self.stated.value <= max(values)


def comparisons(columns: list[list[str]], row: int, rows: Sequence[int]) -> Iterator[Comparison]:
    """For each number in the row, under either decimal mark."""
    for column in columns:
        for mark in MARKS:
            if stated := _amount(column[row], mark):
                cells = [column[other] for other in rows]
                amounts = [one for text in cells if (one := _amount(text, mark))]
                yield Comparison(stated, cells, amounts)


def group_rows(columns: list[list[str]], total: int, rows: Sequence[int]) -> list[int]:
    """Where rows add up to a multiple of their total: those that head or close a group."""
    for column, mark in ((column, mark) for column in columns for mark in MARKS):
        if not (stated := _amount(column[total], mark)) or not stated.value:
            continue
        values = {row: one.value for row in rows if (one := _amount(column[row], mark))}
        ratio = math.fsum(values.values()) / stated.value
        if 1.5 < ratio < DEEPEST and math.isclose(ratio, round(ratio)):
            for ordered in (values, dict(reversed(values.items()))):
                if heads := _heads(ordered, round(ratio) - 1):
                    return heads
    return []


def _heads(values: dict[int, float], levels_below: int) -> list[int]:
    """Each level below a group's row adds up to it once. Empty unless that holds throughout."""
    heads, wanted, reached = list[int](), 0.0, 0.0
    for row, value in values.items():
        if value and math.isclose(reached, wanted):
            heads.append(row)
            wanted, reached = value * levels_below, 0.0
        else:
            reached += value
    if not math.isclose(reached, wanted):
        return []
    if levels_below == 1:
        return heads
    taken = set(heads)
    lower = _heads({row: v for row, v in values.items() if row not in taken}, levels_below - 1)
    return lower and heads + lower


def _amount(text: str, mark: Mark) -> Amount | None:
    if isinstance(text, Stored):
        number: Decimal = text.decimal
    elif (spelling := spelling_of(text)) and spelling.fits(mark):
        number = spelling.decimal(mark)
    else:
        return None
    if number.adjusted() > 100:
        return None  # beyond what floats can add up
    exponent = int(number.as_tuple().exponent)
    return Amount(float(number), 0.5 * 10.0**exponent if exponent < 0 else 0)
