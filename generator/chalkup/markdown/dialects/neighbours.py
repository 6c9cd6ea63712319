"""Applying each of `marks` to the block before or after it."""

from collections.abc import Iterator

from msgspec.structs import replace

from chalkup.document.nodes import Anchor, Element, Figure, Heading, Node
from chalkup.markdown import tables
from chalkup.markdown.attributes import ATTRIBUTES, Attributes
from chalkup.markdown.callouts import SOLUTIONS
from chalkup.markdown.dialects import myst, spans
from chalkup.markdown.dialects.boxes import Boxes, figure
from chalkup.markdown.dialects.hidden import is_hidden, warn_of_hidden
from chalkup.markdown.dialects.marks import CAPTION, DEFINITION, Classes, Gate, Target
from chalkup.markdown.tree import Paragraph


def settle(blocks: list[Node], boxes: Boxes) -> list[Node]:
    """The blocks, with each such mark applied and gone."""
    return _targeted(_gated(_described(_captioned(blocks, boxes), boxes), boxes))


def _captioned(blocks: list[Node], boxes: Boxes) -> list[Node]:
    """Pandoc's `: A caption {#tbl-x}` stands after its table, or before it."""
    done: list[Node] = []
    for block in blocks:
        before = done[-1] if done else ""
        if made := _with_caption(before, block) or _with_caption(block, before):
            done[-1] = made
        else:
            done.append(block)
    for block in done if "def_list" not in boxes.reading.extensions else ():
        if isinstance(block, Paragraph) and (found := DEFINITION.match(block.text.text)):
            hint = 'put `markdown-extensions = ["def_list"]` in chalkup.toml'
            span = block.text.span(*found.span(1))
            boxes.reading.warn_once("this definition list is shown as typed", hint, span)
    return done


def _with_caption(table: Node, block: Node) -> Figure | None:
    if not (tables.is_table(table) and isinstance(block, Paragraph)):
        return None
    if not (mark := CAPTION.match(block.text.text)):
        return None
    text, anchor = block.text, None
    end = text.text.rfind("{")
    if end > 0 and ATTRIBUTES.fullmatch(text.text, end):
        anchor = Attributes.of(text.cut(end, len(text.text))).anchor
    else:
        end = len(text.text)
    caption = text.cut(mark.end(), end).strip()
    return figure([table], caption, anchor.text if anchor else "", block.span)


def _described(blocks: list[Node], boxes: Boxes) -> list[Node]:
    done: list[Node] = []
    for block in _marks_below(blocks):
        if not isinstance(block, Classes):
            done.append(block)
            continue
        given = Attributes.of(block.typed)
        if done and SOLUTIONS.intersection(given.classes):
            last = done.pop()
            inside = (
                last.children if isinstance(last, Element) and last.tag == "blockquote" else [last]
            )
            done.append(boxes.solution(None, given.anchor, inside, block.span))
        elif done and is_hidden(given):
            warn_of_hidden(block.span, boxes.reading)
            done.pop()
        else:
            spans.warn_of_kramdown(block.span, boxes.reading)
            done[-1:-1] = [Anchor(given.anchor.text)] if given.anchor else []
    return done


def _marks_below(blocks: list[Node]) -> Iterator[Node]:
    waiting: list[Node] = []
    for block in blocks:
        if isinstance(block, Classes) and (block.is_above or waiting):
            waiting.append(block)
        else:
            yield from (block, *waiting)
            waiting = []


def _gated(blocks: list[Node], boxes: Boxes) -> list[Node]:
    """One that is never ended takes in all that follows."""
    done: list[Node] = []
    opened: list[tuple[myst.Directive, int]] = []

    def close() -> None:
        typed, start = opened.pop()
        if typed.is_hidden:
            warn_of_hidden(typed.span, boxes.reading)
        done[start:] = [] if typed.is_hidden else [myst.box(typed, _targeted(done[start:]), boxes)]

    for block in blocks:
        if not isinstance(block, Gate):
            done.append(block)
        elif block.opens:
            opened.append((block.directive, len(done)))
        elif opened:
            close()
        else:
            boxes.reading.warn_once("this ends no exercise or solution", "remove it", block.span)
    while opened:
        typed = opened[-1][0]
        message = f"this {typed.name} is never ended, so it takes in all that follows"
        boxes.reading.warn_once(message, f"end it with `{{{typed.name}-end}}`", typed.span)
        close()
    return done


def _targeted(blocks: list[Node]) -> list[Node]:
    done: list[Node] = []
    for block in reversed(blocks):
        if not isinstance(block, Target):
            done.append(block)
        elif done and isinstance(named := done[-1], (Heading, Figure)) and not named.anchor:
            done[-1] = replace(named, anchor=block.anchor)
        else:
            done.append(Anchor(block.anchor))
    return done[::-1]
