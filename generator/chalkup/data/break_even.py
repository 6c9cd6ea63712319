"""Which row is cheapest at each cost ratio: the lower edge of a set of straight lines."""

from collections.abc import Sequence
from typing import NamedTuple

from chalkup.numbers.number import Number, quotient


class Stretch(NamedTuple):
    """From `start` until the next stretch, `rows` are cheapest. `tied` all meet at `start`."""

    start: Number
    rows: list[int]
    tied: list[int]


def winning_stretches(starts: Sequence[int], slopes: Sequence[int]) -> list[Stretch]:
    """Row `i` costs `starts[i] + slopes[i] * ratio`, for ratios from 0 up."""
    lowest: dict[int, list[int]] = {}  # of parallel lines, only the lowest can win
    for row, slope in enumerate(slopes):
        rivals = lowest.get(slope)
        if not rivals or starts[row] < starts[rivals[0]]:
            lowest[slope] = [row]
        elif starts[row] == starts[rivals[0]]:
            rivals.append(row)

    edge: list[tuple[int, int, list[int], list[int]]] = []  # a start as top and bottom; rows; tied
    for slope in sorted(lowest, reverse=True):
        rows, touching = lowest[slope], []
        top, bottom = 0, 1
        while edge:
            last_top, last_bottom, last_rows, last_tied = edge[-1]
            top, bottom = starts[rows[0]] - starts[last_rows[0]], slopes[last_rows[0]] - slope
            lead = top * last_bottom - last_top * bottom
            if lead > 0:
                touching += last_rows
                break
            touching = last_tied if lead == 0 else []
            top, bottom = 0, 1
            edge.pop()
        touching += rows
        edge.append((top, bottom, rows, touching))
    return [Stretch(quotient(t, b), rows, sorted(set(tied))) for t, b, rows, tied in edge]
