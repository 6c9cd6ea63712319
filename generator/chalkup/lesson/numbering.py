"""The pass that numbers figures and equations. A handout has the numbers of the full copy."""

from chalkup.document.labels import Labels
from chalkup.document.nodes import Figure, Formula, Node
from chalkup.document.walk import walk
from chalkup.lesson.handout import without_answers
from chalkup.lesson.values import Values
from chalkup.source.faults import Fault, Report, quote


def number(
    document: list[Node], labels: Labels, values: Values, report: Report, is_handout: bool
) -> None:
    """In the order of the source, which is also the order in which macros are defined."""
    public = {node.span for node in _numbered(without_answers(document))} if is_handout else None
    for node in sorted(_numbered(document), key=lambda node: node.span.start):
        with report.catching(node.span):
            if isinstance(node, Formula):
                anchors = values.prepared(node).anchors
            else:
                anchors = [node.anchor]
                if node.anchor in labels:
                    raise Fault(f"another figure has the id {quote(node.anchor)}")
                node.name = labels.number(node.anchor, "figure").name(values.words)
            for anchor in anchors if public is not None and node.span not in public else ():
                labels.withhold(anchor)


def _numbered(document: list[Node]) -> list[Figure | Formula]:
    found = (node for node in walk(document) if isinstance(node, (Figure, Formula)))
    return [node for node in found if isinstance(node, Formula) or node.anchor]
