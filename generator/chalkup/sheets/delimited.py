"""CSV and its kin, as rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from operator import itemgetter

from chalkup.sheets.grid import HEAD, Block, Grid, HeaderTest, Line, check_size
from chalkup.sheets.quotes import QUOTED, quotes_pair_up, requoted, unquoted
from chalkup.sheets.spelling import spelling_of
from chalkup.source import limits
from chalkup.source.patterns import regex
from chalkup.source.text import Source, Span

SEPARATORS = "\t;,|"  # where two fit equally well, commas are the likelier to be in the data
BLOCK = 200_000  # characters that are split at once
ROW = regex(rf'(?:[^"\n]++|(?<![^{SEPARATORS}\n]){QUOTED}|")++')


def text_grid(source: Source, is_header: HeaderTest | None) -> Grid:
    total = _count_rows(source.text)
    check_size(total - 2 * HEAD, 1)  # at once, and exactly when the header is known
    csv.field_size_limit(limits.DATA_BYTES)
    separator = _separator(source.text, is_header)
    plain = unquoted(source.text, separator)
    return Grid(
        source.path,
        _rows(requoted(source, separator) if plain is None else plain, separator),
        lambda: source,
        lambda line: total - _count_rows(source.text[: _start_of(source.text, line)]),
        separator,
        blocks=partial(_blocks, plain or "", separator),
    )


def cell_span(line: Span, separator: str, column: int) -> Span:
    """Where a cell of the row that begins on `line` stands, or would."""
    cell = re.compile(rf" *({QUOTED}|[^{separator}\n]*) *[{separator}]?")
    cells = cell.finditer(line.source.text, line.start)
    for position, found in enumerate(cells):
        if position == column or not found[0].endswith(separator):
            break
    return Span(line.source, found.start(1) if position == column else found.end(1), found.end(1))


def _count_rows(text: str) -> int:
    """Without reading them. A blank line is no row, and a cell in quotes may have several lines."""
    if "\n\n" in text or text.startswith("\n") or not quotes_pair_up(text, "\n"):
        return sum(1 for _ in islice(ROW.finditer(text), limits.DATA_ROWS + 2 * HEAD + 1))
    return text.count("\n") + (text[-1:] not in "\n")


def _start_of(text: str, line: int) -> int:
    return sum(map(len, islice(_lines(text), line - 1)))


def _lines(text: str) -> Iterator[str]:
    return map(itemgetter(0), re.finditer(".*\n|.+", text))


def _rows(text: str, separator: str) -> Iterator[Line]:
    reader, line = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True), 1
    for row in reader:
        is_aside = row and row[0].startswith(("```", "sep=", "# ")) and not any(row[1:])
        if not is_aside:  # a code fence, Excel's separator line or a comment
            yield line, [*map(str.strip, row)]
        line = reader.line_num + 1


def _blocks(text: str, separator: str, after: int, width: int) -> Iterator[Block] | None:
    """Programs mostly write plain, full rows, which can be split many times faster all at once."""
    start, end = _start_of(text, after + 1), len(text.rstrip("\n"))
    cell = rf"[^{separator}\n]*+"
    row = rf"(?![\s#`{separator}]|sep=){cell}(?:[{separator}]{cell}){{{width - 1}}}"
    if start >= end or not re.compile(rf"{row}(?:\n{row})*+").fullmatch(text, start, end):
        return None

    def split(start: int) -> Iterator[Block]:
        while start < end:
            stop = at if (at := text.find("\n", start + BLOCK, end)) >= 0 else end
            cells = [*map(str.strip, text[start:stop].replace("\n", separator).split(separator))]
            yield [cells[column::width] for column in range(width)]
            start = stop + 1

    return split(start)


def _separator(text: str, is_header: HeaderTest | None) -> str:
    lines = [line[:100_000].rstrip("\n") for line in islice(_lines(text), HEAD)]
    first, *others = [line for line in lines if line.strip()] or [""]
    if not set(first) & set(SEPARATORS) and all(map(spelling_of, others)):
        return "\t"  # one column, whose commas are in its numbers

    def fit(separator: str) -> tuple[bool, int]:
        rows = [next(csv.reader([line], delimiter=separator), []) for line in lines]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return bool(is_header and any(map(is_header, rows))), max(widths.values(), default=0)

    return max(SEPARATORS, key=fit)
