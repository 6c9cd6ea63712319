"""A matrix of counts or costs from a data file, with the actual class down the side."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from chalkup.sheets.categories import PLAIN_NUMBER, Labels, likeness, position_of
from chalkup.sheets.cells import SheetColumn
from chalkup.sheets.file import DataFile
from chalkup.sheets.header import filled
from chalkup.sheets.predictions import (
    HEADINGS,
    class_columns,
    count_column,
    labels_in,
    predictions_header,
)
from chalkup.sheets.sheet import Sheet
from chalkup.sheets.summaries.words import Kind, kind_of
from chalkup.source.faults import Fault, quote
from chalkup.source.names import fold
from chalkup.source.nodes import Mapping
from chalkup.source.patterns import regex
from chalkup.source.text import Span

ROLE_OF = {heading: role for role, headings in HEADINGS.items() for heading in headings}
PREFIXED = regex(r"([^\W\d_]+)[\s_:=.-]+(.+)")  # such as `pred_cat` or `Actual: 1`
MARGINS = (Kind.TOTAL, Kind.SUM, Kind.ALL)


class Entry(NamedTuple):
    actual: str
    predicted: str
    amount: Decimal
    row: int
    column: int


class Crosstab(NamedTuple):
    sheet: Sheet
    actual: Labels
    predicted: Labels
    entries: list[Entry]
    rows_are: str = "actual"
    labelled: str | None = None  # the role that its rows' names or its corner give

    def span(self, entry: Entry) -> Span:
        return self.sheet.span(entry.row, entry.column)


def read_counts_matrix(file: DataFile) -> Crosstab:
    return _read(file, holds_counts=True)


def read_costs_matrix(file: DataFile) -> Crosstab:
    return _read(file, holds_counts=False)


def _read(file: DataFile, holds_counts: bool) -> Crosstab:
    sheet = file.sheet(predictions_header(file.keys))
    if holds_counts and predictions_header(file.keys)(sheet.header):
        return _from_pairs(sheet, file)
    if len(sheet.used_columns()) < 2:
        hint = "name the actual classes down the side, and the predicted ones along the top"
        raise Fault("this is not a matrix", hint, sheet.header_span)
    side, *columns = sheet.used_columns()
    corner, says_rows = sheet.header[side], None
    if PLAIN_NUMBER.fullmatch(corner):
        hint = "name the classes in a first row and a first column, as pandas saves a crosstab"
        raise Fault("a number stands in the corner of this matrix", hint, sheet.header_span)
    if len(sheet) > 1 and filled(sheet.row(0)) == 1 and sheet.text(0, side):
        says_rows = ROLE_OF.get(fold(sheet.text(0, side)))  # as pandas prints the two axes' names
        corner = ""
        sheet.drop([0])
    amounts = {at: SheetColumn(sheet, at, holds_counts=holds_counts) for at in columns}
    cells = {at: column.decimals(file.report) for at, column in amounts.items()}
    rows = list(range(len(sheet)))
    if holds_counts:
        _drop_margins(sheet, side, rows, cells, file.keys)
    down_role, down = unprefixed([sheet.text(row, side) for row in rows])
    across_role, across = unprefixed([sheet.header[at] for at in cells])
    top = sheet.header_span
    sides = [Labels(down, partial(sheet.span, column=side)), Labels(across, lambda _: top)]
    for labels in sides:
        _need_distinct(labels)
    entries = [
        Entry(down[row], name, column[row], row, at)
        for name, (at, column) in zip(across, cells.items(), strict=True)
        for row in rows
    ]
    says_rows = says_rows or down_role or ("predicted" if across_role == "actual" else None)
    labelled = says_rows or _role_in(corner)
    if _role_of_rows(sheet, corner, says_rows, file.keys) == "actual":
        return Crosstab(sheet, sides[0], sides[1], entries, "actual", labelled)
    turned = [entry._replace(actual=entry.predicted, predicted=entry.actual) for entry in entries]
    return Crosstab(sheet, sides[1], sides[0], turned, "predicted", labelled)


def _from_pairs(sheet: Sheet, file: DataFile) -> Crosstab:
    """A row for each pair of classes with its count, as R saves a table."""
    if (at := count_column(sheet)) is None:
        hint = "if each row is a case, write `predictions` in place of `matrix`"
        raise Fault("these pairs of classes have no column `count`", hint, sheet.header_span)
    actual, predicted = (labels_in(sheet, column) for column in class_columns(sheet, file.keys))
    counts = SheetColumn(sheet, at, holds_counts=True).decimals(file.report)
    cells = enumerate(zip(actual.texts, predicted.texts, counts, strict=True))
    return Crosstab(sheet, actual, predicted, [Entry(*cell, row, at) for row, cell in cells])


def _need_distinct(labels: Labels) -> None:
    seen = set()
    for at, text in enumerate(labels.texts):
        if text in seen:
            raise Fault(f"this matrix names {quote(text)} twice", "", labels.span(at))
        seen.add(text)


def unprefixed(names: Sequence[str]) -> tuple[str | None, list[str]]:
    """The role that every name starts with, if there is one, and the names without it."""
    parts = [found for name in names if (found := PREFIXED.fullmatch(name))]
    roles = {ROLE_OF.get(fold(found[1])) for found in parts}
    if len(parts) < len(names) or len(roles) != 1 or None in roles:
        return None, list(names)
    return roles.pop(), [found[2] for found in parts]


def _role_in(corner: str) -> str | None:
    """A corner such as `actual \\ predicted` names the side first."""
    words = [fold(corner), *fold(corner).split("_")]
    return next((ROLE_OF[word] for word in words if word in ROLE_OF), None)


def _role_of_rows(sheet: Sheet, corner: str, said: str | None, keys: Mapping) -> str:
    if "matrix-rows" in keys:
        return keys["matrix-rows"].one_of(list(HEADINGS), "what the rows of a matrix can be")
    if not said and _role_in(corner) == "predicted":
        message = f"{quote(corner)} in the corner could name the rows of this matrix or its columns"
        hint = (
            "add `matrix-rows: predicted`, or `matrix-rows: actual`; "
            "for this file alone, start each row's name with `predicted_` or `actual_`"
        )
        raise Fault(message, hint, sheet.header_span)
    return said or "actual"


def _drop_margins(
    sheet: Sheet, side: int, rows: list[int], cells: dict[int, list[Decimal]], keys: Mapping
) -> None:
    """Totals in a last row or column would count every case again."""
    listed = [node.scalar().text for node in keys.list_at("classes")]
    *inner, last = cells
    across, down = sheet.header[last], sheet.text(rows[-1], side)
    sums_across = bool(inner) and all(
        cells[last][row] == sum(cells[at][row] for at in inner) for row in rows
    )
    sums_down = len(rows) > 1 and all(c[-1] == sum(c[:-1]) for c in cells.values())
    is_pair = sums_across and sums_down and len(inner) > 1 and likeness(across) == likeness(down)

    def is_margin(name: str, is_sum: bool, others: Sequence[str], span: Span) -> bool:
        if listed:
            return is_sum and position_of(name, listed) is None
        is_named = not name or kind_of(name) in MARGINS
        if is_named and is_sum:
            return True
        if (
            is_named
            or is_pair
            or (is_sum and position_of(name, others) is None and len(others) > 1)
        ):
            why = "it is the sum of the others" if is_sum else "it is not the sum of the others"
            message = f"{quote(name)} may be a total or a class, since {why}"
            raise Fault(message, "list the classes, with `classes: […]`", span)
        return False

    headings, names = [sheet.header[at] for at in cells], sheet.columns[side]
    if is_margin(across, sums_across, names, sheet.header_span):
        del cells[last]
    if is_margin(down, sums_down, headings, sheet.span(rows[-1], side)):
        rows.pop()
