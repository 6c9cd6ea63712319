import re

import pytest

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
    template = (REPOSITORY / "generator/chalkup/starter/files/pages.yml").read_text("utf-8")
    own = (REPOSITORY / ".github/workflows/pages.yml").read_text("utf-8")
    assert own == template.replace("@@source@@", ".").replace("[main, master]", "[main]")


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
