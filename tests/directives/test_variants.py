"""`vary`, `where`, `mistakes` and `figure`, as the build works them out."""

import re
from fractions import Fraction
from itertools import product

import pytest

from chalkup.document.nodes import Choice, Drawing, Exercise, Question
from chalkup.document.walk import find
from chalkup.render.text import plain_text
from support import TOY, Lesson, block, fault, lesson, snapshot

SUM = ["ask: '{{ a }} and {{ b }}'", "answer: a + b"]
WIDE = "vary: {a: 1..99, b: 1..99}"


def variants(source, **options):
    return [found.variants for found in find(lesson(source, **options).body.content, Exercise)]


def asked(variant):
    return plain_text(find(variant.children, Question))


def numbers(variant):
    return tuple(map(Fraction, re.findall(r"[\d.]+", asked(variant))))


def drawn(*keys, **options):
    return list(map(numbers, variants(block("exercise", *keys), **options)[0]))


def test_each_variant_differs_passes_its_test_and_has_its_own_key():
    (found,) = variants(block("exercise", WIDE, "where: a > 2 * b", *SUM))
    assert len(set(map(numbers, found))) == 20
    for variant in found:
        a, b = numbers(variant)
        assert a > 2 * b and Fraction(variant.key.exact) == a + b


def test_a_seed_gives_the_same_variants_anywhere_and_whatever_else_is_on_the_page():
    assert drawn(WIDE, *SUM, "variants: 3") == [(41, 47), (20, 84), (83, 31)]
    assert drawn(WIDE, *SUM, variants=50)[:20] == drawn(WIDE, *SUM) != drawn(WIDE, *SUM, seed="1")
    other = block("exercise", WIDE, "ask: '{{ a }} by {{ b }}'", "answer: a * b")
    first, second = variants(other + block("exercise", WIDE, *SUM))
    assert list(map(numbers, second)) == drawn(WIDE, *SUM) != list(map(numbers, first))


@pytest.mark.parametrize(
    ("vary", "expected"),
    [
        ("{a: 1..4, b: [5, 7, 7]}", product([1, 2, 3, 4], [5, 7])),
        ("{a: 1..4, b: 1..a}", ((a, b) for a in range(1, 5) for b in range(1, a + 1))),
        ("{a: 0.5..1 step 0.25, b: 4 * a}", [(0.5, 2), (0.75, 3), (1, 4)]),
        ("{a: [1..2, 9], b: 0}", [(1, 0), (2, 0), (9, 0)]),
    ],
)
def test_small_ranges_give_all_that_they_hold(vary, expected):
    assert sorted(drawn(f"vary: {vary}", *SUM)) == list(expected)


def test_a_huge_range_is_not_listed():
    assert len(drawn("vary: {a: 1..10^30, b: 1..10^30}", *SUM)) == 20


def test_words_records_and_columns_can_be_drawn():
    vary = "vary: {who: [Ann, Bo], it: [{name: 'tea', cost: 2}], t: toy.threshold}"
    keys = vary, "ask: '{{ who }} {{ it.name }} {{ t }}'", "answer: it.cost * toy[t].fn"
    (found,) = variants(TOY + block("exercise", *keys))
    assert {(asked(v), v.key.exact) for v in found} == {
        (f"{who} tea {t}", str(t - 1)) for who in ("Ann", "Bo") for t in (1, 3, 5)
    }


@pytest.mark.parametrize("show", ["true", "false"])
def test_the_pages_own_data_and_figure_follow(show):
    source = "---\nlet: {n: 1}\n---\n"
    source += block("exercise", "vary: {n: 11..15}", "ask: Sum?", "answer: sum(t.x)", "figure: f")
    source += block("table t", "rows: [{k: a, x: n}, {k: b, x: 70}]", "id: f", f"show: {show}")
    (found,) = variants(source + "{{ sum(t.x) }}")
    assert sorted(int(variant.key.exact) for variant in found) == [81, 82, 83, 84, 85]
    for variant in found:
        assert f">{int(variant.key.exact) - 70}<" in find(variant.children, Drawing)[0].body
    assert len(lesson(source).soup.select("#f")) == (show == "true")


def test_no_variant_has_equal_choices_or_a_mistake_that_is_right():
    keys = "ask: '{{ a }}'", "vary: {a: 1..6}"
    choices = "choices: ['{{ a / 4 }}', '0.5', '{{ a * a / 4 }}']"
    assert sorted(drawn(*keys, choices, "answer: a / 4")) == [(3,), (4,), (5,), (6,)]
    mistakes = "mistakes: [{answer: 0.331, feedback: No.}]"
    assert (3,) not in drawn(*keys, "answer: 1 / a", "places: 2", mistakes)


def test_at_a_sliders_stop_equal_choices_merge_and_a_right_mistake_goes():
    source = "---\nlet: {n: 3}\n---\n" + block("explore", "n: {from: 1, to: 3}")
    source += block("exercise", "ask: A", "choices: ['{{ 2 * n }}', n * n]", "answer: n * n")
    source += block("exercise", "ask: B", "answer: n^2", "mistakes: [{answer: 2*n, feedback: No}]")
    source += block("exercise", "ask: C", "vary: {n: 5..9}", "answer: 1", "hint: '{{ n }}'")
    source = source.replace("ask: C", "ask: C {{ n }}")
    choice, typed, varied = find(lesson(source).body.content, Exercise)
    marks = [[c.is_right for c in find(s.children, Choice)] for s in choice.following.settings]
    assert marks == [[False, True], [True], [False, True]]
    keys = [(state.key.exact, state.key.mistakes) for state in typed.following.settings]
    assert keys == [("1", ["2"]), ("4", []), ("9", ["6"])]
    assert not varied.following
    assert not find(lesson(source, variants=5).body.content, Exercise)[1].following


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (["vary: {a: 1..3}", "ask: '{{ a }}'", "answer: 1/(a - 2)"], "by zero, when a = 2"),
        (["vary: {a: 1..3}", "ask: $\\val{a} < 3$", "answer: a"], "when a = 3"),
        (["vary: {a: 1..3, b: 2..a}", *SUM], "from 2 to 1, when a = 1"),
        (["vary: {a: 1..10^6, b: 1..10^6}", "where: a == b", *SUM], "3,000 draws gave 0 of 20"),
        (["vary: {a: 1..9, b: 1}", "where: a == 4", *SUM], "too few draws pass `where`"),
        (["vary: {a: 1..9, b: 1}", "where: a > 4", "variants: 8", *SUM], "gave 5 of 8"),
        (["vary: {a: 1..3, b: 1}", "variants: 8", *SUM], "warning: this has only 3 different"),
        ([WIDE, "where: a", *SUM], "a comparison is needed"),
        ([WIDE, "ask: What?", "answer: a"], "but has another answer"),
        ([WIDE, "ask: What?", "answer: 1"], "every draw gives the same question"),
        ([WIDE, *SUM, "mistakes: [{answer: b + a, feedback: x}]"], "too many draws, this mistake"),
        ([WIDE, *SUM, "choices: [a + b, b + a]"], "too many draws, two choices are equal"),
        ([WIDE, *SUM, "variants: 0"], "`variants` runs from 1"),
        (["vary: {toy: 1..3}", "ask: a", "answer: 1"], "`toy` is data"),
        (["vary: {a: []}", "ask: a", "answer: 1"], "nothing to draw from"),
        (["where: 1 < 2", "ask: a", "answer: 1"], "`where` needs `vary`"),
        (["ask: a", "answer: 1", "mistakes: [{answer: 2/2, feedback: x}]"], "be marked right"),
        (["ask: a", "answer: 1", "mistakes: [{answer: 2}]"], "`feedback` is missing"),
        (["ask: a", "answer: dec(1/3, 1)", "places: 2"], "is rounded to 1"),
        (["ask: a", "answer: pct(1/3, 1)", "unit: kg"], "makes the unit `%`"),
        (["ask: a", "answer: 1", "choices: [1, 2]", "places: 1"], "is for a typed answer"),
        (["ask: a", "answer: 1", "figure: lost"], "no figure has the id `lost`"),
        (["ask: a", "answer: 1", "marks: 0"], "`marks` must be above 0"),
    ],
)
def test_a_fault(keys, message):
    assert message in fault(TOY + block("exercise", *keys))


def test_too_many_variants_under_sliders():
    source = "---\nlet: {b: 1}\n---\n" + block("explore", "b: {from: 1, to: 200}")
    assert "4,000 variants" in fault(source + block("exercise", "vary: {a: 1..99}", *SUM))


def test_a_link_that_only_another_variant_has_is_checked():
    source = block("exercise", WIDE, *SUM, "solution: '[x](lost.md)'")
    assert ["lost.md" in found.message for found in Lesson(source).faults] == [True]


SECRET = (
    "let: {n: 1}\n---\n"
    + block("explore", "n: {from: 1, to: 3}")
    + block(
        "exercise",
        "vary: {a: 1..5}",
        "ask: Code {{ a }} and {{ n }}?",
        "answer: 7654321000 + a + n",
        "mistakes: [{answer: 7654321000, feedback: quokka}]",
        "hint: quokka $\\val{7654321000 + a}$",
        "solution: '![quokka](quokka.txt)'",
    )
    + block("exercise", "vary: {a: 1..5}", "ask: '{{ a }}'", "choices: [x, y]", "answer: y")
)


def test_no_byte_of_a_page_without_solutions_holds_an_answer(site):
    def leaks():
        files = snapshot(site.output).items()
        marks = (b"7654321", b"quokka", b"data-right", b"data-key")
        return [name for name, data in files if any(mark in data for mark in marks)]

    site.write({"a.md": f"---\n{SECRET}", "quokka.txt": "quokka"}).build()
    assert any("states" in name for name in leaks())
    assert not any("search" in name for name in leaks())
    site.run("export", "html", "--handout", "-o", "handout.html")
    assert not re.search("7654321|quokka", (site.root / "handout.html").read_text("utf-8"))
    site.write({"a.md": f"---\nsolutions: false\n{SECRET}"}).build()
    assert leaks() == []
    assert len(site.article("a").select("button.another")) == 2


def test_a_key_can_be_made_for_a_page_without_solutions():
    source = "---\nsolutions: false\n---\n" + block("exercise", "ask: A", "answer: 3")
    assert variants(source)[0][0].key is None
    assert variants(source, with_solutions=True)[0][0].key.exact == "3"
