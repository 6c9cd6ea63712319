"""Cases along the score axis: one tile each while they fit, and a histogram after that."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from chalkup.figures import svg
from chalkup.figures.scales import Axis
from chalkup.figures.svg import PLOT_WIDTH, Drawing, Room

LEFT, RIGHT = 20, PLOT_WIDTH - 20
TILE_WIDTH, TILE_HEIGHT = 28, 21
MOST_STACKED, MOST_TILES = 5, 60
BIN, HISTOGRAM_HEIGHT = 9, 70


class Cases(NamedTuple):
    """Those of one class that share a score."""

    score: float
    many: int
    outcome: str  # such as TP
    flagged: bool
    wrong: bool
    computed: bool


class Lane(NamedTuple):
    name: str
    cases: Sequence[Cases]
    tallies: Sequence[tuple[str, bool]]  # such as ("FN 1", highlighted), from left to right


class Cut(NamedTuple):
    score: float
    label: str
    computed: bool


def draw_strip(axis: Axis, lanes: Sequence[Lane], cut: Cut | None, room: Room) -> Drawing:
    def x_of(score: float) -> float:
        return LEFT + axis.share(score) * (RIGHT - LEFT)

    stacks = [
        _stacked([(x_of(c.score), c) for c in lane.cases[: MOST_TILES + 1]]) for lane in lanes
    ]
    as_tiles = all(stack is not None for stack in stacks)
    edge = x_of(cut.score) if cut else LEFT
    bins = (
        []
        if as_tiles
        else [_binned([(x_of(c.score), c) for c in lane.cases], edge) for lane in lanes]
    )
    tallest = max((count for lane in bins for count in lane.values()), default=1)

    parts, y = [], 22.0 if cut else 0.0
    if cut:
        half = svg.width_of(cut.label) / 2
        style = "mid computed" if cut.computed else "mid strong"
        parts.append(svg.text(min(max(edge, half), PLOT_WIDTH - half), 13, cut.label, style))
        parts.append(svg.path(f"M{svg.number(edge - 5)} 18h10l-5 6z", "pointer"))
    for index, (lane, stack) in enumerate(zip(lanes, stacks, strict=True)):
        parts += _lane_heading(lane, y + 17)
        levels = max((level for _, level, _ in stack or ()), default=0) + 1
        height = room.fit(
            index, levels * (TILE_HEIGHT + 2) + 12 if as_tiles else HISTOGRAM_HEIGHT + 6
        )
        top, y = y + 25, y + 25 + height
        if cut:
            parts.append(svg.rect(edge, top, PLOT_WIDTH - edge, height, "band"))
            parts.append(svg.path(svg.segment(edge, top, edge, y), "rule"))
        parts.append(svg.path(svg.segment(0, y, PLOT_WIDTH, y), "axis"))
        if as_tiles:
            parts += [
                _tile(x, y - 6 - level * (TILE_HEIGHT + 2), cases)
                for x, level, cases in stack or ()
            ]
        else:
            for (x, style), count in bins[index].items():
                rise = max(1.0, HISTOGRAM_HEIGHT * count / tallest)
                parts.append(svg.rect(x + 0.5, y - rise, BIN - 1, rise, style))
    for score, label in axis.spaced(RIGHT - LEFT, across=True):
        half = svg.width_of(label) / 2
        parts.append(svg.path(f"M{svg.number(x_of(score))} {svg.number(y)}v4", "axis"))
        parts.append(
            svg.text(min(max(x_of(score), half), PLOT_WIDTH - half), y + 19, label, "mid small")
        )
    parts.append(svg.text(PLOT_WIDTH / 2, y + 39, axis.title, "mid head"))
    return Drawing("".join(parts), PLOT_WIDTH, y + 44)


def _lane_heading(lane: Lane, y: float) -> list[str]:
    parts, right = [svg.text(0, y, lane.name, "head")], PLOT_WIDTH - 6.0
    for tally, computed in reversed(lane.tallies):
        width = svg.width_of(tally)
        if computed:
            parts.append(svg.rect(right - width - 4, y - 14, width + 8, 19, "mark"))
        parts.append(svg.text(right - width / 2, y, tally, svg.styled("mid", computed=computed)))
        right -= width + 14
    return parts


def _stacked(placed: list[tuple[float, Cases]]) -> list[tuple[float, int, Cases]] | None:
    """Each case on the lowest level where its tile is clear of the others, if they all fit."""
    if sum(cases.many for _, cases in placed) > MOST_TILES:
        return None
    ends: list[float] = []
    tiles = []
    for x, cases in sorted(placed):
        for _ in range(cases.many):
            level = next((i for i, end in enumerate(ends) if x - end > TILE_WIDTH + 1), len(ends))
            ends[level : level + 1] = [x]
            tiles.append((x, level, cases))
    return tiles if len(ends) <= MOST_STACKED else None


def _binned(placed: list[tuple[float, Cases]], edge: float) -> Counter[tuple[float, str]]:
    """Bins start at the threshold, so that none holds cases from both sides of it."""
    counts: Counter[int] = Counter()
    samples: dict[int, Cases] = {}
    for x, cases in placed:
        index = int((x - edge) // BIN)
        index = max(index, 0) if cases.flagged else min(index, -1)
        counts[index] += cases.many
        if cases.computed or index not in samples:
            samples[index] = cases
    return Counter(
        {(edge + i * BIN, _style(samples[i], "bin")): count for i, count in counts.items()}
    )


def _tile(x: float, bottom: float, cases: Cases) -> str:
    left, top = x - TILE_WIDTH / 2, bottom - TILE_HEIGHT
    glow = (
        svg.rect(left - 3, top - 3, TILE_WIDTH + 6, TILE_HEIGHT + 6, "mark")
        if cases.computed
        else ""
    )
    tile = svg.rect(left, top, TILE_WIDTH, TILE_HEIGHT, _style(cases, "tile"))
    style = svg.styled("mid strong", reversed=cases.wrong, computed=cases.computed)
    return glow + tile + svg.text(x, bottom - 6, cases.outcome, style)


def _style(cases: Cases, shape: str) -> str:
    return svg.styled(shape, wrong=cases.wrong, computed=cases.computed and shape == "bin")
