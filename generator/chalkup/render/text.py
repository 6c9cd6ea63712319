"""A document's words, for titles, search and the inside of drawings."""

from collections.abc import Callable, Sequence

from chalkup.document.nodes import (
    Drawing,
    Element,
    Image,
    Link,
    Live,
    Math,
    Node,
    Note,
    Parent,
    Quantity,
    Raw,
    Tag,
)
from chalkup.language.numerals import numeral_text

# Elements that may stand inside a word.
INLINE_TAGS = frozenset(
    "a abbr b bdi code del em i ins kbd mark s small span strong sub sup u".split()
)


def plain_text(
    nodes: Sequence[Node], link_text: Callable[[str], str] | None = None, keeps_spaces: bool = False
) -> str:
    """On one line, less footnotes and images. `link_text` fills links that have none."""
    parts: list[str] = []
    _gather(nodes, parts, link_text)
    text = "".join(parts)
    return text if keeps_spaces else " ".join(text.split())


def _gather(
    nodes: Sequence[Node], parts: list[str], link_text: Callable[[str], str] | None
) -> None:
    for node in nodes:
        if isinstance(node, str):
            parts.append(node)
        elif link_text and isinstance(node, Link) and not node.children:
            parts.append(link_text(node.address.target))
        elif isinstance(node, Parent):
            if not isinstance(node, (Note, Image)):
                gap = "" if _is_inline(node) else " "
                parts.append(gap)
                _gather(node.children, parts, link_text)
                parts.append(gap)
        elif isinstance(node, (Math, Raw)):
            parts.append(node.text)
        elif isinstance(node, Quantity):
            parts.append(numeral_text(node.numeral))
        elif isinstance(node, Drawing):
            parts.append(f" {node.words} ")
        elif isinstance(node, Tag) and node.name.lower() not in INLINE_TAGS:
            parts.append(" ")


def _is_inline(node: Parent) -> bool:
    if isinstance(node, Element):
        return node.tag in INLINE_TAGS
    return isinstance(node, Link) or (isinstance(node, Live) and not node.is_block)
