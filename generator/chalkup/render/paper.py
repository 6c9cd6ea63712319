"""An exercise on paper, where it is ordinary text: with its answer, or with room to find it."""

from fractions import Fraction

from msgspec.structs import replace

from chalkup.document.marking import as_asked, numeral_like
from chalkup.document.nodes import (
    Answer,
    Choice,
    Element,
    Exercise,
    Figure,
    Key,
    Node,
    Quantity,
    Question,
)
from chalkup.language.words import Words
from chalkup.numbers.digits import as_fraction, in_style
from chalkup.numbers.number import Number
from chalkup.numbers.numeral import Numeral, Style
from chalkup.render.forms import instruction, marks_of

LONGEST_DENOMINATOR = 10**20


def printed(node: Exercise, words: Words, number: int | None = None) -> Node:
    """One with a `number` is on a worksheet, which always shows the marks."""
    parts = node.children
    choices = [part for part in parts if isinstance(part, Choice)]
    title = [words("question", number=number)] if number else []
    title += [marks_of(node, words)] if number or node.marks != 1 else []
    shown: list[Node] = [_classed("question-title", " ".join(title))] if title else []
    shown += [_classed("ask", *q.children, tag="div") for q in parts if isinstance(q, Question)]
    shown += [part for part in parts if isinstance(part, Figure)]
    if how := instruction(node, words):
        shown.append(_classed("how", how))
    shown += [_choice(choice, at, words) for at, choice in enumerate(choices)]
    if node.key or any(choice.is_right for choice in choices):
        shown.append(_classed("key", Element([words("answer")], "b"), " ", *_answer(node, words)))
    else:
        shown += _room(node, words, is_typed=not choices)
    for part in parts:
        if isinstance(part, Answer) and part.role in ("hint", "solution"):
            summary = Element([words(part.role)], "summary")
            shown.append(_classed(part.role, summary, *part.children, tag="details"))
    return _classed("exercise printed", *shown, tag="div")


def _classed(name: str, *children: Node, tag: str = "p") -> Element:
    return Element(list(children), tag, {"class": name})


def _letter(at: int, words: Words) -> str:
    letters = words("choice_letters").split()
    if not letters:
        return f"({at + 1})"
    rounds, place = divmod(at, len(letters))
    return f"({letters[place] * (rounds + 1)})"


def _choice(choice: Choice, at: int, words: Words) -> Node:
    box = _classed("box", "✓" * choice.is_right, tag="span")
    letter, text = Element([_letter(at, words)], "span"), Element(choice.children, "span")
    return _classed("option", box, " ", letter, " ", text, tag="div")


def _room(node: Exercise, words: Words, is_typed: bool) -> list[Node]:
    size = {"class": "room", "style": f"--marks:{node.marks if is_typed else 0:g}"}
    line = _classed("blank", words("answer"), _classed("rule", tag="span"), node.unit)
    return [Element([], "div", size), *[line] * is_typed]


def _answer(node: Exercise, words: Words) -> list[Node]:
    """As the question asks for it, then exactly, and then how far off an answer may be."""
    if not node.key:
        choices = (part for part in node.children if isinstance(part, Choice))
        return [words.listed(_letter(at, words) for at, one in enumerate(choices) if one.is_right)]

    def amount(numeral: Numeral) -> list[Node]:
        if node.unit == "%" and not numeral.bottom:
            percentage = in_style(replace(numeral, after="%"), Style(separators=numeral.separators))
            return [Element([Quantity(percentage)], "bdi", {"dir": "ltr"})]
        space = "" if not node.unit or (node.unit == "°" and not numeral.bottom) else "\xa0"
        return [Element([Quantity(numeral)], "bdi", {"dir": "ltr"}), space + node.unit]

    exact = _exact(node.key)
    asked = exact if node.precision.kind == "exact" else as_asked(node)
    shown: list[Node] = [Element(amount(asked), "b")]
    if exact != asked and not _is_exactly(asked, node.key):
        shown += [f" ({words('exactly')} ", *amount(exact), ")"]
    if tolerance := Fraction(node.key.tolerance):
        shown += [f" · {words('tolerance')} ±", *amount(numeral_like(node.key, Number(tolerance)))]
    return shown


def _is_exactly(decimal: Numeral, key: Key) -> bool:
    value = Fraction(f"{decimal.whole}.{decimal.decimals or 0}")
    return not (decimal.bottom or decimal.power) and value == abs(Fraction(key.exact))


def _exact(key: Key) -> Numeral:
    """A fraction that prose would cut short is written out. An irrational number cannot be."""
    value = Fraction(key.exact)
    is_fraction = key.numeral.is_cut and value.denominator <= LONGEST_DENOMINATOR
    fraction = Number(value, shown=as_fraction(value))
    return numeral_like(key, fraction) if is_fraction else key.numeral
