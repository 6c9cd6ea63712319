"""Bar charts. They lie on their side when the names would not fit underneath."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from chalkup.document.nodes import Drawing
from chalkup.drawing import svg
from chalkup.drawing.plot import LINE, LONGEST_NAME, Plot
from chalkup.drawing.scales import category_axis, numeric_axis
from chalkup.drawing.svg import PLOT_WIDTH, Point

MOST_LABELLED = 40
MOST_DRAWN = 170  # past this, each bar drawn is the longest of its neighbours


class Bar(NamedTuple):
    length: float
    label: str
    computed: bool


Series = Sequence[tuple[str, Sequence[Bar | None]]]  # each one's name, and a bar for each row


def draw_bars(names: Sequence[str], series: Series, x_title: str, y_title: str) -> Drawing:
    plot, sideways = _frame(names, series, x_title, y_title)
    count = len(names) * len(series)
    stride = math.ceil(count / MOST_DRAWN)
    thickness = min(0.8, 0.16 * count) * stride / len(series)
    for index, (_, bars) in enumerate(series):
        for first in range(0, len(names), stride):
            if not (neighbours := [bar for bar in bars[first : first + stride] if bar]):
                continue
            bar = max(neighbours, key=lambda bar: (bar.computed, abs(bar.length)))
            middle = min(first + (stride - 1) / 2, len(names) - 0.5 - stride / 2)
            start = middle + (index - len(series) / 2) * thickness
            corners = [(start, 0.0), (start + thickness, bar.length)]
            pixels = [plot.at(b, a) if sideways else plot.at(a, b) for a, b in corners]
            _draw_bar(plot, bar, index, pixels, sideways)
    return plot.drawing()


def _frame(names: Sequence[str], series: Series, x_title: str, y_title: str) -> tuple[Plot, bool]:
    """The empty plot, and whether it lies on its side."""
    every_bar = [bar for _, bars in series for bar in bars if bar]
    lengths = [0, *(bar.length for bar in every_bar)]
    amounts = numeric_axis(y_title, min(lengths), max(lengths), all(n == int(n) for n in lengths))
    kinds = category_axis(x_title, names)
    keys = [(one[0], svg.rect(-7, -6, 14, 12, f"bar series-{i}")) for i, one in enumerate(series)]
    legend = keys if len(series) > 1 else []

    place, widest = (PLOT_WIDTH - 70) / len(names), max(svg.width_of(b.label) for b in every_bar)
    labels_fit = widest + 2 <= 0.8 * place / len(series)
    if not widest or (labels_fit and max(map(svg.width_of, names)) + 8 <= place):
        return Plot(kinds, amounts, 220, legend, spare=(0, 14 if widest else 0)), False
    lines = min(3, max(len(svg.wrap(name, LONGEST_NAME)) for name in names))
    height = len(names) * max(8 + 20 * len(series), LINE * lines + 6)
    downwards = kinds._replace(low=kinds.high, high=kinds.low)
    return Plot(amounts, downwards, height, legend, spare=(min(widest, 130) + 10, 0)), True


def _draw_bar(plot: Plot, bar: Bar, series: int, corners: list[Point], sideways: bool) -> None:
    xs, ys = zip(*corners, strict=True)
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    if bar.computed:
        plot.parts.insert(
            0, svg.rect(left - 4, top - 4, right - left + 8, bottom - top + 8, "mark")
        )
    style = svg.styled(f"bar series-{series}", computed=bar.computed)
    plot.parts.append(svg.rect(left, top, right - left, bottom - top, style))
    if not bar.label:
        return
    width = svg.width_of(bar.label)  # a bar below zero has its label across the zero line
    if sideways:
        x, y = right + 7, (top + bottom) / 2 - 7
    else:
        x, y = (left + right - width) / 2, top - 20
    plot.labels.write((x, y, x + width, y + 14), bar.label, svg.styled(computed=bar.computed))
