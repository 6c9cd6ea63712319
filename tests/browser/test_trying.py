"""Controls and exercises in real Chromium, from a disk."""

import pytest
from playwright.sync_api import expect

from support import FIRST_LESSON, REPOSITORY, axe_violations, block

STEP = "section.step:has(.explore)"
# The step as the build wrote it: less the controls, and the marks that say what changed.
MARKUP = """step => [...step.querySelectorAll('[data-live]')].map(slot => {
  const copy = slot.cloneNode(true);
  for (const node of copy.querySelectorAll('.changed')) node.classList.remove('changed');
  return copy.innerHTML.replaceAll(' class=""', '');
})"""
NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})"


@pytest.mark.parametrize("costs", [(1, 1), (2, 7)])
def test_an_explored_state_equals_a_fresh_build(open_tab, course, site, costs):
    source = (REPOSITORY / f"content/{FIRST_LESSON}.md").read_text("utf-8")
    source = source.partition("## Exercises")[0]  # their mistakes suit only the lesson's own costs
    source = source.replace("fp_cost: 4\n  fn_cost: 1", "fp_cost: {}\n  fn_cost: {}".format(*costs))
    site.write(
        {"lesson.md": source.replace("toy.best.threshold != top_f1.threshold", "1 < 2")}
    ).build()
    fresh = open_tab(site.output / "lesson.html").locator(STEP).evaluate(MARKUP)
    tab = open_tab(course.output / f"{FIRST_LESSON}.html")
    for slider, cost in zip(tab.locator("input[type=range]").all(), costs, strict=True):
        slider.fill(str(cost))
    expect(tab.locator(f"{STEP} .remark").first).to_contain_text(
        "FP costs {} and FN costs {}".format(*costs)
    )
    assert tab.locator(STEP).evaluate(MARKUP) == fresh


def test_a_slider_by_keyboard_with_no_jump_then_print_and_reset(open_tab, course):
    tab = open_tab(course.output / f"{FIRST_LESSON}.html")
    step = tab.locator(STEP)
    own = step.evaluate(MARKUP)
    step.get_by_label("Cost of an FP").focus()
    step.scroll_into_view_if_needed()
    boxes = [part.bounding_box() for part in (step, step.locator("svg.grid"))]
    tab.keyboard.press("Home")
    expect(step.locator("[role=status]")).to_contain_text("A tie")
    expect(step.locator("[role=cell]", has_text="choose")).to_have_count(3)
    assert step.locator("svg .changed").all_text_contents()[:3] == ["1·0 + 1·2", "1·1 + 1·1", "2"]
    assert [part.bounding_box() for part in (step, step.locator("svg.grid"))] == boxes
    assert axe_violations(tab) == []
    tab.emulate_media(media="print")
    expect(step.locator(".changed")).to_have_count(0)
    tab.emulate_media(media="screen")
    expect(step.locator("[role=cell]", has_text="choose")).to_have_count(3)
    step.get_by_text("Reset").click()
    expect(step.locator(".changed")).to_have_count(0)
    assert step.evaluate(MARKUP) == own


def test_a_slider_says_that_its_states_are_loading(open_tab, course):
    tab, waiting = open_tab(course.output / f"{FIRST_LESSON}.html"), []
    tab.route("**/states/*", lambda route: waiting.append(route))
    with tab.expect_request("**/states/*"):
        tab.get_by_label("Cost of an FP").press("Home")
    expect(tab.get_by_text("Loading…")).to_be_visible()
    waiting[0].continue_()
    expect(tab.get_by_text("changed by a slider")).to_be_visible()


SIZES_THROUGHOUT = """async form => {
  const step = form.closest('section.step'), sizes = new Set();
  const measure = () =>
    sizes.add(chalkup.all('figure, .katex-display', step).map(e => e.offsetHeight).join());
  measure();
  await chalkup.load(`states/${form.dataset.states}.js`);
  for (const slider of form.querySelectorAll('input')) {
    slider.value = slider.min;
    for (let last; last !== slider.value; last = slider.value, slider.stepUp()) {
      slider.dispatchEvent(new Event('input', {bubbles: true}));
      measure();
    }
  }
  return [...sizes];
}"""


@pytest.mark.parametrize("width", [360, 1280])
def test_no_figure_or_display_formula_in_the_course_changes_height(open_tab, course, width):
    tab = open_tab("about:blank", viewport={"width": width, "height": 700})
    for page in course.output.glob("evaluation-metrics/*.html"):
        tab.goto(page.as_uri())
        tab.evaluate("document.fonts.ready")
        for form in tab.locator("form.explore").all():
            assert len(form.evaluate(SIZES_THROUGHOUT)) == 1, page


def test_one_control_drives_several_figures_in_a_single_file(open_tab, site):
    page = "---\nlet: {t: 0.5, word: \"'</script>'\", n: 1/3}\n---\n"
    page += "## At {{ t }}\n\n<b>{{ word }} {{ n }}</b>\n\n"
    page += block(
        "explore",
        "t: {from: 0, to: 1, step: 0.1}",
        "word: {values: ['</script>', 'b']}",
        "n: {values: [1/3, 7, 9]}",
    )
    page += block("score-strip s", "scores: [[0.9, 1], [0.3, 1], [0.4, 0]]", "at: t")
    page += block("confusion-matrix s", "at: t") + block("roc-curve s", "at: t")
    site.write({"a.md": page, "b.md": page}).run("export", "html", "-o", "all.html")
    step = open_tab(site.root / "all.html").locator(STEP).last
    for slider, position in zip(step.locator("input").all(), ("0.3", "1", "2"), strict=True):
        slider.fill(position)
    expect(step.locator("h2, b")).to_have_text(["At 0.3", "b 9"])
    expect(step.locator(".tile + text")).to_have_text(["TP", "TP", "FP"])
    expect(step.locator(".count")).to_have_text(["2", "0", "1", "0"])
    expect(step.locator(".remark").last).to_contain_text("false positive rate 1 and recall 1")


def test_in_one_file_a_slider_of_any_name_keeps_references_and_moves_footnotes(open_tab, site):
    page = "---\nlet: {dataset: 1}\n---\n## S\n" + block("explore", "dataset: {from: 1, to: 3}")
    page += "$$x = \\val{dataset} \\label{x}$$\n\n$\\val{dataset} \\eqref{x}$[^n]\n\n"
    page += "[^n]: It is {{ dataset }}."
    site.write({"a.md": page, "b.md": page}).run("export", "html", "-o", "all.html")
    lesson = open_tab(site.root / "all.html").locator("article").last
    lesson.locator("input[type=range]").fill("3")
    expect(lesson.locator(".footnote")).to_contain_text("It is 3.")
    target = lesson.locator(".katex-html a").get_attribute("href")
    assert target == "#p3-eq-x" and lesson.locator(target).count() == 1
