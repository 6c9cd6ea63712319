"""What the tables of one page are made with."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from msgspec import Struct

from chalkup.data.metrics import Metric
from chalkup.directives.data.keys import CLASS_KEYS, COMPARING_KEYS
from chalkup.language.words import Words
from chalkup.sheets.file import FILE_KEYS, DataFile
from chalkup.source.faults import Fault, Report, located, quote
from chalkup.source.files import SiteFiles, beside
from chalkup.source.nodes import Mapping, Scalar

Read = TypeVar("Read")
READING_KEYS = (
    *FILE_KEYS,
    "score-column",
    "label-column",
    "positive",
    *COMPARING_KEYS,
    *CLASS_KEYS,
)


class Sources(Struct):
    files: SiteFiles
    language: str
    words: Words
    metrics: dict[str, Metric]
    already_read: dict[Hashable, Any] = {}
    languages: dict[str, str] = {}  # of the used pages, whose files are read in their own
    cases: Scalar | None = None  # the file in which `where` picks cases
    left_out: frozenset[int] = frozenset()  # the lines of that file that it does not pick

    def read(
        self, reader: Callable[[DataFile], Read], name: Scalar, keys: Mapping, report: Report
    ) -> Read:
        """A file is read once, however many blocks and explored states use it."""
        settings = keys.only(READING_KEYS).values.items()
        texts = (
            (key, node.text if isinstance(node, Scalar) else node.span) for key, node in settings
        )
        left_out = self.left_out if name is self.cases else frozenset()
        identity = reader, name.span.source.path, name.text, left_out, *texts
        if identity not in self.already_read:
            with located(name.span):
                self.already_read[identity] = reader(
                    self._file(name.span.source.path, name.text, keys, report, left_out)
                )
        result: Read = self.already_read[identity]
        return result

    def _file(
        self, page: str, name: str, keys: Mapping, report: Report, left_out: frozenset[int]
    ) -> DataFile:
        path, language = beside(page, name), self.languages.get(page, self.language)
        if not name.strip():
            raise Fault("a list, or the name of a data file, goes here")
        if path.lower().endswith((".json", ".yaml", ".yml", ".md", ".ods", ".numbers")):
            raise Fault(f"{quote(name)} is not a data file", "save it as CSV, TSV or xlsx")
        return DataFile(path, self.files.read(path), keys, language, report, left_out)
