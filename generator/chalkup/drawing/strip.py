"""Cases along the score axis: one tile each while they fit, and a histogram after that."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from chalkup.document.nodes import Drawing, Room
from chalkup.drawing import svg
from chalkup.drawing.scales import Axis
from chalkup.drawing.svg import PLOT_WIDTH, Measured

LEFT, RIGHT = 20, PLOT_WIDTH - 20
TILE_WIDTH, TILE_HEIGHT = 28, 21
MOST_STACKED, MOST_TILES = 5, 60
BIN, HISTOGRAM_HEIGHT = 9, 70


class Side(NamedTuple):
    """One class on one side of the threshold."""

    label: str  # such as TP
    flagged: bool
    wrong: bool
    computed: bool


class Cases(NamedTuple):
    """Those of one class that share a score."""

    score: float
    many: int
    side: Side
    computed: bool


class Lane(NamedTuple):
    name: str
    cases: Sequence[Cases]
    tallies: Sequence[tuple[str, bool]]  # such as ("FN 1", highlighted), from left to right


class Cut(NamedTuple):
    score: float
    label: str
    computed: bool


Placed = list[tuple[float, Cases]]  # with how far across each is
Shapes = tuple[float, str]  # their height, and the shapes themselves standing on y = 0


def measure_strip(axis: Axis, lanes: Sequence[Lane], cut: Cut | None) -> Measured:
    edge = _across(axis, cut.score) if cut else LEFT
    placed = [[(_across(axis, cases.score), cases) for cases in lane.cases] for lane in lanes]
    heights, shapes = zip(*(_tiles(placed) or _histograms(placed, edge)), strict=True)
    named = [lane._replace(cases=()) for lane in lanes]  # a slider keeps every state's
    return Measured(dict(enumerate(heights)), partial(_draw, axis, named, shapes, cut, edge))


def _across(axis: Axis, score: float) -> float:
    return LEFT + axis.share(score) * (RIGHT - LEFT)


def _draw(
    axis: Axis,
    lanes: Sequence[Lane],
    shapes: Sequence[str],
    cut: Cut | None,
    edge: float,
    room: Room,
) -> Drawing:
    parts, y = [], 22.0 if cut else 0.0
    if cut:
        parts.append(_centred(edge, 13, cut.label, "computed" if cut.computed else "strong"))
        parts.append(svg.path(f"M{svg.number(edge - 5)} 18h10l-5 6z", "pointer"))
    for number, lane in enumerate(lanes):
        parts += _lane_heading(lane, y + 17)
        top = y + 25
        y = top + room[number]
        if cut:
            parts.append(svg.rect(edge, top, PLOT_WIDTH - edge, y - top, "band"))
            parts.append(svg.path(svg.segment(edge, top, edge, y), "rule"))
        parts.append(svg.path(svg.segment(0, y, PLOT_WIDTH, y), "axis"))
        parts.append(f'<g transform="translate(0 {svg.number(y)})">{shapes[number]}</g>')
    for score, label in axis.spaced(RIGHT - LEFT, across=True):
        x = _across(axis, score)
        parts.append(svg.path(svg.segment(x, y, x, y + 4), "axis"))
        parts.append(_centred(x, y + 19, label, "small"))
    parts.append(_centred(PLOT_WIDTH / 2, y + 39, axis.title, "head"))
    return Drawing("".join(parts), PLOT_WIDTH, y + 44)


def _centred(x: float, y: float, words: str, style: str) -> str:
    half = svg.width_of(words) / 2
    return svg.text(min(max(x, half), PLOT_WIDTH - half), y, words, f"mid {style}")


def _lane_heading(lane: Lane, y: float) -> list[str]:
    parts, right = [svg.text(0, y, lane.name, "head")], PLOT_WIDTH - 6.0
    for tally, computed in reversed(lane.tallies):
        width = svg.width_of(tally)
        if computed:
            parts.append(svg.rect(right - width - 4, y - 14, width + 8, 19, "mark"))
        parts.append(svg.text(right - width / 2, y, tally, svg.styled("mid", computed=computed)))
        right -= width + 14
    return parts


def _tiles(lanes: list[Placed]) -> list[Shapes]:
    """Each case on the lowest level where it is clear of the others. Empty if they don't fit."""
    drawn: list[Shapes] = []
    for placed in lanes:
        if len(placed) > MOST_TILES or sum(cases.many for _, cases in placed) > MOST_TILES:
            return []
        ends: list[float] = []  # the rightmost tile on each level
        tiles = ""
        for x, cases in (entry for entry in sorted(placed) for _ in range(entry[1].many)):
            level = next((i for i, end in enumerate(ends) if x - end > TILE_WIDTH + 1), len(ends))
            ends[level : level + 1] = [x]
            tiles += _tile(x, -6 - level * (TILE_HEIGHT + 2), cases)
        if len(ends) > MOST_STACKED:
            return []
        drawn.append((max(1, len(ends)) * (TILE_HEIGHT + 2) + 12, tiles))
    return drawn


def _tile(x: float, bottom: float, cases: Cases) -> str:
    left, top, side = x - TILE_WIDTH / 2, bottom - TILE_HEIGHT, cases.side
    glow = svg.rect(left - 3, top - 3, TILE_WIDTH + 6, TILE_HEIGHT + 6, "mark")
    tile = svg.rect(left, top, TILE_WIDTH, TILE_HEIGHT, svg.styled("tile", wrong=side.wrong))
    style = svg.styled("mid strong", reversed=side.wrong, computed=cases.computed)
    return (glow if cases.computed else "") + tile + svg.text(x, bottom - 6, side.label, style)


def _histograms(lanes: list[Placed], edge: float) -> list[Shapes]:
    binned = [_binned(placed, edge) for placed in lanes]
    tallest = max(count for bins in binned for _, count, _ in bins)
    drawn: list[Shapes] = []
    for bins in binned:
        bars = ""
        for x, count, sample in bins:
            rise = max(1.0, HISTOGRAM_HEIGHT * count / tallest)
            style = svg.styled("bin", wrong=sample.side.wrong, computed=sample.computed)
            bars += svg.rect(x + 0.5, -rise, BIN - 1, rise, style)
        drawn.append((HISTOGRAM_HEIGHT + 6, bars))
    return drawn


def _binned(placed: Placed, edge: float) -> list[tuple[float, int, Cases]]:
    """Bins start at the threshold, so that none holds cases from both sides of it."""
    counts: Counter[int] = Counter()
    samples: dict[int, Cases] = {}
    for x, cases in placed:
        index = int((x - edge) // BIN)
        index = max(index, 0) if cases.side.flagged else min(index, -1)
        counts[index] += cases.many
        if cases.computed or index not in samples:
            samples[index] = cases
    return [(edge + index * BIN, count, samples[index]) for index, count in counts.items()]
