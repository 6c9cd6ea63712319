"""Rows that are no part of the table: notes under it, units, its header again, a second table."""

import re
from typing import NamedTuple

from chalkup.sheets.grid import HEAD, Broken
from chalkup.sheets.header import filled, has_number
from chalkup.sheets.sheet import Sheet
from chalkup.sheets.spelling import is_missing, spelling_of
from chalkup.sheets.summaries.words import kind_of
from chalkup.source.patterns import regex

NOTE = regex(
    r"[*†]|\(\d+ rows?\b|(?:notes?|sources?|quellen?|hinweise?|anmerkung(?:en)?|remarques?|notas?"
    r"|fuentes?|fontes?|fonti|bron|источник|примечание|注|备注|(?:数据)?来源|出典|المصدر) ?[:：]",
    re.IGNORECASE,
)
LIKE_A_SENTENCE = regex(r"[:：]|(?:\S+ ){3}")


class Extra(NamedTuple):
    row: int
    doubt: str = ""  # both readings, if the row might be data after all


def notes_in(sheet: Sheet) -> list[Extra]:
    if len(sheet) < 2:
        return []
    numeric = [at for at, cells in enumerate(sheet.columns) if any(map(spelling_of, cells[:HEAD]))]
    repeats = [*_units(sheet, numeric), *_repeated_headers(sheet)] if numeric else []
    notes = _notes(sheet, numeric) if len(sheet.header) > 1 else []
    end = notes[0].row if notes else len(sheet)
    lower = [extra for extra in _lower_headings(sheet, end) if extra.row not in repeats]
    second = _second_table(sheet, numeric, end, set(repeats))
    return [*map(Extra, repeats), *lower, *second, *notes]


def _lower_headings(sheet: Sheet, end: int) -> list[Extra]:
    """The row or two above the first numbers, if words stand over every column of those."""
    first = next((row for row in range(min(3, end)) if has_number(sheet.row(row))), 0)
    numeric = [
        cells
        for cells in (sheet.columns if first else ())
        if has_number(below := cells[first : min(end, HEAD)])
        and all(spelling_of(cell) or is_missing(cell) for cell in below)
    ]
    if numeric and all(_is_word(cells[0]) for cells in numeric):
        doubt = "this row has words over the numbers: it may be more headings, or a row of data"
        return [Extra(row, doubt) for row in range(first)]
    return []


def _is_word(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not (is_missing(cell) or isinstance(cell, Broken))


def _units(sheet: Sheet, numeric: list[int]) -> list[int]:
    """A nameless first row with words, such as `kg`, over all the numbers."""
    cells = sheet.row(0)
    is_nameless = cells[0] in ("", "-") or cells[0].startswith(("(", "["))
    has_values = any(spelling_of(cell) or isinstance(cell, Broken) for cell in cells)
    has_words = not any(is_missing(cells[at]) for at in numeric)
    return [0] if is_nameless and has_words and not has_values else []


def _repeated_headers(sheet: Sheet) -> list[int]:
    """As where files were joined end to end."""
    at = next((at for at, text in enumerate(sheet.header) if text and not spelling_of(text)), None)
    if at is None or sheet.header[at] not in sheet.columns[at]:
        return []
    return [row for row in range(len(sheet)) if sheet.row(row) == sheet.header]


def _notes(sheet: Sheet, numeric: list[int]) -> list[Extra]:
    """The last rows that hold no data, from the first of them that is set off or says so."""
    start = len(sheet)
    while start > 1 and _may_be_note(sheet.row(start - 1), numeric):
        start -= 1
    has_other_gaps = start < len(sheet) and any(map(sheet.follows_gap, range(start)))
    notes, is_set_off = list[Extra](), False
    for row in range(start, len(sheet)):
        cells = sheet.row(row)
        first, is_alone = next(filter(None, cells), ""), filled(cells) <= 1
        is_set_off = is_set_off or sheet.follows_gap(row)
        is_sentence = bool(LIKE_A_SENTENCE.search(first))
        is_sure = is_set_off and (is_sentence + is_alone + (not has_other_gaps) >= 2)
        if is_sure or NOTE.match(first):
            return [*notes, *map(Extra, range(row, len(sheet)))]
        longest = max(map(len, sheet.columns[0][: min(start, HEAD)]))
        if (is_set_off and not has_other_gaps) or (
            is_alone and is_sentence and len(first) > longest
        ):
            notes.append(Extra(row, "this may be a note under the table, or a row with no numbers"))
    return notes


def _may_be_note(cells: list[str], numeric: list[int]) -> bool:
    first = next(filter(None, cells), "")
    if any(isinstance(cell, Broken) for cell in cells) or spelling_of(first) or is_missing(first):
        return False
    if filled(cells) == 1 or (first.endswith((":", "：")) and not kind_of(first)):
        return True
    has_numbers = any(spelling_of(cells[at]) for at in numeric)
    return not has_numbers and bool(numeric or NOTE.match(first))


def _second_table(sheet: Sheet, numeric: list[int], end: int, repeats: set[int]) -> list[Extra]:
    """After a gap, headings stand where the numbers were, or a title and then headings."""

    def is_header(row: int) -> bool:
        cells = sheet.row(row)
        if row in repeats or filled(cells) < 2 or any(isinstance(c, Broken) for c in cells):
            return False
        texts = [cells[at] for at in numeric if not is_missing(cells[at])]
        return any(text[0].isalpha() for text in texts) and not any(map(spelling_of, cells))

    for row in sheet.rows_after_gaps():
        top = row + (filled(sheet.row(row)) == 1)
        if row and top + 1 < end and is_header(top) and not sheet.follows_gap(top + 1):
            doubt = "a second table may begin here, or these may be more rows of the first"
            return [Extra(later, doubt) for later in range(row, end)]
    return []
