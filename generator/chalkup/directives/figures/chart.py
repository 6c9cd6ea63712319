"""`chart`."""

from typing import Annotated

from chalkup.data.table import Field, Row
from chalkup.directives.framing.figure import Picture, figure
from chalkup.directives.framing.highlight import NOTHING, Highlight
from chalkup.directives.framing.view import View, coordinate, sentence
from chalkup.directives.keys import one_of
from chalkup.document.nodes import Drawing
from chalkup.drawing.bars import MOST_LABELLED, Bar, draw_bars
from chalkup.drawing.chart import Callout, Chart, Series, draw_chart
from chalkup.drawing.plot import SHAPES
from chalkup.drawing.scales import Axis, category_axis, numeric_axis
from chalkup.expressions.values import UNDEFINED, Value
from chalkup.numbers.number import Number
from chalkup.source.faults import Fault

TYPES = ("bar", "line", "step", "scatter")
MOST_DESCRIBED = MOST_CALLOUTS = 12
WORDS = {"series": "{y} by {x}: {values}.", "range": "{count} values from {low} to {high}"}
Heights = dict[Field, list[float | None]]


@figure("Chart", words=WORDS)
def chart(
    view: View,
    y: list[Field],
    x: Field | None = None,
    type_: Annotated[str, one_of(TYPES, "a type of chart")] = "",
    highlight: Highlight = NOTHING,
) -> Picture:
    data, x = view.data, x or view.data.key
    if not 0 < len(y) <= len(SHAPES):
        raise Fault(f"`y` takes from 1 to {len(SHAPES)} columns")
    highlight.need_drawn([field.name for field in (x, *y)], listed_by=view)
    kind = type_ or ("line" if _is_numeric(view, x) else "bar")
    heights = {field: list(map(_height, data.column(field).values)) for field in y}
    if all(height is None for column in heights.values() for height in column):
        raise Fault("the columns under `y` hold no numbers to draw")
    y_title = view.heading(y[0]) if len(y) == 1 else ""
    if kind == "bar":
        drawing = _bars(view, x, heights, y_title, highlight)
    else:
        drawing = _points(view, kind, x, heights, y_title, highlight)
    return Picture(drawing, _description(view, x, heights), highlight.costs_remarks(view))


def _is_numeric(view: View, field: Field) -> bool:
    values = view.data.column(field).values
    return all(isinstance(value, Number) or value is UNDEFINED or value == "" for value in values)


def _height(value: Value) -> float | None:
    return None if value is UNDEFINED or value == "" else coordinate(value)


def _names(view: View, x: Field) -> list[str]:
    return [view.shown(row, x) for row in view.data.rows()]


def _bars(view: View, x: Field, heights: Heights, y_title: str, highlight: Highlight) -> Drawing:
    is_labelled = len(view.data) * len(heights) <= MOST_LABELLED

    def bar(row: Row, field: Field, height: float | None) -> Bar | None:
        if height is None:
            return None
        label = view.shown(row, field) if is_labelled else ""
        return Bar(height, label, highlight.covers(row, field.name))

    series = []
    for field, column in heights.items():
        rows = zip(view.data.rows(), column, strict=True)
        series.append((view.heading(field), [bar(row, field, height) for row, height in rows]))
    return draw_bars(_names(view, x), series, view.heading(x), y_title)


def _points(
    view: View, kind: str, x: Field, heights: Heights, y_title: str, highlight: Highlight
) -> Drawing:
    data, is_numeric = view.data, _is_numeric(view, x)
    xs = list(map(_height, data.column(x).values)) if is_numeric else list(range(len(data)))
    across = {at: place for at, place in enumerate(xs) if place is not None}
    order = _left_to_right(view, x, across)
    series, callouts = [], []
    for field, column in heights.items():
        placed = {at: (across[at], up) for at in order if (up := column[at]) is not None}
        is_marked = highlight.names_column(field.name)
        series.append(Series(view.heading(field), list(placed.values()), is_marked))
        marked = [
            r for r in highlight.rows() if r.listed in placed and highlight.covers(r, field.name)
        ]
        callouts += [
            Callout(placed[row.listed], view.shown(row, field), True)
            for row in marked[:MOST_CALLOUTS]
        ]
    if not (everything := [point for one in series for point in one.points]):
        raise Fault("no row has a number for both `x` and `y`")
    if is_numeric:
        x_axis = _axis(view.heading(x), [point[0] for point in everything], from_zero=False)
    else:
        x_axis = category_axis(view.heading(x), _names(view, x))
    y_axis = _axis(y_title, [point[1] for point in everything], from_zero=kind != "scatter")
    if kind == "step" and x.name == "threshold" and data.classification:
        kind = "back-step"  # a threshold between two scores acts as the higher one does
    return draw_chart(Chart(kind, x_axis, y_axis, series, callouts))


def _left_to_right(view: View, x: Field, across: dict[int, float]) -> list[int]:
    """Rows that share an `x` come in the order in which the line passes through them."""
    data, order = view.data, list(across)
    if x is not data.key and all(isinstance(key, Number) for key in data.row_keys()):
        order.sort(key=[coordinate(key) for key in data.row_keys()].__getitem__)
    if order and across[order[0]] > across[order[-1]]:
        order.reverse()
    return sorted(order, key=across.__getitem__)


def _axis(title: str, values: list[float], from_zero: bool) -> Axis:
    low, high = min(values), max(values)
    if from_zero and 0 < low < 0.7 * high:
        low = 0
    return numeric_axis(title, low, high, all(value == int(value) for value in values))


def _description(view: View, x: Field, heights: Heights) -> str:
    data, words, parts = view.data, view.words, []
    for field, column in heights.items():
        drawn = [(height, at) for at, height in enumerate(column) if height is not None]
        if len(drawn) > MOST_DESCRIBED:
            low, high = (view.shown(Row(data, at), field) for _, at in (min(drawn), max(drawn)))
            listed = words("range", count=len(drawn), low=low, high=high)
        else:
            rows = (Row(data, at) for _, at in drawn)
            listed = "; ".join(f"{view.shown(row, x)}: {view.shown(row, field)}" for row in rows)
        about = words("series", y=view.heading(field), x=view.heading(x), values=listed)
        parts.append(sentence(about))
    return " ".join(parts)
