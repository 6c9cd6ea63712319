"""`work`: an expression with its numbers put in."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from inspect import signature

from msgspec.structs import replace

from chalkup.expressions.evaluate import value_in
from chalkup.expressions.function import Function, Names, Unevaluated
from chalkup.expressions.operators import ARITHMETIC
from chalkup.expressions.own import Body, WithNames
from chalkup.expressions.pairing import lined_up
from chalkup.expressions.syntax import Tree, call_name, parse
from chalkup.expressions.values import Column, Derived, Value, Working, as_flag, as_number, members
from chalkup.language.terms import Equation, Negated, Operation, Term
from chalkup.numbers.digits import numeral_of
from chalkup.numbers.figures import is_long
from chalkup.numbers.number import CONSTANTS, Abridged, Form, Number
from chalkup.source import limits
from chalkup.source.faults import Fault

MOST_SPELLED_OUT = 12  # rows of a sum in a statistic's formula


def show_work(whole: Unevaluated) -> Working:
    """`4·2 + 1 = 9`. Rounding the whole, as in work(dec(1/3, 2)), gives `1/3 ≈ 0.33`."""
    if isinstance(value := whole.evaluate(whole.tree), bool):
        raise Fault("`work` writes out a calculation, and this is a test", "give it one side")
    answer, writer = as_number(value), _Writer(whole.names)
    steps, exact = writer.steps(whole.tree)
    if isinstance(steps, Number):
        with suppress(Fault):  # what is too long to write out still has its value
            steps, exact = writer.opened(whole.tree) or (steps, exact)
    return Working(Equation(steps, exact, answer))


def derived(value: Value, tree: Tree, names: Names) -> Value:
    """The value of a `let`, which remembers its calculation."""
    is_looked_up = tree.kind in ("constant", "name", "field", "item")
    if is_looked_up or not isinstance(value, Number) or isinstance(value, Abridged):
        return value
    steps = partial(_Writer(names).steps, tree, opens_a_call=True)
    return Derived(value.value, value.form, value.shown, value.written, value.depth, steps=steps)


class _Writer:
    def __init__(self, names: Names) -> None:
        self.names = names

    def value(self, tree: Tree) -> Value:
        return value_in(tree, self.names)

    def called(self, tree: Tree) -> Function | None:
        return self.names.functions.get(tree.symbol) if tree.calls_a_function else None

    def unrounded(self, tree: Tree) -> Tree:
        called = self.called(tree)
        return tree.operands[1] if called and called.only_prints else tree

    def steps(self, tree: Tree, opens_a_call: bool = False) -> tuple[Term, Number]:
        """The calculation, and what it comes to before any rounding."""
        tree = self.unrounded(tree)
        term = (opens_a_call and self.formula(tree)) or self.term(tree)
        return term, as_number(self.value(tree))

    def opened(self, tree: Tree) -> tuple[Term, Number] | None:
        """What stands behind a lone name, metric or call."""
        value = as_number(self.value(tree := self.unrounded(tree)))
        if formula := self.formula(tree):
            return formula, value
        return value.steps() if isinstance(value, Derived) else None

    def formula(self, tree: Tree) -> Term | None:
        if not (called := self.called(tree)):
            return None
        arguments = list(map(self.value, tree.arguments))
        if called.page and isinstance(body := called.page.find(call_name(called.name)), Body):
            return _Writer(body.names(arguments, called.page)).steps(body.tree)[0]
        if not called.formula:
            return None
        given = signature(called.code).bind(*arguments)
        given.apply_defaults()
        names = WithNames(CONSTANTS | given.arguments, self.names)
        names.functions = {name: f.hides or f for name, f in self.names.functions.items()}
        return _FormulaWriter(names).term(parse(called.formula))

    def term(self, tree: Tree) -> Term:
        operands = tree.operands
        is_arithmetic = tree.kind == "infix" and tree.symbol in ARITHMETIC
        if is_arithmetic and not any(isinstance(self.value(part), Column) for part in operands):
            return Operation(tree.symbol, tuple(map(self.term, operands)))
        if tree.kind == "prefix" and tree.symbol == "-":
            return Negated(self.term(operands[0]))
        if tree.kind == "if":
            return self.term(operands[0 if as_flag(self.value(operands[1])) else 2])
        called = self.called(tree)
        if called and called.notation and (terms := tuple(self.terms(tree.arguments))):
            return called.notation(terms)
        number = as_number(self.value(tree))
        return replace(number, shown=numeral_of(number)) if tree.kind == "constant" else number

    def terms(self, arguments: Sequence[Tree]) -> Iterator[Term]:
        for argument in arguments:
            if not isinstance(value := self.value(argument), Column):
                yield self.term(argument)
            elif len(value.values) > limits.ROWS_DRAWN:
                raise Fault(f"a working cannot list more than {limits.ROWS_DRAWN:,} numbers")
            else:
                yield from map(as_number, members(value))


def _readable(number: Number) -> Number:
    """The sums of real data make fractions such as 4166846250/19, which say less than a decimal."""
    is_unwieldy = not number.shown and numeral_of(number).bottom and is_long(numeral_of(number))
    return Number(number.value, Form.APPROXIMATE) if is_unwieldy else number


class _FormulaWriter(_Writer):
    """A statistic's formula, whose sums are written row by row and whose means are numbers."""

    def __init__(self, whole: WithNames, row: WithNames | None = None) -> None:
        super().__init__(row or whole)
        self.whole = whole

    def value(self, tree: Tree) -> Value:
        called = self.called(tree)
        if called and any(parameter.is_column for parameter in called.parameters):
            return value_in(tree, self.whole)
        return super().value(tree)

    def term(self, tree: Tree) -> Term:
        if tree.calls_a_function and tree.symbol in ("sum", "mean"):
            rows = self.value(inner := tree.arguments[0])
            is_short = isinstance(rows, Column) and len(rows.values) <= MOST_SPELLED_OUT
            if tree.symbol == "mean" or not isinstance(rows, Column) or not is_short:
                return _readable(as_number(self.value(tree)))
            return Operation("+", tuple(writer.term(inner) for writer in self.each_row(rows)))
        term = super().term(tree)
        return _readable(term) if isinstance(term, Number) else term

    def each_row(self, rows: Column) -> Iterator["_FormulaWriter"]:
        given = {name: lined_up(value, rows) for name, value in self.whole.values.items()}
        for at in range(len(rows.values)):
            cells = {n: v.values[at] for n, v in given.items() if isinstance(v, Column)}
            yield _FormulaWriter(self.whole, WithNames(cells, self.whole))
