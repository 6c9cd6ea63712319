"""An expression in one variable as steps in floating point, which are quick enough to draw with.

Nothing that a reader reads comes from here. A step that floats cannot be trusted with gives NaN,
and the caller then works that point out exactly.
"""

import math
import operator
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from functools import partial

from chalkup.expressions.evaluate import value_in
from chalkup.expressions.function import Function, Names
from chalkup.expressions.operators import ORDERINGS
from chalkup.expressions.own import Body
from chalkup.expressions.syntax import Tree, call_name
from chalkup.expressions.values import Value, as_number, number_in
from chalkup.numbers.number import Number, from_decimal
from chalkup.source.faults import Fault

NAN = math.nan
LEAST_KEPT = 1e-9  # of a float's 16 digits, this leaves 7
Step = Callable[..., float]


def _divide(a: float, b: float) -> float:
    return NAN if math.isinf(b) and abs(a) > 1e100 else a / b


def _normal_density(gap: float, sd: float = 1) -> float:
    return math.exp(-0.5 * (gap / sd) ** 2) / (sd * math.sqrt(math.tau)) if sd > 0 else NAN


def _normal_share(gap: float, sd: float = 1) -> float:
    return math.erfc(-gap / sd / math.sqrt(2)) / 2 if sd > 0 else NAN


def _choose(yes: float, test: float, no: float) -> float:
    return yes if test == 1 else no if test == 0 else NAN


PREFIXES: dict[str, Step] = {"-": operator.neg, "+": float, "not": operator.not_}
OPERATORS: dict[str, Step] = {"*": operator.mul, "/": _divide, "^": math.pow}
TESTS: dict[str, Step] = {**ORDERINGS, "==": operator.eq, "!=": operator.ne}
# Any other function is called as it is. Those about a mean take the distance from it.
ABOUT_A_MEAN: dict[str, Step] = {"norm_pdf": _normal_density, "norm_cdf": _normal_share}
FUNCTIONS: dict[str, Step] = {
    **{name: getattr(math, name) for name in ("sqrt", "log", "sin", "cos", "tan", "floor", "ceil")},
    "abs": abs,
    "exp": lambda x: math.inf if x > 709 else math.exp(x),
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
}


class _NotPlain(Exception):
    """The variable meets a column, a row or some text."""


def exact(x: float) -> Number:
    return from_decimal(Decimal(repr(x)))


def rough(value: Value) -> float:
    number = as_number(value).value
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


class Estimate:
    """Each step fills a slot from earlier ones, and the variable is in the first."""

    def __init__(self, tree: Tree, variable: str, page: Names) -> None:
        self._page, self._start = page, [NAN]
        self._steps: list[tuple[int, Step, tuple[int, ...]]] = []
        self._sums: list[tuple[int, int]] = []  # the slot of each, and of its first term
        try:
            self._result = self._slot(tree, {variable: 0}, page)
        except _NotPlain:
            self._result = self._constant(NAN)

    def value(self, x: float) -> float:
        """A sum that nearly cancels loses digits, and sums of such sums lose more."""
        slots, kept = self._slots(x), 1.0
        for total, term in self._sums:
            if abs(slots[total]) < abs(slots[term]):
                kept *= abs(slots[total] / slots[term])
        return slots[self._result] if kept > LEAST_KEPT else NAN

    def sums(self, x: float) -> list[float]:
        """Its sums and differences. A narrow peak, a pole or a jump lies where one passes zero."""
        slots = self._slots(x)
        return [slots[at] for at, _ in self._sums]

    def _slots(self, x: float) -> list[float]:
        slots = self._start.copy()
        slots[0] = x
        for at, step, operands in self._steps:
            given = [slots[operand] for operand in operands]
            try:  # noqa: SIM105, since this is the inner loop
                slots[at] = step(*given) if step is _choose or not math.isnan(sum(given)) else NAN
            except (ArithmeticError, ValueError, Fault):
                pass
        return slots

    def _constant(self, value: float) -> int:
        self._start.append(value)
        return len(self._start) - 1

    def _step(self, step: Step, *operands: int) -> int:
        self._steps.append((at := self._constant(NAN), step, operands))
        return at

    def _sum(self, symbol: str, left: int, right: int) -> int:
        at = self._step(operator.add if symbol == "+" else operator.sub, left, right)
        self._sums.append((at, left))
        return at

    def _slot(self, tree: Tree, varying: dict[str, int], names: Names) -> int:
        if varying.keys().isdisjoint(tree.names()):
            with suppress(Fault):  # it counts only if some point takes this branch
                if (number := number_in(value_in(tree, names))) is None:
                    raise _NotPlain
                return self._constant(rough(number))
            return self._constant(NAN)
        kind, symbol = tree.kind, tree.symbol
        if kind == "name":
            return varying[symbol]
        if tree.calls_a_function:
            return self._call(tree, varying, names)
        slots = [self._slot(operand, varying, names) for operand in tree.operands]
        if kind == "if":
            return self._step(_choose, *slots)
        if kind == "prefix":
            return self._step(PREFIXES[symbol], *slots)
        if symbol in ("+", "-"):
            return self._sum(symbol, *slots)
        if symbol in TESTS:
            return self._step(TESTS[symbol], self._sum("-", *slots), self._constant(0))
        if kind == "infix" and symbol in ("and", "or"):
            test, other = slots
            return self._step(
                _choose, *((other, test, test) if symbol == "and" else (test, *slots))
            )
        if symbol in OPERATORS:
            return self._step(OPERATORS[symbol], *slots)
        raise _NotPlain

    def _call(self, tree: Tree, varying: dict[str, int], names: Names) -> int:
        name, function = tree.symbol, names.functions.get(tree.symbol)
        if not function or function.is_lazy or len(tree.arguments) not in function.arity:
            raise _NotPlain
        slots = [self._slot(argument, varying, names) for argument in tree.arguments]
        if isinstance(body := self._page.find(call_name(name)), Body):
            return self._slot(body.tree, dict(zip(body.parameters, slots, strict=True)), self._page)
        is_built_in = function.code.__module__.startswith("chalkup.")
        if is_built_in and name in ABOUT_A_MEAN:
            gap = self._sum("-", *slots[:2]) if slots[1:] else slots[0]
            return self._step(ABOUT_A_MEAN[name], gap, *slots[2:])
        if is_built_in and name in FUNCTIONS:
            return self._step(FUNCTIONS[name], *slots)
        return self._step(partial(_called, function), *slots)


def _called(function: Function, *arguments: float) -> float:
    return rough(function.apply(*(exact(float(argument)) for argument in arguments)))
