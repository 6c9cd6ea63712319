"""An expression that a figure draws over a range."""

import math

from chalkup.drawing.tracing import Span, Trace, landmarks, trace
from chalkup.expressions.estimate import Estimate, exact, rough
from chalkup.expressions.evaluate import Repeated, evaluate
from chalkup.expressions.own import WithNames
from chalkup.expressions.scope import Scope
from chalkup.expressions.values import UNDEFINED, Undefined, as_number
from chalkup.numbers.number import Number
from chalkup.source.faults import Fault, Reported, located
from chalkup.source.text import Excerpt


class Formula:
    """It is undefined wherever a part that holds its variable cannot be worked out."""

    def __init__(self, typed: Excerpt, variable: str, scope: Scope) -> None:
        self.typed, self.variable, self.scope = typed, variable, scope
        self._repeated = Repeated(typed, variable.__eq__)
        self._why_undefined: Fault | None = None
        parts = list(self._repeated.tree.walk())
        self._varying = {part.place for part in parts if variable in part.names()}
        for call in (part for part in parts if part.calls_a_function):
            function = scope.functions.get(call.symbol)
            if not function or len(call.arguments) not in function.arity:
                evaluate(typed, scope, call)  # which says what is wrong

    def value(self, x: Number) -> Number | Undefined:
        try:
            value = self._repeated.value(WithNames({self.variable: x}, self.scope))
        except Fault as fault:
            if isinstance(fault, Reported) or fault.within not in self._varying:
                raise
            self._why_undefined = self._why_undefined or fault
            return UNDEFINED
        with located(self.typed.span()):
            return value if value is UNDEFINED else as_number(value)

    def traced(self, ends: Span, hints: list[float], window: Span | None) -> Trace:
        estimate = Estimate(self._repeated.tree, self.variable, self.scope)

        def height(x: float) -> float | None:
            if math.isfinite(y := estimate.value(x)):
                return y
            return None if (value := self.value(exact(x))) is UNDEFINED else rough(value)

        return self._drawable(trace(height, ends, hints + landmarks(estimate.sums, *ends), window))

    def dotted(self, xs: list[Number]) -> Trace:
        """Just at some values."""
        points = [(rough(x), rough(y)) for x in xs if (y := self.value(x)) is not UNDEFINED]
        heights = [y for _, y in points] or [0]
        return self._drawable(Trace([[at] for at in points], [], (min(heights), max(heights))))

    def _drawable(self, found: Trace) -> Trace:
        if found.runs:
            return found
        why = self._why_undefined or Fault("it is 0/0", span=self.typed.span())
        raise Fault(f"this has no value anywhere in the range: {why.message}", why.hint, why.span)
