"""An exported key is the page's key, or the export says why it cannot be."""

import os
import random
import re
import shutil
import subprocess
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import combinations
from math import comb
from xml.etree import ElementTree

import pytest

from chalkup.document import marking
from chalkup.document.nodes import Exercise
from chalkup.document.walk import find
from quiz_readers import READERS, as_canvas_shows, exported
from support import block, lesson

BOTH = pytest.mark.parametrize("form", READERS)
VARIED = (
    block(
        "exercise precision",
        "vary: {tp: 10..30, fp: 2..9}",
        "ask: A filter has {{ tp }} TP and {{ fp }} FP. What is its precision?",
        "answer: tp / (tp + fp)",
        "places: 2",
        "mistakes: [{answer: fp / (tp + fp), feedback: Those are the false alarms.}]",
    )
    + block(
        "exercise score",
        "vary: {right: 11..40, all: 41..60}",
        "ask: What is {{ right }} out of {{ all }}, as a percentage?",
        "answer: pct(right / all, 1)",
    )
    + block(
        "exercise teams",
        "vary: {n: 5..20, k: 2..4}",
        "ask: How many teams of {{ k }} can {{ n }} people make?",
        "answer: comb(n, k)",
        "marks: 2.5",
    )
    + block(
        "exercise product",
        "vary: {a: 3..12, b: 3..12}",
        "ask: Multiply {{ a }} by {{ b }}.",
        "choices: [a + b, a * b, a * b + 1]",
        "answer: a * b",
    )
)


def rounded(value, places, how=ROUND_HALF_UP):
    return (Decimal(value.numerator) / value.denominator).quantize(Decimal(1).scaleb(-places), how)


@BOTH
def test_every_key_follows_from_its_questions_own_words(site, form):
    questions = exported(site.write({"a.md": VARIED}), form, "--variants", 30)
    assert len({question.text for question in questions}) == 120
    for question in questions:
        a, b, *places = map(int, re.findall(r"\d+", question.text))
        if "Multiply" in question.text:
            assert question.right == [str(a * b)]
            continue
        if "teams" in question.text:
            answer, places = Fraction(comb(b, a)), [0]
        else:
            answer = Fraction(a, a + b) if "precision" in question.text else Fraction(100 * a, b)
        key, unit = rounded(answer, *places), Decimal(1).scaleb(-places[0])
        assert question.takes(key) and question.takes(rounded(answer, 12))
        assert not question.takes(key + unit) and not question.takes(key - unit)
        assert question.marks == (2.5 if "teams" in question.text else 1)
        if form == "moodle" and "precision" in question.text:
            assert question.answer(rounded(1 - answer, 2)) == (0, "Those are the false alarms.")


@BOTH
def test_a_decimal_is_marked_as_the_page_marks_it(site, form):
    rng, source = random.Random(14), ""
    for number in range(150):
        top, bottom = rng.randint(1, 10 ** rng.randint(1, 5)), rng.choice([1, 3, 7, 8, 9])
        answer = rng.choice(["", "-"]) + rng.choice([f"{top}/{bottom}", f"sqrt({top})"])
        rule = rng.choice(["", f"places: {rng.randint(0, 4)}", "tolerance: 0.05", "unit: kg"])
        source += block("exercise", f"ask: Number {number}?", f"answer: {answer}", rule)
    exercises = find(lesson(source).body.content, Exercise)
    questions = exported(site.write({"a.md": source}), form)
    for exercise, question in zip(exercises, questions, strict=True):
        exact = Fraction(exercise.key.exact)
        for places in range(14):
            near, unit = rounded(exact, places), Decimal(1).scaleb(-places)
            edges = [near + Decimal("0.05"), near - Decimal("0.05")]
            for typed in (
                near,
                near + unit,
                near - unit,
                rounded(exact, places, ROUND_DOWN),
                *edges,
            ):
                band = marking.mark(exercise, Fraction(typed))
                if band and band.verdict == "right":
                    assert question.takes(typed), (exercise.name, typed)
                elif len(typed.as_tuple().digits) < 8:
                    assert not question.takes(typed), (exercise.name, typed)
        assert form == "moodle" or question.takes(as_canvas_shows(rounded(exact, 12)))


def ticking(right, wrong):
    names = [f"choice {letter}" for letter in "abcdefghijklmnopqrstuvwxyz"[: right + wrong]]
    lists = f"choices: [{', '.join(names)}]", f"answer: [{', '.join(names[:right])}]"
    return block("exercise", f"ask: Which {right} are first?", *lists)


@BOTH
def test_only_the_right_ticks_earn_full_marks(site, form):
    grades = {100 / count for count in (*range(1, 11), 20)} | {-100}
    questions = exported(site.write({"a.md": "".join(ticking(n, 2) for n in range(1, 21))}), form)
    for count, question in enumerate(questions, 1):
        shares = [grade for _, grade, _ in question.choices]
        assert (question.kind, len(question.right)) == ("multiple", count)
        assert sum(shares[:count]) > 99.9999  # below which Moodle says "partially correct"
        assert all(
            sum(ticks) < 99
            for ticks in combinations(shares, len(shares) - 1)
            if ticks != tuple(shares[:count])
        )
        assert sum(shares) < 99 and sum(shares[1:count]) < 99
        if form == "moodle":
            assert all(min(abs(share - grade) for grade in grades) < 0.001 for share in shares)


@pytest.mark.parametrize(
    ("form", "source", "said"),
    [
        ("qti", block("exercise", "ask: How long?", "answer: 0.00002"), "below 0.0001 into 0"),
        ("moodle", block("exercise", "ask: How long?", "answer: 3 / 10^20"), "as equal"),
        ("moodle", block("exercise", "ask: How many?", "answer: 2^64"), "13 significant"),
        ("qti", block("exercise", "ask: How many?", "answer: 2^64"), "13 significant"),
        (
            "moodle",
            block("exercise", "ask: Which?", "choices: [same, same]", "answer: same"),
            "at least two choices",
        ),
        ("moodle", ticking(21, 1), "more than 20 right choices"),
        (
            "qti",
            block("exercise", "vary: {n: [1, 5]}", "ask: '{{ n }}?'", "answer: 1 / 10^n"),
            "cannot mark this, when n = 5",
        ),
    ],
)
def test_a_key_that_the_format_cannot_hold_is_an_error(site, form, source, said):
    site.write({"a.md": "Text.\n\n" + source})
    for _ in ("compiled", "cached"):
        printed = site.run("export", form, "-o", "quiz", status=1)
        assert re.search(rf"content/a.md:3:4: error: .*{said}", printed)
    assert not (site.root / "quiz").exists()


def test_canvas_takes_what_it_makes_of_a_fifth_decimal(site):
    site.write({"a.md": block("exercise", "ask: Three sixes?", "answer: 1/216")})
    (question,) = exported(site, "qti")
    assert "warning: Canvas rounds what is typed to 4 decimal places" in site.printed
    assert question.takes("0.00463") and question.takes(as_canvas_shows("0.00463"))
    (question,) = exported(site, "moodle")
    assert "warning" not in site.printed and not question.takes("0.0046")


def test_a_mistake_earns_nothing_in_canvas(site):
    mistake = "mistakes: [{answer: 1/3, feedback: That is the rest.}]"
    site.write({"a.md": block("exercise", "ask: Share?", "answer: 2/3", "places: 2", mistake)})
    (question,) = exported(site, "qti")
    assert (
        not question.takes("0.33") and "<strong>0.33</strong>: That is the rest." in question.hint
    )
    assert "warning: Canvas cannot answer one wrong number" in site.printed


@pytest.mark.parametrize("seed", ["one", "two"])
def test_an_independent_reader_finds_the_same_keys(site, seed):
    """It reads the first variant of each group, and the first answer of each number."""
    if not (reader := os.environ.get("CHALKUP_QTI2TXT") or shutil.which("qti2txt")):
        pytest.skip("this test needs qti2txt: set CHALKUP_QTI2TXT to its program")
    site.write({"a.md": "# Week one\n\n" + VARIED + ticking(2, 1)})
    site.run("export", "qti", "-o", "quiz.zip", "--seed", seed)
    command = [reader, "-f", "quiz.zip", "-o", "read"]
    subprocess.run(command, cwd=site.root, check=True, capture_output=True)
    (text,) = (path.read_text("utf-8") for path in (site.root / "read").glob("*.txt"))
    assert "Quiz title: Week one" in text and "[*] choice a\n[*] choice b\n[] choice c" in text
    expected = {
        r"(\d+) TP and (\d+) FP.*\n= ": lambda a, b: rounded(Fraction(a, a + b), 2),
        r"(\d+) out of (\d+).*\n= ": lambda a, b: rounded(Fraction(100 * a, b), 1),
        r"teams of (\d+) can (\d+).*\n= ": lambda k, n: comb(n, k),
        r"Multiply (\d+) by (\d+).*\n.*\n\*b\) ": lambda a, b: a * b,
    }
    for words, work_out in expected.items():
        *numbers, key = re.search(rf"{words}([\d.]+)", text).groups()
        assert Decimal(key) == work_out(*map(int, numbers))


def test_moodle_lets_a_unit_be_typed_on_its_own_side(site):
    units = ("$", "km / h")
    source = (block("exercise", f"ask: In {u}?", "answer: 3", f"unit: {u}") for u in units)
    site.write({"a.md": "".join(source)}).run("export", "moodle", "-o", "quiz.xml")
    questions = ElementTree.parse(site.root / "quiz.xml").findall("*[@type='numerical']")
    fields = ("units/unit/unit_name", "unitsleft", "showunits", "unitgradingtype")
    found = [[question.findtext(name) for name in fields] for question in questions]
    assert found == [["$", "1", "0", "0"], ["km/h", "0", "0", "0"]]
