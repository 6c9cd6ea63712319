"""The graphs of functions, cut off at the top and the bottom of their plot."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from chalkup.drawing import svg
from chalkup.drawing.chart import Callout, draw_callouts, draw_line, line_key
from chalkup.drawing.frame import Frame, measure
from chalkup.drawing.plot import Plot, marks
from chalkup.drawing.rules import Rule, draw_rules, label_rules
from chalkup.drawing.scales import Axis
from chalkup.drawing.svg import Measured, Point
from chalkup.drawing.tracing import Span, Trace

MOST_ASYMPTOTES = 8


class Graph(NamedTuple):
    name: str
    trace: Trace
    computed: bool


class Graphs(NamedTuple):
    x: Axis
    y: Axis
    graphs: Sequence[Graph]
    shaded: Sequence[Span]  # between the first graph and zero
    is_shade_computed: bool
    callouts: Sequence[Callout]
    rules: Sequence[Rule]
    is_dotted: bool = False  # each graph has a value only at some steps


def measure_graphs(figure: Graphs) -> Measured:
    legend = [(graph.name, _key(graph, index)) for index, graph in enumerate(figure.graphs)]
    frame = Frame(figure.x, figure.y, 230, legend if len(legend) > 1 else [])
    return measure(frame, partial(_fill, figure))


def _key(graph: Graph, index: int) -> str:
    return line_key(index) if any(run[1:] for run in graph.trace.runs) else marks([(0, 0)], index)


def _is_speck(plot: Plot, run: Sequence[Point]) -> bool:
    """Too short to see as a line."""
    start = plot.at(*run[0])
    return all(math.dist(start, plot.at(*point)) < 1 for point in reversed(run))


def _fill(figure: Graphs, plot: Plot) -> None:
    x, y = plot.x, plot.y
    for span in figure.shaded:
        _shade(plot, figure.graphs[0].trace, span, figure.is_shade_computed, figure.is_dotted)
    if y.low < 0 < y.high:
        plot.line([(x.low, 0), (x.high, 0)], "axis")
    if x.low < 0 < x.high:
        plot.line([(0, y.low), (0, y.high)], "faint")
    poles = {plot.at(p, 0)[0] // 1: p for graph in figure.graphs for p in graph.trace.poles}
    if len(poles) <= MOST_ASYMPTOTES:
        draw_rules(plot, [Rule("x", pole, "") for pole in poles.values()])
    draw_rules(plot, figure.rules)
    for index, graph in enumerate(figure.graphs):
        runs = graph.trace.runs
        for piece in (piece for run in runs for piece in _inside(run, y)):
            draw_line(plot, piece, index, graph.computed)
        dots = [run[0] for run in runs if _is_speck(plot, run) and y.low <= run[0][1] <= y.high]
        plot.dots(dots, index, svg.styled(computed=graph.computed))
    callouts = [one for one in figure.callouts if y.low <= one.point[1] <= y.high]
    for across, up in (callout.point for callout in callouts):
        plot.line([(across, min(max(0, y.low), y.high)), (across, up)], "faint drop")
    draw_callouts(plot, callouts)
    label_rules(plot, figure.rules)


def _shade(plot: Plot, trace: Trace, span: Span, computed: bool, is_dotted: bool) -> None:
    def held(y: float) -> float:
        return min(max(y, plot.y.low), plot.y.high)

    for run in trace.runs:
        if points := [(x, held(y)) for x, y in run if span[0] <= x <= span[1]]:
            if is_dotted:  # a dot, which stands for the whole span
                points = [(min(max(x, plot.x.low), plot.x.high), points[0][1]) for x in span]
            outline = [(points[0][0], held(0)), *points, (points[-1][0], held(0))]
            corners = dict.fromkeys(" ".join(map(svg.number, plot.at(*at))) for at in outline)
            style = svg.styled("shade", computed=computed)
            plot.parts.append(svg.path("M" + " ".join(corners), style))


def _inside(run: Sequence[Point], axis: Axis) -> Iterator[list[Point]]:
    """The stretches of a line that lie within an axis."""
    slack = (axis.high - axis.low) * 1e-6
    low, high = axis.low - slack, axis.high + slack
    piece: list[Point] = []
    for start, end in pairwise(run):
        if min(start[1], end[1]) > high or max(start[1], end[1]) < low:
            continue
        piece = piece or [_held(start, end, low, high)]
        piece.append(_held(end, start, low, high))
        if piece[-1] != end:
            yield piece
            piece = []
    if piece:
        yield piece


def _held(point: Point, towards: Point, low: float, high: float) -> Point:
    """The point, or else where the way from it comes between `low` and `high`."""
    (x, y), edge = point, min(max(point[1], low), high)
    return point if edge == y else (x + (towards[0] - x) * (edge - y) / (towards[1] - y), edge)
