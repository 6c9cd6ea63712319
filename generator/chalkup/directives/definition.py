"""`data`, which defines a name and draws nothing."""

from chalkup.directives.data.keys import DATA_KEYS
from chalkup.directives.protocol import Block, Directive
from chalkup.document.nodes import Node
from chalkup.source.faults import Fault


def _define(block: Block) -> list[Node]:
    if not block.name:
        raise Fault("this data has no name, so nothing can use it", "open it as `data prices`")
    block.page.datasets.define(block.name, block.span, lambda: block.keys)
    return []


data = Directive("data", _define, _define, parameters={}, shapes=DATA_KEYS)
