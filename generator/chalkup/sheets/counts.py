"""Rows of counts from a data file."""

import re
from collections.abc import Sequence
from functools import partial

from chalkup.data.metrics import OUTCOMES
from chalkup.expressions.values import Cell, Value, comparable
from chalkup.numbers.number import from_decimal
from chalkup.sheets.cells import SheetColumn
from chalkup.sheets.file import Columns, DataFile
from chalkup.sheets.rows import BLANK, by_heading
from chalkup.sheets.sheet import Sheet
from chalkup.source.faults import Fault, Report, Reported, quote
from chalkup.source.names import fold

HEADINGS = {  # how a file may spell each field, once folded
    "threshold": "thresholds?|cut_?off|thresh",
    "name": "names?|models?|model_name|classifier",
    "tp": "(n_)?(tps?|true_?pos(itive)?s?)(_tp|_count)?",
    "fp": "(n_)?(fps?|false_?pos(itive)?s?|false_alarms?)(_fp|_count)?",
    "fn": "(n_)?(fns?|false_?neg(ative)?s?|miss(es)?)(_fn|_count)?",
    "tn": "(n_)?(tns?|true_?neg(ative)?s?)(_tn|_count)?",
}


def is_counts_header(cells: Sequence[str]) -> bool:
    return all(any(_means(field, cell) for cell in cells) for field in ("fp", "fn"))


def read_counts(file: DataFile) -> Columns:
    return counts_in(file.sheet(is_counts_header), file.report)


def counts_in(sheet: Sheet, report: Report) -> Columns:
    """`threshold`, `name` and the counts under those names, and the rest under their headings."""
    places = count_columns(sheet)
    numbers, failure = dict[str, Sequence[Value]](), None
    for field in (field for field in places if field != "name"):
        column = SheetColumn(sheet, places[field], holds_counts=field in OUTCOMES)
        try:
            decimals = column.decimals(report)
        except Reported as fault:  # go on, to report the other columns too
            failure = fault
        else:
            written = (column.number(row) for row in range(len(sheet)))
            numbers[field] = [
                *(map(from_decimal, decimals) if field in OUTCOMES else filter(None, written))
            ]
    if failure:
        raise failure
    labels = _labels(sheet, places, numbers.pop("threshold", None))
    rest = (at for at, heading in enumerate(sheet.header) if not BLANK.fullmatch(heading))
    others = by_heading(sheet, (at for at in rest if at not in places.values()))
    labels |= {heading: SheetColumn(sheet, index) for heading, index in others.items()}
    return Columns.of(sheet, places | others, labels | numbers)


def count_columns(sheet: Sheet) -> dict[str, int]:
    columns = {}
    for field in HEADINGS:
        found = [at for at, heading in enumerate(sheet.header) if _means(field, heading)]
        if len(found) > 1:
            first, second = (quote(sheet.header[at]) for at in found[:2])
            message = f"{first} and {second} could both be `{field}`"
            raise Fault(message, "rename one", sheet.header_span)
        if found:
            columns[field] = found[0]
    missing = [f"`{field}`" for field in ("fp", "fn") if field not in columns]
    if "threshold" not in columns and "name" not in columns:
        columns["name"] = sheet.used_columns()[0]
        if not BLANK.fullmatch(sheet.header[columns["name"]]):
            missing.insert(0, "`threshold` (or `name`)")
    if missing:
        hint = f"its headings are {sheet.listed_headings()}"
        raise Fault(f"this file has no column for {' or '.join(missing)}", hint, sheet.header_span)
    return columns


def _means(field: str, heading: str) -> bool:
    """`FP (%)` is a rate, though it folds to `fp`."""
    is_rate = field in OUTCOMES and "%" in heading
    return not is_rate and bool(re.fullmatch(HEADINGS[field], fold(heading)))


def _labels(
    sheet: Sheet, places: dict[str, int], thresholds: Sequence[Value] | None
) -> dict[str, Sequence[Value]]:
    """The key comes first. Where models share thresholds, a row is named for both: `A (0.5)`."""
    labels = {"threshold": thresholds} if thresholds else {}
    if (at := places.get("name")) is None:
        return labels
    names = sheet.texts(at)
    is_key = not thresholds or len(set(map(comparable, thresholds))) < len(sheet)
    if is_key and thresholds and len(set(names)) < len(names):
        pairs = zip(names, sheet.columns[places["threshold"]], strict=True)
        names = [f"{name} ({threshold})" for name, threshold in pairs]
    first_rows: dict[str, int] = {}
    for row, name in enumerate(names if is_key else ()):
        if first_rows.setdefault(name, row) != row:
            message = f"{quote(name)} is also the name on line {sheet.lines[first_rows[name]]}"
            raise Fault(message, "give each row its own name or threshold", sheet.span(row, at))
    cells = [Cell.of(name, partial(sheet.span, row, at)) for row, name in enumerate(names)]
    return {"name": cells, **labels} if is_key else {**labels, "name": cells}
