import datetime
import io
import random
import re
from decimal import Decimal
from zipfile import ZipFile

import openpyxl
import pytest
import xlsxwriter

from chalkup.sheets.stored import without_residue
from support import block, fault, grid, lesson

TRANSITIONAL = r"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/(\w+)"
ROWS = [["k", "v"], ["a", 3], ["b", 5]]


def saved(rows=ROWS, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(buffer := io.BytesIO())
    return {"d.xlsx": buffer.getvalue()}


def page(*keys):
    return block("table t", "rows: d.xlsx", *keys) + "{{ sum(t.v) }}"


@pytest.mark.parametrize(
    ("value", "code", "drawn", "total"),
    [
        (0.12, "0%", "12%", "0.12"),
        (0.12345, "0.0%", "12.345%", "0.12345"),
        (2.1, "0.00", "2.10", "2.1"),
        (1.234, "0.000", "1.234", "1.234"),
        (1204.5, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "$1,204.50", "1204.5"),
        (4.5, "#,##0.00\\ [$€-407]", "4.50 €", "4.5"),
        (184, "00000", "00184", "184"),
        (10.1 - 10, "General", "0.1", "0.1"),
    ],
)
def test_a_number_is_drawn_in_its_format_and_never_rounded(value, code, drawn, total):
    files = saved([["k", "v"], ["a", value]], lambda s: setattr(s["B2"], "number_format", code))
    shown = lesson(page(), files)
    assert (grid(shown.soup)[1], shown.text) == (["a", drawn], total)


def test_dates_and_times_are_text():
    moments = [
        datetime.date(2024, 3, 1),
        datetime.datetime(2024, 3, 1, 9, 30),
        datetime.time(9, 30),
    ]
    files = saved([["k", "v"], *([moment, 1] for moment in moments)])
    drawn = [row[0] for row in grid(lesson(page(), files).soup)[1:]]
    assert drawn == ["2024-03-01", "2024-03-01 09:30:00", "09:30:00"]


@pytest.mark.parametrize(
    ("row", "message"),
    [(["c", "#N/A"], "error `#N/A`"), ([None, "=B2*2"], "without its value")],
)
def test_a_cell_with_no_value_is_an_error(row, message):
    found = fault(page(), saved([*ROWS, row]))
    assert found.startswith("content/d.xlsx:4:")
    assert message in found


def test_notes_and_stray_cells_are_left_out():
    rows = [["Title"], [], *ROWS, [], ["Invented"], ["Checked by:", "nobody"]]
    assert lesson(page(), saved(rows, lambda sheet: sheet.cell(1_048_576, 26, 1))).text == "8"


def test_a_hidden_column_is_drawn_only_if_named():
    files = saved(
        [["pupil", "k", "v"], ["quokka", "a", 3]],
        lambda sheet: setattr(sheet.column_dimensions["A"], "hidden", True),
    )
    assert "quokka" not in str(lesson(page(), files).soup)
    assert "quokka" in grid(lesson(page("columns: [k, pupil]"), files).soup)[1]


def test_the_author_settles_hidden_rows():
    files = saved(change=lambda sheet: setattr(sheet.row_dimensions[3], "hidden", True))
    assert "d.xlsx:3:1: error: this row is hidden" in fault(page(), files)
    assert lesson(page("hidden-rows: keep"), files).text == "8"
    assert lesson(page("hidden-rows: skip"), files).text == "3"


def test_the_author_picks_among_sheets():
    def add_sheet(first):
        second = first.parent.create_sheet("Two")
        for row in ROWS[:2]:
            second.append(row)

    files = saved(change=add_sheet)
    assert "`sheet: Sheet`" in fault(page(), files)
    assert "did you mean `Two`" in fault(page("sheet: Twoo"), files)
    assert lesson(page("sheet: Two"), files).text == "3"


def test_a_sheet_of_prose_is_no_rival():
    files = saved(change=lambda sheet: sheet.parent.create_sheet("Read me", 0).append(["Invented"]))
    assert lesson(page(), files).text == "8"


def test_residue_goes_and_digits_stay():
    chance = random.Random(1)
    for _ in range(2000):
        a, b = (Decimal(chance.randrange(10**6)) / 100 for _ in "ab")
        assert without_residue(float(a) - float(b)) == float(a - b)
        assert without_residue(float(a) + float(b)) == float(a + b)
    for value in (0.375, 0.99999999997, 0.699999988079071, 1000000.000001, 1 / 3, 5e-324):
        assert without_residue(value) == value


@pytest.mark.parametrize("is_strict", [False, True])
@pytest.mark.parametrize("option", ["in_memory", "constant_memory", "date_1904"])
def test_shared_inline_and_rich_text_and_both_calendars_read_alike(option, is_strict):
    with xlsxwriter.Workbook(written := io.BytesIO(), {option: True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["k", "when", "v"])
        sheet.write_rich_string(1, 0, "green ", book.add_format({"bold": True}), "tea")
        sheet.write(1, 1, datetime.date(2024, 3, 1), book.add_format({"num_format": "dd/mm/yyyy"}))
        sheet.write(1, 2, 3)
    with ZipFile(written) as old, ZipFile(buffer := io.BytesIO(), "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode()
            strict = re.sub(TRANSITIONAL, r"purl.oclc.org/ooxml/\1/\2", xml)
            new.writestr(name, strict if is_strict else xml)
    shown = lesson(page(), {"d.xlsx": buffer.getvalue()})
    assert grid(shown.soup)[1] == ["green tea", "2024-03-01", "3"]
