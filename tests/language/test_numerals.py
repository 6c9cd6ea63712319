"""Numbers as each language writes them, wherever a page prints one."""

import random
import re
from decimal import Decimal

import pytest
from babel.numbers import format_decimal

from support import REPOSITORY, Lesson, block, fault, grid, lesson

LANGUAGES = "en en-IN en-ZA de de-AT de-CH fr es es-MX pt-BR pt-PT sv tr eu hi zh ar-MA he".split()
GROUPED = "numbers: {thousands: true}"
COSTS = block(
    "cost-table t",
    "rows: [{threshold: 0.5, fp: 0, fn: 3}, {threshold: 0.25, fp: 1, fn: 0}]",
    "costs: {fp: 4.5, fn: 1.5}",
)


def page(language, body, *front):
    return "\n".join(["---", f"language: {language}", *front, "---", body])


def spaced(text):
    return " ".join(text.split())


@pytest.mark.parametrize("language", LANGUAGES)
def test_numbers_print_as_babel_does_and_the_check_reads_them_back(language):
    draw = random.Random(language)
    for digits in (1, 3, 4, 5, 7, 10):
        a, b = (Decimal(draw.randrange(10**digits)).scaleb(-draw.choice([0, 1, 3])) for _ in "ab")
        claim = rf"$\val{{{a}}} + \val{{{b}}} = \val{{{a + b} + off}}$"
        right = lesson(page(language, f"{{{{ {a} }}}} {claim}", GROUPED, "let: {off: 0}"))
        expected = spaced(format_decimal(a, locale=language.replace("-", "_")))
        # Babel drops some Swiss marks as if they were quotes, so the manual's table holds those.
        assert right.text.replace("'", "") == expected.replace("'", "")
        assert right.outline.relations_checked == 1
        assert "is false" in fault(page(language, claim, GROUPED, "let: {off: 2}"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_check_reads_percentages_and_lists(language):
    claims = r"$\val{pct(0.125, 1)} + \val{pct(0.5, 0)} = \val{x}$ $\min\{\val{xs}\} = \val{x}$"
    for x, false in (("0.625", 0), ("0.875", 2)):
        names = f"let: {{x: {x}, xs: [2, 0.625, 3.5]}}"
        assert len(Lesson(page(language, claims, names)).faults) == false


def test_the_manuals_table_of_languages():
    manual = (REPOSITORY / "docs/languages.md").read_text("utf-8")
    rows = re.findall(r"^\| `([\w-]+)` \| (1\D.*?) \| (.*?) \|$", manual, re.MULTILINE)
    assert len(rows) > 4
    for language, *printed in rows:
        text = lesson(page(language, "{{ 1234567.5 }} {{ pct(1/8, 1) }}", GROUPED)).text
        assert text == " ".join(printed)


@pytest.mark.parametrize(
    ("typed", "tex"),
    [
        (r"\val{0.5} + 0{,}25 = 0{,}75", "0{,}5 + 0{,}25 = 0{,}75"),
        (r"\val{0.5} + 0.25 = 0.75", "0{,}5 + 0.25 = 0.75"),
        (r"\val{1} + 1.125 = 2.125", "1 + 1.125 = 2.125"),
        (r"\{\val{[1, 2]}\}", r"\{1; 2\}"),
        (r"\val{work(max(1.5, 2))}", r"\max\left\{1{,}5; 2\right\} = 2"),
        (r"[\val{0.5},\val{1}]", r"[0{,}5,\;1]"),
        (r"(1, \val{-0.5})", r"(1,\; -0{,}5)"),
        (r"x = \val{0.5}, y", "x = 0{,}5, y"),
        (r"\val{pct(0.5, 0)}", r"50\,\%"),
    ],
)
def test_formulas_under_a_decimal_comma(typed, tex):
    assert lesson(page("de", f"${typed}$")).tex == [tex]


def test_a_grouped_value_is_never_read_as_a_decimal():
    assert "1500" in fault(page("de", r"$\val{1500} = 1.5$", GROUPED))
    lesson(page("de", r"$\val{1500} = 1.500$", GROUPED))


def test_lists_in_text_take_semicolons_only_beside_a_decimal_comma():
    text = lesson(
        page("de", "{{ [1, 2] }} | {{ [0.5, 2] }} | {{ t.best.threshold }}\n" + COSTS)
    ).text
    assert text == "1, 2 | 0,5; 2 | 0,5 und 0,25"


def test_the_decimal_mark_can_be_chosen():
    body = r"{{ 1234.5 }} $\val{0.5} + 1.125 = 1.625$"
    assert lesson(page("de", body, "numbers: {thousands: true, decimal: .}")).text == "1 234.5"
    assert lesson(page("en", "{{ 0.5 }}", "numbers: {decimal: ','}")).text == "0,5"
    assert "`decimal` is" in fault(page("de", "", "numbers: {decimal: comma}"))


def test_a_drawn_cell_changes_only_its_separators():
    rows = "rows: [{a: 2.10, b: 12.5%, c: $4.50, d: '1,200.5', e: 4.5 kg, f: 1.2.3}]"
    drawn = grid(lesson(page("de", block("table t", rows))).soup)
    assert drawn[1] == ["2,10", "12,5%", "$4,50", "1.200,5", "4.5 kg", "1.2.3"]


SCORES = {"s.csv": "score,label\n0.9,1\n0.75,0\n0.5,1\n0.25,0\n"}
ROWS = "rows: [{x: 0.5, y: 1.25}, {x: 1.5, y: 0.75}, {x: 2.5, y: 0.5}]"


@pytest.mark.parametrize(
    "figure",
    [
        COSTS + block("cost-lines t"),
        *(
            block(f"{kind} s", "scores: s.csv", "at: 0.5")
            for kind in ("roc-curve", "pr-curve", "score-strip", "confusion-matrix")
        ),
        block("calibration-curve s", "scores: s.csv"),
        block("chart r", ROWS, "y: y", "fit: line", "lines: [{y: 0.6}]"),
        block("chart r", ROWS, "y: y", "type: bar"),
        block("histogram r", ROWS, "x: y", "bins: 2"),
        block("box-plot r", ROWS, "y: y"),
        block("plot", "x: 0..1", "y: ['max(x, 0.25)']", "at: 0.5", "shade: 0.1..0.2"),
    ],
    ids=lambda figure: figure.split()[0].strip("`"),
)
def test_no_figure_prints_a_decimal_point_in_german(figure):
    for drawn in lesson(page("de", figure), SCORES).soup.select("figure"):
        text = drawn.get_text(" ")
        assert re.search(r"\d,\d", text) and not re.search(r"\d\.\d|\d,\d+, \d", text)


def test_a_slider_shows_the_comma_and_its_input_keeps_the_point():
    explore = block("explore", "a: {from: 0, to: 1, step: 0.25}")
    slider = lesson(page("de", "{{ a }}\n" + explore, "let: {a: 0.5}")).soup.select_one("input")
    assert (slider["value"], slider["step"], slider["aria-valuetext"]) == ("0.5", "0.25", "0,5")


def test_a_message_keeps_the_point_that_an_author_must_type():
    assert "from 0.5 to 0.25" in fault(page("de", "{{ t[0.7].fp }}\n" + COSTS))
    assert "`x` is 0.5" in fault(page("de", "", "let: {x: 0.5}", "expect: [x > 1]"))


def test_a_test_of_the_choice_column_holds_in_any_language():
    tests = "{{ count(t.choice == 'choose') }} {{ count(t.choice != 'choose') }} {{ t.choice }}\n"
    assert lesson(page("fr", tests + COSTS)).text == "2 0 retenir, retenir"


def choices(language, typed, answer, *front):
    exercise = block("exercise", "ask: Which?", f"choices: [{typed}]", f"answer: {answer}")
    return lesson(page(language, exercise, *front))


@pytest.mark.parametrize(
    ("typed", "answer", "shown", "right"),
    [
        ("0.25, '{{ 0.75 }}', 1.125", "9/8", ["0,25", "0,75", "1,125"], "1,125"),
        ("'0,3', '0,4'", "3/10", ["0,3", "0,4"], "0,3"),
        ("'{{ 1200 }}', '{{ 1.2 }}'", "6/5", ["1.200", "1,2"], "1,2"),
        ("'{{ pct(0.1, 0) }}', 10", "1/10", ["10 %", "10"], "10 %"),
        ("ja, nein", "1 > 2", ["ja", "nein"], "nein"),
        ("'true', 'false'", "1 > 2", ["true", "false"], "false"),
    ],
)
def test_choices_under_a_decimal_comma(typed, answer, shown, right):
    posed = choices("de", typed, answer, GROUPED)
    assert posed.texts("fieldset label") == shown
    assert posed.texts("label:has([data-right])") == [right]


@pytest.mark.parametrize("typed", ["1234.5", "'{{ 1234.5 }}'", "'{{ pct(12.345, 1) }}'"])
def test_stored_progress_outlives_a_change_of_separators(typed):
    answer = "12.345" if "pct" in typed else "1234.5"
    names = (choices(code, f"{typed}, 7", answer).outline.exercises for code in ("en", "de", "fr"))
    assert len(set(map(tuple, names))) == 1


def test_a_comma_between_values_never_makes_one_number():
    assert lesson("---\nlanguage: de\n---\n$\\max(\\val{1},\\val{5})$").tex == [r"\max(1,\;5)"]
    grouped = lesson("---\nnumbers: {thousands: true}\n---\n$\\val{[1200, 500]}$")
    assert grouped.tex == [r"1{,}200,\;\; 500"]


def test_choices_that_could_be_thousands_are_settled_by_the_answer_or_asked_about():
    def asked(answer):
        keys = ("ask: A?", "choices: [1.125, 1.250]", f"answer: {answer}")
        return "---\nlanguage: de\n---\n" + block("exercise", *keys)

    assert "1,125 1,250" in lesson(asked("9/8")).text
    assert "`1.125` could be 1125 or a decimal" in fault(asked("1.125"))
