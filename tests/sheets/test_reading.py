"""Each place where a file could mean two things: the right reading, or an error with the key."""

import pytest

from support import block, fault, grid, lesson

TABLE = "{{ len(t) }} rows, {{ sum(t.v) }}"


def page(*keys, prose=TABLE):
    return block("table t", "rows: d.csv", *keys) + prose


def text(data, *keys):
    return lesson(page(*keys), {"d.csv": data}).text


def error(data, *keys):
    return fault(page(*keys), {"d.csv": data})


@pytest.mark.parametrize(
    ("data", "total"),
    [
        ("k\tv\na\t1.234\nb\t2\n", "3.234"),
        ("k;v\na;1 234,567\nb;0,5\n", "1235.067"),
        ("k;v\na;1.250\nb;0,5\n", "1250.5"),
        ("k;w;v\na;0,5;1.250\nb;2;950\n", "2200"),
        ("k;v\na;1'250.5\nb;1.250\n", "1251.75"),
        ('k,v\na,"1,250"\nb,950\n', "2200"),
        ('k,v\na,"12,34,567"\nb,"1,000"\n', "1235567"),
        ("v\n1,5\n2,25\n", "3.75"),
        ("k,v\na,($4.50)\nb,$10.00\n", "5.5"),
    ],
)
def test_decimal_marks(data, total):
    assert text(data) == f"2 rows, {total}"


@pytest.mark.parametrize(
    "data",
    [
        "k\tv\na\t1.250\nb\t950\n",
        "k;v\na;1.250\nb;950\n",
        "k;version;v\na;1.2;1.250\nb;3.4;950\n",
        'k,chapters,v\na,"1,2",1.250\nb,"3,4",950\n',
    ],
)
def test_an_ambiguous_number_names_both_readings_and_the_key(data):
    assert all(part in error(data) for part in ("d.csv:2:", "1.25 or 1250", "`decimal: ','`"))
    assert text(data, "decimal: ','") == "2 rows, 2200"
    assert text(data, "decimal: '.'") == "2 rows, 951.25"


def test_cells_are_drawn_as_written():
    rows = [
        "shop,zip,v,tax,size,mass",
        "North,00184,$4.50,12%,10³,NA",
        "South,20121,$2.10,7%,,2.10",
    ]
    drawn = lesson(page(), {"d.csv": "\n".join(rows)})
    assert grid(drawn.soup) == [row.split(",") for row in rows]
    assert drawn.text == "2 rows, 6.6"


ROWS = "k,v\ntea,3\nrice,5\n"


@pytest.mark.parametrize(
    "data",
    [
        *(f"{ROWS}{name},8\n" for name in "All Gesamtergebnis Summe: 总计 Итого".split()),
        *(f"{ROWS}{name},8\n" for name in ("Total général", "Total (n = 2)", "Total sales", "")),
        f"{ROWS}tearice,8\n",
        f"{ROWS}\nTotal,8\nMean,4\nMax,5\nstd,1.414\n",
        f"{ROWS}Mittelwert,4\n",
        "k,v\nTotal,8\ntea,3\nrice,5\n",
        "k,v\ntea,3\ntea Total,3\nrice,5\nrice Total,5\nGrand Total,8\n",
        "k,v\ntea,3\nTotal tea,3\nrice,5\nTotal rice,5\nTotal général,8\n",
        "k,v\ntea,3\nSubtotal,3\nrice,5\nSubtotal,5\nTotal,8\n",
        f"{ROWS}\nInvented for this test, by us\nSource:,nowhere\n",
        f"{ROWS}Source: nowhere\n",
        "k,v\n,kg\ntea,3\nrice,5\n",
        "k,v\ntea,3\nk,v\nrice,5\n",
        "k,v,,note\ntea,3,x,hot\nrice,5,y,dry\n",
        "k,,,v\ntea,1,x,3\nrice,2,y,5\n",
        "k,v,\ntea,3,x\nrice,5,y\n",
        'k\tv\tsize\n"tea\t3\tx\nrice\t5\t5"\n',
        'k\tsize\tv\ntea\t"big\t3\nrice\t5"\t5\n',
    ],
)
def test_only_the_data_is_counted(data):
    assert text(data) == "2 rows, 8"


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (f"{ROWS}salt,8\n", "3 rows, 16"),
        (f"{ROWS}Max,2\n", "3 rows, 10"),
        (f"{ROWS}Total Recall,2\n", "3 rows, 10"),
        (f"{ROWS}Average,7\nPoor,1\n", "4 rows, 16"),
        ("k,v\nShell,3\nTotal,3\nBP,5\n", "3 rows, 11"),
        ("k,kind,v\na,Partial,1\nb,Partial,1\nc,Total,2\nd,Total,4\ne,Total,9\n", "5 rows, 17"),
    ],
)
def test_a_row_that_only_resembles_a_summary_stays(data, expected):
    assert text(data) == expected


@pytest.mark.parametrize("row", ["Total,5", "All,5", "Mean,5", "Max,5", "rice Total,7"])
def test_the_author_settles_a_doubtful_row(row):
    assert all(part in error(ROWS + row) for part in ("d.csv:4:1", "row of data", "extra-rows"))
    assert text(ROWS + row, "extra-rows: skip") == "2 rows, 8"
    assert text(ROWS + row, "extra-rows: keep").startswith("3 rows")


@pytest.mark.parametrize(("name", "first", "second"), [("", 4, 12), ("Average", 2, 6)])
def test_each_group_may_have_its_summary(name, first, second):
    assert text(f"k,v\nN,1\nN,3\n{name},{first}\nS,5\nS,7\n{name},{second}\n") == "4 rows, 16"


def test_a_mean_amid_the_rows_is_asked_about():
    assert "`Mean` may be the mean" in error(f"{ROWS}Mean,4\nsalt,2\n")


def test_a_second_table_is_not_run_into_the_first():
    data = f"{ROWS}\nshop,staff\nNorth,4\nSouth,2\n"
    assert "second table" in error(data)
    assert text(data, "extra-rows: skip") == "2 rows, 8"


def test_a_very_long_cell_is_read():
    data = f'k,v,essay\na,1,"{"x" * 140_000}"\n'
    assert text(data, "columns: [k, v]") == "1 rows, 1"


@pytest.mark.parametrize(
    ("front", "keys"), [("---\nlanguage: pl\n---\n", ()), ("", ("encoding: cp1250",))]
)
def test_code_pages(front, keys):
    files = {"d.csv": "k;v\nŁódź;3\n".encode("cp1250")}
    assert lesson(front + page(*keys, prose="{{ t.k }}"), files).text == "Łódź"


@pytest.mark.parametrize(
    ("data", "keys", "message"),
    [
        (ROWS, ["encoding: hex"], "not an encoding"),
        (ROWS, ["decimal: comma"], "not a decimal mark"),
        (ROWS, ["sheet: One"], "not a workbook"),
        (ROWS.encode("utf-16-le"), [], "`encoding: utf-16le`"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", [], "LFS"),
        ("k,v,v\na,1,2\n", [], "two columns"),
        ("k,v\na,0.5\n", ["decimal: ','"], "not a number"),
    ],
)
def test_refusals(data, keys, message):
    assert message in error(data, *keys)


def test_counts_are_whole_so_their_points_group():
    source = block("cost-table t", "rows: d.csv", "costs: {fp: 1, fn: 1}") + "{{ t.total }}"
    data = "threshold\tfp\tfn\n1\t1.000\t2.000\n2\t500\t40\n"
    assert lesson(source, {"d.csv": data}).text == "3000, 540"


def test_a_label_column_beside_the_truth_may_be_a_prediction():
    data = {"d.csv": "score,label,actual\n0.9,1,0\n0.1,0,1\n"}
    assert "label-column: actual" in fault(block("roc-curve s", "scores: d.csv"), data)
