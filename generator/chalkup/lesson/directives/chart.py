"""`chart`."""

from chalkup.data.classification import Classification
from chalkup.drawing.bars import MOST_LABELLED, Bar, draw_bars
from chalkup.drawing.chart import Callout, Chart, Series, draw_chart
from chalkup.drawing.plot import SHAPES
from chalkup.drawing.scales import Axis, category_axis, numeric_axis
from chalkup.drawing.svg import Drawing
from chalkup.expressions.values import UNDEFINED, Value
from chalkup.lesson.directives.view import Figure, View, coordinate, sentence
from chalkup.numbers.number import Number
from chalkup.source.faults import Fault, located

KEYS = ("type", "x", "y", "labels", "format")
TYPES = ("bar", "line", "step", "scatter")
MOST_DESCRIBED = MOST_CALLOUTS = 12

Heights = dict[str, list[float | None]]


def chart(view: View) -> Figure:
    data, keys = view.data, view.keys
    x = view.field(keys["x"]) if "x" in keys else data.key
    fields = list(dict.fromkeys(view.field(node) for node in keys["y"].items()))
    if not 0 < len(fields) <= len(SHAPES):
        raise Fault(f"`y` takes from 1 to {len(SHAPES)} columns", "", keys["y"].span)
    view.need_drawn([x, *fields], listed_rows_only=True)
    is_numeric = all(isinstance(v, Number) or v is UNDEFINED for v in data.column(x).values)
    kind = keys["type"].one_of(TYPES, "a type of chart") if "type" in keys else TYPES[is_numeric]
    with located(keys["y"].span):
        heights = {field: list(map(_height, data.column(field).values)) for field in fields}
    if all(height is None for column in heights.values() for height in column):
        raise Fault("these columns hold no numbers to draw", "", keys["y"].span)
    y_title = view.heading(fields[0]) if len(fields) == 1 else ""
    if kind == "bar":
        drawing = _bars(view, x, heights, y_title)
    else:
        drawing = _points(view, kind, x, is_numeric, heights, y_title)
    return Figure(drawing, _description(view, x, heights), view.costs_if_highlighted())


def _height(value: Value) -> float | None:
    return None if value is UNDEFINED or value == "" else coordinate(value)


def _names(view: View, x: str) -> list[str]:
    return [view.shown(position, x) for position in range(len(view.data))]


def _bars(view: View, x: str, heights: Heights, y_title: str) -> Drawing:
    def bar(position: int, field: str, height: float) -> Bar:
        label = (
            view.shown(position, field) if len(view.data) * len(heights) <= MOST_LABELLED else ""
        )
        return Bar(height, label, view.highlight.covers(position, field))

    series = [
        (
            view.heading(field),
            [None if h is None else bar(row, field, h) for row, h in enumerate(column)],
        )
        for field, column in heights.items()
    ]
    return draw_bars(_names(view, x), series, view.heading(x), y_title)


def _points(
    view: View, kind: str, x: str, is_numeric: bool, heights: Heights, y_title: str
) -> Drawing:
    xs: list[float | None] = list(range(len(view.data)))
    if is_numeric:
        xs = list(map(_height, view.data.column(x).values))
    series, callouts = [], []
    for field, column in heights.items():
        placed = {
            row: (a, b)
            for row, (a, b) in enumerate(zip(xs, column, strict=True))
            if a is not None and b is not None
        }
        points = sorted(placed.values(), key=lambda point: point[0])
        series.append(Series(view.heading(field), points, view.highlight.names_column(field)))
        marked = [
            row
            for row in view.highlight.rows()
            if row in placed and view.highlight.covers(row, field)
        ]
        callouts += [
            Callout(placed[row], view.shown(row, field), True) for row in marked[:MOST_CALLOUTS]
        ]
    everything = [point for one in series for point in one.points]
    if not everything:
        raise Fault("no row has a number for both `x` and `y`")
    if is_numeric:
        x_axis = _axis(view.heading(x), [point[0] for point in everything], from_zero=False)
    else:
        x_axis = category_axis(view.heading(x), _names(view, x))
    y_axis = _axis(y_title, [point[1] for point in everything], from_zero=kind != "scatter")
    if kind == "step" and x == "threshold" and isinstance(view.data, Classification):
        kind = "back-step"  # a threshold between two scores acts as the higher one does
    return draw_chart(Chart(kind, x_axis, y_axis, series, callouts))


def _axis(title: str, values: list[float], from_zero: bool) -> Axis:
    low, high = min(values), max(values)
    if from_zero and 0 < low < 0.7 * high:
        low = 0
    return numeric_axis(title, low, high, all(value == int(value) for value in values))


def _description(view: View, x: str, heights: Heights) -> str:
    words, parts = view.words, []
    for field, column in heights.items():
        rows = [row for row, height in enumerate(column) if height is not None]
        if len(rows) > MOST_DESCRIBED:
            ranked = [(column[row] or 0, row) for row in rows]
            low, high = min(ranked)[1], max(ranked)[1]
            listed = words(
                "range", count=len(rows), low=view.shown(low, field), high=view.shown(high, field)
            )
        else:
            listed = "; ".join(f"{view.shown(row, x)}: {view.shown(row, field)}" for row in rows)
        parts.append(
            sentence(words("series", y=view.heading(field), x=view.heading(x), values=listed))
        )
    return " ".join(parts)
