"""What an expression comes to."""

from chalkup.expressions import functions, operators
from chalkup.expressions.syntax import COMPARISONS, Node, parse
from chalkup.expressions.values import (
    Names,
    Record,
    Tie,
    Value,
    as_number,
    each,
    kind_of,
    listed,
    members,
)
from chalkup.expressions.working import show_work
from chalkup.numbers.number import Number
from chalkup.source.faults import Fault, quote, suggest
from chalkup.source.text import Excerpt


def evaluate(expression: Excerpt, names: Names, part: Node | None = None) -> Value:
    """The value of an expression, or of one part of it. Any fault comes out located."""
    try:
        return _value(part or parse(expression.text), names)
    except Fault as fault:
        raise fault.at(expression.span(*fault.within or ())) from None


def _value(node: Node, names: Names) -> Value:
    try:
        return _apply(node, names)
    except Fault as fault:
        start = node.end - len(node.symbol) if node.kind == "field" else node.start
        fault.within = fault.within or (start, node.end)
        raise


def _apply(node: Node, names: Names) -> Value:
    kind, symbol, operands = node.kind, node.symbol, node.operands
    if kind == "constant":
        return node.constant
    if kind == "name":
        return _named(symbol, names)
    if kind == "call":
        return _call(node, names)
    if kind == "list":
        return listed([_value(operand, names) for operand in operands])
    if kind == "if":
        return _value(operands[0 if _holds(operands[1], names) else 2], names)
    if kind == "field":
        return each(_value(operands[0], names), lambda owner: _record(owner).field(symbol))
    if symbol == "not":
        return not _holds(operands[0], names)
    if symbol in ("and", "or"):
        return (all if symbol == "and" else any)(_holds(operand, names) for operand in operands)
    if kind == "prefix":
        return operators.calculate(symbol, Number(0), _value(operands[0], names))
    left, right = _value(operands[0], names), _value(operands[1], names)
    if kind == "item":
        return _item(left, right)
    if symbol in COMPARISONS:
        return operators.compare(symbol, left, right)
    return operators.calculate(symbol, left, right)


def _holds(node: Node, names: Names) -> bool:
    return operators.truth(_value(node, names))


def _named(name: str, names: Names) -> Value:
    if (value := names.find(name)) is None:
        advice = "define it under `let`, or put text in quotes"
        raise Fault(f"unknown name {quote(name)}", suggest(name, names.known(), advice))
    return value


def _record(value: Value) -> Record:
    if not isinstance(value, Record):
        raise Fault(f"only a row or a table has fields, and this is {kind_of(value)}")
    return value


def _item(owner: Value, key: Value) -> Value:
    if isinstance(owner, Record | Tie):
        return each(owner, lambda one: each(key, _record(one).item))
    values, position = members(owner), as_number(key).value  # one row's field is a column of one
    if position.denominator != 1 or not -len(values) <= position < len(values):
        raise Fault(f"this column's positions run from 0 to {len(values) - 1}")
    return values[int(position)]


def _call(node: Node, names: Names) -> Value:
    callee, *arguments = node.operands
    if callee.kind == "field":
        owner = _record(_value(callee.operands[0], names))
        return owner.call(node.symbol, [_value(argument, names) for argument in arguments])
    if node.symbol not in functions.FUNCTIONS:
        hint = suggest(node.symbol, functions.FUNCTIONS)
        raise Fault(f"unknown function {quote(node.symbol)}", hint, within=(node.start, callee.end))
    if node.symbol != "work":
        return functions.call(node.symbol, [_value(argument, names) for argument in arguments])
    if len(arguments) != 1:
        raise Fault("wrong number of arguments for `work`", "write work(expression)")
    return show_work(arguments[0], lambda part: _value(part, names))
