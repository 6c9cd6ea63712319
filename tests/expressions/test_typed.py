"""Text or an expression; and an author's names before built-in ones."""

import pytest

from support import block, fault, grid, lesson

LET = "---\nlet:\n  price: 3\n  fp_cost: 4\n  x: {}\n---\n"


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("'mean'", "mean"),
        ("'price'", "price"),
        ("'fp_cost'", "4"),
        ("'max(price, 5)'", "5"),
        ("'profit - loss'", "profit - loss"),
        ("'price and fp'", "price and fp"),
        ("'1.10'", "1.10"),
        ("10 - 15", "−5"),
        ("2024-1990", "34"),
        *[(text, text) for text in "2024-10-15 15/10/2024 15.10.2024 2024/1/5 2024-25".split()],
        *[(text, text) for text in ("12/2024", "18-24", "15 October 2024", "1/2/24")],
    ],
)
def test_under_let(typed, printed):
    assert lesson(LET.format(typed) + "{{ x }}").text == printed


@pytest.mark.parametrize(
    ("typed", "text", "message"),
    [
        ("'prise * 2'", "", "did you mean `price`"),
        ("2024-10-15", "{{ x + 1 }}", "`2024-10-15` is not a number"),
        ("[1,000]", "", "`1,000` could be one number or two"),
        ("[1,500, 2,500]", "", "`1,500` could be"),
        ("[0,5, 1,5]", "", "`0,5` could be"),
        ("{a: 1,500}", "", "`1,500` could be"),
        ("max(1,500, 20)", "", "`1,500` could be"),
    ],
)
def test_refused_under_let(typed, text, message):
    assert message in fault(LET.format(typed) + text)


def test_tight_commas_throughout_part_a_list():
    assert lesson(LET.format("[100,200,\n    300]") + "{{ sum(x) }}").text == "600"


def test_a_cell_is_drawn_as_written_and_has_its_value():
    rows = ["  - {k: price, a: 2.10, b: $4.50, c: 12%, d: 18 - 24, e: 2/4, f: price, g: Room #2}"]
    rows += ["  - {k: fp_cost, a: 1.90, b: $2.10, c: 7%, d: 3×4, e: 12/2024, f: 'price', g: 007}"]
    source = LET.format(1) + block("table t", "totals: [a, b, c]", "rows:", *rows)
    page = lesson(
        source + "{{ sum(t.b) }} {{ t['price'].a }} {{ t['price'].d }} {{ t['fp_cost'].d * 2 }}"
    )
    assert grid(page.soup)[1:] == [
        ["price", "2.10", "$4.50", "12%", "18 - 24", "2/4", "3", "Room #2"],
        ["fp_cost", "1.90", "$2.10", "7%", "3×4", "12/2024", "price", "007"],
        ["total", "4.00", "$6.60", "19%", "", "", "", ""],
    ]
    assert page.text == "6.6 2.1 18 - 24 24"


COUNTS = "costs: {fp: 1, fn: 1}", "positives: 3", "show: false"


def test_in_compute_a_row_comes_before_the_page_and_the_page_before_a_metric():
    source = "---\nlet: {recall: 10, fp: 100, N: 1000}\n---\n"
    keys = "rows: [{threshold: 1, fp: 2, fn: 0}]", "compute: {n: 5, x: recall + fp + N + n + f1}"
    assert lesson(source + block("cost-table t", *keys, *COUNTS) + "{{ t.x }}").text == "4071/4"


def test_a_files_metric_wins_where_it_is_named_and_its_total_is_never_mistaken():
    data = {"d.csv": "threshold,fp,fn,Recall,Total\n1,2,0,0.99,50\n2,0,1,0.5,50\n"}
    source = block("cost-table t", "rows: d.csv", *COUNTS[:2]) + block("pr-curve t", "at: 2")
    page = lesson(source + "{{ t.recall }}; {{ t.best.threshold }}", data)
    assert page.text == "0.99, 0.5; 2"
    assert [row[-2] for row in grid(page.soup)] == ["total cost", "2", "1"]
    assert "recall 2/3" in page.texts(".remark")[-1]
    assert "the file's `Total` (50) or the total cost (1)" in fault(
        source + "{{ t[2].total }}", data
    )
