"""The nodes that Quarto's and MyST's blocks both become."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from chalkup.document.nodes import Anchor, Answer, Element, Figure, Heading, Line, Node, Theorem
from chalkup.document.walk import find
from chalkup.language.words import Words
from chalkup.markdown.callouts import SOLUTION_TITLE, STATEMENTS, callout
from chalkup.markdown.reading import Reading
from chalkup.markdown.tree import Phrase, phrase
from chalkup.source.text import Excerpt, Span

Marks = Literal["!!!", "???", "???+"]  # as in our own callouts: fixed, folded, or unfolded

# Each of their kinds, and ours for it.
CALLOUTS = {kind: kind for kind in "note tip important warning caution danger hint info".split()}
CALLOUTS |= {"attention": "important", "error": "danger", "seealso": "note"}


class Boxes(NamedTuple):
    reading: Reading
    words: Words
    parse: Callable[[Excerpt], list[Node]]  # the blocks inside a block

    def callout(
        self,
        kind: str,
        title: Excerpt | None,
        anchor: Excerpt | None,
        inside: list[Node],
        marks: Marks = "!!!",
    ) -> Element:
        title = title if title and title.text else None
        box = callout(marks, kind, title, self.words, anchor)
        if title and kind in STATEMENTS and not isinstance(box, Theorem):
            self._name(box, self.words(f"callout_{kind}"), title)  # theirs always say their kind
        box.children += inside
        return box

    def solution(
        self, title: Excerpt | None, anchor: Excerpt | None, inside: list[Node], span: Span
    ) -> Answer:
        """Like an exercise's own, it is folded, and is left out of handouts and of search."""
        hint = "write it as an exercise's `solution`; to keep it back, set `solutions: false`"
        message = "this solution is folded, but any reader of the full page can open it"
        if self.reading.shows_answers:
            self.reading.warn_once(message, hint, span)
        match inside:
            case [Heading([Phrase(text=first)]), *rest] if SOLUTION_TITLE.match(first.text):
                title, inside = title or first, rest
        is_named = bool(title and SOLUTION_TITLE.match(title.text))
        box = self.callout("solution", title if is_named else None, anchor, inside, "???")
        if not is_named:
            self._name(box, self.words("solution"), title)
        return Answer([box], "solution")

    def _name(self, box: Element, name: str, title: Excerpt | None) -> None:
        heading = box.children[0]
        assert isinstance(heading, Element)
        heading.children = [name]
        if title and title.text:
            before, _, after = self.words("theorem_name").partition("{title}")
            heading.children = [name + before, Element(phrase(title), "span"), after]


def figure(inside: list[Node], caption: Excerpt | None, anchor: str, span: Span) -> Figure:
    is_table = anchor.startswith("tbl-") or any(e.tag == "table" for e in find(inside, Element))
    below = [Line(phrase(caption), "caption")] if caption and caption.text else []
    kind = "table" if is_table and not anchor.startswith("fig-") else "figure"
    return Figure([*inside, *below], span, anchor, kind=kind)


def anchored(anchor: str, inside: list[Node]) -> list[Node]:
    return [Anchor(anchor), *inside] if anchor else inside


def lead_in(title: Excerpt | None) -> list[Node]:
    """The title of a block that is otherwise only its contents."""
    return [Element([Element(phrase(title), "strong")], "p")] if title and title.text else []
