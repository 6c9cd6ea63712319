"""What goes into compiling a lesson, and what comes out. All of it is plain data."""

from typing import Any

from msgspec import Struct

from chalkup.document.labels import Label
from chalkup.document.nodes import Asset, Node
from chalkup.language.words import Words
from chalkup.numbers.numeral import PLAIN, Style
from chalkup.source.faults import Diagnostic, Place


class Options(Struct, frozen=True):
    """The settings that can change a compiled page."""

    words: Words
    macros: dict[str, str] = {}
    extensions: dict[str, dict[str, Any]] = {}
    handout: bool = False
    language: str = "en"
    plugins: dict[str, str] = {}  # a digest of each one's code
    numbers: Style = PLAIN
    variants: int | None = None  # of each varied exercise, for an export that has no sliders
    seed: str = ""
    numbered: bool = False
    bibliography: str = ""  # the path of its file
    with_solutions: bool = False  # even on a page that says `solutions: false`
    translations: dict[str, str] = {}  # the language of each folder that is a translation


class Reference(Struct, frozen=True, array_like=True, gc=False):
    """An address as it was typed."""

    target: str
    place: Place
    needs_text: bool = False


class Listed(Struct, frozen=True, array_like=True, gc=False):
    """A page's item for one of the site's lists. A definition's `order` is its term."""

    listing: str
    order: str
    anchor: str
    links: list[Reference]


class Outline(Struct, frozen=True, array_like=True, gc=False):
    """The little that the rest of the site needs to know of a page."""

    title: str = ""  # if empty, the file's name stands in
    summary: str = ""
    order: float | None = None
    draft: bool | None = False  # None if the page could not be read
    aliases: list[Reference] = []
    links: list[Reference] = []
    labels: dict[str, Label] = {}
    exercises: list[str] = []  # the `progress` of each
    variants: str = ""  # the name of the file that holds their other numbers
    states: list[str] = []
    assets: list[str] = []  # those that its directives bring, and no theme has
    diagnostics: list[Diagnostic] = []
    relations_checked: int = 0
    language: str = ""  # if the page could be read
    is_numbered: bool = False
    listed: list[Listed] = []
    listings: list[str] = []  # the names of the lists that it shows


class Passage(Struct, frozen=True, array_like=True):
    """The words under one heading, or before the first."""

    anchor: str
    heading: str
    level: int
    text: str


class Body(Struct, frozen=True):
    title: list[Node] = []
    title_anchor: str = ""
    summary: list[Node] = []
    content: list[Node] = []
    language: str = ""
    meta: dict[str, Any] = {}
    passages: list[Passage] = []
    states: dict[str, str] = {}  # the JSON behind each `explore` block
    assets: list[Asset] = []
    classes: list[str] = []  # of its elements, by which a theme knows what styles it needs
    has_formulas: bool = False
    has_highlight: bool = False


class Page(Struct, frozen=True):
    outline: Outline
    body: Body

    @classmethod
    def failed(cls, diagnostics: list[Diagnostic]) -> "Page":
        """A page that could not be read. It shows none of its text, since it may be a draft."""
        return cls(Outline(draft=None, diagnostics=diagnostics), Body())
