"""Each row's total against the cost ratio, with the cheapest stretches drawn heavily."""

from collections.abc import Sequence
from typing import NamedTuple

from chalkup.figures import svg
from chalkup.figures.chart import Callout
from chalkup.figures.plot import Plot, Point
from chalkup.figures.scales import Axis
from chalkup.figures.svg import Drawing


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
    crossings: Sequence[Callout],
    current: Callout | None,
) -> Drawing:
    plot = Plot(x, y, 240)
    visible = [(line, _last_visible_ratio(line, x, y)) for line in lines]
    visible = [(line, end) for line, end in visible if end > x.low]
    for line, end in visible:
        if line.computed:
            plot.line([line.at(x.low), line.at(end)], "glow")
        plot.line([line.at(x.low), line.at(end)], svg.styled("thin", computed=line.computed))
    for line, end in visible:
        if line.wins and line.wins[0] < end:
            plot.line(
                [line.at(line.wins[0]), line.at(min(end, line.wins[1]))], "line series-0 heavy"
            )
    if current:
        ratio = current.point[0]
        plot.line([(ratio, y.low), (ratio, y.high)], "guide")
        plot.ring(current.point, "mark computed" if current.computed else "ring")
    plot.dots([crossing.point for crossing in crossings], 0, "ink")
    if current:
        tops = [(current.point[0], y.low + (y.high - y.low) * t) for t in (0.97, 0.85, 0.7, 0.1)]
        plot.label(tops, current.label, "computed" if current.computed else "small")
    for crossing in crossings:
        plot.label([crossing.point], crossing.label, "strong")
    for line, end in visible:
        along = [line.at(x.low + (end - x.low) * t) for t in (0.97, 0.85, 0.7, 0.55, 0.4, 0.2)]
        plot.label(along, line.name, svg.styled(computed=line.computed))
    return plot.drawing()


def _last_visible_ratio(line: CostLine, x: Axis, y: Axis) -> float:
    """Where the line leaves through the top or the right of the plot."""
    if line.at(x.low)[1] > y.high:
        return x.low
    return min(x.high, (y.high - line.start) / line.slope) if line.slope else x.high
