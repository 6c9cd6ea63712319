"""`explore`: sliders on `let` names."""

import math
from html import escape
from itertools import pairwise

from msgspec import Struct

from chalkup.expressions.printing import spell, to_text
from chalkup.expressions.values import Column, Record, Value, as_number, comparable, members
from chalkup.language.numerals import MINUS
from chalkup.lesson.directives.context import Context
from chalkup.lesson.pieces import Computed
from chalkup.lesson.scope import Scope
from chalkup.markdown.slots import Shown
from chalkup.numbers.number import Form, Number
from chalkup.source import limits
from chalkup.source.faults import Fault, Reported, quote, suggest
from chalkup.source.nodes import Mapping, Node, Scalar
from chalkup.source.text import Span

KEYS = ("label", "from", "to", "step", "values")


class Control(Struct):
    name: str
    span: Span
    title: str  # a template
    values: list[Value]
    labels: list[str]
    start: int


class Explore:
    def __init__(self, keys: Mapping, span: Span, context: Context) -> None:
        self.span, self.context = span, context
        self.controls: list[Control] = []
        self.states = ""  # the name of its file of states, once they are worked out
        if not keys.values:
            raise Fault("this block has no controls", "such as `fn_cost: {from: 1, to: 8}`")
        for name, node in keys.entries():
            with context.report.catching(name.span):
                self.controls.append(_control(name, node, context))
        _check_count(math.prod(len(control.values) for control in self.controls))
        self.index = len(context.slots.pieces)
        self.slot = context.slots.add(Computed(span, self._render))

    def _render(self, scope: Scope) -> Shown:
        sliders = "".join(map(self._slider, self.controls))
        return Shown(
            f'<form class="explore" autocomplete="off" data-group="{self.index}" '
            f'data-states="{self.states}">\n{sliders}'
            f'<button type="reset">{escape(self.context.words("reset"))}</button>'
            '<p class="spoken" role="status"></p></form>'
        )

    def _slider(self, control: Control) -> str:
        label, width = escape(control.labels[control.start]), max(map(len, control.labels)) + 1
        return (
            f"<label><span>{self.context.pieces.html(control.title)}</span> "
            f'<input type="range" data-name="{control.name}" {_range(control)} '
            f'aria-valuetext="{label}">'
            f' <span class="setting" aria-hidden="true" style="width:{width}ch">{label}</span>'
            "</label>\n"
        )


def _check_count(states: int) -> None:
    if states > limits.EXPLORE_STATES:
        count = f"{states:,}" if states < 10**12 else "too many"
        message = f"these controls have {count} states, past the limit of {limits.EXPLORE_STATES:,}"
        raise Fault(message, "use fewer values, or a larger `step`")


def _control(name: Scalar, node: Node, context: Context) -> Control:
    scope = context.scope
    if not scope.is_let(name.text):
        hint = suggest(
            name.text, filter(scope.is_let, scope.known()), "add it to `let` in the front matter"
        )
        raise Fault(f"{quote(name.text)} is not a `let` name", hint)
    keys, own = node.mapping("{from: 1, to: 8}"), scope.find(name.text)
    if not keys.allow(KEYS, context.report):
        raise Reported("this control has a fault")
    values = _listed(keys, scope) if "values" in keys else _stepped(keys, scope)
    if own is None or any(isinstance(value, Column | Record) for value in [own, *values]):
        raise Fault("a control moves over numbers or words, not lists or rows")
    # The page's own value is always a stop, so that the slider starts where the page does.
    stops = {comparable(value): value for value in [*values, own]}
    values = list(stops.values())
    if all(isinstance(value, Number) for value in values):
        values.sort(key=lambda value: as_number(value).value)
    if len(values) < 2:
        raise Fault("a control needs at least two values")
    title = " ".join(map(context.lift, keys.texts_at("label"))) or name.text.replace("_", " ")
    labels = [to_text(value, context.words) for value in values]
    return Control(name.text, name.span, title, values, labels, values.index(own))


def _listed(keys: Mapping, scope: Scope) -> list[Value]:
    for key in ("from", "to", "step"):
        if key in keys:
            raise Fault(f"`{key}` cannot go with `values`", "keep one", keys.keys[key].span)
    return [value for item in keys["values"].items() for value in members(scope.value(item))]


def _stepped(keys: Mapping, scope: Scope) -> list[Value]:
    first, last = scope.number(keys["from"]), scope.number(keys["to"])
    step = scope.number(keys["step"]) if "step" in keys else Number(1)
    if step.value <= 0 or last.value <= first.value:
        raise Fault("`to` must be above `from`, and `step` above 0", "", keys.span)
    count = math.floor(((last - first) / step).settled) + 1
    _check_count(count)
    return [first + step * Number(index) for index in range(count)]


def _range(control: Control) -> str:
    """The slider runs over evenly spaced decimals themselves, and otherwise over positions."""
    numbers = [v for v in control.values if isinstance(v, Number) and v.form is Form.DECIMAL]
    gaps = {(b - a).value for a, b in pairwise(numbers)}
    if len(numbers) < len(control.values) or len(gaps) > 1 or max(map(len, control.labels)) > 12:
        numbers = [Number(position) for position in range(len(control.values))]
    ends = numbers[0], numbers[-1], numbers[1] - numbers[0], numbers[control.start]
    spelled = (spell(Number(number.value)).replace(MINUS, "-") for number in ends)
    return 'min="{}" max="{}" step="{}" value="{}"'.format(*spelled)
