"""The marking rule: which typed numbers are right, close, or a mistake that the author expects.

It is the only copy. A page's script reads what was typed, and looks for it in these ranges.

For an exporter, given an `Exercise` whose `key` is set (see its docstring for the rest):

- Every number here is in the unit of the answer box: for `pct(2/3, 0)` the answer is 200/3.
- `right_ranges(exercise)` is all that the page takes as right. `hull` of it is the narrowest
  single range for an LMS, which then takes whatever the page takes, and a little more.
- `mistake_ranges(exercise)` is the same for each of `key.mistakes`. The nth `Answer` with the role
  "mistake" is the nth one's feedback. A right answer wins over a mistake, so list it first.
- `key.numeral` prints the exact answer, and `as_asked(exercise)` the rounded one.
- `render.forms.instruction` gives the sentence that says how to answer.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, NamedTuple

from chalkup.document.nodes import Exercise, Key, Precision
from chalkup.numbers.digits import numeral_of, round_half_away, rounded
from chalkup.numbers.number import Number
from chalkup.numbers.numeral import Numeral, Style

EXACT_PLACES = 4  # an answer that ends within these must be given exactly
SIGNIFICANT = 3  # digits that any other needs
CALCULATOR = 14  # digits past which calculators differ, so that only nearness counts

Range = tuple[Fraction, Fraction]
Verdict = Literal["right", "mistake", "too_rough", "needs_percent", "in_percent", "no_percent"]


class Band(NamedTuple):
    """Every verdict but the first two is `close`, and names the words that say what to type."""

    verdict: Verdict
    ranges: list[Range]
    percent: bool | None = None  # whether a percent sign must, or must not, have been typed
    mistake: int = 0


def precision_for(answer: Fraction, places: int | None, tolerance: Fraction | None) -> Precision:
    if places is not None:
        return Precision("places", places)
    if tolerance:  # the question names enough places, since a tolerance may hint at the answer
        return Precision("tolerance", max(0, _first_place(2 * tolerance)))
    if tolerance is None and (answer * 10**EXACT_PLACES).denominator != 1:
        return Precision("significant", SIGNIFICANT)
    return Precision("exact")


def bands(exercise: Exercise) -> list[Band]:
    """The first that holds a typed number marks it. One in none of them is wrong."""
    answer, right = Fraction(_key(exercise).exact), right_ranges(exercise)
    rough = _points(_rough(answer, exercise.precision))
    found = [Band("right", right)]
    found += [Band("mistake", r, mistake=at) for at, r in enumerate(mistake_ranges(exercise))]
    found.append(Band("too_rough", rough))
    if not answer:
        return found
    near = [hull(right), *rough[:6]]
    if exercise.unit == "%":
        found.append(Band("in_percent", _scaled(near, Fraction(1, 100)), percent=False))
    elif not exercise.unit:
        found.append(Band("no_percent", _scaled(near[:1], Fraction(1, 100)), percent=True))
        if abs(answer) < 2:  # it may be a share
            found.append(Band("needs_percent", _scaled(near, Fraction(100)), percent=False))
    return found


def mark(exercise: Exercise, typed: Fraction, has_percent: bool = False) -> Band | None:
    """`typed` is the number before any percent sign."""
    value = typed / 100 if has_percent and exercise.unit != "%" else typed
    fitting = (band for band in bands(exercise) if band.percent in (None, has_percent))
    return next((band for band in fitting if holds(band.ranges, value)), None)


def right_ranges(exercise: Exercise) -> list[Range]:
    key = _key(exercise)
    return _accepted(Fraction(key.exact), exercise.precision, Fraction(key.tolerance))


def mistake_ranges(exercise: Exercise) -> list[list[Range]]:
    """A mistake is known by what would be right if it were the answer, and by its cut digits."""
    key, found = _key(exercise), []
    for mistake in map(Fraction, key.mistakes):
        precision = exercise.precision
        if precision.kind in ("exact", "significant"):
            precision = precision_for(mistake, None, None)
        ranges = _accepted(mistake, precision, Fraction(key.tolerance))
        if (places := _least_places(mistake, precision)) is not None:
            ranges = [hull([*ranges, *_points([_cut(mistake, places)])])]
        found.append(ranges)
    return found


def is_also_right(exercise: Exercise, mistake: Fraction) -> bool:
    """Whether one who makes this mistake, and rounds as asked, would be marked right."""
    places = _least_places(mistake, exercise.precision)
    right = right_ranges(exercise)
    return holds(right, mistake) or (places is not None and holds(right, _round(mistake, places)))


def as_asked(exercise: Exercise) -> Numeral:
    """The answer, rounded as far as the question allows."""
    key, precision = _key(exercise), exercise.precision
    answer = Fraction(key.exact)
    places = precision.digits if precision.kind == "tolerance" else _least_places(answer, precision)
    if places is None:
        return key.numeral
    return numeral_like(key, rounded(Number(answer), max(places, 0)))


def numeral_like(key: Key, number: Number) -> Numeral:
    """With the separators that the answer is printed with."""
    return numeral_of(number, Style(separators=key.numeral.separators))


def hull(ranges: list[Range]) -> Range:
    return min(low for low, _ in ranges), max(high for _, high in ranges)


def holds(ranges: list[Range], value: Fraction) -> bool:
    return any(low <= value <= high for low, high in ranges)


def _key(exercise: Exercise) -> Key:
    assert exercise.key, "only a typed answer, outside a handout, has a key"
    return exercise.key


def _accepted(answer: Fraction, precision: Precision, tolerance: Fraction) -> list[Range]:
    roundings = []
    for places in _places(answer, _least_places(answer, precision)):
        if (rounding := _round(answer, places)) == answer:
            break
        roundings.append(rounding)
    else:
        if roundings:
            tolerance = max(tolerance, Fraction(10) ** -(places + 1) / 2)
    return [*_points(roundings), (answer - tolerance, answer + tolerance)]


def _rough(answer: Fraction, precision: Precision) -> list[Fraction]:
    """Roundings and cuts, coarsest first. Tens for units are a guess, unless nearly allowed."""
    least = _least_places(answer, precision) or 0
    found = []
    for places in _places(answer, max(_first_place(answer), least - 1 if least < 0 else 0)):
        if (cut := _cut(answer, places)) == answer:
            break
        rounding = _round(answer, places)
        is_right = precision.kind in ("places", "significant") and places >= least
        found += [cut] if is_right else [rounding, cut]
    return found


def _least_places(value: Fraction, precision: Precision) -> int | None:
    if precision.kind == "significant":
        return _first_place(value) + precision.digits - 1
    return precision.digits if precision.kind == "places" else None


def _places(value: Fraction, least: int | None) -> range:
    if least is None:
        return range(0)
    return range(least, max(least + 2, _first_place(value) + CALCULATOR))


def _first_place(value: Fraction) -> int:
    """Of its first digit: 1 for 0.5, 0 for 5 and −1 for 50."""
    top, bottom = abs(value.numerator), value.denominator
    if not top:
        return 0
    place = math.floor(math.log10(bottom) - math.log10(top)) - 1
    while top * 10 ** max(place, 0) < bottom * 10 ** max(-place, 0):
        place += 1
    return place


def _round(value: Fraction, places: int) -> Fraction:
    units = round_half_away(value, places)
    return Fraction(units * 10 ** max(-places, 0), 10 ** max(places, 0))


def _cut(value: Fraction, places: int) -> Fraction:
    up, down = 10 ** max(places, 0), 10 ** max(-places, 0)
    units = abs(value.numerator) * up // (value.denominator * down)
    return Fraction((units if value.numerator > 0 else -units) * down, up)


def _points(values: Iterable[Fraction]) -> list[Range]:
    distinct = {value.as_integer_ratio(): value for value in values}  # a fraction is slow to hash
    return [(value, value) for value in distinct.values()]


def _scaled(ranges: list[Range], factor: Fraction) -> list[Range]:
    return [(low * factor, high * factor) for low, high in ranges]
