"""The frame of every plot: axes, a legend, and lines thinned to what can be seen."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import itemgetter

from chalkup.document.nodes import Drawing
from chalkup.drawing import svg
from chalkup.drawing.labels import Labels, grain
from chalkup.drawing.scales import Axis
from chalkup.drawing.svg import PLOT_WIDTH, Point

LINE = 17
LONGEST_NAME, NARROWEST_WRAPPED = 150, 70

# Each series differs in shape and dash as well as in colour.
SHAPES = (
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-3.5-3.5h7v7h-7z",
    "m0-4.5 4.5 8h-9z",
    "m0-5 5 5-5 5-5-5z",
    "m0 4.5 4.5-8h-9z",
    "m-4.5-2h9v4h-9z",
)
# In a crowd, these differ more than small filled shapes would.
CROWDED = (
    ("m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0", ""),
    ("m-2-2h4v4h-4z", "open"),
    ("m-3 0h6m-3-3v6", "open"),
    ("m0-3 3 3-3 3-3-3z", "open"),
    ("m-2-2 4 4m0-4-4 4", "open"),
    ("m-3 0h6", "open"),
)
MOST_LARGE, MOST_SHAPED = 60, 1000  # dots; past the second, the first series is drawn as specks


class Plot:
    def __init__(
        self,
        x: Axis,
        y: Axis,
        height: float,
        legend: Sequence[tuple[str, str]] = (),
        spare: Point = (0, 0),
    ) -> None:
        """`spare` is room for labels to the right of the plotted area and above it."""
        self.x, self.y = x, y
        self.parts: list[str] = []
        y_ticks = y.spaced(height, across=False)
        y_lines = max(1, int(height / len(y_ticks) / LINE))
        y_ticks = [(value, _fitted(label, LONGEST_NAME, y_lines)) for value, label in y_ticks]
        y_title = svg.wrap(y.title, PLOT_WIDTH) if y.title else []
        self.top = self._legend(legend) + LINE * len(y_title) + 12 + spare[1]
        self.left = max(_width(label) for _, label in y_ticks) + 9
        self.right = PLOT_WIDTH - max(12.0, spare[0])
        self.bottom = self.top + height
        if y_title:
            self.parts.append(
                svg.text(0, self.top - spare[1] - LINE * len(y_title), y_title, "head")
            )
        self.labels = Labels((self.left, self.top - 8 - spare[1], PLOT_WIDTH, self.bottom))
        self._y_ticks(y_ticks)
        place = (self.right - self.left) * 0.94 / len(x.ticks) - 9
        room = (place, 3) if place > NARROWEST_WRAPPED else (LONGEST_NAME, 1)
        ticks = [(value, _fitted(label, *room)) for value, label in x.ticks]
        self.height = self._x_ticks(x._replace(ticks=ticks))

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
        self.parts += [
            svg.text(self.left - 7, y + 4.5 - 8 * label.count("\n"), label.split("\n"), "end small")
            for y, label in rows
        ]

    def _x_ticks(self, axis: Axis) -> float:
        """Draw the lower axis, and return the height of the whole."""
        edge = svg.segment(self.left, self.bottom, self.right, self.bottom)
        for value, label in axis.spaced((self.right - self.left) * 0.94, across=True):
            x, half = self.at(value, self.y.low)[0], _width(label) / 2
            edge += f"M{svg.number(x)} {svg.number(self.bottom)}v4"
            centre = min(max(x, half), PLOT_WIDTH - half)
            self.parts.append(svg.text(centre, self.bottom + 19, label.split("\n"), "mid small"))
        self.parts.append(svg.path(edge, "axis"))
        below = self.bottom + LINE * max(label.count("\n") for _, label in axis.ticks)
        title = svg.wrap(axis.title, self.right - self.left) if axis.title else []
        if title:
            self.parts.append(svg.text((self.left + self.right) / 2, below + 39, title, "mid head"))
        return below + 27 + LINE * len(title)

    def at(self, x: float, y: float) -> Point:
        across, up = self.x.share(x), self.y.share(y)
        return self.left + across * (self.right - self.left), self.bottom - up * (
            self.bottom - self.top
        )

    def line(self, points: Sequence[Point], style: str, area: str = "", name: str = "") -> None:
        """A line through points that run left to right, and the `area` below it if styled."""
        pixels = [self.at(*point) for point in _thinned(points, self.x, self.right - self.left)]
        trace = "M" + " ".join(f"{svg.number(x)} {svg.number(y)}" for x, y in pixels)
        if area:
            floor = f"V{svg.number(self.bottom)}H{svg.number(pixels[0][0])}z"
            self.parts.append(svg.path(trace + floor, area))
        self.parts.append(svg.path(trace, style))
        self.labels.avoid_line(pixels, name)

    def dots(self, points: Sequence[Point], series: int, style: str = "", among: int = 0) -> None:
        """`among` counts the dots of all series. Only a great many are thinned."""
        among, pixels = among or len(points), [self.at(*point) for point in dict.fromkeys(points)]
        if len(pixels) > MOST_SHAPED:
            pixels = list({grain(*pixel): pixel for pixel in pixels}.values())
        self.parts.append(marks(pixels, series, among, style))
        self.labels.avoid_dots(pixels)

    def ring(self, point: Point, style: str) -> None:
        x, y = self.at(*point)
        self.parts.append(svg.circle(x, y, 8, style))
        self.labels.reserve((x - 7, y - 7, x + 7, y + 7))
        self.labels.ringed.append((x, y))

    def label(self, points: Sequence[Point], words: str, style: str = "") -> None:
        self.labels.place([self.at(*point) for point in points], words, style)

    def drawing(self) -> Drawing:
        return Drawing("".join(self.parts + self.labels.written), PLOT_WIDTH, self.height)


def marks(pixels: Sequence[Point], series: int, among: int = 1, style: str = "") -> str:
    shape, filling = (SHAPES[series], "") if among <= MOST_LARGE else CROWDED[series]
    if among > MOST_SHAPED and not series:
        shape = "m-1-1h2v2h-2z"
    trace = "".join(f"M{svg.number(x)} {svg.number(y)}{shape}" for x, y in pixels)
    return svg.path(trace, svg.styled(f"dot series-{series}", filling, style))


def _fitted(name: str, width: float, most_lines: int) -> str:
    """A name wrapped, and if need be cut, to fit an axis. A number is never either."""
    if not name.strip("0123456789.,e−"):
        return name
    lines = svg.wrap(name, width)
    return "\n".join(lines[:most_lines]).rstrip() + "…" * (len(lines) > most_lines)


def _width(label: str) -> float:
    return max(map(svg.width_of, label.split("\n")))


def _thinned(points: Sequence[Point], axis: Axis, width: float) -> list[Point]:
    """Of the points in one column of pixels, keep the first, the last and the extremes."""
    kept: list[Point] = []
    start = 0
    while start < len(points):
        edge = axis.share(points[start][0]) + 1 / width
        end = bisect_right(points, edge, start + 1, key=lambda point: axis.share(point[0]))
        heights = list(map(itemgetter(1), points[start:end]))
        wanted = {0, len(heights) - 1, heights.index(min(heights)), heights.index(max(heights))}
        kept += [points[start + index] for index in sorted(wanted)]
        start = end
    return kept
