"""The manual's examples are run, and its tables and pictures are held to the product."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from chalkup.cli import make_parser
from chalkup.lesson.headings import slug
from chalkup.source import limits
from support import CHALKUP, REPOSITORY, Lesson, lesson, snapshot, write_files

DOCS = REPOSITORY / "docs"
PAGES = [REPOSITORY / "README.md", *sorted(DOCS.glob("*.md"))]
# `.ci/run` tries the set-up commands, and other tests the server, which would never return.
TRIED_ELSEWHERE = ("chalkup export pdf", "python3 ", "chalkup serve")


def fences(page):
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    return [(token.info, token.content) for token in tokens if token.type == "fence"]


@pytest.mark.parametrize(
    "page", [p for p in PAGES if fences(p) and p.stem != "figures"], ids=lambda p: p.stem
)
@pytest.mark.posix
def test_examples(page, tmp_path):
    """A titled block is a file, `sh` is run, and Markdown gives the `text` after it or no fault."""
    script, examples = ["set -e"], fences(page)
    for number, ((info, text), following) in enumerate(
        zip(examples, [*examples[1:], ("", "")], strict=True)
    ):
        if title := re.search(r'title="(.*)"', info):
            write_files(tmp_path, {f"block{number}": text})
            script.append(
                f"mkdir -p {Path(title[1]).parent}; cp {tmp_path}/block{number} {title[1]}"
            )
        elif info == "sh":
            script += [line for line in text.splitlines() if not line.startswith(TRIED_ELSEWHERE)]
        elif info == "markdown":
            faults = "".join(f"{found}\n" for found in Lesson(text).faults)
            assert faults == (following[1] if following[0] == "text" else "")
    (tmp_path / "work").mkdir()
    subprocess.run(["git", "init", "--bare", "--quiet", tmp_path / "my-course.git"], check=True)
    git_settings = "[user]\nname = Test\nemail = test@example.org\n"
    git_settings += f'[url "{tmp_path}/"]\ninsteadOf = https://github.com/NAME/\n'
    write_files(tmp_path, {"gitconfig": git_settings})
    path = f"{Path(CHALKUP).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "GIT_CONFIG_GLOBAL": str(tmp_path / "gitconfig")}
    # A plug-in is really installed, into a folder of this test's, with the hatchling that is here.
    installed = str(tmp_path / "installed")
    env |= {"PIP_TARGET": installed, "PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0"}
    env["PYTHONPATH"] = os.pathsep.join([installed, *filter(None, [env.get("PYTHONPATH")])])
    done = subprocess.run(
        ["bash", "-c", "\n".join(script)],
        cwd=tmp_path / "work",
        env=env,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


def test_the_gallery_shows_what_its_sources_draw(site):
    site.write({"gallery.md": "\n".join(text for _, text in fences(DOCS / "figures.md"))})
    site.run("export", "svg", "-o", "drawn")
    drawn = {
        name: data for name, data in snapshot(site.root / "drawn").items() if name.endswith(".svg")
    }
    if os.environ.get("CHALKUP_REDRAW"):
        write_files(DOCS / "images", drawn)
    assert drawn == {path.name: path.read_bytes() for path in DOCS.glob("images/gallery-*")}


def test_the_table_of_printed_numbers():
    section = (DOCS / "values.md").read_text("utf-8").partition("## How numbers print")[2]
    rows = re.findall(r"^\| `(.*?)` \| (.*?) \|", section, re.MULTILINE)
    assert len(rows) > 5
    assert [(typed, lesson(f"{{{{ {typed} }}}}").text) for typed, _ in rows] == rows


def test_every_limit_is_stated():
    stated = re.findall(r"\| ([\d,]+) \|", (DOCS / "limits.md").read_text("utf-8"))
    assert stated == [f"{value:,}" for name, value in vars(limits).items() if name.isupper()]


def test_every_option_is_in_the_manual():
    manual = (DOCS / "commands.md").read_text("utf-8")
    commands = make_parser()._subparsers._group_actions[0].choices.values()
    for action in (action for command in commands for action in command._actions[1:]):
        assert not action.option_strings or any(
            option in manual for option in action.option_strings
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links(page):
    html = MarkdownIt().render(page.read_text("utf-8"))
    for name, anchor in re.findall(r'(?:href|src)="(?!http)([^"#]*)#?([^"]*)"', html):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in map(
            slug, re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
        )
