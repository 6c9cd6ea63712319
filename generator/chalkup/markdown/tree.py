"""The blocks of a page, before their text is read."""

from enum import Enum
from typing import TypeAlias

from msgspec import Struct

from chalkup.source.text import Excerpt


class Mode(Enum):
    """How much of a run of text is markup. Formulas and values work in all of them."""

    MARKDOWN = "Markdown with raw HTML"
    CAPTION = "Markdown without raw HTML"
    TEXT = "text"
    HTML = "raw HTML"


class Box(Struct):
    """An element that holds blocks. In a `tight` one, paragraphs get no `<p>`."""

    tag: str
    attributes: dict[str, str] = {}
    children: list["Block"] = []
    tight: bool = False


class Phrase(Struct):
    """An element that holds one run of text."""

    tag: str
    text: Excerpt
    attributes: dict[str, str] = {}
    mode: Mode = Mode.MARKDOWN


class Paragraph(Struct):
    text: Excerpt
    prefix: str = ""  # finished HTML, such as a task's checkbox


class Heading(Struct):
    level: int
    text: Excerpt


class Fence(Struct):
    """Code, a formula or a directive. `info` is what follows the opening marks."""

    info: Excerpt
    body: Excerpt


class RawHtml(Struct):
    text: Excerpt


class Finished(Struct):
    html: str


class Footnote(Struct):
    label: str
    body: Box


class LinkDefinition(Struct):
    label: str
    target: Excerpt
    title: str


Block: TypeAlias = (
    Box | Phrase | Paragraph | Heading | Fence | RawHtml | Finished | Footnote | LinkDefinition
)
