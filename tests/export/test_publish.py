import shutil
import subprocess

import pytest


def git(folder, *arguments):
    done = subprocess.run(
        ["git", *map(str, arguments)], cwd=folder, capture_output=True, text=True, check=True
    )
    return done.stdout.strip()


@pytest.fixture
def remote(site, tmp_path, monkeypatch):
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.org")
    git(tmp_path, "init", "--bare", "remote.git")
    git(site.root, "init")
    git(site.root, "remote", "add", "origin", tmp_path / "remote.git")
    return tmp_path / "remote.git"


def test_publish_keeps_history_and_cname_and_leaves_the_checkout_alone(site, remote, tmp_path):
    site.write(
        {
            "a.md": "",
            "old.md": "",
            "d.md": "---\ndraft: true\n---\n",
            "../.gitignore": "*.html\nbuild",
        }
    )
    site.build("--drafts")
    git(site.root, "add", "content/a.md")
    before = git(site.root, "status", "--porcelain"), (site.root / ".git/index").read_bytes()
    site.run("publish")
    git(tmp_path, "clone", "--branch", "gh-pages", remote, "other")
    (tmp_path / "other/CNAME").write_text("course.example.org\n")
    for command in ("add CNAME", "commit -m Domain", "push"):
        git(tmp_path / "other", *command.split())
    assert (
        git(site.root, "status", "--porcelain"),
        (site.root / ".git/index").read_bytes(),
    ) == before

    (site.content / "old.md").unlink()
    assert "The site is at https://course.example.org/" in site.run("publish")
    assert "Already up to date" in site.run("publish")
    assert "Nothing was published" in site.write({"a.md": "{{ oops }}"}).run("publish", status=1)
    assert git(remote, "rev-list", "--count", "gh-pages") == "3"
    published = git(remote, "ls-tree", "--name-only", "gh-pages").split()
    assert published == [".nojekyll", "404.html", "CNAME", "_chalkup", "a.html", "index.html"]


def test_publish_explains_what_stops_it(site, remote):
    assert "did you mean `origin`" in site.run("publish", "--remote", "orign", status=2)
    shutil.rmtree(remote)
    assert "nothing was published" in site.run("publish", status=1)
