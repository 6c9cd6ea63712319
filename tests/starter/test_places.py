"""`new` beside a site, or inside a repository."""

import re
import shlex

import pytest
import yaml

from support import Site, git, snapshot, write_files


@pytest.mark.parametrize(
    ("path", "lesson"),
    [
        ("lesson2.md", "lesson2.md"),
        ("unit/two.md", "unit/two.md"),
        ("../site/two.md", "two.md"),
        ("content/two.md", "two.md"),
        ("content/lesson3", "lesson3.md"),
        ("content/unit/1.2-sums", "unit/1.2-sums.md"),
    ],
)
def test_a_new_lesson_goes_into_content(site, path, lesson):
    said = site.run("new", path)
    assert list(snapshot(site.root)) == [f"content/{lesson}"]
    assert f"content/{lesson}" in said.replace("\\", "/") and "chalkup serve" not in said


def test_a_lessons_data_goes_with_it(site):
    site.write({"../d.csv": "threshold,fp,fn\n1,2,0\n2,0,3\n"})
    site.run("new", "two.md", "--from", "d.csv")
    assert list(snapshot(site.content)) == ["d.csv", "two.md"]


@pytest.mark.parametrize("path", ["content", "content/unit", "content/other/"])
def test_no_site_starts_in_a_folder_of_lessons(site, path):
    assert "lesson.md" in site.write({"unit/a.md": ""}).run("new", path, status=2)
    assert list(snapshot(site.root)) == ["content/unit/a.md"]


def test_not_every_folder_named_content_is_a_sites(site, tmp_path):
    write_files(tmp_path, {"content/notes.txt": ""})
    site.run("new", "../content/course")
    assert (tmp_path / "content/course/chalkup.toml").exists()


def test_a_site_may_lie_under_a_folder_named_content(tmp_path):
    site = Site(tmp_path / "content/course")
    site.run("new", "two.md")
    assert list(snapshot(site.root)) == ["content/two.md"]


def test_a_lesson_outside_any_site_is_said_to_be(site, tmp_path):
    assert "in no site" in site.run("new", "../loose.md")
    assert (tmp_path / "loose.md").exists()


@pytest.mark.parametrize("folder", ["course", "docs/my course #1", "docs/l'été"])
def test_the_workflow_goes_to_the_repositorys_root_and_works_there(site, folder):
    git(site.root, "init", "--initial-branch", "trunk")
    site.run("new", folder)
    assert not (site.root / folder / ".github").exists()
    workflow = yaml.safe_load((site.root / ".github/workflows/pages.yml").read_bytes())
    assert workflow[True]["push"]["branches"] == ["trunk"]  # YAML 1.1 reads `on` as true
    *_, install, build, upload = workflow["jobs"]["build"]["steps"]
    assert (site.root / install["run"].split()[-1]).is_file()
    site.run(*shlex.split(build["run"])[1:])
    assert (site.root / upload["with"]["path"] / "index.html").is_file()


@pytest.mark.parametrize("name", ["pages.yml", "docs.yaml"])
@pytest.mark.parametrize("folder", ["course", "."])
def test_a_repositorys_own_pages_workflow_is_left_in_charge(site, name, folder):
    git(site.root, "init")
    site.write({f"../.github/workflows/{name}": "uses: actions/deploy-pages@v4"})
    before = snapshot(site.root / ".github")
    assert re.search("has a workflow .* already", site.run("new", folder))
    assert snapshot(site.root / ".github") == before


def test_a_folder_that_the_repository_ignores_keeps_its_workflow(site):
    git(site.root, "init")
    site.write({"../.gitignore": "/projects/\n"}).run("new", "projects/course")
    assert (site.root / "projects/course/.github/workflows/pages.yml").exists()
    assert not (site.root / ".github").exists()
