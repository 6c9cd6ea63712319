"""`bibliography`, which lists every source that the site cites."""

from chalkup.directives.protocol import directive
from chalkup.document.nodes import Listing, Node

LISTING = "bibliography"


@directive()
def bibliography() -> Node:
    return Listing(LISTING)
