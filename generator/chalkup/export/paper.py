"""A book as a PDF: its paper, contents, running heads and outline.

A browser's time grows faster than what it prints, so a long book is printed in parts, side by side.
"""

import math
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from html import escape
from typing import NamedTuple

from pypdf.errors import PyPdfError

from chalkup.export.binding import Bookmark, Heads, Part, Place, bind, places_in
from chalkup.export.book import Book, Chapter
from chalkup.export.pdf import print_to_pdf
from chalkup.source.faults import Refusal

LETTER_REGIONS = set("bz ca cl co cr gt mx ni pa ph pr sv us ve".split())  # as in Unicode's CLDR
MOST_IN_ONE_PIECE, MOST_IN_A_PART = 25, 60  # chapters
# The browser lays a page out for a screen several times, which only formulas need, to be broken.
STYLE = """
    @media screen { :is(p, h1, h2, h3, .scroll):not(:has(.katex-display)) { display: none } }
    @page { @bottom-center { content: none } }
"""
UNTAGGED_STYLE = ".katex-mathml { display: none } .scroll, .katex { position: static }"
HEADS_STYLE = "@page { margin-top: 10mm }"
LOAD_FONTS = "<script>for (const font of document.fonts) font.load()</script>"


class Entry(NamedTuple):
    """A line of `contents.html`."""

    title: str
    summary: str
    anchor: str
    depth: int
    is_section: bool
    page: int


def usual_paper(language: str) -> str:
    region = re.match(r"[a-z]+(?:-[a-z]{4})?-([a-z]{2})\b", language.lower())
    return "letter" if region and region[1] in LETTER_REGIONS else "a4"


class Printer:
    def __init__(self, book: Book, browser: str, paper: str | None = None) -> None:
        """A `paper` that was asked for wins over a size in the theme, and the usual one doesn't."""
        self.book, self.browser, self.paper = book, browser, paper
        self.home, *self.listed = book.chapters
        self.headed = self.listed or [self.home]
        self.first_pages: list[str] = []  # the anchors at which pages are numbered from 1 again
        self.parts = _parts(book.chapters)
        self.links = set().union(*(chapter.links for chapter in book.chapters))

    def pdf(self, jobs: int) -> bytes:
        pool = ThreadPoolExecutor(jobs)
        try:
            parts = [pool.submit(self._part, chapters, {}) for chapters in self.parts]
            heads = pool.submit(self._heads, self.headed)
            printed = [part.result() for part in parts]
            if self.listed:  # again, now that the contents can have their numbers
                printed[0] = self._part(self.parts[0], places_in(printed))
            sections = {chapter.anchor for chapter in self.headed if chapter.is_section}
            running = Heads(heads.result(), [chapter.anchor for chapter in self.headed], sections)
        finally:
            pool.shutdown(cancel_futures=True)
        return bind(printed, self.bookmarks(), running, self.first_pages)

    def bookmarks(self) -> Iterator[Bookmark]:
        return _bookmarks(self.book.chapters)

    def _print(self, content: str, style: str = "", is_tagged: bool = False) -> Part:
        size = f"@page {{ size: {self.paper or usual_paper(self.book.language)} }}"
        style += STYLE + UNTAGGED_STYLE * (not is_tagged) + size * bool(self.paper)
        html = self.book.html(content + LOAD_FONTS, style_before=size, style_after=style)
        try:
            return Part(print_to_pdf(html, self.browser, is_tagged))
        except PyPdfError as error:
            raise Refusal(f"{self.browser} wrote no whole PDF", str(error)) from None

    def _part(self, chapters: Sequence[Chapter], places: dict[str, Place]) -> Part:
        texts = [chapter.html for chapter in chapters]
        if self.listed and chapters[0] is self.home:
            texts.insert(1, self._contents(places))
        # Tags cannot be joined in reasonable time, so only a book in one piece has them,
        # and only in its last printing.
        is_tagged = len(self.parts) == 1 and bool(places or not self.listed)
        return self._print("".join(texts) + self._signposts(chapters), is_tagged=is_tagged)

    def _heads(self, chapters: Sequence[Chapter]) -> Part:
        heads = self.book.renderer.render("running-heads.html", "", chapters=chapters)
        return self._print(heads, HEADS_STYLE)

    def _contents(self, places: dict[str, Place]) -> str:
        entries = [
            Entry(
                chapter.view.title,
                chapter.view.summary,
                chapter.anchor,
                chapter.depth - self.listed[0].depth,
                chapter.is_section,
                places[chapter.anchor].page + 1 if chapter.anchor in places else 0,
            )
            for chapter in self.listed
        ]
        title = self.home.view.title
        renderer, language = self.book.renderer, self.book.language
        return renderer.render("contents.html", "", language, title=title, entries=entries)

    def _signposts(self, chapters: Sequence[Chapter]) -> str:
        """A browser keeps a link only if its target exists, and a target only if it has a link."""
        own = {chapter.prefix for chapter in chapters}
        wanted = {anchor for prefix, anchor in self.links if prefix in own}
        wanted |= {mark.anchor for mark in _bookmarks(chapters)}
        leaving = set().union(*(chapter.links for chapter in chapters))
        if chapters[0] is self.home:
            leaving |= {(chapter.prefix, chapter.anchor) for chapter in self.listed}
        links = (f'<a href="#{escape(anchor)}"></a>' for anchor in sorted(wanted))
        stand_ins = (f'<i id="{escape(to)}"></i>' for at, to in sorted(leaving) if at not in own)
        return f"<div hidden>{''.join([*links, *stand_ins])}</div>"


def _parts(chapters: list[Chapter]) -> list[list[Chapter]]:
    """The contents alone, since they are printed twice, and then an even number of equal parts."""
    if len(chapters) <= MOST_IN_ONE_PIECE:
        return [chapters]
    home, *rest = chapters
    size = math.ceil(len(rest) / (2 * math.ceil(len(rest) / MOST_IN_A_PART / 2)))
    return [[home], *(rest[start : start + size] for start in range(0, len(rest), size))]


def _bookmarks(chapters: Sequence[Chapter]) -> Iterator[Bookmark]:
    for chapter in chapters:
        depth = max(chapter.depth, 1)  # the home page stands beside its folders
        yield Bookmark(chapter.view.title, chapter.anchor, depth)
        for heading in chapter.headings:
            below = depth + max(heading.level - 1, 1)
            yield Bookmark(heading.heading, chapter.prefix + heading.anchor, below)
