"""chalkup never loses, corrupts or leaves stale a file."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from chalkup.pipeline import cache
from support import TOY, Site, snapshot, wait_for, write_files

RECORD = ".chalkup-files.json"


def clean_build(site, folder, *arguments):
    copy = Site(folder / "clean")
    shutil.copytree(
        site.root, copy.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("build", ".chalkup")
    )
    copy.start("build", *arguments).communicate()
    result = snapshot(copy.output)
    shutil.rmtree(copy.root)
    return result


def lessons(count, word="a"):
    return {f"u{n % 3}/{n}.md": f"# {word} {n}\n\n$x = {n}$\n\n{TOY}" for n in range(count)}


def test_only_its_own_files_are_deleted(site):
    site.write({"u/a.md": "", "v/b.md": "", "edited.md": ""}).build()
    foreign = {"CNAME": b"e.org", ".git/HEAD": b"x", "u/notes.txt": b"mine", "edited.html": b"mine"}
    site.write({f"../build/{name}": data for name, data in foreign.items()})
    for name in ("u/a.md", "v/b.md", "edited.md"):
        (site.content / name).unlink()
    assert "edited.html:1:1: warning" in site.build()
    after = snapshot(site.output)
    assert foreign.items() <= after.items()
    assert "u/a.html" not in after and not (site.output / "v").exists()


@pytest.mark.parametrize("name", ["u/a.html", "u", "u/a.html/inside"])
def test_nothing_foreign_is_overwritten(site, name):
    site.write({"u/a.md": "", f"../build/{name}": "mine"})
    assert "chalkup did not write it" in site.fail()
    assert snapshot(site.output) == {name: b"mine"}


@pytest.mark.posix
def test_links_and_a_forged_record_lead_nowhere(site, tmp_path):
    site.write({"a.md": ""}).build()
    (outside := tmp_path / "outside").mkdir()
    (outside / "x.html").write_bytes((site.output / "a.html").read_bytes())
    (site.output / "u").symlink_to(outside)
    record = json.loads((site.output / RECORD).read_text())
    for path in ("../../outside/x.html", str(outside / "x.html"), "u/x.html"):
        record["files"][path] = record["files"]["a.html"]
    (site.output / RECORD).write_text(json.dumps(record))
    shutil.rmtree(site.root / ".chalkup")
    (site.root / ".chalkup").symlink_to(outside)
    site.build()
    assert "in the way" in site.write({"u/x.md": ""}).fail()
    assert list(snapshot(outside)) == ["x.html"]


@pytest.mark.parametrize("folder", ["content", "content/u/out", ".", "..", "link/out", "themes"])
@pytest.mark.posix
def test_the_output_must_keep_clear_of_the_sources(site, folder):
    (site.root / "link").symlink_to(site.content)
    site.write({"a.md": ""})
    assert "cannot write to" in site.build("-o", folder, status=2)
    assert list(snapshot(site.content)) == ["a.md"]


def test_a_failed_build_changes_nothing(site):
    site.write({"a.md": "one", "b.md": "two"}).build()
    before = snapshot(site.output)
    site.write({"a.md": "three", "b.md": "{{ oops }}"}).fail()
    assert snapshot(site.output) == before


FULL_DISK = """
import errno, shutil
from chalkup.cli import main
def copy(source, target):
    open(target, "wb").close()
    raise OSError(errno.ENOSPC, "No space left on device", target)
shutil.copyfile = copy
raise SystemExit(main())
"""


def test_a_full_disk_gets_a_plain_message(site):
    site.write({"a.md": "one"}).build()
    before = snapshot(site.output)
    site.write({"a.md": "![a](big.png)", "big.png": "x"})
    command = [sys.executable, "-c", FULL_DISK, "build"]
    done = subprocess.run(command, cwd=site.root, capture_output=True, text=True)
    assert done.stderr.startswith("chalkup: error: the disk is full\n") and done.returncode == 1
    assert snapshot(site.output) == before


def test_a_cache_that_other_code_wrote_is_not_believed(site, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "PACKAGE", str(tmp_path / "package"))

    def remembered(code):
        write_files(tmp_path / "package", {"a.py": code})
        cache._code.cache_clear()
        with cache.open_cache(str(site.root)) as opened:
            found = opened.load("entry", str)
            opened.store("entry", code)
        cache._code.cache_clear()
        return found

    assert [remembered(code) for code in ("old", "old", "new")] == [None, "old", None]


def test_an_output_on_another_drive(site, tmp_path):
    site.write(lessons(2))
    with tempfile.TemporaryDirectory(
        dir="/dev/shm" if os.path.isdir("/dev/shm") else None
    ) as other:
        site.build("-o", other)
        assert snapshot(Path(other)) == clean_build(site, tmp_path)


KILLED_AT = """
import os, sys
from chalkup.cli import main
left = int(sys.argv.pop(1))
def count(event, arguments):
    global left
    if event in ("os.rename", "os.remove", "os.mkdir") and "build" in str(arguments):
        left -= 1
        if left < 0:
            os.kill(os.getpid(), 9)
sys.addaudithook(count)
main()
"""


@pytest.mark.parametrize("step", range(0, 24, 3))
@pytest.mark.posix
def test_a_killed_build_leaves_whole_files_and_the_next_one_repairs_it(site, tmp_path, step):
    site.write(lessons(4) | {"gone/a.md": ""}).build()
    old = snapshot(site.output)
    shutil.rmtree(site.content / "gone")
    site.write(lessons(6, "b") | {"brief.md": ""})
    new = clean_build(site, tmp_path)
    killed = subprocess.run(
        [sys.executable, "-c", KILLED_AT, str(step), "build"], cwd=site.root, capture_output=True
    )
    assert killed.returncode == -signal.SIGKILL
    for name, data in snapshot(site.output).items():
        assert name.startswith(".chalkup") or data in (old.get(name), new.get(name))
    (site.content / "brief.md").unlink()
    site.build()
    assert snapshot(site.output) == clean_build(site, tmp_path)


def test_builds_at_once_take_turns(site, tmp_path):
    site.write(lessons(30))
    builds = [site.start("build", *theme) for theme in ([], ["--theme", "slides"], [])]
    assert [build.communicate()[1] for build in builds] == ["", "", ""]
    results = clean_build(site, tmp_path), clean_build(site, tmp_path, "--theme", "slides")
    assert snapshot(site.output) in results


@pytest.mark.posix
def test_ctrl_c_stops_the_workers_too(site):
    site.write(lessons(1500))
    # A shell's background job ignores Ctrl-C, and would pass that on.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    build = site.start("build", start_new_session=True)
    signal.signal(signal.SIGINT, before)
    wait_for(lambda: any(site.root.glob(".chalkup/pages/*")))
    os.killpg(build.pid, signal.SIGINT)
    assert build.communicate()[1] == "\nchalkup: interrupted\n"
    assert build.returncode == 130 and not site.output.exists()
    with pytest.raises(ProcessLookupError):
        os.killpg(build.pid, 0)


@pytest.mark.parametrize("may_fork", [True, False])
def test_a_dead_worker_costs_only_its_own_item(may_fork):
    script = f"""
from chalkup.pipeline.workers import Workers
from support import doubled
with Workers(2, {may_fork}) as workers:
    print(list(workers.map(doubled, 40, range(90), str)))
"""
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parent.parent,
        capture_output=True,
        text=True,
    )
    assert done.stdout.strip() == str(["40" if n == 40 else 2 * n for n in range(90)])


def test_the_output_is_the_same_anywhere(course, tmp_path):
    outputs = []
    ascii_locale = {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "TZ": "Asia/Tokyo",
    }
    for seed, (name, env) in enumerate([("a", {}), ("b c é", ascii_locale)], 1):
        site = Site(tmp_path / name)
        shutil.copytree(course.content, site.content, dirs_exist_ok=True)
        shutil.copy(course.root / "chalkup.toml", site.root)
        site.write({"été/日本.md": "# É"} | lessons(160)).build(
            "-j", 2 * seed - 1, env=env | {"PYTHONHASHSEED": str(seed)}
        )
        outputs.append(snapshot(site.output))
    assert outputs[0] == outputs[1]


def test_an_unchanged_file_is_not_written_again(site):
    site.write(lessons(5)).build()
    assert "(0 files changed" in site.build()
    site.write({"u0/0.md": lessons(1)["u0/0.md"] + "More."})
    assert "(2 files changed" in site.build()  # the page and the search index


def test_an_edit_that_keeps_size_and_time_is_seen(site):
    site.write({"lesson.md": "```table\nrows: d.csv\n```\none", "d.csv": "a,b\nx,1\n"}).build()
    for path, old, new in [
        (site.content / "lesson.md", "one", "two"),
        (site.content / "d.csv", "x,1", "y,7"),
        (site.output / "lesson.html", "two", "six"),
    ]:
        status = path.stat()
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
        site.build()
    assert site.article().get_text().split()[-3:] == ["y", "7", "two"]


def test_a_cache_from_elsewhere_is_not_believed(site, tmp_path):
    site.write({"a.md": "a"}).build()
    shutil.copytree(site.root, tmp_path / "other")
    other = Site(tmp_path / "other" / "unused")
    other.root = tmp_path / "other"
    other.build()
    assert snapshot(other.root / ".chalkup/pages") != snapshot(site.root / ".chalkup/pages")
    assert (site.root / ".chalkup/.gitignore").read_text() == "*\n"


def test_a_rebuild_follows_used_pages_their_files_and_plug_ins(site, tmp_path, install):
    def setup(more):
        data = "```data d\nrows: d.csv\nwhere: known(v)\ncompute: {w: f(v)}\n```\n"
        return f"---\ndraft: true\nuse: base.md\nlet: {{b: a + {more}}}\n---\n{data}"

    def plug_in(factor):
        install(f"from chalkup.plugin import *\n@function\ndef f(x): return {factor} * x")

    plug_in(1)
    site.write({"../chalkup.toml": 'plugins = ["extra"]', "u/setup.md": setup(0)})
    site.write({"lesson.md": "---\nuse: u/setup.md\n---\n{{ b + sum(d.w) }}"})
    edits = [
        (lambda: site.write({"u/d.csv": "k,v\na,1\nb,NA\n"}), None),
        (lambda: site.write({"u/base.md": "---\nlet: {a: 10}\n---\n"}), "11"),
        (lambda: site.write({"u/base.md": "---\nlet: {a: 20}\n---\n"}), "21"),
        (lambda: site.write({"u/setup.md": setup(100)}), "121"),
        (lambda: site.write({"u/d.csv": "k,v\na,1\nb,2\n"}), "123"),
        (lambda: plug_in(1000), "3120"),
        ((site.content / "u/base.md").unlink, None),
    ]
    for edit, shown in edits:
        edit()
        site.build("--keep-going", status=0 if shown else 1)
        assert shown is None or site.article().p.text == shown
        assert snapshot(site.output) == clean_build(site, tmp_path, "--keep-going")


@pytest.mark.parametrize("seed", range(3))
def test_any_rebuild_equals_a_clean_build(site, tmp_path, seed):
    rng = random.Random(seed)
    names = ["a.md", "b.md", "index.md", "u/a.md", "u/README.md", "u/index.md", "u/v/c.md"]

    def page():
        parts = [
            "## S",
            "[x](/a.md#s)",
            "[y](/d.csv)",
            "$\\m$",
            "$\\def\\m{q}\\m$",
            "```table t\nrows: d.csv\n```",
            "{{ n }} {{ t.v }}",
        ]
        keys = [
            f"title: T{rng.randrange(9)}",
            f"order: {rng.randrange(3)}",
            "draft: true",
            "aliases: [old.md]",
            f"use: {rng.choice(['a.md', 'u/a.md'])}",
            f"let: {{n: {rng.randrange(9)}}}",
        ]
        return "\n".join(["---", *rng.sample(keys, 2), "---", *rng.sample(parts, 3), ""])

    def some(folder):
        return rng.choice(
            sorted(path for path in folder.rglob("*") if path.is_file()) or [folder / "none"]
        )

    def damage(path):
        if path.exists():
            path.write_bytes(path.read_bytes()[:-2] + b"!!")

    def rename(path):
        if path.exists():
            path.replace(site.content / rng.choice(["a.md", "z.md", "d.csv"]))

    edits = [
        lambda: site.write({rng.choice(names): page()}),
        lambda: site.write({rng.choice(names): page()}),
        lambda: site.write({rng.choice(["d.csv", "u/d.csv"]): f"k,v\na,{rng.randrange(9)}\n"}),
        lambda: site.write(
            {"../chalkup.toml": f"title = '{rng.randrange(3)}'\n[macros]\nm = '{rng.randrange(3)}'"}
        ),
        lambda: site.write({"../themes/default/words.toml": f"title_table = '{rng.randrange(9)}'"}),
        lambda: site.write(
            {"../themes/default/article.html": f"{rng.randrange(9)}{{{{ page.content }}}}"}
        ),
        lambda: some(site.content).unlink(missing_ok=True),
        lambda: rename(some(site.content)),
        lambda: damage(some(site.root / ".chalkup")),
        lambda: damage(some(site.root / ".chalkup/pages")),
        lambda: (site.output / "index.html").unlink(missing_ok=True),
    ]
    site.write({name: page() for name in names[:4]})
    for _ in range(7):
        for edit in rng.sample(edits, 3):
            edit()
        assert "Traceback" not in site.start("build", "--keep-going").communicate()[1]
        assert snapshot(site.output) == clean_build(site, tmp_path, "--keep-going")
        assert (
            len(snapshot(site.root / ".chalkup/pages")) <= len(list(site.content.rglob("*.md"))) + 1
        )
