"""A table with three rules, as in a book."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import accumulate, chain, pairwise
from operator import attrgetter

from msgspec import Struct

from chalkup.document.nodes import Cells, Drawing, Room
from chalkup.drawing import svg
from chalkup.drawing.svg import LARGE, Measured

FITS_A_PHONE = svg.PHONE * LARGE / svg.LEAST
WRAP_AT, TIGHT_WRAP_AT, HEADING_WRAP_AT = 250, 170, 125
PADDING, TIGHT_PADDING, SCROLLING_PADDING = 12, 6, 9
GUTTER = 10  # for the mark beside a chosen row
ROW, EXTRA_LINE = 34, LARGE * 1.25
SPARE_ROWS = 3  # kept free if a slider can add them, as a tie does; more would leave a hole

CELL_STYLES = (("", "computed"), ("end", "end computed"))  # by is numeric, then is highlighted
Wording = tuple[str, bool, str | None]  # an `Entry`, whether or not it is highlighted
_wording = attrgetter("text", "wraps", "tail")


class Entry(Struct, frozen=True, gc=False, cache_hash=True):
    text: str
    computed: bool = False
    wraps: bool = False
    tail: str | None = None  # what follows the units, if it is a decimal


class Rank(Struct, frozen=True):
    """One row, as it is drawn."""

    cells: tuple[Entry, ...]
    chosen: bool = False
    is_total: bool = False


class _Column(Struct, frozen=True, eq=False):
    """Each cell's lines and its distance from the right edge, the header's first."""

    lines: list[list[str]]
    insets: list[float]
    width: int
    is_numeric: bool


@lru_cache(maxsize=256)  # a lesson's steps draw the same columns, with other highlights
def _column(heading: str, cells: tuple[Wording, ...], is_numeric: bool, is_tight: bool) -> _Column:
    """A tight one wraps sooner, and puts a heading that is wider than its cells on two lines."""
    wrap_at = TIGHT_WRAP_AT if is_tight else WRAP_AT
    lines = [_wrapped(text, wrap_at) if wraps else [text] for text, wraps, _ in cells]
    insets = _point_insets([tail if is_numeric else None for _, _, tail in cells])
    placed = zip(lines, insets, strict=True)
    widest = max(
        [svg.width_of(s, LARGE) + inset for cell, inset in placed for s in cell], default=0
    )
    halved = max(widest, min(_halved_width(heading), HEADING_WRAP_AT))
    head = _wrapped(heading, halved if is_tight else HEADING_WRAP_AT)
    width = max(widest, *(svg.width_of(line, LARGE) for line in head))
    return _Column([head, *lines], [0, *insets], round(width), is_numeric)


def measure_table(header: Rank, rows: Sequence[Rank], numeric: Sequence[bool]) -> Measured:
    everything = [header, *rows]
    wordings = [
        (heading.text, tuple(map(_wording, cells)), is_numeric)
        for is_numeric, heading, *cells in zip(numeric, *(r.cells for r in everything), strict=True)
    ]
    columns = [_column(*wording, False) for wording in wordings]
    gutter = GUTTER * any(row.chosen for row in rows)
    if _padding(gutter, [column.width for column in columns]) < PADDING:
        columns = [_column(*wording, True) for wording in wordings]
    needs: Room = {("column", i): column.width for i, column in enumerate(columns)}
    needs["gutter"] = gutter
    for r, cells in enumerate(zip(*(column.lines for column in columns), strict=True)):
        needs["row", r] = ROW + EXTRA_LINE * (max(map(len, cells)) - 1)
    return Measured(needs, partial(_draw, everything, columns))


def _padding(gutter: int, widths: Sequence[int]) -> float:
    """What a phone has to spare for each side of each column, if it can hold the table at all."""
    spare = (FITS_A_PHONE - gutter - sum(widths)) // len(widths) / 2
    return min(spare, PADDING) if spare >= TIGHT_PADDING else SCROLLING_PADDING


def _draw(everything: Sequence[Rank], columns: Sequence[_Column], room: Room) -> Drawing:
    """Each row's group holds all that is drawn in it, so that a theme can cut between rows."""
    widths = [room["column", i] for i in range(len(columns))]
    heights = [room["row", r] for r in range(len(everything))]
    padding = _padding(room["gutter"], widths)
    lefts = list(accumulate((width + 2 * padding for width in widths), initial=room["gutter"]))
    tops = list(accumulate(heights, initial=1.0))
    width, across = lefts[-1], (tuple(columns), tuple(lefts), padding)
    parts = [_row(r, row, tops[r], heights[r], *across) for r, row in enumerate(everything)]

    def rules(*positions: float) -> str:
        return "".join(f"M0 {svg.number(y)}h{svg.number(width)}" for y in positions)

    totals = [tops[r] for r, row in enumerate(everything) if row.is_total]
    parts.append(svg.path(rules(tops[0], tops[-1]), "rule"))
    parts.append(svg.path(rules(tops[1], *totals), "axis"))
    spare = sum(room.get(("row", len(everything) + r), 0) for r in range(SPARE_ROWS))
    texts = [[cell.text for cell in row.cells] for row in everything]
    strong = [row.chosen or row.is_total for row in everything]
    return Drawing(
        "".join(parts),
        width,
        tops[-1] + 1 + spare,
        is_table=True,
        words=" ".join(chain.from_iterable(texts)),
        cells=Cells(texts, [column.is_numeric for column in columns], strong),
        smallest_text=LARGE,
        column_ends=lefts[1:],
        row_ends=tops[1:],
    )


@lru_cache(maxsize=512)  # from one step to the next, only the highlighted rows differ
def _row(
    r: int,
    row: Rank,
    top: float,
    height: float,
    columns: tuple[_Column, ...],
    lefts: tuple[float, ...],
    padding: float,
) -> str:
    """Row 0 is the header."""
    style, margin = svg.styled(strong=row.chosen or row.is_total, head=not r), padding / 4
    parts = [f'<g role="row" class="{style}">\n' if style else '<g role="row">\n']
    if row.chosen:
        parts.append(svg.rect(0, top, lefts[-1], height, "band"))
        parts.append(svg.path(f"M3 {svg.number(top + 12)}l8 5-8 5z", "pointer"))
    for start, end in _runs([cell.computed for cell in row.cells]):
        across = lefts[end] - lefts[start] - 2 * margin
        parts.append(svg.rect(lefts[start] + margin, top + 3, across, height - 6, "mark"))
    for i, (cell, column) in enumerate(zip(row.cells, columns, strict=True)):
        role = "columnheader" if not r else "cell" if i else "rowheader"
        x = lefts[i + 1] - padding - column.insets[r] if column.is_numeric else lefts[i] + padding
        style, lines = CELL_STYLES[column.is_numeric][cell.computed], column.lines[r]
        drop = 0 if r else height - ROW - EXTRA_LINE * (len(lines) - 1)
        parts.append(svg.text(x, top + 22 + drop, lines, style, f' role="{role}"'))
    return "".join(parts) + "</g>"


def _wrapped(text: str, width: float) -> list[str]:
    """A word is broken only if it is too long for any column."""
    if svg.width_of(text, LARGE) <= width:
        return [text]
    longest = max((svg.width_of(word, LARGE) for word in svg.WORD.findall(text)), default=0)
    return svg.wrap(text, max(width, longest) if longest <= WRAP_AT else width, LARGE)


@lru_cache(maxsize=1024)
def _halved_width(heading: str) -> float:
    """The least width that holds it on two lines."""
    words = heading.split()
    cuts = ((words[:at], words[at:]) for at in range(len(words) + 1))
    return min(max(svg.width_of(" ".join(line), LARGE) for line in cut) for cut in cuts)


def _point_insets(typed: list[str | None]) -> list[float]:
    """How far from the right each number ends, so that decimal points line up."""
    if None in typed:
        return [0] * len(typed)
    tails = [svg.width_of(tail or "", LARGE) / svg.SLACK for tail in typed]
    longest = max(tails, default=0)
    return [longest - tail for tail in tails]


def _runs(flags: list[bool]) -> list[tuple[int, int]]:
    if True not in flags:
        return []
    edges = [i for i, (a, b) in enumerate(pairwise([False, *flags, False])) if a != b]
    return list(zip(edges[::2], edges[1::2], strict=True))
