"""Marks that say something about a neighbouring block. They last until their parent is read."""

from typing import TYPE_CHECKING

from chalkup.document.nodes import Node, Pending
from chalkup.markdown.tree import Paragraph
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt

if TYPE_CHECKING:
    from chalkup.markdown.dialects.myst import Directive

CAPTION = regex(r": +(?=\S)|[Tt]able: *(?=[^{]*\{ *#tbl-)")
DEFINITION = regex(r"(?:[^\n]{1,60}\n)?(:) +\S")


class Target(Pending):
    """MyST's `(label)=`, which names the block after it."""

    anchor: str


class Classes(Pending):
    """kramdown's `{: .solution}`, which describes the block that it touches."""

    typed: Excerpt
    is_above: bool


class Gate(Pending):
    """MyST's `{solution-start}` or `{solution-end}`, and likewise for an exercise."""

    directive: "Directive"
    opens: bool


def is_mark(block: Node) -> bool:
    if isinstance(block, Paragraph):
        text = block.text.text
        may_be = text.startswith((": ", "Table:", "table:")) or "\n: " in text
        return may_be and bool(CAPTION.match(text) or DEFINITION.match(text))
    return isinstance(block, (Target, Classes, Gate))
