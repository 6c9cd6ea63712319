"""Filling a page's slots: each formula, value and figure becomes HTML and plain text."""

import re
from collections.abc import Callable
from html import escape, unescape

from msgspec import field

from chalkup.document.nodes import ID_PREFIX, Link, Math
from chalkup.drawing.svg import Room
from chalkup.expressions.evaluate import evaluate
from chalkup.expressions.printing import to_text
from chalkup.language.words import Words
from chalkup.lesson.scope import Scope
from chalkup.markdown.slots import (
    SLOT,
    Broken,
    Expression,
    FigureReference,
    Formula,
    Piece,
    Shown,
    Slots,
)
from chalkup.source.faults import Fault, quote, suggest
from chalkup.tex.formulas import Formulas, Prepared

TAG_WITH_SLOT = re.compile("<[a-z][^<>\ufdd0]*(?:\ufdd0L[^<>\ufdd0]*)*\ufdd0\\d[^<>]*>")
INLINE_TAG = re.compile(r"</?(?:a|b|i|em|strong|del|span|mark|code|abbr)\b[^<>]*>")
FAULT = '<span class="fault">'
ANY_TAG = re.compile(r"<[^<>]*>")


class Computed(Piece):
    """A directive's part of the page. `texts` is what it was written with, if it can vary."""

    render: Callable[[Scope], Shown]
    texts: Callable[[], list[str]] = list
    room: Room = field(default_factory=Room)


class Pieces:
    def __init__(self, slots: Slots, scope: Scope, formulas: Formulas, words: Words) -> None:
        self.slots, self.scope, self.formulas, self.words = slots, scope, formulas, words
        self.figure_numbers: dict[str, int] = {}
        self._prepared: dict[int, Prepared] = {}
        self._shown: dict[int, Shown] = {}

    def prepare(self) -> None:
        """Read the formulas in page order, for their macros and labels."""
        pieces = self.slots.pieces
        formulas = [(index, p) for index, p in enumerate(pieces) if isinstance(p, Formula)]
        by_place: dict[int, Prepared] = {}  # an inherited title is lifted once for each figure
        for index, formula in sorted(formulas, key=lambda entry: entry[1].span.start):
            try:
                if formula.span.start not in by_place:
                    by_place[formula.span.start] = self.formulas.prepare(
                        formula.tex, formula.display
                    )
                self._prepared[index] = by_place[formula.span.start]
            except Fault as fault:
                pieces[index] = Broken(formula.span, fault)

    def show(self, index: int, scope: Scope | None = None) -> Shown:
        """The piece under the page's own values, or under those of another scope."""
        if scope is not None and scope is not self.scope:
            return self._guarded(index, scope)
        if index not in self._shown:
            self._shown[index] = self._guarded(index, self.scope)
        return self._shown[index]

    def forget(self, index: int) -> None:
        self._shown.pop(index, None)

    def _guarded(self, index: int, scope: Scope) -> Shown:
        piece = self.slots.pieces[index]
        if isinstance(piece, Shown):
            return piece
        try:
            return self._render(index, piece, scope)
        except Fault as fault:
            scope.report.add(fault, piece.span)
            source, start, end = piece.span
            return Shown(fault_html(fault.message, source.text[start : min(end, start + 300)]))

    def _render(self, index: int, piece: Piece, scope: Scope) -> Shown:
        if isinstance(piece, Formula):
            prepared = self._prepared[index]
            anchors = "".join(f'<span id="{anchor}"></span>' for anchor in prepared.anchors)
            match self.formulas.render(prepared, lambda e: evaluate(e, scope)):
                case [Math(html, text, tex)]:
                    return Shown(anchors + html.replace(ID_PREFIX, ""), text, tex)
                case [Link([str(text)], address)]:
                    return Shown(f'<a href="{address.target}">{escape(text)}</a>', text, text)
            return Shown("")
        if isinstance(piece, Expression):
            return Shown.plain(to_text(evaluate(piece.text, scope), self.words))
        if isinstance(piece, Computed):
            return piece.render(scope)
        if isinstance(piece, FigureReference):
            return Shown.plain(self._figure_name(piece.anchor))
        assert isinstance(piece, Broken)
        raise piece.fault

    def _figure_name(self, target: str) -> str:
        if number := self.figure_numbers.get(target.removeprefix("#")):
            return self.words("figure", number=number)
        hint = suggest(
            target, (f"#{name}" for name in self.figure_numbers), "give the link some text"
        )
        raise Fault(f"this link has no text, and {quote(target)} is no figure on this page", hint)

    def texts(self, index: int) -> list[str]:
        """What a piece was written with, for telling which names it may depend on."""
        piece = self.slots.pieces[index]
        if isinstance(piece, Formula):
            macros = self._prepared[index].macros.values()
            typed = [piece.tex.text, *(macro.body for macro in macros)]
            return [text[text.index(r"\val") :] for text in typed if r"\val" in text]
        if isinstance(piece, Expression):
            return [piece.text.text]
        return piece.texts() if isinstance(piece, Computed) else []

    def html(self, template: str, scope: Scope | None = None) -> str:
        def in_attribute(slot: re.Match[str]) -> str:
            return escape(self.show(int(slot[1]), scope).text)

        if '="\ufdd0' in template or "<img" in template:
            template = TAG_WITH_SLOT.sub(lambda tag: SLOT.sub(in_attribute, tag[0]), template)
        return SLOT.sub(lambda slot: self.show(int(slot[1]), scope).html, template)

    def raw_text(self, template: str, scope: Scope | None = None, as_typed: bool = False) -> str:
        def text_of(slot: re.Match[str]) -> str:
            shown = self.show(int(slot[1]), scope)
            return shown.typed if as_typed and shown.typed is not None else shown.text

        return SLOT.sub(text_of, unescape(ANY_TAG.sub(" ", INLINE_TAG.sub("", template))))

    def text(self, template: str, scope: Scope | None = None) -> str:
        return " ".join(self.raw_text(template, scope).split())


def fault_html(message: str, typed: str = "") -> str:
    """A fault in its place on the page, for `--keep-going` and the preview."""
    source = f"<code>{escape(typed)}</code> " if typed else ""
    return f"{FAULT}{source}{escape(message)}</span>"
