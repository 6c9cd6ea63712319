"""Every kind of node. Text is a plain `str`, and a node that holds others has `children`.

A lesson that has just been read holds `Pending` nodes too. A compiled one holds none, and is
plain data that the cache can store.
"""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from chalkup.numbers.numeral import Numeral
from chalkup.source.faults import Fault
from chalkup.source.text import Excerpt, Span

if TYPE_CHECKING:
    from chalkup.expressions.scope import Scope
    from chalkup.expressions.values import Value

# In HTML that is made early, this stands where a one-file export puts the page's prefix for ids.
ID_PREFIX = "\ufdd0"


class Leaf(Struct, tag=True, array_like=True):
    pass


class Parent(Struct, tag=True, array_like=True):
    children: list["Node"]


class Element(Parent):
    """Structure that no pass needs to tell apart: a paragraph, a list, emphasis, a callout."""

    tag: str
    attributes: dict[str, str] = {}

    def attribute(self, name: str) -> str:
        return self.attributes.get(name, "")


class Theorem(Element, kw_only=True):
    """A callout that has an `id`, such as a lemma or a definition. Its first child is its title.

    `term` is the key by which a titled definition is found.
    """

    kind: str
    span: Span
    is_numbered: bool = True
    term: str = ""


class Entry(Element, kw_only=True):
    """An item with an `id` that also belongs in a list of the whole site's, such as a source."""

    listing: str
    order: str


class Listing(Leaf):
    """Where the site puts all that its pages enter in one list."""

    name: str


class Plain(Parent):
    """A paragraph of a tight list, or a block of raw HTML, which get no element of their own."""


class Step(Parent):
    pass


class Heading(Parent):
    level: int
    span: Span
    anchor: str = ""


class Address(Struct, frozen=True, array_like=True):
    """Where something points, as typed. Only the whole site can check it and rewrite it."""

    target: str
    span: Span


class Link(Parent):
    """One without children takes its text from the label that it points to."""

    address: Address
    attributes: dict[str, str] = {}


class Image(Parent):
    """Its children describe it."""

    address: Address
    attributes: dict[str, str] = {}


class Note(Parent):
    """A footnote. Once it has been attached, it stands where it is first cited."""

    name: str
    span: Span


class NoteMark(Leaf):
    """A mark such as `[^1]`. Once notes are attached, only the later marks of each remain."""

    name: str
    typed: str


class Anchor(Leaf):
    name: str


class Tag(Leaf):
    """A tag that the author typed. An attribute's value is text and addresses."""

    name: str
    attributes: dict[str, list[str | Address]]
    is_closing: bool = False
    closes_itself: bool = False

    def attribute(self, name: str) -> str:
        return "".join(part for part in self.attributes.get(name, ()) if isinstance(part, str))


class Raw(Leaf):
    """HTML from the author, an extension or the highlighter, with the words that it shows."""

    html: str
    text: str = ""


class Quantity(Leaf):
    numeral: Numeral


class Math(Leaf):
    html: str
    text: str
    tex: str
    display: bool
    height: float = 0  # in ems, of a display formula
    has_highlight: bool = False
    sent: str = ""  # to KaTeX, with its macros' definitions, if that is more than `tex`
    addresses: list[Address] = []  # of equations. `labels.ELSEWHERE` marks other pages' in turn


class Problem(Leaf):
    """A fault in its place on the page, for `--keep-going` and the preview."""

    message: str
    typed: str


class Figure(Parent):
    """`Line`s around a `Drawing` or an `Image`. One with an `anchor` is numbered."""

    span: Span
    anchor: str = ""
    name: str = ""  # such as "Figure 2"
    kind: str = "figure"  # or "table", which is counted apart


class Line(Parent):
    """A figure's words are not drawn, so that they wrap on a phone and can hold formulas."""

    role: Literal["title", "remark", "note", "caption"]
    is_computed: bool = False
    longest: str = ""  # that a slider makes it, if that is more than it says now


class Cells(Struct, array_like=True):
    """A drawn table's text, for wherever a drawing cannot go. The first row is its header."""

    rows: list[list[str]]
    numeric: list[bool]  # of each column
    strong: list[bool]  # of each row


class Drawing(Leaf):
    """`body` is SVG. `words` are those of its text that search should find."""

    body: str
    width: float
    height: float
    is_table: bool = False
    title: str = ""
    description: str = ""
    words: str = ""
    has_highlight: bool = False
    cells: Cells | None = None
    smallest_text: float = 13  # which limits how far it may shrink
    column_ends: list[float] = []  # where a theme may cut a table, to scroll or to print it
    row_ends: list[float] = []


class Precision(Struct, frozen=True, array_like=True):
    """How a typed answer is to be rounded. `digits` are decimal places, unless "significant"."""

    kind: Literal["exact", "significant", "places", "tolerance"] = "exact"
    digits: int = 0  # under a tolerance, as many places as are sure to be within it


class Key(Struct, array_like=True):
    """To a typed answer. Its numbers are text that `Fraction` reads; `marking` has the rule."""

    exact: str  # or, if irrational, to 50 digits
    numeral: Numeral
    tolerance: str
    mistakes: list[str]


class Following(Struct, array_like=True):
    """An exercise at each setting of the sliders that it `uses`, among the controls `group`."""

    group: int
    uses: list[int]
    settings: list["Exercise"]
    own: int  # which of those is the page's


class Exercise(Parent):
    """One variant of a question, and the model behind every output.

    Its children are a `Question`, perhaps a `Figure`, then `Choice`s and `Answer`s. Each holds
    finished nodes, which `HtmlWriter` writes with the page's own links. The one in a document is
    the first of its `variants`, under the page's own slider settings. `walk` and `find` do not
    enter the others. A handout's has no names, `key`, `draw`, `Answer` or right choice.
    """

    span: Span
    name: str  # its `id`, or else its `ask` and `answer` as typed
    has_id: bool = False
    marks: float = 1
    takes_several: bool = False  # of its choices
    key: Key | None = None  # if it has no choices
    precision: Precision = Precision()
    unit: str = ""
    decimal_mark: str = "."
    draw: str = ""  # such as `a = 2 and b = 3`
    # Only the one in a document has these.
    others: list["Exercise"] = []
    following: Following | None = None
    identity: str = ""  # unique in the site
    progress: str = ""  # that, a digest of its numbers and its identities under aliases, with dots
    stored_at: tuple[str, int] | None = None  # the page's file of variants, and its place there

    @property
    def variants(self) -> list["Exercise"]:
        return [self, *self.others]

    @property
    def states(self) -> list["Exercise"]:
        """Every variant at every setting."""
        settings = self.following.settings if self.following else []
        return [variant for first in (self, *settings) for variant in first.variants]


class Question(Parent):
    pass


class Choice(Parent):
    is_right: bool = False


class Answer(Parent):
    """Whatever gives an exercise away. Feedback belongs to the choice before it.

    The nth "mistake" is the feedback on the nth of the key's mistakes.
    """

    role: Literal["hint", "solution", "feedback", "mistake"]


class Slider(Parent):
    """Its children are its label. `scale` is its lowest and highest stop, its step and its own."""

    name: str
    scale: tuple[str, str, str, str]
    setting: str
    width: int  # of its longest setting, in characters


class Controls(Parent):
    """`states` names the file that holds what its step shows at each setting."""

    group: int
    states: str


class Live(Parent):
    """What a slider may swap: number `piece` among those that follow the controls `group`."""

    group: int
    piece: int
    is_block: bool
    height: float = 0  # of a display formula at its tallest


class Asset(Struct, frozen=True, array_like=True):
    """A stylesheet or a script that a page needs. Without `text`, it is one of the theme's."""

    name: str
    text: str = ""


Room: TypeAlias = dict[Hashable, Any]


class Draft(NamedTuple):
    """Something measured but not yet drawn. Under a slider it gets its largest state's room."""

    needs: Room
    finish: Callable[[Room], list["Node"]]

    @classmethod
    def of(cls, nodes: list["Node"]) -> "Draft":
        return cls({}, lambda room: nodes)


class Stops(NamedTuple):
    """The values of one `let` name that a slider moves over."""

    name: str
    span: Span
    values: list["Value"]
    labels: list[str]
    start: int


class Pending(Parent):
    """Something that is still to be worked out."""

    span: Span


class Fence(Pending):
    """Code, a formula or a directive. `info` is what follows the opening marks."""

    info: Excerpt
    body: Excerpt
    is_indented: bool = False  # it is code by its indent, and has no marks

    @property
    def opening(self) -> tuple[str, str]:
        """Its kind, and any name after that."""
        kind, _, name = " ".join(self.info.text.split()).partition(" ")
        return kind, name


class Formula(Pending):
    tex: Excerpt
    display: bool


class Expression(Pending):
    text: Excerpt


class Cited(NamedTuple):
    """One source, as in `[see @key, p. 3]`. `after` keeps its comma."""

    key: str
    span: Span
    before: str = ""
    after: str = ""
    hides_author: bool = False


class Cite(Pending):
    """Sources in brackets or, if it `is_narrative`, one that is a part of its sentence."""

    sources: list[Cited]
    is_narrative: bool = False


class Broken(Pending):
    fault: Fault


class Computed(Pending):
    """A directive's work. It is given the page's names, and its own children worked out."""

    draft: Callable[["Scope", list["Node"]], Draft]
    is_exercise: bool = False  # then it works its children out itself, once for each variant
    in_question: Callable[["Scope", list["Node"]], Draft] | None = None  # a figure's other draft


class Explore(Pending):
    """Sliders for the step that it stands in. Each child is the label of one."""

    stops: Callable[["Scope"], list[Stops]]


Node: TypeAlias = (
    str
    | (Element | Plain | Step | Heading | Link | Image | Note | NoteMark | Anchor | Tag | Raw)
    | (Quantity | Math | Problem | Figure | Line | Drawing | Theorem | Entry | Listing)
    | (Exercise | Question | Choice | Answer | Slider | Controls | Live)
    | Pending
)
