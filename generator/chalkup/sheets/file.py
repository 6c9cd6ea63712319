"""A data file, with all that says how to read it."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from chalkup.expressions.values import Value
from chalkup.sheets.sheet import HeaderTest, Sheet
from chalkup.source.faults import Report
from chalkup.source.nodes import Mapping
from chalkup.source.text import Span

FILE_KEYS = ("sheet", "decimal", "encoding")


class DataFile(Struct):
    """`keys` are those of the block that names the file, and `language` is its page's."""

    path: str
    data: bytes
    keys: Mapping
    language: str
    report: Report

    def sheet(self, is_header: HeaderTest | None = None) -> Sheet:
        return Sheet(self.path, self.data, is_header)


class Columns(Struct):
    """Values by heading, the key's first."""

    values: dict[str, Sequence[Value]]
    span: Callable[[int, str], Span]  # of a row's cell
    hidden: frozenset[str] = frozenset()  # drawn only if asked for
