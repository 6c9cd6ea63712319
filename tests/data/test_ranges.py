"""The `data` directive, and rows made from ranges."""

import pytest

from support import block, fault, grid, lesson

LET = "---\nlet: {n: 3, step: 2}\n---\n"


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("0..3", "0 1 2 3"),
        ("-1..1", "−1 0 1"),
        ("2..2", "2"),
        ("0.1..0.3 step 0.1", "0.1 0.2 0.3"),
        ("0..1 step 1/3", "0 1/3 2/3 1"),
        ("0..1 step 0.4", "0 0.4 0.8"),
        ("3..1 step -1", "3 2 1"),
        ("n - 1 .. max(n, 4)", "2 3 4"),
        ("step..3 * step step step", "2 4 6"),
        ("[1, 10, n]", "1 10 3"),
    ],
)
def test_a_range_is_exact_and_has_both_ends(typed, values):
    page = lesson(LET + block("table t", f"rows: {{k: {typed}}}"))
    assert [row[0] for row in grid(page.soup)[1:]] == values.split()


def test_data_draws_nothing_and_ranges_combine():
    dice = block("data dice", "rows: {a: 1..6, b: 1..6}", "compute: {sum: a + b}")
    page = lesson(dice + "{{ count(dice.sum == 7) }} of {{ len(dice) }}")
    assert page.text == "6 of 36" and not page.soup.select("figure")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("{k: 5..1}", "never lead from 5 to 1"),
        ("{k: 0..1 step 0}", "cannot be 0"),
        ("{k: 0...5}", "two dots"),
        ("{k: 0..m}", ":2:14: error: unknown name `m`"),
        ("{k: 0..}", "expected a value"),
        ("{k: 0..10^100}", "limit of 200,000"),
        ("{a: 1..1000, b: 1..1000}", "limit of 200,000"),
        ("{x: [1, 2], y: [3, 4]}", "side by side"),
        ("{k: []}", "no rows"),
    ],
)
def test_a_bad_range_is_refused(rows, message):
    assert message in fault(block("data t", f"rows: {rows}"))


def test_data_needs_a_name():
    assert "no name" in fault(block("data", "rows: {k: 1..2}"))
