"""A data file as spreadsheets and scripts save it, reduced to a header and columns of text."""

from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, compress, islice

from chalkup.sheets.delimited import cell_span
from chalkup.sheets.grid import HEAD, Broken, Grid, HeaderTest, Line, check_size
from chalkup.sheets.header import header_position, headings_over, reach
from chalkup.sheets.levels import whole_header
from chalkup.sheets.marks import Convention
from chalkup.sheets.spelling import Mark
from chalkup.source.faults import Fault, quote
from chalkup.source.text import Span

BATCH = 4096  # rows held at once on their way into the columns


class Sheet:
    """`is_header` recognises the wanted header. `decimal` is the mark that the author stated."""

    def __init__(
        self, grid: Grid, is_header: HeaderTest | None, decimal: Mark | None, language: str
    ) -> None:
        self.grid = grid
        rest = iter(grid.rows)
        head = _head(rest)
        if not head:
            raise Fault(f"{quote(grid.path)} is empty")
        rows = [cells for _, cells in head]
        top = header_position(rows, is_header)
        header, last = whole_header(rows, top)
        self._header_line, body = head[min(top, last)][0], head[last + 1 :]
        self.header = headings_over(header, [cells for _, cells in body if any(cells)])
        check_size(grid.rows_from(body[0][0]) if body else 0, len(self.header))
        self.columns: list[list[str]] = [[] for _ in self.header]
        self.lines = array("L")
        self._after_gaps: set[int] = set()
        self._overlong: dict[int, int] = {}  # how many cells such a line has
        blocks = grid.blocks(head[-1][0], len(self.header)) if any(head[-1][1]) else None
        self._fill(self._squared(body if blocks else chain(body, rest), len(header)))
        line = head[-1][0] + 1
        for block in blocks or ():
            self.lines.extend(range(line, line := line + len(block[0])))
            self._add(block)
        self.convention = Convention(self.columns, grid.separator, decimal, language)
        if broken := next((cell for cell in header if isinstance(cell, Broken)), None):
            raise broken.fault().at(self.header_span)

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def header_span(self) -> Span:
        return self.grid.source().line(self._header_line)

    def row(self, row: int) -> list[str]:
        return [column[row] for column in self.columns]

    def row_span(self, row: int) -> Span:
        return self.grid.source().line(self.lines[row])

    def span(self, row: int, column: int) -> Span:
        return cell_span(self.row_span(row), self.grid.separator or "\t", column)

    def text(self, row: int, column: int) -> str:
        if isinstance(text := self.columns[column][row], Broken):
            raise text.fault().at(self.span(row, column))
        return text

    def texts(self, column: int) -> list[str]:
        if self.grid.separator or Broken not in map(type, self.columns[column]):
            return self.columns[column]
        return [self.text(row, column) for row in range(len(self))]

    def follows_gap(self, row: int) -> bool:
        return self.lines[row] in self._after_gaps

    def rows_after_gaps(self) -> Iterator[int]:
        return filter(self.follows_gap, range(len(self) if self._after_gaps else 0))

    def is_hidden(self, column: int) -> bool:
        return column in self.grid.hidden_columns

    def used_columns(self) -> list[int]:
        return [at for at, cells in enumerate(self.columns) if self.header[at] or any(cells)]

    def listed_headings(self) -> str:
        headings = [quote(heading) for heading in self.header if heading]
        return ", ".join(headings[:12]) + (", …" if headings[12:] else "")

    def drop(self, rows: Collection[int]) -> None:
        if rows:
            kept = bytearray([True]) * len(self)
            for row in rows:
                kept[row] = False
            self.lines = array("L", compress(self.lines, kept))
            self.columns[:] = [list(compress(column, kept)) for column in self.columns]

    def check_shape(self) -> None:
        """To be called once the notes are gone, since those need not fit the columns."""
        if not self.lines:
            raise Fault("there are no rows below this header", "", self.header_span)
        for line in filter(self._overlong.__contains__, self.lines if self._overlong else ()):
            cells, width = self._overlong[line], len(self.header)
            message = f"this row has {cells} cells, but the header has {width}"
            hint = f"put quotes around any cell that holds {quote(self.grid.separator)}"
            raise Fault(message, hint, self.grid.source().line(line))

    def _squared(self, rows: Iterable[Line], fields: int) -> Iterator[list[str]]:
        """The rows that hold anything, each as wide as the header, which has `fields` in all."""
        width, is_after_gap = len(self.header), False
        for line, cells in rows:
            if len(cells) != width:
                if len(cells) > fields and reach(cells) > width:
                    self._overlong[line] = reach(cells)
                cells = cells[:width] + [""] * (width - len(cells))
            if is_filled := any(cells) or line in self._overlong:
                if is_after_gap:
                    self._after_gaps.add(line)
                self.lines.append(line)
                yield cells
            is_after_gap = not is_filled

    def _fill(self, rows: Iterator[list[str]]) -> None:
        while batch := list(islice(rows, BATCH)):
            self._add(zip(*batch, strict=True))

    def _add(self, block: Iterable[Sequence[str]]) -> None:
        for column, cells in zip(self.columns, block, strict=True):
            # Equal texts share their memory. A workbook's do so already, and differ in kind.
            shared = dict[str, str]().setdefault
            column.extend(map(shared, cells, cells) if self.grid.separator else cells)


def _head(rows: Iterator[Line]) -> list[Line]:
    """The first rows, from the first that holds anything."""
    first = next((row for row in rows if any(row[1])), None)
    return [first, *islice(rows, 2 * HEAD)] if first else []
