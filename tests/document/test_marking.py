"""The marking rule, against Python's own decimal rounding."""

import random
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest

from chalkup.document import marking
from chalkup.document.nodes import Exercise
from chalkup.document.walk import find
from chalkup.language.numerals import numeral_text
from support import block, lesson


def posed(*keys):
    page = lesson(block("exercise", "ask: A?", *keys))
    return find(page.body.content, Exercise)[0], page.texts(".how")


def verdict(exercise, typed):
    band = marking.mark(exercise, Fraction(typed))
    return band.verdict if band else "wrong"


@pytest.mark.parametrize("seed", range(40))
def test_a_decimal_is_right_just_when_it_is_correctly_rounded(seed):
    rng = random.Random(seed)
    top, bottom = rng.randint(-9999, 9999), rng.choice([1, 3, 7, 8, 64, 999, 10**6 + 3])
    places = rng.choice([None, None, 0, 1, 3])
    exercise, _ = posed(f"answer: {top}/{bottom}", "" if places is None else f"places: {places}")
    exact, right = Context(prec=60).divide(top, bottom), {Fraction(top, bottom)}
    least = places
    if places is None and exact != round(exact, 4):
        least = 2 - exact.adjusted()
    units = [Decimal(10) ** -n for n in range(-2, 9)]
    if least is not None:
        right |= {Fraction(exact.quantize(u, ROUND_HALF_UP)) for u in units[least + 2 :]}
        right.add(Fraction(exact.quantize(Decimal(10) ** -least, ROUND_HALF_UP)))
    low, high = marking.hull(marking.right_ranges(exercise))
    assert all(low <= value <= high for value in right)
    for unit in units:
        cut = exact.quantize(unit, ROUND_DOWN)
        for typed in (cut - unit, cut, cut + unit):
            assert (verdict(exercise, typed) == "right") == (Fraction(typed) in right), typed
        if cut and unit <= 1:
            assert verdict(exercise, cut) in ("right", "too_rough")


@pytest.mark.parametrize(
    ("keys", "how", "rounded"),
    [
        (["answer: 1/8"], "Give the exact value.", "1/8"),
        (["answer: 2/3"], "Give the exact value, or round it to 3 significant digits.", "0.667"),
        (["answer: sqrt(2)"], "Give the exact value, or round it to 3 significant digits.", "1.41"),
        (["answer: 1/8", "places: 2"], "Round to 2 decimal places.", "0.13"),
        (["answer: dec(2/3, 1)"], "Round to 1 decimal place.", "0.7"),
        (["answer: pct(2/3, 0)", "marks: 2"], "Round to a whole number. (2 marks)", "67"),
        (["answer: 2/3", "tolerance: 0.005"], "Round to 2 decimal places.", "0.67"),
        (["answer: 2/3", "tolerance: 0.004"], "Round to 3 decimal places.", "0.667"),
        (["answer: 2/3", "tolerance: 0"], "Give the exact value.", "2/3"),
    ],
)
def test_an_answer_given_as_the_question_says_is_right(keys, how, rounded):
    exercise, said = posed(*keys)
    assert said == [how] and numeral_text(marking.as_asked(exercise)) == rounded
    assert verdict(exercise, rounded) == "right"


def test_a_tolerance_and_mistakes_are_in_the_scale_of_what_pct_is_given():
    mistakes = "mistakes: [{answer: 1/3, feedback: A}, {answer: 'pct(1/5, 0)', feedback: B}]"
    exercise, _ = posed("answer: pct(2/3, 0)", "tolerance: 0.02", mistakes)
    verdicts = [verdict(exercise, typed) for typed in (65, 64, 33, 20)]
    assert verdicts == ["right", "wrong", "mistake", "mistake"]
