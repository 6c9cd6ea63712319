"""Bars that touch, between edges on a scale."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from chalkup.drawing import svg
from chalkup.drawing.bars import Bar, Placed, draw_bars
from chalkup.drawing.frame import Frame, measure
from chalkup.drawing.labels import area_between
from chalkup.drawing.plot import Plot
from chalkup.drawing.rules import Rule, draw_rules, label_rules
from chalkup.drawing.scales import Axis
from chalkup.drawing.svg import Measured

NARROWEST_PARTED = 4  # pixels; narrower bins have no line between them


def measure_histogram(
    x: Axis, y: Axis, edges: Sequence[float], bins: Sequence[Bar], rules: Sequence[Rule]
) -> Measured:
    return measure(Frame(x, y, 220, spare=(0, 14)), partial(_fill, edges, bins, rules))


def _fill(edges: Sequence[float], bins: Sequence[Bar], rules: Sequence[Rule], plot: Plot) -> None:
    areas = [
        area_between(plot.at(low, 0), plot.at(high, bar.length))
        for (low, high), bar in zip(pairwise(edges), bins, strict=True)
    ]
    widths = [right - left for left, _, right, _ in areas]
    fit = all(svg.width_of(b.label) + 3 <= w for b, w in zip(bins, widths, strict=True))
    style = "bar series-0" + " column" * (max(widths) >= NARROWEST_PARTED)
    placed = [Placed(bar, style, area) for bar, area in zip(bins, areas, strict=True)]
    shown = [one for one in placed if one.bar.length or one.bar.computed]
    draw_bars(plot, shown, "level" if fit else "marked")
    draw_rules(plot, rules)
    label_rules(plot, rules)
