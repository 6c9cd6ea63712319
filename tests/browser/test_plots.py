"""The gallery's plots on a phone, and a plot under a slider."""

import re

from support import REPOSITORY, block

# The drawn words that are under 12 pixels high, cut off, or on top of others.
ILLEGIBLE = """() => chalkup.all('svg.plot').flatMap(plot => {
  const frame = plot.getBoundingClientRect(), scale = frame.width / plot.viewBox.baseVal.width;
  const texts = chalkup.all('text:not([transform])', plot);
  const boxes = texts.map(text => text.getBoundingClientRect());
  const meet = (a, b) => a !== b && a.left < b.right - 1 && b.left < a.right - 1
    && a.top < b.bottom - 4 && b.top < a.bottom - 4;
  return texts.filter((text, at) => parseFloat(getComputedStyle(text).fontSize) * scale < 12
    || boxes[at].left < frame.left - 2 || boxes[at].right > frame.right + 2
    || boxes.some(other => meet(boxes[at], other))).map(text => text.textContent);
})"""


def test_the_gallery_is_legible_on_a_phone(open_tab, site):
    manual = (REPOSITORY / "docs/figures.md").read_text("utf-8")
    site.write({"a.md": "\n".join(re.findall(r"````markdown\n(.*?)````", manual, re.S))}).build()
    tab = open_tab(site.output / "a.html", viewport={"width": 360, "height": 640})
    assert tab.locator("svg.plot").count() > 10 and tab.evaluate(ILLEGIBLE) == []


def test_a_plot_follows_its_slider_without_moving_the_page(open_tab, site):
    source = "---\nlet: {s: 1}\n---\n" + block("explore", "s: {from: 0.5, to: 3, step: 0.5}")
    source += block("plot", "x: -4..4", "y: norm_pdf(x, 0, s) / s^4", "at: 1") + "The end."
    site.write({"a.md": source}).build()
    tab = open_tab(site.output / "a.html", viewport={"width": 360, "height": 640})
    size, said = tab.locator("figure").bounding_box(), tab.locator(".remark").inner_text()
    tab.locator("input[type=range]").fill("3")
    tab.wait_for_function("said => document.querySelector('.remark').innerText !== said", arg=said)
    assert tab.locator("figure").bounding_box()["height"] == size["height"]
