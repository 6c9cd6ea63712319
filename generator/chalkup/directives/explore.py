"""`explore`: sliders on `let` names."""

import math
from functools import partial

from chalkup.directives.protocol import Block, Directive
from chalkup.document.nodes import Asset, Explore, Node, Plain, Stops
from chalkup.expressions.printing import to_text
from chalkup.expressions.scope import Scope
from chalkup.expressions.values import Column, Record, Value, as_number, comparable, members
from chalkup.language.words import Words
from chalkup.numbers.number import Number
from chalkup.source import limits
from chalkup.source import nodes as yaml
from chalkup.source.faults import Fault, Reported, quote, suggest
from chalkup.source.yaml_shield import Shape

KEYS = ("label", "from", "to", "step", "values")


def _expand(block: Block) -> list[Node]:
    if not block.keys.values:
        raise Fault("this block has no controls", "such as `fn_cost: {from: 1, to: 8}`")
    labels: list[Node] = []
    for name, node in block.keys.entries():
        typed = node.mapping("{from: 1, to: 8}").texts_at("label")
        words = [part for text in typed for part in block.page.reader.text(text)]
        labels.append(Plain(words or [name.text.replace("_", " ")]))
    return [Explore(labels, block.span, partial(_controls, block.keys, block.page.words))]


def _controls(keys: yaml.Mapping, words: Words, scope: Scope) -> list[Stops]:
    controls = []
    for name, node in keys.entries():
        with scope.report.catching(name.span):
            controls.append(_stops(name, node.mapping(), scope, words))
    if len(controls) < len(keys.values):
        raise Reported("one of these controls has a fault")
    _check_count(math.prod(len(control.values) for control in controls))
    return controls


explore = Directive(
    "explore",
    _controls,
    _expand,
    parameters={},
    shapes={},
    assets=[Asset("explore.css"), Asset("drawn-states.js"), Asset("explore.js")],
    any_key=Shape(sentences_at=("label",)),
)


def _check_count(states: int) -> None:
    if states > limits.EXPLORE_STATES:
        count = f"{states:,}" if states < 10**12 else "too many"
        message = f"these controls have {count} states, past the limit of {limits.EXPLORE_STATES:,}"
        raise Fault(message, "use fewer values, or a larger `step`")


def _stops(name: yaml.Scalar, keys: yaml.Mapping, scope: Scope, words: Words) -> Stops:
    if not scope.is_let(name.text):
        advice = "add it to `let` in the front matter"
        hint = suggest(name.text, filter(scope.is_let, scope.known()), advice)
        raise Fault(f"{quote(name.text)} is not a `let` name", hint)
    own = scope.find(name.text)
    if not keys.allow(KEYS, scope.report):
        raise Reported("this control has a fault")
    values = _listed(keys, scope) if "values" in keys else _stepped(keys, scope)
    if own is None or any(isinstance(value, Column | Record) for value in [own, *values]):
        raise Fault("a control moves over numbers or words, not lists or rows")
    # The page's own value is always a stop, so that the slider starts where the page does.
    values = list({comparable(value): value for value in [*values, own]}.values())
    if all(isinstance(value, Number) for value in values):
        values.sort(key=lambda value: as_number(value).value)
    if len(values) < 2:
        raise Fault("a control needs at least two values")
    labels = [to_text(value, words) for value in values]
    if len(set(labels)) < len(labels):  # rounding would make two stops look the same
        labels = [to_text(value, words.unrounded) for value in values]
    return Stops(name.text, name.span, values, labels, values.index(own))


def _listed(keys: yaml.Mapping, scope: Scope) -> list[Value]:
    for key in keys.only(("from", "to", "step")).keys.values():
        raise Fault(f"`{key.text}` cannot go with `values`", "keep one", key.span)
    return [value for item in keys["values"].items() for value in members(scope.value(item))]


def _stepped(keys: yaml.Mapping, scope: Scope) -> list[Value]:
    first, last = scope.number(keys["from"]), scope.number(keys["to"])
    step = scope.number(keys["step"]) if "step" in keys else Number(1)
    if step.value <= 0 or last.value <= first.value:
        raise Fault("`to` must be above `from`, and `step` above 0", "", keys.span)
    count = math.floor(((last - first) / step).settled) + 1
    _check_count(count)
    return [first + step * Number(index) for index in range(count)]
