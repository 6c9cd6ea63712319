"""An edit link names the branch and the folder that hold the page."""

import pytest

from support import Site, git


def link(site, repository="me/course", **options):
    site.write({"a.md": "", "../chalkup.toml": f"repository = '{repository}'"}).build(**options)
    return site.page("a").select_one(".edit a")["href"].removeprefix("https://github.com/me/")


@pytest.mark.parametrize(("branch", "spelt"), [("master", "master"), ("é/#1", "%C3%A9/%231")])
def test_the_branch_is_the_repositorys(site, branch, spelt):
    assert link(site) == "course/edit/main/content/a.md"
    git(site.root, "init", "--initial-branch", branch)
    assert link(site) == f"course/edit/{spelt}/content/a.md"
    assert link(site, "https://github.com/me/course/tree/b/c") == "course/edit/b/c/content/a.md"
    assert link(site, env={"PATH": ""}) == "course/edit/main/content/a.md"


def test_a_branch_for_work_in_hand_is_passed_over(site):
    git(site.root, "init", "--initial-branch", "master")
    git(site.root, "commit", "--allow-empty", "-m", "Start")
    git(site.root, "switch", "-c", "typo")
    assert link(site) == "course/edit/master/content/a.md"
    git(site.root, "symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/trunk")
    assert link(site) == "course/edit/trunk/content/a.md"


def test_a_subfolder_counts_unless_the_repository_is_another(tmp_path):
    git(tmp_path, "init", "--initial-branch", "master")
    git(tmp_path, "remote", "add", "origin", tmp_path / "Course.git")
    site = Site(tmp_path / "docs/my site")
    assert link(site) == "course/edit/master/docs/my%20site/content/a.md"
    assert link(site, "me/other") == "other/edit/main/content/a.md"
