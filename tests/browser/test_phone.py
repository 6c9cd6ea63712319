"""Lessons at 360 pixels, in Chromium and in an old Firefox."""

from support import FIRST_LESSON, axe_violations, block, large_tables, picture

PHONE = (360, 640)
CUT_OFF = """() => chalkup.all('html, article, .katex-display')
  .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.textContent.slice(0, 60))"""
# Each display formula as the text on each of its lines.
LINES = """() => chalkup.all('.katex-display').map(formula => {
  const lines = [];
  let bottom = -Infinity;
  for (const part of chalkup.all('.base', formula)) {
    const box = part.getBoundingClientRect();
    if (box.top >= bottom) lines.push('');
    lines[lines.length - 1] += part.textContent.replace(/\\u200b/g, '');
    bottom = box.bottom;
  }
  return lines;
})"""
# The drawings that cannot be brought on screen together with their sliders.
APART = """() => chalkup.all('.explore').flatMap(form =>
  chalkup.all('figure svg', form.closest('.step')).filter(drawing => {
    drawing.scrollIntoView({block: 'end'});
    const [sliders, box] = [form, drawing].map(e => e.getBoundingClientRect());
    return sliders.top < -1 || sliders.bottom > box.top + 1;
  }).map(drawing => drawing.textContent.slice(0, 60)))"""
SMALLEST_DRAWN = """() => Math.min(99, ...chalkup.all('figure svg[role] text').map(text => {
  const {a, b} = text.getScreenCTM();
  return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
}))"""
# The words of the first table that scrolls, if they are wholly in its box and not under its names.
IN_VIEW = """() => {
  const box = document.querySelector('figure .more'), frame = box.getBoundingClientRect();
  const names = box.parentNode.querySelector('.row-names:not([hidden]) svg');
  const left = (names ? names.getBoundingClientRect().right : frame.left) - 1;
  const within = from => text => {
    const at = text.getBoundingClientRect();
    return at.left >= from && at.right <= frame.right;
  };
  const pinned = names ? chalkup.all('text', names).filter(within(frame.left)) : [];
  return [...pinned, ...chalkup.all('text', box).filter(within(left))].map(e => e.textContent);
}"""


def test_every_lesson_shows_its_results_and_its_drawings_legibly(reader, course):
    reader.open(course.output / f"{FIRST_LESSON}.html", *PHONE)
    bar = reader.run("() => innerWidth - document.documentElement.clientWidth")  # a phone has none
    for page in course.output.glob("*/*.html"):
        reader.open(page, PHONE[0] + bar, PHONE[1])
        assert reader.run(CUT_OFF) == [], page
        assert reader.run(APART) == [], page
        assert reader.run(SMALLEST_DRAWN) >= 11.99, page
        assert reader.texts("figure .more") == [], page


def test_drawn_text_follows_the_readers_font_size(reader, course, site):
    page = (course.content / f"{FIRST_LESSON}.md").read_text("utf-8") + block("cost-lines toy")
    site.write({"a.md": page, "../themes/default/assets/big.css": "html { font-size: 24px }"})
    site.build()
    assert 17.99 <= reader.open(site.output / "a.html", *PHONE).run(SMALLEST_DRAWN) < 19
    reader.until("chalkup.all('.row-names').length")
    assert {"threshold", "4·0 + 1·2"} <= set(reader.run(IN_VIEW))


def test_a_dot_that_multiplies_has_room_on_both_sides(reader, course):
    reader.open(course.output / f"{FIRST_LESSON}.html")
    gaps = reader.run("""() => {
      const cell = chalkup.all('[role=cell]').find(cell => cell.textContent == '4·0 + 1·2');
      return [1, 2, 3, 4, 5, 6, 7, 8].map(at => Math.round(
        cell.getStartPositionOfChar(at).x - cell.getEndPositionOfChar(at - 1).x));
    }""")
    assert [gap >= 3 for gap in gaps] == [True, True, False, False, False, False, True, True]


def test_a_wide_table_opens_on_its_highlight_and_keeps_its_row_names(reader, site):
    site.write({"a.md": large_tables()}).build()
    reader.open(site.output / "a.html", *PHONE).until("chalkup.all('.row-names').length")
    assert {"original 2", "month_12", "70013"} <= set(reader.run(IN_VIEW))
    assert reader.run(SMALLEST_DRAWN) >= 11.99 and len(reader.texts("[role=row]")) == 71 + 4
    reader.run("() => chalkup.all('.more').forEach(box => { box.scrollLeft = 9999 })")
    assert {"original 2", "month_15"} <= set(reader.run(IN_VIEW))
    assert 0 <= reader.run("() => document.querySelector('td').getBoundingClientRect().left") < 20


def test_a_scrolled_table_stays_put_and_true_under_a_slider(open_tab, site):
    row = ", ".join(f"month_{n}: {n} * k" for n in range(12))
    page = "---\nlet: {k: 1}\n---\n" + block("explore", "k: {from: 1, to: 3}")
    site.write({"a.md": page + block("table", "rows:", f"  - {{first: 10 * k, {row}}}")}).build()
    tab = open_tab(site.output / "a.html", viewport={"width": 360, "height": 640})
    tab.wait_for_selector(".row-names", state="attached")
    tab.evaluate("document.querySelector('figure .more').scrollLeft = 9999")
    tab.get_by_role("slider").press("End")
    tab.wait_for_selector(".changed", state="attached")
    assert {"30", "33"} <= set(tab.evaluate(IN_VIEW))
    assert axe_violations(tab) == []


def test_a_slide_keeps_its_slider_on_screen(reader, decks):
    reader.open(decks / "evaluation-metrics/06-roc-and-auc.html", *PHONE)
    for _ in range(2):
        reader.press("ArrowRight")
    assert reader.texts(".current .setting") and reader.run(APART) == []


def test_where_formulas_break(reader, site):
    a, b, c = (digit * 14 for digit in "123")
    formulas = {
        f"x + {a} = y + {b}": [f"x+{a}", f"=y+{b}"],
        rf"x = {a}, \quad y = {b}": [f"x={a},", f"y={b}"],
        f"x{a} + y{b} + z{c} = x": [f"x{a}+", f"y{b}+", f"z{c}", "=x"],
        rf"\begin{{aligned}} x{a} &= y{b} + z \\ &= w \end{{aligned}}": [f"x{a}", f"=y{b}+z", "=w"],
        rf"x{a} = y{b} \label{{one}}": [f"x{a}", f"=y{b}"],
        "x = 1": ["x=1"],
    }
    site.write({"a.md": "\n\n".join(f"$${formula}$$" for formula in formulas)}).build()
    reader.open(site.output / "a.html", *PHONE)
    assert reader.run(LINES) == list(formulas.values())
    assert reader.run(CUT_OFF) == [] and reader.texts(".tag") == ["(1)"]


def test_a_broken_formula_is_whole_again_on_a_wider_screen(open_tab, course):
    tab = open_tab(course.output / f"{FIRST_LESSON}.html", viewport={"width": 320, "height": 640})
    tab.wait_for_selector(".broken")
    tab.set_viewport_size({"width": 800, "height": 640})
    tab.wait_for_selector(".broken", state="detached")
    assert all(len(lines) == 1 for lines in tab.evaluate(LINES))


def test_the_menu_leads_to_a_step_and_to_a_lesson(reader, course):
    reader.open(course.output / f"{FIRST_LESSON}.html", *PHONE)
    assert reader.style(".menu", "display") == "none"
    reader.click(".menu-button")
    reader.click(".steps [href='#cost-is-a-stated-policy']")
    assert reader.style(".menu", "display") == "none"
    reader.until("Math.abs(document.querySelector(':target').getBoundingClientRect().top) < 40")
    reader.click(".menu-button")
    reader.click(".sidebar [href$='05-f1.html']")
    reader.until("document.title.startsWith('F1 Sums Up')")


def test_the_menu_by_keyboard(open_tab, course):
    tab = open_tab(course.output / f"{FIRST_LESSON}.html", viewport={"width": 360, "height": 640})
    tab.get_by_role("button", name="Menu").press("Enter")
    assert tab.locator(":focus").text_content() == "Fix the costs before choosing"
    assert axe_violations(tab) == []
    tab.keyboard.press("Escape")
    assert tab.locator(":focus").get_attribute("aria-expanded") == "false"


def test_frames_photos_code_and_the_pager(reader, site):
    page = '<iframe width="560" height="315" title="Film" srcdoc="Film"></iframe>\n\n'
    page += "![Photo](p.png)\n\n```\ncode\n```"
    pages = {"a.md": "# A", "b.md": page, "c.md": "# " + "A long title " * 9}
    site.write(pages | {"p.png": picture(1600, 2400)}).build()
    reader.open(site.output / "b.html", *PHONE).until("document.querySelector('.code button')")
    frame, photo, button, code, previous = reader.run("""() =>
      ['article iframe', 'img', '.code button', 'code', '[rel=prev] small']
        .map(name => document.querySelector(name).getBoundingClientRect().toJSON())""")
    assert round(frame["width"] / frame["height"], 1) == 1.8 and frame["right"] < 360
    assert round(photo["height"] / photo["width"], 2) == 1.5 and photo["right"] < 360
    assert button["bottom"] <= code["top"] and previous["height"] < 20


def test_a_wide_table_rests_only_at_a_columns_edge(reader, site):
    site.write({"a.md": large_tables()}).build()
    reader.open(site.output / "a.html", *PHONE).until("chalkup.all('.stops').length == 2")
    cut = """() => chalkup.all('.stopping').flatMap(box => {
      const names = box.querySelector('td') ?? box.parentNode.querySelector('.row-names svg');
      const edge = names.getBoundingClientRect().right;
      return chalkup.all('[role=cell], td + td', box).filter(cell => {
        const {left, right} = cell.getBoundingClientRect();
        return box.scrollLeft && left < edge - 2 && right > edge + 2;
      }).map(cell => cell.textContent);
    })"""
    for to in (130, 333, 9999):
        assert reader.run(cut) == []
        reader.run("to => chalkup.all('.stopping').forEach(box => box.scrollTo(to, 0))", to)
    assert reader.run(cut) == [] and "month_15" in reader.run(IN_VIEW)


def test_a_long_fraction_folds_and_a_long_root_leaves_the_result_on_screen(reader, site):
    terms = "+".join(f"{n}.5" for n in range(12, 24))
    fraction, root = rf"\frac{{{terms}}}{{12}}", rf"\sqrt{{{terms}}}"
    site.write({"a.md": rf"$$m = {fraction} = \hl{{18}}$$", "b.md": rf"$$s = {root} = \hl{{y}}$$"})
    site.build()
    reader.open(site.output / "a.html", *PHONE).until("document.querySelector('.folded')")
    assert reader.run(CUT_OFF) == []
    assert reader.texts(".folded .formula-line") == [terms, "12"]
    right = "() => document.querySelector('.katex-html .computed').getBoundingClientRect().right"
    assert reader.open(site.output / "b.html", *PHONE).run(right) < 360


def test_values_read_left_to_right_in_hebrew(reader, site):
    prose = "הערך {{ a }} והחישוב {{ work(10 - 4) }} והחלק {{ 2 }}/{{ 3 }}.\n\n"
    page = prose + block("explore", "a: {from: -5, to: 5}")
    start = "---\nlet: {a: -3}\n"
    site.write({"a.md": f"{start}language: he\n---\n{page}", "b.md": f"{start}---\n{page}"}).build()
    assert "<bdi" not in (site.output / "b.html").read_text("utf-8")
    as_seen = """() => chalkup.all('article bdi, .setting').map(({firstChild: text}) =>
      [...text.data].map((letter, at) => {
        const range = new Range();
        range.setStart(text, at), range.setEnd(text, at + 1);
        return [range.getBoundingClientRect().left, letter];
      }).sort((a, b) => a[0] - b[0]).map(pair => pair[1]).join('').replace(/\\s/g, ''))"""
    assert reader.open(site.output / "a.html").run(as_seen) == ["−3", "10−4=6", "−3"]
