"""Axes: round ticks, and labels that never touch."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from chalkup.drawing import svg
from chalkup.source.faults import Fault

LARGEST = 1e150
LONGEST_PLAIN = 9  # characters; an axis with a longer label is in powers of ten


class Axis(NamedTuple):
    title: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)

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
    spellings = ([f"{v:f}" for v in values], [f"{v:e}" if v else "0" for v in values])
    plain, scientific = (max(map(len, labels)) for labels in spellings)
    labels = spellings[plain > LONGEST_PLAIN and scientific < plain]
    ticks = [
        (float(v), t.replace("+", "").replace("-", "−"))
        for v, t in zip(values, labels, strict=True)
    ]
    return Axis(title, ticks[0][0], ticks[-1][0], ticks)


def category_axis(title: str, names: Sequence[str]) -> Axis:
    """Names at 0, 1, 2 and so on."""
    stride = math.ceil(len(names) / 200)
    return Axis(
        title, -0.5, len(names) - 0.5, [(i, names[i]) for i in range(0, len(names), stride)]
    )
