"""What is lifted out of the text before Markdown can mangle it, and the marks left in its place."""

import re
from html import escape

from msgspec import Struct

from chalkup.source.faults import Fault
from chalkup.source.text import Excerpt, Span

# Unicode sets these two aside for a program's own use, and sources are cleared of them.
SLOT = re.compile("\ufdd0(\\d+)\ufdd1")
LINK_SLOT = re.compile("\ufdd0L(\\d+)\ufdd1")


class Shown(Struct, frozen=True):
    """A piece as HTML, and as plain text for titles and search. `typed` makes a heading's id."""

    html: str
    text: str = ""
    typed: str | None = None

    @classmethod
    def plain(cls, text: str) -> "Shown":
        return cls(escape(text, quote=False), text)


class Piece(Struct):
    span: Span


class Formula(Piece):
    tex: Excerpt
    display: bool


class Expression(Piece):
    text: Excerpt


class FigureReference(Piece):
    anchor: str


class Broken(Piece):
    fault: Fault


class Link(Struct):
    target: str
    span: Span


class Slots:
    def __init__(self) -> None:
        self.pieces: list[Piece | Shown] = []
        self.links: list[Link] = []

    def add(self, piece: Piece | Shown) -> str:
        self.pieces.append(piece)
        return f"\ufdd0{len(self.pieces) - 1}\ufdd1"

    def add_link(self, target: str, span: Span) -> str:
        self.links.append(Link(target, span))
        return f"\ufdd0L{len(self.links) - 1}\ufdd1"
