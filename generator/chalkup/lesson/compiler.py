"""One lesson from its bytes to a finished page."""

import re

from chalkup.lesson import headings
from chalkup.lesson.directives.catalog import Catalog
from chalkup.lesson.directives.context import Context
from chalkup.lesson.expect import check_claim
from chalkup.lesson.front_matter import FrontMatter
from chalkup.lesson.page import Address, Body, Options, Outline, Page
from chalkup.lesson.pieces import Pieces
from chalkup.lesson.scope import Scope
from chalkup.lesson.states import explore_steps
from chalkup.prose.blocks import parse_blocks
from chalkup.prose.engine import engine_for
from chalkup.prose.slots import LINK_SLOT, Slots
from chalkup.prose.tree import Block, Heading, Mode, RawHtml
from chalkup.prose.writer import Writer
from chalkup.source.faults import Fault, Place, Report
from chalkup.source.files import SiteFiles, decode
from chalkup.source.text import Source, Span
from chalkup.tex.formulas import Formulas

TITLE = re.compile(r'<h1 id="([^"]*)"[^<>]*>(.*?)</h1>\n?', re.DOTALL)


def compile_page(path: str, data: bytes, files: SiteFiles, options: Options) -> Page:
    report = Report()
    with report.catching(Span(Source(path, ""), 0, 0)):
        try:
            return _compile(decode(path, data), files, options, report)
        except RecursionError:
            raise Fault("something on this page is nested too deeply to be read") from None
    return Page.failed(report.diagnostics())


def _compile(source: Source, files: SiteFiles, options: Options, report: Report) -> Page:
    words, slots, scope = options.words, Slots(), Scope(report)
    front = FrontMatter(source, report)
    formulas = Formulas(options.macros | front.macros(), words, front.check_arithmetic)
    pieces = Pieces(slots, scope, formulas, words)
    blocks = parse_blocks(front.body, words, report)

    for name, node in front.entries("let"):
        with report.catching(name.span):
            scope.define_let(name, node)
    catalog = Catalog(Context(source.path, files, pieces, options.handout))
    catalog.collect(blocks)
    scope.compute_all()
    for claim in front.scalars("expect"):
        with report.catching(claim.span):
            check_claim(claim.excerpt, scope, words)

    writer = Writer(
        engine_for(options.extensions, words("back_to_text")), slots, report, catalog.expand
    )
    title, summary = (
        writer.lift(typed, Mode.TEXT) if (typed := front.text(key)) else ""
        for key in ("title", "summary")
    )
    has_top_heading = _lift_top_heading(blocks, anywhere=not title)
    template = writer.html(headings.into_steps(blocks))
    pieces.prepare()
    template, states = explore_steps(template, catalog.explores, catalog.exercises.spans, pieces)
    template, passages = headings.name_headings(
        template, pieces, set(headings.anchors_in(pieces.html(template)))
    )

    title_anchor = ""
    top = TITLE.match(template) if has_top_heading else None
    if top and (not title or pieces.text(title).casefold() == pieces.text(top[2]).casefold()):
        title_anchor, title, template = top[1], title or top[2], template[top.end() :]
    body = Body(
        title_html=pieces.html(title),
        title_anchor=title_anchor,
        summary_html=pieces.html(summary),
        html=pieces.html(template),
        language=front.language(),
        meta=front.meta,
        passages=passages,
        states=states,
    )
    used = set(map(int, LINK_SLOT.findall(body.title_html + body.html)))
    outline = Outline(
        title=pieces.text(title),
        summary=pieces.text(summary),
        order=front.order(),
        draft=front.draft,
        aliases=[Address(alias.text, Place.of(alias.span)) for alias in front.scalars("aliases")],
        links={
            at: Address(slots.links[at].target, Place.of(slots.links[at].span))
            for at in sorted(used)
        },
        anchors=[title_anchor, *headings.anchors_in(body.html)],
        exercises=catalog.exercises.ids,
        states=list(states),
        relations_checked=formulas.relations_checked,
        diagnostics=report.diagnostics(),
    )
    return Page(outline, body)


def _lift_top_heading(blocks: list[Block], anywhere: bool) -> bool:
    """Move the first `#` heading to the front, where it can become the title."""
    for index, block in enumerate(blocks):
        if isinstance(block, Heading) and block.level == 1:
            blocks.insert(0, blocks.pop(index))
            return True
        if not (anywhere or isinstance(block, RawHtml)):
            break
    return False
