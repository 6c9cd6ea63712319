"""`sig` and `sci`, against Python's decimal module."""

from decimal import ROUND_HALF_UP, Context
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from chalkup.numbers.digits import significant, standard_form
from chalkup.numbers.number import Number
from support import block, fault, lesson


@given(st.integers(-(10**9), 10**9), st.integers(1, 10**6), st.integers(-30, 30), st.integers(1, 8))
def test_the_digits_are_right(top, bottom, power, count):
    value = Fraction(top, bottom) * Fraction(10) ** power
    wanted = Fraction(Context(count, ROUND_HALF_UP).divide(value.numerator, value.denominator))
    for number in (significant(Number(value), count), standard_form(Number(value), count - 1)):
        shown = number.shown
        read = Fraction(f"{shown.whole}.{shown.decimals or 0}") * Fraction(10) ** shown.power
        assert number.value == (-read if shown.negative else read) == wanted
    assert len(shown.whole + shown.decimals) == count


def test_how_they_print():
    calls = "sig(1/20, 3); sig(9.996, 3); sig(1234, 2); sci(6.022e23, 2); sci(-sqrt(2) * 1e60, 1)"
    page = lesson(" ".join(f"{{{{ {call} }}}}" for call in calls.split(";")))
    assert page.text == "0.0500 10.0 1200 6.02·10²³ −1.4·10⁶⁰"


def test_neither_rounds_an_answer():
    assert "`tolerance`" in fault(block("exercise", "ask: So?", "answer: sci(6.022e23, 1)"))


def test_a_power_of_ten_is_divided_by_as_a_whole():
    page = lesson(r"$6000/\val{sci(2000, 1)} = 3$ and $2 \cdot \val{sci(2000, 1)} = 4000$")
    assert page.tex[0] == r"6000/(2.0\cdot 10^{3}) = 3"
    assert page.outline.relations_checked == 2
