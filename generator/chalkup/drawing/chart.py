"""Line, step and scatter charts."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from chalkup.document.nodes import Drawing
from chalkup.drawing import svg
from chalkup.drawing.plot import SHAPES, Plot
from chalkup.drawing.scales import Axis
from chalkup.drawing.svg import Point

MOST_DOTS_ON_A_LINE = 30


class Series(NamedTuple):
    name: str
    points: Sequence[Point]
    computed: bool = False


class Callout(NamedTuple):
    """A point that is singled out, with its label."""

    point: Point
    label: str
    computed: bool


class Chart(NamedTuple):
    kind: str  # line, step or scatter; or back-step, which rises before it runs
    x: Axis
    y: Axis
    series: Sequence[Series]
    callouts: Sequence[Callout]
    height: float = 230
    area: str = ""  # the style of the area below the first line
    guide: Series | None = None  # a dashed line to compare with
    lead_in: int = 0  # how many first points only start the line, and get no dot


def draw_chart(chart: Chart) -> Drawing:
    legend = [(one.name, _key(chart.kind, index)) for index, one in enumerate(chart.series)]
    plot = Plot(chart.x, chart.y, chart.height, legend if len(legend) > 1 else [])
    if chart.guide:
        plot.line(chart.guide.points, "guide")
    for index, series in enumerate(chart.series):
        if chart.kind != "scatter" and series.points:
            points = _stepped(series.points, chart.kind)
            if series.computed:
                plot.line(points, "glow")
            plot.line(
                points, svg.styled(f"line series-{index}", computed=series.computed), chart.area
            )
        if chart.kind == "scatter" or len(series.points) <= MOST_DOTS_ON_A_LINE:
            shown = series.points[chart.lead_in :]
            plot.dots(shown, index, svg.styled(computed=series.computed))
    for callout in chart.callouts:
        plot.ring(callout.point, "mark computed" if callout.computed else "ring")
        plot.dots([callout.point], 0, "ink")
    for callout in chart.callouts:
        plot.label([callout.point], callout.label, "computed" if callout.computed else "strong")
    if chart.guide:
        (x1, y1), (x2, y2) = chart.guide.points
        along = [(x1 + (x2 - x1) * t, y1 + (y2 - y1) * t) for t in (0.6, 0.4, 0.8, 0.2)]
        plot.label(along, chart.guide.name, "small")
    return plot.drawing()


def _key(kind: str, index: int) -> str:
    line = "" if kind == "scatter" else svg.path("M-12 0h24", f"line series-{index}")
    return line + svg.path("M0 0" + SHAPES[index], f"dot series-{index}")


def _stepped(points: Sequence[Point], kind: str) -> Sequence[Point]:
    if kind == "line":
        return points
    steps = [points[0]]
    for before, after in pairwise(points):
        steps += [(after[0], before[1]) if kind == "step" else (before[0], after[1]), after]
    return steps
