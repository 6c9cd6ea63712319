"""Some of a table's rows, in some order. Every cell keeps the value that it had."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from msgspec.structs import replace as changed

from chalkup.data.classification import Position
from chalkup.data.classified import wholes_of
from chalkup.data.table import Field, Row, Table
from chalkup.expressions.filtering import picked
from chalkup.expressions.pairing import origin_among
from chalkup.expressions.values import Column, Value, as_number
from chalkup.numbers.number import Rational
from chalkup.source.faults import Fault


def taking(table: Table, positions: Sequence[int]) -> Table:
    """It gives columns even if one row is left, and chooses among the rows that are."""
    fields = {field: among(table, positions, field) for field in table.unchosen_fields()}
    taken = replace(
        table,
        fields=tuple(fields.values()),
        size=len(positions),
        origin=origin_among(table.origin, table.size, positions),
        is_one_row=False,
        choice=None,
        groups=None,
        source=table,
        find_row=None,
        confusion=table.confusion
        if table.confusion and list(positions) == list(range(table.size))
        else None,
    )
    if comparison := table.comparison:
        members = [comparison.members[at] for at in positions]
        kept = replace(comparison, members=members, origin=taken.origin) if members else None
        taken = replace(taken, comparison=kept)
    if table.classification:
        taken = _classified(taken, table, positions)
    if choice := table.choice:
        return taken.choosing(fields.get(choice.field) or choice.field, choice.highest)
    return taken


def among(table: Table, positions: Sequence[int], field: Field) -> Field:
    def cell(row: Row) -> Value:
        return field.cell(Row(table, positions[row.listed] if row.is_listed else row.position))

    def whole(taken: Table) -> Column:
        try:
            return picked(table.attempt(field), positions)
        except Fault:  # which may lie in a row that was left out
            return Column(list(map(cell, taken.rows())))

    def ranking() -> Sequence[Rational | None]:
        assert field.ranking
        return list(map(field.ranking().__getitem__, positions))

    return changed(field, cell=cell, whole=field.whole and whole, ranking=field.ranking and ranking)


def _classified(taken: Table, table: Table, positions: Sequence[int]) -> Table:
    facts = table.classification
    assert facts
    counts = {outcome: [each[at] for at in positions] for outcome, each in facts.counts.items()}
    facts = replace(facts, counts=counts)
    places = cache(lambda: {at: place for place, at in enumerate(positions)})

    def find_row(key: Value) -> Position | None:
        """Scored cases have a row at any threshold, listed or not."""
        found = table.find_row(key) if table.find_row else None
        if not isinstance(found, int):
            return found
        return places().get(found, as_number(key) if facts.sweep else None)

    return replace(taken, classification=facts, wholes=wholes_of(facts), find_row=find_row)
