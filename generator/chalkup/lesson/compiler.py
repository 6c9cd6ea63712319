"""One lesson from its bytes to a finished page."""

import re

from chalkup.document.labels import Labels
from chalkup.lesson import headings
from chalkup.lesson.directives.catalog import Catalog
from chalkup.lesson.directives.context import Context
from chalkup.lesson.expect import check_claim
from chalkup.lesson.front_matter import FrontMatter
from chalkup.lesson.page import Address, Body, Options, Outline, Page
from chalkup.lesson.pieces import Pieces
from chalkup.lesson.scope import Scope
from chalkup.lesson.states import explore_steps
from chalkup.markdown.blocks import parse_blocks
from chalkup.markdown.engine import engine_for
from chalkup.markdown.slots import LINK_SLOT, Slots
from chalkup.markdown.tree import Block, Heading, Mode, RawHtml
from chalkup.markdown.writer import Writer
from chalkup.source.faults import Fault, Place, Report
from chalkup.source.files import SiteFiles, decode
from chalkup.source.text import Source, Span
from chalkup.tex.formulas import Formulas

TITLE = re.compile(r'<h1 id="([^"]*)"[^<>]*>(.*?)</h1>\n?', re.DOTALL)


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
        words, self.report = options.words, report
        self.front = front = FrontMatter(source, report)
        language = front.language() or options.language
        formulas = Formulas(
            options.macros | front.macros(), Labels(), words, front.check_arithmetic, language
        )
        self.pieces = Pieces(Slots(), Scope(report), formulas, words)
        self.catalog = Catalog(Context(source.path, files, self.pieces, options.handout))
        self.catalog.context.language = language
        engine = engine_for(options.extensions, words("back_to_text"))
        self.writer = Writer(engine, self.pieces.slots, report, self.catalog.expand)

    def compile(self) -> Page:
        pieces, catalog = self.pieces, self.catalog
        blocks = parse_blocks(self.front.body, pieces.words, self.report)
        self._compute_names(blocks)

        title, summary = self._lifted("title"), self._lifted("summary")
        has_top_heading = _lift_top_heading(blocks, anywhere=not title)
        template = self.writer.html(headings.into_steps(blocks))
        pieces.prepare()
        template, states = explore_steps(
            template, catalog.explores, catalog.exercises.spans, pieces
        )
        template, passages = headings.name_headings(template, pieces)

        title_anchor, top = "", TITLE.match(template) if has_top_heading else None
        if top and (not title or pieces.text(title).casefold() == pieces.text(top[2]).casefold()):
            title_anchor, title, template = top[1], title or top[2], template[top.end() :]
        body = Body(
            title_html=pieces.html(title),
            title_anchor=title_anchor,
            summary_html=pieces.html(summary),
            html=pieces.html(template),
            language=self.front.language(),
            meta=self.front.meta,
            passages=passages,
            states=states,
        )
        return Page(self._outline(body, pieces.text(title), pieces.text(summary)), body)

    def _compute_names(self, blocks: list[Block]) -> None:
        scope = self.pieces.scope
        for name, node in self.front.entries("let"):
            with self.report.catching(name.span):
                scope.define_let(name, node)
        self.catalog.collect(blocks)
        scope.compute_all()
        for claim in self.front.scalars("expect"):
            with self.report.catching(claim.span):
                check_claim(claim.excerpt, scope, self.pieces.words)

    def _lifted(self, key: str) -> str:
        typed = self.front.text(key)
        return self.writer.lift(typed, Mode.TEXT) if typed else ""

    def _outline(self, body: Body, title: str, summary: str) -> Outline:
        front, links = self.front, self.pieces.slots.links
        used = sorted(set(map(int, LINK_SLOT.findall(body.title_html + body.html))))
        return Outline(
            title=title,
            summary=summary,
            order=front.order(),
            draft=front.draft,
            aliases=[Address(old.text, Place.of(old.span)) for old in front.scalars("aliases")],
            links={at: Address(links[at].target, Place.of(links[at].span)) for at in used},
            anchors=[body.title_anchor, *headings.anchors_in(body.html)],
            exercises=self.catalog.exercises.ids,
            states=list(body.states),
            relations_checked=self.pieces.formulas.relations_checked,
            diagnostics=self.report.diagnostics(),
        )


def _lift_top_heading(blocks: list[Block], anywhere: bool) -> bool:
    """Move the first `#` heading to the front, where it can become the title."""
    for index, block in enumerate(blocks):
        if isinstance(block, Heading) and block.level == 1:
            blocks.insert(0, blocks.pop(index))
            return True
        if not (anywhere or isinstance(block, RawHtml)):
            break
    return False
