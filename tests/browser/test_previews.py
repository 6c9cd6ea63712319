"""Hovering over a reference, or focusing it, shows what it points to."""

import pytest
from playwright.sync_api import expect

from support import TOY, picture

LABELLED = (
    '!!! theorem "Bayes" {#bayes}\n    Turn it round.\n\n$$c = 4a + b \\label{total}$$\n\n'
    + TOY.replace("costs:", "id: t\ncosts:")
    + "![A photo](a.png){#photo}\n\n"
)
SHOWN = {"Theorem": "Turn it round.", "(1)": "c=4a+b", "Table": "total cost", "Figure": "A photo"}


def references(page=""):
    return f"[]({page}#bayes) \\eqref{{{page}#total}} []({page}#t) []({page}#photo)\n\n"


@pytest.mark.parametrize("copy", ["own page", "other page", "slides", "one file"])
def test_a_reference_shows_its_target(site, open_tab, copy):
    own = copy == "own page"
    lesson = references() + LABELLED if own else references("far/a.md")
    site.write({"lesson.md": lesson, "far/a.md": LABELLED})
    site.write({"a.png": picture(90, 60), "far/a.png": picture(90, 60)})
    site.build(*["--theme", "slides"] * (copy == "slides"))
    site.run("export", "html", "-o", "all.html")
    tab = open_tab(site.root / "all.html" if copy == "one file" else site.output / "lesson.html")
    box = tab.locator("[role=tooltip]")
    for name, text in SHOWN.items():
        tab.locator("a[data-preview]", has_text=name).hover()
        expect(box).to_contain_text(text)
        expect(box).to_be_in_viewport(ratio=1)
        assert not box.locator("[id], a[href]").count()
        if name == "(1)":
            assert "KaTeX" in box.locator(".katex").evaluate("e => getComputedStyle(e).fontFamily")
    expect(box.locator("img")).to_have_js_property("naturalWidth", 90)
    tab.mouse.move(0, 0)
    expect(box).to_have_count(0)
    tab.locator("a[data-preview]").first.focus()
    expect(box).to_contain_text("Theorem 1 (Bayes)")
    tab.keyboard.press("Escape")
    expect(box).to_have_count(0)


def test_no_answer_is_previewed(site, open_tab):
    hidden = "!!! exercise {#e}\n    Ask.\n\n    ??? solution\n        $$x = 777 \\label{s}$$\n\n"
    site.write({"lesson.md": hidden + "\\eqref{s} [](#e)", "b.md": "\\eqref{lesson.md#s}"}).build()
    assert not [
        file for file in site.output.glob("*/previews/*") if "777" in file.read_text("utf-8")
    ]
    tab = open_tab(site.output / "lesson.html")
    tab.locator("a[data-preview]").first.focus()
    tab.wait_for_timeout(100)
    expect(tab.locator("[role=tooltip]")).to_have_count(0)
    tab.locator("a[data-preview]").last.focus()
    expect(tab.locator("[role=tooltip]")).to_have_text("Exercise 1 Ask.")


def test_a_page_without_references_loads_nothing_for_them(site):
    site.write({"lesson.md": "## Step\n\n[Up](#step)\n\n!!! lemma {#a}\n    A."}).build()
    assert "previews" not in str(site.page())
