import os
import shutil
import subprocess

import pytest

from support import git, snapshot


@pytest.fixture
def remote(site, tmp_path):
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
    said = site.run("publish")
    assert "The site is at https://course.example.org/" in said and "history: old.html\n" in said
    assert "Already up to date" in site.run("publish")
    assert "Nothing was published" in site.write({"a.md": "{{ oops }}"}).run("publish", status=1)
    assert git(remote, "rev-list", "--count", "gh-pages") == "3"
    published = git(remote, "ls-tree", "--name-only", "gh-pages").split()
    assert published == [".nojekyll", "404.html", "CNAME", "_chalkup", "a.html", "index.html"]


def test_publish_explains_what_stops_it(site, remote):
    assert "did you mean `origin`" in site.run("publish", "--remote", "orign", status=2)
    shutil.rmtree(remote)
    assert "nothing was published" in site.run("publish", status=1)


def test_the_built_bytes_go_up_whatever_git_is_told(site, remote, tmp_path):
    data = "a\r\n$Id: b $\r\n"
    site.write({"a.md": "[a](é.txt) [b](b.csv)", "é.txt": data, "b.csv": data}).build()
    site.write({"../attributes": "*.txt text ident\n*.csv filter=swap\n"})
    git(site.root, "config", "core.attributesFile", site.root / "attributes")
    git(site.root, "config", "filter.swap.clean", "echo pointer")
    site.run("publish")
    git(tmp_path, "clone", "--branch", "gh-pages", remote, "other")
    (tmp_path / "other/.git").rename(tmp_path / "other.git")
    (site.output / ".chalkup-files.json").unlink()
    assert snapshot(tmp_path / "other") == snapshot(site.output)


def test_publish_follows_the_push_url(site, remote, tmp_path):
    git(tmp_path, "init", "--bare", "pushed.git")
    git(site.root, "remote", "set-url", "--push", "origin", tmp_path / "pushed.git")
    for text in ("one", "two"):
        site.write({"a.md": text}).run("publish")
    assert git(tmp_path / "pushed.git", "rev-list", "--count", "gh-pages") == "2"


@pytest.mark.posix
def test_publish_signs_when_git_would(site, remote, tmp_path):
    subprocess.run(["ssh-keygen", "-qN", "", "-t", "ed25519", "-f", tmp_path / "key"], check=True)
    settings = {"commit.gpgsign": "yes", "gpg.format": "ssh", "user.signingKey": tmp_path / "key"}
    for setting in settings.items():
        git(site.root, "config", *setting)
    site.run("publish")
    assert "gpgsig" in git(remote, "cat-file", "commit", "gh-pages")


def test_publish_shows_what_a_hook_says_and_refuses_a_huge_file(site, remote):
    site.write({"../.git/hooks/pre-push": "#!/bin/sh\necho Not on Fridays\nexit 1\n"})
    (site.root / ".git/hooks/pre-push").chmod(0o755)
    assert "Not on Fridays" in site.run("publish", status=1)
    site.write({"a.md": "[a](film.mp4)", "film.mp4": ""})
    os.truncate(site.content / "film.mp4", 100 * 2**20 + 1)
    assert "`film.mp4` is over GitHub's limit" in site.run("publish", status=1)
