"""Input that could be read in two ways gets the right reading, or an error that names both."""

import pytest

from support import block, fault, grid, lesson, prose, words

SHOP = "rows: [{item: tea, qty: 3, price: 1.10}, {item: rice, qty: 2, price: 2.35}]"
HITS = "rows: [{who: a, hits: 1, n: 2}, {who: b, hits: 2, n: 8}]"
GROUPS = ("rows: [{g: u, x: 1}, {g: u, x: 9}, {g: v, x: 5}]", "group-by: g")
PAIRS = block("data t", "rows: [{k: p, a: -1, b: 4}, {k: q, a: 0.5, b: 0}, {k: r, a: 2, b: 3}]")


def last_column(source):
    return [row[-1] for row in grid(lesson(source).soup.select("figure")[-1])[1:]]


@pytest.mark.parametrize(
    ("shown", "total"),
    [
        ("dec(qty * price, 2)", "8.00"),
        ("dec(price + 1, 1)", "5.5"),
        ("price^2", "6.7325"),
        ("work(qty * price)", "8"),
        ("pct(price / sum(price), 0)", "100%"),
        ("qty * price if item == 'tea' else 'free'", "3.3"),
    ],
)
def test_a_total_is_of_what_the_rows_show(shown, total):
    table = block("table", SHOP, "totals: [price]", f'format: {{price: "{shown}"}}')
    assert last_column(table)[-1] == total


def test_the_total_of_a_ratio_is_spelled_out():
    keys = HITS, "format: {n: 'pct(hits / n, 0)'}"
    assert "ratios, 75%, or the ratio of the sums, 3/10" in fault(
        block("table", *keys, "totals: n")
    )
    for totals in (
        "[hits, {n: 'pct(sum(hits) / sum(n), 0)'}]",
        "{n: 'pct(sum(hits) / sum(n), 0)'}",
    ):
        assert last_column(block("table", *keys, f"totals: {totals}")) == ["50%", "25%", "30%"]
    assert "a value for each row" in fault(block("table", *keys, "totals: {n: hits / n}"))


@pytest.mark.parametrize(
    "keys",
    [
        ["compute: {x: sum(x), share: x / sum(x)}"],
        ["compute: {X: sum(x), share: X / sum(x)}"],
        ["compute: {x: sum(x)}", "where: x > 6"],
        ["compute: {x: sum(x)}", "sort: x / sum(x)"],
        ["compute: {x: sum(x)}", "format: {x: x / sum(x)}"],
    ],
)
def test_a_name_of_both_rows_and_groups_is_not_guessed_at(keys):
    assert "the rows' column or the groups'" in fault(block("table", *GROUPS, *keys))


def test_known_and_summaries_are_of_the_rows():
    keys = "compute: {x: sum(x)}", "where: known(x) and sum(x) > 6"
    assert last_column(block("table", *GROUPS, *keys)) == ["10"]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("mean(hinge(t.a))", "5/6"),
        ("hinge(t.a)", "2, 0.5, 0"),
        ("sum(max(t.a, 0))", "2.5"),
        ("sum(min(t.a, t.b))", "1"),
        ("count(max(t.a, t.b) > 1)", "2"),
        ("max(t.a, t.b)", "4"),
        ("sum(t.a * max(2, 1))", "3"),
    ],
)
def test_min_and_max_go_by_row_where_that_is_meant(expression, value):
    front = "---\nlet:\n  hinge(m): max(0, 1 - m)\n---\n"
    assert prose(lesson(f"{front}{PAIRS}{{{{ {expression} }}}}").soup) == value


def test_a_max_that_could_pool_is_refused():
    assert "whole column, or one for each row" in fault(PAIRS + "{{ sum(t.b * max(t.a, 0)) }}")


def test_a_summary_is_not_restated_over_other_rows():
    parents = block("data t", "rows: {x: [1, 5, 3]}", "compute: {c: cumsum(x)}")
    parents += block("data s", "from: t", "sort: -x")
    assert "as they are here" in fault(
        parents + block("table", "from: s", "compute: {c: cumsum(x)}")
    )
    assert last_column(parents + block("table", "from: s", "compute: {d: cumsum(x)}")) == [*"589"]
    assert last_column(parents + block("table", "from: s", "compute: {c: x + 1}")) == [*"642"]


def test_known_goes_before_a_summary_of_its_column():
    table = block("table", "rows: m.csv", "where: known(m) and m > mean(m)")
    page = lesson(table, {"m.csv": "k,m\na,1\nb,NA\nc,5\nd,2\n"})
    assert grid(page.soup)[1:] == [["c", "5"]]


@pytest.mark.parametrize(
    ("first", "second", "inherits"),
    [
        (["chart t", "y: a"], ["chart u", "from: t"], True),
        (["chart t", "y: a"], ["chart t", "y: b"], True),
        (["chart t", "y: a"], ["chart u", "from: t", "y: a", "limit: 2"], False),
        (["chart t", "y: a"], ["chart t", "y: a", "where: a > 0"], False),
        (["chart t", "y: a", "lines: [{y: 1, label: Mine}]"], ["chart u", "from: t"], False),
        (["chart t", "y: a", "lines: [{y: 1, label: Mine}]"], ["chart t", "y: b"], False),
        (["histogram t", "x: a"], ["histogram u", "from: t", "x: b"], False),
        (["histogram t", "x: a"], ["histogram t", "x: a", "bins: 2"], True),
        (["chart t", "y: a", "where: a > 0"], ["chart t", "y: a"], False),
    ],
)
def test_a_figure_inherits_only_what_stays_true(first, second, inherits):
    page = lesson(PAIRS + block(*first, "title: Mine") + block(*second))
    assert ("Mine" in words(page.soup.select("figure")[-1])) == inherits
