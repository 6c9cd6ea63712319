import re

import pytest

from chalkup.starter.workflow import workflow_text
from support import REPOSITORY, grid, snapshot


def test_a_new_site_builds_at_once_and_is_never_overwritten(site):
    site.run("new", "my course")
    site.run("check", "my course")
    workflow = (site.root / "my course/.github/workflows/pages.yml").read_text("utf-8")
    assert (site.root / "my course" / re.search(r"pip install (\S+)", workflow)[1]).is_file()
    before = snapshot(site.root)
    assert "already exist" in site.run("new", "my course", status=1)
    assert snapshot(site.root) == before


def test_the_repositorys_workflow_is_the_one_that_new_writes():
    own = (REPOSITORY / ".github/workflows/pages.yml").read_text("utf-8")
    assert own == workflow_text(".", branches=("main",))


@pytest.mark.parametrize(
    ("data", "options", "totals"),
    [
        ("Threshold;FP;FN\n0,5;1;2\n", [], ["6"]),
        ("Model,False Positives,False Negatives\nA's,1,2\nb,0,6\n", [], ["6", "6"]),
        (
            "score,label\n" + "".join(f"{n},{int(n > 9)}\n" for n in range(20)),
            [],
            "8 6 4 2 0 8 16 24 32".split(),
        ),
        ("id,p,kind\n1,0.9,spam\n2,0.2,ham\n3,0.5,ham\n", ["--positive", "spam"], ["0", "4", "8"]),
    ],
)
def test_a_new_lesson_from_a_file(site, data, options, totals):
    site.write({"../my data.csv": data}).run(
        "new", "content/lesson.md", "--from", "my data.csv", *options
    )
    site.build("--strict")
    assert len(site.article().select("section.step")) == 4
    assert [row[-2] for row in grid(site.article())[1:]] == totals


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("threshold,fp,fn\n1,,2\n", "d.csv:2:3"),
        ("score,label\n1,a\n2,b\n", "--positive"),
        ("a,b\nx,y\n", "not clear"),
    ],
)
def test_new_writes_nothing_from_a_faulty_file(site, data, message):
    assert message in site.write({"../d.csv": data}).run(
        "new", "fresh", "--from", "d.csv", status=1
    )
    assert not (site.root / "fresh").exists()


CASES = [("yes", 1, 0.9), ("no", 1, 0.7), ("yes", 0, 0.4), ("no", 0, 0.1)]
PREDICTIONS = "".join(f"{guess},{score}\n" for _, guess, score in CASES)


def test_new_says_which_columns_it_took(site):
    rows = "Benign,Malignant,0.8\nMalignant,Malignant,0.7\nBenign,Benign,0.1\n"
    site.write({"../d.csv": "Actual,Predicted,Probability_Malignant\n" + rows})
    assert (
        "scores from `Probability_Malignant` and the true labels from `Actual`, "
        "with `Malignant` as positive"
    ) in site.run("new", "fresh", "--from", "d.csv")


@pytest.mark.parametrize("heading", ["prediction", "y_pred", "Urteil", "class"])
def test_new_never_takes_predictions_for_the_truth(site, heading):
    site.write({"../d.csv": f"{heading},score\n{PREDICTIONS}"})
    said = site.run("new", "fresh", "--from", "d.csv", status=1)
    assert "predictions" in said
    assert "--label-column" in said


def test_the_author_names_the_columns(site):
    rows = "".join(f"{truth};{guess};{score};1.250\n" for truth, guess, score in CASES)
    site.write({"../d.csv": "ill;smoker;risk;dose\n" + rows})
    assert "`ill` or `smoker`" in site.run("new", "fresh", "--from", "d.csv", status=1)
    new = "new", "fresh", "--from", "d.csv", "--label-column", "ill", "--score-column", "dose"
    assert "`--decimal ,`" in site.run(*new, status=1)
    assert "scores from `dose`" in site.run(*new, "--decimal", ",")


def test_new_compares_two_models_at_the_same_thresholds(site):
    rows = "A,0.5,1,2\nA,0.7,0,5\nB,0.5,2,0\nB,0.7,1,3\n"
    site.write({"../d.csv": "model,threshold,fp,fn\n" + rows})
    assert "name from `model`" in site.run("new", "content/lesson.md", "--from", "d.csv")
    site.build("--strict")
    totals = {row[0]: row[-2] for row in grid(site.article())[1:]}
    assert totals == {"A (0.5)": "6", "A (0.7)": "5", "B (0.5)": "8", "B (0.7)": "7"}
