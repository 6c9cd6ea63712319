"""What each value has on its left and right once it is typeset.

Whatever is not known to stand clear of a value counts as a factor, so doubt brings brackets.
"""

from enum import Enum, auto

from msgspec import Struct

from chalkup.source.patterns import regex
from chalkup.tex.commands import STACKED, TEXT_COMMANDS, WRAPPERS
from chalkup.tex.tokens import Reader, Token, Val, is_command


class Edge(Enum):
    CLEAR = auto()  # a relation, a comma, a wide space, or the inner side of a bracket
    PLUS = auto()
    MINUS = auto()
    TIMES = auto()
    OVER = auto()
    FACTOR = auto()
    DIGIT = auto()
    SCRIPT = auto()  # or a factorial's mark, which binds as tightly


class Place(Struct, frozen=True):
    before: Edge | Val
    after: Edge
    in_text: bool


class Item(Struct, frozen=True):
    left: Edge
    right: Edge | Val
    in_text: bool = False


CLEAR, FACTOR = Item(Edge.CLEAR, Edge.CLEAR), Item(Edge.FACTOR, Edge.FACTOR)
OPENER, CLOSER = Item(Edge.FACTOR, Edge.CLEAR), Item(Edge.CLEAR, Edge.FACTOR)
ITEMS = {
    token: item
    for item, tokens in {
        Item(Edge.PLUS, Edge.PLUS): "+",
        Item(Edge.MINUS, Edge.MINUS): r"- − ± ∓ \pm \mp",
        Item(Edge.TIMES, Edge.TIMES): r"* · ⋅ × \cdot \times \ast",
        Item(Edge.OVER, Edge.OVER): r"÷ / \div \bmod",
        Item(Edge.SCRIPT, Edge.FACTOR): "! ' ′ ° ⁰ ¹ ² ³ ⁴ ⁵ ⁶ ⁷ ⁸ ⁹ ⁺ ⁻ ⁿ ⁱ",
        OPENER: r"( [ \{ \lbrace \lbrack \langle \lfloor \lceil \lvert \lVert",
        CLOSER: r") ] \} \rbrace \rbrack \rangle \rfloor \rceil \rvert \rVert",
        CLEAR: r"""
            = < > , ; : & ≤ ≥ ≠ ≈ ≡ ∈ → ⇒ \quad \qquad \cr \hline \over \choose \atop \colon \mid
            \le \leq \leqslant \ge \geq \geqslant \ne \neq \lt \gt \ll \gg \approx \equiv \sim
            \simeq \cong \propto \coloneqq \in \notin \to \gets \mapsto \implies \iff \rightarrow
            \leftarrow \Rightarrow \Leftarrow \Leftrightarrow \Longrightarrow \therefore
            \land \lor \pmod \dots \ldots \cdots
            """,
    }.items()
    for token in tokens.split()
}
BARS = {"|", r"\|", r"\vert", r"\Vert"}
SPACES = {" ", "~", r"\ ", r"\,", r"\;", r"\:", r"\!", r"\enspace", r"\thinspace"}
UNSEEN = regex(r"\\(?:[a-z]+style|bf|it|rm|sf|tt|(?:no)?limits|[bB]igg?m?|middle|nonumber)")
SIZED = regex(r"\\(?:(left|[bB]igg?l)|right|[bB]igg?r)")
UNSEEN_ARGUMENT = {r"\color", r"\hspace", r"\phantom", r"\hphantom", r"\vphantom", r"\label"}
HAS_COLUMNS = ("array", "darray", "subarray", "alignat", "alignat*", "alignedat")


def places_of(tokens: list[Token]) -> dict[Val, list[Place]]:
    """A macro may put one value in several places."""
    places: dict[Val, list[Place]] = {}
    _Line(places).read(tokens, in_text=False).finish()
    return places


class _Line:
    """Things side by side. Braces and fonts are seen through; a script is a line of its own."""

    def __init__(self, places: dict[Val, list[Place]]) -> None:
        self.places = places
        self.items = [CLEAR]
        self.open_bars = [0]  # inside each open bracket

    def finish(self) -> None:
        items = [*self.items, CLEAR]
        for before, item, after in zip(items, items[1:], items[2:], strict=False):
            if isinstance(item.right, Val):
                place = Place(before.right, after.left, item.in_text)
                self.places.setdefault(item.right, []).append(place)

    def read(self, tokens: list[Token] | None, in_text: bool) -> "_Line":
        reader = Reader(tokens or [])
        while token := reader.take():
            if isinstance(token, Val):
                self.items.append(Item(Edge.FACTOR, token, in_text))
            elif token in ("$", r"\(", r"\)"):
                in_text = not in_text
            elif token in SPACES:
                self.items += [CLEAR] if in_text else []
            elif is_command(token):
                self._command(token, reader, in_text)
            elif token in ("^", "_"):
                script = self._apart(reader.argument(), in_text)
                self.items.append(Item(Edge.SCRIPT, _right_edge(script)))
            elif token not in ("{", "}"):
                self._symbol(token)
        return self

    def _command(self, command: str, reader: Reader, in_text: bool) -> None:
        if command in WRAPPERS:
            for _ in range(WRAPPERS[command] - 1):
                self._apart(reader.argument(), in_text)
            self.read(reader.argument(), in_text or command in TEXT_COMMANDS)
            if command.endswith("brace") and (reader.accept("_") or reader.accept("^")):
                self._apart(reader.argument(), in_text)
            elif command in TEXT_COMMANDS and reader.peek() in (r"\ ", "~", r"\;"):
                self.items.append(CLEAR)
        elif command in STACKED:
            index = reader.option() if command == r"\sqrt" else None
            self._apart(index, in_text)
            parts = [self._apart(reader.argument(), in_text) for _ in range(STACKED[command])]
            # After a whole number, a fraction of numbers would make a mixed number.
            mixes = command.endswith("frac") and all(map(_is_numeric, parts))
            self.items.append(Item(Edge.DIGIT if mixes else Edge.FACTOR, _right_edge(parts[-1])))
        elif command in UNSEEN_ARGUMENT or command == r"\tag":
            reader.accept("*")
            self._apart(reader.argument(), in_text or command == r"\tag")
        elif command in (r"\begin", r"\end"):
            name = "".join(map(str, reader.argument() or []))
            if command == r"\begin" and name in HAS_COLUMNS:
                reader.argument()
            self._add(OPENER if command == r"\begin" else CLOSER)
        elif command == "\\\\":
            self._apart(reader.option() if reader.peek() == "[" else None, in_text)
            self.items.append(CLEAR)
        elif sized := SIZED.fullmatch(command):
            reader.argument()
            self._add(OPENER if sized[1] else CLOSER)
        elif not UNSEEN.fullmatch(command):
            self._symbol(command)

    def _apart(self, tokens: list[Token] | None, in_text: bool) -> list[Token]:
        if tokens:
            _Line(self.places).read(tokens, in_text).finish()
        return tokens or []

    def _symbol(self, token: str) -> None:
        if token in BARS:
            follows_term = self.items[-1].right not in (
                Edge.CLEAR,
                Edge.PLUS,
                Edge.MINUS,
                Edge.TIMES,
            )
            closes = follows_term and self.open_bars[-1] > 0
            self.open_bars[-1] += -1 if closes else 1
            self.items.append(CLOSER if closes else OPENER)
        else:
            self._add(
                ITEMS.get(token, Item(Edge.DIGIT, Edge.DIGIT) if token.isnumeric() else FACTOR)
            )

    def _add(self, item: Item) -> None:
        self.items.append(item)
        if item == OPENER:
            self.open_bars.append(0)
        elif item == CLOSER:
            self.open_bars = self.open_bars[:-1] or [0]


def _is_numeric(tokens: list[Token]) -> bool:
    return not any(isinstance(t, str) and len(t) == 1 and t.isalpha() for t in tokens) and any(
        isinstance(token, Val) or token.isdigit() for token in tokens
    )


def _right_edge(tokens: list[Token]) -> Edge:
    return Edge.DIGIT if _is_numeric(tokens[-1:]) else Edge.FACTOR
