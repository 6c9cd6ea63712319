"""What the runner of GitHub Actions makes of chalkup's output."""

import re
from urllib.parse import unquote

import pytest

from support import Site, block, git


def annotations(said):
    """As the runner reads them: split at the first `::` and at each comma, then unescaped."""
    found = []
    for line in re.split("[\r\n]", said):
        if command := re.fullmatch(r"\s*::(\S+?)(?: (.*?))?::(.*)", line):
            pairs = (pair.split("=", 1) for pair in (command[2] or "").split(",") if pair)
            found.append((command[1], {k: unquote(v) for k, v in pairs}, unquote(command[3])))
        else:
            assert "##[" not in line
    return found


@pytest.fixture
def on_actions(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))


@pytest.mark.parametrize("command", [["build"], ["check"], ["export", "zip", "-o", "a.zip"]])
def test_a_fault_is_annotated_on_its_line(site, on_actions, command):
    site.write({"a.md": "---\nlet: {cost: 1}\n---\nSo {{ cosst }}."})
    said = site.run(*command, status=1)
    place = {"file": "site/content/a.md", "line": "4", "col": "7", "endColumn": "11"}
    message = "unknown name `cosst`\nhint: did you mean `cost`?"
    assert annotations(said) == [("error", place, message)]
    assert "content/a.md:4:7: error" in said


def test_paths_start_at_the_repository_wherever_it_is_checked_out(site, on_actions):
    git(site.root, "init")
    inner = Site(site.root / "docs/course")
    inner.write({"a.md": block("table", "rows: d.csv"), "d.csv": "k,v\na,1\nb,2,3\nc,4\n"})
    for said in (site.fail("docs/course"), inner.fail()):
        ((_, place, _),) = annotations(said)
        assert (place["file"], place["line"]) == ("docs/course/content/d.csv", "3")


def test_a_warning_stays_one_unless_the_build_is_strict(site, on_actions):
    site.write({"a.md": r"A stray \alpha here."})
    assert [kind for kind, *_ in annotations(site.build())] == ["warning"]
    assert [kind for kind, *_ in annotations(site.fail("--strict"))] == ["error"]


def test_an_authors_text_is_no_command(site, on_actions):
    site.write({"a,line=9 %0A.md": "[x](b%250A::c.md) ##[error]forged"})
    ((kind, place, message),) = annotations(site.fail())
    assert (kind, place["file"], place["line"]) == ("error", "site/content/a,line=9 %0A.md", "1")
    assert "b%0A::c.md" in message
    assert not annotations(site.run("build", "x\n ::error::forged", status=2))


def test_a_file_outside_the_repository_is_named_in_the_message(site, on_actions, tmp_path):
    site.write({"a.md": "{{ oops }}"})
    ((_, place, message),) = annotations(site.fail(env={"GITHUB_WORKSPACE": str(tmp_path / "w")}))
    assert not place and message.startswith("content/a.md:1:4: error: unknown name")


def test_nothing_is_annotated_elsewhere(site):
    assert not annotations(site.write({"a.md": "{{ oops }}"}).fail())
