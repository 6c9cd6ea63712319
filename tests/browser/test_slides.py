"""Decks: what fits, how large it is, and the ways to move."""

import pytest
from playwright.sync_api import expect

from support import FIRST_LESSON, axe_violations, block, picture

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
SWIPE = """([from, to]) => [['touchstart', from], ['touchend', to]].forEach(([type, clientX]) => {
  const touches = [new Touch({identifier: 1, target: document.body, clientX, clientY: 300})];
  const details = {touches, changedTouches: touches, bubbles: true};
  document.body.dispatchEvent(new TouchEvent(type, details));
})"""
# For each screen of a deck: its smallest drawn text, whether it scrolls, and its images' boxes.
SURVEY = """async () => {
  const screens = [], shown = name => chalkup.all(name).filter(e => e.getClientRects().length);
  for (let last = false; !last; document.querySelector('[data-move="1"]').click()) {
    await document.fonts.ready;
    last = document.documentElement.matches('.at-end');
    const sizes = shown('.current svg text').map(text => {
      const {a, b} = text.getScreenCTM();
      return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
    });
    screens.push({
      smallest: Math.min(99, ...sizes),
      scrolls: shown('.current, .current > div, .current :is(.scroll, .katex-display)')
        .some(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1),
      images: shown('.current img').map(image => image.getBoundingClientRect().toJSON()),
    });
  }
  return screens;
}"""


def position(reader):
    return reader.texts(".deck-position")[0].partition(" ")[0]


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
def test_every_shipped_slide_fits_with_text_of_18_pixels(reader, decks, size):
    for deck in set(decks.glob("*/*.html")) - set(decks.glob("*/index.html")):
        screens = reader.open(deck, *size).run(SURVEY)
        assert 18 <= min(screen["smallest"] for screen in screens) < 99, deck
        assert size != (1280, 720) or not any(screen["scrolls"] for screen in screens), deck


def test_a_photo_fits_and_a_long_or_wide_table_scrolls(reader, site):
    long = block("table a", "rows:", *(f"  - {{name: r{n}, x: {n}}}" for n in range(28)))
    wide = block("table b", "rows:", "  - " + str({f"column_{n}": n for n in range(14)}))
    page = f"## Photo\nText.\n\n![Photo](p.png)\n\n## Long\n{long}## Wide\n{wide}"
    site.write({"a.md": page, "p.png": picture(1600, 2400)}).build("--theme", "slides")
    _, photo, *tables = reader.open(site.output / "a.html").run(SURVEY)
    (image,) = photo["images"]
    assert not photo["scrolls"] and image["height"] > 500 and image["bottom"] < 680
    assert [(table["scrolls"], table["smallest"] >= 18) for table in tables] == [(True, True)] * 2
    reader.press("ArrowLeft")
    reader.press(" ")
    assert position(reader) == "3" and reader.run(
        "() => chalkup.all('.current .stage')[0].scrollTop"
    )
    for _ in range(2):
        reader.press(" ")
    assert position(reader) == "4"


def test_space_goes_on_after_any_control(reader, decks):
    reader.open(decks / f"{FIRST_LESSON}.html")
    for control in (
        "[data-move='-1']",
        ".colours",
        ".colours",
        ".current [type=range]",
        ".current [type=reset]",
    ):
        reader.press("End")
        reader.press("ArrowLeft")
        reader.click(control)
        before = int(position(reader))
        reader.press(" ")
        assert int(position(reader)) == before + 1, control
    for control, key in ((".exercise [type=radio]", "ArrowLeft"), (".answer input", "PageUp")):
        reader.press("End")
        reader.click(control)
        reader.press(key)
        assert position(reader) == "6", control


def test_figures_that_do_not_fit_together_take_turns_beside_their_slider(reader, decks):
    reader.open(decks / "evaluation-metrics/06-roc-and-auc.html")
    seen = []
    for key in ("ArrowRight",) * 4 + ("ArrowLeft",):
        reader.press(key)
        seen.append(position(reader))
    assert seen == ["2", "3.1", "3.2", "4", "3.2"]
    assert reader.run("() => document.querySelector('.current .explore').offsetHeight")


def test_the_overview_jumps_to_a_step_of_any_lesson(reader, course, tmp_path):
    course.run("export", "html", "--theme", "slides", "-o", tmp_path / "all.html")
    reader.open(tmp_path / "all.html").press("o")
    reader.click(".deck-overview [href$='cost-is-a-stated-policy']")
    reader.until("document.querySelector('.current h2')?.textContent == 'Cost is a stated policy'")
    assert reader.style(".deck-overview", "display") == "none"


def test_paging_through_a_deck(open_tab, decks):
    tab = open_tab(decks / f"{FIRST_LESSON}.html", has_touch=True, **PROJECTOR)
    places = []
    for key in ("ArrowRight", " ", "PageDown", "ArrowDown", "ArrowRight"):
        tab.keyboard.press(key)
        expect(tab.locator("section.step:visible")).to_have_count(1)
        places.append(tab.locator("svg.grid:visible").bounding_box())
    assert all(place == places[0] for place in places)
    assert axe_violations(tab) == []
    tab.reload()
    assert tab.url.endswith("#change-the-costs-yourself")
    tab.locator("input[type=range]").last.press("ArrowRight")
    expect(tab.locator(".remark:visible").first).to_contain_text("FN costs 2")
    tab.evaluate(SWIPE, [300, 600])
    expect(tab.locator("h2:visible")).to_have_text("Cost is a stated policy")
    tab.get_by_role("button", name="Overview").click()
    assert axe_violations(tab) == []
    tab.get_by_role("link", name="Precision and Recall").click()
    expect(tab.locator("h1")).to_have_text("Precision and Recall")
    assert axe_violations(tab) == []


def test_a_long_table_opens_on_its_highlight_under_its_header(reader, site):
    table = block("table", "rows: {month: 1..60}", "highlight: {rows: [55]}")
    site.write({"a.md": f"## Long\nText.\n\n{table}"}).build("--theme", "slides")
    reader.open(site.output / "a.html").press("End")
    reader.until("document.querySelector('.column-names')")
    stage, header, row = reader.run("""() => ['.stage', '.column-names text', '.stage .mark']
      .map(name => document.querySelector(name).getBoundingClientRect().toJSON())""")
    assert stage["top"] <= header["top"] < header["bottom"] < row["top"] < stage["bottom"] - 30
