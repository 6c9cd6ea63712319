"""The pass that moves each footnote to where it is cited, so that it shares that place's fate.

A note in a step follows the step's sliders, and one that only a solution cites leaves with it.
"""

from msgspec.structs import replace

from chalkup.document.nodes import Answer, Computed, Image, Node, Note, NoteMark
from chalkup.document.walk import rewrite, walk
from chalkup.source import limits
from chalkup.source.faults import Fault, Report, quote, too_many_footnotes


def attach_notes(document: list[Node], report: Report) -> list[Node]:
    """A note that nothing cites is left out, and a mark that cites nothing is text."""
    found = [node for node in walk(document) if isinstance(node, Note | NoteMark)]
    if not found:
        return document
    notes = _by_name([node for node in found if isinstance(node, Note)], report)
    waiting = dict(notes)

    def attached(nodes: list[Node], barred: tuple[type, ...]) -> list[Node]:
        def change(node: Node) -> list[Node] | None:
            if isinstance(node, (Image, *barred)):
                return [node]
            if not isinstance(node, NoteMark):
                return None
            if note := waiting.pop(node.name.casefold(), None):
                return [replace(note, children=attached(_without_notes(note.children), barred))]
            known = notes.get(node.name.casefold())
            return [NoteMark(known.name, node.typed) if known else node.typed]

        return rewrite(nodes, change)

    document = _without_notes(document)
    for barred in ((Computed,), (Answer,), ()):  # the most public place that cites a note gets it
        document = attached(document, barred)
    return document


def _without_notes(nodes: list[Node]) -> list[Node]:
    return rewrite(nodes, lambda node: [] if isinstance(node, Note) else None)


def _by_name(notes: list[Note], report: Report) -> dict[str, Note]:
    if len(notes) > limits.FOOTNOTES:
        raise too_many_footnotes(notes[limits.FOOTNOTES].span)
    named: dict[str, Note] = {}
    for note in notes:
        if (first := named.setdefault(note.name.casefold(), note)) is not note:
            message = f"the footnote {quote(note.name)} is defined on line {first.span.line} too"
            report.add(Fault(message, "rename one"), note.span)
    return named
