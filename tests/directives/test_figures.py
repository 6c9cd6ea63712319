import random

import pytest

from support import TOY, block, fault, grid, lesson

SCORES = block(
    "cost-table s",
    "scores: [[5, 1], [3, 1], [3, 0], [1, 1], [1, 0]]",
    "costs: {fp: 4, fn: 1}",
    "show: false",
)
SHOP = block(
    "table shop",
    "rows:",
    "  - {item: tea, qty: 3, price: 1.10}",
    "  - {item: brown rice, qty: 2, price: 2.35}",
    "compute:",
    "  amount: qty * price",
    "  share: amount / sum(shop.amount)",
    "totals: [amount]",
    "choose: max amount",
    "format: {amount: 'dec(amount, 2)'}",
    "labels: {qty: how many}",
)


@pytest.mark.parametrize(
    ("highlight", "marked"),
    [
        ("costs", ["FP costs 4 and FN costs 1, so cost = 4·FP + 1·FN."]),
        ("best", ["5", "2", "The lowest assigned cost chooses threshold 5."]),
        ("{rows: [3]}", ["3", "5"]),
        ("{columns: [total cost]}", ["2", "5", "8"]),
        (
            "[{rows: [1], columns: [total]}, {rows: [toy.best.threshold], columns: threshold}]",
            ["5", "8"],
        ),
    ],
)
def test_highlights(highlight, marked):
    page = lesson(
        TOY + block("cost-table toy", "columns: [threshold, total]", f"highlight: {highlight}")
    )
    assert page.texts(".computed") == marked
    assert page.soup.select("rect.mark, .remark .computed")  # an outline, and not colour alone


def test_a_block_inherits_from_the_last_of_its_kind():
    first = block("cost-table s", "title: A", "columns: [fp]", "highlight: costs", "id: a")
    page = lesson(SCORES + first + block("roc-curve s") + block("cost-table s") + "[](#a)")
    assert page.texts("svg > title") == ["A", "ROC curve", "A"]
    assert grid(page.soup.select("figure")[2]) == [["FP"], ["0"], ["1"], ["2"]]
    assert len(page.texts(".computed")) == len(page.texts("figcaption")) == 1
    assert page.text == "Table 1"


def test_a_later_block_may_add_a_column_but_not_change_one():
    later = block("table toy", "compute: {errors: fp + fn}", "columns: [errors]")
    page = lesson(TOY + later + "{{ toy.errors }}")
    assert page.text == "2, 2, 2" and "errors" not in grid(page.soup)[0]
    assert "`errors` cannot change here" in fault(TOY + later + later)


def test_a_general_table():
    assert grid(lesson(SHOP).soup) == [
        ["item", "how many", "price", "amount", "share", "choice"],
        ["tea", "3", "1.10", "3.30", "33/80", "skip"],
        ["brown rice", "2", "2.35", "4.70", "47/80", "choose"],
        ["total", "", "", "8.00", "", ""],
    ]


def test_typed_cells_are_expressions_only_where_meant():
    rows = "rows: [{k: 007, a: 1-5, b: 2024-05-01, c: x * 2, d: 3/4, e: max, f: n/a, g: x}]"
    page = lesson("---\nlet: {x: 4}\n---\n" + block("table", rows))
    assert grid(page.soup)[1] == ["007", "1-5", "2024-05-01", "8", "3/4", "max", "n/a", "4"]


def test_a_table_of_counts_has_the_metrics():
    rows = "rows: [{name: a, tp: 1, fp: 1, fn: 3}]"
    assert (
        lesson(block("table t", rows, "compute: {twice: 2 * recall}") + "{{ t.twice }}").text
        == "1/2"
    )


def test_the_confusion_matrix():
    page = lesson(SCORES + block("confusion-matrix s", "at: 2", "highlight: {columns: [recall]}"))
    assert grid(page.soup) == [
        ["", "predicted positive", "predicted negative"],
        ["actual positive", "2", "1"],
        ["actual negative", "1", "1"],
    ]
    assert page.texts(".computed") == ["2", "1", "recall = 2/3"]


@pytest.mark.parametrize(
    ("figure", "described"),
    [
        (
            block("score-strip s", "at: 3"),
            "actual positives: FN 1, TP 2; actual negatives: TN 1, FP 1.",
        ),
        (
            block("roc-curve s", "at: 3"),
            "curve is 2/3. Threshold 3 gives false positive rate 1/2 and recall 2/3.",
        ),
        (block("pr-curve s"), "The average precision is 34/45."),
        (
            block("cost-lines s"),
            "below ratio 1: threshold 5. Break-even at ratio 1: thresholds 5, 3 and 1 tie.",
        ),
        (block("chart s", "y: total"), "Total cost by threshold: 5: 2; 3: 5; 1: 8."),
        (block("chart s", "y: f1", "description: Up to {{ max(s.f1) }}."), "Up to 3/4."),
    ],
)
def test_a_description_gives_the_numbers(figure, described):
    assert described in lesson(SCORES + figure).texts("svg > desc")[0]


def test_each_case_on_a_strip_is_marked():
    page = lesson(SCORES + block("score-strip s", "at: 3"))
    assert sorted(page.texts("rect.tile + text")) == ["FN", "FP", "TN", "TP", "TP"]


def test_a_step_over_thresholds_holds_up_to_each_score():
    line = lesson(SCORES + block("chart s", "type: step", "y: total")).soup.select_one("path.line")
    x1, y1, x2, y2 = line["d"][1:].split()[:4]
    assert x1 == x2 and y1 != y2  # just above the lowest score, the total has changed already


DRAWN = ["score-strip", "roc-curve", "pr-curve", "cost-lines"]
CHARTS = [
    ("chart", f"type: {kind}", "y: [total, fp]") for kind in ("bar", "line", "step", "scatter")
]


@pytest.mark.parametrize(
    "keys", [*((kind,) for kind in DRAWN), *CHARTS, ("confusion-matrix", "at: 5")]
)
def test_every_figure_takes_a_highlight(keys):
    page = lesson(SCORES + block(f"{keys[0]} s", *keys[1:], "highlight: best"))
    assert page.soup.select("svg .computed")


def test_drawings_are_thinned_and_numbers_are_not():
    rng = random.Random(2)
    files = {
        "d.csv": "score,label\n" + "".join(f"{rng.random():.7f},{n % 2}\n" for n in range(20_000))
    }
    source = block("confusion-matrix s", "scores: d.csv", "costs: {fp: 1, fn: 1}", "at: 0")
    source += "".join(
        block(f"{keys[0]} s", *keys[1:]) for keys in [*((kind,) for kind in DRAWN), *CHARTS]
    )
    page = lesson(source, files)
    assert grid(page.soup)[1][1] == "10000"
    assert max(len(str(figure)) for figure in page.soup.select("figure")) < 60_000
    assert "limit of 1,000" in fault(source + block("cost-table s"), files)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (TOY + block("cost-table toy", "highlight: {rows: [4]}"), "no row has threshold `4`"),
        (TOY + block("cost-table toy", "highlight: {columns: [tn]}"), "does not draw `tn`"),
        (TOY + block("cost-table toy", "highlight: bets"), "did you mean `best`"),
        (TOY + block("confusion-matrix toy"), "such as `at: 5`"),
        (TOY + block("score-strip toy"), "needs each case's score"),
        (SHOP + block("roc-curve shop"), "needs classification data"),
        (SHOP + block("chart shop", "y: item"), "`tea` is not a number"),
        (SHOP + block("chart shop", "y: qty", "type: pie"), "choose from bar, line, step, scatter"),
        (
            block("table", "rows: [{a: 1, b: 0}]", "compute: {c: a / b}"),
            "division by zero, in the row `1`",
        ),
        (block("table", "rows: [{a: 1}]", "compute: {c: d, d: c}"), "computed from itself"),
        (block("score-strip", "scores: [[1e999, 1]]"), "too large to draw"),
        ("## A\n[](#a)", "`#a` has no number"),
    ],
)
def test_a_figure_that_cannot_be_drawn_says_why(source, message):
    assert message in fault(source)
