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
    return [_blank(node)] if isinstance(node, Exercise) else None


def _blank(exercise: Exercise) -> Exercise:
    following = exercise.following
    return replace(
        exercise,
        children=without_answers(exercise.children),
        others=list(map(_blank, exercise.others)),
        following=following and replace(following, settings=list(map(_blank, following.settings))),
        key=None,
        **dict.fromkeys(("name", "identity", "progress", "draw"), ""),
    )
