"""Turning the text of a data file's cells into values."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial

from chalkup.expressions.values import Cell, Value, comparable
from chalkup.numbers.number import Number, from_decimal
from chalkup.numbers.numeral import Numeral
from chalkup.sheets.numerals import Numerals
from chalkup.sheets.sheet import Sheet
from chalkup.sheets.spelling import is_code, spelling_of
from chalkup.source.faults import Fault, Report, Reported, quote
from chalkup.source.text import Span

TOTAL = re.compile(r"((grand |sub-?)?totals?|sum):?", re.IGNORECASE)


def typed_column(texts: list[str], locate: Callable[[int], Span]) -> list[Value]:
    """Cells typed in a lesson, where a point marks decimals. `locate` takes a row."""
    is_text, values = any(map(is_code, texts)), list[Value]()
    for row, text in enumerate(texts):
        spelling = spelling_of(text)
        number = spelling.number(".") if spelling and "." in spelling.marks else None
        values.append(
            Cell.of(text, partial(locate, row), number) if is_text or number is None else number
        )
    return values


def values_in(sheet: Sheet, column: int, is_key: bool = False) -> list[Value]:
    """Numbers where cells spell them, and otherwise text."""
    numerals, values = Numerals(sheet), list[Value]()
    for row, text in enumerate(sheet.column(column)):
        try:
            number = numerals.read(text)
        except Fault as fault:
            raise fault.at(sheet.span(row, column)) from None
        if number is None:
            values.append(Cell.of(text, partial(sheet.span, row, column)))
        else:
            values.append(
                spelled_as(from_decimal(number), text) if is_key else from_decimal(number)
            )
    return values


def spelled_as(number: Number, text: str) -> Number:
    """A key such as `007` or `1.10` keeps its zeros."""
    keeps_zeros = re.fullmatch(r"0\d+|\d+\.\d*[1-9]0+", text)
    whole, _, decimals = text.partition(".")
    shown = Numeral(whole, decimals) if keeps_zeros else None
    return Number(number.value, number.form, shown)


def decimals_in(sheet: Sheet, column: int, report: Report, whole: bool = False) -> list[Decimal]:
    """A column that must be all numbers. Each cell that is not one gets reported."""
    numerals, heading = Numerals(sheet), quote(sheet.header[column])
    if plain := numerals.read_all(texts := sheet.column(column)):
        return plain
    numbers, failure = [], None
    for row, text in enumerate(texts):
        try:
            if (number := numerals.read(text, whole)) is None:
                if not text:
                    raise Fault(f"the cell for {heading} is empty", "write 0 if that is meant")
                raise Fault(f"{quote(text)}, under {heading}, is not a number")
            numbers.append(number)
        except Fault as fault:
            report.add(fault, sheet.span(row, column))
            failure = fault
            if report.full:
                break
    if failure:
        raise Reported(failure.message)
    return numbers


def drop_totals(sheet: Sheet) -> None:
    """A spreadsheet's own row of totals would be counted twice."""
    label = next((cell for cell in sheet.rows[-1] if any(map(str.isalpha, cell))), "")
    if len(sheet.rows) < 2 or not TOTAL.fullmatch(label):
        return
    for index in range(len(sheet.header)):
        *above, last = values_in(sheet, index)
        numbers = [value for value in above if isinstance(value, Number)]
        if numbers and sum(number.value for number in numbers) == comparable(last):
            sheet.drop_last_row()
            return
    if "total" in label.lower():
        hint = "remove it, or give the row another name"
        line = sheet.source.line(sheet.lines[-1])
        raise Fault("this looks like a row of totals, but it is not the sum", hint, line)


def find_column(sheet: Sheet, matches: Callable[[str], object], what: str) -> int | None:
    found = [index for index, heading in enumerate(sheet.header) if matches(heading)]
    if len(found) > 1:
        first, second = (quote(sheet.header[index]) for index in found[:2])
        raise Fault(f"{first} and {second} could both be {what}", "rename one", sheet.header_span)
    return found[0] if found else None
