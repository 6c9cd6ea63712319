"""`table` and `cost-table`."""

from collections.abc import Sequence
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from chalkup.data.classified import LABELS
from chalkup.data.metrics import OUTCOMES
from chalkup.data.table import Field, Kind, Row, Table
from chalkup.directives.framing.evaluation import (
    SharedThreshold,
    class_remarks,
    comparison_remarks,
    is_by_threshold,
    lines_of,
    spread,
    wholes_stated,
)
from chalkup.directives.framing.figure import Picture, figure
from chalkup.directives.framing.highlight import NOTHING, Highlight
from chalkup.directives.framing.totals import given_total, total_of
from chalkup.directives.framing.view import Remark, View
from chalkup.drawing.table import Entry, Rank, measure_table
from chalkup.expressions.values import MISSING_CELLS, UNDEFINED, Cell, Value
from chalkup.language.numerals import numeral_text, tail_text
from chalkup.numbers.figures import rounding_shows
from chalkup.numbers.number import Number
from chalkup.source import limits
from chalkup.source.faults import Fault, quote
from chalkup.source.nodes import Mapping, Node

MOST_DESCRIBED = 12
WORDS = {
    "total": "total",
    "no_rows": "There are no rows.",
    "rounded_rows": "The rows are rounded, so they do not add up exactly to the total.",
    "lowest_cost": "lowest assigned cost",
    "lowest": "lowest {column}",
    "highest": "highest {column}",
    "chooses": "The {rule} chooses {rows}.",
    "chooses_tie": "A tie: the {rule} chooses {rows} alike.",
}


@figure("Cost table", words=WORDS, needs_counts=True)
def cost_table(
    view: View,
    columns: list[Field] | None = None,
    totals: Node | None = None,
    highlight: Highlight = NOTHING,
    at: SharedThreshold = None,
) -> Picture:
    view.need_costs("a cost table")
    if view.data.confusion and not columns:
        columns = list(map(view.data.built_in, ("class", "cases", "fn", "working", "total")))
    return _picture(view, columns or _offered(view, []), totals, highlight)


@figure("Table", words=WORDS)
def table(
    view: View,
    columns: list[Field] | None = None,
    totals: Node | None = None,
    highlight: Highlight = NOTHING,
    at: SharedThreshold = None,
) -> Picture:
    computed = [field for field in view.data.fields if field.kind is Kind.COMPUTED]
    return _picture(view, columns or _offered(view, computed), totals, highlight)


def _offered(view: View, computed: list[Field]) -> list[Field]:
    fields = _usual_fields(view.data, computed)
    return fields if view.concludes else [f for f in fields if f in view.data.unchosen_fields()]


def _usual_fields(data: Table, computed: list[Field]) -> list[Field]:
    if data.usual:
        return [*map(data.built_in, data.usual), *computed]
    if (facts := data.classification) is None:
        drawn = (field for field in data.fields if field.kind is not Kind.HIDDEN)
        return [field for field in drawn if data.find_field(field.name) is field]
    given = (field for field in data.fields if field.name in LABELS and field.kind is Kind.DATA)
    labels = [field for field in given if not data or field.cell(Row(data, 0)) != ""]
    if not facts.costs:
        return [*labels, *(data.built_in(o) for o in OUTCOMES if o in facts.counts), *computed]
    measures = map(data.built_in, ["fp", "fn", "f1"] if facts.knows("f1") else ["fp", "fn"])
    return [*labels, *measures, *computed, *map(data.built_in, ("working", "total", "choice"))]


def _picture(view: View, fields: list[Field], totals: Node | None, highlight: Highlight) -> Picture:
    data = view.data
    if len(data) > limits.ROWS_DRAWN:
        limit = f"the limit of {limits.ROWS_DRAWN:,} that can be drawn"
        is_scored = data.classification and data.classification.sweep
        hint = "list some `thresholds`" if is_scored else "add `limit: 10`, or draw it as a `chart`"
        raise Fault(f"{len(data):,} rows are past {limit}", hint)
    highlight.need_drawn([*(field.name for field in fields), *wholes_stated(view)], listed_by=view)
    summed = _summed(view, fields, totals) if totals else {}
    footing = {
        field: given_total(view, typed.scalar().excerpt) if typed else total_of(view, field)
        for field, typed in summed.items()
    }
    columns = [_column(view, field, fields, footing.get(field)) for field in fields]
    lines = [row for row in data.rows() for _ in range(lines_of(row, fields))]
    chosen = set(
        data.chosen() if data.choice and data and (view.concludes or highlight.best) else ()
    )
    header, body = Rank(tuple([Entry(view.heading(field)) for field in fields])), []
    for at, row in enumerate(lines):
        entries = [column.entries[at] for column in columns]
        for place, field in enumerate(fields if highlight.touches(row) else ()):
            if highlight.covers(row, field.name):
                entries[place] = replace(entries[place], computed=True)
        body.append(Rank(tuple(entries), chosen=row in chosen))
    numeric = [column.is_numeric for column in columns]
    sums = {field: columns[fields.index(field)].values for field in summed}
    foot = [_totals(view, fields, sums, highlight)] if totals else []
    drawing = measure_table(header, body + foot, numeric)
    remarks = _remarks(view, fields, highlight)
    if any(_misses_its_total(sums[field]) for field, typed in summed.items() if not typed):
        remarks.append(Remark(view.words("rounded_rows")))
    return Picture(drawing, _description(view, header, body), remarks)


class _Column(Struct, frozen=True):
    """Its cells, and then any total."""

    values: list[Value]
    entries: list[Entry]
    is_numeric: bool


def _column(view: View, field: Field, drawn: list[Field], total: Value | None) -> _Column:
    """A lesson shows one table many times, so a column that owes nothing to its block is kept."""
    key = field, *drawn
    is_plain = total is None and not view.formula(field)
    if is_plain and (known := view.data.remembered.get(key)):
        return cast(_Column, known)
    cells = [
        cell for row in view.data.rows() for cell in spread(view.value(row, field), row, drawn)
    ]
    values = view.in_one_style(cells if total is None else [*cells, total])
    column = _Column(values, [_entry(view, v) for v in values], _holds_numbers(values))
    if is_plain and not any(isinstance(cell, Cell) and cell.typed for cell in cells):
        view.data.remembered[key] = column
    return column


def _misses_its_total(column: list[Value]) -> bool:
    numbers = [value for value in column if isinstance(value, Number)]
    return len(numbers) == len(column) and rounding_shows(numbers[:-1], numbers[-1])


def _entry(view: View, value: Value, is_marked: bool = False) -> Entry:
    if not isinstance(value, Number):
        return Entry(view.drawn(value), is_marked, isinstance(value, str))
    numeral = view.numeral(value)
    tail = None if numeral.bottom else tail_text(numeral)
    return Entry(numeral_text(numeral), is_marked, tail=tail)


def _holds_numbers(column: Sequence[Value]) -> bool:
    return all(isinstance(v, Number) or v is UNDEFINED or v in MISSING_CELLS for v in column)


def _description(view: View, header: Rank, body: list[Rank]) -> str:
    words = view.words
    described = [
        words.listed([f"{a.text} {b.text}" for a, b in zip(header.cells, rank.cells, strict=True)])
        for rank in body[:MOST_DESCRIBED]
    ]
    if len(body) > MOST_DESCRIBED:
        described.append(words("more", count=len(body) - MOST_DESCRIBED))
    return words.clauses(described) + words("full_stop") if body else ""


def _summed(view: View, fields: list[Field], typed: Node) -> dict[Field, Node | None]:
    """The columns that have a total, each with any expression that was given for it."""
    entries: list[tuple[Node, Node | None]] = []
    for item in typed.items():
        entries += item.entries() if isinstance(item, Mapping) else [(item, None)]
    for node, _ in entries:
        if (field := view.field(node)) not in fields:
            message = f"{quote(field.name)} is not among the columns drawn"
            raise Fault(message, "add it to `columns`", node.span)
    return {view.field(node): expression for node, expression in entries}


def _totals(
    view: View, fields: list[Field], sums: dict[Field, list[Value]], highlight: Highlight
) -> Rank:
    cells = [Entry(view.words("total")), *[Entry("")] * (len(fields) - 1)]
    for field, column in sums.items():
        cells[fields.index(field)] = _entry(view, column[-1], highlight.names_column(field.name))
    return Rank(tuple(cells), is_total=True)


def _remarks(view: View, fields: list[Field], highlight: Highlight) -> list[Remark]:
    data, words = view.data, view.words
    if not data:
        return [Remark(words("no_rows"))]
    if data.confusion:
        return class_remarks(view, fields, highlight)
    if data.choice is None:
        return comparison_remarks(view, fields, highlight)
    if data.comparison and data.choice.field is data.built_in("total"):
        remarks, rule = comparison_remarks(view, fields, highlight), words("lowest_cost")
        if not is_by_threshold(view, fields):
            return remarks
    elif data.classification:
        remarks, rule = [Remark(view.costs_sentence(), highlight.costs)], words("lowest_cost")
    else:
        column = view.heading(data.choice.field)
        remarks, rule = [], words("highest" if data.choice.highest else "lowest", column=column)
    chosen = data.chosen()
    if named := view.rows_named(chosen):
        verdict = words("chooses" if len(chosen) == 1 else "chooses_tie", rule=rule, rows=named)
        remarks += view.conclusion(verdict, highlight.best)
    return remarks
