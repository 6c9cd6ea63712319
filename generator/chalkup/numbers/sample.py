"""Many numbers at once. They are held as whole multiples of one unit, which add up quickly."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from operator import attrgetter, mul

from chalkup.numbers.number import CARRIED, MAX_BITS, TRUSTED, Form, Number, checked


class Sample:
    """Exact until the common denominator would near the limit on digits, then good to 50."""

    def __init__(self, numbers: Sequence[Number]) -> None:
        self.numbers, self.size = numbers, Number(len(numbers))
        self.form = max(map(attrgetter("form"), numbers), default=Form.DECIMAL)
        ratios = [number.value.as_integer_ratio() for number in numbers]
        if not (scale := _common_multiple({bottom for _, bottom in ratios})):
            largest = max(top.bit_length() - bottom.bit_length() for top, bottom in ratios)
            scale, self.form = 2 ** max(0, 4 * CARRIED.prec - largest), Form.APPROXIMATE
        self.scale, self.units = scale, [top * scale // bottom for top, bottom in ratios]

    def __len__(self) -> int:
        return len(self.units)

    @cached_property
    def _noise(self) -> int:
        """A sum below this is nothing but the error in the spare digits."""
        is_exact = self.form is not Form.APPROXIMATE
        return 0 if is_exact else max(map(abs, self.units)) // int(10**TRUSTED.prec)

    def _number(self, units: int) -> Number:
        return checked(Fraction(units if abs(units) >= self._noise else 0, self.scale), self.form)

    @cached_property
    def total(self) -> Number:
        return self._number(sum(self.units))

    @property
    def mean(self) -> Number:
        return self.total / self.size

    def running_totals(self) -> list[Number]:
        return list(map(self._number, accumulate(self.units)))

    @cached_property
    def ordered(self) -> list[Number]:
        is_exact = self.form is not Form.APPROXIMATE
        keys = self.units if is_exact else [number.value for number in self.numbers]
        return [self.numbers[at] for at in sorted(range(len(self)), key=keys.__getitem__)]

    def products(self, other: "Sample") -> Number:
        """The sum of the products of the two samples' deviations from their means."""
        raw = len(self) * sum(map(mul, self.units, other.units))
        top = raw - sum(self.units) * sum(other.units)
        if self._joint(other) is Form.APPROXIMATE and abs(top) * 10**CARRIED.prec < abs(raw):
            top = 0
        return checked(Fraction(top, len(self) * self.scale * other.scale), self._joint(other))

    @cached_property
    def squares(self) -> Number:
        return self.products(self)

    def distance(self, other: "Sample", power: int) -> Number:
        """The sum of a power of the gaps between the two samples, row by row."""
        scale = math.lcm(self.scale, other.scale)
        own, others = scale // self.scale, scale // other.scale
        gaps = (abs(a * own - b * others) for a, b in zip(self.units, other.units, strict=True))
        noise = max(self._noise * own, other._noise * others)
        top = sum(gap**power for gap in gaps if gap >= noise)
        return checked(Fraction(top, scale**power), self._joint(other))

    def _joint(self, other: "Sample") -> Form:
        is_long = (self.scale * other.scale).bit_length() > MAX_BITS // 4
        return Form.APPROXIMATE if is_long else max(self.form, other.form, Form.QUOTIENT)


def total(numbers: Iterable[Number]) -> Number:
    return Sample(list(numbers)).total


def _common_multiple(bottoms: Iterable[int]) -> int | None:
    scale = 1
    for bottom in bottoms:
        if (scale := math.lcm(scale, bottom)).bit_length() > MAX_BITS // 2:
            return None
    return scale
