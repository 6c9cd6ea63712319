"""Figures and keys that once could say something untrue."""

import re

import pytest

from support import TOY, block, fault, lesson


@pytest.mark.parametrize("kind", ["roc-curve", "pr-curve"])
def test_separate_models_are_labelled_points_and_no_line(kind):
    rows = "{name: A, tp: 9, fp: 1, fn: 1, tn: 9}, {name: B, tp: 5, fp: 5, fn: 5, tn: 15}"
    page = lesson(block(kind, f"rows: [{rows}]"))
    assert not page.soup.select("svg .line")
    assert {"A", "B"} <= set(page.texts("svg text"))


@pytest.mark.parametrize("thresholds", ["1, 2, 3, 4", "4, 3, 2, 1", "2, 4, 1, 3"])
def test_a_chart_of_recall_against_fpr_is_the_curve(thresholds):
    keys = "scores: [[4, 1], [3, 1], [2, 0], [1, 1]]", f"thresholds: [{thresholds}]"
    line = lesson(block("chart", *keys, "x: fpr", "y: [recall]")).soup.select_one("svg .line")
    heights = list(map(float, re.findall(r"[\d.]+", line["d"])))[1::2]
    assert len(heights) == 4 and heights == sorted(heights, reverse=True)


def test_a_rounded_threshold_in_a_sentence_flags_the_same_cases():
    keys = "scores: [[0.9, 0], [0.25561, 1], [0.2, 0]]", "format: {threshold: 'dec(threshold, 3)'}"
    page = lesson(block("confusion-matrix", *keys, "at: 0.25561"))
    assert page.texts(".remark") == ["Counts for threshold 0.25."]


@pytest.mark.parametrize(
    ("choices", "answer", "right"),
    [("['$1\\frac{1}{2}$', 11/2]", "5.5", "1"), ("[Co, CO]", "'C' if false else 'CO'", "1")],
)
def test_one_choice_is_keyed(choices, answer, right):
    page = lesson(block("exercise", "ask: a", f"choices: {choices}", f"answer: {answer}"))
    assert [button["value"] for button in page.soup.select("[data-right]")] == [right]


def test_a_fault_that_a_from_block_brings_about_is_its_own():
    found = fault(TOY + block("cost-table u", "from: toy", "positives: 1"))
    assert "lesson.md:12:7" in found and "only 1 positives, on line 6" in found


@pytest.mark.parametrize("kind", ["tabel", "Table", "chrt", "excercise", "cost_table"])
def test_a_near_miss_of_a_directive_is_an_error(kind):
    assert "did you mean" in fault(block(kind, "rows: [{a: 1}]", "y: [a]"))


def test_a_language_is_no_near_miss():
    assert lesson(block("chat", "me: hello") + block("csharp", "x: 1")).texts("pre") == [
        "me: hello",
        "x: 1",
    ]


@pytest.mark.parametrize(
    ("kind", "key"),
    [("table", "sheet: One"), ("cost-lines", "labels: {fp: a}"), ("table", "at: 1")],
)
def test_a_key_that_would_do_nothing_is_an_error(kind, key):
    found = fault(block(kind, key, "rows: [{threshold: 1, fp: 1, fn: 1}]"))
    assert "lesson.md:2:" in found and f"`{key.partition(':')[0]}`" in found
