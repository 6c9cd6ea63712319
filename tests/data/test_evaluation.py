"""Models, groups and classes, held to scikit-learn."""

import random
import warnings

import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve

from support import block, fault, grid, lesson

CSV = "label,a,b,sex\n1,.9,.6,f\n1,.8,.9,m\n0,.7,.2,f\n1,.4,.7,m\n0,.3,.65,m\n0,.1,.3,f\n"
FILES = {"d.csv": CSV}
MODELS = ("scores: d.csv", "models: {Logistic: a, Forest: b}")
GROUPS = ("scores: d.csv", "score-column: a", "group-column: sex")
PETS = "matrix: {cat: {cat: 5, dog: 1}, dog: {cat: 2, dog: 3}, fox: {dog: 1}}"


def assert_agrees(data, expected, files):
    shown = " ".join(f"{{{{ dec({expression}, 12) }}}}" for expression in expected)
    found = lesson(data + shown, files).text.replace("−", "-").split()
    assert list(map(float, found)) == pytest.approx(list(expected.values()), abs=1e-11)


@pytest.mark.parametrize("seed", range(20))
def test_classes(seed):
    rng = random.Random(seed)
    size, rule = rng.randint(2, 12), rng.choice(["0", "1", "skip"])
    actual = [0, 1, *rng.choices(range(size), k=25)]
    guessed = [0, 1, *(rng.choice([one, rng.randrange(size)]) for one in actual[2:])]
    zero = {"zero_division": float("nan") if rule == "skip" else int(rule)}
    scores = {"precision": metrics.precision_score, "recall": metrics.recall_score}
    with warnings.catch_warnings(action="ignore"):
        expected = {
            f"w.{average}.{name}": score(actual, guessed, average=average, **zero)
            for name, score in {**scores, "f1": metrics.f1_score}.items()
            for average in ("macro", "weighted", "micro")
        } | {
            "w.accuracy": metrics.accuracy_score(actual, guessed),
            "w.balanced_accuracy": metrics.balanced_accuracy_score(actual, guessed),
            "w.kappa": metrics.cohen_kappa_score(actual, guessed),
            "w.mcc": metrics.matthews_corrcoef(actual, guessed),
            "w[1].f1": metrics.f1_score(actual, guessed, average=None)[1],
            "w.total": 2.5 * metrics.confusion_matrix(actual, guessed)[1, 0],
        }
    rows = "".join(f"{a},{p}.0\n" for a, p in zip(actual, guessed, strict=True))
    keys = ("predictions: d.csv", f"zero-division: {rule}", "costs: {1: {0: 2.5}}")
    assert_agrees(block("confusion-matrix w", *keys), expected, {"d.csv": "y_true,y_pred\n" + rows})


@pytest.mark.parametrize("seed", range(10))
def test_models_on_groups(seed):
    rng = random.Random(seed)
    cases = [(i % 2, rng.randint(1, 19) / 20, rng.random(), "fm"[i % 4 // 2]) for i in range(40)]
    expected = {}
    for model, column in (("A", 1), ("B", 2)):
        for group, picked in (("['f']", "f"), (".overall", "fm")):
            truth, scores = zip(*((c[0], c[column]) for c in cases if c[3] in picked), strict=True)
            name, (shares, means) = (
                f"d['{model}']{group}",
                calibration_curve(truth, scores, n_bins=2),
            )
            expected |= {
                f"{name}.auc": metrics.roc_auc_score(truth, scores),
                f"{name}.log_loss": metrics.log_loss(truth, scores),
                f"{name}[0.5].recall": metrics.recall_score(truth, [s >= 0.5 for s in scores]),
                f"{name}.calibration(2)[1].share": shares[0],
                f"{name}.calibration(2)[2].mean_score": means[1],
            }
    files = {"d.csv": "label,a,b,g\n" + "".join(",".join(map(str, c)) + "\n" for c in cases)}
    keys = ("scores: d.csv", "models: {A: a, B: b}", "group-column: g")
    assert_agrees(block("calibration-curve d", *keys), expected, files)


def test_a_cost_table_keeps_tied_thresholds():
    keys = (*MODELS, "costs: {fp: 1, fn: 1}", "columns: [name, threshold, total]")
    page = lesson(block("cost-table d", *keys, "highlight: best"), FILES)
    assert [row[:2] for row in grid(page.soup)[1:]] == [
        ["Logistic", "0.8"],
        ["Logistic", "0.4"],
        ["Forest", "0.7"],
        ["Forest", "0.6"],
    ]
    assert "A tie" in page.texts(".remark")[-1]


@pytest.mark.parametrize(("at", "rates"), [("0.5", ["1/2", "0"]), ("{f: 0.8, m: 0.2}", ["0", "1"])])
def test_groups_at_a_threshold(at, rates):
    page = lesson(block("table d", *GROUPS, f"at: {at}", "columns: [name, fpr]"), FILES)
    assert grid(page.soup)[0][0] == "sex"
    assert [
        row[1].replace("0.5", "1/2").replace("0.0", "0") for row in grid(page.soup)[1:]
    ] == rates


@pytest.mark.parametrize("kind", ["confusion-matrix", "score-strip", "cost-lines"])
def test_a_figure_of_one_model_says_how_to_pick_it(kind):
    keys = (*MODELS, *["at: 0.5"] * (kind != "cost-lines"))
    assert "`only: Logistic`" in fault(block(f"{kind} d", *keys), FILES)
    page = lesson(block(f"{kind} d", *keys, "only: Forest"), FILES)
    assert page.texts(".remark")[0] == "Shown here: Forest."


@pytest.mark.parametrize("kind", ["roc-curve", "pr-curve", "calibration-curve"])
def test_a_line_for_each(kind):
    page = lesson(block(f"{kind} d", *MODELS, "highlight: {rows: [Forest]}"), FILES)
    assert {"Logistic", "Forest"} <= set(page.texts("svg text"))
    assert page.soup.select(".line.series-1.computed")
    assert not page.soup.select(".line.series-0.computed")


def test_sorting_and_computing_over_models():
    keys = (*MODELS, "compute: {gini: 2 * auc - 1, j: recall - fpr}", "sort: name")
    text = "{{ d.name }}; {{ d.gini }}; {{ d.at(0.5)['Forest'].j }}; {{ d['Forest'][0.5].j }}"
    page = lesson(block("table d", *keys) + text, FILES)
    assert page.text == "Forest, Logistic; 7/9, 7/9; 2/3; 2/3"


@pytest.mark.parametrize(
    "text",
    [
        "actual,cat,dog\ncat,5,1\ndog,2,3\n",
        "row_0,dog,cat,All\ncat,1,5,6\ndog,3,2,5\nAll,4,7,11\n",
        ",pred_cat,pred_dog\ntrue_cat,5,1\ntrue_dog,2,3\n",
        ",Actual cat,Actual dog\nPredicted cat,5,2\nPredicted dog,1,3\n",
        "Prediction,Reference,Freq\ncat,cat,5\ndog,cat,1\ncat,dog,2\ndog,dog,3\n",
        "predicted,cat,dog\nactual,,\ncat,5,1\ndog,2,3\n",
    ],
)
def test_crosstabs(text):
    page = lesson(block("confusion-matrix w", "matrix: d.csv"), {"d.csv": text})
    assert grid(page.soup) == [["", "cat", "dog"], ["cat", "5", "1"], ["dog", "2", "3"]]


@pytest.mark.parametrize(
    ("key", "text", "offer"),
    [
        ("matrix", "predicted,cat,dog\ncat,5,1\ndog,2,3\n", "matrix-rows: predicted"),
        ("matrix", ",a,b,both\na,5,1,6\nb,2,3,5\nboth,7,4,11\n", "classes: "),
        ("matrix", ",a,b\na,0.8,0.2\nb,0.5,0.5\n", "not shares"),
        ("matrix", "5,1,0\n2,3,0\n0,1,3\n", "first column"),
        ("predictions", "actual,predicted\nCat,cat\ndog,dog\n", "one class or two"),
        ("predictions", "actual,predicted\ncat,0\ndog,1\n", "no name in common"),
        ("predictions", "actual,predicted\n1,0.8\n0,0.1\n", "looks like a score"),
        ("predictions", "actual,predicted\ncat,cat\ndog,NA\n", "d.csv:3"),
        ("predictions", "actual,predicted,n\na,a,5\na,b,2\nb,b,1\n", "write `matrix`"),
    ],
)
def test_doubtful_files(key, text, offer):
    assert offer in fault(block("confusion-matrix w", f"{key}: d.csv"), {"d.csv": text})


def test_a_class_that_is_never_predicted():
    page = lesson(block("table w", PETS) + "{{ w.macro.precision }} {{ w.counts['dog']['cat'] }}")
    assert page.text == "undefined 2"
    assert "never predicted: fox" in page.texts(".remark")[-1]


@pytest.mark.parametrize(
    ("highlight", "marked"),
    [
        ("{rows: [dog], columns: [cat]}", ["2"]),
        ("{rows: [dog], columns: [precision]}", ["1", "3", "1"]),
        ("{columns: [accuracy]}", ["5", "3", "0"]),
        ("costs", ["1"]),
    ],
)
def test_highlights_in_a_matrix(highlight, marked):
    keys = (PETS, "costs: {fox: {dog: 4}}", f"highlight: {highlight}")
    assert lesson(block("confusion-matrix w", *keys)).texts("svg text.computed") == marked


def test_from_changes_one_cost():
    first = block("cost-table w", PETS, "costs: {dog: {cat: 2, dog: -1}}")
    second = block("data v", "from: w", "costs: {dog: {cat: 3}}")
    assert lesson(first + second + "{{ w.total }} {{ v.total }}").text == "1 3"
