"""Putting rows in order, and into groups."""

from collections.abc import Hashable, Sequence
from functools import cache

from msgspec.structs import replace

from chalkup.data.table import Field, Groups, Kind, Table
from chalkup.expressions.values import UNDEFINED, Value, as_number, comparable, is_known, number_in
from chalkup.source.names import unaccented

Rank = tuple[object, ...]


def in_order(positions: Sequence[int], values: Sequence[Value], falling: bool) -> list[int]:
    """`values` go with the positions. Equal ones keep their order, and missing ones come last."""
    rank = cache(_rank)
    known = [at for at, value in enumerate(values) if is_known(value)]
    known.sort(key=lambda at: rank(values[at]), reverse=falling)
    missing = (at for at, value in enumerate(values) if not is_known(value))
    return [positions[at] for at in (*known, *missing)]


def _rank(value: Value) -> Rank:
    """Numbers come before text, in which case and accents only break ties."""
    if isinstance(value, str) and number_in(value) is None:
        return 1, unaccented(value), value
    exact = as_number(value).settled
    # The whole number spares nearly every comparison of fractions, which are slow.
    return 0, (exact.numerator << 64) // exact.denominator, exact


def grouped(table: Table, by: Sequence[Field]) -> Table:
    """A row for each combination that occurs. Numbers rise, and words keep their order."""
    columns = [table.column(field).values for field in by]
    codes = [_codes(column) for column in columns]
    found: dict[tuple[int, ...], list[int]] = {}
    for position, combination in enumerate(zip(*codes, strict=True)):
        found.setdefault(combination, []).append(position)
    members = [found[combination] for combination in sorted(found)]
    fields = tuple(
        replace(
            Field.stored(field.name, [column[rows[0]] for rows in members], Kind.DATA),
            heading=field.heading,
        )
        for field, column in zip(by, columns, strict=True)
    )
    groups = Groups(table, members)
    return Table(
        fields, len(members), object(), table.words, key_size=len(by), groups=groups, source=table
    )


def _codes(values: Sequence[Value]) -> list[int]:
    """For each value, the place of its group. All that are missing make one group, the last."""
    alike = {id(value): value for value in values}  # a file's equal cells are often one object
    keys = {at: comparable(value) if is_known(value) else UNDEFINED for at, value in alike.items()}
    distinct: dict[Hashable, Value] = {}
    for at, key in keys.items():
        distinct.setdefault(key, alike[at])
    order = [key for key in distinct if key is not UNDEFINED]
    if all(number_in(distinct[key]) is not None for key in order):
        order.sort(key=lambda key: _rank(distinct[key]))
    places = {key: place for place, key in enumerate([*order, UNDEFINED])}
    codes = {at: places[key] for at, key in keys.items()}
    return list(map(codes.__getitem__, map(id, values)))
