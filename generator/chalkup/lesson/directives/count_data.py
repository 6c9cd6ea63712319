"""Rows of counts, typed or from a file, checked against each other."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from chalkup.exact.classification import BUILT_IN_FIELDS, CLASS_OF, CLASSES, Classification
from chalkup.exact.digits import spell
from chalkup.exact.metrics import OUTCOMES
from chalkup.exact.number import Number, from_decimal
from chalkup.exact.table import fold
from chalkup.exact.values import Value, comparable
from chalkup.lesson.directives.cells import decimals_in, find_column, text_cell, values_in
from chalkup.lesson.directives.context import Context
from chalkup.lesson.scope import Scope
from chalkup.source.faults import Fault, Report, Reported, quote
from chalkup.source.nodes import Mapping, Node, Scalar
from chalkup.source.sheet import Sheet
from chalkup.source.text import Span

HEADINGS = {  # how a file may spell each field, once folded
    "threshold": "thresholds?|cut_?off|thresh",
    "name": "names?|models?|model_name|classifier",
    "tp": "(n_)?(tps?|true_?pos(itive)?s?)(_tp|_count)?",
    "fp": "(n_)?(fps?|false_?pos(itive)?s?|false_alarms?)(_fp|_count)?",
    "fn": "(n_)?(fns?|false_?neg(ative)?s?|miss(es)?)(_fn|_count)?",
    "tn": "(n_)?(tns?|true_?neg(ative)?s?)(_tn|_count)?",
}


class Rows(Struct):
    labels: dict[str, Sequence[Value]]
    counts: dict[str, list[Number]]
    span: Callable[[int, str], Span]  # of a row's field


def counted_table(
    keys: Mapping, costs: dict[str, Number], scope: Scope, context: Context
) -> Classification:
    node = keys.get("counts") or keys["rows"]
    if isinstance(node, Scalar) and "rows" in keys:
        rows = context.once(("counts", node.text), lambda: _file_rows(node, context))
    else:
        rows = _typed_rows(node, scope, needs_key="rows" in keys)
    sizes = {
        name: _count(scope.number(keys[name]), name, keys[name].span)
        for name in CLASSES
        if name in keys
    }
    counts = _checked_counts(rows, sizes, scope.report)
    for outcome in sorted(costs.keys() - counts.keys()):
        hint = f"add `{CLASS_OF[outcome]}: …`, or `{outcome}` to each row"
        raise Fault(
            f"`{outcome}` has a cost, but the data lacks its count", hint, keys["costs"].span
        )
    return Classification(rows.labels, counts, costs, context.words)


def _count(number: Number, name: str, span: Span) -> int:
    if number.value < 0 or number.settled.denominator != 1:
        problem = "negative" if number.value < 0 else "a fraction"
        raise Fault(f"`{name}` is {spell(number)}, but a count cannot be {problem}", "", span)
    return int(number.settled)


def _checked_counts(rows: Rows, sizes: dict[str, int], report: Report) -> dict[str, list[int]]:
    key, seen = next(iter(rows.labels)), set()
    counts: dict[str, list[int]] = {}
    failure = None
    for row, label in enumerate(rows.labels[key]):
        try:
            if comparable(label) in seen:
                raise Fault(f"an earlier row has this `{key}` too", "", rows.span(row, key))
            seen.add(comparable(label))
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
    counts = {}
    for outcome, numbers in rows.counts.items():
        number = numbers[row]
        is_plain = isinstance(number.value, int) and number.value >= 0
        counts[outcome] = (
            int(number.value) if is_plain else _count(number, outcome, rows.span(row, outcome))
        )
    for name, (right, wrong) in CLASSES.items():
        if right not in counts and name in sizes:
            counts[right] = sizes[name] - counts[wrong]
            if counts[right] < 0:
                message = f"`{wrong}` is {counts[wrong]}, but there are only {sizes[name]} {name}"
                raise Fault(message, "", rows.span(row, wrong))
        elif right in counts:
            size = counts[right] + counts[wrong]
            # Thresholds cut one set of cases, whereas named rows may each have their own.
            wanted = (
                sizes.get(name, size) if "name" in rows.labels else sizes.setdefault(name, size)
            )
            if size != wanted:
                message = f"`{right}` + `{wrong}` is {size} here, but there are {wanted} {name}"
                raise Fault(message, "", rows.span(row, right))
    return counts


def _typed_rows(node: Node, scope: Scope, needs_key: bool) -> Rows:
    mappings = [row.mapping("{threshold: 5, fp: 0, fn: 2}") for row in node.items()]
    if not mappings or (len(mappings) > 1 and not needs_key):
        raise Fault("`rows` takes one or more rows, and `counts` exactly one", "", node.span)
    given = [
        field for field in HEADINGS if field in ("fp", "fn") or any(field in m for m in mappings)
    ]
    if needs_key and "threshold" not in given and "name" not in given:
        raise Fault("each row needs a `threshold` or a `name`", "", mappings[0].span)
    labels: dict[str, list[Value]] = {field: [] for field in given if field not in OUTCOMES}
    counts: dict[str, list[Number]] = {field: [] for field in given if field in OUTCOMES}
    good = []
    for row in mappings:
        if not row.allow(HEADINGS, scope.report):
            continue
        with scope.report.catching(row.span):
            if missing := next((field for field in given if field not in row), None):
                raise Fault(f"this row has no `{missing}`", "every row needs the same keys")
            numbers = {field: scope.number(row[field]) for field in given if field != "name"}
            if "name" in given:
                labels["name"].append(text_cell(row["name"].scalar().text, partial(_span_of, row)))
            for field, number in numbers.items():
                (counts[field] if field in OUTCOMES else labels[field]).append(number)
            good.append(row)
    rows = Rows(
        _key_first(dict(labels)) or {"name": [""]},
        counts,
        lambda r, f: (good[r].get(f) or good[r]).span,
    )
    if len(good) < len(mappings):
        if good:
            _checked_counts(rows, {}, scope.report)
        raise Reported("some of these rows have faults")
    return rows


def _span_of(row: Mapping) -> Span:
    return row["name"].span


def _key_first(labels: dict[str, Sequence[Value]]) -> dict[str, Sequence[Value]]:
    """The threshold is the key, unless rows share one and differ by name."""
    thresholds = [comparable(value) for value in labels.get("threshold", ())]
    if "name" in labels and len(set(thresholds)) < len(thresholds):
        return {"name": labels["name"]} | labels
    return labels


def means(field: str, heading: str) -> bool:
    return bool(re.fullmatch(HEADINGS[field], fold(heading)))


def is_counts_header(cells: Sequence[str]) -> bool:
    return all(any(means(field, str(cell)) for cell in cells) for field in ("fp", "fn"))


def _file_rows(name: Scalar, context: Context) -> Rows:
    sheet = context.sheet(name, is_counts_header)
    if sheet.ends_in_totals():
        sheet.drop_last_row()
    found = {field: find_column(sheet, partial(means, field), f"`{field}`") for field in HEADINGS}
    if found["threshold"] is None and found["name"] is None and not sheet.header[0]:
        found["name"] = 0
    columns = {field: index for field, index in found.items() if index is not None}
    _need_columns(sheet, columns)
    labels: dict[str, Sequence[Value]] = {}
    counts, failure = {}, None
    for field, index in columns.items():
        try:
            if field == "name":
                texts = enumerate(sheet.column(index))
                labels[field] = [
                    text_cell(text, partial(sheet.span, row, index)) for row, text in texts
                ]
                continue
            numbers = list(
                map(from_decimal, decimals_in(sheet, index, context.report, field in OUTCOMES))
            )
        except Reported as fault:
            failure = fault
            continue
        if field in OUTCOMES:
            counts[field] = numbers
        else:
            labels[field] = numbers
    if failure:
        raise failure
    for index, heading in enumerate(sheet.header):
        if heading and index not in columns.values() and fold(heading) not in BUILT_IN_FIELDS:
            labels[heading] = values_in(sheet, index)
    return Rows(_key_first(labels), counts, lambda row, field: sheet.span(row, columns[field]))


def _need_columns(sheet: Sheet, columns: dict[str, int]) -> None:
    missing = [f"`{field}`" for field in ("fp", "fn") if field not in columns]
    if "threshold" not in columns and "name" not in columns:
        missing.insert(0, "`threshold` (or `name`)")
    if missing:
        hint = "its headings are " + ", ".join(map(quote, sheet.header[:12]))
        raise Fault(f"this file has no column for {' or '.join(missing)}", hint, sheet.header_span)
