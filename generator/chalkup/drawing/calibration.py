"""A calibration curve, with a lane below it for the number of cases in each line's bins."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from chalkup.document.nodes import Drawing
from chalkup.drawing import svg
from chalkup.drawing.chart import Callout, Series, draw_callouts, draw_line, line_key
from chalkup.drawing.plot import Plot, marks
from chalkup.drawing.rules import along
from chalkup.drawing.scales import Axis

HEIGHT, LEAST_HEIGHT, TALLEST_BAR, LANE = 250, 190, 22, 60


class Lane(NamedTuple):
    name: str
    counts: Sequence[int]
    computed: bool


class Calibration(NamedTuple):
    x: Axis
    y: Axis
    series: Sequence[Series]
    callouts: Sequence[Callout]
    diagonal: str
    edges: Sequence[float]
    lanes: Sequence[Lane]


def draw_calibration(chart: Calibration) -> Drawing:
    keys = [(one.name, line_key(i) + marks([(0, 0)], i)) for i, one in enumerate(chart.series)]
    # Further lanes take their room from the plot, so that the whole still fits a slide.
    height = max(LEAST_HEIGHT, HEIGHT - LANE * (len(chart.lanes) - 1))
    plot = Plot(chart.x, chart.y, height, keys if len(keys) > 1 else [])
    plot.line([(0, 0), (1, 1)], "guide")
    for index, series in enumerate(chart.series):
        draw_line(plot, series.points, index, series.computed)
        plot.dots(series.points, index, svg.styled(computed=series.computed))
    draw_callouts(plot, chart.callouts)
    plot.label(along((0, 0), (1, 1), (0.6, 0.4, 0.8, 0.2)), chart.diagonal, "small")
    edges = [plot.at(edge, 0)[0] for edge in chart.edges]
    most = max(count for lane in chart.lanes for count in lane.counts)
    for index, lane in enumerate(chart.lanes):
        plot.parts += _lane(lane, index, edges, most, plot.height + LANE * index)
    return replace(plot.drawing(), height=plot.height + LANE * len(chart.lanes) + 2)


def _lane(lane: Lane, index: int, edges: Sequence[float], most: int, top: float) -> list[str]:
    """Where the counts do not all fit, only the largest is written."""
    floor, bars = top + LANE, list(zip(edges, edges[1:], lane.counts, strict=False))
    name = svg.wrap(lane.name, svg.PLOT_WIDTH - 12)
    heading = name[0].rstrip() + "…" * (len(name) > 1)
    parts = [svg.text(0, top + 16, heading, "computed" if lane.computed else "head")]
    all_fit = all(svg.width_of(str(count)) + 2 <= right - left for left, right, count in bars)
    for at, (left, right, count) in enumerate(bars):
        rise = max(1, TALLEST_BAR * count / most) if count else 0
        if count:
            wide = max(0.5, right - left - 2)
            parts.append(svg.rect(left + 1, floor - rise, wide, rise, f"bar series-{index}"))
        if all_fit or at == lane.counts.index(max(lane.counts)):
            half = svg.width_of(str(count)) / 2
            x = min(max((left + right) / 2, half), svg.PLOT_WIDTH - half)
            parts.append(svg.text(x, floor - rise - 4, str(count), "mid small halo"))
    return [*parts, svg.path(svg.segment(edges[0], floor, edges[-1], floor), "axis")]
