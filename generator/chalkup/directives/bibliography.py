"""`bibliography`, which lists every source that the site cites."""

from chalkup.directives.protocol import Block, declared, expand_in_place
from chalkup.document.nodes import Cite, Listing, Node

LISTING = "bibliography"


def bibliography() -> Node:
    return Listing(LISTING)


def _expand(block: Block) -> list[Node]:
    """A citation of no source comes first, so that the list needs a bibliography as any does."""
    return [Cite([], block.span, []), *expand_in_place(block)]


DIRECTIVE = declared(bibliography, _expand, {}, (), {})
