"""Rows that sum up other rows, and rows that only look as if they did."""

import io
import random

import pytest
import xlsxwriter

from support import block, fault, lesson

ROWS = "k,v\na,10\nb,20\nc,60\n"
CELLS = [["k", "v"], ["a", 10], ["b", 20], ["c", 60]]


def site(data, *keys):
    name = "d.csv" if isinstance(data, str) else "d.xlsx"
    page = block("table t", f"rows: {name}", *keys) + "{{ len(t) }} rows, {{ sum(t.v) }}"
    return page, {name: data if name == "d.csv" else workbook(data)}


def workbook(rows):
    """A pair is a formula and its saved value."""
    with xlsxwriter.Workbook(buffer := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for line, row in enumerate(rows):
            for column, cell in enumerate(row):
                if isinstance(cell, tuple):
                    sheet.write_formula(line, column, cell[0], None, cell[1])
                else:
                    sheet.write(line, column, cell)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        f"{ROWS}\nClass mean,30\nClass SD,26.46\n",
        f"{ROWS}Mean,30\nSE,15.28\n",
        f"{ROWS}Total,90\nHighest,60\nLowest,10\nn,3\n",
        f"{ROWS}\nAverage,30\n",
        "k,v\na,10\nb,20\nTotal,90\nc,60\n",
        "k,v\na,10\nb,20\nTotal,30\nc,60\nGrand total,90\n",
        [*CELLS, ["Scatter", ("=STDEV(B2:B4)", 26.46)], ["Passed", ('=COUNTIF(B2:B4,">15")', 2)]],
        [
            *CELLS[:3],
            ["Group 1", ("=SUBTOTAL(9,B2:B3)", 30)],
            CELLS[3],
            ["Group 2", ("=SUBTOTAL(9,B5:B5)", 60)],
            ["Total", ("=SUBTOTAL(9,B2:B6)", 90)],
        ],
    ],
)
def test_sure_summaries_are_left_out(data):
    assert lesson(*site(data)).text == "3 rows, 90"


@pytest.mark.parametrize(
    "data",
    [
        f"{ROWS}Total,90\nNumber passed,2\n",
        f"{ROWS}Total,90\nNumber passed,2\nMean,30\n",
        f"{ROWS}Total,95\nMean,2\n\nSource: nowhere\n",
        f"{ROWS}Mean,30\nSkew,1.46\n",
        f"{ROWS}Highest,60\nLowest,10\n",
        f"{ROWS}M,30\nSD,26.46\n",
        f"{ROWS}Min,10\nMax,60\n",
        f"{ROWS}Average,30\n",
        f"{ROWS}All,30\n",
        "k,v\nNone,10\nSome,20\nMost,60\nAll,90\n",
        "k,v\nNorth,30\na,10\nb,20\nSouth,60\nc,60\nGrand Total,90\n",
        "k,v\nUK,90\nNorth,30\na,10\nb,20\nSouth,60\nc,60\nGrand Total,90\n",
        "k,v\na,10\nb,20\nGroup 1,30\nc,60\nGroup 2,60\nTotal,90\n",
        "k,v\nName,Points\na,10\nb,20\nc,60\n",
        [*CELLS, ["Other", ("=100-SUM(B2:B4)", 10)]],
        [*CELLS, ["Scatter", ("=STDEV(B2:B4)", 26.46)], ["Target", 50]],
    ],
)
def test_the_author_is_asked_about_a_row_that_could_be_either(data):
    assert all(part in fault(*site(data)) for part in ("row of data", "extra-rows"))
    assert lesson(*site(data, "extra-rows: skip")).text == "3 rows, 90"


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("k,v\nBelow average,5\nAverage,12\nAbove average,9\n", "3 rows, 26"),
        ("k,v\nPoor,4\nAverage,12\nAbove average,8\n", "3 rows, 24"),
        ("k,v\nAnn,12\nBen,14\nMax,14\nZoe,9\n", "4 rows, 49"),
        ("k,v\nF,5\nX,20\nM,7\n", "3 rows, 32"),
        ("k,sex,v\na,F,1\nb,F,3\nc,M,2\nd,F,2\ne,M,2\n", "5 rows, 10"),
        (",k,v\n0,Up,1\n1,Jaws,2\n2,Big,4\n3,Total Recall,9\n", "4 rows, 16"),
        ([*CELLS, ["d", ("=SUM(B3:B4)", 80)], ["e", ("=SUM(B4:B5)", 140)]], "5 rows, 310"),
        ([*CELLS, ["d", ("=SUM(Other!B2:B4)", 7)]], "4 rows, 97"),
        ([*CELLS, ["d", 7, None, ("=SUM(D2:D4)", 1)]], "4 rows, 97"),
    ],
)
def test_real_rows_stay(data, expected):
    assert lesson(*site(data)).text == expected


@pytest.mark.parametrize("seed", range(10))
def test_the_margins_of_a_long_cross_table_are_left_out(seed):
    chance = random.Random(seed)
    firsts, seconds = "abcde"[: chance.randint(2, 5)], "vwxyz"[: chance.randint(2, 5)]
    counts = {(a, b): chance.randint(1, 30) for a in firsts for b in seconds}
    cells = [
        (a, b, sum(n for (x, y), n in counts.items() if a in (x, "Sum") and b in (y, "Sum")))
        for b in [*seconds, "Sum"]
        for a in [*firsts, "Sum"]
    ]
    data = ",Var1,Var2,v\n" + "".join(f"{i},{a},{b},{n}\n" for i, (a, b, n) in enumerate(cells, 1))
    page, files = site(data)
    page = page.replace("table t", "data t")
    assert lesson(page, files).text == f"{len(counts)} rows, {sum(counts.values())}"
