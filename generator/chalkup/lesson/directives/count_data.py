"""Rows of counts, typed or from a file, checked against each other."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from chalkup.data.classification import CLASS_OF, CLASSES, Classification
from chalkup.data.metrics import OUTCOMES
from chalkup.expressions.printing import spell
from chalkup.expressions.values import Cell, Value, as_number, comparable
from chalkup.lesson.directives.context import Context
from chalkup.lesson.scope import Scope
from chalkup.numbers.number import Number
from chalkup.sheets.counts import HEADINGS, read_counts
from chalkup.source.faults import Fault, Report, Reported, located
from chalkup.source.nodes import Mapping, Node, Scalar
from chalkup.source.text import Span


class Rows(Struct):
    labels: dict[str, Sequence[Value]]
    counts: dict[str, list[Number]]
    span: Callable[[int, str], Span]


def counted_table(
    keys: Mapping, costs: dict[str, Number], scope: Scope, context: Context
) -> Classification:
    node = keys.get("counts") or keys["rows"]
    sizes = {}
    for name in (name for name in CLASSES if name in keys):
        with located(keys[name].span):
            sizes[name] = _count(scope.number(keys[name]), name)
    if isinstance(node, Scalar) and "rows" in keys:
        rows = context.once(("counts", node.text), partial(_file_rows, node, keys, context))
    else:
        rows = _typed_rows(node, "rows" in keys, sizes, scope)
    counts = _checked_counts(rows, sizes, scope.report)
    if outcome := min(costs.keys() - counts.keys(), default=None):
        message = f"`{outcome}` has a cost, but the data lacks its count"
        hint = f"add `{CLASS_OF[outcome]}: …`, or `{outcome}` to each row"
        raise Fault(message, hint, keys["costs"].span)
    return Classification(_key_first(rows.labels), counts, costs, context.words)


def _file_rows(name: Scalar, keys: Mapping, context: Context) -> Rows:
    with located(name.span):
        read = read_counts(context.file(name, keys))
    labels = {f: cells for f, cells in read.values.items() if f not in OUTCOMES}
    counts = {f: list(map(as_number, read.values[f])) for f in OUTCOMES if f in read.values}
    return Rows(labels, counts, read.span)


def _typed_rows(node: Node, needs_key: bool, sizes: dict[str, int], scope: Scope) -> Rows:
    typed = [row.mapping("{threshold: 5, fp: 0, fn: 2}") for row in node.items()]
    if not typed or (len(typed) > 1 and not needs_key):
        raise Fault("`rows` takes one or more rows, and `counts` exactly one", "", node.span)
    used = {"fp", "fn"}.union(*(row.values for row in typed))
    fields = [field for field in HEADINGS if field in used]
    if needs_key and not used & {"threshold", "name"}:
        raise Fault("each row needs a `threshold` or a `name`", "", typed[0].span)
    good: list[tuple[Mapping, dict[str, Value]]] = []
    for row in typed:
        with scope.report.catching(row.span):
            if row.allow(HEADINGS, scope.report):
                good.append((row, {field: _typed_cell(row, field, scope) for field in fields}))
    columns = {field: [cells[field] for _, cells in good] for field in fields}
    rows = Rows(
        labels={f: columns[f] for f in fields if f not in OUTCOMES} or {"name": [""] * len(good)},
        counts={f: list(map(as_number, columns[f])) for f in fields if f in OUTCOMES},
        span=lambda row, field: (good[row][0].get(field) or good[row][0]).span,
    )
    if len(good) < len(typed):
        _checked_counts(rows, sizes, scope.report)  # so that the other rows' faults show too
        raise Reported("some of these rows have faults")
    return rows


def _typed_cell(row: Mapping, field: str, scope: Scope) -> Value:
    if field not in row:
        raise Fault(f"this row has no `{field}`", "every row needs the same keys")
    node = row[field].scalar()
    return Cell.of(node.text, lambda: node.span) if field == "name" else scope.number(node)


def _key_first(labels: dict[str, Sequence[Value]]) -> dict[str, Sequence[Value]]:
    """The threshold is the key, unless rows share one and differ by name."""
    thresholds = [comparable(value) for value in labels.get("threshold", ())]
    if "name" in labels and len(set(thresholds)) < len(thresholds):
        return {"name": labels["name"]} | labels
    return labels


def _checked_counts(rows: Rows, sizes: dict[str, int], report: Report) -> dict[str, list[int]]:
    key, values = next(iter(_key_first(rows.labels).items()))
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


def _checked_row(rows: Rows, row: int, sizes: dict[str, int]) -> dict[str, int]:
    """A row's counts, with those that follow from the sizes of the classes."""
    counts = {}
    for outcome, numbers in rows.counts.items():
        try:
            counts[outcome] = _count(numbers[row], outcome)
        except Fault as fault:
            raise fault.at(rows.span(row, outcome)) from None
    for name, (right, wrong) in CLASSES.items():
        if right in counts:
            size = counts[right] + counts[wrong]
            if "name" not in rows.labels:  # thresholds cut one set of cases; models need not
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


def _count(number: Number, name: str) -> int:
    if number.value < 0 or number.settled.denominator != 1:
        problem = "negative" if number.value < 0 else "a fraction"
        raise Fault(f"`{name}` is {spell(number)}, but a count cannot be {problem}")
    return int(number.settled)
