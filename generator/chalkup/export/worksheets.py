"""Worksheets and their keys: each lesson's questions numbered, in one copy for each variant."""

from collections.abc import Iterator
from functools import partial
from itertools import count, repeat
from typing import NamedTuple

from msgspec.structs import replace

from chalkup.document.nodes import Answer, Exercise, Node, Note, NoteMark
from chalkup.document.walk import find, rewrite
from chalkup.export.binding import Bookmark
from chalkup.export.book import Book, Chapter
from chalkup.export.job import Job
from chalkup.export.paper import MOST_IN_A_PART, Printer
from chalkup.language.words import Words
from chalkup.lesson.page import Body
from chalkup.pipeline.build import Request, Site
from chalkup.render.forms import marks_of
from chalkup.render.paper import printed
from chalkup.site.content import CONTENT
from chalkup.site.recipes import PageRecipe
from chalkup.source.faults import Diagnostic, Place, Refusal, WrongUsage


class Copy(NamedTuple):
    label: str  # such as "Variant 2"
    book: Book


def printer_for(job: Job, browser: str) -> Printer:
    """Without a handout, a key or variants, it prints the book with its answers filled in."""
    request, words = job.request, job.site.theme.words
    if request.handout or request.with_solutions or request.variants:
        sheets = Worksheets(job.site, job.pages, request)
        if sheets.count > 1 and not any(e.others for on in sheets.exercises.values() for e in on):
            place = Place(next(iter(job.pages.values())).body.source or CONTENT)
            message, hint = "all the variants are the same", "give an exercise `vary`"
            job.outcome.diagnostics.append(Diagnostic(place, message, hint, "warning"))
        return sheets.printer(browser, job.order.paper)
    book = Book(job.site, job.pages, partial(_sheet, variant=0, words=words, is_numbered=False))
    return Printer(book, browser, job.order.paper)


class Worksheets:
    def __init__(self, site: Site, pages: dict[str, PageRecipe], request: Request) -> None:
        self.site, self.words, self.seed = site, site.theme.words, request.seed
        self.is_key, self.count = request.with_solutions, request.variants or 1
        self.renderer = site.maker.renderer()
        bodies = {at: self.renderer.load(recipe.body) for at, recipe in pages.items()}
        self.exercises = {at: find(body.content, Exercise) for at, body in bodies.items()}
        if "slides.css" in site.theme.built_in and (self.is_key or self.count > 1):
            raise WrongUsage("keys and variants are not printed as slides", "add --theme default")
        if self.is_key:
            pages = {at: recipe for at, recipe in pages.items() if self.exercises[at]}
        elif self.count > 1:  # without contents, a folder's page would be a bare title
            pages = {at: recipe for at, recipe in pages.items() if bodies[at].content} or pages
        if not pages:
            raise Refusal("there are no exercises to export")
        self.pages = pages

    def printer(self, browser: str, paper: str | None) -> Printer:
        copies = [self._copy(variant) for variant in range(self.count)]
        if self.count == 1 and not self.is_key:
            return Printer(copies[0].book, browser, paper)
        return CopiesPrinter(copies, browser, paper)

    def _copy(self, variant: int) -> Copy:
        revise = partial(_key if self.is_key else _sheet, variant=variant, words=self.words)
        prefix = f"v{variant + 1}-" * (self.count > 1)
        book = Book(self.site, self.pages, revise, prefix)
        book.chapters = [
            self._headed(chapter, variant, [_drawn(found, variant) for found in self.exercises[at]])
            for at, chapter in zip(self.pages, book.chapters, strict=True)
        ]
        return Copy(self._label(variant, self._words_of(book.chapters[0])), book)

    def _words_of(self, chapter: Chapter) -> Words:
        return self.words.in_language(chapter.view.language)

    def _label(self, variant: int, words: Words) -> str:
        label = words("variant", number=variant + 1)
        label += f" · {words('variant_seed', seed=self.seed)}" if self.seed else ""
        return f"{words('answer_key')} · {label}" if self.is_key else label

    def _headed(self, chapter: Chapter, variant: int, exercises: list[Exercise]) -> Chapter:
        label = self._label(variant, words := self._words_of(chapter))
        if not exercises:
            return chapter._replace(section=label) if self.count > 1 else chapter
        whole = replace(exercises[0], marks=sum(exercise.marks for exercise in exercises))
        head = self.renderer.render(
            "worksheet.html",
            "",
            page=chapter.view,
            label=label,
            marks=marks_of(whole, words),
            is_key=self.is_key,
        )
        return chapter._replace(html=head + chapter.html, section=label)


class CopiesPrinter(Printer):
    """Each copy starts on a new page, with page 1. Many share a browser, which is slow to start."""

    def __init__(self, copies: list[Copy], browser: str, paper: str | None) -> None:
        book, chapters = copies[0].book, []
        self.copies = [(label, list(copy.chapters)) for label, copy in copies]
        for _, (first, *rest) in self.copies:
            chapters += [first._replace(html=f'<div class="copy"></div>{first.html}'), *rest]
        length, book.chapters = len(book.chapters), chapters
        super().__init__(book, browser, paper)
        size = MOST_IN_A_PART // length * length or MOST_IN_A_PART
        self.parts = [chapters[start : start + size] for start in range(0, len(chapters), size)]
        self.listed, self.headed = [], chapters
        self.first_pages = [chapter.anchor for chapter in chapters[::length]]

    def bookmarks(self) -> Iterator[Bookmark]:
        for label, chapters in self.copies:
            yield Bookmark(label, chapters[0].anchor, 1)
            yield from (Bookmark(chapter.view.title, chapter.anchor, 2) for chapter in chapters)


def _drawn(exercise: Exercise, variant: int) -> Exercise:
    """One with too few variants goes round them again."""
    return exercise.variants[variant % len(exercise.variants)]


def _sheet(body: Body, variant: int, words: Words, is_numbered: bool = True) -> Body:
    numbers, words = count(1) if is_numbered else repeat(None), words.in_language(body.language)

    def numbered(node: Node) -> list[Node] | None:
        if not isinstance(node, Exercise):
            return None
        return [printed(_drawn(node, variant), words, next(numbers))]

    return replace(body, content=rewrite(body.content, numbered))


def _key(body: Body, variant: int, words: Words) -> Body:
    """Only the questions, so a footnote that the lesson's text holds moves to them."""
    notes = {note.name: note for note in find(body.content, Note)}

    def alone(node: Node) -> list[Node] | None:
        if isinstance(node, NoteMark):
            return [notes.get(node.name, node)]
        return [] if isinstance(node, Answer) and node.role == "hint" else None

    questions = rewrite([_drawn(found, variant) for found in find(body.content, Exercise)], alone)
    return _sheet(replace(body, content=questions, summary=[], has_highlight=False), 0, words)
