"""Whether scores mean what they say: scored cases in bins, as scikit-learn cuts them."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from chalkup.data.sweep import Sweep
from chalkup.data.table import Field, Table
from chalkup.expressions.values import UNDEFINED, Column, Value, as_number, members
from chalkup.language.words import Words
from chalkup.numbers.number import Form, Number, is_decimal, quotient
from chalkup.source import limits
from chalkup.source.faults import Fault

USUAL_BINS = Number(10)


class Bin(NamedTuple):
    """It holds the scores above `low`, up to and with `high`. The first holds 0 too."""

    low: Number
    high: Number
    cases: int
    positives: int
    mean_score: Value
    share: Value


def edges_of(bins: Value) -> list[Number]:
    """From a number of equal bins, or a list of their edges."""
    numbers = list(map(as_number, members(bins)))
    count = len(numbers) - 1 if isinstance(bins, Column) else numbers[0].settled
    if count.denominator != 1 or not 1 <= count <= limits.ROWS_DRAWN:
        raise Fault(f"the number of bins must be whole, from 1 to {limits.ROWS_DRAWN:,}")
    if not isinstance(bins, Column):
        cuts = (Fraction(step, count) for step in range(int(count) + 1))
        return [Number(cut, Form.DECIMAL if is_decimal(cut) else Form.QUOTIENT) for cut in cuts]
    ends = numbers[0].settled, numbers[-1].settled
    if ends != (0, 1) or any(a.settled >= b.settled for a, b in pairwise(numbers)):
        raise Fault("the edges of the bins must rise from 0 to 1", "such as [0, 0.1, 0.5, 1]")
    return numbers


def bins_of(sweep: Sweep, edges: Sequence[Number]) -> list[Bin]:
    sweep.need_probabilities("calibration")
    levels = [len(sweep.scores), *map(sweep.level_above, edges[1:])]
    bins = []
    for (low, high), (end, start) in zip(pairwise(edges), pairwise(levels), strict=True):
        positives = sweep.tp[end] - sweep.tp[start]
        if cases := positives + sweep.fp[end] - sweep.fp[start]:
            mean = quotient(sweep.sum_of_scores(start, end), cases)
            bins.append(Bin(low, high, cases, positives, mean, quotient(positives, cases)))
        else:
            bins.append(Bin(low, high, 0, 0, UNDEFINED, UNDEFINED))
    return bins


def calibration_table(
    sweep: Sweep, origin: Hashable, words: Words, arguments: Sequence[Value]
) -> Table:
    """`d.calibration(5)`, whose rows are the bins, numbered from 1."""
    if len(arguments) > 1:
        raise Fault("`calibration` takes a number of bins, or a list of their edges")
    edges = edges_of(arguments[0] if arguments else USUAL_BINS)
    bins = bins_of(sweep, edges)
    fields = [Field.stored("bin", [Number(at + 1) for at in range(len(bins))])]
    for name, cells in zip(Bin._fields, zip(*bins, strict=True), strict=True):
        values = [Number(cell) if isinstance(cell, int) else cell for cell in cells]
        field = Field.stored(name, values)
        fields.append(replace(field, heading=words.heading(name) or ""))
    return Table(tuple(fields), len(bins), (origin, *(edge.settled for edge in edges)), words)
