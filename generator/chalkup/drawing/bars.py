"""Bar charts. They lie on their side when the names would not fit underneath."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from chalkup.drawing import svg
from chalkup.drawing.frame import Frame, measure
from chalkup.drawing.labels import HEIGHT, Area, area_between
from chalkup.drawing.plot import LINE, LONGEST_NAME, Plot
from chalkup.drawing.rules import Rule, draw_rules, label_rules, places_on, turned
from chalkup.drawing.scales import axis_over, category_axis
from chalkup.drawing.svg import PLOT_WIDTH, Measured
from chalkup.numbers.numeral import PLAIN, Style

MOST_LABELLED = 40
MOST_DRAWN = 170  # past this, each bar drawn is the longest of its neighbours
LONGEST_TURNED = 64  # of the labels that may read upwards


class Bar(NamedTuple):
    length: float
    label: str
    computed: bool


class Placed(NamedTuple):
    bar: Bar
    style: str
    area: Area


class Bars(NamedTuple):
    names: Sequence[str]
    series: Sequence[tuple[str, Sequence[Bar | None]]]  # each one's name, and a bar for each name
    looks: Sequence[int]  # each series' colour
    x_title: str
    y_title: str
    is_scale: bool = False  # the names count evenly, so a reader can tell any that is left out
    rules: Sequence[Rule] = ()
    style: Style = PLAIN


def measure_bars(chart: Bars) -> Measured:
    names, series = chart.names, chart.series
    every_bar = [bar for _, bars in series for bar in bars if bar]
    lengths = [0, *(bar.length for bar in every_bar), *places_on("y", chart.rules)]
    amounts, kinds = (
        axis_over(chart.y_title, lengths).written(chart.style),
        category_axis(chart.x_title, names),
    )
    swatches = (svg.rect(-7, -6, 14, 12, f"bar series-{look}") for look in chart.looks)
    keys = [(name, swatch) for (name, _), swatch in zip(series, swatches, strict=True)]
    legend = keys if len(series) > 1 else []

    abreast = 1 if len(every_bar) == len(names) else len(series)
    place, widest = (PLOT_WIDTH - 70) / len(names), max(svg.width_of(b.label) for b in every_bar)
    labels_fit = widest + 2 <= (0.8 / abreast if abreast > 1 else 0.96) * place
    names_fit = not widest or max(map(svg.width_of, names)) + 8 <= place
    if chart.is_scale or (names_fit and (labels_fit or max(map(len, names)) <= 2)):
        can_turn = widest <= LONGEST_TURNED and place / abreast >= HEIGHT
        labels = "level" if labels_fit else "turned" if can_turn else "marked"
        above = widest + 2 if labels == "turned" else 14 * bool(widest)
        frame = Frame(kinds, amounts, 220, legend, (0, above))
    else:
        lines = min(3, max(len(svg.wrap(name, LONGEST_NAME)) for name in names))
        height = len(names) * max(8 + 20 * abreast, LINE * lines + 6)
        downwards, labels = kinds._replace(low=kinds.high, high=kinds.low), "beside"
        frame = Frame(amounts, downwards, height, legend, (min(widest, 130) + 10, 0))
    return measure(frame, partial(_fill, chart, abreast, labels))


def _fill(chart: Bars, abreast: int, labels: str, plot: Plot) -> None:
    size, sideways = len(chart.names), labels == "beside"
    stride = math.ceil(size * abreast / MOST_DRAWN)
    thickness = min(0.8, 0.16 * size * abreast) * stride / abreast
    placed = []
    for index, (_, bars) in enumerate(chart.series):
        for first in range(0, size, stride):
            if not (neighbours := [bar for bar in bars[first : first + stride] if bar]):
                continue
            bar = max(neighbours, key=lambda bar: (bar.computed, abs(bar.length)))
            middle = min(first + (stride - 1) / 2, size - 0.5 - stride / 2)
            start = middle + (index % abreast - abreast / 2) * thickness
            corners = [(start, 0.0), (start + thickness, bar.length)]
            pixels = [plot.at(b, a) if sideways else plot.at(a, b) for a, b in corners]
            placed.append(Placed(bar, f"bar series-{chart.looks[index]}", area_between(*pixels)))
    for left, top, right, bottom in (one.area for one in placed if one.bar.computed):
        plot.parts.append(svg.rect(left - 4, top - 4, right - left + 8, bottom - top + 8, "mark"))
    draw_bars(plot, placed, labels)
    rules = turned(chart.rules) if sideways else chart.rules
    draw_rules(plot, rules, over_bars=True)
    label_rules(plot, rules)


def draw_bars(plot: Plot, bars: Sequence[Placed], labels: str) -> None:
    """`labels` are `beside` their bars, or above: `level`, `turned`, or only on those `marked`."""
    for bar, style, area in sorted(bars, key=lambda one: one.bar.computed):
        left, top, right, bottom = area
        style = svg.styled(style, computed=bar.computed)
        plot.parts.append(svg.rect(left, top, right - left, bottom - top, style))
        plot.labels.avoid_area(area)
    for bar, _, area in bars:
        if bar.label and (labels != "marked" or bar.computed):
            _label(plot, bar, area, labels)


def _label(plot: Plot, bar: Bar, area: Area, labels: str) -> None:
    """A bar below zero has its label across the zero line."""
    left, top, right, bottom = area
    width, middle, style = svg.width_of(bar.label), (left + right) / 2, "computed" * bar.computed
    if labels == "turned":
        plot.labels.write_upwards((middle, top - 6), bar.label, style)
    elif labels == "marked":  # it may be wider than its bar, and must clear the taller ones
        plot.labels.write_clear_above((middle, top - 6), bar.label, style)
    else:
        is_beside = labels == "beside"
        x = right + 7 if is_beside else max(middle - width / 2, plot.left)
        y = (top + bottom - HEIGHT) / 2 if is_beside else top - 6 - HEIGHT
        plot.labels.write((x, y, x + width, y + HEIGHT), bar.label, style)
