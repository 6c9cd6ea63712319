"""`work`: an expression with its numbers put in."""

from collections.abc import Iterator, Sequence

from chalkup.expressions.function import Function, Unevaluated
from chalkup.expressions.operators import ARITHMETIC
from chalkup.expressions.syntax import Tree
from chalkup.expressions.values import Column, Working, as_flag, as_number, members
from chalkup.language.terms import Negated, Operation, Term, written
from chalkup.numbers.digits import numeral_of
from chalkup.source import limits
from chalkup.source.faults import Fault


def show_work(whole: Unevaluated) -> Working:
    """`4·2 + 1 = 9`. Rounding the whole, as in work(dec(1/3, 2)), gives `1/3 ≈ 0.33`."""
    tree, evaluate, _ = whole
    result = as_number(evaluate(tree))
    if (called := _called(tree, whole)) and called.only_prints:
        tree = tree.operands[1]
    steps, answer = _term(tree, whole), numeral_of(result)
    if written(steps).text == written(answer).text:
        return Working(answer)
    is_exact = as_number(evaluate(tree)).settled == result.settled
    return Working(Operation("=" if is_exact else "≈", (steps, answer)))


def _called(tree: Tree, whole: Unevaluated) -> Function | None:
    return whole.functions.get(tree.symbol) if tree.calls_a_function else None


def _term(tree: Tree, whole: Unevaluated) -> Term:
    operands, evaluate = tree.operands, whole.evaluate
    is_arithmetic = tree.kind == "infix" and tree.symbol in ARITHMETIC
    if is_arithmetic and not any(isinstance(evaluate(part), Column) for part in operands):
        return Operation(tree.symbol, tuple(_term(part, whole) for part in operands))
    if tree.kind == "prefix" and tree.symbol == "-":
        return Negated(_term(operands[0], whole))
    if tree.kind == "if":
        return _term(operands[0 if as_flag(evaluate(operands[1])) else 2], whole)
    if (called := _called(tree, whole)) and called.notation:
        return called.notation(tuple(_terms(operands[1:], whole)))
    return numeral_of(as_number(evaluate(tree)))


def _terms(arguments: Sequence[Tree], whole: Unevaluated) -> Iterator[Term]:
    for argument in arguments:
        if not isinstance(value := whole.evaluate(argument), Column):
            yield _term(argument, whole)
        elif len(value.values) > limits.ROWS_DRAWN:
            raise Fault(f"a working cannot list more than {limits.ROWS_DRAWN:,} numbers")
        else:
            yield from (numeral_of(as_number(member)) for member in members(value))
