"""Rows about any subject, typed or from a file."""

import math
from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from chalkup.data.table import Field, Kind, Table
from chalkup.directives.data.keys import origin_of
from chalkup.directives.data.sources import Sources
from chalkup.expressions.evaluate import evaluate
from chalkup.expressions.ranges import checked_size, is_range, read_range
from chalkup.expressions.scope import Scope
from chalkup.expressions.typed import as_written, is_expression, typed_cell
from chalkup.expressions.values import Cell, Value
from chalkup.numbers.number import Number
from chalkup.sheets.cells import typed_column
from chalkup.sheets.file import Columns
from chalkup.sheets.rows import read_rows
from chalkup.source.faults import Fault, located, quote, suggest
from chalkup.source.names import is_name
from chalkup.source.nodes import Mapping, Node, Scalar


def table_of_rows(keys: Mapping, scope: Scope, sources: Sources) -> Table:
    if isinstance(rows := keys["rows"], Mapping) and any(map(_is_many, rows.values.values())):
        return _combinations(rows, keys, scope, sources)
    if isinstance(rows, Scalar):
        return table_of_columns(sources.read(read_rows, rows, keys, scope.report), keys, sources)
    return table_of_columns(_typed_columns(rows, scope), keys, sources)


def table_of_columns(columns: Columns, keys: Mapping, sources: Sources) -> Table:
    size = len(next(iter(columns.values.values())))
    fields = tuple(stored_fields(columns))
    return Table(fields, size, origin_of(keys), sources.words, is_one_row=size == 1)


def stored_fields(columns: Columns) -> list[Field]:
    return [
        Field.stored(name, values, Kind.HIDDEN if name in columns.hidden else Kind.DATA)
        for name, values in columns.values.items()
    ]


def _is_many(node: Node) -> bool:
    return is_range(node) or not isinstance(node, Scalar | Mapping)


def _combinations(rows: Mapping, keys: Mapping, scope: Scope, sources: Sources) -> Table:
    """`{a: 1..6, b: 1..6}` has a row for each pair, and the first column changes slowest."""
    many = [node for node in rows.values.values() if _is_many(node)]
    if len(many) > 1 and not all(map(is_range, many)):
        message = "these could be columns side by side, or stand for every combination"
        hint = "list the rows, as in `[{x: 1, y: 2}, {x: 3, y: 4}]`, or combine only ranges"
        raise Fault(message, hint, rows.span)
    choices: list[Sequence[Value]] = []
    for node in rows.values.values():
        if is_range(node):
            choices.append(read_range(node, scope).values())
        else:
            choices.append(_typed_cells([n.scalar() for n in node.items()], scope, False))
        with located(node.span):
            if not checked_size(size := math.prod(map(len, choices))):
                raise Fault("there are no rows", "list some values")
    fields = tuple(map(Field.stored, rows.values, zip(*product(*choices), strict=True)))
    return Table(fields, size, origin_of(keys), sources.words)


def _typed_columns(rows: Node, scope: Scope) -> Columns:
    mappings = [row.mapping("{item: tea, price: 3}") for row in rows.items()]
    if not mappings or not mappings[0].values:
        raise Fault("there are no rows", "list some, or name a data file", rows.span)
    names = list(mappings[0].values)
    for key in (key for row in mappings for key in row.keys.values() if key.text not in names):
        raise Fault(f"the first row has no {quote(key.text)}", suggest(key.text, names), key.span)
    values = {
        name: _typed_cells([row[name].scalar() for row in mappings], scope, name == names[0])
        for name in names
    }
    for name, cells in values.items():
        for cell in cells:
            if isinstance(cell, Cell):
                cell.heading = name
    return Columns(values, lambda row, name: mappings[row][name].span)


def _typed_cells(nodes: list[Scalar], scope: Scope, is_key: bool) -> Sequence[Value]:
    def cell(node: Scalar, read: Value) -> Value:
        if isinstance(read, Number):
            return replace(read, shown=read.written) if is_key else read
        if isinstance(read, Cell) and read.number is not None:
            return read
        if is_key and (node.quoted or is_name(node.text)):
            return typed_cell(node)  # it names its row, even if the page has that name too
        return (
            evaluate(node.excerpt, scope) if is_expression(node, scope) else as_written(node, scope)
        )

    read = typed_column([node.text for node in nodes], lambda row: nodes[row].span)
    return list(map(cell, nodes, read))
