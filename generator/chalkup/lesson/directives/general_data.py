"""Rows about any subject, and the columns computed from them."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from chalkup.data.table import Choice, Row, Table
from chalkup.expressions.evaluate import evaluate
from chalkup.expressions.syntax import parse
from chalkup.expressions.values import Cell, Column, Names, Tie, Value
from chalkup.lesson.directives.context import Context
from chalkup.lesson.scope import Scope
from chalkup.numbers.number import NUMERAL
from chalkup.sheets.cells import spelled_as
from chalkup.sheets.rows import read_rows
from chalkup.source.faults import Fault, located, quote, suggest
from chalkup.source.names import fold
from chalkup.source.nodes import Mapping, Node, Scalar
from chalkup.source.text import Excerpt

Columns = dict[str, Sequence[Value]]


class RowNames:
    """A row's fields, and behind them the page's names."""

    def __init__(self, row: Row, page: Names) -> None:
        self.row, self.page = row, page

    def find(self, name: str) -> Value | None:
        field = self.row.table.find_field(name)
        return self.page.find(name) if field is None else self.cell(field)

    def cell(self, field: str) -> Value:
        return self.row.table.cell(self.row.position, field)

    def known(self) -> Iterable[str]:
        return [*map(fold, self.row.table.fields()), *self.page.known()]


def general_table(keys: Mapping, scope: Scope, context: Context) -> Table:
    rows = keys["rows"]
    if isinstance(rows, Scalar):
        with located(rows.span):
            columns = context.once(
                ("rows", rows.text), lambda: read_rows(context.file(rows, keys))
            ).values
    else:
        columns = _typed_columns(rows, scope)
    table = Table(columns, context.words)
    add_computed(table, keys, scope)
    if rule := keys.get("choose"):
        direction, _, name = rule.scalar().text.partition(" ")
        if direction not in ("min", "max") or not name:
            raise Fault(
                "`choose` takes `min` or `max` and a column", "such as `min amount`", rule.span
            )
        table.choice = Choice(field_at(table, name.strip(), rule), direction == "max")
    return table


def field_at(table: Table, name: str, node: Node) -> str:
    with located(node.span):
        return table.field_named(name)


def add_computed(table: Table, keys: Mapping, scope: Scope) -> None:
    for name, formula in keys.entries_at("compute"):
        if fold(name.text) in map(fold, table.fields()):
            raise Fault(
                f"there is a column {quote(name.text)} already", "pick another name", name.span
            )
        table.computed[name.text] = partial(_compute, formula.scalar().excerpt, scope)


def _compute(formula: Excerpt, scope: Scope, row: Row) -> Value:
    try:
        value = evaluate(formula, RowNames(row, scope))
        if isinstance(value, Column) and not isinstance(value, Tie):
            raise Fault("this gives a whole column for each row", "name the row's own field")
    except Fault as fault:
        if fault.message == "division by zero":
            fault.message += f", in the row {quote(row.table.label(row.position))}"
        raise fault.at(formula.span()) from None
    return value


def _typed_columns(rows: Node, scope: Scope) -> Columns:
    mappings = [row.mapping("{item: tea, price: 3}") for row in rows.items()]
    if not mappings or not mappings[0].values:
        raise Fault("there are no rows", "list some, or name a data file", rows.span)
    columns: dict[str, list[Value]] = {name: [] for name in mappings[0].values}
    for row in mappings:
        for key, _ in row.entries():
            if key.text not in columns:
                raise Fault(
                    f"the first row has no {quote(key.text)}", suggest(key.text, columns), key.span
                )
        for position, (name, values) in enumerate(columns.items()):
            values.append(_typed_cell(row[name].scalar(), scope, is_key=position == 0))
    return dict(columns)


def _typed_cell(node: Scalar, scope: Scope, is_key: bool) -> Value:
    """A cell is an expression if it reads as one over the page's names, and otherwise text."""
    text = Cell.of(node.text, lambda: node.span)
    if NUMERAL.fullmatch(text.removeprefix("-")):
        return spelled_as(scope.number(node), text) if is_key else scope.number(node)
    try:
        tree = parse(node.text)
    except Fault:
        return text
    names = tree.names()
    is_range = not names and re.fullmatch(r"[\d.]+(-[\d.]+)+|\d+/\d+/\d+|\w+", text)
    is_word = tree.kind == "name" and (is_key or not scope.is_let(text))
    is_quoted_text = node.quoted and (is_key or not names)
    if is_quoted_text or is_range or is_word or not all(map(scope.has, names)):
        return text
    return evaluate(node.excerpt, scope)
