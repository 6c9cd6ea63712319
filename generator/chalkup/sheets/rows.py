"""Rows about any subject from a data file."""

import re
from collections.abc import Sequence

from chalkup.expressions.values import Value
from chalkup.numbers.number import NUMERAL
from chalkup.sheets.cells import drop_totals, values_in
from chalkup.sheets.file import Columns, DataFile
from chalkup.source.faults import Fault, quote

INDEX_HEADING = re.compile(r"|Unnamed: 0|\.\.\.1|index")


def read_rows(file: DataFile) -> Columns:
    sheet = file.sheet()
    drop_totals(sheet)
    columns: dict[str, Sequence[Value]] = {}
    places = {}
    for index, heading in enumerate(sheet.header):
        texts = sheet.column(index)
        if INDEX_HEADING.fullmatch(heading):
            counts_rows = all(map(str.isdecimal, texts)) and min(map(int, texts)) <= 1
            if not any(texts) or (counts_rows and index == 0 and len(sheet.header) > 1):
                continue
            heading = "name" if index == 0 else heading or f"column {index + 1}"
        heading = " ".join(heading.split())
        if heading in columns:
            raise Fault(f"two columns are headed {quote(heading)}", "rename one", sheet.header_span)
        columns[heading] = values_in(sheet, index, is_key=not columns)
        places[heading] = index
    if all(NUMERAL.fullmatch(heading) for heading in columns):
        raise Fault(
            "the first row holds numbers, not headings", "add a header row", sheet.header_span
        )
    return Columns(columns, lambda row, heading: sheet.span(row, places[heading]))
