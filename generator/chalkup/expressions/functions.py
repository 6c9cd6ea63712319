"""The functions that an expression may call."""

from collections.abc import Callable, Sequence, Sized
from functools import reduce

from chalkup.expressions.values import UNDEFINED, Column, Value, as_number, each, members
from chalkup.numbers import digits
from chalkup.numbers.number import Form, Number, exponential, logarithm, square_root
from chalkup.source.faults import Fault

MOST_PLACES = 100


def _total(numbers: Sequence[Number]) -> Number:
    return reduce(Number.__add__, numbers, Number(0))


def _places(number: Number) -> int:
    if number.value.denominator != 1 or not 0 <= number.value <= MOST_PLACES:
        raise Fault(f"the number of places must be a whole number from 0 to {MOST_PLACES}")
    return int(number.value)


def _fraction(number: Number) -> Number:
    if number.form is Form.APPROXIMATE and number.settled.denominator != 1:
        raise Fault("this number has no exact fraction", "round it with dec(x, places)")
    return Number(number.settled, Form.QUOTIENT, digits.as_fraction(number.settled))


SUMMARIES: dict[str, Callable[[Sequence[Number]], Number]] = {
    "min": lambda numbers: min(numbers, key=lambda number: number.value),
    "max": lambda numbers: max(numbers, key=lambda number: number.value),
    "sum": _total,
    "mean": lambda numbers: _total(numbers) / Number(len(numbers)),
}

# Each name: the function, how it is written, and how many arguments it takes.
ON_NUMBERS: dict[str, tuple[Callable[..., Number], str, tuple[int, ...]]] = {
    "abs": (lambda x: Number(abs(x.value), x.form), "abs(x)", (1,)),
    "sqrt": (square_root, "sqrt(x)", (1,)),
    "log": (logarithm, "log(x) or log(x, base)", (1, 2)),
    "exp": (exponential, "exp(x)", (1,)),
    "dec": (lambda x, places: digits.rounded(x, _places(places)), "dec(x, places)", (2,)),
    "pct": (lambda x, places: digits.percentage(x, _places(places)), "pct(x, places)", (2,)),
    "frac": (_fraction, "frac(x)", (1,)),
}
FUNCTIONS = (*SUMMARIES, "len", *ON_NUMBERS, "work")


def call(name: str, arguments: Sequence[Value]) -> Value:
    if name == "len":
        return _length(arguments)
    if name in SUMMARIES:
        return summarise(name, arguments)
    function, usage, counts = ON_NUMBERS[name]
    if len(arguments) not in counts:
        raise Fault(f"wrong number of arguments for `{name}`", f"write {usage}")
    rest = [as_number(argument) for argument in arguments[1:]]
    return each(arguments[0], lambda x: x if x is UNDEFINED else function(as_number(x), *rest))


def summarise(name: str, arguments: Sequence[Value]) -> Value:
    if len(arguments) == 1 and isinstance(arguments[0], Column):
        column = arguments[0]
    else:
        column = Column([member for argument in arguments for member in members(argument)])
    if name not in column.summaries:
        if not column.values:
            raise Fault(f"`{name}` needs at least one number")
        if any(value is UNDEFINED for value in column.values):
            return UNDEFINED
        numbers = [Number(int(v)) if isinstance(v, bool) else as_number(v) for v in column.values]
        column.summaries[name] = SUMMARIES[name](numbers)
    return column.summaries[name]


def _length(arguments: Sequence[Value]) -> Number:
    if len(arguments) != 1:
        raise Fault("wrong number of arguments for `len`", "write len(column)")
    counted = arguments[0]  # one row or value counts as 1, so len(toy.best) holds, tied or not
    return Number(len(counted if isinstance(counted, Sized) else members(counted)))
