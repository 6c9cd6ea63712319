"""Rows and columns about any subject."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from msgspec import Struct

from chalkup.expressions.printing import spell, to_text
from chalkup.expressions.values import (
    UNDEFINED,
    Column,
    Record,
    Value,
    as_number,
    comparable,
    kind_of,
    tie,
)
from chalkup.language.words import Words
from chalkup.numbers.number import Number, Rational
from chalkup.source.faults import Fault, quote, suggest
from chalkup.source.names import fold


class Choice(Struct, frozen=True):
    field: str
    highest: bool


class Row(Record):
    def __init__(self, table: "Table", position: int) -> None:
        self.table = table
        self.position = position

    def field(self, name: str) -> Value:
        return self.table.cell(self.position, self.table.field_named(name))

    def example_field(self) -> str:
        return self.table.key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Row) and (self.table, self.position) == (
            other.table,
            other.position,
        )

    def __hash__(self) -> int:
        return self.position


class Table(Record):
    """The first column is the key. Computed columns are worked out when first asked for."""

    def __init__(self, stored: dict[str, Sequence[Value]], words: Words) -> None:
        self.stored = stored
        self.words = words
        self.key = next(iter(stored))
        self.computed: dict[str, Callable[[Row], Value]] = {}
        self.choice: Choice | None = None
        self._cells: dict[tuple[int, str], Value | None] = {}
        self._spellings: dict[str, str | None] = {}
        self._columns: dict[str, Column] = {}
        self._winners: dict[Choice, Sequence[int]] = {}

    def __len__(self) -> int:
        return len(self.stored[self.key])

    def fields(self) -> list[str]:
        return list(dict.fromkeys([*self.stored, *self.computed, *["choice"] * bool(self.choice)]))

    def whole_fields(self) -> list[str]:
        return ["best", "best_by"]

    def find_field(self, name: str) -> str | None:
        if name not in self._spellings:
            fields = self.fields()
            alike = (field for field in fields if fold(field) == fold(name))
            self._spellings[name] = name if name in fields else next(alike, None)
        return self._spellings[name]

    def field_named(self, name: str, others: Iterable[str] = ()) -> str:
        if (field := self.find_field(name)) is None:
            known = [*(f if f.isidentifier() else fold(f) for f in self.fields()), *others]
            raise Fault(f"this data has no field {quote(name)}", suggest(name, known))
        return field

    def cell(self, position: int, field: str) -> Value:
        if field in self.computed:
            return self._computed_cell(position, field)
        if field == "choice" and self.choice and field not in self.stored:
            return self.words("choose" if self.is_chosen(position) else "skip")
        return self.stored_cell(position, field)

    def stored_cell(self, position: int, field: str) -> Value:
        return self.stored[field][position]

    def _computed_cell(self, position: int, field: str) -> Value:
        address = position, field
        if address not in self._cells:
            self._cells[address] = None
            try:
                self._cells[address] = self.computed[field](Row(self, position))
            except Fault:
                del self._cells[address]
                raise
        if (value := self._cells[address]) is None:
            raise Fault(f"the column {quote(field)} is computed from itself")
        return value

    def column(self, field: str) -> Column:
        if field not in self._columns:
            self._columns[field] = Column([self.cell(row, field) for row in range(len(self))])
        return self._columns[field]

    def chosen(self) -> Sequence[int]:
        if self.choice is None:
            raise Fault("this data chooses no row", "add a key such as `choose: min amount`")
        return self.winners(self.choice)

    def is_chosen(self, position: int) -> bool:
        return position in self._chosen_set

    @cached_property
    def _chosen_set(self) -> frozenset[int]:
        return frozenset(self.chosen())

    def winners(self, choice: Choice) -> Sequence[int]:
        """Every row that has the best value: a tie is never broken."""
        if choice not in self._winners:
            scores = self.ranking(choice.field)
            defined = [score for score in scores if score is not None]
            if not defined:
                raise Fault(f"{quote(choice.field)} is undefined in every row")
            best = max(defined) if choice.highest else min(defined)
            self._winners[choice] = [row for row, score in enumerate(scores) if score == best]
        return self._winners[choice]

    def ranking(self, field: str) -> Sequence[Rational | None]:
        """For each row, something that sorts as the field does."""
        values = self.column(field).values
        return [None if value is UNDEFINED else as_number(value).settled for value in values]

    def _rows(self, positions: Sequence[int]) -> Value:
        return tie([Row(self, position) for position in positions], (id(self), tuple(positions)))

    def field(self, name: str) -> Value:
        if name == "best" and not self.find_field(name):
            return self._rows(self.chosen())
        if name == "best_by":
            raise Fault("`best_by` needs a column", "such as best_by('f1')")
        field = self.field_named(name, self.whole_fields())
        return self.cell(0, field) if len(self) == 1 else self.column(field)

    def call(self, name: str, arguments: Sequence[Value]) -> Value:
        if name != "best_by":
            return super().call(name, arguments)
        if len(arguments) != 1 or not isinstance(arguments[0], str):
            raise Fault("`best_by` takes one column's name in quotes", "such as best_by('f1')")
        return self._rows(self.winners(Choice(self.field_named(arguments[0]), highest=True)))

    def item(self, key: Value) -> Row:
        if isinstance(key, Row) and key.table is self:
            return key
        if not isinstance(key, Number | str):
            raise Fault(f"a row is picked by one number or name, not by {kind_of(key)}")
        positions = self.positions.get(comparable(key), [])
        if len(positions) == 1:
            return Row(self, positions[0])
        shown = spell(key) if isinstance(key, Number) else key
        if positions:
            raise Fault(f"{len(positions)} rows have {self.key} {quote(shown)}")
        keys = [self.label(position) for position in range(min(len(self), 500))]
        hint = f"a number needs no quotes: [{shown}]" if shown in keys else suggest(shown, keys)
        raise Fault(f"no row has {self.key} {quote(shown)}", hint)

    @cached_property
    def positions(self) -> dict[object, list[int]]:
        found: dict[object, list[int]] = {}
        for position, key in enumerate(self.column(self.key).values):
            found.setdefault(comparable(key), []).append(position)
        return found

    def label(self, position: int) -> str:
        return to_text(self.cell(position, self.key), self.words)

    def example_field(self) -> str:
        return self.key
