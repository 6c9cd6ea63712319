"""A question marks what its author meant, and does not give its answer away."""

import pytest

from chalkup.document.nodes import Drawing, Exercise
from chalkup.document.walk import find
from support import block, fault, lesson

FILES = {"s.csv": "label,a,b\n1,.9,.6\n1,.8,.45\n1,.3,.4\n0,.7,.2\n0,.2,.42\n0,.1,.1\n"}
TOY = ("scores: [[5, 1], [3, 1], [3, 0], [1, 1], [1, 0]]", "costs: {fp: 4, fn: 1}")
MODELS = ("scores: s.csv", "models: {A: a, B: b}")


def percentage(answer):
    return block("exercise", "ask: How many?", f"answer: {answer}", "unit: '%'")


@pytest.mark.parametrize("answer", ["3/8", "0.375", "37.5 / 100"])
def test_a_share_beside_a_percent_sign_is_refused(answer):
    assert "could mean 37.5% or 0.375%" in fault(percentage(answer))


@pytest.mark.parametrize(
    ("answer", "exact"),
    [
        ("100 * (3/8)", "75/2"),
        ("pct(3/8, 1)", "75/2"),
        ("37.5", "75/2"),
        ("pct((3/8) / 100, 3)", "3/8"),
        ("3/800 * 100", "3/8"),
    ],
)
def test_a_percentage_that_is_clear(answer, exact):
    (posed,) = find(lesson(percentage(answer)).body.content, Exercise)
    assert posed.key.exact == exact


@pytest.mark.parametrize(
    ("kind", "keys", "conclusions", "highlight"),
    [
        ("cost-table", TOY, ["chooses", "skip"], "best"),
        ("roc-curve", TOY, ["area under the curve is"], "{columns: [auc]}"),
        ("pr-curve", TOY, ["average precision is"], "{columns: [average_precision]}"),
        ("roc-curve", MODELS, ["A: AUC"], "{columns: [auc]}"),
        ("cost-lines", TOY, ["changes at", "Cheapest", "Break-even"], "{columns: [break_even]}"),
    ],
)
def test_a_questions_figure_concludes_only_what_is_highlighted(kind, keys, conclusions, highlight):
    def figures(*more):
        source = block(f"{kind} d", *keys, "id: f", *more)
        source += block("exercise", "ask: Which?", "answer: 1", "figure: f")
        soup = lesson(source, FILES).soup
        return str(soup.select_one("figure")), str(soup.select_one(".exercise figure"))

    in_lesson, in_question = figures()
    assert all(words in in_lesson and words not in in_question for words in conclusions)
    assert conclusions[0] in figures(f"highlight: {highlight}")[1]


def test_a_question_marks_no_row_as_chosen():
    source = block("cost-table d", *TOY, "id: f", "show: false", "columns: [threshold, fp, fn]")
    source += block("exercise", "ask: Which?", "answer: 1", "figure: f")
    (posed,) = find(lesson(source).body.content, Exercise)
    (drawing,) = find(posed.children, Drawing)
    assert not any(drawing.cells.strong)
