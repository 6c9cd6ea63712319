"""Box plots. They lie on their side when there is one box, or the names need room."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from chalkup.drawing import svg
from chalkup.drawing.chart import Callout, draw_callouts
from chalkup.drawing.frame import Frame, measure
from chalkup.drawing.labels import area_between
from chalkup.drawing.plot import LINE, LONGEST_NAME, Plot
from chalkup.drawing.rules import Rule, draw_rules, label_rules, turned
from chalkup.drawing.scales import Axis, category_axis
from chalkup.drawing.svg import PLOT_WIDTH, Measured, Point

THICKEST = 48  # pixels


class Box(NamedTuple):
    name: str
    whiskers: tuple[float, float]
    quartiles: tuple[float, float, float]
    outliers: Sequence[float]
    computed: Collection[str]  # of box, q1, median, q3, whiskers and outliers


def measure_boxes(
    title: str,
    scale: Axis,
    is_scale: bool,
    boxes: Sequence[Box],
    callouts: Sequence[Callout],
    rules: Sequence[Rule],
) -> Measured:
    """A callout's point is the position of its box, and then its value.

    `is_scale` says that the names count evenly, so that some may be left out.
    """
    names = [box.name for box in boxes]
    kinds, place = category_axis(title, names), (PLOT_WIDTH - 70) / len(names)
    names_fit = is_scale or max(map(svg.width_of, names)) + 8 <= place
    if sideways := len(names) == 1 or not names_fit:
        lines = min(3, max(len(svg.wrap(name, LONGEST_NAME)) for name in names))
        height = max(70, len(names) * max(36 if len(names) <= 10 else 0, LINE * lines + 6))
        frame = Frame(scale, kinds._replace(low=kinds.high, high=kinds.low), height)
        callouts = [one._replace(point=(one.point[1], one.point[0])) for one in callouts]
    else:
        frame = Frame(kinds, scale, 240)
    return measure(frame, partial(_fill, boxes, callouts, rules, sideways))


def _fill(
    boxes: Sequence[Box],
    callouts: Sequence[Callout],
    rules: Sequence[Rule],
    sideways: bool,
    plot: Plot,
) -> None:
    rules = turned(rules) if sideways else rules
    length = plot.bottom - plot.top if sideways else plot.right - plot.left
    half = min(0.3, THICKEST / 2 * len(boxes) / length)
    draw_rules(plot, rules)
    for position, box in enumerate(boxes):
        _Pen(plot, position, sideways).draw(box, half)
    draw_callouts(plot, callouts)
    label_rules(plot, rules)


class _Pen(NamedTuple):
    plot: Plot
    position: int
    sideways: bool

    def at(self, aside: float, value: float) -> Point:
        place = self.position + aside
        return self.plot.at(value, place) if self.sideways else self.plot.at(place, value)

    def across(self, value: float, half: float) -> str:
        return svg.segment(*self.at(-half, value), *self.at(half, value))

    def stroke(self, trace: str, style: str, computed: bool) -> None:
        glow = svg.path(trace, "glow") if computed else ""
        self.plot.parts.append(glow + svg.path(trace, svg.styled(style, computed=computed)))

    def draw(self, box: Box, half: float) -> None:
        (q1, median, q3), marked = box.quartiles, box.computed
        left, top, right, bottom = area_between(self.at(-half, q1), self.at(half, q3))
        style = svg.styled("box", computed="box" in marked)
        self.plot.parts.append(svg.rect(left, top, right - left, bottom - top, style))
        self.plot.labels.avoid_area((left, top, right, bottom))
        whiskers = "".join(
            svg.segment(*self.at(0, hinge), *self.at(0, end)) + self.across(end, half / 2)
            for hinge, end in zip((q1, q3), box.whiskers, strict=True)
        )
        self.stroke(whiskers, "rule", "whiskers" in marked)
        for name, value in (("q1", q1), ("q3", q3)):
            if name in marked:
                self.stroke(self.across(value, half), "rule", True)
        self.stroke(self.across(median, half), "rule median", "median" in marked)
        pixels = {(round(x), round(y)): (x, y) for x, y in (self.at(0, v) for v in box.outliers)}
        rings = "".join(
            f"M{svg.number(x - 3)} {svg.number(y)}a3 3 0 1 0 6 0a3 3 0 1 0-6 0"
            for x, y in pixels.values()
        )
        self.stroke(rings, "rule outliers", "outliers" in marked)
