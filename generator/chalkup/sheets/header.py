"""Finding a table's header below any titles, and how many columns it heads."""

from collections import Counter
from collections.abc import Sequence

from chalkup.sheets.grid import HeaderTest
from chalkup.sheets.spelling import spelling_of

Rows = Sequence[Sequence[str]]


def filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def reach(row: Sequence[str]) -> int:
    """How many cells there are up to the last that is filled."""
    return next((index + 1 for index in reversed(range(len(row))) if row[index]), 0)


def header_position(rows: Rows, is_header: HeaderTest | None) -> int:
    """The row with the headings wanted or, failing that, the first row that is no title."""
    wanted = next((index for index, row in enumerate(rows) if is_header and is_header(row)), None)
    if wanted is not None:
        return wanted
    fills = Counter(fill for fill in map(filled, rows) if fill)
    usual = max(fills, key=lambda fill: (fills[fill] * fill, fill))
    top = next(index for index, row in enumerate(rows) if filled(row) >= usual)
    is_all_words = not any(map(has_number, rows[top:]))
    if top > 1 and not any(rows[top - 1]) and _heads_across_gap(rows[top - 2], rows[top]):
        top -= 2
    while top:  # a header with blank headings is less full than its rows
        above = rows[top - 1]
        if has_number(rows[top]):
            is_in_table = filled(above) > 1 or (usual == len(above) == 2 and any(above))
        else:
            is_in_table = is_all_words and filled(above) > max(1, usual / 2)
        if not is_in_table or above[0].endswith(":"):
            break
        top -= 1
    return top


def _heads_across_gap(above: Sequence[str], row: Sequence[str]) -> bool:
    """In a workbook, pandas leaves a blank row between levels and rows whose index has no name."""
    return reach(above) == reach(row) and filled(above) > 1 and not above[0] and has_number(row)


def headings_over(header: Sequence[str], rows: Rows) -> list[str]:
    """A heading for each column, blank if need be. Remarks in the margin make no column."""
    if rows and all(len(row) == reach(row) == len(header) + 1 for row in rows):
        names = [row[0] for row in rows]
        if names == [str(number + 1) for number in range(len(rows))]:
            return ["", *header]  # R's write.table gives its row names no heading
    width = reach(header)
    while width < len(header) and sum(any(row[width : width + 1]) for row in rows) > len(rows) / 2:
        width += 1
    return list(header[:width])


def has_number(row: Sequence[str]) -> bool:
    return any(map(spelling_of, row))
