"""A plot that keeps its size and its axes as a slider moves, so that only its contents change."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from chalkup.document.nodes import Drawing, Room
from chalkup.drawing.plot import Plot
from chalkup.drawing.scales import Axis, numeric_axis
from chalkup.drawing.svg import Measured, Point

MOST_DWARFED = 25  # a state that would shrink more than this on a shared axis keeps its own


class Frame(NamedTuple):
    """The arguments of a `Plot`."""

    x: Axis
    y: Axis
    height: float
    legend: Sequence[tuple[str, str]] = ()
    spare: Point = (0, 0)


def measure(frame: Frame, fill: Callable[[Plot], None]) -> Measured:
    def draw(room: Room) -> Drawing:
        shared = frame._replace(x=_shared(frame.x, "x", room), y=_shared(frame.y, "y", room))
        plot = Plot(*shared)
        if left_over := room["plot"] - plot.height:
            plot = Plot(*shared._replace(height=frame.height + left_over))
        fill(plot)
        return plot.drawing()

    needs: Room = {"plot": Plot(*frame).height}
    for name, axis in (("x", frame.x), ("y", frame.y)):
        if extent := axis.extent:  # the room is the largest of each need
            needs |= {(name, "below"): -extent.low, (name, "above"): extent.high}
            needs[name, "fractions"] = not extent.whole
    return Measured(needs, draw)


def _shared(axis: Axis, name: str, room: Room) -> Axis:
    if not (own := axis.extent):
        return axis
    low, high, whole = -room[name, "below"], room[name, "above"], not room[name, "fractions"]
    if own == (low, high, whole) or 0 < MOST_DWARFED * (own.high - own.low) < high - low:
        return axis
    return numeric_axis(axis.title, low, high, whole).written(axis.style)
