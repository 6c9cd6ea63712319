"""The frame of every plot: axes, a legend, thinned lines and labels that keep out of the way."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from chalkup.figures import svg
from chalkup.figures.scales import Axis
from chalkup.figures.svg import PLOT_WIDTH, Drawing

Point = tuple[float, float]
Area = tuple[float, float, float, float]  # left, top, right, bottom
LINE = 17
GRAIN = 4  # pixels; the grid on which ink is remembered, and on which dots are thinned
LONGEST_NAME = 150

# Each series differs in shape and dash as well as in colour.
SHAPES = (
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-3.5-3.5h7v7h-7z",
    "m0-4.5 4.5 8h-9z",
    "m0-5 5 5-5 5-5-5z",
    "m0 4.5 4.5-8h-9z",
    "m-4.5-2h9v4h-9z",
)


class Plot:
    def __init__(
        self, x: Axis, y: Axis, height: float, legend: Sequence[tuple[str, str]] = ()
    ) -> None:
        self.x, self.y = x, y
        self.parts: list[str] = []
        self._labels: list[str] = []
        self._ink: set[tuple[int, int]] = set()
        self._taken: list[Area] = []
        y_ticks = [(value, clipped(label)) for value, label in y.spaced(height, across=False)]
        x_ticks = [(value, clipped(label)) for value, label in x.ticks]
        y_title = svg.wrap(y.title, PLOT_WIDTH) if y.title else []
        self.top = self._legend(legend) + LINE * len(y_title) + 12
        self.left = max(svg.width_of(label) for _, label in y_ticks) + 9
        self.right = PLOT_WIDTH - 12.0
        self.bottom = self.top + height
        if y_title:
            self.parts.append(svg.text(0, self.top - LINE * len(y_title), y_title, "head"))
        self._y_ticks(y_ticks)
        self.height = self._x_ticks(x._replace(ticks=x_ticks))

    def _legend(self, entries: Sequence[tuple[str, str]]) -> float:
        """Each entry is a name and the drawing of its key, which is 24 wide and centred on 0."""
        x, y = 0.0, 12.0
        for name, key in entries:
            lines = svg.wrap(name, PLOT_WIDTH - 30)
            width = 30 + max(map(svg.width_of, lines))
            if x and x + width > PLOT_WIDTH:
                x, y = 0, y + LINE
            self.parts.append(f'<g transform="translate({svg.number(x + 12)} {y - 4:g})">{key}</g>')
            self.parts.append(svg.text(x + 30, y, lines))
            x, y = x + width + 12, y + LINE * (len(lines) - 1)
        return y + 12 if entries else 2

    def _y_ticks(self, ticks: Sequence[tuple[float, str]]) -> None:
        rows = [(self.at(self.x.low, value)[1], label) for value, label in ticks]
        if self.y.high > self.y.low:  # names run downwards, and need no rules
            rules = "".join(svg.segment(self.left, y, self.right, y) for y, _ in rows)
            self.parts.append(svg.path(rules, "faint"))
        self.parts += [svg.text(self.left - 7, y + 4.5, label, "end small") for y, label in rows]

    def _x_ticks(self, axis: Axis) -> float:
        """Draw the lower axis, and return the height of the whole."""
        edge = svg.segment(self.left, self.bottom, self.right, self.bottom)
        for value, label in axis.spaced((self.right - self.left) * 0.94, across=True):
            x, half = self.at(value, self.y.low)[0], svg.width_of(label) / 2
            edge += f"M{svg.number(x)} {svg.number(self.bottom)}v4"
            centre = min(max(x, half), PLOT_WIDTH - half)
            self.parts.append(svg.text(centre, self.bottom + 19, label, "mid small"))
        self.parts.append(svg.path(edge, "axis"))
        title = svg.wrap(axis.title, self.right - self.left) if axis.title else []
        if title:
            self.parts.append(
                svg.text((self.left + self.right) / 2, self.bottom + 39, title, "mid head")
            )
        return self.bottom + 27 + LINE * len(title)

    def at(self, x: float, y: float) -> Point:
        across, up = self.x.share(x), self.y.share(y)
        return self.left + across * (self.right - self.left), self.bottom - up * (
            self.bottom - self.top
        )

    def line(self, points: Iterable[Point], style: str, area: str = "") -> None:
        """A line through points that run left to right, and the `area` below it if styled."""
        pixels = _thinned(self.at(*point) for point in points)
        trace = "M" + " ".join(f"{svg.number(x)} {svg.number(y)}" for x, y in pixels)
        if area:
            floor = f"V{svg.number(self.bottom)}H{svg.number(pixels[0][0])}z"
            self.parts.append(svg.path(trace + floor, area))
        self.parts.append(svg.path(trace, style))
        for (x1, y1), (x2, y2) in pairwise(pixels):
            steps = max(1, int(math.hypot(x2 - x1, y2 - y1) / 2))
            along = (step / steps for step in range(steps + 1))
            self._ink.update(_grain(x1 + (x2 - x1) * t, y1 + (y2 - y1) * t) for t in along)

    def dots(self, points: Iterable[Point], series: int, style: str = "") -> None:
        pixels = {_grain(*pixel): pixel for pixel in (self.at(*point) for point in points)}
        shape = SHAPES[series] if len(pixels) <= 300 else "m-1-1h2v2h-2z"
        marks = "".join(f"M{svg.number(x)} {svg.number(y)}{shape}" for x, y in pixels.values())
        self.parts.append(svg.path(marks, svg.styled(f"dot series-{series}", style)))
        self._ink.update(pixels)

    def ring(self, point: Point, style: str) -> None:
        x, y = self.at(*point)
        self.parts.append(svg.circle(x, y, 8, style))
        self._taken.append((x - 7, y - 7, x + 7, y + 7))

    def label(self, points: Sequence[Point], words: str, style: str = "") -> None:
        """Write beside one of the points, where it covers least, or not at all if none is free."""
        width, best = svg.width_of(words), None
        for point in points:
            x, y = self.at(*point)
            for reach in (9, 18):
                across = (x + reach, x - reach - width, x - width / 2)
                for left, top in (
                    (a, b) for b in (y + reach - 3, y - reach - 11, y - 7) for a in across
                ):
                    area = (left, top, left + width, top + 14)
                    if self._is_free(area) and not _overlap(area, (x - 5, y - 5, x + 5, y + 5)):
                        cost = self._ink_under(area) * 10 + reach
                        best = (cost, area) if best is None or cost < best[0] else best
            if best and best[0] < 10:
                break
        if best:
            self.write(best[1], words, style)

    def write(self, area: Area, words: str, style: str) -> None:
        if self._is_free(area):
            self._taken.append(area)
            style = svg.styled("mid halo", style)
            self._labels.append(svg.text((area[0] + area[2]) / 2, area[3] - 2.5, words, style))

    def _is_free(self, area: Area) -> bool:
        inside = self.left <= area[0] and area[2] <= PLOT_WIDTH
        inside = inside and self.top - 8 <= area[1] and area[3] <= self.bottom
        return inside and not any(_overlap(area, other) for other in self._taken)

    def _ink_under(self, area: Area) -> int:
        (left, top), (right, bottom) = _grain(*area[:2]), _grain(*area[2:])
        return sum(
            (x, y) in self._ink for x in range(left, right + 1) for y in range(top, bottom + 1)
        )

    def drawing(self) -> Drawing:
        return Drawing("".join(self.parts + self._labels), PLOT_WIDTH, self.height)


def clipped(name: str) -> str:
    """A name cut to fit an axis. The figure's description has it whole."""
    lines = svg.wrap(name, LONGEST_NAME)
    return name if len(lines) == 1 else lines[0].rstrip() + "…"


def _grain(x: float, y: float) -> tuple[int, int]:
    return int(x // GRAIN), int(y // GRAIN)


def _overlap(a: Area, b: Area) -> bool:
    return a[0] < b[2] + 2 and b[0] < a[2] + 2 and a[1] < b[3] + 1 and b[1] < a[3] + 1


def _thinned(pixels: Iterable[Point]) -> list[Point]:
    """Of the points in one column of pixels, keep the first, the last and the extremes."""
    kept: list[Point] = []
    for _, group in groupby(pixels, key=lambda pixel: int(pixel[0])):
        column = list(group)
        heights = [y for _, y in column]
        wanted = {0, len(column) - 1, heights.index(min(heights)), heights.index(max(heights))}
        kept += [column[index] for index in sorted(wanted)]
    return kept
