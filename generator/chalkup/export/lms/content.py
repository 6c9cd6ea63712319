"""A part of a question as HTML that stands alone, without the theme or the rest of its page."""

import posixpath
import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote as escaped_path

from msgspec.structs import replace

from chalkup.document import nodes as n
from chalkup.document.labels import anchors_of, elsewhere_in
from chalkup.document.nodes import Node
from chalkup.document.walk import find, rewrite, walk
from chalkup.export.lms.pictures import as_png, as_pngs
from chalkup.language.numerals import words_tex
from chalkup.lesson.page import Body
from chalkup.pipeline.build import Site
from chalkup.pipeline.workers import Workers
from chalkup.render.html import Destination, HtmlWriter
from chalkup.render.text import plain_text
from chalkup.site.excerpts import labelled_in
from chalkup.site.recipes import Compiled, CopyRecipe, PageRecipe
from chalkup.source.faults import Fault, quote
from chalkup.source.files import decode, digest
from chalkup.source.patterns import regex
from chalkup.source.text import Source, Span

# The first or last character of whatever a filter would act on. An element round it breaks that up.
TRIGGER = regex(
    r"""
      \\ | \$(?=[$@A-Z]) | @(?=@) | \[(?=\[|/?tex\])  # formulas, and stand-ins for addresses
    | _(?=____) | \{(?=mlang)                         # Moodle's answer box, and its translations
    | :(?=[-o()]) | (?<=-)[).\[\]|P] | \((?=(?:[hynYN ]|heart|martin)\))  # its emoticons
    """,
    re.VERBOSE,
)
STRIPPED_TAGS = frozenset("button canvas form input script select style svg textarea".split())
FITTING = {"style": "max-width: 100%; height: auto"}
RULE = "1px solid #888"
NOWHERE = Span(Source("", ""), 0, 0)


class Dialect(NamedTuple):
    """What one LMS needs. `folder` stands before the name of an embedded file."""

    name: str
    formula: Callable[[str, bool], str]
    folder: str


class Text(NamedTuple):
    html: str
    files: dict[str, bytes]


class _ShieldingWriter(HtmlWriter):
    def html(self, nodes: Sequence[Node]) -> str:
        parts = []
        for is_text, run in groupby(nodes, lambda node: isinstance(node, str | n.Quantity)):
            html = super().html(list(run))
            parts.append(
                TRIGGER.sub(r'<span class="nolink">\g<0></span>', html) if is_text else html
            )
        return "".join(parts)


class Content:
    """Writes the questions of one page. What will not come through whole is put in `doubts`."""

    def __init__(self, site: Site, recipe: PageRecipe, body: Body, dialect: Dialect) -> None:
        self.site, self.recipe, self.dialect = site, recipe, dialect
        self.words = site.theme.words.in_language(recipe.language)
        self.doubts: list[Fault] = []
        self._body = body
        self._page_notes = {note.name: note for note in find(body.content, n.Note)}
        self._notes = self._page_notes
        self._shown: set[str] = set()
        self._figures: set[str] = set()
        self._cited: list[str] = []
        self._quoted: list[Node] = []
        self._labelled = cache(self._labelled_on)
        self._files: dict[str, bytes] = {}
        self._pictures: dict[str, tuple[bytes, int]] = {}

    def draw_ahead(self, variants: Sequence[n.Exercise], workers: Workers) -> None:
        """Pictures take nearly all of a quiz's time, so every core draws some."""
        drawings = (one for variant in variants for one in find(variant.children, n.Drawing))
        svgs = [*{self._svg(one): None for one in drawings if one.cells is None}]
        if len(svgs) > 2 * workers.count > 2:
            drawn = workers.map(as_pngs, None, svgs, if_crashed=lambda svg: None)
            self._pictures |= {svg: png for svg, png in zip(svgs, drawn, strict=True) if png}

    def turn_to(self, variant: n.Exercise) -> None:
        """Its own footnotes have its own numbers, and a link to a part of it needs no page."""
        parts = walk(variant.children)
        self._notes = self._page_notes | {p.name: p for p in parts if isinstance(p, n.Note)}
        self._shown = {anchor for part in parts for anchor in anchors_of(part)}
        self._figures = {part.name for part in parts if isinstance(part, n.Figure)}

    def text(self, nodes: Sequence[Node]) -> Text:
        """Below it come the equations and sources that it refers to, and its footnotes."""
        self._cited, self._quoted, self._files = [], [], {}
        plain, notes = self._plain(nodes), list[Node]()
        while len(notes) < len(self._cited):  # a note may cite a further one
            notes.append(
                n.Element(self._plain(self._notes[self._cited[len(notes)]].children), "li")
            )
        for part in self._quoted:  # which grows, if one refers to another
            plain.append(
                n.Element(self._plain(part.children if isinstance(part, n.Entry) else [part]), "p")
            )
        if notes:
            plain += [n.Element([], "hr"), n.Element(notes, "ol")]
        if plain and self.words.direction == "rtl":
            plain = [n.Element(plain, "div", {"dir": "rtl"})]
        return Text(_ShieldingWriter(self.words, self._locate).html(plain).strip(), self._files)

    def _plain(self, nodes: Sequence[Node]) -> list[Node]:
        return rewrite(nodes, self._stand_in)

    def _stand_in(self, node: Node) -> list[Node] | None:
        match node:
            case n.Math():
                return [n.Raw(self._formula(node))]
            case n.Drawing(cells=n.Cells() as cells):
                return [_table(cells, self.words.direction == "rtl")]
            case n.Drawing():
                return [n.Element([self._drawing(node)], "p")]
            case n.Image():
                return [self._image(node)]
            case n.Note() | n.NoteMark():
                if node.name not in self._cited:
                    self._cited.append(node.name)
                return [n.Element([str(self._cited.index(node.name) + 1)], "sup")]
            case n.Element(tag="pre"):  # its colours are the theme's
                code = plain_text(node.children, keeps_spaces=True)
                return [n.Element([n.Element([code], "code")], "pre")]
            case n.Raw() if node.text and "<" not in node.html:
                return [node.text]
            case n.Link() if self._quote(node.address.target):
                return self._plain(node.children or [self.recipe.targets[node.address.target].text])
            case n.Line(role="title"):
                return [n.Element([n.Element(self._plain(node.children), "strong")], "p")]
            case n.Anchor():
                return []
            case n.Tag(is_closing=False) if node.name.lower() in STRIPPED_TAGS:
                message = f"{self.dialect.name} may remove this question's `<{node.name}>`"
                self.doubts.append(Fault(message, "use Markdown, or an image file"))
        return None

    def _quote(self, address: str) -> bool:
        """Whether it is that of an equation or a source, which will then be shown."""
        target = self.recipe.targets.get(address)
        page = (
            self.site.plan.files[target.output] if target and target.preview is not None else None
        )
        if not (target and isinstance(page, PageRecipe)):
            return False
        part = self._labelled(page.body).get(target.anchor)
        is_whole = isinstance(part, n.Math) and (page is self.recipe or not part.addresses)
        if not (part and (is_whole or isinstance(part, n.Entry))):
            return False
        if part not in self._quoted:
            self._quoted.append(part)
        return True

    def _labelled_on(self, page: Compiled) -> dict[str, Node]:
        """Less what is in exercises, whose variants differ."""
        content = self.site.maker.pages.body(page).content
        return labelled_in(rewrite(content, lambda p: [] if isinstance(p, n.Exercise) else None))

    def _formula(self, node: n.Math) -> str:
        from chalkup.tex.portable import portable, unportable

        for address in node.addresses:
            self._quote(address.target)
        tex = portable(node.sent or node.tex)
        for mark, target in elsewhere_in(node):
            tex = tex.replace(rf"\text{{{mark}}}", words_tex(self._locate(target).text))
        if command := unportable(tex):
            message = f"{self.dialect.name} may not typeset {quote(command)}, which MathJax lacks"
            self.doubts.append(Fault(message, "write it with LaTeX's usual commands"))
        return self.dialect.formula(tex, node.display)

    def _drawing(self, node: n.Drawing) -> Node:
        return self._picture(self._svg(node), {"alt": f"{node.title} {node.description}".strip()})

    def _svg(self, node: n.Drawing) -> str:
        from chalkup.render.svg import standalone

        return standalone(n.Figure([node], NOWHERE), self._style, str)

    @cached_property
    def _style(self) -> str:
        from chalkup.export.drawings import style_of

        return style_of(self._body, self.site.theme.style() + self.site.theme.own(".css"))

    def _image(self, node: n.Image) -> Node:
        file = self.site.plan.files.get(output := self.recipe.targets[node.address.target].output)
        if isinstance(file, CopyRecipe) and output.lower().endswith(".svg"):
            svg = decode(output, Path(file.location).read_bytes()).text
            return self._picture(svg, {"alt": plain_text(node.children), **node.attributes})
        return replace(node, attributes=FITTING | node.attributes)

    def _picture(self, svg: str, attributes: dict[str, str]) -> Node:
        if svg not in self._pictures:
            self._pictures[svg] = as_png(svg)
        png, width = self._pictures[svg]
        size = {} if "height" in attributes else {"width": str(width), **FITTING}
        return n.Element([], "img", {"src": self._embed("figure.png", png), **size, **attributes})

    def _locate(self, typed: str) -> Destination:
        target = self.recipe.targets[typed]
        if not target.output:
            return Destination(target.href, target.text)
        if isinstance(file := self.site.plan.files[target.output], CopyRecipe):
            return Destination(self._embed(target.output, Path(file.location).read_bytes()))
        is_in_question = target.anchor in self._shown or target.text in self._figures - {""}
        if file is self.recipe and is_in_question:
            return Destination(None, target.text)
        if url := self.site.maker.frame.url:
            anchor = target.anchor and f"#{escaped_path(target.anchor)}"
            return Destination(f"{url}{escaped_path(target.output)}{anchor}", target.text)
        hint = "set `url` to where the site is published, or bring a figure along with `figure`"
        self.doubts.append(Fault(f"in a quiz, the link to {quote(typed)} leads nowhere", hint))
        return Destination(None, target.text)

    def _embed(self, path: str, data: bytes) -> str:
        """The digest keeps namesakes apart, and the rest is what any LMS takes in a name."""
        name = (
            digest(data)[:12] + "-" + re.sub(r"[^\w.]+", "-", posixpath.basename(path), flags=re.A)
        )
        self._files[name] = data
        return self.dialect.folder + name


def _table(cells: n.Cells, is_turned: bool) -> Node:
    """With three rules, as it is drawn on the page, where its columns run from left to right."""

    def row(at: int, tag: str) -> Node:
        style = "padding: 0.3em 0.8em" + ("" if at else f"; border-bottom: {RULE}")
        return n.Element(
            [
                n.Element(
                    [n.Element([text], "strong") if cells.strong[at] else text],
                    tag,
                    {"style": f"{style}; text-align: {'right' if is_numeric else 'left'}"},
                )
                for text, is_numeric in zip(cells.rows[at], cells.numeric, strict=True)
            ],
            "tr",
        )

    head = n.Element([row(0, "th")], "thead")
    body = n.Element([row(at, "td") for at in range(1, len(cells.rows))], "tbody")
    style = f"border-collapse: collapse; border-top: {RULE}; border-bottom: {RULE}"
    return n.Element(
        [head, body], "table", {"style": style} | ({"dir": "ltr"} if is_turned else {})
    )
