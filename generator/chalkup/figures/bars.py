"""Bar charts. They lie on their side when the names would not fit underneath."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from chalkup.figures import svg
from chalkup.figures.plot import LINE, LONGEST_NAME, Plot
from chalkup.figures.scales import category_axis, numeric_axis
from chalkup.figures.svg import PLOT_WIDTH, Drawing

MOST_ON_THEIR_SIDE = 40
MOST_DRAWN = 170  # past this, each bar drawn is the longest of its neighbours


class Bar(NamedTuple):
    length: float
    label: str
    computed: bool


def draw_bars(
    names: Sequence[str],
    series: Sequence[tuple[str, Sequence[Bar | None]]],
    x_title: str,
    y_title: str,
) -> Drawing:
    lengths = [0, *(bar.length for _, bars in series for bar in bars if bar)]
    count = len(names) * len(series)
    labels = [
        bar.label for _, bars in series for bar in bars if bar and count <= MOST_ON_THEIR_SIDE
    ]
    place = (PLOT_WIDTH - 70) / len(names)
    sideways = count <= MOST_ON_THEIR_SIDE and (
        max(map(svg.width_of, names)) + 8 > place
        or max(map(svg.width_of, labels), default=0) + 2 > 0.8 * place / len(series)
    )
    widest = min(max(map(svg.width_of, labels), default=0), PLOT_WIDTH / 3)
    whole = all(length == int(length) for length in lengths)
    amounts = numeric_axis(y_title, min(lengths), max(lengths), whole)
    kinds = category_axis(x_title, names)
    keys = [
        (name, svg.rect(-7, -6, 14, 12, f"bar series-{i}")) for i, (name, _) in enumerate(series)
    ]
    legend = keys if len(series) > 1 else []
    if sideways:
        lines = min(3, max(len(svg.wrap(name, LONGEST_NAME)) for name in names))
        band = max(8 + 20 * len(series), LINE * lines + 6)
        downwards = kinds._replace(low=kinds.high, high=kinds.low)
        plot = Plot(amounts, downwards, len(names) * band, legend, (widest + 10, 0))
    else:
        plot = Plot(kinds, amounts, 220, legend, (0, 14 * bool(labels)))

    stride = math.ceil(count / MOST_DRAWN)
    thickness = min(0.8, 0.16 * count) * stride / len(series)
    for index, (_, bars) in enumerate(series):
        for first in range(0, len(names), stride):
            if not (neighbours := [bar for bar in bars[first : first + stride] if bar]):
                continue
            bar = max(neighbours, key=lambda bar: (bar.computed, abs(bar.length)))
            middle = min(first + (stride - 1) / 2, len(names) - 0.5 - stride / 2)
            start = middle + (index - len(series) / 2) * thickness
            _draw_bar(
                plot,
                bar if labels else bar._replace(label=""),
                index,
                (start, start + thickness),
                sideways,
            )
    return plot.drawing()


def _draw_bar(
    plot: Plot, bar: Bar, series: int, sides: tuple[float, float], sideways: bool
) -> None:
    corners = [(sides[0], 0.0), (sides[1], bar.length)]
    xs, ys = zip(
        *(plot.at(*(corner[::-1] if sideways else corner)) for corner in corners), strict=True
    )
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
