"""`table` and `cost-table`."""

from chalkup.data.classification import Classification, Scored
from chalkup.data.metrics import OUTCOMES
from chalkup.data.table import Table
from chalkup.drawing.table import Cell, Row, draw_table
from chalkup.expressions.values import UNDEFINED, Value
from chalkup.lesson.directives.view import Figure, Remark, View
from chalkup.numbers.number import Number
from chalkup.source import limits
from chalkup.source.faults import Fault, quote

KEYS = ("columns", "labels", "format", "totals")
MOST_DESCRIBED = 12


def cost_table(view: View) -> Figure:
    view.classification.need_costs("a cost table")
    return _figure(view, [f for f in _default_fields(view.data) if f not in view.data.computed])


def table(view: View) -> Figure:
    return _figure(view, _default_fields(view.data))


def _figure(view: View, default_fields: list[str]) -> Figure:
    data = view.data
    if len(data) > limits.ROWS_DRAWN:
        limit = f"the limit of {limits.ROWS_DRAWN:,} that can be drawn"
        hint = "list some `thresholds`" if isinstance(data, Scored) else "draw it as a `chart`"
        raise Fault(f"{len(data):,} rows are past {limit}", hint)
    fields = [view.field(node) for node in view.keys.list_at("columns")] or default_fields
    view.need_drawn(fields, listed_rows_only=True)
    values = [{field: view.value(row, field) for field in fields} for row in range(len(data))]
    header = Row([Cell(view.heading(field)) for field in values[0]])
    rows = [_row(view, position, row) for position, row in enumerate(values)]
    numeric = [_holds_numbers([row[field] for row in values]) for field in values[0]]
    drawing = draw_table(header, rows + _totals(view, list(values[0])), numeric, view.room)
    return Figure(drawing, _description(view, header, rows), _remarks(view))


def _default_fields(data: Table) -> list[str]:
    if not isinstance(data, Classification):
        return data.fields()
    labels = [f for f in data.stored if f in ("threshold", "name") and data.cell(0, f) != ""]
    if not data.costs:
        return [*labels, *(o for o in OUTCOMES if o in data.counts), *data.computed]
    measures = ["fp", "fn", "f1"] if data.knows("f1") else ["fp", "fn"]
    return [*labels, *measures, *data.computed, "working", "total", "choice"]


def _row(view: View, position: int, values: dict[str, Value]) -> Row:
    cells = [
        Cell(view.printed(value), view.highlight.covers(position, field), isinstance(value, str))
        for field, value in values.items()
    ]
    return Row(cells, chosen=view.data.choice is not None and view.data.is_chosen(position))


def _holds_numbers(column: list[Value]) -> bool:
    filled = [value for value in column if value not in (UNDEFINED, "")]
    return all(isinstance(value, Number) for value in filled)


def _description(view: View, header: Row, rows: list[Row]) -> str:
    described = [
        ", ".join(f"{a.text} {b.text}" for a, b in zip(header.cells, row.cells, strict=True))
        for row in rows[:MOST_DESCRIBED]
    ]
    if len(rows) > MOST_DESCRIBED:
        described.append(view.words("more", count=len(rows) - MOST_DESCRIBED))
    return "; ".join(described) + "."


def _totals(view: View, fields: list[str]) -> list[Row]:
    summed = {view.field(node): node for node in view.keys.list_at("totals")}
    for field, node in summed.items():
        if field not in fields:
            raise Fault(
                f"{quote(field)} is not among the columns drawn", "add it to `columns`", node.span
            )
    cells = [
        Cell(view.total(f), view.highlight.names_column(f)) if f in summed else Cell("")
        for f in fields
    ]
    if not cells[0].text:
        cells[0] = Cell(view.words("total"))
    return [Row(cells, is_total=True)] if summed else []


def _remarks(view: View) -> list[Remark]:
    data, words = view.data, view.words
    if data.choice is None:
        return []
    chosen = data.chosen()
    if isinstance(data, Classification):
        remarks, rule = [view.costs_remark()], words("lowest_cost")
    else:
        remarks = []
        rule = words(
            "highest" if data.choice.highest else "lowest", column=view.heading(data.choice.field)
        )
    if named := view.rows_named(chosen):
        verdict = words("chooses" if len(chosen) == 1 else "chooses_tie", rule=rule, rows=named)
        remarks.append(Remark(verdict, view.highlight.best))
    return remarks
