"""A table with three rules, as in a book."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from chalkup.document.nodes import Cells, Drawing, Room
from chalkup.drawing import svg
from chalkup.drawing.svg import LARGE, Measured

WRAP_AT = 250
PADDING = 12
GUTTER = 10  # for the mark beside a chosen row
ROW, EXTRA_LINE = 34, LARGE * 1.25


class Entry(NamedTuple):
    text: str
    computed: bool = False
    wraps: bool = False
    tail: str | None = None  # what follows the units, if it is a decimal


class Rank(NamedTuple):
    """One row, as it is drawn."""

    cells: Sequence[Entry]
    chosen: bool = False
    is_total: bool = False


class _Column:
    """Each cell's lines and its distance from the right edge, the header's first."""

    def __init__(self, heading: str, cells: list[Entry], numeric: bool) -> None:
        self.lines = [svg.wrap(heading, WRAP_AT / 2, LARGE)]
        self.lines += [svg.wrap(c.text, WRAP_AT, LARGE) if c.wraps else [c.text] for c in cells]
        self.insets = [0.0, *(_point_insets(cells) if numeric else [0.0] * len(cells))]
        placed = zip(self.lines, self.insets, strict=True)
        widest = max(svg.width_of(line, LARGE) + inset for lines, inset in placed for line in lines)
        self.width = round(widest + 2 * PADDING)


def measure_table(header: Rank, rows: Sequence[Rank], numeric: Sequence[bool]) -> Measured:
    everything = [header, *rows]
    columns = [
        _Column(heading.text, [row.cells[i] for row in rows], numeric[i])
        for i, heading in enumerate(header.cells)
    ]
    needs: Room = {("column", i): column.width for i, column in enumerate(columns)}
    for r in range(len(everything)):
        needs["row", r] = ROW + EXTRA_LINE * max(len(column.lines[r]) - 1 for column in columns)
    return Measured(needs, partial(_draw, everything, columns, numeric))


def _draw(
    everything: Sequence[Rank], columns: Sequence[_Column], numeric: Sequence[bool], room: Room
) -> Drawing:
    header = everything[0]
    widths = [room["column", i] for i in range(len(columns))]
    heights = [room["row", r] for r in range(len(everything))]
    lefts = list(accumulate(widths, initial=float(GUTTER)))
    tops = list(accumulate(heights, initial=1.0))
    width = lefts[-1]

    behind, written = [], []
    for r, row in enumerate(everything):
        top, height = tops[r], heights[r]
        if row.chosen:
            behind.append(svg.rect(0, top, width, height, "band"))
            behind.append(svg.path(f"M5 {svg.number(top + 12)}l8 5-8 5z", "pointer"))
        behind += [
            svg.rect(lefts[start] + 5, top + 3, lefts[end] - lefts[start] - 7, height - 6, "mark")
            for start, end in _runs([cell.computed for cell in row.cells])
        ]
        style = svg.styled(strong=row.chosen or row.is_total, head=row is header)
        written.append(f'<g role="row" class="{style}">\n' if style else '<g role="row">\n')
        for i, cell in enumerate(row.cells):
            role = "columnheader" if row is header else "cell" if i else "rowheader"
            x = lefts[i + 1] - PADDING - columns[i].insets[r] if numeric[i] else lefts[i] + PADDING
            style = svg.styled(end=numeric[i], computed=cell.computed)
            lines = columns[i].lines[r]
            drop = height - ROW - EXTRA_LINE * (len(lines) - 1) if row is header else 0
            written.append(svg.text(x, top + 22 + drop, lines, style, f' role="{role}"'))
        written.append("</g>")

    def rules(*positions: float) -> str:
        return "".join(f"M0 {svg.number(y)}h{svg.number(width)}" for y in positions)

    totals = [tops[r] for r, row in enumerate(everything) if row.is_total]
    behind += [
        svg.path(rules(tops[0], tops[-1]), "rule"),
        svg.path(rules(tops[1], *totals), "axis"),
    ]
    body = f'<g aria-hidden="true">{"".join(behind)}</g>{"".join(written)}'
    texts = [[cell.text for cell in row.cells] for row in everything]
    cells = Cells(texts, list(numeric), [row.chosen or row.is_total for row in everything])
    words = " ".join(text for row in texts for text in row)
    return Drawing(body, width, tops[-1] + 1, is_table=True, words=words, cells=cells)


def _point_insets(cells: list[Entry]) -> list[float]:
    """How far from the right each number ends, so that decimal points line up."""
    if any(cell.tail is None for cell in cells):
        return [0] * len(cells)
    tails = [svg.width_of(cell.tail or "", LARGE) / svg.SLACK for cell in cells]
    longest = max(tails, default=0)
    return [longest - tail for tail in tails]


def _runs(flags: list[bool]) -> list[tuple[int, int]]:
    edges = [i for i, (a, b) in enumerate(pairwise([False, *flags, False])) if a != b]
    return list(zip(edges[::2], edges[1::2], strict=True))
