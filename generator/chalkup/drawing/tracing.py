"""Following a function across a range: where it bends, peaks, jumps, ends or runs off."""

import math
from bisect import bisect_left, insort
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from chalkup.drawing.svg import Point

Span = tuple[float, float]
Height = Callable[[float], float | None]  # None where the function is undefined

GRID = 48
MOST_WHOLES = 200  # a shorter range is tried at each whole number, where some functions live
MOST_SAMPLES = 20_000
MOST_LANDMARKS = 40
HUGE = 1e200
# As shares of the range's width:
HALF_A_PIXEL, FINEST, AROUND_A_POLE = 1 / 600, 1e-10, 0.03
FAINT = 1 / 400  # of the height: less than this cannot be seen


class Trace(NamedTuple):
    runs: list[list[Point]]  # each is unbroken
    poles: list[float]
    window: Span | None  # the heights worth showing, if it has any


def grid(low: float, high: float) -> list[float]:
    """It is uneven, so that no wave keeps in step with it."""
    shares = ((at + 0.3 * math.sin(at * at)) / GRID for at in range(1, GRID))
    return [low, *(low + (high - low) * share for share in shares), high]


def landmarks(gauges: Callable[[float], Sequence[float]], low: float, high: float) -> list[float]:
    """Where any of some gauges passes zero, and halfway between each two such places."""
    xs, found = grid(low, high), set[float]()
    readings = list(map(gauges, xs))
    for which, column in enumerate(zip(*readings, strict=True)):
        known = [(x, value) for x, value in zip(xs, column, strict=True) if not math.isnan(value)]
        for (a, before), (b, after) in pairwise(known):
            if (before < 0) == (after < 0) or len(found) >= MOST_LANDMARKS:
                continue
            middle = a + (b - a) * before / (before - after)  # enough, if the gauge is straight
            while a < middle < b and b - a > FINEST * (high - low):
                if not abs(reading := gauges(middle)[which]) > 1e-12 * abs(before - after):
                    break
                a, b = (middle, b) if (reading < 0) == (before < 0) else (a, middle)
                middle = (a + b) / 2
            found.add(float(f"{middle:.12g}"))
    return [*found, *((a + b) / 2 for a, b in pairwise(sorted(found)))]


def trace(height: Height, ends: Span, hints: Iterable[float], window: Span | None = None) -> Trace:
    """`hints` are places to be sure to look at. `window` is the heights shown, if they are set."""
    low, high = ends
    wholes = range(math.ceil(low), math.floor(high) + 1) if high - low <= MOST_WHOLES else [0]
    tracer = _Tracer(height, low, high)
    for x in (*grid(low, high), *map(float, wholes), *hints):
        if low <= x <= high:
            tracer.sample(x)
    for _ in range(2):  # the closer look may show more
        tracer.find_edges()
        tracer.find_summits()
        if not (shown := window or tracer.window()):
            return Trace([], [], None)
        tracer.follow_bends(shown)
    cuts = tracer.find_jumps(shown or ends)
    return Trace(list(tracer.runs(cuts)), tracer.poles, window or tracer.window())


class _Tracer:
    def __init__(self, height: Height, low: float, high: float) -> None:
        self.height, self.low, self.high, self.width = height, low, high, high - low
        self.xs: list[float] = []
        self.ys: dict[float, float | None] = {}
        self.poles: list[float] = []
        self._climbed: set[float] = set()

    @property
    def _is_spent(self) -> bool:
        return len(self.xs) >= MOST_SAMPLES

    def _at(self, x: float) -> float | None:
        y = self.height(x) if self.low <= x <= self.high else None
        return None if y is None else max(-HUGE, min(HUGE, y))

    def sample(self, x: float) -> float | None:
        if x not in self.ys:
            self.ys[x] = self._at(x)
            insort(self.xs, x)
        return self.ys[x]

    def _middle(self, a: float, b: float, least: float = FINEST) -> float | None:
        """Between two places, if they can still be told apart."""
        middle, has_room = (a + b) / 2, abs(b - a) > least * self.width
        return middle if has_room and a != middle != b and not self._is_spent else None

    def _points(self) -> list[Point]:
        return [(x, y) for x in self.xs if (y := self.ys[x]) is not None]

    def _test_for_pole(self, x: float) -> None:
        """Near a pole, each step a hundred times closer gains as much height as the last did."""
        if any(abs(x - pole) < 1e-6 * self.width for pole in self.poles):
            return
        for side in (-1, 1):
            far, near, nearest = (self._at(x + side * d * self.width) for d in (1e-4, 1e-6, 1e-8))
            if far is None or near is None or nearest is None:
                continue
            gain = abs(nearest - near)
            if abs(nearest) == HUGE or gain > max(0.9 * abs(near - far), 1e-6 * abs(near)):
                insort(self.poles, x)
                return

    def find_edges(self) -> None:
        """Of the stretches where the function is defined."""
        for a, b in list(pairwise(self.xs)):
            if (self.ys[a] is None) != (self.ys[b] is None):
                inside, outside = (b, a) if self.ys[a] is None else (a, b)
                beside = inside + math.copysign(FINEST * self.width / 2, outside - inside)
                if a < beside < b and self.sample(beside) is None:  # as at each whole number
                    outside = beside
                while (middle := self._middle(inside, outside)) is not None:
                    is_out = self.sample(middle) is None
                    inside, outside = (inside, middle) if is_out else (middle, outside)
                self._test_for_pole(inside)

    def find_summits(self) -> None:
        """Climb from each sample that is above, or below, both its neighbours."""
        if not (heights := sorted(y for _, y in self._points())):
            return
        usual, tenth = heights[len(heights) // 2], len(heights) // 10
        spread = max(heights[-1 - tenth] - heights[tenth], 1e-9 * abs(usual))
        for run in list(self.runs(())):
            for before, top, after in zip(run, run[1:], run[2:], strict=False):
                sign = 1 if top[1] > before[1] else -1
                is_summit = top[1] != before[1] and sign * (top[1] - after[1]) >= 0
                if is_summit and top[0] not in self._climbed:
                    self._climb([before, after], top, sign, usual, spread)

    def _climb(
        self, sides: list[Point], top: Point, sign: int, usual: float, spread: float
    ) -> None:
        while max(abs(top[1] - y) for _, y in sides) > 1e-3 * max(spread, abs(top[1] - usual)):
            wider = int(sides[1][0] - top[0] > top[0] - sides[0][0])
            x = self._middle(top[0], sides[wider][0])
            if x is None or (y := self.sample(x)) is None:
                self._test_for_pole(top[0] if x is None else x)
                break
            if sign * y > sign * top[1]:
                sides[1 - wider], top = top, (x, y)
            else:
                sides[wider] = x, y
        self._climbed.add(top[0])

    def window(self) -> Span | None:
        """Every height but those close to a pole."""
        reach = self.width * min(AROUND_A_POLE, 0.1 / max(1, len(self.poles)))
        points = self._points()
        edges = [pole + side * reach for pole in self.poles for side in (-1, 1)]
        heights = [y for y in map(self._at, edges) if y is not None]
        for x, y in points:
            after = bisect_left(self.poles, x - reach)
            if after == len(self.poles) or self.poles[after] > x + reach:
                heights.append(y)
        heights = heights or [y for _, y in points]
        return (min(heights), max(heights)) if heights else None

    def _seen(self, window: Span) -> Callable[[float], float]:
        """The height at a sample, as a share of the window's, and squeezed when far outside it."""
        low, high = window
        size = max(high - low, 1e-9 * abs(high)) or 1

        def seen(x: float) -> float:
            y = self.ys[x]
            return math.nan if y is None else math.asinh((y - (low + high) / 2) / size)

        return seen

    def follow_bends(self, window: Span) -> None:
        """Halve each step whose middle may be off the straight line."""
        seen, waiting = self._seen(window), deque(self.xs)
        while waiting:
            if not 0 < (at := bisect_left(self.xs, waiting.popleft())) < len(self.xs) - 1:
                continue
            a, b, c = self.xs[at - 1 : at + 2]
            bend = abs((seen(c) - seen(b)) / (c - b) - (seen(b) - seen(a)) / (b - a))
            for left, right in ((a, b), (b, c)):
                is_rough = bend * (right - left) > 4 * FAINT
                if is_rough and (middle := self._middle(left, right, HALF_A_PIXEL)) is not None:
                    self.sample(middle)
                    waiting += (left, middle, right)

    def find_jumps(self, window: Span) -> set[float]:
        """The samples after which the line breaks: a rise that no halving makes small."""
        seen, cuts = self._seen(window), set()
        for a, b in list(pairwise(self.xs)):
            if self._is_spent and abs(seen(b) - seen(a)) > 1:
                cuts.add(a)  # it cannot be told from a pole
            is_close = b - a <= HALF_A_PIXEL * self.width
            while is_close and not self._is_spent and abs(seen(b) - seen(a)) > FAINT:
                if (middle := self._middle(a, b)) is None:
                    cuts.add(a)
                    self._test_for_pole(a)
                    break
                self.sample(middle)
                left, right = abs(seen(middle) - seen(a)), abs(seen(b) - seen(middle))
                if abs(left - right) < 0.1 * abs(seen(b) - seen(a)) and left + right < 0.5:
                    break  # it is merely steep
                a, b = (a, middle) if left > right else (middle, b)
        return cuts

    def runs(self, cuts: Container[float]) -> Iterator[list[Point]]:
        run: list[Point] = []
        for x in self.xs:
            if (y := self.ys[x]) is not None:
                run.append((x, y))
            if run and (y is None or x in cuts or x == self.high):
                yield run
                run = []
