"""Declaring a kind of figure, and the frame that all share: title, remarks, notes and caption."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from chalkup.directives.context import Context
from chalkup.directives.data.keys import DATA_KEYS
from chalkup.directives.framing.narrowing import names_kept
from chalkup.directives.framing.view import Remark, View
from chalkup.directives.keys import PYTHON_TYPES
from chalkup.directives.protocol import Block, Directive, declared
from chalkup.document.nodes import Asset, Computed, Draft, Drawing, Figure, Line, Node, Room
from chalkup.document.walk import find
from chalkup.drawing.svg import Measured, width_of
from chalkup.expressions.scope import Scope
from chalkup.expressions.values import Missing
from chalkup.source import nodes as yaml
from chalkup.source.faults import Fault, line_of
from chalkup.source.patterns import regex
from chalkup.source.yaml_shield import PLAIN, SENTENCE, SENTENCE_MAP, SENTENCES

FRAME_KEYS = {
    **dict.fromkeys(("title", "description", "caption"), SENTENCE),
    "notes": SENTENCES,
    "id": PLAIN,
}
VIEW_KEYS = {**DATA_KEYS, "show": PLAIN, "format": PLAIN, "only": PLAIN}
FIGURE_ID = regex(r"[^\W\d][\w:.-]*")


class Picture(NamedTuple):
    """What a figure's function returns. `description` is for those who cannot see the drawing."""

    drawing: Drawing | Measured
    description: str
    remarks: Sequence[Remark | str] = ()


def figure(
    title: str,
    *,
    words: Mapping[str, str] = {},
    assets: Sequence[Asset] = (),
    needs_counts: bool = False,
    has_headings: bool = True,
) -> Callable[[Callable[..., Picture]], Directive]:
    """Declare a kind of figure. One whose function takes a `View` has data of its own."""

    def declare(code: Callable[..., Picture]) -> Directive:
        title_key = f"title_{code.__name__}"
        phrases = {title_key: title, **words}
        record = declared(code, partial(_frame, title_key), phrases, assets, FRAME_KEYS)
        if all(p.key is not PYTHON_TYPES[View] for p in record.parameters.values()):
            return record
        shapes = record.shapes | VIEW_KEYS | ({"labels": SENTENCE_MAP} if has_headings else {})
        expand = partial(_with_data, title_key)
        return replace(record, shapes=shapes, expand=expand, needs_counts=needs_counts)

    return declare


def _with_data(title_key: str, block: Block) -> list[Node]:
    block.name, block.keys = block.page.datasets.enter(
        block.directive.name,
        block.name,
        block.span,
        lambda: block.keys,
        block.directive.needs_counts,
    )
    is_hidden = "show" in block.keys and not block.keys["show"].flag()
    if is_hidden and "id" in block.keys:  # an exercise may show it
        (hidden,) = find(_frame(title_key, block), Figure)
        block.page.figures[hidden.anchor] = hidden
    return [] if is_hidden else _frame(title_key, block)


def _frame(title_key: str, block: Block) -> list[Node]:
    keys, reader = block.keys, block.page.reader
    draft = partial(_draft, title_key, block)
    lines: list[Node] = [
        *(Line(reader.text(title), "title") for title in keys.texts_at("title")),
        Computed(
            [],
            block.span,
            lambda scope, _: draft(scope),
            in_question=lambda scope, _: draft(scope, concludes=False),
        ),
        *(Line(reader.note(note), "note") for note in keys.texts_at("notes")),
        *(Line(reader.caption(caption), "caption") for caption in keys.texts_at("caption")),
    ]
    if "id" not in keys:
        return [Figure(lines, block.span)]
    kind = "table" if block.directive.name.rpartition("-")[2] == "table" else "figure"
    return [Figure(lines, keys["id"].span, _anchor(keys["id"].scalar()), kind=kind)]


def _anchor(typed: yaml.Scalar) -> str:
    if not FIGURE_ID.fullmatch(typed.text):
        raise Fault("an id is a letter, then letters, digits and hyphens", "", typed.span)
    return typed.text


def _draft(title_key: str, block: Block, scope: Scope, concludes: bool = True) -> Draft:
    context = Context(block.page, block.name, block.keys, scope, concludes)
    if block.directive.has_data and block.directive.name != "table" and not context.view.data:
        raise Fault("no rows are left to draw", "see the `where` and `limit` that lead here")
    try:
        picture = block.call(context)
    except Missing as missing:
        assert missing.span
        line = line_of(block.span.source.path, block.span.line, seen_from=missing.span)
        message = f"{missing.message}, for the `{block.directive.name}` on {line}"
        raise Fault(message, missing.hint, missing.span) from None
    if not isinstance(picture, Picture):
        raise Fault(f"`{block.directive.name}` returns no Picture")
    drawing = picture.drawing
    needs, draw = drawing if isinstance(drawing, Measured) else ({}, lambda _: drawing)
    remarks = [Remark(remark) if isinstance(remark, str) else remark for remark in picture.remarks]
    remarks = [Remark(text.replace("= ≈", "≈"), is_computed) for text, is_computed in remarks]
    if block.directive.has_data and (names := names_kept(context.name, context.keys, scope)):
        remarks.insert(0, Remark(context.words("only", names=context.words.series(names))))
    title, description = (
        " ".join(map(context.text, block.keys.texts_at(key))) for key in ("title", "description")
    )
    description = description or " ".join([picture.description, *(r.text for r in remarks)])
    about = {
        "title": title or context.words(title_key),
        "description": description,
        "has_highlight": bool(block.keys.list_at("highlight")),
    }

    def finish(room: Room) -> list[Node]:
        drawn = draw(room)
        drawn = replace(drawn, width=float(drawn.width), height=float(drawn.height))
        labelled = replace(drawn, words=drawn.words or picture.description, **about)
        return [labelled, *_remark_lines(remarks, room)]

    lines = {("remark", at): (width_of(r.text), r.text) for at, r in enumerate(remarks)}
    return Draft(needs | lines, finish)


def _remark_lines(remarks: Sequence[Remark], room: Room) -> list[Node]:
    """As many as any state has, each with room for its longest words."""
    lines: list[Node] = []
    for at in takewhile(lambda at: ("remark", at) in room, count()):
        text, is_computed = remarks[at] if at < len(remarks) else Remark("")
        longest = room["remark", at][1]
        lines.append(Line([text], "remark", is_computed, longest if longest != text else ""))
    return lines
