"""Line, step and scatter charts."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from chalkup.document.nodes import Drawing
from chalkup.drawing import svg
from chalkup.drawing.frame import Frame, measure
from chalkup.drawing.plot import MOST_LARGE, Plot, marks
from chalkup.drawing.rules import Rule, along, draw_rules, label_rules
from chalkup.drawing.scales import Axis
from chalkup.drawing.svg import Measured, Point

MOST_DOTS_ON_A_LINE = 30


class Series(NamedTuple):
    name: str
    points: Sequence[Point]
    computed: bool = False
    fit: "Series | None" = None  # a straight line through them
    look: int | None = None  # which colour, shape and dash, if not by its place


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
    rules: Sequence[Rule] = ()


def draw_chart(chart: Chart) -> Drawing:
    needs, draw = measure_chart(chart)
    return draw(needs)


def measure_chart(chart: Chart) -> Measured:
    dots = sum(len(series.points) for series in chart.series if _has_dots(chart, series))
    legend = [(one.name, _key(chart, one, index, dots)) for index, one in _by_look(chart)]
    frame = Frame(chart.x, chart.y, chart.height, legend if len(legend) > 1 else [])
    return measure(frame, partial(_fill, chart, dots))


def _by_look(chart: Chart) -> list[tuple[int, Series]]:
    return [(at if one.look is None else one.look, one) for at, one in enumerate(chart.series)]


def _fill(chart: Chart, dots: int, plot: Plot) -> None:
    if chart.guide:
        plot.line(chart.guide.points, "guide")
    draw_rules(plot, chart.rules)
    for index, series in _by_look(chart):
        if chart.kind != "scatter" and series.points:
            draw_line(plot, _stepped(series.points, chart.kind), index, series.computed, chart.area)
        if _has_dots(chart, series):
            shown = series.points[chart.lead_in :]
            style = "backdrop" if series.fit and dots > MOST_LARGE else ""
            plot.dots(shown, index, svg.styled(style, computed=series.computed), dots)
    for index, series in _by_look(chart):
        if series.fit:
            draw_line(plot, series.fit.points, index, series.fit.computed)
    draw_callouts(plot, chart.callouts)
    label_rules(plot, chart.rules)
    if chart.guide:
        start, end = chart.guide.points
        plot.label(along(start, end, (0.6, 0.4, 0.8, 0.2)), chart.guide.name, "small")


def draw_line(
    plot: Plot, points: Sequence[Point], series: int, computed: bool, area: str = ""
) -> None:
    if computed:
        plot.line(points, "glow")
    plot.line(points, svg.styled(f"line series-{series}", computed=computed), area)


def draw_callouts(plot: Plot, callouts: Sequence[Callout]) -> None:
    for callout in callouts:
        plot.ring(callout.point, "mark computed" if callout.computed else "ring")
        plot.dots([callout.point], 0, "ink")
    for callout in (one for one in callouts if one.label):
        plot.label([callout.point], callout.label, "computed" if callout.computed else "strong")


def line_key(series: int) -> str:
    return svg.path("M-12 0h24", f"line series-{series}")


def _has_dots(chart: Chart, series: Series) -> bool:
    return chart.kind == "scatter" or len(series.points) <= MOST_DOTS_ON_A_LINE


def _key(chart: Chart, series: Series, index: int, dots: int) -> str:
    line = line_key(index) if chart.kind != "scatter" or series.fit else ""
    return line + (marks([(0, 0)], index, dots) if _has_dots(chart, series) else "")


def _stepped(points: Sequence[Point], kind: str) -> Sequence[Point]:
    if kind == "line":
        return points
    steps = [points[0]]
    for before, after in pairwise(points):
        steps += [(after[0], before[1]) if kind == "step" else (before[0], after[1]), after]
    return steps
