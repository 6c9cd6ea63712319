"""The kinds of figure, and the frame that they share: title, remarks, notes and caption."""

from collections.abc import Callable
from html import escape
from typing import NamedTuple

from chalkup.exact.table import Table
from chalkup.figures.svg import Room
from chalkup.lesson.directives import chart, cost_lines, curves, matrix, strip, tables
from chalkup.lesson.directives.context import Context
from chalkup.lesson.directives.view import Figure, View
from chalkup.lesson.pieces import Computed
from chalkup.lesson.scope import Scope, texts_of
from chalkup.prose.slots import SLOT, Shown
from chalkup.prose.tree import Block, Box, Finished, Mode, Phrase
from chalkup.source.nodes import Mapping
from chalkup.source.text import Span

COMPUTED = ' class="computed"'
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


def figure_block(kind: str, name: str, keys: Mapping, span: Span, context: Context) -> Block:
    """The words around a drawing are HTML, so that they wrap on a phone and can hold formulas."""
    in_drawing = [*keys.list_at("title"), *keys.list_at("description")]
    in_drawing += [label for _, label in keys.entries_at("labels")]
    templates = {node.scalar().text: context.lift(node.scalar().excerpt) for node in in_drawing}
    room = Room()

    def render(scope: Scope) -> Shown:
        def text(typed: str) -> str:
            template = templates.get(typed) or context.typed_cells.get(typed)
            return context.pieces.text(template, scope) if template else str(typed)

        data = scope.find(name)
        assert isinstance(data, Table)
        return _drawn(kind, View(data, keys, scope, room, text))

    def texts() -> list[str]:
        lifted = (int(index) for template in templates.values() for index in SLOT.findall(template))
        inside = [text for index in lifted for text in context.pieces.texts(index)]
        return [
            name,
            *texts_of(keys.only({*KINDS[kind].keys, "highlight"}).values.values()),
            *inside,
        ]

    box = Box("figure")
    for title in keys.list_at("title"):
        box.children.append(
            Finished(f'<p class="figure-title">{templates[title.scalar().text]}</p>')
        )
    box.children.append(Finished(context.slots.add(Computed(span, render, texts, room))))
    for note in keys.list_at("notes"):
        box.children.append(
            Finished(f'<p class="figure-note">{context.lift(note.scalar().excerpt)}</p>')
        )
    caption: list[Block] = [
        Phrase("span", c.scalar().excerpt, {}, Mode.CAPTION) for c in keys.list_at("caption")
    ]
    if "id" in keys:
        box.attributes["id"] = keys["id"].scalar().text
        label = context.words("figure", number=context.pieces.figure_numbers[box.attributes["id"]])
        caption.insert(
            0, Finished(f'<span class="figure-number">{escape(label)}{"." * len(caption)}</span>')
        )
    if caption:
        box.children.append(Box("figcaption", {}, caption))
    return box


def _drawn(kind: str, view: View) -> Shown:
    figure = KINDS[kind].draw(view)
    generated = " ".join([figure.description, *(remark.text for remark in figure.remarks)])
    title = _given(view, "title") or view.words(f"title_{kind.replace('-', '_')}")
    svg = figure.drawing.svg(title, _given(view, "description") or generated)
    remarks = "".join(
        f'<p class="remark"><span{COMPUTED * is_computed}>{escape(text, False)}</span></p>\n'
        for text, is_computed in figure.remarks
    )
    names = (key for key in view.data.stored[view.data.key][:200] if isinstance(key, str))
    return Shown(f'<div class="scroll" tabindex="0">{svg}</div>\n{remarks}', " ".join(names))


def _given(view: View, key: str) -> str:

    return " ".join(view.text(node.scalar().text) for node in view.keys.list_at(key))
