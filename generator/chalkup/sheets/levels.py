"""A header of several rows, as pandas writes one for columns with levels."""

from collections.abc import Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from chalkup.sheets.header import Rows, filled, has_number, reach

MOST_LEVELS = 4


class Header(NamedTuple):
    cells: Sequence[str]
    last: int  # of the rows that it takes up


def whole_header(rows: Rows, top: int) -> Header:
    """`top` is where a header of one row would be, which may be just under one of several."""
    width = max(map(reach, rows[top : top + MOST_LEVELS + 2]))
    near = range(max(0, top - MOST_LEVELS - 1), top + 1)
    padded = [[*row[:width], *[""] * (width - len(row))] for row in rows[: top + MOST_LEVELS + 2]]
    for first in near:
        for last in range(max(first + 2, top - 1), min(first + MOST_LEVELS + 1, len(padded) - 1)):
            if _ends_in_index_names(padded[first:last], padded[last], padded[last + 1]):
                names = padded[last][: reach(padded[last])]
                return Header([*names, *_joined(padded[first:last], len(names))], last)
    for first in near[-2:]:
        if first + 2 < len(padded) and (header := _of_two_rows(padded[first:], first == top)):
            return Header(header, first + 1)
    return Header(rows[top], top)


def _ends_in_index_names(levels: Rows, names: Sequence[str], below: Sequence[str]) -> bool:
    """Under the levels, a row names the key columns and is otherwise empty."""
    keys = reach(names)
    if not 0 < keys < len(names) or has_number(names) or not any(below):
        return False
    if not all(level[keys] and filled(level[:keys]) <= 1 for level in levels):
        return False
    upper, lower = levels[0][keys:], levels[-1][keys:]
    if any(has_number(level) and not _spans(level[keys:]) for level in levels[:-1]):
        return False
    if any(levels[0][:keys]):
        return _repeats(upper) or (_spans(upper) and _repeats(lower) and len(set(lower)) > 1)
    is_over_numbers = has_number(below[keys:]) and not has_number(lower)
    return is_over_numbers or all(_spans(level[keys:]) for level in levels[:-1])


def _of_two_rows(rows: Rows, is_upper_a_header: bool) -> list[str] | None:
    """The upper row spans columns, and one of the two leaves the key columns blank."""
    upper, lower, below = rows[:3]
    keys = max(len(list(takewhile(lambda cell: not cell, row))) for row in (upper, lower))
    if not 0 < keys < len(upper) or not (upper[keys] and all(lower[keys:])):
        return None
    if is_upper_a_header:
        is_level = not lower[0] and bool(below[0] or not any(below)) and _spans(upper[keys:])
    else:  # it may be a title, so only a repeated heading shows that it is not
        is_level = _repeats(upper) or _repeats(lower)
    names = [low or high for high, low in zip(upper[:keys], lower, strict=False)]
    return [*names, *_joined(rows[:2], keys)] if is_level else None


def _joined(levels: Rows, keys: int) -> list[str]:
    """A blank in an upper level is a merged cell. A level that never changes is left out."""
    spread = [list(accumulate(row[keys:], _own_or_left)) for row in levels[:-1]]
    spread.append(list(levels[-1][keys:]))
    telling = [level for level in spread[:-1] if len(set(level)) > 1 or not all(spread[-1])]
    return [" ".join(filter(None, parts)) for parts in zip(*telling, spread[-1], strict=True)]


def _own_or_left(left: str, own: str) -> str:
    return own or left


def _repeats(cells: Sequence[str]) -> bool:
    return len(set(filter(None, cells))) < filled(cells)


def _spans(cells: Sequence[str]) -> bool:
    return _repeats(cells) or not all(cells)
