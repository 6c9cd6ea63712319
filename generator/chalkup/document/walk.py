"""Looking through a document, and making another from it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from chalkup.document.nodes import Node, Parent

Found = TypeVar("Found")
# Gives what stands in a node's place, or None to keep it and look inside.
Change = Callable[[Node], Sequence[Node] | None]


def walk(nodes: Sequence[Node]) -> list[Node]:
    """Every node but text, in reading order."""
    return _gathered(nodes, [])


def _gathered(nodes: Sequence[Node], found: list[Node]) -> list[Node]:
    for node in nodes:
        if type(node) is not str:
            found.append(node)
            if isinstance(node, Parent) and node.children:
                _gathered(node.children, found)
    return found


def find(nodes: Sequence[Node], kind: type[Found], outside: type | None = None) -> list[Found]:
    """The nodes of a kind, less any within a node of the kind `outside`."""
    found: list[Found] = []
    for node in nodes:
        if type(node) is not str:
            if isinstance(node, kind):
                found.append(node)
            if isinstance(node, Parent) and type(node) is not outside:
                found += find(node.children, kind, outside)
    return found


def rewrite(nodes: Sequence[Node], change: Change) -> list[Node]:
    """A copy with some nodes replaced. Text is kept as it is."""
    result: list[Node] = []
    for node in nodes:
        if type(node) is str:
            result.append(node)
        elif (replacement := change(node)) is not None:
            result += replacement
        elif isinstance(node, Parent):
            result.append(replace(node, children=rewrite(node.children, change)))
        else:
            result.append(node)
    return result
