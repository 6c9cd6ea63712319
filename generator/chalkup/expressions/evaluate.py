"""What an expression comes to."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from chalkup.expressions import operators
from chalkup.expressions.filtering import where
from chalkup.expressions.function import Names, Unevaluated
from chalkup.expressions.pairing import row_by_row
from chalkup.expressions.pooling import as_a_column, in_each_row
from chalkup.expressions.syntax import COMPARISONS, Tree, parse
from chalkup.expressions.values import (
    Column,
    Record,
    Tie,
    Value,
    as_number,
    kind_of,
    listed,
    members,
)
from chalkup.numbers.number import CONSTANTS, Number
from chalkup.source.faults import Fault, quote, suggest
from chalkup.source.text import Excerpt

Kept = dict[int, Value | None]  # by the identity of a part: its value, once it is known


def evaluate(expression: Excerpt, names: Names, part: Tree | None = None) -> Value:
    """The value of an expression, or of one part of it. Any fault comes out located."""
    return _Evaluator(names, {}).whole(expression, part)


def value_in(tree: Tree, names: Names) -> Value:
    """For a part of a larger piece of work: faults have no place yet, and may wait in rows."""
    return _Evaluator(names, {}).value(tree)


def unknown_name(name: str, known: Iterable[str]) -> Fault:
    advice = "define it under `let`, or put text in quotes"
    return Fault(f"unknown name {quote(name)}", suggest(name, known, advice))


def parsed(expression: Excerpt) -> Tree:
    try:
        return parse(expression.text)
    except Fault as fault:
        raise fault.at(expression.span(*fault.within or ())) from None


class Repeated:
    """An expression for every row, whose parts that are the same in each are worked out once."""

    def __init__(self, expression: Excerpt, varies: Callable[[str], bool]) -> None:
        self.expression, self.tree = expression, parsed(expression)
        self._kept: Kept = dict.fromkeys(map(id, _constant_parts(self.tree, varies)))

    def value(self, names: Names) -> Value:
        return _Evaluator(names, self._kept).whole(self.expression, self.tree)


def _constant_parts(tree: Tree, varies: Callable[[str], bool]) -> Iterator[Tree]:
    if any(map(varies, tree.names())):
        for operand in tree.arguments:
            yield from _constant_parts(operand, varies)
    else:
        yield tree


class _Evaluator:
    def __init__(self, names: Names, kept: Kept, is_in_summary: bool = False) -> None:
        self.names, self.kept, self.is_in_summary = names, kept, is_in_summary

    def whole(self, expression: Excerpt, part: Tree | None) -> Value:
        try:
            return self.sound(part or parse(expression.text))
        except Fault as fault:
            raise fault.at(expression.span(*fault.within or ())) from None

    def sound(self, tree: Tree) -> Value:
        """The value, in none of whose rows there may be a fault."""
        if isinstance(value := self.value(tree), Column):
            value.raise_any_fault()
        return value

    def value(self, tree: Tree) -> Value:
        if self.kept and (known := self.kept.get(id(tree))) is not None:
            return known
        try:
            value = self._apply(tree)
        except Fault as fault:
            fault.within = fault.within or tree.place
            raise
        if isinstance(value, Column):
            for waiting in value.faults.values():
                waiting.within = waiting.within or tree.place
        if self.kept and id(tree) in self.kept:
            self.kept[id(tree)] = value
        return value

    def _apply(self, tree: Tree) -> Value:
        kind, symbol, operands = tree.kind, tree.symbol, tree.operands
        if kind == "constant":
            return tree.constant
        if kind == "name":
            return self._named(symbol)
        if kind == "call":
            return self._call(tree)
        if kind == "list":
            return listed(list(map(_Evaluator(self.names, self.kept).sound, operands)))
        if kind == "if":
            yes, test, no = (partial(self.value, operand) for operand in operands)
            return operators.choose(test(), yes, no)
        first = self.value(operands[0])
        if kind == "field":
            if self.is_in_summary and isinstance(first, Tie):
                first = Tie(first.values, first.among, is_spread=True)
            return row_by_row(lambda owner: _record(owner).field(symbol), first)
        if symbol == "not":
            return operators.negate(first)
        if symbol in ("and", "or"):
            join = operators.both if symbol == "and" else operators.either
            return join(first, partial(self.value, operands[1]))
        if kind == "prefix":
            return operators.calculate(symbol, Number(0), first)
        if kind == "item":
            return _item(first, self.value(operands[1]))
        if symbol == "where":
            return where(first, self.value(operands[1]))
        operate = operators.compare if symbol in COMPARISONS else operators.calculate
        return operate(symbol, first, self.value(operands[1]))

    def _named(self, name: str) -> Value:
        if (value := self.names.find(name)) is not None:
            return value
        if name not in CONSTANTS:
            raise unknown_name(name, self.names.known())
        return CONSTANTS[name]

    def _call(self, tree: Tree) -> Value:
        callee, *arguments = tree.operands
        if not tree.calls_a_function:
            owner = _record(self.value(callee.operands[0]))
            return owner.call(tree.symbol, list(map(self.sound, arguments)))
        functions = self.names.functions
        if not (function := functions.get(tree.symbol)):
            hint = suggest(tree.symbol, functions)
            raise Fault(f"unknown function {quote(tree.symbol)}", hint, within=callee.place)
        if len(arguments) not in function.arity:
            message = f"wrong number of arguments for `{function.name}`"
            raise Fault(message, f"write {function.usage}")
        if function.is_lazy:
            return function.apply(*(Unevaluated(a, self.sound, self.names) for a in arguments))
        if tree.is_by_row and not function.page:
            return in_each_row(function, list(map(self.value, arguments)))
        if function.is_summary:
            # In mean(a.best.total, b.best.total), each tie is one of the values.
            inside = _Evaluator(self.names, self.kept, is_in_summary=len(arguments) == 1)
            columns = function.columns_among(len(arguments))
            values = (
                as_a_column(one, inside.value) if at in columns else inside.value(one)
                for at, one in enumerate(arguments)
            )
            return function.apply(*values)
        return function.apply(*map(self.value, arguments))


def _record(value: Value) -> Record:
    if not isinstance(value, Record):
        raise Fault(f"only a row or a table has fields, and this is {kind_of(value)}")
    return value


def _item(owner: Value, key: Value) -> Value:
    if isinstance(owner, (Record, Tie)):
        return row_by_row(lambda one: row_by_row(_record(one).item, key), owner)
    values, position = members(owner), as_number(key).value  # one row's field is a column of one
    if position.denominator != 1 or not -len(values) <= position < len(values):
        raise Fault(f"this column's positions run from 0 to {len(values) - 1}")
    return values[int(position)]
