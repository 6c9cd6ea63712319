"""Rows of counts from a data file."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from chalkup.exact.classification import BUILT_IN_FIELDS
from chalkup.exact.metrics import OUTCOMES
from chalkup.exact.number import Number, from_decimal
from chalkup.exact.table import fold
from chalkup.exact.values import Value
from chalkup.lesson.directives.cells import (
    decimals_in,
    drop_totals,
    find_column,
    text_cell,
    values_in,
)
from chalkup.source.faults import Fault, Report, Reported, quote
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
    """Counts that are read but not yet checked."""

    labels: dict[str, Sequence[Value]]
    counts: dict[str, list[Number]]
    span: Callable[[int, str], Span]  # of a row's field


def means(field: str, heading: str) -> bool:
    return bool(re.fullmatch(HEADINGS[field], fold(heading)))


def is_counts_header(cells: Sequence[str]) -> bool:
    return all(any(means(field, cell) for cell in cells) for field in ("fp", "fn"))


def rows_in(sheet: Sheet, report: Report) -> Rows:
    drop_totals(sheet)
    columns = _columns(sheet)
    numbers, failure = {}, None
    for field in (field for field in columns if field != "name"):
        try:
            decimals = decimals_in(sheet, columns[field], report, whole=field in OUTCOMES)
            numbers[field] = list(map(from_decimal, decimals))
        except Reported as fault:  # go on, to report the other columns too
            failure = fault
    if failure:
        raise failure
    labels: dict[str, Sequence[Value]] = {}
    if "threshold" in numbers:
        labels["threshold"] = numbers.pop("threshold")
    if (at := columns.get("name")) is not None:
        names = enumerate(sheet.column(at))
        labels["name"] = [text_cell(name, partial(sheet.span, row, at)) for row, name in names]
    for index, heading in enumerate(sheet.header):
        if heading and index not in columns.values() and fold(heading) not in BUILT_IN_FIELDS:
            labels[heading] = values_in(sheet, index)
    return Rows(labels, numbers, lambda row, field: sheet.span(row, columns[field]))


def _columns(sheet: Sheet) -> dict[str, int]:
    found = {field: find_column(sheet, partial(means, field), f"`{field}`") for field in HEADINGS}
    columns = {field: index for field, index in found.items() if index is not None}
    missing = [f"`{field}`" for field in ("fp", "fn") if field not in columns]
    if "threshold" not in columns and "name" not in columns:
        if sheet.header[0]:
            missing.insert(0, "`threshold` (or `name`)")
        columns["name"] = 0  # an index column with no heading
    if missing:
        hint = "its headings are " + ", ".join(map(quote, sheet.header[:12]))
        raise Fault(f"this file has no column for {' or '.join(missing)}", hint, sheet.header_span)
    return columns
