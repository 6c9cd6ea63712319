"""`lines`: straight lines across a plot, such as `{y: 0}` or `diagonal`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, NamedTuple

from chalkup.directives.context import Context
from chalkup.directives.framing.view import coordinate
from chalkup.directives.keys import Key
from chalkup.drawing.rules import Rule
from chalkup.expressions.values import Value
from chalkup.language.words import Words
from chalkup.numbers.number import Number
from chalkup.source import nodes as yaml
from chalkup.source.faults import Fault, Reported
from chalkup.source.text import Span
from chalkup.source.yaml_shield import Shape

KINDS = "`{x: 5}`, `{y: 0}` or `diagonal`"
LINE_WORDS = {
    "line_at": "A line marks where {axis} is {value}.",
    "line_named": "A line marks {label}, where {axis} is {value}.",
    "line_diagonal": "A diagonal marks where the two are equal.",
}


class Line(NamedTuple):
    axis: str  # x, y or diagonal
    value: Number
    label: str
    span: Span

    def rule(self, computed: bool) -> Rule:
        return Rule(self.axis, coordinate(self.value), self.label, computed)


def _line(node: yaml.Node, context: Context) -> Line:
    if not isinstance(node, yaml.Mapping):
        if node.scalar().text != "diagonal":
            raise Fault("this is not a line", f"write {KINDS}", node.span)
        return Line("diagonal", Number(0), "", node.span)
    if not node.allow(("x", "y", "label"), context.scope.report):
        raise Reported("this line has a fault")
    if ("x" in node) == ("y" in node):
        raise Fault("a line has either `x` or `y`", f"write {KINDS}", node.span)
    axis, label = "x" if "x" in node else "y", " ".join(map(context.text, node.texts_at("label")))
    return Line(axis, context.scope.number(node[axis]), label, node.span)


Lines = Annotated[
    Sequence[Line],
    Key(
        lambda node, context: [_line(item, context) for item in node.items()],
        Shape(sentences_at=("label",)),
    ),
]


def only_on(axes: Sequence[str], lines: Sequence[Line], why: str) -> None:
    for line in (line for line in lines if line.axis not in axes):
        raise Fault(f"this line cannot be drawn, since {why}", "", line.span)


def described(
    lines: Sequence[Line], titles: Mapping[str, str], words: Words, printed: Callable[[Value], str]
) -> list[str]:
    def about(line: Line) -> str:
        key = (
            "line_diagonal"
            if line.axis == "diagonal"
            else f"line_{'named' if line.label else 'at'}"
        )
        axis = titles.get(line.axis) or line.axis
        return words(key, axis=axis, value=printed(line.value), label=line.label)

    return list(map(about, lines))
