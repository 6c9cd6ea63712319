"""The passes that link each citation to its source, and list a page's sources at its end."""

from typing import NamedTuple, NoReturn

from chalkup.bibliography.library import Library, library_in, sort_key
from chalkup.bibliography.record import Person, Record
from chalkup.bibliography.style import Style, is_latin
from chalkup.directives.bibliography import LISTING
from chalkup.directives.context import Surroundings
from chalkup.document import nodes as n
from chalkup.document.labels import Labels
from chalkup.document.nodes import Node
from chalkup.document.walk import find
from chalkup.language.words import Words
from chalkup.lesson.page import Options
from chalkup.source.faults import Fault, Reported
from chalkup.source.files import SiteFiles
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt, Source, Span
from chalkup.tex.formulas import Formulas

NOT_FOR_AN_ID = regex(r"[^\w:.-]")
LOCATOR = regex(r"(?<=\.) (?=\d)")  # the space in "p. 3"
RANGE = regex(r"(?<=\w)--(?=\w)|(?<=\d)-(?=\d)")


class Mention(NamedTuple):
    cited: n.Cited
    anchor: str
    people: list[Person]
    names: str
    year: str
    words: Words
    runs_against_its_line: bool  # it reads from the left, on a page that reads from the right

    def shown(self, linked: str, after: str = "") -> list[Node]:
        address = n.Address(f"#{self.anchor}", self.cited.span)
        nodes: list[Node] = [n.Link([linked], address, {"class": "citation"}), after]
        return [n.Element(nodes, "span", {"dir": "ltr"})] if self.runs_against_its_line else nodes

    def continues(self, last: "Mention") -> bool:
        """Whether it is by the very same people, with nothing said between the two."""
        is_same = (self.people, self.names) == (last.people, last.names)
        return is_same and not (last.after or self.before)

    @property
    def before(self) -> str:
        return f"{self.cited.before.strip()} ".lstrip()

    @property
    def after(self) -> str:
        typed = RANGE.sub("–", LOCATOR.sub("\xa0", self.cited.after.strip()))
        return f" {typed}" if typed[:1].isalnum() or typed.startswith("§") else typed


class Citations:
    def __init__(self, page: Surroundings, files: SiteFiles, options: Options) -> None:
        self.page, self.files, self.path = page, files, options.bibliography
        self.words, self.style = page.words, Style(page.words)
        # A title is quoted, so its arithmetic is not the author's to mend.
        self.formulas = Formulas(options.macros, Labels(), page.words, check=False)
        self.entries: dict[str, n.Entry] = {}  # by their address
        self.heading = n.Heading([self.words("references")], 2, Span(Source(page.path, ""), 0, 0))

    def cite(self, cite: n.Cite) -> list[Node]:
        """Such as "(Fawcett, 2006, p. 861)" or, as a part of its sentence, "Fawcett (2006)"."""
        library, sources, faults = self._library(), [], []
        for cited in cite.sources:
            try:
                sources.append(self._source(cited, library))
            except Fault as fault:
                faults.append(fault.at(cited.span))
        Fault.raise_any(faults)
        if not sources:
            return []
        opening, _, closing = self.words("cite_brackets").partition("{sources}")
        if not cite.is_narrative:
            return [opening, *self._series(sources), closing]
        (one,), gap = sources, " " * opening.isascii()  # a full-width bracket brings its own
        return one.shown(f"{one.names}{gap}{opening}{one.before}{one.year}{one.after}{closing}")

    def listed(self, document: list[Node]) -> list[Node]:
        """The document, and then the sources that it still cites.

        They go under its last heading if nothing else does, as in Pandoc.
        """
        if not self.entries:
            return document
        cited = {link.address.target for link in find(document, n.Link)}
        entries = [entry for address, entry in self.entries.items() if address in cited]
        if not entries:
            return document
        entries.sort(key=lambda entry: (entry.order, entry.attribute("id")))
        sources = n.Element([*entries], "ul", {"class": "references"})
        if any(listing.name == LISTING for listing in find(document, n.Listing)):
            sources.attributes["hidden"] = ""  # the site's list has them
            return [*document, sources]
        *above, last = document
        if isinstance(last, n.Step) and isinstance(last.children[-1], n.Heading):
            return [*above, n.Step([*last.children, sources])]
        if isinstance(last, n.Heading):
            return [*document, sources]
        return [*document, n.Step([self.heading, sources])]

    def _library(self) -> Library:
        try:
            return library_in(self.path, self.files.read_shared(self.path))
        except Fault as fault:
            if fault.span:
                raise
            raise Reported(fault.message) from None  # with the settings

    def _source(self, cited: n.Cited, library: Library) -> Mention:
        record, letter, needs_initials = library.work(cited.key)
        anchor = "ref-" + NOT_FOR_AN_ID.sub(lambda odd: f"_{ord(odd[0]):x}_", record.key)
        style = self.style.suited_to(record)
        direction = "ltr" if is_latin(style.names(record)) else "auto"
        if f"#{anchor}" not in self.entries:
            text = style.entry(record, letter, lambda tex: self._formula(tex, record))
            about = {"id": anchor, "dir": direction}
            entry = n.Entry(text, "li", about, listing=LISTING, order=sort_key(record))
            self.entries[f"#{anchor}"] = entry
            for doubt in record.doubts.values():
                self.page.report.add(doubt, record.span, "warning")
        runs_against = (direction, self.words.direction) == ("ltr", "rtl")
        style = style if runs_against else self.style
        names, year = style.names(record, needs_initials), style.year(record, letter)
        return Mention(cited, anchor, record.creators, names, year, style.words, runs_against)

    def _series(self, sources: list[Mention]) -> list[Node]:
        """Names that have just been given are not given again: "Hand, 2001, 2009"."""
        nodes: list[Node] = []
        last: Mention | None = None
        for source in sources:
            cited = source.cited
            is_repeat = bool(last and source.continues(last))
            if nodes:
                nodes.append(self.words("comma" if is_repeat else "semicolon"))
            names = "" if is_repeat or cited.hides_author else source.names + source.words("comma")
            nodes += [source.before, *source.shown(names + source.year, source.after)]
            last = source
        return nodes

    def _formula(self, tex: str, record: Record) -> list[Node]:
        source, start, _ = record.span
        try:
            prepared = self.formulas.prepare(Excerpt(tex, source, [0], [start]), display=False)
            return self.formulas.render(prepared, _no_value)
        except Fault as fault:
            message = f"a formula in this entry is shown as it was typed: {fault.message}"
            self.page.report.warn(message, fault.hint, record.span)
            return [tex]


def _no_value(typed: Excerpt) -> NoReturn:
    raise Fault("a bibliography has no values")
