"""Rows and columns about any subject. A table never changes: adding a column makes another."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from chalkup.data.classification import Classification, Position
from chalkup.data.confusion import Confusion
from chalkup.expressions.filtering import picked
from chalkup.expressions.printing import to_text
from chalkup.expressions.values import (
    UNDEFINED,
    Column,
    Phrase,
    Record,
    Value,
    as_number,
    comparable,
    kind_of,
    number_in,
    tie,
)
from chalkup.language.words import Words
from chalkup.numbers.number import Number, Rational
from chalkup.source.faults import Fault, quote, suggest
from chalkup.source.names import fold, is_name

if TYPE_CHECKING:
    from chalkup.data.comparison import Comparison


class Kind(Enum):
    DATA = "given by the author"
    HIDDEN = "given, but drawn only if asked for"
    COMPUTED = "by an expression of the author's"
    BUILT_IN = "one that gives way to any name of the author's"


class Field(Struct, frozen=True, eq=False):
    """A column. `whole` is a quick way to all its cells, and `ranking` to what sorts as they do."""

    name: str
    cell: Callable[["Row"], Value]
    kind: Kind = Kind.DATA
    heading: str = ""  # if not its name
    ranking: Callable[[], Sequence[Rational | None]] | None = None
    whole: Callable[["Table"], Column] | None = None

    @classmethod
    def stored(cls, name: str, values: Sequence[Value], kind: Kind = Kind.DATA) -> "Field":
        return cls(name, lambda row: values[row.listed], kind, whole=lambda _: Column([*values]))


class Choice(Struct, frozen=True):
    field: Field
    highest: bool


class Groups(Struct, frozen=True):
    """What a grouped table was made from: for each of its rows, the positions among `rows`."""

    rows: "Table"
    members: Sequence[Sequence[int]]


class Row(Record):
    __slots__ = ("position", "table")

    def __init__(self, table: "Table", position: Position) -> None:
        self.table, self.position = table, position

    @property
    def is_listed(self) -> bool:
        return isinstance(self.position, int)

    @property
    def listed(self) -> int:
        assert isinstance(self.position, int)
        return self.position

    @property
    def key(self) -> Value:
        return self.table.key.cell(self)

    @property
    def label(self) -> str:
        keys = self.table.fields[: self.table.key_size]
        return ", ".join(to_text(key.cell(self), self.table.words.as_typed) for key in keys)

    def field(self, name: str) -> Value:
        return self.table.field_named(name).cell(self)

    def example_field(self) -> str:
        return self.table.example_field()

    def __eq__(self, other: object) -> bool:
        return type(other) is Row and self.table is other.table and self._id == other._id

    def __hash__(self) -> int:
        return self.position if type(self.position) is int else hash(self._id)

    @property
    def _id(self) -> Hashable:
        return self.position if isinstance(self.position, int) else (self.position.settled,)


@dataclass(frozen=True, eq=False)
class Table(Record):
    """The first field is the key. Tables with one `origin` have the same rows."""

    fields: tuple[Field, ...]
    size: int
    origin: Hashable
    words: Words
    is_one_row: bool = False  # it was given as one row, whose fields are the whole's too
    choice: Choice | None = None
    wholes: Mapping[str, Callable[[], Value]] = field(default_factory=dict)
    classification: Classification | None = None
    find_row: Callable[[Value], Position | None] | None = None  # before the keys are searched
    key_size: int = 1  # how many fields it takes to tell the rows apart
    groups: Groups | None = None
    source: "Table | None" = None  # whose rows were picked or grouped to make it
    calls: Mapping[str, Callable[[Sequence[Value]], Value]] = field(default_factory=dict)
    comparison: "Comparison | None" = None  # if its rows are models or groups
    confusion: Confusion | None = None  # if they are classes
    usual: tuple[str, ...] = ()  # the columns drawn unless others are asked for, if not all

    def with_fields(self, fields: Iterable[Field]) -> "Table":
        return replace(self, fields=(*self.fields, *fields))

    def choosing(self, by: Field, highest: bool) -> "Table":
        """The table with a `best`, and a column that says which rows that is."""

        def verdict(row: Row) -> Value:
            key = "choose" if row.table.is_chosen(row) else "skip"
            return Phrase.of(self.words(key), key)

        column = Field("choice", verdict, Kind.BUILT_IN, self.words("column_choice"))
        return replace(self, fields=(*self.unchosen_fields(), column), choice=Choice(by, highest))

    def unchosen_fields(self) -> list[Field]:
        verdict = self._built_in.get("choice") if self.choice else None
        return [field for field in self.fields if field is not verdict]

    def __len__(self) -> int:
        return self.size

    @property
    def key(self) -> Field:
        return self.fields[0]

    def rows(self) -> Iterable[Row]:
        return (Row(self, position) for position in range(self.size))

    def row_keys(self) -> Sequence[Value]:
        first, *others = (self.column(key).values for key in self.fields[: self.key_size])
        return list(map(Column, zip(first, *others, strict=True))) if others else first

    def label(self, position: int) -> str:
        return Row(self, position).label

    def find_field(self, name: str) -> Field | None:
        """The author's own before a built-in, and the exact spelling before any other."""
        if name not in self._found:
            folded = fold(name)
            alike = [f for f in self.fields if f.name == name or fold(f.name) == folded]
            alike = [f for f in alike if f.kind is not Kind.BUILT_IN] or alike
            alike = [f for f in alike if f.name == name] or alike
            if len(alike) > 1:
                names = " or ".join(quote(f.name) for f in alike)
                raise Fault(f"{quote(name)} could be the column {names}", "rename one")
            self._found[name] = alike[0] if alike else None
        return self._found[name]

    def field_named(self, name: str, others: Iterable[str] = ()) -> Field:
        if (found := self.find_field(name)) is None:
            known = [*(f.name if is_name(f.name) else fold(f.name) for f in self.fields)]
            raise Fault(f"this data has no field {quote(name)}", suggest(name, [*known, *others]))
        return found

    def built_in(self, name: str) -> Field:
        """What a figure means by a name, whatever the author has called a column."""
        return self._built_in.get(name) or self.field_named(name)

    def attempt(self, of: Field) -> Column:
        """The column, in which a computed row may hold a fault that nothing has needed yet."""
        if of not in self._columns:
            found = of.whole(self) if of.whole else Column(list(map(of.cell, self.rows())))
            self._columns[of] = column = Column(found.values, self)
            column.faults = found.faults
        return self._columns[of]

    def column(self, of: Field) -> Column:
        (column := self.attempt(of)).raise_any_fault()
        return column

    def chosen(self) -> Sequence[Row]:
        if self.classification:
            self.classification.costs_for("choosing the best row")
        if self.comparison and not self.choice:
            hint = f"with `costs`, each has its own: `[{self.comparison.names[0]!r}].best`"
            raise Fault("only models that have `costs` are chosen between", hint)
        if self.choice is None:
            raise Fault("this data chooses no row", "add a key such as `choose: min amount`")
        return self.winners(self.choice)

    def is_chosen(self, row: Row) -> bool:
        best = self.chosen()[0]
        assert self.choice
        return comparable(self.choice.field.cell(row)) == comparable(self.choice.field.cell(best))

    def winners(self, choice: Choice) -> Sequence[Row]:
        """Every row that has the best value: a tie is never broken."""
        if choice not in self._winners:
            if not self.size:
                raise Fault("no rows are left to choose from")
            scores = self._ranking(choice.field)
            if not (defined := [score for score in scores if score is not None]):
                raise Fault(f"{quote(choice.field.name)} is undefined in every row")
            best = max(defined) if choice.highest else min(defined)
            self._winners[choice] = [Row(self, at) for at, s in enumerate(scores) if s == best]
        return self._winners[choice]

    def _ranking(self, by: Field) -> Sequence[Rational | None]:
        if by.ranking:
            return by.ranking()
        return [None if v is UNDEFINED else as_number(v).settled for v in self.column(by).values]

    def whole_names(self) -> list[str]:
        return ["best", "best_by", *self.wholes]

    def field(self, name: str) -> Value:
        own = self.find_field(name)
        if not own or (own.kind is Kind.BUILT_IN and name in self.wholes):
            if name in self.calls:
                raise Fault(f"`{name}` is a function", f"write `{name}(…)`")
            if name == "best":
                return _tied(self.chosen())
            if name == "best_by":
                raise Fault("`best_by` needs a column", "such as best_by('f1')")
            if name in self.wholes:
                return self.wholes[name]()
        found = self.field_named(name, self.whole_names())
        return found.cell(Row(self, 0)) if self.is_one_row else self.attempt(found)

    def call(self, name: str, arguments: Sequence[Value]) -> Value:
        if name in self.calls:
            return self.calls[name](arguments)
        if name != "best_by":
            return super().call(name, arguments)
        if len(arguments) != 1 or not isinstance(arguments[0], str):
            raise Fault("`best_by` takes one column's name in quotes", "such as best_by('f1')")
        return _tied(self.winners(Choice(self.field_named(arguments[0]), highest=True)))

    def item(self, key: Value) -> Record:
        if self.comparison:
            return self.comparison.pick(key)
        return _Branch(self, range(self.size)).item(key) if self.key_size > 1 else self.row(key)

    def rows_at(self, key: Value) -> list[Row]:
        """The row that a key picks or, where rows have several keys, all that start with it."""
        if self.comparison:
            return [Row(self, at) for at in self.comparison.positions(key)]
        if self.key_size == 1 or isinstance(key, Row):
            return [self.row(key)]
        return [Row(self, at) for at in _Branch(self, range(self.size)).matching(key)]

    def row(self, key: Value) -> Row:
        if isinstance(key, Row) and key.table is self:
            return key
        if isinstance(key, Row) and key.table.key.name == self.key.name:
            key = key.key  # such as the best row of the data that this was filtered from
        if self.find_row and (position := self.find_row(key)) is not None:
            return Row(self, position)
        if not isinstance(key, (Number, str)):
            raise Fault(f"a row is picked by one number or name, not by {kind_of(key)}")
        positions = next(filter(None, map(self._positions.get, _spellings(key))), [])
        if len(positions) == 1:
            return Row(self, positions[0])
        shown = to_text(key, self.words.as_typed)
        if positions:
            raise Fault(f"{len(positions)} rows have {self.key.name} {quote(shown)}")
        keys = [self.label(position) for position in range(min(self.size, 500))]
        hint = f"a number needs no quotes: [{shown}]" if shown in keys else suggest(shown, keys)
        if isinstance(key, Number) and keys and isinstance(Row(self, 0).key, Number):
            hint = f"the rows run from {keys[0]} to {self.label(self.size - 1)}"
        raise Fault(f"no row has {self.key.name} {quote(shown)}", hint)

    @cached_property
    def names(self) -> frozenset[str]:
        """The text that picks a row."""
        if self.comparison:
            return frozenset([*self.comparison.names, *map(self.label, range(self.size))])
        named = self.find_field("name") if self.classification else self.key
        if named is None or named.kind is Kind.BUILT_IN:
            return frozenset()
        return frozenset(name for name in self.column(named).values if isinstance(name, str))

    def example_field(self) -> str:
        return self.key.name

    @cached_property
    def remembered(self) -> dict[Hashable, object]:
        """Whatever has been worked out from the table alone, by those who draw it."""
        return {}

    @cached_property
    def _positions(self) -> dict[object, list[int]]:
        found: dict[object, list[int]] = {}
        for position, key in enumerate(self.column(self.key).values):
            for spelling in _spellings(key):
                found.setdefault(spelling, []).append(position)
        return found

    @cached_property
    def _built_in(self) -> dict[str, Field]:
        return {f.name: f for f in self.fields if f.kind is Kind.BUILT_IN}

    @cached_property
    def _found(self) -> dict[str, Field | None]:
        return {}

    @cached_property
    def _columns(self) -> dict[Field, Column]:
        return {}

    @cached_property
    def _winners(self) -> dict[Choice, Sequence[Row]]:
        return {}


class _Branch(Record):
    """The rows that share their first few keys, as `t['gull']` is in `t['gull']['cliff']`."""

    def __init__(self, table: Table, positions: Sequence[int], depth: int = 0) -> None:
        self.table, self.positions, self.depth = table, positions, depth

    def matching(self, key: Value) -> list[int]:
        field, words = self.table.fields[self.depth], self.table.words.as_typed
        keys, wanted = self.table.column(field).values, set(_spellings(key))
        if not (
            found := [at for at in self.positions if wanted.intersection(_spellings(keys[at]))]
        ):
            shown, known = to_text(key, words), {to_text(keys[at], words) for at in self.positions}
            raise Fault(f"no row has {field.name} {quote(shown)}", suggest(shown, sorted(known)))
        return found

    def item(self, key: Value) -> Record:
        if self.depth + 1 < self.table.key_size:
            return _Branch(self.table, self.matching(key), self.depth + 1)
        return Row(self.table, self.matching(key)[0])

    def field(self, name: str) -> Value:
        """Its rows go by the keys that remain, so two branches pair up."""
        table, positions = self.table, self.positions
        keys = tuple(
            Field.stored(key.name, picked(table.column(key), positions).values)
            for key in table.fields[self.depth : table.key_size]
        )
        column = picked(table.attempt(table.field_named(name)), positions)
        assert column.rows
        column.rows = Table(
            keys, len(positions), column.rows.origin, table.words, key_size=len(keys)
        )
        return column

    def example_field(self) -> str:
        return self.table.fields[-1].name


def position_among(names: Sequence[str], key: Value) -> int | None:
    """A name such as `3` answers to the number too."""
    name = str(key.settled) if isinstance(key, Number) else key
    return names.index(name) if isinstance(name, str) and name in names else None


def _tied(rows: Sequence[Row]) -> Value:
    return tie(rows, tuple(rows))


def _spellings(key: Value) -> list[object]:
    """A key such as `007` answers both to its text and to its value."""
    number = number_in(key) if isinstance(key, str) else None
    return [comparable(key), *([] if number is None else [number.settled])]
