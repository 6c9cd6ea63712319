"""Plug-ins, and that a site's own code never runs."""

import subprocess
import sys

import pytest

from support import block, fetch, serving, wait_for, write_files

PLUGIN = """
from fractions import Fraction
from chalkup.plugin import *

@function
def triangle(n: Fraction) -> Fraction:
    return n * (n + 1) / 2

@function
def spread(values: list[Fraction], scale: int = 1) -> Fraction:
    return (max(values) - min(values)) * scale

@function
def inverse(x: Fraction):
    return 1 / x

@function
def rough(x: Fraction):
    return float(x)

@metric
def lift(tp, fp, fn, tn):
    return tp / (tp + fp) / ((tp + fn) / (tp + fp + fn + tn))

STYLE = "svg .pair{fill:red}"

@figure("Pairs", words={"pairs": "{count} pairs"}, assets=[Asset("pairs.css", STYLE)])
def pair_plot(words: Words, left: list[Fraction], names: list[str], label: str = ""):
    body = "".join(text(0, 0, f"{name} {spell(x)}", "pair") for name, x in zip(names, left))
    return Picture(Drawing(body, 100, 50), label, [words("pairs", count=len(left))])

@directive(assets=[Asset("aside.js", "window.asides = 1")])
def aside(say: str, times: int = 1):
    return Element([say * times], "aside")

@function
def weighed(values: list[Fraction], weights: list[Fraction]):
    return [value * weight for value, weight in zip(values, weights)]

@function
def down(n: int):
    return n + down(n - 1) if n else 0

@directive()
def sloppy(n: Fraction):
    return Element(["a"], "div", {"data-n": n})

@figure("Box")
def box(side: Fraction, is_sound: bool = True):
    return Picture(Drawing(rect(0, 0, side, side, "bar"), side, side), "", [] if is_sound else "a")
"""
SHOP = block("table shop", "rows: [{item: tea, n: 2}, {item: rice, n: 0}]")


@pytest.fixture
def extended(site, install):
    install(PLUGIN)
    return site.write({"../chalkup.toml": 'plugins = ["extra"]'})


def test_functions_go_row_by_row_or_take_columns(extended):
    values = (
        "{{ triangle(4) }}; {{ triangle(shop.n) }}; {{ spread(shop.n, 3) }}; {{ inverse(4) }}; "
    )
    values += "{{ triangle(0.5) }}; {{ sum(inverse(shop.n) if shop.n > 0 else 0) }}"
    extended.write({"lesson.md": values + "\n\n" + SHOP}).build("--strict")
    assert extended.article().p.text == "10; 3, 0; 6; 1/4; 0.375; 1/2"


def test_a_metric_gives_way_to_the_authors_column_and_name(extended):
    counts = "positives: 2", "negatives: 6"
    page = "---\nlet: {triangle: 7}\n---\n{{ a.lift }}; {{ b.lift }}; {{ triangle(triangle) }}\n\n"
    page += block("table a", "rows: a.csv", *counts) + block("table b", "rows: b.csv", *counts)
    files = {"a.csv": "threshold,fp,fn\n1,2,0\n2,0,2\n", "b.csv": "threshold,fp,fn,Lift\n1,2,0,9\n"}
    extended.write({"lesson.md": page, **files}).build("--strict")
    assert extended.article().p.text == "2, undefined; 9; 28"


def test_directives_have_typed_keys_words_and_assets_and_follow_sliders(extended):
    keys = "left: shop.n * k", "names: shop.item", "label: Step #2: {{ k }}", "id: pairs"
    page = "---\nlet: {k: 2}\n---\n## S\n" + block("explore", "k: {from: 1, to: 3}") + SHOP
    page += block("pair-plot", *keys) + block("aside", "say: <b>{{ k }}", "times: k")
    words = {"../themes/default/words.toml": 'pairs = "{count} Paare"'}
    extended.write({"lesson.md": page, "other.md": "", **words}).build("--strict")
    article = extended.article()
    assert [node.text for node in article.select("[data-live] .pair")] == ["tea 4", "rice 0"]
    assert article.select_one("#pairs desc").text == "Step #2: 2 2 Paare"
    assert article.select_one("[data-live] aside").text == "<b>2<b>2"
    assert "tea 6" in next(extended.output.glob("_chalkup/states/*")).read_text("utf-8")
    loaded = "[href$='pairs.css'], [src$='aside.js']"
    assert [len(extended.page(name).select(loaded)) for name in ("lesson", "other")] == [2, 0]
    assert (extended.output / "_chalkup/parts/aside.js").read_text("utf-8") == "window.asides = 1"
    assert 'pairs = "{count} Paare"' in extended.run("words")
    extended.run("export", "html", "-o", "all.html")
    assert all(
        t in (extended.root / "all.html").read_text("utf-8") for t in (".pair{", "window.asides")
    )
    extended.run("export", "svg", "-o", "drawn")
    assert ".pair{fill:red}" in (extended.root / "drawn/lesson-pairs.svg").read_text("utf-8")


def test_each_fault_is_located_and_names_the_plug_in(extended):
    page = "{{ inverse(shop.n) }}\n\n{{ rough(1) }}\n\n{{ triangle(1, 2) }}\n\n"
    page += block("pair-plot", "left: 1", "names: a", "highlight: best") + block("pair-plto")
    errors = extended.write({"lesson.md": page + SHOP}).fail()
    for expected in (
        "lesson.md:1:4: error: the plug-in `extra` failed in `inverse`: ZeroDivisionError",
        "in the row `rice`",
        "see line 15 of extra.py",
        "lesson.md:3:4: error: `rough` returns a float",
        "write triangle(n)",
        "lesson.md:10:1: error: unknown key `highlight`",
        "did you mean `pair-plot`",
    ):
        assert expected in errors


@pytest.mark.parametrize(
    ("code", "names", "message"),
    [
        (PLUGIN, '["extr"]', "no installed package has the plug-in `extr`"),
        (PLUGIN, '["extra", "twin"]', "both add `triangle`"),
        ("import sys; sys.exit(3)", '["extra"]', "`extra` failed as it was loaded: SystemExit"),
        ("def (", '["extra"]', "SyntaxError"),
        ("", '["extra"]', "adds nothing"),
        (PLUGIN + "@function\ndef f(x: dict): pass", '["extra"]', "`x` must be a Fraction"),
    ],
)
def test_a_plug_in_that_cannot_be_used(site, install, code, names, message):
    install(code)
    install(PLUGIN, "twin")
    errors = site.write({"a.md": "", "../chalkup.toml": f"\nplugins = {names}"}).fail()
    assert "chalkup.toml:2:1" in errors and message in errors


def test_an_edit_to_a_plug_in_is_seen_by_the_cache_and_the_preview(site, install):
    code = "import helper\nfrom chalkup.plugin import *\n@function\ndef f(): return helper.N"
    site.write({"lesson.md": "It is {{ f() }}.", "../chalkup.toml": 'plugins = ["extra"]'})
    for number in (1, 2):
        install(code, helper=f"N = {number}")
        site.build()
        assert site.article().p.text == f"It is {number}."
    with serving(site) as port:
        install(code, helper="N = 3")
        site.write({"other.md": ""})
        assert wait_for(lambda: "It is 3." in fetch(port, "/lesson.html")[1])


def test_a_plug_in_is_off_until_the_settings_name_it(site, install):
    install(PLUGIN)
    assert "unknown function `triangle`" in site.write({"a.md": "{{ triangle(1) }}"}).fail()


@pytest.mark.parametrize("name", ["mine", "mine:Thing", "os:getcwd", "pymdownx.util:Extension"])
def test_the_settings_can_name_only_an_installed_extension(site, name):
    marker = site.root / "ran"
    site.write({"../mine.py": f"open({str(marker)!r}, 'w')", "a.md": ""})
    site.write({"../chalkup.toml": f"markdown-extensions = [{name!r}]"})
    command = [sys.executable, "-m", "chalkup", "build"]
    done = subprocess.run(command, cwd=site.root, capture_output=True, text=True)
    assert done.returncode == 1 and "chalkup.toml:1:1: error: the extension" in done.stderr
    assert not marker.exists()


def test_a_spawned_worker_imports_nothing_from_the_site(site):
    marker = site.root / "ran"
    site.write({f"../{name}.py": f"open({str(marker)!r}, 'w')" for name in ("signal", "pickle")})
    with serving(site.write({"a.md": "built"})) as port:
        assert "built" in fetch(port, "/a.html")[1]
    assert not marker.exists()


def test_a_template_runs_in_a_sandbox(site):
    site.write({"a.md": "", "../themes/default/page.html": "\n{{ cycler.__init__.__globals__ }}"})
    assert "themes/default/page.html:2:1: error: this template fails" in site.fail()


def test_whole_columns_of_two_tables_arrive_and_return_paired_by_key(extended):
    page = block("table other", "rows: [{item: rice, w: 100}, {item: tea, w: 10}]", "show: false")
    page += "{{ sum(weighed(shop.n, other.w) * other.w) }} {{ down(3) }}\n\n" + SHOP
    page += block("pair-plot", "left: other.w", "names: shop.item") + block("box", "side: 7/2")
    extended.write({"lesson.md": page}).build("--strict")
    assert extended.article().p.text == "200 6"
    assert [node.text for node in extended.article().select(".pair")] == ["rice 100", "tea 10"]


def test_a_result_of_the_wrong_shape_is_the_plug_ins_fault(extended):
    page = block("sloppy", "n: 1") + block("box", "side: 1", "is-sound: false")
    errors = extended.write({"lesson.md": page}).fail("--keep-going")
    assert "lesson.md:1:4: error: the plug-in `extra` failed in `sloppy`" in errors
    assert "lesson.md:5:4: error: the plug-in `extra` failed in `box`" in errors


def test_a_file_that_was_installed_with_a_plug_in_is_part_of_the_cache_key(site, install, tmp_path):
    code = "from chalkup.plugin import *\n@function\ndef f():\n    import late\n    return late.N"
    site.write({"lesson.md": "{{ f() }}", "../chalkup.toml": 'plugins = ["extra"]'})
    write_files(tmp_path, {"installed/extra-1.dist-info/RECORD": "extra.py,,\nlate.py,,\n"})
    for number in "12":
        install(code, late=f"N = {number}")
        site.build()
        assert site.article().p.text == number
