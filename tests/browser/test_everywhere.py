"""What every browser must do from a disk, in Chromium and in an old Firefox."""

import json
import re
import shutil

import pytest

from support import FIRST_LESSON, REPOSITORY, block, picture

LIGHT, DARK = "rgb(255, 254, 251)", "rgb(22, 25, 28)"
QUESTION = block("exercise", "ask: Half?", "answer: 1/2")


def contrast(*colours):
    def luminance(colour):
        channels = [float(part) / 255 for part in re.findall(r"[\d.]+", colour)[:3]]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    return max(map(luminance, colours)) / min(map(luminance, colours))


def test_figures_are_legible_in_both_colours(reader, course, tmp_path):
    copy = shutil.copytree(course.output, tmp_path / "copy")  # with storage of its own
    reader.open(copy / f"{FIRST_LESSON}.html")
    for paper in (LIGHT, DARK):
        assert reader.style("body", "backgroundColor") == paper
        for ground in (paper, reader.style("svg .mark", "fill"), reader.style("svg .band", "fill")):
            assert contrast(reader.style("svg [role=cell]", "fill"), ground) > 7
        reader.click(".colours")


def test_a_sites_own_colours_hold_in_light_and_dark(reader, site):
    style = ":root { --accent: light-dark(rgb(1, 2, 3), #fafbfc); --quiet: gray }"
    site.write(
        {"a.md": "[link](a.md)\n\n> Said.", "../themes/default/assets/mine.css": style}
    ).build()
    reader.open(site.output / "a.html")
    for accent in ("rgb(1, 2, 3)", "rgb(250, 251, 252)"):
        assert reader.style("article a", "color") == accent
        assert reader.style("blockquote", "color") == "rgb(128, 128, 128)"
        reader.click(".colours")


def test_authors_colours_and_pictures_in_the_dark(reader, site):
    page = r"$\color{blue}x$ $\textcolor{black}{y}$ $\colorbox{yellow}{z}$ ![Ink](ink.png)"
    site.write({"a.md": page, "ink.png": picture(20, 20, opacity=0)}).build()
    reader.open(site.output / "a.html")
    inks = "() => chalkup.all('.mathnormal').map(e => getComputedStyle(e).color)"
    assert reader.run(inks) == ["rgb(0, 0, 255)", "rgb(0, 0, 0)"]
    reader.click(".colours")
    assert all(contrast(ink, DARK) > 4.5 for ink in reader.run(inks))
    assert contrast(reader.style(".colorbox", "backgroundColor"), reader.style("body", "color")) > 7
    assert contrast(reader.style("img", "backgroundColor"), "rgb(0, 0, 0)") > 15


def test_sliders_and_search(reader, course):
    reader.open(course.output / f"{FIRST_LESSON}.html")
    reader.run("() => document.querySelector('[type=range]').focus()")
    reader.press("Home")
    reader.until("document.querySelector('.explore [role=status]').textContent.includes('A tie')")
    assert "2" in reader.texts("svg .changed") and reader.texts(".setting") == ["1", "1"]
    assert reader.style(".explore-note", "visibility") == "visible"
    reader.click("[type=search]")
    for letter in "confusion":
        reader.press(letter)
    reader.until("document.querySelector('.results a')?.href.includes('02-confusion-matrix')")


def test_progress_and_colours_carry_from_page_to_page(reader, site):
    site.write({"a.md": QUESTION, "b.md": QUESTION, "deep/c.md": "Text."}).build()
    reader.open(site.output / "a.html").click(".colours")
    reader.click(".exercise input")
    for key in ("1", "/", "2", "Enter"):
        reader.press(key)
    reader.open(site.output / "deep/c.html").until("document.documentElement.dataset.colours")
    assert reader.style("body", "backgroundColor") == DARK
    reader.open(site.output / "b.html").until("chalkup.all('.progress').length == 1")
    reader.run("() => { window.confirm = () => true }")
    reader.until("!document.querySelector('.clear-progress').hidden")
    reader.click(".clear-progress")
    reader.until("chalkup.all('.progress').length == 0")
    reader.open(site.output / "a.html").until("chalkup.all('.progress').length == 0")


def test_progress_that_each_file_stored_by_itself_is_kept(reader, site):
    site.write({"a.md": QUESTION, "b.md": QUESTION, "c.md": "Text."}).build()
    key = json.dumps(f"chalkup:progress:v1:{site.output.as_uri()[7:]}/")
    for name in "ab":
        solved = site.page(name).select_one(".exercise")["data-exercise"]
        page = site.output / f"{name}.html"
        built = page.read_bytes()
        earlier = f"[...JSON.parse(localStorage[{key}] ?? '[]'), '{solved}']"
        page.write_text(f"<script>localStorage[{key}] = JSON.stringify({earlier})</script>")
        reader.open(page)
        page.write_bytes(built)
    for count, name in enumerate("ab", 1):
        reader.open(site.output / f"{name}.html").until(
            f"chalkup.all('.progress').length >= {count}"
        )
    reader.open(site.output / "c.html").until("chalkup.all('.progress').length == 2")


@pytest.mark.parametrize(
    ("formula", "count"), [(r"x_1 \le 2\cdot y", 2), (r"\alpha x \in \mathrm{A} + 1", 5)]
)
def test_rare_characters_load_their_own_fonts(reader, site, formula, count):
    site.write({"a.md": f"${formula}$"}).build()
    reader.open(site.output / "a.html")
    reader.until(f"[...document.fonts].filter(font => font.status == 'loaded').length == {count}")


def test_the_first_lesson_loads_at_most_84_kb(open_tab, site):
    shutil.copytree(REPOSITORY / "content", site.content, dirs_exist_ok=True)
    shutil.copy(REPOSITORY / "chalkup.toml", site.root)
    source = site.content / f"{FIRST_LESSON}.md"
    source.write_text(
        re.sub("(?s)```(explore|exercise).*?```", "", source.read_text("utf-8")), "utf-8"
    )
    site.build()
    tab, sizes = open_tab("about:blank"), {}
    tab.on("response", lambda response: sizes.update({response.url: len(response.body())}))
    tab.goto((site.output / f"{FIRST_LESSON}.html").as_uri(), wait_until="networkidle")
    tab.evaluate("document.body.offsetWidth && document.fonts.ready")
    assert len(sizes) >= 6 and sum(sizes.values()) <= 84_000, (
        "is KaTeX stale? Run generator/hatch_build.py"
    )
