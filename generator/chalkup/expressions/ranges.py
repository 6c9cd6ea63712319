"""Ranges such as `0..6` and `0..1 step 0.25`. They are exact, and include both ends."""

import math

from msgspec import Struct

from chalkup.expressions.evaluate import evaluate
from chalkup.expressions.function import Names
from chalkup.expressions.printing import spell
from chalkup.expressions.values import as_number
from chalkup.numbers.number import Number
from chalkup.source import limits
from chalkup.source.faults import Fault, located
from chalkup.source.nodes import Node, Scalar
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt, Span

DOTS = regex(r"""(?:[^.'"]|'[^']*'|"[^"]*"|\.(?!\.))++(\.\.+)""")
STEP = regex(r"(?<=[\w)\]])\s+step\b")  # after a value, where it cannot be a name


class Range(Struct, frozen=True):
    """`step` is None if none was typed, which counts in ones."""

    first: Number
    last: Number
    step: Number | None
    span: Span

    def size(self) -> int:
        """How many values it has. There is no limit on this, nor on `at`."""
        steps = ((self.last - self.first) / (self.step or Number(1))).settled
        if steps < 0:
            ends = f"from {spell(self.first)} to {spell(self.last)}"
            hint = "swap the ends, or give a `step` of the other sign"
            raise Fault(f"these steps never lead {ends}", hint, self.span)
        return math.floor(steps) + 1

    def at(self, position: int) -> Number:
        return self.first + (self.step or Number(1)) * Number(position)

    def values(self) -> list[Number]:
        with located(self.span):
            return list(map(self.at, range(checked_size(self.size()))))


def checked_size(size: int) -> int:
    if size > limits.RANGE_VALUES:
        message = f"this is past the limit of {limits.RANGE_VALUES:,} values"
        raise Fault(message, "use nearer ends, or a larger `step`")
    return size


def is_range(node: Node) -> bool:
    return isinstance(node, Scalar) and bool(DOTS.match(node.text))


def read_range(node: Node, names: Names) -> Range:
    """Its ends and its step may be expressions."""
    if not isinstance(node, Scalar) or not (dots := DOTS.match(node.text)):
        raise Fault("a range goes here", "such as `0..6` or `0..1 step 0.25`", node.span)
    typed, end = node.excerpt, len(node.text)
    if len(dots[1]) > 2:
        raise Fault("a range has two dots", "such as `0..5` or `0..0.5`", typed.span(*dots.span(1)))
    word = STEP.search(node.text, dots.end())
    first = _number(typed.cut(0, dots.start(1)), names)
    last = _number(typed.cut(dots.end(), word.start() if word else end), names)
    step = _number(typed.cut(word.end(), end), names) if word else None
    if step and not step.value:
        raise Fault("a `step` cannot be 0", "", node.span)
    return Range(first, last, step, node.span)


def _number(typed: Excerpt, names: Names) -> Number:
    with located((typed := typed.strip()).span()):
        return as_number(evaluate(typed, names))
