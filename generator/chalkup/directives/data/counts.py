"""Rows of counts, typed or from a file, checked against each other."""

from collections.abc import Sequence

from chalkup.data.classification import CLASS_OF, CLASSES, Classification
from chalkup.data.classified import counted_table
from chalkup.data.metrics import OUTCOMES
from chalkup.data.table import Table
from chalkup.directives.data.keys import origin_of
from chalkup.directives.data.rows import stored_fields
from chalkup.directives.data.sources import Sources
from chalkup.expressions.printing import spell
from chalkup.expressions.scope import Scope
from chalkup.expressions.typed import typed_cell
from chalkup.expressions.values import Value, as_number, comparable
from chalkup.numbers.number import Number
from chalkup.sheets.counts import HEADINGS, read_counts
from chalkup.sheets.file import Columns
from chalkup.source.faults import Fault, Report, Reported, located
from chalkup.source.nodes import Mapping, Node, Scalar


def table_of_counts(
    keys: Mapping, costs: dict[str, Number], scope: Scope, sources: Sources
) -> Table:
    node = keys.get("counts") or keys["rows"]
    sizes = {}
    for name in (name for name in CLASSES if name in keys):
        with located(keys[name].span):
            sizes[name] = checked_count(scope.number(keys[name]), name)
    if isinstance(node, Scalar) and "rows" in keys:
        rows = sources.read(read_counts, node, keys, scope.report)
    else:
        rows = _typed_rows(node, "rows" in keys, sizes, scope)
    counts = _checked_counts(rows, sizes, scope.report)
    if outcome := min(costs.keys() - counts.keys(), default=None):
        message = f"`{outcome}` has a cost, but the data lacks its count"
        hint = f"add `{CLASS_OF[outcome]}: …`, or `{outcome}` to each row"
        raise Fault(message, hint, keys["costs"].span)
    key = _key_of(rows)
    fields = [field for field in stored_fields(rows) if field.name not in OUTCOMES]
    fields.sort(key=lambda field: field.name != key)
    facts = Classification(counts, costs, sources.metrics)
    return counted_table(fields, facts, origin_of(keys), sources.words)


def _typed_rows(node: Node, needs_key: bool, sizes: dict[str, int], scope: Scope) -> Columns:
    typed = [row.mapping("{threshold: 5, fp: 0, fn: 2}") for row in node.items()]
    if not typed or (len(typed) > 1 and not needs_key):
        raise Fault("`rows` takes one or more rows, and `counts` exactly one", "", node.span)
    used = {"fp", "fn"}.union(*(row.values for row in typed))
    fields = [field for field in HEADINGS if field in used]
    is_named = bool(used & {"threshold", "name"})
    if needs_key and not is_named:
        raise Fault("each row needs a `threshold` or a `name`", "", typed[0].span)
    good: list[tuple[Mapping, dict[str, Value]]] = []
    for row in typed:
        with scope.report.catching(row.span):
            if row.allow(HEADINGS, scope.report):
                good.append((row, {field: _typed_cell(row, field, scope) for field in fields}))
    columns: dict[str, Sequence[Value]] = {} if is_named else {"name": [""] * len(good)}
    columns |= {field: [cells[field] for _, cells in good] for field in fields}
    rows = Columns(columns, lambda row, field: (good[row][0].get(field) or good[row][0]).span)
    if len(good) < len(typed):
        _checked_counts(rows, sizes, scope.report)  # so that the other rows' faults show too
        raise Reported("some of these rows have faults")
    return rows


def _typed_cell(row: Mapping, field: str, scope: Scope) -> Value:
    if field not in row:
        raise Fault(f"this row has no `{field}`", "every row needs the same keys")
    node = row[field].scalar()
    return typed_cell(node) if field == "name" else scope.number(node)


def _key_of(rows: Columns) -> str:
    """The threshold, unless rows share one and differ by name."""
    thresholds = [comparable(value) for value in rows.values.get("threshold", ())]
    are_distinct = thresholds and len(set(thresholds)) == len(thresholds)
    return "threshold" if are_distinct or "name" not in rows.values else "name"


def _checked_counts(rows: Columns, sizes: dict[str, int], report: Report) -> dict[str, list[int]]:
    values = rows.values[key := _key_of(rows)]
    counts: dict[str, list[int]] = {}
    seen, failure = set(), None
    for row, value in enumerate(map(comparable, values)):
        try:
            if value in seen:
                raise Fault(f"an earlier row has this `{key}` too")
            seen.add(value)
            for outcome, count in _checked_row(rows, row, sizes).items():
                counts.setdefault(outcome, []).append(count)
        except Fault as fault:
            report.add(failure := fault, rows.span(row, key))
            if report.full:
                break
    if failure:
        raise Reported(failure.message)
    return counts


def _checked_row(rows: Columns, row: int, sizes: dict[str, int]) -> dict[str, int]:
    """A row's counts, with those that follow from the sizes of the classes."""
    counts = {}
    for outcome in (outcome for outcome in OUTCOMES if outcome in rows.values):
        try:
            counts[outcome] = checked_count(as_number(rows.values[outcome][row]), outcome)
        except Fault as fault:
            raise fault.at(rows.span(row, outcome)) from None
    for name, (right, wrong) in CLASSES.items():
        if right in counts:
            size = counts[right] + counts[wrong]
            if "name" not in rows.values:  # thresholds cut one set of cases; models need not
                sizes.setdefault(name, size)
            if size != sizes.get(name, size):
                sum_is = f"`{right}` + `{wrong}` is {size} here"
                raise Fault(
                    f"{sum_is}, but there are {sizes[name]} {name}", "", rows.span(row, right)
                )
        elif name in sizes:
            counts[right] = sizes[name] - counts[wrong]
            if counts[right] < 0:
                message = f"`{wrong}` is {counts[wrong]}, but there are only {sizes[name]} {name}"
                raise Fault(message, "", rows.span(row, wrong))
    return counts


def checked_count(number: Number, name: str) -> int:
    if number.value < 0 or number.settled.denominator != 1:
        problem = "negative" if number.value < 0 else "a fraction"
        raise Fault(f"`{name}` is {spell(number)}, but a count cannot be {problem}")
    return int(number.settled)
