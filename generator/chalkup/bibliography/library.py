"""A whole bibliography file: its works by key, and the letters that tell like ones apart."""

import unicodedata
from contextlib import suppress
from functools import cached_property, lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from chalkup.bibliography.markup import plain
from chalkup.bibliography.people import first_initial, surnames
from chalkup.bibliography.record import Record
from chalkup.source.faults import Fault, nearest, quote
from chalkup.source.files import decode, nfc
from chalkup.source.patterns import regex
from chalkup.source.text import Source

JSON = regex(r'\s*(\[|\{\s*")')
NOT_A_LETTER = regex(r"[^\w ]")
UNCOMBINED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})


class Work(NamedTuple):
    """A record, and what tells it from others of the same surnames and year."""

    record: Record
    letter: str  # the "b" of "2006b"
    needs_initials: bool


class Library:
    def __init__(self, path: str, records: list[Record]) -> None:
        self.path = path
        self._by_key: dict[str, list[Record]] = {}
        for record in records:
            self._by_key.setdefault(record.key, []).append(record)
        self._by_byline: dict[str, dict[tuple[str, ...], list[Record]]] = {}  # for each year

    def work(self, key: str) -> Work:
        """With its first record, under whichever key."""
        record = self._find(nfc(key))
        details, namesakes = record.details, self._namesakes(record)
        initial = first_initial(record.creators)
        works = [work for work in namesakes if first_initial(work.creators) == initial]
        index = [work.details for work in works].index(details)
        rounds, place = divmod(index, len(ascii_lowercase))
        letter = "z" * rounds + ascii_lowercase[place] if len(works) > 1 else ""
        return Work(works[index], letter, len(works) < len(namesakes))

    def _find(self, key: str) -> Record:
        if key not in self._by_key:
            match = nearest(key, self._by_key)
            hint = f"did you mean `@{match}`?" if match else r"if it is no citation, write `\@`"
            raise Fault(f"{quote(self.path)} has no entry {quote(key)}", hint)
        first, *others = self._by_key[key]
        first.check()
        for other in others:
            if sort_key(other) != sort_key(first):  # or else one work was saved twice
                message = f"two different entries have the key {quote(key)}"
                raise Fault(message, "remove one, or give it another key", other.span)
        if not (first.creators or first.text("title")):
            raise Fault("this entry has neither an author nor a title", "add one", first.span)
        return first

    def _namesakes(self, record: Record) -> list[Record]:
        """The works that would be cited in the same words as this one, which is among them.

        All of the file counts, so that a work's letter does not depend on what other pages cite.
        """
        if record.year not in self._by_byline:
            groups = self._by_byline[record.year] = {}
            for other in self._by_year[record.year]:
                with suppress(Fault):  # it is told if that one is cited
                    groups.setdefault(_byline(other), []).append(other)
        works: dict[tuple[str, ...], Record] = {}
        for other in self._by_byline[record.year][_byline(record)]:
            with suppress(Fault):
                other.check()
                works.setdefault(other.details, other)
        return sorted(works.values(), key=lambda work: (sort_key(work), work.details))

    @cached_property
    def _by_year(self) -> dict[str, list[Record]]:
        years: dict[str, list[Record]] = {}
        for record, *_ in self._by_key.values():
            with suppress(Fault):
                years.setdefault(record.year, []).append(record)
        return years


def _byline(record: Record) -> tuple[str, ...]:
    return tuple(surnames(record.creators)) or (record.text("title"),)


def sort_key(record: Record) -> str:
    """By its people, then its year, then its title, whatever their accents and capitals."""
    title = _folded(record.text("title"))
    names = [f"{_folded(one.family)}\t{_folded(one.given)[:1]}" for one in record.creators]
    return "\t\t".join(["\t".join(names) or title, record.year, title])


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", plain(text).casefold())
    return NOT_A_LETTER.sub("", letters).translate(UNCOMBINED)


def library_in(path: str, data: bytes) -> Library:
    if isinstance(found := _read_once(path, data), Fault):
        raise found.with_traceback(None)
    return found


@lru_cache(maxsize=1)
def _read_once(path: str, data: bytes) -> Library | Fault:
    try:
        return Library(path, _records(decode(path, data)))
    except Fault as fault:
        return fault


def _records(source: Source) -> list[Record]:
    if source.path.lower().endswith(".json") or JSON.match(source.text):
        from chalkup.bibliography.csl import read_csl

        return read_csl(source)
    from chalkup.bibliography.bibtex import read_bibtex

    records = read_bibtex(source)
    if not records and source.text.strip():
        hint = "export it as BibTeX, BibLaTeX or CSL JSON"
        raise Fault("this bibliography has no entries that can be read", hint, source.line(1))
    return records
