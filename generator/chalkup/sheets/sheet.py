"""A data file as spreadsheets and scripts save it, reduced to a header and rows of text."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice

from chalkup.source import limits
from chalkup.source.faults import Fault, quote
from chalkup.source.files import nfc
from chalkup.source.text import Source, Span, printable

SEPARATORS = "\t;,|"  # where two fit equally well, commas are the likelier to be in the data
HEAD = 60  # rows in which to look for the header

HeaderTest = Callable[[Sequence[str]], bool]
Grid = tuple[list[list[str]], list[int]]  # rows, and the line that each begins on


class Sheet:
    """`is_header` recognises the wanted header. Failing that, it is the first full row."""

    def __init__(self, path: str, data: bytes, is_header: HeaderTest | None = None) -> None:
        if data.startswith(b"PK\x03\x04"):
            self.separator = ""
            rows, lines = _workbook_rows(data, is_header)
            self.source = Source(path, "\n".join(", ".join(row) for row in rows))
        elif data.startswith(b"\xd0\xcf\x11\xe0"):
            raise Fault("this is an old or a locked Excel file", "save it as plain xlsx or as CSV")
        else:
            self.source = Source(path, nfc(_text(data)))
            self.separator = _separator(self.source.text, is_header)
            rows, lines = _text_rows(self.source, self.separator)
        filled = [index for index, row in enumerate(rows) if any(row) and not _is_aside(row)]
        if not filled:
            raise Fault(f"{quote(path)} is empty")
        top = _header_position([rows[index] for index in filled[:HEAD]], is_header)
        self.header = rows[filled[top]]
        self.header_span = self.source.line(lines[filled[top]])
        self.rows = [rows[index] for index in filled[top + 1 :]]
        self.lines = [lines[index] for index in filled[top + 1 :]]
        if not self.rows:
            raise Fault("there are no rows below this header", "", self.header_span)
        self._square()

    def column(self, index: int) -> list[str]:
        return [row[index] for row in self.rows]

    def span(self, row: int, column: int) -> Span:
        line, cells = self.source.line(self.lines[row]), self.rows[row]
        text, start = self.source.text, line.start
        for before in cells[:column]:
            start = max(start, text.find(before, start, line.end)) + len(before)
            start = max(start, text.find(self.separator or ",", start, line.end) + 1)
        start = max(start, text.find(cells[column], start, line.end))
        return Span(self.source, start, start + len(cells[column]))

    def drop_last_row(self) -> None:
        del self.rows[-1], self.lines[-1]

    def _square(self) -> None:
        """Give every row as many cells as the header has."""
        numbered = all(row[0] == str(number) for number, row in enumerate(self.rows, 1))
        if numbered and all(_width(row) == len(self.header) + 1 for row in self.rows):
            self.header = ["", *self.header]  # R's write.table gives its row names no heading
        width = _width(self.header)
        self.header = self.header[:width]
        for row, line in zip(self.rows, self.lines, strict=True):
            if len(row) == width:
                continue
            if any(row[width:]) and self.separator:
                message = f"this row has {_width(row)} cells, but the header has {width}"
                hint = f"put quotes around any cell that holds {quote(self.separator)}"
                raise Fault(message, hint, self.source.line(line))
            row[:] = row[:width] + [""] * (width - len(row))


def _text(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def _width(row: Sequence[str]) -> int:
    return next((index + 1 for index in reversed(range(len(row))) if row[index]), 0)


def _is_aside(row: Sequence[str]) -> bool:
    """A code fence, Excel's separator line or a comment."""
    return row[0].startswith(("```", "sep=", "# ")) and not any(row[1:])


def _header_position(rows: list[list[str]], is_header: HeaderTest | None) -> int:
    wanted = next((index for index, row in enumerate(rows) if is_header and is_header(row)), None)
    if wanted is not None:
        return wanted
    counts = Counter(sum(map(bool, row)) for row in rows[len(rows) // 2 :])
    usual = max(counts, key=lambda count: (counts[count], count))
    # The corner above an index column is blank, so a header may be one cell short.
    full = (sum(map(bool, row)) + (len(row) > 1 and not row[0]) >= usual for row in rows)
    first = next(index for index, is_full in enumerate(full) if is_full)
    if first and sum(map(bool, rows[first - 1])) == usual - 1 > 1 and rows[first][0] == "1":
        return first - 1  # R's write.table again
    return first


def _separator(text: str, is_header: HeaderTest | None) -> str:
    def fit(separator: str) -> tuple[bool, int]:
        lines = (line[:10_000] for line in islice(io.StringIO(text[:1_000_000]), HEAD))
        rows = [next(csv.reader([line], delimiter=separator), []) for line in lines]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return bool(is_header and any(map(is_header, rows))), max(widths.values(), default=0)

    return max(SEPARATORS, key=fit)


def _text_rows(source: Source, separator: str) -> Grid:
    _check_length(source.text.count("\n"))
    reader = csv.reader(io.StringIO(source.text), delimiter=separator, skipinitialspace=True)
    rows, lines = [], [1]
    try:
        for row in reader:
            rows.append(list(map(str.strip, row)))
            lines.append(reader.line_num + 1)
    except csv.Error:
        raise Fault("a quote here is never closed", "", source.line(lines[-1])) from None
    if rows and lines[-1] - lines[-2] > 1 and source.text.count('"') % 2:
        raise Fault("a quote here is never closed", "", source.line(lines[-2]))
    return rows, lines


def _workbook_rows(data: bytes, is_header: HeaderTest | None) -> Grid:
    import zipfile

    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > 2 * limits.DATA_BYTES:
                raise Fault("this workbook unpacks to more than the limit", "save it as CSV")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except (CalamineError, zipfile.BadZipFile) as error:
        raise Fault(f"this workbook cannot be read: {error}", "save it again as xlsx") from None
    grids = {
        name: [[*map(_cell_text, row)] for row in rows] for name, rows in sheets.items() if rows
    }
    fitting = [n for n, rows in grids.items() if is_header and any(map(is_header, rows[:HEAD]))]
    if len(names := fitting or list(grids)) > 1:
        message = f"this workbook has data on several sheets: {', '.join(names)}"
        raise Fault(message, "hide the others, or save the one that you want as CSV")
    rows = grids[names[0]] if names else []
    _check_length(len(rows))
    return rows, list(range(1, len(rows) + 1))


def _cell_text(value: object) -> str:
    text = str(value)
    if isinstance(value, float) and f"{value:.15g}" == f"{value:.12g}":
        text = f"{value:.15g}"  # as Excel shows it: its 0.1 + 0.2 is stored as 0.30000000000000004
    return " ".join(printable(nfc(text)).split())


def _check_length(rows: int) -> None:
    if rows > limits.DATA_ROWS + HEAD:
        raise Fault(f"this file has more than the limit of {limits.DATA_ROWS:,} rows")
