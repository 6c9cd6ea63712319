"""One lesson from its bytes to a finished page: a short list of passes over its document."""

from functools import partial, reduce

from chalkup.directives.context import Surroundings
from chalkup.directives.data.datasets import Datasets
from chalkup.directives.data.sources import Sources
from chalkup.directives.registry import registry_for
from chalkup.document.labels import Labels
from chalkup.document.nodes import (
    Answer,
    Computed,
    Explore,
    Figure,
    Heading,
    Node,
    Note,
    NoteMark,
    Question,
)
from chalkup.document.walk import find, walk
from chalkup.expressions.scope import Scope
from chalkup.lesson.exercises import name_exercises, name_variants
from chalkup.lesson.expect import check_claim
from chalkup.lesson.fences import Fences
from chalkup.lesson.front_matter import FrontMatter
from chalkup.lesson.handout import without_answers
from chalkup.lesson.headings import into_steps, name_headings, with_title_first
from chalkup.lesson.inherited import front_matter_above, language_of
from chalkup.lesson.notes import attach_notes
from chalkup.lesson.numbering import number
from chalkup.lesson.page import Options, Page
from chalkup.lesson.sliders import Sliders
from chalkup.lesson.summary import Finished, summarise
from chalkup.lesson.uses import Definitions
from chalkup.lesson.values import Values
from chalkup.markdown.reader import Reader
from chalkup.render.text import plain_text
from chalkup.source.faults import Fault, Report
from chalkup.source.files import SiteFiles, decode
from chalkup.source.text import Source, Span
from chalkup.tex.formulas import Formulas


def compile_page(path: str, data: bytes, files: SiteFiles, options: Options) -> Page:
    report = Report()
    with report.catching(Span(Source(path, ""), 0, 0)):
        try:
            return _Lesson(decode(path, data), files, options, report).compile()
        except RecursionError:
            raise Fault("something on this page is nested too deeply to be read") from None
    return Page.failed(report.diagnostics())


class _Lesson:
    def __init__(self, source: Source, files: SiteFiles, options: Options, report: Report) -> None:
        registry = registry_for(tuple(options.plugins.items()))
        self.front = front = FrontMatter(source, report)
        fronts = [*front_matter_above(source.path, files), front]
        style = reduce(lambda above, one: one.numbers(above), fronts, options.numbers)
        language = language_of(front, files, options)
        self.words = words = options.words.in_language(language).for_page(registry.words, style)
        self.report, self.labels = report, Labels(options.numbered and front.is_numbered)
        self.is_handout = options.handout or not (front.has_solutions or options.with_solutions)
        macros = options.macros | front.macros()
        formulas = Formulas(macros, self.labels, words, front.check_arithmetic)
        self.values, self.scope = Values(formulas, words), Scope(registry.functions, report)
        may_cite = bool(options.bibliography)
        reader_for = partial(Reader, options.extensions, words, has_bibliography=may_cite)
        self.reader = reader_for(report, shows_answers=not self.is_handout)
        sources = Sources(files, language, words, registry.metrics)
        self.datasets = Datasets(self.scope, sources)
        page = Surroundings(source.path, words, report, self.reader, self.datasets, self.values.of)
        page.variants, page.seed = options.variants, options.seed
        self.page, self.fences = page, Fences(registry.directives, page)
        self.citations = None
        if options.bibliography:
            from chalkup.lesson.citations import Citations

            self.citations = Citations(page, files, options)
            self.values.cite = self.citations.cite
        self.sliders = Sliders(self.values, self.scope, words, not options.variants)
        self.definitions = Definitions(page, registry, reader_for, options)

    def compile(self) -> Page:
        title, summary = self._line("title"), self._line("summary")
        self.definitions.take(self.front)
        document = self.reader.blocks(self.front.body)
        document = self.fences.expand(document)
        kinds = set(map(type, walk(document)))  # a pass with nothing to work on is left out
        if kinds & {Note, NoteMark}:
            document = attach_notes(document, self.report)
        document, has_top_heading = with_title_first(document, anywhere=not title)
        document = into_steps(document)
        self._compute_names()
        number(
            [*title, *summary, *document], self.labels, self.values, self.report, self.is_handout
        )
        title, summary = self.values.of(title, self.scope), self.values.of(summary, self.scope)
        if Question in kinds:
            figures = find(document, Figure, outside=Computed)
            self.page.figures |= {figure.anchor: figure for figure in figures if figure.anchor}
        document = (
            self.sliders.work_out(document)
            if Explore in kinds
            else self.values.of(document, self.scope)
        )
        listed = self.citations.listed if self.citations else list
        name_headings(listed(document), self.labels)
        has_answers = kinds & {Question, Answer}
        document, public = self._copies(document) if has_answers else (document, document)
        document, public = listed(document), listed(public)
        heading = document[0] if has_top_heading else None
        anchor = ""
        if isinstance(heading, Heading) and _is_title(heading, title):
            title, anchor = title or heading.children, heading.anchor
            document, public = document[1:], public[1:]
        finished = Finished(title, anchor, summary, document, public, self.labels)
        return summarise(finished, self.front, self.fences.assets, self.sliders.states, self.values)

    def _copies(self, document: list[Node]) -> tuple[list[Node], list[Node]]:
        """What this build shows of a lesson with exercises, and what search may see."""
        aliases = [alias.text for alias in self.front.scalars("aliases")]
        name_exercises(document, self.page.path, aliases, self.report)
        public = without_answers(document)
        shown = public if self.is_handout else document
        name_variants(shown, self.page.path)
        return shown, public

    def _line(self, key: str) -> list[Node]:
        typed = self.front.text(key)
        return self.reader.text(typed) if typed else []

    def _compute_names(self) -> None:
        self.scope.compute_all()
        self.datasets.check()
        self.definitions.refuse_captures()
        for claim in self.definitions.claims:
            with self.report.catching(claim.span):
                check_claim(claim.excerpt, self.scope, self.words)


def _is_title(heading: Heading, title: list[Node]) -> bool:
    return not title or plain_text(title).casefold() == plain_text(heading.children).casefold()
