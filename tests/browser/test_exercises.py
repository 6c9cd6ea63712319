"""Exercises in real browsers, answered as students answer them."""

import json
import random
import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from chalkup.document import marking
from chalkup.document.nodes import Exercise
from chalkup.document.walk import find
from support import axe_violations, block, lesson, picture

NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})"
# What a form says to each of some answers, without a round trip for every one.
MARKED = """(form, answers) => answers.map(typed => {
  form.querySelector('input').value = typed;
  form.querySelector('[type=submit]').click();
  const feedback = form.querySelector('.feedback:not([hidden])')?.textContent;
  return [form.dataset.result ?? null, feedback ?? form.querySelector('.verdict').textContent];
})"""


def exercise(*keys):
    return block("exercise", *keys)


def answer(form, typed):
    form.locator("input").fill(str(typed))
    form.locator("input").press("Enter")
    return form.get_attribute("data-result")


def numbers_in(form):
    return [int(digits) for digits in re.findall(r"\d+", form.locator(".ask").inner_text())]


# By language and keys: the result, and words of the message, for answers set apart by `|`.
TYPED = {
    ("en", "answer: 3/4"): {
        "right": "3/4| 6 / 8 |0.75|0,75|.750|75%|75 %|7.5e-1|¾|0,750|٠٫٧٥|०.७५|０．７５|3:4",
        "right: Right": "٧٥٪|%75",
        "wrong": "0.7500000000000000001|-3/4|3/-4|1 3/4|0.76|7.5|1,500",
        "close: % sign": "75",
        "close: exact": "0.8|0.7",
        "close: Work that out": "3*0.25|1-1/4|3/4/1|sqrt(9/16)|4:3|(1+2)/4|3/4 = 0.75",
        None: "|three|3/0|1.2.3|.|e",
    },
    ("en", "answer: 5/9"): {
        "right": "0.556|0.5556|55.6%|≈0.556|p = 5/9|0.5555555555555556|0.5555555555555555|0.556.",
        "close: 3 significant": "0.6|0.56|≈0.56|0.555|0.55|56%|0.555…|0.555...",
        "wrong": "0.557|0.5557|0.54|4/9|1",
    },
    ("en", "answer: 3 * 1.95"): {
        "right": "$5.85|5.85 €|£ 5,85|R$ 5,85|5.850",
        "close: without “dollars”": "5.85 dollars",
        "close: without": "5.85k|5.85¢|about 5.85|5.85 million",
        "wrong": "585|-$5.85|$-5.85",
    },
    ("en", "answer: 3 / 10^6"): {"right": "3×10^-6|3 x 10^(-6)|3·10⁻⁶|3E-6|3*10**-6|0.000 003"},
    ("en", "answer: 32"): {
        "close": "3²|32%|x <= 32|1/1×10^0|3x2",
        None: "3...2",
        "wrong": "30|3200",
    },
    ("en", "answer: 5\nunit: m/s²"): {
        "right": "5|5 m/s²|5m/s^2|5 m/s2",
        "close: without": "5 km/s²|5 m|500%|5 M/s²",
    },
    ("en", "answer: pct(2/3, 0)"): {
        "right": "67|67%|66.7|66 2/3|66⅔ %",
        "close: as a percentage": "0.67|2/3",
        "close: whole number": "66|66.6",
        "wrong": "68|0.67%",
    },
    ("en", "answer: dec(-2000/3, 1)"): {"right": "−666.7|-666.67|-2,000.0/3", "close": "-667"},
    ("en", "answer: sqrt(2)\ntolerance: 0.05"): {"right": "1.4|1.46", "wrong": "1.47"},
    ("en", "answer: 1500"): {"right": "1,500|1 500|1500.|1'500", "close: “.”": "1.500"},
    ("de", "answer: 1500"): {
        "right": "1.500|1.500,00|1,5e3|1500,-|1.500,– €",
        "close: “,”": "1,500",
    },
    ("de", "answer: 1.5"): {"right": "1,500|1,5|1.5|1 1/2", "close: “,”": "1.500"},
    ("fr", "answer: 1234.5"): {"right": "1\u202f234,5|1 234,50 €", "wrong": "1,2345"},
    ("hi", "answer: 1234567"): {"right": "12,34,567|१२,३४,५६७|₹12,34,567"},
    ("ar", "answer: -1234.5"): {"right": "\u061c-١٬٢٣٤٫٥|-۱۲۳۴٫۵", None: "١٢٣٤٫٥-"},
    ("zh", "answer: -1250.75"): {"right": "负1250.75|ー１２５０．７５|-１、２５０。７５"},
    ("en", "answer: 2/3\nplaces: 2\nmistakes: [{answer: 1/3, feedback: The rest.}]"): {
        "wrong: The rest.": "1/3|0.33|0.333|33%",
        "wrong: Not yet": "0.35|0.668",
    },
}


def test_answers_as_students_type_them(open_tab, site):
    for at, (language, keys) in enumerate(TYPED):
        site.write({f"{at}.md": f"---\nlanguage: {language}\n---\n" + exercise("ask: A?", keys)})
    site.build()
    tab = open_tab("about:blank", init=NO_STORAGE)
    for at, (keys, cases) in enumerate(TYPED.items()):
        tab.goto((site.output / f"{at}.html").as_uri())
        for expected, answers in cases.items():
            result, _, words = (expected or "").partition(": ")
            marked = tab.locator("form.exercise").evaluate(MARKED, answers.split("|"))
            for typed, (got, message) in zip(answers.split("|"), marked, strict=True):
                is_said = words in message or keys[0] != "en"
                assert got == (result or None) and message and is_said, (keys, typed, message)


def test_the_page_marks_as_python_does(open_tab, site):
    rng, source = random.Random(4), ""
    for at in range(40):
        value = f"{rng.randint(-99, 999)} / {rng.choice([1, 3, 7, 8, 32, 640, 1300, 90001])}"
        how = ["", "places: 0", "places: 2", "tolerance: 0.02", "unit: '%'"][at % 5]
        value = f"100 * {value}" if "%" in how else value
        mistake = f"mistakes: [{{answer: {value} + 70/3, feedback: No.}}]"
        source += exercise(f"ask: Number {at}", f"answer: {value}", how, mistake)
    site.write({"a.md": source}).build()
    forms, seen = open_tab(site.output / "a.html").locator("form.exercise").all(), set()
    for form, model in zip(forms, find(lesson(source).body.content, Exercise), strict=True):
        typed = []
        for _ in range(60):
            near = Fraction(rng.choice([model.key.exact] * 3 + model.key.mistakes))
            near *= rng.choice([1, 1, 1, 100, Fraction(1, 100)])
            places = rng.choice([0, 1, 2, 3, 4, 6, 17])
            typed.append((int(near * 10**places) + rng.randint(-1, 1), places, rng.random() < 0.2))
        texts = [f"{units}e-{places}{'%' * sign}" for units, places, sign in typed]
        for (units, places, sign), (got, _) in zip(
            typed, form.evaluate(MARKED, texts), strict=True
        ):
            band = marking.mark(model, Fraction(units, 10**places), sign)
            verdict = band.verdict if band else "wrong"
            seen.add(verdict)
            results = {"right": "right", "wrong": "wrong", "mistake": "wrong"}
            assert got == results.get(verdict, "close"), (model.key, units, places, sign)
    assert len(seen) == 7


CHOICES = [
    exercise("ask: One", "choices: [{text: a, feedback: Not a.}, b]", "answer: b"),
    exercise("ask: Many", "choices: [a, b, c]", "answer: [a, c]"),
]


def test_choices(open_tab, site):
    site.write({"a.md": "".join(CHOICES)}).build()
    tab = open_tab(site.output / "a.html")
    one, many = tab.locator("form.exercise").all()
    expect(many).to_contain_text("Choose all that apply.")
    for form, label, result, message in [
        (one, "a", "wrong", "Not yet"),
        (one, "b", "right", "Right."),
        (many, "a", "wrong", "one is missing"),
        (many, "c", "right", "Right."),
        (many, "b", "wrong", "Not yet"),
    ]:
        form.get_by_label(label, exact=True).check()
        form.get_by_text("Check").click()
        expect(form).to_have_attribute("data-result", result)
        expect(form.locator(".verdict")).to_contain_text(message)
        expect(tab.locator(".feedback")).to_be_visible(visible=(form, label) == (one, "a"))
    assert axe_violations(tab) == []


def test_marking_in_a_frame_that_forbids_forms(open_tab, site):
    site.write({"a.md": exercise("ask: A?", "answer: 2")}).build()
    frame = '<iframe sandbox="allow-scripts" src="a.html" width="900" height="600"></iframe>'
    site.run("export", "html", "-o", "a.html")
    (site.root / "lms.html").write_text(frame)
    form = open_tab(site.root / "lms.html").frame_locator("iframe").locator("form.exercise")
    assert answer(form, 2) == "right"
    form.locator("input").fill("3")
    form.get_by_text("Check").click()
    expect(form).to_have_attribute("data-result", "wrong")


VARIED = exercise(
    "vary: {a: 2..9, b: 11..19}",
    "variants: 4",
    "ask: What is {{ a }} times {{ b }}?[^n] ![Dots](dots.png) [More](../b.md)",
    "answer: a * b",
    "solution: $\\val{a * b}$",
)


@pytest.mark.parametrize("page", ["build/c/a.html", "all.html"])
def test_other_numbers_load_when_asked_for(open_tab, site, page):
    source = f"First.[^m]\n\n{VARIED}[^m]: One.\n\n[^n]: Add {{{{ a }}}}s."
    site.write({"c/a.md": source, "c/dots.png": picture(7, 7), "b.md": "B"}).build()
    site.run("export", "html", "-o", "all.html")
    tab, seen = open_tab(site.root / page), []
    form = tab.locator("form.exercise")
    assert not tab.locator("script[src*='states/']").count()
    link = form.get_by_text("More").get_attribute("href")
    for _ in range(5):
        a, b, mark = numbers_in(form)
        seen.append((a, b))
        assert (answer(form, a * b + 1), answer(form, a * b), mark) == ("wrong", "right", 2)
        expect(tab.locator(".footnote li").last).to_contain_text(f"Add {a}s.")
        expect(form.locator("img")).to_have_js_property("naturalWidth", 7)
        assert form.get_by_text("More").get_attribute("href") == link
        form.locator("button.another").click()
        expect(form.locator("input")).to_have_value("")
        expect(form.locator("button.another")).to_be_focused()
        assert form.get_attribute("data-result") is None
    assert len(set(seen)) == 4 and seen[4] == seen[0]
    assert axe_violations(tab) == []


def test_an_exercise_and_its_variants_follow_a_slider(reader, site):
    source = "---\nlet: {n: 2}\n---\n## Step\n\n" + block("explore", "n: {from: 1, to: 3}")
    source += exercise("vary: {k: 5..9}", "ask: '{{ n }} times {{ k }}'", "answer: n * k")
    site.write({"a.md": source}).build()
    reader.open(site.output / "a.html")
    asked = "document.querySelector('.ask').textContent.trim()"
    first = reader.run(f"() => {asked}")
    reader.run("() => document.querySelector('[type=range]').focus()")
    reader.press("End")
    reader.until(f"{asked} == '3{first[1:]}'")
    reader.click(".another")
    reader.until(f"{asked} != '3{first[1:]}' && {asked}[0] == '3'")
    k = int(reader.run(f"() => {asked}")[-1])
    marked = reader.run(
        f"typed => ({MARKED})(document.querySelector('.exercise'), typed)", [3 * k, 2 * k]
    )
    assert [result for result, _ in marked] == ["right", "wrong"]
    reader.click("[type=reset]")
    reader.until(f"{asked} == '2 times {k}'")


def numbered(n, front=""):
    source = f"---\nlet: {{n: {n}}}\n{front}---\n" + exercise(
        "ask: Twice {{ n }}?", "answer: 2 * n"
    )
    return source + exercise("ask: Thrice {{ n }}?", "answer: 3 * n", "id: thrice") + CHOICES[0]


def solved(tab):
    return [bool(text) for text in tab.locator(".verdict").all_text_contents()]


# As release 0ab5836 stored it, after all three of `numbered(1)` were solved in content/c/1.md.
STORED = '["cfdad67b70","1d4557d5b1","9e35bf842c"]'


def test_stored_progress_opens_and_follows_aliases_but_not_new_numbers(open_tab, site):
    site.write({"c/1.md": numbered(1)}).build()
    tab = open_tab(site.output / "c/1.html")
    key = f"chalkup:progress:v1:{site.output.as_uri()[7:]}/"
    tab.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, STORED])
    tab.reload()
    assert solved(tab) == [True, True, True]
    assert tab.evaluate("key => JSON.parse(localStorage[key])", key) == json.loads(STORED)

    (site.content / "c/1.md").unlink()
    site.write({"c/2.md": numbered(1, "aliases: [c/1.html]\n")}).build()
    tab.goto((site.output / "c/index.html").as_uri())
    expect(tab.locator(".contents .progress")).to_have_text("✓ 3/3")
    site.write({"c/2.md": numbered(5, "aliases: [c/1.html]\n")}).build()
    tab.goto((site.output / "c/2.html").as_uri())
    assert solved(tab) == [False, True, True]
    assert answer(tab.locator("form.exercise").first, 10) == "right"
    tab.reload()
    assert solved(tab) == [True, True, True]


def test_one_course_is_cleared_after_a_question(open_tab, site):
    pages = [f"long/{n}" for n in range(30)]
    site.write({f"{page}.md": numbered(1) for page in [*pages, "other/1"]}).build()
    tab, ends = open_tab("about:blank"), ["other/1", "long/29", "long/0"]
    for page in ends:
        tab.goto((site.output / f"{page}.html").as_uri())
        assert answer(tab.locator("form.exercise").first, 2) == "right"
    for agrees in (False, True):
        tab.once("dialog", lambda box, agrees=agrees: box.accept() if agrees else box.dismiss())
        with tab.expect_event("dialog") as asked:
            tab.click(".clear-progress")
        assert "(2)" in asked.value.message
        expect(tab.locator(".sidebar .progress")).to_have_count(0 if agrees else 1)
    for page in ends:
        tab.goto((site.output / f"{page}.html").as_uri())
        assert solved(tab)[0] == (page == "other/1")


def test_another_script_can_hear_of_progress_and_restore_it(open_tab, site):
    site.write({"a.md": exercise("ask: A?", "answer: 2", "marks: 2.5") + CHOICES[0]}).build()
    listen = "addEventListener('chalkup:solved', event => window.heard = event.detail);"
    tab = open_tab(site.output / "a.html", init=listen + NO_STORAGE)
    answer(tab.locator("form.exercise").first, 2)
    heard = tab.evaluate("heard")
    assert heard["marks"] == 2.5
    tab.reload()
    assert not tab.evaluate("name => chalkup.progress.has(name)", heard["name"])
    tab.evaluate("name => chalkup.progress.restore([name])", heard["name"])
    assert solved(tab) == [True, False]
