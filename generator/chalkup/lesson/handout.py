"""The pass that drops answers, and with them the notes, links and labels that only they used."""

from msgspec.structs import replace

from chalkup.document.nodes import Answer, Choice, Exercise, Node
from chalkup.document.walk import rewrite


def without_answers(document: list[Node]) -> list[Node]:
    return rewrite(document, _unanswered)


def _unanswered(node: Node) -> list[Node] | None:
    if isinstance(node, Answer):
        return []
    if isinstance(node, Choice):
        return [Choice(without_answers(node.children))]
    if isinstance(node, Exercise):
        return [replace(node, children=without_answers(node.children), identity="", right=None)]
    return None
