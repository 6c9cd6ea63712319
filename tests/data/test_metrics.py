import random
import warnings
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from chalkup.data.break_even import winning_stretches
from support import TOY, block, fault, grid, lesson

CASES = st.lists(st.tuples(st.integers(0, 10), st.integers(0, 1)), min_size=2, max_size=40).filter(
    lambda cases: len({label for _, label in cases}) == 2
)


def printed(data, expressions, files=None):
    shown = " ".join(f"{{{{ dec({expression}, 12) }}}}" for expression in expressions)
    return lesson(data + shown, files).text.replace("−", "-").split()


@settings(max_examples=60)
@given(CASES, st.integers(0, 22))
def test_agrees_with_scikit_learn_on_tied_scores(cases, cut):
    truth, scores = [label for _, label in cases], [score / 10 for score, _ in cases]
    flagged = [int(2 * score >= cut) for score, _ in cases]
    nan = {"zero_division": float("nan")}
    with warnings.catch_warnings(action="ignore"):
        expected = {
            "s.auc": metrics.roc_auc_score(truth, scores),
            "s.average_precision": metrics.average_precision_score(truth, scores),
            "s.brier": metrics.brier_score_loss(truth, scores),
            "r.precision": metrics.precision_score(truth, flagged, **nan),
            "r.recall": metrics.recall_score(truth, flagged),
            "r.specificity": metrics.recall_score(truth, flagged, pos_label=0),
            "r.npv": metrics.precision_score(truth, flagged, pos_label=0, **nan),
            "r.fpr": 1 - metrics.recall_score(truth, flagged, pos_label=0),
            "r.fnr": 1 - metrics.recall_score(truth, flagged),
            "r.accuracy": metrics.accuracy_score(truth, flagged),
            "r.balanced_accuracy": metrics.balanced_accuracy_score(truth, flagged),
            "r.f1": metrics.f1_score(truth, flagged),
            "r.kappa": metrics.cohen_kappa_score(truth, flagged),
            "r.mcc": metrics.matthews_corrcoef(truth, flagged)
            if len(set(flagged)) == 2
            else float("nan"),
        }
    data = f"---\nlet:\n  r: s[{cut}/20]\n---\n"
    data += block(
        "roc-curve s", f"scores: {[[score / 10, label] for score, label in cases]}", "show: false"
    )
    found = [float(text.replace("undefined", "nan")) for text in printed(data, expected)]
    assert found == pytest.approx(list(expected.values()), abs=1e-11, nan_ok=True)


def test_many_scores_from_a_file():
    rng = random.Random(1)
    cases = [
        (round(rng.random() ** (2 - label), 6), label) for label in rng.choices((0, 1), k=30_000)
    ]
    files = {"d.csv": "score,label\n" + "".join(f"{score},{label}\n" for score, label in cases)}
    scores, truth = zip(*cases, strict=True)
    false_positives, false_negatives = metrics.confusion_matrix_at_thresholds(truth, scores)[1:3]
    expected = {
        "s.auc": metrics.roc_auc_score(truth, scores),
        "s.average_precision": metrics.average_precision_score(truth, scores),
        "s.brier": metrics.brier_score_loss(truth, scores),
        "s.best.total": min(0.3 * false_positives + 0.7 * false_negatives),
    }
    data = block("pr-curve s", "scores: d.csv", "costs: {fp: 0.3, fn: 0.7}")
    assert list(map(float, printed(data, expected, files))) == pytest.approx(
        list(expected.values()), abs=1e-9
    )


@settings(max_examples=40)
@given(CASES, st.sampled_from(["f1", "mcc", "kappa", "precision"]))
def test_best_by_finds_every_highest_row(cases, field):
    data = block("roc-curve s", f"scores: {[list(case) for case in cases]}", "show: false")
    values = lesson(data + f"{{{{ dec(s.{field} + 1, 30) }}}}").text.split(", ")
    defined = [Fraction(value) for value in values if value != "undefined"]
    if defined:
        assert lesson(data + f"{{{{ len(s.best_by('{field}')) }}}}").text == str(
            defined.count(max(defined))
        )


@given(st.lists(st.tuples(st.integers(-3, 8), st.integers(0, 6)), min_size=1, max_size=8))
def test_winning_stretches_agree_with_trying_every_row(lines):
    def cheapest(ratio):
        totals = [start + slope * ratio for start, slope in lines]
        return [row for row, total in enumerate(totals) if total == min(totals)]

    stretches = winning_stretches(*zip(*lines, strict=True))
    starts = [stretch.start.value for stretch in stretches]
    assert starts[0] == 0 and starts == sorted(set(starts))
    for stretch, start, end in zip(
        stretches, starts, [*starts[1:], starts[-1] + 1000], strict=True
    ):
        assert (
            stretch.rows == cheapest(start + Fraction(1, 1000)) == cheapest(end - Fraction(1, 1000))
        )
        assert not start or stretch.tied == cheapest(start)


def test_the_wholes_fields():
    shown = "{{ toy.costs.fp }} {{ toy.costs.tn }} {{ toy.negatives }} {{ toy[1].mean_cost }} "
    shown += "{{ toy[1].working }} {{ toy.choice }} {{ toy.break_even }} {{ toy[1].npv }}"
    assert lesson(TOY + shown).text == "4 0 2 8/5 4·2 + 1·0 choose, skip, skip 1 undefined"


def test_from_varies_only_what_it_names():
    page = lesson(block("cost-table dear", "from: toy", "costs: {fn: 9}") + TOY + "{{ toy.total }}")
    assert [row[-2] for row in grid(page.soup)] == ["total cost", "18", "13", "8"]
    assert page.text == "2, 5, 8"


def test_a_row_answers_to_its_name_too():
    rows = (
        "rows: [{threshold: 1, name: low, fp: 1, fn: 0}, {threshold: 2, name: high, fp: 0, fn: 3}]"
    )
    page = lesson(
        block("cost-table t", COSTS, rows, "highlight: {rows: [low], columns: [fp]}")
        + "{{ t['high'].total }}"
    )
    assert (page.text, page.texts(".computed")) == ("3", ["1"])


ROW = "rows: [{threshold: 1, fp: 1, fn: 1}]"
COSTS = "costs: {fp: 1, fn: 1}"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (block("cost-table t", COSTS, ROW) + "{{ t[1].recall }}", "add `positives: …`"),
        (block("cost-table t", COSTS, ROW) + "{{ t.auc }}", "`scores`"),
        (block("cost-table t", COSTS, ROW) + "{{ t[2].fp }}", "no row has threshold `2`"),
        (block("cost-table t", ROW), "needs costs"),
        (block("cost-table t", "costs: {fp: 1}", ROW), "`fn` is missing"),
        (block("cost-table t", "costs: {fp: 1, fn: 1, tn: 1}", ROW), "add `negatives: …`"),
        (block("cost-table t", "cost: {fp: 1, fn: 1}", ROW), "did you mean `costs`"),
        (block("cost-table t", COSTS, ROW, "scores: [[1, 1]]"), "both give the data"),
        (
            block("cost-table t", COSTS, "positives: 3", "counts: {tp: 1, fp: 0, fn: 1}"),
            "is 2 here, but there are 3",
        ),
        (block("cost-table t", COSTS, "positives: 2", "scores: [[1, 1]]"), "the scores have 1"),
        (TOY + block("cost-table toy", COSTS), "add `from: toy`"),
        (TOY + block("cost-table tyo"), "did you mean `toy`"),
        (TOY + block("cost_table toy"), "did you mean `cost-table`"),
        (block("table a", "from: a"), "circle"),
        (block("roc-curve s", "scores: [[2, 1], [1, 0]]") + "{{ s.brier }}", "probabilities"),
    ],
)
def test_data_that_cannot_answer_says_why(source, message):
    assert message in fault(source)
