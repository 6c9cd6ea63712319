"""Numbers that write down what Python does with them, so that a metric's code is its working."""

from collections.abc import Callable
from fractions import Fraction

from chalkup.language.terms import Negated, Operation, Term
from chalkup.numbers.precise import exactly

Operator = Callable[["Traced", object], "Traced"]


def _operator(symbol: str) -> tuple[Operator, Operator]:
    def forwards(self: "Traced", other: object) -> "Traced":
        return Traced(Operation(symbol, (self.term, term_of(other))))

    def backwards(self: "Traced", other: object) -> "Traced":
        return Traced(Operation(symbol, (term_of(other), self.term)))

    return forwards, backwards


class Traced:
    """Anything but arithmetic, such as a comparison, raises a TypeError."""

    def __init__(self, term: Term) -> None:
        self.term = term

    __add__, __radd__ = _operator("+")
    __sub__, __rsub__ = _operator("-")
    __mul__, __rmul__ = _operator("*")
    __truediv__, __rtruediv__ = _operator("/")
    __pow__, __rpow__ = _operator("^")

    def __neg__(self) -> "Traced":
        return Traced(Negated(self.term))

    def __eq__(self, other: object) -> bool:
        raise TypeError("a working cannot show a test")

    def __bool__(self) -> bool:
        return self != 0


def term_of(value: object) -> Term:
    if isinstance(value, Traced):
        return value.term
    if isinstance(value, int | Fraction):
        return exactly(value)
    raise TypeError("a working shows only exact numbers")
