import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import TOY, Lesson, fault, lesson


@pytest.mark.parametrize(
    ("expression", "printed"),
    [
        ("0.1 + 0.2", "0.3"),
        ("1.10 * 3", "3.3"),
        ("1e-3 * 5", "0.005"),
        ("0.123456789 * 10", "1.23456789"),
        ("10 ^ 30 + 1", "1" + "0" * 29 + "1"),
        ("6/8", "3/4"),
        ("1/4 + 0.5", "3/4"),
        ("8/4", "2"),
        ("-1/3", "−1/3"),
        ("1/999", "1/999"),
        ("1/1000", "0.001"),
        ("1/1001", "0.0009990…"),
        ("12345678/1001", "12333.3446…"),
        ("-2000/3001", "−0.6664…"),
        ("1/3000000", "0.0000003333…"),
        ("2^-2", "1/4"),
        ("-2^2", "−4"),
        ("2^3^2", "512"),
        ("2**3", "8"),
        ("8^(1/3)", "2"),
        ("(-8)^(1/3)", "−2"),
        ("2^0.5", "1.4142…"),
        ("sqrt(0.25)", "0.5"),
        ("sqrt(4/9)", "2/3"),
        ("sqrt(2)^2", "2"),
        ("sqrt(2)^2 - 2", "0"),
        ("log(exp(3))", "3"),
        ("log(1000, 10)", "3"),
        ("exp(1)", "2.7182…"),
        ("dec(1/8, 2)", "0.13"),
        ("dec(-1/8, 2)", "−0.13"),
        ("dec(2.675, 2)", "2.68"),
        ("dec(-0.001, 2)", "0.00"),
        ("dec(3, 2)", "3.00"),
        ("dec(0.449, 1)", "0.4"),
        ("dec(2/3, 2) * 3", "2.01"),
        ("pct(2/3, 1)", "66.7%"),
        ("frac(0.125)", "1/8"),
        ("frac(1234/5678)", "617/2839"),
        ("mean(1, 2)", "3/2"),
        ("sum([1, 2.5]) + len([7, 8]) + abs(-1)", "6.5"),
        ("[1, 2] * 2", "2, 4"),
        ("1 < 2 < 2", "false"),
        ("not 1 > 2 and (1 == 2 or 0.5 == 1/2)", "true"),
        ("'a' if 1 > 2 else 'b' if 2 > 3 else 'c'", "c"),
        ("1 if true else 1/0", "1"),
        ("3 × 2 − 1", "5"),
        ("work(4 * 2 + 1)", "4·2 + 1 = 9"),
        ("work((1 + 2) * -3)", "(1 + 2)·(−3) = −9"),
        ("work(5 - (2 - 1))", "5 − (2 − 1) = 4"),
        ("work(1 / (2 * 3))", "1/(2·3) = 1/6"),
        ("work(mean([1, 2, 6]))", "(1 + 2 + 6)/3 = 3"),
        ("work(dec(1/3, 2))", "1/3 ≈ 0.33"),
        ("work((-3)^2)", "(−3)^2 = 9"),
    ],
)
def test_prints(expression, printed):
    assert lesson("{{ " + expression + " }}").text == printed


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("1/0", "division by zero"),
        ("sqrt(-1)", "no real square root"),
        ("log(0)", "positive"),
        ("9^9^9", "limit of 4,000 digits"),
        ("1e999999999", "limit of 4,000 digits"),
        ("exp(10^9)", "limit of 4,000 digits"),
        ("'a' * 3", "a number is needed"),
        ("'a'.upper()", "only a row or a table has fields"),
        ("__import__('os')", "unknown function"),
        ("sqr(4)", "did you mean `sqrt`"),
        ("1,5", "decimal point"),
        ("50%", "pct("),
        ("1 = 1", "=="),
        ("frac(sqrt(2))", "no exact fraction"),
        ("dec(1, 0.5)", "whole number"),
        ("2024-05-01", "starts with a zero"),
        ("(" * 200 + "1" + ")" * 200, "nested"),
        ("", "expected a value"),
    ],
)
def test_refuses(expression, message):
    assert message in fault("{{ " + expression + " }}")


def test_a_fault_shows_its_line_a_caret_and_a_hint():
    assert fault(TOY + "So {{ toy[5].totl }}.") == (
        "content/lesson.md:11:14: error: this data has no field `totl`\n"
        "  11 | So {{ toy[5].totl }}.\n"
        "     |              ^^^^\n"
        "     = hint: did you mean `total`?"
    )


def test_names_are_seen_wherever_they_are_defined():
    page = "---\nlet:\n  a: b + toy.best.total\n  b: 3/4\n  lambda: 2\n  unit: 'per case'\n---\n"
    assert lesson(page + "{{ a }} {{ lambda }} {{ unit }}\n\n" + TOY).text == "11/4 2 per case"


def test_a_circle_of_names_is_reported_once():
    assert "a → b → a" in fault("---\nlet: {a: b, b: a}\n---\n{{ a }} {{ b }}")


def test_a_value_is_never_markup():
    page = lesson(r"{{ '<b>*x*</b> $y$' }} $\val{'a_&#%'}$")
    assert page.text == "<b>*x*</b> $y$"
    assert page.tex == [r"\text{a\_\&\#\%}"]


def test_a_false_claim_shows_both_sides():
    found = fault("---\nexpect:\n  - toy[3].total < toy[5].total\n---\n" + TOY)
    assert "lesson.md:3:5" in found
    assert "`toy[3].total` is 5; `toy[5].total` is 2" in found


def test_a_claim_must_be_a_comparison():
    assert "comparison is needed" in fault("---\nexpect: [1 + 1]\n---\n")


TIED = TOY.replace("toy", "t").replace("fp: 4", "fp: 1")


def test_a_tie_is_never_broken():
    page = lesson(
        TIED + "{{ t.best.threshold }}; {{ t.best.total }}; {{ len(t.best) }}; "
        "{{ t.best.threshold == 5 }}"
    )
    assert page.text == "5, 3 and 1; 2; 3; false"
    assert "A tie" in page.texts(".remark")[-1]
    assert "tied rows" in fault(TIED + "{{ 'a' if t.best.threshold > 2 else 'b' }}")


ARITHMETIC = st.recursive(
    st.decimals(0, 1000, places=2).map(str),
    lambda part: st.tuples(part, st.sampled_from("+-*/"), part).map(lambda t: f"({' '.join(t)})"),
    max_leaves=8,
)


def exactly(expression):
    parts = expression.replace("(", "( ").replace(")", " )").split()
    return eval(" ".join(f"Fraction('{p}')" if p[0].isdigit() else p for p in parts))


@given(ARITHMETIC)
def test_arithmetic_agrees_with_fractions_and_its_working_passes_the_check(expression):
    page = Lesson(f"{{{{ frac({expression}) }}}} $\\val{{work({expression})}}$")
    try:
        expected = exactly(expression)
    except ZeroDivisionError:
        assert "division by zero" in page.faults[0].message
        return
    assert not page.faults
    assert Fraction(page.text.replace("−", "-")) == expected


@given(st.fractions(max_denominator=10**9).filter(lambda f: f.denominator > 999))
def test_a_cut_decimal_is_the_start_of_the_true_one(number):
    text = lesson(f"{{{{ {number.numerator}/{number.denominator} }}}}").text
    digits = text.replace("−", "-").removesuffix("…")
    scale = 10 ** len(digits.partition(".")[2])
    assert Fraction(digits) == Fraction(math.trunc(number * scale), scale)
    assert text.endswith("…") == (Fraction(digits) != number)
