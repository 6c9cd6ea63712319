"""Everything that an expression can come to."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import Protocol, TypeAlias

from msgspec import Struct

from chalkup.numbers.number import Number
from chalkup.source.faults import Fault, quote, suggest
from chalkup.source.text import Span


class Undefined(Enum):
    """A metric that is 0/0. It stays undefined through arithmetic."""

    UNDEFINED = "undefined"


UNDEFINED = Undefined.UNDEFINED


class Working(Struct, frozen=True):
    """A calculation written out, such as `4·0 + 1·2`."""

    text: str
    tex: str


class Cell(str):
    """Text as its author wrote it. Some, such as `007`, has a value too if it is computed with."""

    locate: Callable[[], Span]
    number: Number | None

    @classmethod
    def of(cls, text: str, locate: Callable[[], Span], number: Number | None = None) -> "Cell":
        cell = cls(" ".join(text.split()))
        cell.locate, cell.number = locate, number
        return cell


class Column:
    def __init__(self, values: Sequence["Value"]) -> None:
        self.values = values
        self.summaries: dict[str, Value] = {}  # a computed column may ask for a sum in every row


class Tie(Column):
    """One value for each of several tied rows. `rows` tells which ties line up."""

    def __init__(self, values: Sequence["Value"], rows: object) -> None:
        super().__init__(values)
        self.rows = rows


class Record(ABC):
    """Something with named fields."""

    @abstractmethod
    def field(self, name: str) -> "Value": ...

    def item(self, key: "Value") -> "Value":
        if not isinstance(key, str):
            raise Fault("a field's name in quotes goes between these brackets")
        return self.field(key)

    def call(self, name: str, arguments: Sequence["Value"]) -> "Value":
        self.field(name)
        raise Fault(f"{quote(name)} is not a function", "leave out the brackets")

    @abstractmethod
    def example_field(self) -> str: ...


class Fields(Record):
    def __init__(self, values: dict[str, "Value"]) -> None:
        self.values = values

    def field(self, name: str) -> "Value":
        if name not in self.values:
            raise Fault(f"there is no field {quote(name)}", suggest(name, self.values))
        return self.values[name]

    def example_field(self) -> str:
        return next(iter(self.values), "name")


Value: TypeAlias = Number | bool | str | Undefined | Working | Column | Record


class Names(Protocol):
    def find(self, name: str) -> Value | None: ...

    def known(self) -> Iterable[str]: ...


def comparable(value: Value) -> object:
    """What decides whether two values are equal."""
    if isinstance(value, Number):
        return value.settled
    if isinstance(value, Tie):
        return frozenset(map(comparable, value.values))
    if isinstance(value, Column):
        return tuple(map(comparable, value.values))
    return ("flag", value) if isinstance(value, bool) else value


def tie(values: Sequence[Value], rows: object) -> Value:
    """The tied rows' values, or the one value if they agree."""
    first = comparable(values[0])
    return values[0] if all(comparable(value) == first for value in values) else Tie(values, rows)


def listed(values: Sequence[Value]) -> Column:
    """A list that an author wrote. Deeper lists of lists could double in size with each name."""
    if any(isinstance(inner, Column) for value in values for inner in members(value)[:1000]):
        raise Fault("a list may hold lists, but those may not")
    return Column(values)


def each(value: Value, function: Callable[[Value], Value]) -> Value:
    """Apply a function to a single value, or to each member of a column or a tie."""
    if not isinstance(value, Column):
        return function(value)
    results = [function(member) for member in value.values]
    return tie(results, value.rows) if isinstance(value, Tie) else Column(results)


def members(value: Value) -> Sequence[Value]:
    return value.values if isinstance(value, Column) else [value]


def not_one_number() -> Fault:
    return Fault("several rows tie, so this is not one number", "pick one with min() or max()")


def as_number(value: Value) -> Number:
    if isinstance(value, Number):
        return value
    if isinstance(value, Cell):
        if value.number is not None:
            return value.number
        problem = f"{quote(value)} is not a number" if value else "this cell is empty"
        raise Fault(problem, "a number is needed here; write 0 if that is meant", value.locate())
    if isinstance(value, Tie):
        raise not_one_number()
    raise Fault(f"a number is needed here, not {kind_of(value)}")


def kind_of(value: Value) -> str:
    if isinstance(value, str):
        return f"the text {quote(value)}"
    if isinstance(value, Record):
        return f"a row or a table; name a field, such as `.{value.example_field()}`"
    kinds = {Number: "a number", bool: "true or false", Undefined: "an undefined metric (0/0)"}
    return kinds.get(type(value), "a column" if isinstance(value, Column) else "a working")
