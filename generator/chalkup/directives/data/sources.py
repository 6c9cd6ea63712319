"""What the tables of one page are made with."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from msgspec import Struct

from chalkup.data.metrics import Metric
from chalkup.language.words import Words
from chalkup.sheets.file import FILE_KEYS, DataFile
from chalkup.source.faults import Fault, Report, located, quote
from chalkup.source.files import SiteFiles, beside
from chalkup.source.nodes import Mapping, Scalar

Read = TypeVar("Read")
READING_KEYS = (*FILE_KEYS, "score-column", "label-column", "positive")


class Sources(Struct):
    page: str
    files: SiteFiles
    language: str
    words: Words
    metrics: dict[str, Metric]
    already_read: dict[Hashable, Any] = {}

    def read(
        self, reader: Callable[[DataFile], Read], name: Scalar, keys: Mapping, report: Report
    ) -> Read:
        """A file is read once, however many blocks and explored states use it."""
        settings = keys.only(READING_KEYS).values.items()
        identity = reader, name.text, *((key, node.scalar().text) for key, node in settings)
        if identity not in self.already_read:
            with located(name.span):
                self.already_read[identity] = reader(self._file(name.text, keys, report))
        result: Read = self.already_read[identity]
        return result

    def _file(self, name: str, keys: Mapping, report: Report) -> DataFile:
        path = beside(self.page, name)
        if not name.strip():
            raise Fault("a list, or the name of a data file, goes here")
        if path.lower().endswith((".json", ".yaml", ".yml", ".md", ".ods", ".numbers")):
            raise Fault(f"{quote(name)} is not a data file", "save it as CSV, TSV or xlsx")
        return DataFile(path, self.files.read(path), keys, self.language, report)
