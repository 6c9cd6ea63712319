"""How a work is cited and listed: by author and year, close to the APA's style."""

import unicodedata
from collections.abc import Callable

from chalkup.bibliography import markup, people
from chalkup.bibliography.addresses import address_of
from chalkup.bibliography.record import DEGREES, Record
from chalkup.document.nodes import Element, Node
from chalkup.language.words import Words
from chalkup.source.patterns import regex

DASH = regex(r"\s*[-‐–—]+\s*")
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
EDITION = regex(rf"(?i)(?:(\d+)(?:st|nd|rd|th|\.)?|({'|'.join(ORDINALS)}))(?: ed\.?| edition)?")
STOPS = (".", "?", "!", "。", "？", "！", "؟")


class Style:
    """It builds text as `markup` reads it, so that only `entry` deals in nodes."""

    def __init__(self, words: Words) -> None:
        self.words = words

    def suited_to(self, record: Record) -> "Style":
        """Among pages in another script, a work in the Latin one is listed with English words."""
        is_foreign = is_latin(self.names(record)) and not is_latin(self.words("references"))
        return Style(self.words.in_language("en")) if is_foreign else self

    def names(self, record: Record, with_initials: bool = False) -> str:
        """As the text gives them. A work by nobody goes by its title."""
        if record.creators:
            return people.in_text(record.creators, self.words, with_initials)
        return markup.plain(record.text("title"))

    def year(self, record: Record, letter: str) -> str:
        year = markup.plain(record.year) or self.words("cite_no_date")
        return year + letter if year.isdigit() or not letter else f"{year}-{letter}"

    def entry(
        self, record: Record, letter: str, formula: Callable[[str], list[Node]]
    ) -> list[Node]:
        title, *source = self._description(record)
        lead, title = (self._creators(record), title) if record.creators else (title, "")
        sentences = [f"{lead} ({self.year(record, letter)})", title, *source]
        nodes: list[Node] = []
        for sentence in filter(None, sentences):
            stop = "" if markup.plain(sentence).rstrip('”’"').endswith(STOPS) else "."
            nodes += [" ", *markup.nodes_of(sentence, formula), stop]
        if address := address_of(record):
            nodes += [" ", Element([address], "a", {"href": address})]
        return nodes[1:]

    def _creators(self, record: Record) -> str:
        names = people.in_list(record.creators, self.words)
        return names if record.people("author") else self._as_editors(names, record)

    def _as_editors(self, names: str, record: Record) -> str:
        is_one = len(record.people("editor")) == 1
        return self.words("cite_editor" if is_one else "cite_editors", names=names)

    def _description(self, record: Record) -> list[str]:
        """Its title, and then the sentences that say where it appeared."""
        title, container = record.text("title"), record.text("container")
        publisher = record.text("publisher")
        if [publisher] == [person.family for person in record.creators]:
            publisher = ""
        if container and record.kind == "article":
            return [title, self._in_journal(record)]
        if container and record.kind == "part":
            return [title, self._in_book(record), publisher]
        genre, series, degree = record.text("genre"), "", ""
        if record.kind == "thesis":
            degree = self.words(f"cite_{genre}") if genre in DEGREES else genre
        elif record.kind == "report":
            number = record.text("number")
            series = f"{genre} {number and self.words('cite_number', number=number)}".strip()
        elsewhere = container if container not in (title, publisher) else ""
        return [self._with_extent(title, record, series), elsewhere, _listed(degree, publisher)]

    def _in_journal(self, record: Record) -> str:
        volume, number = record.text("volume"), DASH.sub("–", record.text("number"))
        issue = f"{volume}({number})" if volume and number else volume or number
        return _listed(_italic(record.text("container")), issue, _pages(record))

    def _in_book(self, record: Record) -> str:
        editors = people.in_list(record.people("editor"), self.words, is_inverted=False)
        book = self._with_extent(record.text("container"), record)
        return self.words(
            "cite_in", book=_listed(editors and self._as_editors(editors, record), book)
        )

    def _with_extent(self, book: str, record: Record, series: str = "") -> str:
        """Such as "Title (2nd ed., Vol. 1, pp. 3–9)"."""
        volume, pages = record.text("volume"), _pages(record)
        extent = _listed(
            series,
            self._edition(record.text("edition")),
            volume and self.words("cite_volume", number=volume),
            pages and self.words("cite_page" if pages.isalnum() else "cite_pages", pages=pages),
        )
        return f"{_italic(book)} ({extent})".strip() if extent else _italic(book)

    def _edition(self, typed: str) -> str:
        if not (found := EDITION.fullmatch(markup.plain(typed))):
            return typed
        number = found[1] or str(ORDINALS.index(found[2].lower()) + 1)
        if number == "1":  # which goes without saying
            return ""
        if self.words.language.partition("-")[0].lower() == "en":
            last = "" if number[-2:-1] == "1" else number[-1]
            number += {"1": "st", "2": "nd", "3": "rd"}.get(last, "th")
        return self.words("cite_edition", number=number)


def is_latin(text: str) -> bool:
    """Going by its first letter."""
    return unicodedata.name(next(filter(str.isalpha, text), "a"), "").startswith("LATIN")


def _pages(record: Record) -> str:
    return DASH.sub("–", record.text("pages"))


def _italic(text: str) -> str:
    return text and f"<i>{text}</i>"


def _listed(*parts: str) -> str:
    return ", ".join(filter(None, parts))
