import pytest

from support import write_files

CASES = "1,.9,.6,f\n1,.8,.9,m\n0,.7,.2,f\n1,.4,.7,m\n0,.3,.65,m\n0,.1,.3,f\n"


@pytest.mark.parametrize(
    ("text", "account", "key"),
    [
        ("label,p_a,p_b,note\n" + CASES, "scores from `p_a`, `p_b`", "models:"),
        ("label,score,dose,sex\n" + CASES, "the groups from `sex`", "group-column:"),
        ("y_pred,y_true\na,a\nb,c\nc,c\n", "actual classes from `y_true`", "predictions:"),
        (",0,1,2\n0,4,1,0\n1,0,3,1\n2,0,0,1\n", "actual classes down the side", "matrix:"),
    ],
)
def test_each_kind_of_file_gets_its_lesson(site, text, account, key):
    write_files(site.root, {"d.csv": text})
    assert account in site.run("new", "content/a.md", "--from", "d.csv")
    assert key in (site.content / "a.md").read_text("utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "prediction,p_a,p_b,id\n" + CASES.replace(",f", ",1").replace(",m", ",1"),
        "label,proba_a,proba_b\n1,.2,.8\n0,.7,.3\n1,.6,.4\n",
    ],
)
def test_no_truth_and_no_second_model_is_made_up(site, text):
    write_files(site.root, {"d.csv": text})
    assert "Nothing was written" in site.run("new", "content/a.md", "--from", "d.csv", status=1)
