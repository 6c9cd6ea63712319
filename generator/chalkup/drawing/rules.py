"""Straight lines across a plot, to compare its data with."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from chalkup.drawing import svg
from chalkup.drawing.plot import Plot
from chalkup.drawing.svg import Point


class Rule(NamedTuple):
    axis: str  # x or y, on which it stands at `place`; or diagonal
    place: float
    label: str
    computed: bool = False


def places_on(axis: str, rules: Iterable[Rule]) -> list[float]:
    return [rule.place for rule in rules if rule.axis == axis]


def turned(rules: Iterable[Rule]) -> list[Rule]:
    """For a plot that lies on its side."""
    return [rule._replace(axis="x" if rule.axis == "y" else "y") for rule in rules]


def along(start: Point, end: Point, shares: Iterable[float]) -> list[Point]:
    (x1, y1), (x2, y2) = start, end
    return [(x1 + (x2 - x1) * share, y1 + (y2 - y1) * share) for share in shares]


def draw_rules(plot: Plot, rules: Sequence[Rule], over_bars: bool = False) -> None:
    for rule in rules:
        if over_bars:
            plot.line(_ends(plot, rule), "clearing")
        if rule.computed:
            plot.line(_ends(plot, rule), "glow")
        plot.line(_ends(plot, rule), svg.styled("guide", computed=rule.computed))


def label_rules(plot: Plot, rules: Sequence[Rule]) -> None:
    for rule in (rule for rule in rules if rule.label):
        places = along(*_ends(plot, rule), (0.97, 0.85, 0.7, 0.5, 0.3, 0.1))
        plot.label(places, rule.label, "computed" if rule.computed else "small")


def _ends(plot: Plot, rule: Rule) -> tuple[Point, Point]:
    x, y = plot.x, plot.y
    if rule.axis == "x":
        return (rule.place, y.low), (rule.place, y.high)
    if rule.axis == "y":
        return (x.low, rule.place), (x.high, rule.place)
    low, high = max(x.low, y.low), min(x.high, y.high)
    return (low, low), (high, high)
