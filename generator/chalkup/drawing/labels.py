"""Labels inside a plot, placed clear of each other and, where possible, of its lines."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product

from chalkup.drawing import svg
from chalkup.drawing.svg import Point

Area = tuple[float, float, float, float]  # left, top, right, bottom
GRAIN = 4  # pixels; the grid on which ink is remembered
HEIGHT = 14
MISLEADING = 1000  # the cost of a spot that would be read as another point's; more than any ink


class Labels:
    def __init__(self, bounds: Area) -> None:
        self.bounds = bounds
        self.written: list[str] = []
        self._ink: dict[tuple[int, int], str] = {}  # with the name of the line that it belongs to
        self._taken: list[Area] = []
        self.ringed: list[Point] = []

    def avoid_line(self, pixels: Sequence[Point], name: str) -> None:
        for (x1, y1), (x2, y2) in pairwise(pixels):
            steps = max(1, int(math.hypot(x2 - x1, y2 - y1) / 3))
            for step in range(steps + 1):
                self._ink[grain(x1 + (x2 - x1) * step / steps, y1 + (y2 - y1) * step / steps)] = (
                    name
                )

    def avoid_dots(self, pixels: Iterable[Point]) -> None:
        self._ink |= {grain(*pixel): "" for pixel in pixels}

    def avoid_area(self, area: Area) -> None:
        self._ink |= dict.fromkeys(_grains_in(area), "")

    def reserve(self, area: Area) -> None:
        self._taken.append(area)

    def place(self, pixels: Sequence[Point], words: str, style: str) -> None:
        """Write beside one of the points, where it covers least, or not at all if none is free."""
        best: tuple[float, Area] | None = None
        for reach, area in self._spots(pixels, svg.width_of(words)):
            cost = (
                reach + 10 * len(self._ink_in(area)) + MISLEADING * self._misleads(area, pixels[0])
            )
            best = min(best or (cost, area), (cost, area), key=lambda option: option[0])
            if cost < 10:
                break
        if best:
            self.write(best[1], words, style)

    def place_along(self, start: Point, end: Point, words: str, style: str, below: bool) -> bool:
        """Write along a line, so that there is no doubt which of several the name belongs to."""
        angle = math.atan2(end[1] - start[1], end[0] - start[0])
        cos, sin, half = math.cos(angle), math.sin(angle), int(svg.width_of(words) / 2)
        offset = 11 if below else -9
        options: list[tuple[int, int, float, float, list[Area]]] = []
        for share in (0.5, 0.65, 0.35, 0.8, 0.2, 0.9):
            x = start[0] + (end[0] - start[0]) * share - offset * sin
            y = start[1] + (end[1] - start[1]) * share + offset * cos
            centres = [(x + step * cos, y + step * sin) for step in range(4 - half, half, 8)]
            boxes = [(a - 6, b - 6, a + 6, b + 6) for a, b in centres or [(x, y)]]
            if all(map(self._is_free, boxes)):
                crossed = sum(name != words for box in boxes for name in self._ink_in(box))
                options.append((crossed, len(options), x, y, boxes))
        if options:
            _, _, x, y, boxes = min(options)
            self._taken += boxes
            turn = svg.turned(math.degrees(angle), x, y) if len(words) > 1 else ""
            self.written.append(svg.text(x, y + 4.5, words, svg.styled("mid halo", style), turn))
        return bool(options)

    def write(self, area: Area, words: str, style: str) -> None:
        if self._is_free(area):
            self.reserve(area)
            x, y = (area[0] + area[2]) / 2, area[3] - 2.5
            self.written.append(svg.text(x, y, words, svg.styled("mid halo", style)))

    def write_upwards(self, foot: Point, words: str, style: str) -> None:
        x, y = foot
        self.reserve((x - HEIGHT / 2, y - svg.width_of(words), x + HEIGHT / 2, y))
        turn = svg.turned(-90, x, y)
        self.written.append(svg.text(x, y + 4.5, words, svg.styled("halo", style), turn))

    def write_clear_above(self, foot: Point, words: str, style: str) -> None:
        """As low as nothing is in the way, with a line down to its `foot` if that is far."""
        (x, y), width = foot, svg.width_of(words)
        left = min(max(x - width / 2, self.bounds[0]), self.bounds[2] - width)
        for bottom in range(int(y), int(self.bounds[1]) + HEIGHT, -2):
            area = left, bottom - HEIGHT, left + width, bottom
            if self._is_free(area) and not self._ink_in(area):
                if y - bottom > 6:
                    self.written.append(svg.path(svg.segment(x, y, x, bottom), "thin"))
                self.write(area, words, style)
                return

    def _spots(self, pixels: Sequence[Point], width: float) -> Iterator[tuple[int, Area]]:
        for reach, (x, y) in product((8, 16), pixels):
            tops = (y + reach - 3, y - reach - 11, y - HEIGHT / 2)
            for top, left in product(tops, (x + reach, x - reach - width, x - width / 2)):
                area = (left, top, left + width, top + HEIGHT)
                if self._is_free(area) and not _overlap(area, (x - 3, y - 3, x + 3, y + 3)):
                    yield reach, area

    def _misleads(self, area: Area, own: Point) -> bool:
        """Whether a ringed point's label would be about as near to another ring as to its own."""
        if own not in self.ringed:
            return False
        reach = _gap(area, own) + GRAIN
        return any(_gap(area, at) < reach and math.dist(at, own) > GRAIN for at in self.ringed)

    def _is_free(self, area: Area) -> bool:
        left, top, right, bottom = self.bounds
        inside = left <= area[0] and top <= area[1] and area[2] <= right and area[3] <= bottom
        return inside and not any(_overlap(area, other) for other in self._taken)

    def _ink_in(self, area: Area) -> list[str]:
        return [self._ink[cell] for cell in self._ink.keys() & _grains_in(area)]


def area_between(corner: Point, opposite: Point) -> Area:
    (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
    return left, top, right, bottom


def grain(x: float, y: float) -> tuple[int, int]:
    return int(x // GRAIN), int(y // GRAIN)


def _grains_in(area: Area) -> Iterator[tuple[int, int]]:
    (left, top), (right, bottom) = grain(*area[:2]), grain(*area[2:])
    return product(range(left, right + 1), range(top, bottom + 1))


def _gap(area: Area, point: Point) -> float:
    (left, top, right, bottom), (x, y) = area, point
    return math.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom))


def _overlap(a: Area, b: Area) -> bool:
    return a[0] < b[2] + 2 and b[0] < a[2] + 2 and a[1] < b[3] + 1 and b[1] < a[3] + 1
