"""Rows of counts from a data file."""

import re
from collections.abc import Sequence
from functools import partial

from chalkup.data.metrics import OUTCOMES
from chalkup.expressions.values import Cell, Value
from chalkup.numbers.number import from_decimal
from chalkup.sheets.cells import (
    decimals_in,
    drop_totals,
    find_column,
    values_in,
)
from chalkup.sheets.file import Columns, DataFile
from chalkup.sheets.sheet import Sheet
from chalkup.source.faults import Fault, Reported, quote
from chalkup.source.names import fold

HEADINGS = {  # how a file may spell each field, once folded
    "threshold": "thresholds?|cut_?off|thresh",
    "name": "names?|models?|model_name|classifier",
    "tp": "(n_)?(tps?|true_?pos(itive)?s?)(_tp|_count)?",
    "fp": "(n_)?(fps?|false_?pos(itive)?s?|false_alarms?)(_fp|_count)?",
    "fn": "(n_)?(fns?|false_?neg(ative)?s?|miss(es)?)(_fn|_count)?",
    "tn": "(n_)?(tns?|true_?neg(ative)?s?)(_tn|_count)?",
}


def means(field: str, heading: str) -> bool:
    return bool(re.fullmatch(HEADINGS[field], fold(heading)))


def is_counts_header(cells: Sequence[str]) -> bool:
    return all(any(means(field, cell) for cell in cells) for field in ("fp", "fn"))


def read_counts(file: DataFile) -> Columns:
    """`threshold`, `name` and the counts under those names, and the rest under their headings."""
    sheet, report = file.sheet(is_counts_header), file.report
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
        labels["name"] = [Cell.of(name, partial(sheet.span, row, at)) for row, name in names]
    others = {h: i for i, h in enumerate(sheet.header) if h and i not in columns.values()}
    labels |= {heading: values_in(sheet, index) for heading, index in others.items()}
    places = columns | others
    return Columns({**labels, **numbers}, lambda row, field: sheet.span(row, places[field]))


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
