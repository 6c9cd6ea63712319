"""The lessons that ship in content/."""

import re

from support import FIRST_LESSON, REPOSITORY, Lesson, grid, prose, words

HEADER = ["threshold", "FP", "FN", "F1", "cost formula", "total cost", "choice"]


def tex(node):
    return [re.sub(r"\s", "", formula.text) for formula in node.select(".katex-display annotation")]


def test_the_first_lesson(course):
    page = course.page(FIRST_LESSON)
    assert words(page.h1) == "Mistake Costs Change the Choice"
    assert "Evaluation Metrics" in words(page.select_one(".crumbs"))
    assert words(page.select_one(".legend")) == "highlighted = computed this step"
    steps = page.select("main article section.step")[:5]
    for step in steps:
        assert grid(step) == [
            HEADER,
            ["5", "0", "2", "1/2", "4·0 + 1·2", "2", "choose"],
            ["3", "1", "1", "2/3", "4·1 + 1·1", "5", "skip"],
            ["1", "2", "0", "3/4", "4·2 + 1·0", "8", "skip"],
        ]
        assert "The lowest assigned cost chooses threshold 5." in words(step.figure)
    assert [formula for step in steps[:4] for formula in tex(step)] == [
        r"\operatorname{cost}=4\cdotFP+1\cdotFN",
        r"t=5:\quad4\cdot0+1\cdot2=\hl{2}",
        r"t=3\Rightarrow\hl{5},\quadt=1\Rightarrow\hl{8},\quadF_1(t=1)=\hl{\frac{3}{4}}",
        r"\min\{2,5,8\}=\hl{2}",
    ]
    assert [words(cell) for cell in steps[2].select("svg .computed")] == ["5", "3/4", "8"]
    assert len(steps[4].select("input[type=range]")) == 2


def test_another_cost_changes_everything_that_depends_on_it(site):
    source = (REPOSITORY / f"content/{FIRST_LESSON}.md").read_text("utf-8")
    site.write({"lesson.md": source.replace("fp_cost: 4", "fp_cost: 0.5")})
    assert "`toy.best.threshold` is 1; `top_f1.threshold` is 1" in site.fail("--keep-going")
    steps = site.article().select("section.step")
    assert [words(step.h2) for step in steps[1:3]] == [
        "Threshold 5 is not the cheapest",
        "The other totals are no larger",
    ]
    assert "(FP) costs 0.5" in prose(steps[0])
    assert "chooses threshold 1" in prose(steps[3])
    assert tex(steps[3]) == [r"\min\{2,1.5,1\}=\hl{1}"]
    assert grid(steps[3])[3] == ["1", "2", "0", "3/4", "0.5·2 + 1·0", "1", "choose"]


def test_each_lesson_holds_its_point_owns_up_to_its_data_and_ends_with_exercises(course):
    lessons = [path for path in course.content.glob("*/*.md") if path.stem != "index"]
    assert len(lessons) == 21
    for path in lessons:
        article = course.article(path.relative_to(course.content).with_suffix(""))
        assert "\nexpect:\n" in path.read_text("utf-8")
        assert "invented" in words(article) and article.select(".figure-note, figcaption")
        assert article.select("section.step:not(:has(.references))")[-1].select("form.exercise")
        ids = [node["id"] for node in article.parent.parent.select("[id]")]
        assert len(ids) == len(set(ids))


def test_two_sliders_add_little(site):
    source = (REPOSITORY / f"content/{FIRST_LESSON}.md").read_text("utf-8")
    site.write({"lesson.md": source.partition("## Exercises")[0]}).build()
    added = [*site.output.glob("_chalkup/states/*"), site.output / "_chalkup/parts/explore.js"]
    assert len(added) == 2
    assert sum(path.stat().st_size for path in added) < 55_000


def test_what_the_sliders_of_two_lessons_say_is_true_at_each_stop():
    def at(name, old, new):
        folder = REPOSITORY / "content/evaluation-metrics"
        source = next(folder.glob(f"{name}-*.md")).read_text("utf-8").partition("## Exercises")[0]
        source = re.sub(
            "(?s)expect:.*?---|```explore.*?```", lambda m: m[0][-3:].strip("`"), source
        )
        data = {"messages.csv": (folder / "messages.csv").read_bytes()}
        return Lesson(source.replace(old, new, 1), data).text

    for faulty in range(20, 201, 20):
        text = at("03", "faulty: 20", f"faulty: {faulty}")
        right = 0.8 * faulty + 0.95 * (1000 - faulty)
        assert "of the 1000 parts" in text
        assert ("prefers the tester" in text) == (right > 1000 - faulty)
    for times in (1, 2):
        assert ("Precision falls." in at("07", "times: 10", f"times: {times}")) == (times > 1)


def test_the_courses_hold_together_as_a_book(course):
    sources = "".join(path.read_text("utf-8") for path in course.content.rglob("*.md"))
    terms = re.findall(r'!!! definition "(.*?)"', sources)
    glossary = [words(term) for term in course.article("glossary").select("dt")]
    assert "Recall" in glossary and sorted(glossary) == sorted(terms)
    keys = re.findall(r"@\w+\{(\w+),", (course.content / "references.bib").read_text("utf-8"))
    listed = [item["id"] for item in course.article("bibliography").select("li")]
    assert listed == [f"ref-{key}" for key in keys]
    compared = words(course.article("evaluation-metrics/11-comparing-models"))
    assert "Theorem 1 in ROC Curves and AUC" in compared and "(Efron et al., 2004)" in compared


def test_no_table_keeps_room_for_a_tie(course):
    """Such room is a gap on paper."""
    states = course.page("evaluation-metrics/11-comparing-models").select("[data-live] svg")
    (table,) = states
    last_rule = max(map(float, re.findall(r"M[\d.]+ ([\d.]+)", table.select_one(".rule")["d"])))
    assert float(table["viewbox"].split()[3]) - last_rule < 5
