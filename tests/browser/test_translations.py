"""A translated site, from a disk."""

import pytest
from playwright.sync_api import expect

from support import axe_violations

PAGES = {
    "en/a.md": "# Errors\n## One\nShe classified a quokka.",
    "de/a.md": "# Fehler\n## Eins\nEin Quokka.",
    "ar/a.md": "# الأخطاء\n## واحد\nنص",
    "zh/b.md": "# 错误",
}


@pytest.mark.parametrize("theme", ["default", "slides"])
@pytest.mark.parametrize("width", [320, 1280])
def test_switching(open_tab, site, theme, width):
    site.write(PAGES).build("--theme", theme)
    tab = open_tab(site.output / "index.html", viewport={"width": width, "height": 700})
    for name, title in {"Deutsch": "Deutsch", "Fehler": "Fehler", "العربية": "الأخطاء"}.items():
        tab.get_by_role("link", name=name, exact=True).first.click()
        expect(tab.locator("h1")).to_have_text(title)
    expect(tab.locator(".languages [aria-current]")).to_have_text("العربية")
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    assert axe_violations(tab) == []


def test_search_loads_and_finds_one_translation(open_tab, site):
    site.write(PAGES).build()
    tab, loaded = open_tab(site.output / "de/a.html"), []
    tab.on("request", lambda request: loaded.append(request.url.partition("/_chalkup/search/")[2]))
    tab.fill("input[type=search]", "quokka")
    expect(tab.locator(".results a b")).to_have_text(["Fehler"])
    expect(tab.locator(".results [role=status]")).not_to_contain_text("found")
    assert set(filter(None, loaded)) == {"de/0.js"}
    tab.keyboard.press("Enter")
    tab.wait_for_url("**/de/a.html#eins")
