"""The panel in which `serve` shows faults."""

import pytest
from playwright.sync_api import expect

from support import serving

LONG = "".join(f"Line {n}.\n\n" for n in range(60))
COVERED = """() => {
  scrollTo({top: 1e6, behavior: "instant"});
  const panel = document.getElementById("chalkup-faults").getBoundingClientRect();
  return document.querySelector("main").getBoundingClientRect().bottom > panel.top + 1;
}"""


@pytest.mark.parametrize("width", [360, 1280])
def test_the_end_of_the_page_stays_in_reach(open_tab, site, width):
    with serving(site.write({"a.md": LONG + "{{ oops }}\n\n" * 20})) as port:
        tab = open_tab(f"http://127.0.0.1:{port}/a.html", viewport={"width": width, "height": 600})
        expect(tab.locator("#chalkup-faults pre")).to_be_visible()
        tab.wait_for_function(f"!({COVERED})()")


def test_a_warning_takes_one_line_and_stays_closed_until_the_faults_change(open_tab, site):
    with serving(site.write({"a.md": r"A stray \alpha here."})) as port:
        tab = open_tab(f"http://127.0.0.1:{port}/a.html")
        panel = tab.locator("#chalkup-faults")
        expect(panel.locator("summary")).to_have_text("1 warning")
        expect(panel.locator("pre")).to_be_hidden()
        panel.get_by_text("Close").click()
        with tab.expect_request("**/events"):
            tab.reload()
        tab.wait_for_timeout(300)
        expect(panel).to_have_count(0)
        site.write({"a.md": "{{ oops }}"})
        expect(panel.locator("pre")).to_contain_text("unknown name", timeout=30_000)
