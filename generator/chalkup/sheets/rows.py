"""Rows about any subject from a data file."""

from collections.abc import Iterable

from chalkup.sheets.cells import SheetColumn
from chalkup.sheets.file import Columns, DataFile
from chalkup.sheets.sheet import Sheet
from chalkup.sheets.spelling import spelling_of
from chalkup.source.faults import Fault, quote
from chalkup.source.names import fold
from chalkup.source.patterns import regex

BLANK = regex(r"|Unnamed: \d+|\.\.\.\d+")  # as it stands, and as pandas and R fill it in


def read_rows(file: DataFile) -> Columns:
    sheet = file.sheet()
    used = sheet.used_columns()
    if len(used) > 1 and is_row_numbers(sheet, used[0]):
        del used[0]
    if all(spelling_of(sheet.header[index]) for index in used):
        message = "the first row holds numbers, not headings"
        raise Fault(message, "add a header row", sheet.header_span)
    key = next((index for index in used if not sheet.is_hidden(index)), None)
    if key is None:
        raise Fault("every column of this sheet is hidden", "show one", sheet.header_span)
    places = by_heading(sheet, [key, *(index for index in used if index != key)])
    values = {h: SheetColumn(sheet, index, is_key=index == key) for h, index in places.items()}
    return Columns.of(sheet, places, values)


def is_row_numbers(sheet: Sheet, index: int) -> bool:
    """Whether a column is the index that pandas or R writes."""
    heading, texts = sheet.header[index], sheet.columns[index]
    if not (BLANK.fullmatch(heading) or heading == "index"):
        return False
    return all(map(str.isdecimal, texts)) and ("0" in texts or "1" in texts)


def by_heading(sheet: Sheet, columns: Iterable[int]) -> dict[str, int]:
    """A column with no heading is `name` if it comes first, and otherwise such as `column 3`."""
    used, places = sheet.used_columns(), dict[str, int]()
    for index in columns:
        heading = " ".join(sheet.header[index].split())
        if BLANK.fullmatch(heading) or (heading == "index" and index == used[0]):
            is_name = index == used[0] and "name" not in map(fold, sheet.header)
            heading = "name" if is_name else f"column {index + 1}"
        if heading in places:
            raise Fault(f"two columns are headed {quote(heading)}", "rename one", sheet.header_span)
        places[heading] = index
    return places
