"""Everything that an expression can come to."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from typing import Protocol, TypeAlias

from msgspec import Struct

from chalkup.language.terms import Term
from chalkup.numbers.number import Abridged, Number
from chalkup.source.faults import Fault, quote, suggest
from chalkup.source.names import fold, is_name
from chalkup.source.text import Excerpt, Span

FLAG_CELLS = {"true": True, "false": False}  # as R, pandas and spreadsheets save them, in any case
MISSING_CELLS = ("", "NA", "NaN", "nan")


class Undefined(Enum):
    """A metric that is 0/0. It stays undefined through arithmetic."""

    UNDEFINED = "undefined"


UNDEFINED = Undefined.UNDEFINED


class Working(Struct, frozen=True):
    """A calculation written out, such as `4·0 + 1·2`."""

    term: Term


class Derived(Number, frozen=True, kw_only=True, gc=True):
    """A number that `work` can open. `steps` gives its calculation, and that one's exact result."""

    steps: Callable[[], tuple[Term, Number]]


class Cell(str):
    """Text as its author wrote it. Some, such as `007`, has a value too if it is computed with."""

    locate: Callable[[], Span]
    number: Number | None
    heading: str = "x"  # of its column, for a hint
    typed: Excerpt | None = None  # if it is in a lesson, where it may hold formulas and values

    @classmethod
    def of(cls, text: str, locate: Callable[[], Span], number: Number | None = None) -> "Cell":
        cell = cls(" ".join(text.split()))
        cell.locate, cell.number = locate, number
        return cell


class Missing(Fault):
    """Computing with a cell that has no value."""

    def __init__(self, cell: Cell) -> None:
        name = cell.heading if is_name(cell.heading) else fold(cell.heading)
        problem = f"{quote(cell)} is a missing value" if cell else "this cell is empty"
        hint = f"leave out such rows with `where: known({name})`, or write 0 if that is meant"
        super().__init__(f"{problem}, and a value is needed here", hint, cell.locate())


def is_known(value: "Value") -> bool:
    return value is not UNDEFINED and not (isinstance(value, Cell) and value in MISSING_CELLS)


class Rows(Protocol):
    """What a column's values belong to. Those of one `origin` are the same rows, in one order."""

    @property
    def origin(self) -> Hashable: ...

    def __len__(self) -> int: ...

    def row_keys(self) -> Sequence["Value"]: ...

    def label(self, position: int) -> str: ...


class Column:
    """A value for each of some `rows`, or else a list.

    A row that cannot be worked out keeps its fault until it is needed, since a test may yet pass
    it over, as in `1 / t.x if t.x != 0 else 0`.
    """

    def __init__(self, values: Sequence["Value"], rows: Rows | None = None) -> None:
        self.values, self.rows = values, rows
        self.faults: dict[int, Fault] = {}
        self.is_choice = False  # each value was picked by its own row's test

    def at(self, position: int) -> "Value":
        if fault := self.faults.get(position):
            raise fault.with_traceback(None)
        return self.values[position]

    def over_same_rows(self, values: Sequence["Value"]) -> "Column":
        return Column(values, self.rows)

    def raise_any_fault(self) -> None:
        if self.faults:
            fault = self.faults[position := min(self.faults)]
            raise in_row(fault, self.rows.label(position)) if self.rows else fault


class Tie(Column):
    """One value for each of several tied rows. `among` tells which ties line up.

    Values that agree become one, except inside a summary, where a tie `is_spread` over its rows.
    """

    def __init__(self, values: Sequence["Value"], among: Hashable, is_spread: bool = False) -> None:
        super().__init__(values)
        self.among, self.is_spread = among, is_spread

    def over_same_rows(self, values: Sequence["Value"]) -> Column:
        return Tie(values, self.among, self.is_spread)


def is_tied(value: "Value") -> bool:
    return isinstance(value, Tie) and not value.is_spread


class Record:
    """Something with named fields."""

    __slots__ = ()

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


def in_row(fault: Fault, label: str) -> Fault:
    """The fault, naming the row in which it arose."""
    if type(fault) is not Fault or fault.row is not None or not label:
        return fault
    named = Fault(f"{fault.message}, in the row {quote(label)}", fault.hint, fault.span)
    named.within, named.row = fault.within, label
    return named


class Phrase(str):
    """A built-in word in the page's language. A test may name it in English on any page."""

    english: str

    @classmethod
    def of(cls, text: str, english: str) -> "Phrase":
        phrase = cls(text)
        phrase.english = english
        return phrase


def comparable(value: Value) -> object:
    """What decides whether two values are the same key, stop or choice."""
    if isinstance(value, Number):
        return value.settled
    if isinstance(value, Tie):
        return frozenset(map(comparable, value.values))
    if isinstance(value, Column):
        return tuple(map(comparable, value.values))
    return ("flag", value) if isinstance(value, bool) else value


def tie(values: Sequence[Value], among: Hashable) -> Value:
    """The tied rows' values, or the one value if they agree."""
    first = comparable(values[0])
    return values[0] if all(comparable(value) == first for value in values) else Tie(values, among)


def listed(values: Sequence[Value]) -> Column:
    """A list that an author wrote. Deeper lists of lists could double in size with each name."""
    if any(isinstance(inner, Column) for value in values for inner in members(value)[:1000]):
        raise Fault("a list may hold lists, but those may not")
    return Column(values)


def unabridged(value: Value) -> Value:
    return Number(value.value, value.form) if isinstance(value, Abridged) else value


def members(value: Value) -> Sequence[Value]:
    if not isinstance(value, Column):
        return [value]
    value.raise_any_fault()
    return value.values


def not_one_number() -> Fault:
    return Fault("several rows tie, so this is not one number", "pick one with min() or max()")


def number_in(value: Value) -> Number | None:
    """What a value counts as in arithmetic, if anything. True is 1 and false is 0."""
    if isinstance(value, Number):
        return value
    if isinstance(value, Cell) and value.number is not None:
        return value.number
    flag = flag_in(value)
    return None if flag is None else Number(int(flag))


def flag_in(value: Value) -> bool | None:
    if isinstance(value, Cell):
        return FLAG_CELLS.get(value.lower())
    return value if isinstance(value, bool) else None


def as_number(value: Value) -> Number:
    if (number := value if isinstance(value, Number) else number_in(value)) is not None:
        return number
    if isinstance(value, Cell):
        if not is_known(value):
            raise Missing(value)
        hint = "a number is needed here; a missing value is written `NA`, or left empty"
        raise Fault(f"{quote(value)} is not a number", hint, value.locate())
    if isinstance(value, Tie):
        raise not_one_number()
    raise Fault(f"a number is needed here, not {kind_of(value)}")


def as_flag(value: Value) -> bool:
    if (flag := value if isinstance(value, bool) else flag_in(value)) is None:
        if isinstance(value, Cell) and not is_known(value):
            raise Missing(value)
        raise Fault(f"a comparison is needed here, not {kind_of(value)}", "such as `x > 0`")
    return flag


def kind_of(value: Value) -> str:
    if isinstance(value, str):
        return f"the text {quote(value)}"
    if isinstance(value, Record):
        return f"a row or a table; name a field, such as `.{value.example_field()}`"
    if isinstance(value, Number):
        return "a number"
    kinds = {bool: "true or false", Undefined: "an undefined metric (0/0)"}
    return kinds.get(type(value), "a column" if isinstance(value, Column) else "a working")
