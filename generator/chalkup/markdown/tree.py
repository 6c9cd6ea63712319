"""The runs of text in a document whose blocks are known, but whose text is not yet read."""

from enum import Enum
from typing import NamedTuple

from chalkup.document.nodes import Node, Pending
from chalkup.source.text import Excerpt


class Mode(Enum):
    """How much of a run of text is markup. Formulas and values work in all of them."""

    MARKDOWN = "Markdown with raw HTML"
    CAPTION = "Markdown without raw HTML"
    NOTE = "text with citations, and links that have no words of their own"
    TEXT = "text"
    HTML = "raw HTML"


class Phrase(Pending):
    """All that its parent holds."""

    text: Excerpt
    mode: Mode


class Paragraph(Pending):
    """Its children go before its text, as a task's checkbox does."""

    text: Excerpt
    is_tight: bool = False


class Markup(str):
    """Text in which emphasis is still to be found. Any other text is literal."""

    __slots__ = ()


class Found(NamedTuple):
    """What some marks in a run of text stand for, and where the text goes on."""

    nodes: list[Node]
    end: int


def phrase(text: Excerpt, mode: Mode = Mode.MARKDOWN) -> list[Node]:
    return [Phrase([], text.span(), text, mode)]
