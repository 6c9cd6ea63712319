"""The site in real Chromium: links, fonts, search, access, small screens, print and preview."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest
from playwright.sync_api import expect

from support import FIRST_LESSON, TOY, axe_violations, block, serving

WIDE = (
    f"""\
# A_very_long_title_without_any_spaces_at_all_anywhere

$$ {" + ".join("x" * 50)} $$

Inline $\\frac{{{" + ".join("y" * 30)}}}{{2}}$ and https://example.org/{"long" * 30}

```python
print("{"wide " * 60}")  # a comment
```

| {" | ".join(["heading"] * 12)} |
|{"-|" * 12}

- [x] done[^1]

> [!WARNING]
> Mind.

=== "One"
    a

=== "Two"
    b

[^1]: A note.

"""
    + block(
        "cost-table t",
        "costs: {fp: 1234.5, fn: 1}",
        "rows:",
        "  - {name: WWWW MMMM and a long name that has to wrap, fp: 12345678, fn: 87654321}",
        "  - {name: 模型精确度非常高的一个很长很长很长很长的名字, fp: 1, fn: 2}",
        "highlight: best",
    )
    + block("chart t", "y: [fp, fn]")
    + block("cost-lines t")
)


@pytest.fixture(scope="module")
def hosted(course):
    """The course under /repo/, with its 404 page, as GitHub Pages serves it."""

    class Pages(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            return super().translate_path(path[5:] if path.startswith("/repo/") else "/absent")

        def send_error(self, *_):
            self.send_response(404)
            self.end_headers()
            self.wfile.write((course.output / "404.html").read_bytes() * (self.command == "GET"))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Pages, directory=course.output)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/repo/"
        server.shutdown()


@pytest.fixture(params=["disk", "server"])
def top(request, course):
    return (
        request.getfixturevalue("hosted")
        if request.param == "server"
        else f"{course.output.as_uri()}/"
    )


def test_every_link_leads_somewhere_and_the_fonts_load(open_tab, course, top):
    tab = open_tab(f"{top}index.html")
    failures = []
    tab.on("requestfailed", failures.append)
    tab.on("response", lambda response: response.status >= 400 and failures.append(response))
    waiting, ids, links = {f"{top}index.html"}, {}, set()
    while waiting:
        tab.goto(address := waiting.pop())
        ids[address] = tab.eval_on_selector_all("[id]", "all => all.map(e => e.id)")
        links |= set(
            tab.eval_on_selector_all("a:not(.references a)", "all => all.map(a => a.href)")
        )
        waiting = {link.partition("#")[0] for link in links} - ids.keys()
        fonts = tab.evaluate(
            "document.fonts.ready.then(f => [...f].filter(f => f.status == 'loaded').length)"
        )
        assert fonts or not tab.locator(".katex").count()
    assert len(ids) == len(list(course.content.rglob("*.md"))) and not failures
    for address, _, anchor in (link.partition("#") for link in links):
        assert address.startswith(top) and (not anchor or unquote(anchor) in ids[address])


def test_search_and_sliders_load_nothing_until_they_are_used(open_tab, course):
    tab, asked = open_tab("about:blank"), set()
    tab.on("request", lambda request: asked.add(Path(unquote(urlparse(request.url).path))))
    tab.goto((course.output / f"{FIRST_LESSON}.html").as_uri())
    tab.evaluate("document.fonts.ready")
    assert not [path for path in asked if "search" in str(path) or "states" in path.parts]


def test_the_404_page_is_styled_and_leads_home(open_tab, hosted):
    tab = open_tab(f"{hosted}a/b/c.html")
    expect(tab.locator("#home")).to_have_attribute("href", f"{hosted}index.html")
    expect(tab.locator("body")).to_have_css("margin-top", "0px")


def test_the_404_page_leads_home_in_a_preview_and_without_scripts(open_tab, site):
    site.write({"a.md": ""}).build()
    assert site.page("404").select_one("#home")["href"] == "/index.html"
    with serving(site.write({"../chalkup.toml": "url = 'https://example.org/repo/'"})) as port:
        home = open_tab(f"http://127.0.0.1:{port}/x/y/gone.html").locator("#home")
        expect(home).to_have_attribute("href", f"http://127.0.0.1:{port}/index.html")


@pytest.mark.parametrize("width", [1000, 1280])
def test_a_long_sidebar_shows_the_current_page(open_tab, site, width):
    site.write(
        {f"{n}.md": f"# A title that takes two lines, number {n}" for n in range(30)}
    ).build()
    tab = open_tab(site.output / "28.html", viewport={"width": width, "height": 600})
    expect(tab.locator("[aria-current=page]")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(open_tab, course, site, scheme, width):
    site.write({"wide.md": WIDE}).build()
    tab = open_tab("about:blank", color_scheme=scheme, viewport={"width": width, "height": 700})
    for page in [site.output / "wide.html", *course.output.rglob("*.html")]:
        tab.goto(page.as_uri())
        tab.evaluate("document.fonts.ready")
        assert axe_violations(tab) == [], page
        assert tab.evaluate(
            "[...document.querySelectorAll('html, article')]"
            ".every(e => e.scrollWidth <= e.clientWidth)"
        ), page


COLLISIONS = """() => [...document.querySelectorAll('figure svg[role]')].flatMap(svg => {
  const frame = svg.getBoundingClientRect();
  const texts = [...svg.querySelectorAll('text:not([transform])')].filter(t => t.textContent);
  const boxes = texts.map(t => t.getBoundingClientRect());
  const meet = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 3 && b.top < a.bottom - 3;
  return texts.filter((_, i) => {
    const box = boxes[i];
    const out = box.left < frame.left - 1 || box.right > frame.right + 1
      || box.top < frame.top - 2 || box.bottom > frame.bottom + 1;
    return out || boxes.some((other, j) => j != i && meet(box, other));
  }).map(t => t.textContent);
})"""


def test_no_text_in_a_figure_is_clipped_or_collides(open_tab, course, site):
    site.write({"wide.md": WIDE}).build()
    tab = open_tab("about:blank")
    for page in [site.output / "wide.html", *course.output.rglob("*.html")]:
        tab.goto(page.as_uri())
        assert tab.evaluate(COLLISIONS) == [], page


def test_punctuation_stays_on_its_formulas_line(open_tab, site):
    site.write(
        {"a.md": "\n\n".join(f"{'i ' * count}of $r_k = 1$, too." for count in range(40))}
    ).build()
    tab = open_tab(site.output / "a.html", viewport={"width": 320, "height": 700})
    gaps = tab.evaluate("""chalkup.all('.tied').map(tied => {
      const comma = new Range();
      comma.selectNode(tied.lastChild);
      const formula = chalkup.all('.base', tied).at(-1).getBoundingClientRect();
      return Math.round(comma.getBoundingClientRect().left - formula.right);
    })""")
    assert gaps == [0] * 40


def test_the_colour_switch_is_remembered_and_print_stays_dark_on_white(open_tab, course):
    tab = open_tab(course.output / f"{FIRST_LESSON}.html", color_scheme="light")
    tab.click(".colours")
    tab.reload()
    expect(tab.locator("body")).to_have_css("background-color", "rgb(22, 25, 28)")
    tab.emulate_media(media="print")
    expect(tab.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(tab.locator("svg text[role=cell]").first).to_have_css("fill", "rgb(0, 0, 0)")


def test_code_can_be_copied(open_tab, site):
    site.write({"a.md": "```python\nif a < b: pass\n```"}).build()
    tab = open_tab(site.output / "a.html", permissions=["clipboard-read", "clipboard-write"])
    tab.click(".code button")
    expect(tab.locator(".code button")).to_have_text("Copied")
    assert tab.evaluate("navigator.clipboard.readText()") == "if a < b: pass"


def test_without_scripts(open_tab, site):
    site.write({"a.md": WIDE + block("exercise", "ask: Q", "answer: 1", "hint: Psst")}).build()
    tab = open_tab(site.output / "a.html", java_script_enabled=False)
    expect(tab.locator("input[type=search]")).to_be_hidden()
    tab.click("label:text('Two')")
    tab.click("summary:text('Hint')")
    expect(tab.locator(".tab").last).to_be_visible()
    expect(tab.get_by_text("Psst")).to_be_visible()


def test_the_preview_reloads_in_place_and_shows_faults_until_they_are_fixed(open_tab, site):
    long_page = TOY + block("cost-table toy") * 7
    site.write({"a.md": long_page + "first"})
    with serving(site) as port:
        tab = open_tab(f"http://127.0.0.1:{port}/a.html")
        tab.evaluate("scrollTo(0, 700)")
        site.write({"a.md": long_page + "second {{ oops }}"})
        expect(tab.locator("#chalkup-faults")).to_contain_text(
            "unknown name `oops`", timeout=30_000
        )
        tab.click("#chalkup-faults button")
        expect(tab.locator("#chalkup-faults")).to_have_count(0)
        site.write({"a.md": long_page + "third"})
        expect(tab.locator("article")).to_contain_text("third", timeout=30_000)
        expect(tab.locator("#chalkup-faults")).to_have_count(0)
        tab.wait_for_function("scrollY == 700")
