"""What the fields of a BibTeX or BibLaTeX entry mean."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, TypeVar

from bibtexparser import model

from chalkup.bibliography.bibtex_names import people_in
from chalkup.bibliography.bibtex_values import Part, parts_of
from chalkup.bibliography.latex import read_tex
from chalkup.bibliography.record import DEGREES, Field, Kind, Person, Record, Role, misspelling
from chalkup.source import limits
from chalkup.source.faults import Fault, located, quote, suggest
from chalkup.source.files import nfc
from chalkup.source.patterns import regex
from chalkup.source.text import Source, Span

Read = TypeVar("Read")
KINDS: dict[str, Kind] = {
    "article": "article",
    **dict.fromkeys(("inproceedings", "conference", "incollection", "inreference"), "part"),
    **dict.fromkeys(("thesis", *DEGREES), "thesis"),
    **dict.fromkeys(("report", "techreport"), "report"),
}
# The first that an entry has counts.
NAMES: dict[Field, tuple[str, ...]] = {
    "container": ("journal", "journaltitle", "booktitle", "eventtitle"),
    "number": ("number", "issue"),
    "pages": ("pages", "eid"),
    "genre": ("type",),
    "publisher": ("publisher", "school", "institution", "organization", "howpublished"),
}
SUBTITLES = {"title": "subtitle", "booktitle": "booksubtitle", "journaltitle": "journalsubtitle"}
INHERITED = {
    *("author", "editor", "year", "date", "volume", "publisher", "organization", "edition"),
    *("booktitle", "journal", "journaltitle"),
}
EXPECTED = """
    author editor title year date journal journaltitle booktitle edition volume number pages
    publisher school institution doi url crossref
""".split()
LOOKALIKES = {"editora", "editorb", "editorc", "volumes", "data"}  # which are fields too
GENRES = {"mathesis": "mastersthesis", "techreport": "", "report": ""}  # BibLaTeX's own names
ADDRESS = regex(r"https?://[^\s{}]+")
ESCAPE = regex(r"\\(?=[_%&#$~])|\\url\b|[{}]")


def line_span(source: Source, index: int | None) -> Span:
    return source.line((index or 0) + 1)


class BibtexFile(NamedTuple):
    source: Source
    strings: dict[str, str]
    records: dict[str, "BibtexRecord"]  # by key, in lower case as `crossref` finds them

    def define(self, string: model.String) -> None:
        with located(line_span(self.source, string.start_line)):
            self.strings[string.key.casefold()] = self.expanded(string.value)

    def expanded(self, value: str) -> str:
        text = "".join(map(self._text, parts_of(value)))
        if len(text) > limits.BIBTEX_CHARACTERS:
            raise Fault(f"this is past the limit of {limits.BIBTEX_CHARACTERS:,} characters")
        return text

    def _text(self, part: Part) -> str:
        if not part.is_name:
            return part.text
        if (name := part.text.casefold()) not in self.strings:
            hint = suggest(name, self.strings, "if it is text, put it in braces")
            raise Fault(f"there is no `@string` named {quote(part.text)}", hint)
        return self.strings[name]


class BibtexRecord(Record):
    def __init__(self, entry: model.Entry, file: BibtexFile) -> None:
        super().__init__(nfc(entry.key))
        self._entry, self._file = entry, file

    @property
    def span(self) -> Span:
        return line_span(self._file.source, self._entry.start_line)

    @property
    def kind(self) -> Kind:
        otherwise: Kind = "part" if self._has("booktitle") and self._has("title") else "whole"
        kind = self._entry.entry_type
        return KINDS.get(kind, "whole" if kind in ("book", "proceedings") else otherwise)

    def date(self) -> str:
        return self._first("year", "date", "pubstate")

    def people(self, role: Role) -> list[Person]:
        people, doubts = self._read(role, people_in) or ([], [])
        for doubt in doubts:
            self._doubt(doubt.message, doubt.hint, self._has(role)[0])
        return people

    def text(self, field: Field) -> str:
        if field in ("doi", "url"):
            return self._verbatim(field) or self._address_elsewhere(field)
        if field == "arxiv":
            is_arxiv = self._first("eprinttype", "archiveprefix").casefold() == "arxiv"
            return self._verbatim("eprint") if is_arxiv else ""
        text = self._first(*NAMES.get(field, (field,)))
        if field == "genre":
            kind = self._entry.entry_type
            return GENRES.get(text, text) or (kind if kind in DEGREES else "")
        return "" if field == "publisher" and ADDRESS.search(text) else text

    def check(self) -> None:
        for field in self._entry.fields:
            with located(self._place(field)):
                list(parts_of(field.value))
        for name, (field, *_) in self._own.items():
            if name not in LOOKALIKES and (doubt := misspelling(name, EXPECTED, self._own)):
                self._doubt(doubt.message, doubt.hint, field)
        if (name := self._verbatim("crossref")) and not self._parent:
            hint = suggest(name, self._file.records)
            span = self._place(self._own["crossref"][0])
            raise Fault(f"there is no entry {quote(name)} to take fields from", hint, span)

    @cached_property
    def _own(self) -> dict[str, list[model.Field]]:
        fields: dict[str, list[model.Field]] = {}
        for field in self._entry.fields:
            name = field.key.rpartition("\n")[2]  # a comment may end the line before
            fields.setdefault(name.strip().lower(), []).append(field)
        return fields

    @cached_property
    def _parent(self) -> "BibtexRecord | None":
        return self._file.records.get(self._verbatim("crossref").casefold())

    def _has(self, name: str) -> list[model.Field]:
        if name in self._own or name not in INHERITED or not self._parent:
            return self._own.get(name, [])
        above = self._parent._own
        return above.get(name, above.get("title", []) if name == "booktitle" else [])

    def _read(self, name: str, read: Callable[[str, Callable[[str], str]], Read]) -> Read | None:
        """`read` is given the field's TeX, and the way to turn TeX into text."""
        if not (fields := self._has(name)):
            return None
        first, *others = fields
        try:
            for other in others:
                if other.value != first.value:
                    message = f"this entry has `{name}` twice, and the first is used"
                    self._doubt(message, "remove one", other)
            return read(self._file.expanded(first.value), lambda tex: self._decoded(tex, first))
        except Fault as fault:
            raise fault.at(self._place(first)) from None

    def _first(self, *names: str) -> str:
        for name in names:
            if text := self._read(name, lambda tex, decoded: decoded(tex)):
                subtitle = self._first(SUBTITLES[name]) if name in SUBTITLES else ""
                return f"{text}: {subtitle}" if subtitle else text
        return ""

    def _verbatim(self, name: str) -> str:
        return self._read(name, lambda tex, _: ESCAPE.sub("", tex).strip()) or ""

    def _address_elsewhere(self, field: str) -> str:
        """Plain BibTeX has no `url`, so its users write `howpublished = {\\url{…}}`."""
        found = ADDRESS.search(self._verbatim("howpublished")) if field == "url" else None
        return found[0].rstrip(".,") if found else ""

    def _decoded(self, tex: str, field: model.Field) -> str:
        text, unknown = read_tex(tex)
        for command in unknown:
            message = f"the command {quote(command)} is not known, and is left out"
            self._doubt(message, "write what it stands for", field)
        return text

    def _doubt(self, message: str, hint: str, field: model.Field) -> None:
        self.doubts[message] = Fault(message, hint, self._place(field))

    def _place(self, field: model.Field) -> Span:
        return line_span(self._file.source, field.start_line)
