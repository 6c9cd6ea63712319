"""Each row's total against the cost ratio, with the cheapest stretches drawn heavily."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from chalkup.document.nodes import Drawing
from chalkup.drawing import svg
from chalkup.drawing.chart import Callout
from chalkup.drawing.plot import Plot
from chalkup.drawing.scales import Axis
from chalkup.drawing.svg import Point

CURVE_STEPS = 40  # across the whole plot


class CostLine(NamedTuple):
    name: str
    start: float
    slope: float
    wins: tuple[float, float] | None  # the ratios between which it is cheapest
    computed: bool

    def at(self, ratio: float) -> Point:
        return ratio, self.start + self.slope * ratio


def draw_cost_lines(
    x: Axis,
    y: Axis,
    lines: Sequence[CostLine],
    edge: Sequence[Point],
    crossings: Sequence[Callout],
    current: Callout | None,
) -> Drawing:
    """`edge` traces the lowest total."""
    plot = Plot(x, y, 240)
    plot.line(_bent(edge, x), "line series-0 heavy")
    visible = [(line, _last_visible_ratio(line, x, y)) for line in lines]
    visible = [(line, end) for line, end in visible if end > x.low]
    for line, end in visible:
        points = _bent([line.at(x.low), line.at(end)], x)
        if line.computed:
            plot.line(points, "glow")
        plot.line(points, svg.styled("thin", computed=line.computed), name=line.name)
    if current:
        ratio = current.point[0]
        plot.line([(ratio, y.low), (ratio, y.high)], "guide")
        plot.ring(current.point, "mark computed" if current.computed else "ring")
    for crossing in crossings:
        if crossing.computed:
            plot.ring(crossing.point, "mark computed")
    plot.dots([crossing.point for crossing in crossings], 0, "ink")
    if current:
        tops = [(current.point[0], y.at(t)) for t in (0.97, 0.85, 0.7, 0.1)]
        plot.label(tops, current.label, "computed" if current.computed else "small")
    for crossing in crossings:
        ratio, total = crossing.point
        plot.line([(ratio, y.low), crossing.point], "faint drop")
        along = [(ratio, y.at(y.share(total) * t)) for t in (0.1, 0.3, 0.55, 0.8, 1)]
        plot.label(along, crossing.label, "computed" if crossing.computed else "strong")
    for line, end in visible:
        _name(plot, line, (x.low, end))
    return plot.drawing()


def _bent(corners: Sequence[Point], x: Axis) -> Sequence[Point]:
    """On a logarithmic axis, a straight line is a curve."""
    if not x.is_log:
        return corners
    points = [corners[0]]
    for (x1, y1), (x2, y2) in pairwise(corners):
        steps = math.ceil(CURVE_STEPS * (x.share(x2) - x.share(x1)))
        ratios = (x1 * (x2 / x1) ** (step / steps) for step in range(1, steps + 1))
        points += [(ratio, y1 + (y2 - y1) * (ratio - x1) / (x2 - x1)) for ratio in ratios]
    return points


def _name(plot: Plot, line: CostLine, visible: tuple[float, float]) -> None:
    """Under the stretch where the line wins or, without room there, over any part of it."""
    won = [(max(visible[0], line.wins[0]), min(visible[1], line.wins[1]))] if line.wins else []
    for ratios in (stretch for stretch in [*won, visible] if stretch[0] < stretch[1]):
        pixels = [plot.at(*point) for point in _bent(list(map(line.at, ratios)), plot.x)]
        start, end = pixels[0], pixels[-1]
        if plot.x.is_log:  # only a short part of a curve is straight enough
            middle, reach = len(pixels) // 2, 1 + len(line.name) // 3
            start, end = pixels[max(0, middle - reach)], pixels[: middle + reach + 1][-1]
        style = svg.styled(computed=line.computed)
        if plot.labels.place_along(start, end, line.name, style, below=ratios is not visible):
            return


def _last_visible_ratio(line: CostLine, x: Axis, y: Axis) -> float:
    """Where the line leaves through the top or the right of the plot."""
    if line.at(x.low)[1] > y.high:
        return x.low
    return min(x.high, (y.high - line.start) / line.slope) if line.slope else x.high
