"""A data file, with all that says how to read it."""

import codecs
from collections import abc
from collections.abc import Callable, Sequence

import webencodings
from msgspec import Struct

from chalkup.expressions.values import Value
from chalkup.language.code_pages import code_page_of
from chalkup.sheets.delimited import text_grid
from chalkup.sheets.extras import Extra, notes_in
from chalkup.sheets.grid import Grid, HeaderTest
from chalkup.sheets.sheet import Sheet
from chalkup.sheets.spelling import Mark
from chalkup.sheets.summaries.search import summaries_in
from chalkup.source.faults import Fault, Report, quote
from chalkup.source.files import nfc
from chalkup.source.nodes import Mapping, Node
from chalkup.source.text import Source, Span

FILE_KEYS = ("sheet", "decimal", "encoding", "extra-rows", "hidden-rows")


class DataFile(Struct):
    """`keys` are those of the block that names the file, and `language` is its page's."""

    path: str
    data: bytes
    keys: Mapping
    language: str
    report: Report
    left_out: frozenset[int] = frozenset()  # lines that a filter has turned down

    def sheet(self, is_header: HeaderTest | None = None) -> Sheet:
        """The file's table, with only the rows that are data."""
        sheet = Sheet(self._grid(is_header), is_header, self._decimal(), self.language)
        self._drop_hidden_rows(sheet)
        if (choice := self._choice("extra-rows")) != "keep":
            for find in (notes_in, summaries_in):
                _drop_extras(sheet, find(sheet), is_told=choice == "skip")
        sheet.check_shape()
        if self.left_out:
            sheet.drop([row for row, line in enumerate(sheet.lines) if line in self.left_out])
        return sheet

    def _grid(self, is_header: HeaderTest | None) -> Grid:
        if self.data.startswith(b"PK\x03\x04"):
            from chalkup.sheets.workbook import workbook_grid

            return workbook_grid(self.path, self.data, self.keys.get("sheet"), is_header)
        if self.data.startswith(b"\xd0\xcf\x11\xe0"):
            raise Fault("this is an old or a locked Excel file", "save it as plain xlsx or as CSV")
        if self.data.startswith(b"version https://git-lfs"):
            message = f"{quote(self.path)} is a Git LFS pointer, not the file itself"
            raise Fault(message, "fetch it with `git lfs pull`")
        if node := self.keys.get("sheet"):
            raise Fault(f"{quote(self.path)} is not a workbook", "remove `sheet`", node.span)
        return text_grid(Source(self.path, nfc(self._text())), is_header)

    def _text(self) -> str:
        """A byte-order mark has the last word on the encoding."""
        node = self.keys.get("encoding")
        names = [node.scalar().text] if node else ["utf-8", code_page_of(self.language)]
        for name in names:
            try:
                text: str = webencodings.decode(self.data, _encoding(name, node), "strict")[0]
            except UnicodeError:
                continue
            if text[:100].count("\0") < 4:  # UTF-16 without its mark is full of them
                return text
        hint = "save it as UTF-8, or name its encoding, such as `encoding: utf-16le`"
        raise Fault(f"{quote(self.path)} is not text in {' or '.join(names)}", hint)

    def _decimal(self) -> Mark | None:
        if not (node := self.keys.get("decimal")):
            return None
        if (text := node.scalar().text) not in (".", ","):
            hint = "write `decimal: '.'` or `decimal: ','`"
            raise Fault(f"{quote(text)} is not a decimal mark", hint, node.span)
        return "." if text == "." else ","

    def _choice(self, key: str) -> str | None:
        node = self.keys.get(key)
        return node.one_of(("keep", "skip"), "what to do with such rows") if node else None

    def _drop_hidden_rows(self, sheet: Sheet) -> None:
        choice, hidden = self._choice("hidden-rows"), sheet.grid.hidden_lines
        rows = [row for row, line in enumerate(sheet.lines if hidden else ()) if line in hidden]
        if rows and not choice:
            others = f", as are {len(rows) - 1} more" if len(rows) > 2 else ""
            message = f"this row is hidden or filtered out{others}, so it may be data or not"
            hint = "add `hidden-rows: keep` to count and draw such rows, or `hidden-rows: skip`"
            raise Fault(message, hint, sheet.row_span(rows[0]))
        if choice == "skip":
            sheet.drop(rows)


class Columns(Struct):
    """Values by heading, the key's first."""

    values: dict[str, Sequence[Value]]
    span: Callable[[int, str], Span]  # of a row's cell
    hidden: frozenset[str] = frozenset()  # drawn only if asked for
    lines: Sequence[int] = ()  # of the rows, in a file

    @classmethod
    def of(
        cls, sheet: Sheet, places: dict[str, int], values: abc.Mapping[str, Sequence[Value]]
    ) -> "Columns":
        hidden = frozenset(heading for heading, at in places.items() if sheet.is_hidden(at))
        return cls(
            dict(values), lambda row, heading: sheet.span(row, places[heading]), hidden, sheet.lines
        )


def _encoding(name: str, node: Node | None) -> object:
    """By its name on the web or, failing that, in Python."""
    try:
        if not (known := webencodings.lookup(name)):
            "a".encode(name)  # which refuses the codecs that are not for text
        return known or webencodings.Encoding(name, codecs.lookup(name))
    except (LookupError, ValueError):
        hint = "such as windows-1250, shift_jis or macintosh"
        raise Fault(
            f"{quote(name)} is not an encoding", hint, node.span if node else None
        ) from None


def _drop_extras(sheet: Sheet, extras: list[Extra], is_told: bool) -> None:
    for row, doubt in sorted(extras):
        if doubt and not is_told:
            hint = "add `extra-rows: skip` to leave it out, or `extra-rows: keep` if it is data"
            raise Fault(doubt, hint, sheet.row_span(row))
    sheet.drop([row for row, _ in extras])
