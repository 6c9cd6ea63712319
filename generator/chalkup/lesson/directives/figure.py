"""The kinds of figure, and the frame that they share: title, remarks, notes and caption."""

from collections.abc import Callable
from functools import partial
from html import escape
from itertools import chain, repeat
from typing import NamedTuple

from chalkup.data.table import Table
from chalkup.drawing.svg import Room
from chalkup.lesson.directives import chart, cost_lines, curves, matrix, strip, tables
from chalkup.lesson.directives.context import Context
from chalkup.lesson.directives.view import Figure, Remark, View
from chalkup.lesson.pieces import Computed
from chalkup.lesson.scope import Scope, texts_of
from chalkup.markdown.slots import SLOT, Shown
from chalkup.markdown.tree import Block, Box, Finished, Mode, Phrase
from chalkup.source.nodes import Mapping
from chalkup.source.text import Span

FRAME_KEYS = ("title", "description", "caption", "notes", "highlight", "show", "id")


class Kind(NamedTuple):
    draw: Callable[[View], Figure]
    keys: tuple[str, ...]
    is_classification: bool = True


KINDS = {
    "cost-table": Kind(tables.cost_table, tables.KEYS),
    "confusion-matrix": Kind(matrix.confusion_matrix, matrix.KEYS),
    "score-strip": Kind(strip.score_strip, strip.KEYS),
    "roc-curve": Kind(curves.roc_curve, curves.KEYS),
    "pr-curve": Kind(curves.pr_curve, curves.KEYS),
    "cost-lines": Kind(cost_lines.cost_lines, cost_lines.KEYS),
    "table": Kind(tables.table, tables.KEYS, is_classification=False),
    "chart": Kind(chart.chart, chart.KEYS, is_classification=False),
}


class FigureBlock:
    """The words around a drawing are HTML, so that they wrap on a phone and can hold formulas."""

    def __init__(self, kind: str, name: str, keys: Mapping, context: Context) -> None:
        self.kind, self.name, self.keys, self.context = kind, name, keys, context
        self.room = Room()
        labels = (label.scalar().excerpt for _, label in keys.entries_at("labels"))
        typed = [*keys.texts_at("title"), *keys.texts_at("description"), *labels]
        self.templates = {excerpt.text: context.lift(excerpt) for excerpt in typed}

    def block(self, span: Span) -> Block:
        keys, context = self.keys, self.context
        titles = (self.templates[title.text] for title in keys.texts_at("title"))
        notes = map(context.lift, keys.texts_at("notes"))
        parts = [
            *(f'<p class="figure-title">{title}</p>' for title in titles),
            context.slots.add(Computed(span, self._render, self._written_with, self.room)),
            *(f'<p class="figure-note">{note}</p>' for note in notes),
        ]
        box = Box("figure", {}, [Finished("\n".join(parts))])
        caption: list[Block] = [
            Phrase("span", c, {}, Mode.CAPTION) for c in keys.texts_at("caption")
        ]
        if "id" in keys:
            box.attributes["id"] = anchor = keys["id"].scalar().text
            label = context.words("figure", number=context.pieces.figure_numbers[anchor])
            label = escape(f"{label}." if caption else label)
            caption.insert(0, Finished(f'<span class="figure-number">{label}</span>'))
        if caption:
            box.children.append(Box("figcaption", {}, caption))
        return box

    def _written_with(self) -> list[str]:
        settings = self.keys.only({*KINDS[self.kind].keys, "highlight"}).values.values()
        lifted = map(int, SLOT.findall("".join(self.templates.values())))
        inside = (text for index in lifted for text in self.context.pieces.texts(index))
        return [self.name, *texts_of(settings), *inside]

    def _text(self, scope: Scope, typed: str) -> str:
        template = self.templates.get(typed) or self.context.typed_cells.get(typed)
        return self.context.pieces.text(template, scope) if template else str(typed)

    def _render(self, scope: Scope) -> Shown:
        data = scope.find(self.name)
        assert isinstance(data, Table)
        view = View(data, self.keys, scope, self.room, partial(self._text, scope))
        figure = KINDS[self.kind].draw(view)
        title, description = (
            " ".join(view.text(typed.text) for typed in self.keys.texts_at(key))
            for key in ("title", "description")
        )
        svg = figure.drawing.svg(
            title or view.words(f"title_{self.kind.replace('-', '_')}"),
            description or " ".join([figure.description, *(r.text for r in figure.remarks)]),
        )
        longest = self.room.fit_lines([remark.text for remark in figure.remarks])
        remarks = "".join(map(_remark_html, chain(figure.remarks, repeat(Remark(""))), longest))
        searchable = " ".join(key for key in data.stored[data.key][:200] if isinstance(key, str))
        return Shown(f'<div class="scroll" tabindex="0">{svg}</div>\n{remarks}', searchable)


def _remark_html(remark: Remark, longest: str) -> str:
    """The theme keeps `data-room` free, so that nothing moves as a slider changes the words."""
    room = f' data-room="{escape(longest)}"' if longest != remark.text else ""
    opening = '<span class="computed">' if remark.computed else "<span>"
    return f'<p class="remark"{room}>{opening}{escape(remark.text, quote=False)}</span></p>\n'
