"""A CSL JSON file, as Zotero, Better BibTeX and Pandoc write it."""

import json
from typing import Any

from chalkup.bibliography.record import OTHERS, Field, Kind, Person, Record, Role, misspelling
from chalkup.source.faults import Fault, too_deeply_nested
from chalkup.source.files import nfc
from chalkup.source.patterns import regex
from chalkup.source.text import Source, Span, printable

KINDS: dict[str, Kind] = {
    **dict.fromkeys(("article-journal", "article-magazine", "article-newspaper"), "article"),
    **dict.fromkeys(("journal-article", "review", "review-book"), "article"),
    **dict.fromkeys(("chapter", "paper-conference", "book-chapter", "proceedings-article"), "part"),
    **dict.fromkeys(("entry", "entry-dictionary", "entry-encyclopedia"), "part"),
    "thesis": "thesis",
    "report": "report",
}
# The first that an item has counts.
NAMES: dict[Field, tuple[str, ...]] = {
    "container": ("container-title", "event-title", "event"),
    "number": ("issue", "number"),
    "pages": ("page",),
    "doi": ("DOI",),
    "url": ("URL",),
    "arxiv": (),
}
EXPECTED = "author editor title issued issue container-title volume page publisher DOI URL".split()
KEY_IN_NOTE = regex(r"(?im)^citation key: *(\S+)")


def read_csl(source: Source) -> list[Record]:
    try:
        items = json.loads(source.text, strict=False, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        span = Span(source, error.pos, error.pos + 1)
        raise Fault(f"this is not JSON: {error.msg.lower()}", span=span) from None
    except RecursionError:
        raise too_deeply_nested(source.line(1)) from None
    if isinstance(items, dict):
        items = items.get("items", [items])
    if not (isinstance(items, list) and all(map(_is_item, items))):
        hint = "export it as CSL JSON, which is a list of items that each have an `id`"
        raise Fault("this JSON is not a bibliography", hint, source.line(1))
    return [CslRecord(item, source) for item in items]


def _is_item(item: object) -> bool:
    return isinstance(item, dict) and "itemType" not in item and bool(_key(item))


def _key(item: dict[str, Any]) -> str:
    """Zotero's own `id` is an address, and the key to cite by stands beside it."""
    pinned = KEY_IN_NOTE.search(str(item.get("note", "")))
    return nfc(str(item.get("citation-key") or (pinned and pinned[1]) or item.get("id", "")))


class CslRecord(Record):
    def __init__(self, item: dict[str, Any], source: Source) -> None:
        super().__init__(_key(item))
        self._item, self._source = item, source

    @property
    def span(self) -> Span:
        """Where its key first stands, since the JSON reader keeps no positions."""
        start = max(self._source.text.find(f'"{self.key}"'), 0)
        return Span(self._source, start, start + len(self.key) + 2)

    @property
    def kind(self) -> Kind:
        return KINDS.get(self._text(self._item, "type"), "whole")

    def date(self) -> str:
        match self._item.get("issued"):
            case {"date-parts": [[str(year), *_], *_]} | str(year):
                return _tidied(year)
            case dict(issued):
                return self._text(issued, "literal", "raw") or self._text(self._item, "status")
            case None:
                return self._text(self._item, "status")
        raise self._misshapen("issued", '{"date-parts": [[2006]]}')

    def people(self, role: Role) -> list[Person]:
        names = self._item.get(role) or []
        if not (isinstance(names, list) and all(isinstance(name, dict) for name in names)):
            raise self._misshapen(role, '[{"family": "Fawcett", "given": "Tom"}]')
        return [person for person in map(self._person, names) if person.family]

    def text(self, field: Field) -> str:
        return self._text(self._item, *NAMES.get(field, (field,)))

    def check(self) -> None:
        for name in self._item:
            if doubt := misspelling(name, EXPECTED, self._item):
                self.doubts[doubt.message] = doubt

    def _person(self, name: dict[str, Any]) -> Person:
        if not (family := self._text(name, "family")):
            whole = self._text(name, "literal", "name", "given")
            return OTHERS if whole == "et al." else Person(whole)
        rest = (self._text(name, part) for part in ("given", "suffix", "dropping-particle"))
        return Person(family, *rest).led_by(self._text(name, "non-dropping-particle"))

    def _text(self, within: dict[str, Any], *names: str) -> str:
        for name in names:
            match within.get(name) or None:
                case str(text) | [str(text), *_]:  # Crossref gives lists of titles
                    return _tidied(text)
                case None:
                    continue
            raise self._misshapen(name, '"text in quotes"')
        return ""

    def _misshapen(self, name: str, example: str) -> Fault:
        return Fault(f"the `{name}` of this item cannot be read", f"write {example}", self.span)


def _tidied(text: str) -> str:
    return nfc(printable(" ".join(text.split())))
