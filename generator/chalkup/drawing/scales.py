"""Axes: round ticks, and labels that never touch."""

import math
from collections.abc import Collection, Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from chalkup.drawing import svg
from chalkup.language.numerals import with_separators
from chalkup.numbers.numeral import PLAIN, Style
from chalkup.source.faults import Fault

YEARS = 1400, 2200
LARGEST = 1e150
LONGEST_PLAIN = 9  # characters; an axis with a longer label is in powers of ten


class Extent(NamedTuple):
    """What a numeric axis was asked to cover."""

    low: float
    high: float
    whole: bool


class Axis(NamedTuple):
    title: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    extent: Extent | None = None  # if it may grow to cover more
    is_log: bool = False
    style: Style = PLAIN

    def written(self, style: Style) -> "Axis":
        """With the page's separators. A scale that could be one of years has no thousands."""
        if YEARS[0] <= self.low <= self.high <= YEARS[1]:
            style = replace(style, thousands=False)
        ticks = [(at, with_separators(label, style)) for at, label in self.ticks]
        return self._replace(ticks=ticks, style=style)

    def share(self, value: float) -> float:
        if self.is_log:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def at(self, share: float) -> float:
        if self.is_log:
            return self.low * math.pow(self.high / self.low, share)
        return self.low + (self.high - self.low) * share

    def spaced(self, length: float, across: bool) -> Sequence[tuple[float, str]]:
        """Every nth tick, for the least n at which the labels have room."""
        if len(self.ticks) < 2:
            return self.ticks
        gap = length * abs(self.share(self.ticks[1][0]) - self.share(self.ticks[0][0]))
        lines = (line for _, label in self.ticks for line in label.split("\n"))
        needed = max(map(svg.width_of, lines)) + 8 if across else 17
        return self.ticks[:: math.ceil(needed / gap)]


def numeric_axis(title: str, low: float, high: float, whole: bool = False, count: int = 6) -> Axis:
    """An axis that covers `low` to `high` in about `count` steps, and ends on round numbers."""
    if max(-low, high) > LARGEST:
        raise Fault("these numbers are too large to draw", "scale them down with `compute`")
    extent = Extent(low, high, whole)
    if high - low <= max(1 / LARGEST, 1e-12 * max(-low, high)):
        spread = max(1.0, abs(low) / 10)
        low, high = (low if low == 0 else low - spread), high + spread
    rough = (high - low) / count
    exponent = math.floor(math.log10(rough))
    step = next(s for n in (1, 2, 5, 10) if (s := Decimal(n).scaleb(exponent)) >= rough * 0.999)
    step = max(step, Decimal(1)) if whole else step
    first = math.floor(low / float(step) + 1e-9)
    last = max(first + 1, math.ceil(high / float(step) - 1e-9))
    values = [(step * n).normalize() for n in range(first, last + 1)]
    ticks = list(zip(map(float, values), _labels(values), strict=True))
    return Axis(title, ticks[0][0], ticks[-1][0], ticks, extent)


def axis_over(
    title: str, values: Collection[float], from_zero: bool = False, whole: bool = True
) -> Axis:
    """`from_zero` starts it at 0, unless that would leave most of it empty.

    If `whole` allows it, whole values get whole ticks.
    """
    low, high = min(values), max(values)
    if from_zero and 0 < low < 0.7 * high:
        low = 0
    return numeric_axis(title, low, high, whole and all(value == int(value) for value in values))


def axis_between(title: str, low: float, high: float, whole: bool = False) -> Axis:
    """An axis that ends just there, round or not."""
    ticks = numeric_axis(title, low, high, whole, count=8).ticks
    slack = (high - low) * 1e-9
    inside = [tick for tick in ticks if low - slack <= tick[0] <= high + slack]
    if len(inside) < 2:
        raise Fault("this range is too narrow to draw", "scale it up, or move it nearer to 0")
    return Axis(title, low, high, inside)


def log_axis(title: str, low: float, high: float) -> Axis:
    """It ends just there. Its ticks are at 1, 10, 100 or, if those are few, at 1, 3, 10."""
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    rounds = (Decimal(n).scaleb(p) for p in powers for n in ((1, 3) if high < 1e3 * low else (1,)))
    values = [value for value in rounds if low <= value <= high]
    return Axis(
        title, low, high, list(zip(map(float, values), _labels(values), strict=True)), None, True
    )


def _labels(values: Sequence[Decimal]) -> list[str]:
    spellings = ([f"{v:f}" for v in values], [f"{v:e}" if v else "0" for v in values])
    plain, scientific = (max(map(len, labels)) for labels in spellings)
    labels = spellings[plain > LONGEST_PLAIN and scientific < plain]
    return [label.replace("+", "").replace("-", "−") for label in labels]


def category_axis(title: str, names: Sequence[str]) -> Axis:
    """Names at 0, 1, 2 and so on."""
    stride = math.ceil(len(names) / 200)
    return Axis(
        title, -0.5, len(names) - 0.5, [(i, names[i]) for i in range(0, len(names), stride)]
    )
