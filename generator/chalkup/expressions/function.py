"""A function as one record, made from a Python function and its annotations."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from inspect import Parameter, signature
from typing import Any, NamedTuple, Protocol, get_args, get_origin
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import replace

from chalkup.expressions.pairing import in_order_of, lined_up, row_by_row
from chalkup.expressions.printing import spell
from chalkup.expressions.syntax import Tree
from chalkup.expressions.values import (
    UNDEFINED,
    Column,
    Record,
    Undefined,
    Value,
    Working,
    as_flag,
    as_number,
    kind_of,
    members,
    number_in,
)
from chalkup.language.terms import Applied, Term
from chalkup.numbers.number import Form, Number, checked, is_decimal
from chalkup.numbers.sample import Sample
from chalkup.source.faults import Fault

TAKE_ANY_COLUMN = ("count", "all", "any", "len")
Notation = Callable[[tuple[Term, ...]], Term]


class Function(Struct, frozen=True):
    name: str
    usage: str
    arity: range
    code: Callable[..., object]
    parameters: list["_Parameter"]
    notation: Notation | None = None  # how `work` writes it, given its arguments
    only_prints: bool = False  # so `work` looks inside it
    formula: str = ""  # of its parameters, which `work` shows when it is given the call alone
    # For a function of the author's: the page that defines it, and any built-in of its name.
    page: "Names | None" = None
    hides: "Function | None" = None

    @property
    def is_lazy(self) -> bool:
        return any(parameter.is_lazy for parameter in self.parameters)

    @property
    def is_summary(self) -> bool:
        """Whether the first thing that it takes is a whole column."""
        return not self.page and any(p.is_column or p.kind is Value for p in self.parameters[:1])

    def columns_among(self, count: int) -> list[int]:
        """The positions of the arguments that it takes as columns. `max(a, b)` has none."""
        if count > len(self.parameters):
            return []
        takes_any = self.name in TAKE_ANY_COLUMN
        return [at for at in range(count) if takes_any or self.parameters[at].is_column]

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        """Python code may still call what it has decorated."""
        return self.code(*arguments, **named)

    def apply(self, *values: Any) -> Value:
        """Row by row, except over the arguments that it takes whole."""
        if self.page:  # it passes on whatever it is given
            return value_of(self.name, self.code(*values))
        if [parameter.kind for parameter in self.parameters] == [Sample, Sample]:
            values = _paired(*values)
        parameters = [*self.parameters, *self.parameters[-1:] * len(values)]
        lists = [value for p, value in zip(parameters, values, strict=False) if p.is_list]
        if lists[1:]:
            pairs = zip(parameters, values, strict=False)
            values = tuple(
                in_order_of(lists[0], value) if p.is_list else value for p, value in pairs
            )
        arguments = [p.whole(value) for p, value in zip(parameters, values, strict=False)]
        read = [at for at in range(len(values)) if parameters[at].read]
        single = [at for at in read if not parameters[at].is_column]
        columns = [values[at] for at in read if parameters[at].is_column]

        def in_one_row(*row: Value) -> Value:
            for at, value in zip(single, row, strict=True):
                arguments[at] = parameters[at].one(value)
            if any(arguments[at] is UNDEFINED for at in read):
                return UNDEFINED
            result = self.code(*arguments)
            value = value_of(self.name, result, [*row, *columns])
            return _over_rows_of(lists[0], value) if lists and isinstance(result, list) else value

        return row_by_row(in_one_row, *(values[at] for at in single))


class Names(Protocol):
    """What an expression can reach."""

    @property
    def functions(self) -> dict[str, Function]: ...

    def find(self, name: str) -> Value | None: ...

    def known(self) -> Iterable[str]: ...


class Unevaluated(NamedTuple):
    tree: Tree
    evaluate: Callable[[Tree], Value]
    names: Names


def need(is_in_range: bool, name: str, wanted: str, given: Number | int) -> None:
    if not is_in_range:
        shown = spell(given if isinstance(given, Number) else Number(given))
        raise Fault(f"`{name}` must be {wanted}, but it is {shown:.40}")


def _over_rows_of(given: Value, result: Value) -> Value:
    """A list with a value for each row of the column that was given is a column of those rows."""
    if isinstance(given, Column) and len(members(result)) == len(given.values):
        return Column(members(result), given.rows)
    return result


def _paired(first: Value, second: Value) -> tuple[Value, Value]:
    """Two columns, row for row. A single value stands in every row."""
    columns = [value for value in (first, second) if isinstance(value, Column)]
    if len(columns) == 2:
        columns[1].raise_any_fault()
        return first, lined_up(second, columns[0])
    return row_by_row(lambda a, _: a, first, second), row_by_row(lambda _, b: b, first, second)


_SAMPLES: WeakKeyDictionary[Column, Sample] = WeakKeyDictionary()


def sample_in(value: Value) -> Sample:
    """A column is read and sorted once, however many summaries and slider states use it."""
    if not isinstance(value, Column):
        return Sample([as_number(value)])
    if value not in _SAMPLES:
        _SAMPLES[value] = Sample(list(map(as_number, members(value))))
    return _SAMPLES[value]


def as_whole(value: Value) -> int:
    if (number := as_number(value)).settled.denominator != 1:
        raise Fault(f"a whole number is needed here, not {spell(number)}")
    return int(number.settled)


def _text(value: Value) -> str:
    if not isinstance(value, str):
        raise Fault(f"text is needed here, not {kind_of(value)}", "put it in quotes")
    return str(value)


def _fraction(value: Value) -> Fraction:
    return Fraction(as_number(value).value)


# How an argument is read, by its annotation. A list of any of these takes a whole column.
READERS: dict[object, Callable[[Value], Any]] = {
    Number: as_number,
    Sample: as_number,
    Fraction: _fraction,
    Parameter.empty: _fraction,
    int: as_whole,
    bool: as_flag,
    str: _text,
}


class _Parameter:
    def __init__(self, parameter: Parameter) -> None:
        kind = parameter.annotation
        if type(None) in get_args(kind) and parameter.default is None:
            kind = get_args(kind)[0]
        self.is_column, self.is_lazy = get_origin(kind) in (list, Sequence), kind is Unevaluated
        self.kind = kind = get_args(kind)[0] if self.is_column else kind
        self.is_list = self.is_column and kind is not Sample
        self.is_column |= kind in (Sample, Column)
        self.read = READERS.get(kind)
        if not self.read and kind not in (Value, Column, Unevaluated):
            kinds = "Fraction, int, bool, str or a list of one of those"
            raise TypeError(f"the parameter `{parameter.name}` must be a {kinds}")

    def one(self, value: Value) -> Any:
        return self.read(value) if self.read and value is not UNDEFINED else value

    def whole(self, value: Value) -> Any:
        if not self.is_column:
            return value
        if self.kind is Column:
            return Column(members(value), value.rows if isinstance(value, Column) else None)
        if self.kind is Sample:
            is_known = isinstance(value, Column) and value in _SAMPLES
            return sample_in(value) if is_known or UNDEFINED not in members(value) else UNDEFINED
        if self.kind is Number and set(map(type, members(value))) == {Number}:
            return list(members(value))  # with nothing to read, a long column is quickly passed
        values = list(map(self.one, members(value)))
        return UNDEFINED if any(one is UNDEFINED for one in values) else values


def function(code: Callable[..., object]) -> Function:
    """Let expressions call a Python function. It works row by row, except where it takes a list."""
    name = code.__name__.removesuffix("_")
    parameters = list(signature(code, eval_str=True).parameters.values())
    least = sum(p.default is p.empty for p in parameters)
    most = 10**6 if any(p.kind is p.VAR_POSITIONAL for p in parameters) else len(parameters)
    forms = (parameters[:count] for count in range(least, len(parameters) + 1))
    usage = " or ".join(f"{name}({', '.join(p.name for p in form)})" for form in forms)
    return Function(name, usage, range(least, most + 1), code, list(map(_Parameter, parameters)))


def value_of(name: str, result: object, operands: Sequence[Value] = ()) -> Value:
    """What Python code returned. A number prints as a decimal only if it came from decimals."""
    if isinstance(result, (Number, bool, str, Undefined, Working, Column, Record)):
        return result
    if result is None:
        return UNDEFINED
    if isinstance(result, (list, tuple)):
        return Column([value_of(name, item, operands) for item in result])
    if isinstance(result, Decimal) and not result.is_finite():
        raise Fault(f"`{name}` returns {result}", "return None where there is no number")
    if not isinstance(result, (int, Fraction, Decimal)):
        hint = "it must return an int, a Fraction or a Decimal, which are exact"
        raise Fault(f"`{name}` returns a {type(result).__name__}", hint)
    value = Fraction(result)
    numbers = [n for operand in operands for one in members(operand) if (n := number_in(one))]
    form = max((number.form for number in numbers), default=Form.DECIMAL)
    from_decimals = isinstance(result, Decimal) or any(n.value.denominator > 1 for n in numbers)
    stays_decimal = value.denominator == 1 or (from_decimals and is_decimal(value))
    return checked(value, form if stays_decimal else max(form, Form.QUOTIENT))


def written(notation: Notation) -> Callable[[Function], Function]:
    return lambda record: replace(record, notation=notation)


def written_as(text: str, tex: str, is_postfix: bool = False) -> Callable[[Function], Function]:
    return written(lambda arguments: Applied(text, tex, arguments, is_postfix))


def worked_as(formula: str) -> Callable[[Function], Function]:
    return lambda record: replace(record, formula=formula)


def only_prints(record: Function) -> Function:
    return replace(record, only_prints=True)
