"""`table` and `cost-table`."""

from chalkup.exact.classification import Classification
from chalkup.exact.number import Number
from chalkup.exact.values import UNDEFINED
from chalkup.figures.table import Cell, Row, draw_table
from chalkup.lesson.directives.view import Figure, Remark, View
from chalkup.source import limits
from chalkup.source.faults import Fault, quote

KEYS = ("columns", "labels", "format", "totals")
MOST_DESCRIBED = 12


def cost_table(view: View) -> Figure:
    view.classification.need_costs("a cost table")
    return table(view)


def table(view: View) -> Figure:
    data, words = view.data, view.words
    if len(data) > limits.ROWS_DRAWN:
        hint = "list some `thresholds`" if "threshold" in data.stored else "draw it as a `chart`"
        raise Fault(
            f"{len(data):,} rows are past the limit of {limits.ROWS_DRAWN:,} that can be drawn",
            hint,
        )
    fields = [view.field(node) for node in view.keys.list_at("columns")] or _default_fields(view)
    view.need_drawn(fields, lambda position: position < len(data))
    values = [[view.value(position, field) for field in fields] for position in range(len(data))]
    rows = [
        Row(
            [
                Cell(view.printed(value), view.marks(position, f), isinstance(value, str))
                for f, value in zip(fields, row, strict=True)
            ],
            chosen=data.choice is not None and data.is_chosen(position),
        )
        for position, row in enumerate(values)
    ]
    numeric = [
        any(isinstance(value, Number) for value in column)
        and all(isinstance(value, Number) or value in (UNDEFINED, "") for value in column)
        for column in zip(*values, strict=True)
    ]
    header = Row([Cell(view.heading(field)) for field in fields])
    described = [
        ", ".join(
            f"{heading.text} {cell.text}"
            for heading, cell in zip(header.cells, row.cells, strict=True)
        )
        for row in rows[:MOST_DESCRIBED]
    ]
    if len(rows) > MOST_DESCRIBED:
        described.append(words("more", count=len(rows) - MOST_DESCRIBED))
    drawing = draw_table(header, rows + _totals(view, fields), numeric, view.room)
    return Figure(drawing, "; ".join(described) + ".", _remarks(view))


def _default_fields(view: View) -> list[str]:
    data = view.data
    if not isinstance(data, Classification):
        return data.fields()
    labels = [
        field
        for field in data.stored
        if field in ("threshold", "name") and data.cell(0, field) != ""
    ]
    counts = (
        ["fp", "fn"]
        if data.costs
        else [field for field in ("tp", "fp", "fn", "tn") if field in data.counts]
    )
    costed = ["working", "total", "choice"] if data.costs else []
    return [*labels, *counts, *["f1"] * bool(costed and data.knows("f1")), *data.computed, *costed]


def _totals(view: View, fields: list[str]) -> list[Row]:
    summed = {view.field(node): node for node in view.keys.list_at("totals")}
    for field, node in summed.items():
        if field not in fields:
            raise Fault(
                f"{quote(field)} is not among the columns drawn", "add it to `columns`", node.span
            )
    cells = [Cell(view.total(f), view.marks_whole(f)) if f in summed else Cell("") for f in fields]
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
        remarks.append(Remark(verdict, view.marks_best))
    return remarks
