"""Keeping calculations in their order in right-to-left prose, whether typed or computed."""

from collections.abc import Iterator, Sequence

from chalkup.document.nodes import Element, Live, Math, Node, Quantity, Tag
from chalkup.language.direction import EXPRESSION, calculations_in
from chalkup.render.text import INLINE_TAGS, plain_text

OPERAND, OTHER = "0", "\N{OBJECT REPLACEMENT CHARACTER}"  # each stands for a node that is not text
TAKES_NO_MARKUP = frozenset("code math option pre script style svg textarea title".split())


def isolated(nodes: Sequence[Node]) -> Sequence[Node]:
    """Some siblings, with each calculation among them in an element that reads left to right."""
    texts = list(_stand_ins(nodes))
    spans = list(calculations_in("".join(texts)))
    if not spans and not any(isinstance(node, Quantity) for node in nodes):
        return nodes
    # One piece for each character of the stand-ins.
    pieces = [
        piece
        for node, text in zip(nodes, texts, strict=True)
        for piece in (node if node == text else [node])
    ]
    found: list[Node] = []
    done = 0
    for start, end in spans:
        found += [*map(_alone, pieces[done:start]), _left_to_right(pieces[start:end])]
        done = end
    return [*found, *map(_alone, pieces[done:])]


def is_left_to_right(node: Element) -> bool:
    return node.attributes.get("dir") == "ltr" or node.tag in TAKES_NO_MARKUP


def _stand_ins(nodes: Sequence[Node]) -> Iterator[str]:
    closed_off = 0  # by the author's own tags
    for node in nodes:
        if isinstance(node, Tag) and node.name.lower() in TAKES_NO_MARKUP:
            closed_off = max(0, closed_off + (-1 if node.is_closing else not node.closes_itself))
        if closed_off:
            yield OTHER
        else:
            yield node if isinstance(node, str) else OPERAND if _is_operand(node) else OTHER


def _is_operand(node: Node) -> bool:
    if isinstance(node, Math):
        return not node.display
    is_inline = isinstance(node, Element) and node.tag in INLINE_TAGS
    if is_inline or (isinstance(node, Live) and not node.is_block):
        return bool(EXPRESSION.fullmatch(plain_text([node])))
    return isinstance(node, Quantity)


def _alone(node: Node) -> Node:
    turns_round = isinstance(node, Quantity) and any(calculations_in(plain_text([node])))
    return _left_to_right([node]) if turns_round else node


def _left_to_right(nodes: list[Node]) -> Node:
    return Element(nodes, "bdi", {"dir": "ltr"})
