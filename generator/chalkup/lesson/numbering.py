"""The pass that numbers figures, theorems and equations. A handout has the full copy's numbers."""

from string import ascii_lowercase

from chalkup.document.labels import Label, Labels
from chalkup.document.nodes import Element, Figure, Formula, Node, Theorem
from chalkup.document.walk import find, walk
from chalkup.language.words import Words
from chalkup.lesson.handout import without_answers
from chalkup.lesson.values import Values
from chalkup.source.faults import Fault, Report, quote
from chalkup.source.files import nfc

Numbered = Figure | Formula | Theorem


def number(
    document: list[Node], labels: Labels, values: Values, report: Report, is_handout: bool
) -> None:
    """In the order of the source, which is also the order in which macros are defined."""
    public = {node.span for node in _numbered(without_answers(document))} if is_handout else None
    for node in sorted(_numbered(document), key=lambda node: node.span.start):
        with report.catching(node.span):
            if isinstance(node, Formula):
                anchors = values.prepared(node).anchors
            elif isinstance(node, Theorem):
                anchors = [_name_theorem(node, labels, values.words)]
            else:
                anchors = [] if node.name else _name_figure(node, labels, values.words)
            for anchor in anchors if public is not None and node.span not in public else ():
                labels.withhold(anchor)


def _numbered(document: list[Node]) -> list[Numbered]:
    found = (node for node in walk(document) if isinstance(node, Numbered))
    return [node for node in found if not isinstance(node, Figure) or node.anchor]


def _unused(anchor: str, labels: Labels) -> str:
    if nfc(anchor) in labels:
        raise Fault(f"the id {quote(anchor)} is on this page twice", "rename one")
    return nfc(anchor)


def _name_figure(node: Figure, labels: Labels, words: Words) -> list[str]:
    """Those inside it are its parts: (a), (b) and so on."""
    whole = labels.number(anchor := _unused(node.anchor, labels), node.kind)
    node.name, anchors = whole.name(words), [anchor]
    parts = (part for part in find(node.children, Figure) if part.anchor)
    for letter, part in zip(ascii_lowercase, parts, strict=False):
        anchors.append(_unused(part.anchor, labels))
        part.name = f"({letter})"
        labels.number(anchors[-1], node.kind, own=whole.number + part.name)
    return anchors


def _name_theorem(node: Theorem, labels: Labels, words: Words) -> str:
    """Its title becomes "Theorem 1 (Bayes)", or stays as it is if it has no number."""
    title = node.children[0]
    assert isinstance(title, Element)
    own = Element(title.children, "dfn" if node.term else "span", {"class": "theorem-name"})
    if not node.is_numbered:
        if (anchor := f"term-{node.term}") in labels:
            raise Fault("this term is defined on this page already", "give each its own `{#id}`")
        node.attributes["id"], labels[anchor], title.children = anchor, Label(), [own]
        return anchor
    anchor = _unused(node.attribute("id"), labels)
    node.attributes["class"] += " theorem" * (node.kind != "theorem")
    before, _, after = words("theorem_name").partition("{title}")
    name = labels.number(anchor, node.kind).name(words)
    title.children = [name + before, own, after] if own.children else [name]
    return anchor
