"""What a directive may use of the page around it."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from chalkup.lesson.pieces import Pieces
from chalkup.markdown.scanner import Scanner
from chalkup.markdown.tree import Mode
from chalkup.sheets.file import DataFile
from chalkup.source.faults import Fault, located, quote
from chalkup.source.files import SiteFiles, beside
from chalkup.source.nodes import Mapping, Node, Scalar
from chalkup.source.text import Excerpt

T = TypeVar("T")


class Context:
    def __init__(self, path: str, files: SiteFiles, pieces: Pieces, handout: bool) -> None:
        self.path, self.files, self.pieces, self.handout = path, files, pieces, handout
        self.slots, self.scope, self.words = pieces.slots, pieces.scope, pieces.words
        self.language = ""
        self.report = pieces.scope.report
        self.typed_cells: dict[str, str] = {}  # a template for each that holds a formula or a value
        self._remembered: dict[Hashable, Any] = {}

    def lift(self, text: Excerpt) -> str:
        """Text with formulas and values, as a template for `Pieces`."""
        return Scanner(text, Mode.TEXT, self.slots, self.report).scan()

    def lift_cells(self, rows: Node) -> None:
        for cell in () if isinstance(rows, Scalar) else rows.scalars():
            if any(mark in cell.text for mark in ("$", "\\(", "{{")):
                self.typed_cells[" ".join(cell.text.split())] = self.lift(cell.excerpt)

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """So that a file is read once, however many blocks and explored states use it."""
        if key not in self._remembered:
            self._remembered[key] = work()
        result: T = self._remembered[key]
        return result

    def file(self, name: Scalar, keys: Mapping) -> DataFile:
        path = beside(self.path, name.text)
        with located(name.span):
            if not name.text.strip():
                raise Fault("a list, or the name of a data file, goes here")
            if path.lower().endswith((".json", ".yaml", ".yml", ".md", ".ods", ".numbers")):
                raise Fault(f"{quote(name.text)} is not a data file", "save it as CSV, TSV or xlsx")
            return DataFile(path, self.files.read(path), keys, self.language, self.report)
