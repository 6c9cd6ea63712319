"""Cutting a sample into bins, as NumPy does but exactly. Every sample here is in rising order."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from operator import attrgetter

from chalkup.numbers.number import Form, Number, checked, is_decimal

SETTLED = attrgetter("settled")


def even_edges(sample: Sequence[Number], count: int) -> list[Number]:
    """From the least value to the greatest, or half a unit each side of the only one."""
    low, high = sample[0], sample[-1]
    if low.settled == high.settled:
        low, high = low - Number(Fraction(1, 2)), high + Number(Fraction(1, 2))
    edges = [low + (high - low) * Number(at) / Number(count) for at in range(count + 1)]
    if max(low.form, high.form) is Form.DECIMAL and all(is_decimal(e.value) for e in edges):
        return [checked(edge.value, Form.DECIMAL) for edge in edges]
    return edges


def counts_in(sample: Sequence[Number], edges: Sequence[Number]) -> list[int]:
    """A bin holds its lower edge, and the last holds its upper edge too."""
    cuts = [bisect_left(sample, edge.settled, key=SETTLED) for edge in edges[:-1]]
    cuts.append(bisect_right(sample, edges[-1].settled, key=SETTLED))
    return [end - start for start, end in pairwise(cuts)]


def bin_of(value: Number, edges: Sequence[Number]) -> int | None:
    if not edges[0].settled <= value.settled <= edges[-1].settled:
        return None
    return bisect_right(edges[:-1], value.settled, key=SETTLED) - 1
