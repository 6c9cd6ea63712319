"""`chart`."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, NamedTuple, cast

from chalkup.data.table import Field, Row
from chalkup.directives.framing.figure import Picture, figure
from chalkup.directives.framing.highlight import read_highlight
from chalkup.directives.framing.lines import LINE_WORDS, Line, Lines, described, only_on
from chalkup.directives.framing.samples import (
    GROUP_WORDS,
    counts_evenly,
    groups_by,
    looks_of,
    name_of,
    sample_of,
)
from chalkup.directives.framing.view import Remark, View, coordinate, sentence
from chalkup.directives.keys import one_of
from chalkup.document.nodes import Asset
from chalkup.drawing.bars import MOST_LABELLED, Bar, Bars, measure_bars
from chalkup.drawing.chart import Callout, Chart, Series, measure_chart
from chalkup.drawing.plot import SHAPES
from chalkup.drawing.rules import Rule, places_on
from chalkup.drawing.scales import axis_over, category_axis
from chalkup.drawing.svg import Measured
from chalkup.expressions.functions.regression import intercept, slope
from chalkup.expressions.values import UNDEFINED, Value, is_known
from chalkup.numbers.figures import as_decimal
from chalkup.numbers.number import Number
from chalkup.source import nodes as yaml
from chalkup.source.faults import Fault, quote

TYPES = ("bar", "line", "step", "scatter")
MOST_DESCRIBED = MOST_CALLOUTS = 12
WORDS = {
    "series": "{y} by {x}: {values}.",
    "range": "{count} values from {low} to {high}",
    "in_group": "{y} for {group}",
    "fit": "The fitted line has slope {slope} and intercept {intercept}.",
    "fit_of": "{name}: slope {slope}, intercept {intercept}.",
    "empty_cells": "Left out for an empty cell: {count} of {total} points.",
    **LINE_WORDS,
    **GROUP_WORDS,
}


class _Part(NamedTuple):
    """One series: a column, in all the rows or in those of one group."""

    name: str
    field: Field
    rows: Sequence[int]
    heights: Sequence[float | None]  # for every row of the data
    look: int  # which colour, shape and dash
    group: str = ""


@figure("Chart", words=WORDS, assets=[Asset("plots.css")])
def chart(
    view: View,
    y: list[Field],
    x: Field | None = None,
    type_: Annotated[str, one_of(TYPES, "a type of chart")] = "",
    color_by: Field | None = None,
    fit: Annotated[str, one_of(("line", "none"), "a kind of fit")] = "none",
    lines: Lines = (),
    highlight: yaml.Node | None = None,
) -> Picture:
    x, is_fitted = x or view.data.key, fit == "line"
    if not 0 < len(y) <= len(SHAPES):
        raise Fault(f"`y` takes from 1 to {len(SHAPES)} columns")
    made = _Chart(view, x, y, color_by, lines, highlight)
    extras = ["fit"] * is_fitted + ["lines"] * bool(lines)
    made.highlight.need_drawn([*(field.name for field in (x, *y)), *extras], listed_by=view)
    kind = type_ or ("scatter" if is_fitted else "line" if made.is_numeric else "bar")
    if is_fitted and kind == "bar":
        raise Fault("a line is not fitted to bars", "use `type: scatter`")
    if kind == "bar" or not (made.is_numeric or is_fitted):
        only_on(("x", "y"), lines, "`x` is not a scale")
    drawing = made.bars() if kind == "bar" else made.points(kind, is_fitted)
    return Picture(drawing, made.description(), made.remarks + made.highlight.costs_remarks(view))


def _is_gap(value: Value) -> bool:
    return value is UNDEFINED or (isinstance(value, str) and not value)


def _heights(view: View, field: Field) -> list[float | None]:
    return [None if _is_gap(v) else coordinate(v) for v in view.data.column(field).values]


def _parts(view: View, y: list[Field], color_by: Field | None) -> list[_Part]:
    if not color_by:
        every = range(len(view.data))
        return [_Part(view.heading(f), f, every, _heights(view, f), at) for at, f in enumerate(y)]
    if y[1:]:
        raise Fault("with `color-by`, `y` takes one column")
    if len(groups := groups_by(view, color_by)) > len(SHAPES):
        message = f"{quote(color_by.name)} has {len(groups):,} values"
        raise Fault(f"{message}, and a chart tells {len(SHAPES)} apart", "use fewer groups")
    heights = _heights(view, y[0])
    firsts = [rows[0] for rows in groups.values()]
    is_text = isinstance(
        view.data.column(color_by).values[firsts[0]], str
    )  # a bare 0 tells nothing
    prefix = "" if is_text else f"{view.heading(color_by)} = "
    looks = looks_of(view.data, color_by, firsts, len(SHAPES))
    parts = (
        _Part(prefix + name, y[0], rows, heights, look, name)
        for (name, rows), look in zip(groups.items(), looks, strict=True)
    )
    return sorted(parts, key=lambda part: part.look)


class _Chart:
    def __init__(
        self,
        view: View,
        x: Field,
        y: list[Field],
        color_by: Field | None,
        lines: Sequence[Line],
        highlight: yaml.Node | None,
    ) -> None:
        self.view, self.data, self.x, self.lines = view, view.data, x, lines
        self.parts, self.is_grouped = _parts(view, y, color_by), color_by is not None
        if all(height is None for part in self.parts for height in part.heights):
            raise Fault("the columns under `y` hold no numbers to draw")
        groups = [part.group for part in self.parts if color_by]
        self.highlight = read_highlight(highlight, view, groups, ("fit", "lines"))
        self.xs = self.data.column(x).values
        self.is_numeric = all(isinstance(value, Number) or _is_gap(value) for value in self.xs)
        self.titles = {"x": view.heading(x), "y": "" if y[1:] else view.heading(y[0])}
        self.remarks: list[Remark] = []

    def _places(self, repeats: bool) -> tuple[list[int], dict[int, int]]:
        """The row that names each place along an axis of names, and the place of each row.

        Series share a place. If names may repeat, a series takes a new one for each of its rows.
        """
        if repeats and not self.is_grouped:
            return list(range(len(self.data))), {at: at for at in range(len(self.data))}
        series = {at: part.name for part in self.parts for at in part.rows}
        seen: Counter[tuple[str, str]] = Counter()
        firsts: dict[tuple[str, int], tuple[int, int]] = {}
        places = {}
        for at, name in enumerate(self._names(range(len(self.data)))):
            seen[name, series[at]] += repeats
            places[at] = firsts.setdefault((name, seen[name, series[at]]), (len(firsts), at))[0]
        return [at for _, at in firsts.values()], places

    def _names(self, rows: Sequence[int]) -> list[str]:
        view, x = self.view, self.x
        return [
            view.shown(Row(self.data, at), x) if is_known(self.xs[at]) else name_of(view, at, x)
            for at in rows
        ]

    def _labels(self, rows: Sequence[int], field: Field) -> dict[int, str]:
        values = self.view.in_one_style([self.view.value(Row(self.data, at), field) for at in rows])
        return dict(zip(rows, map(self.view.drawn, values), strict=True))

    def _rules(self, naming: Sequence[int] | None = None) -> list[Rule]:
        """Along an axis of names, a line stands between the two rows that it lies between."""
        rules = []
        for line in self.lines:
            rule = line.rule(self.highlight.names_column("lines"))
            if naming is not None and line.axis == "x":
                xs = [coordinate(self.xs[at]) for at in naming] if self.is_numeric else []
                if not xs[1:] or any(a >= b for a, b in pairwise(xs)):
                    raise Fault("this line needs `x` to be numbers that rise", "", line.span)
                at = min(max(bisect_right(xs, rule.place), 1), len(xs) - 1) - 1
                rule = rule._replace(place=at + (rule.place - xs[at]) / (xs[at + 1] - xs[at]))
                if not -0.5 <= rule.place <= len(xs) - 0.5:
                    raise Fault("this line lies outside the chart", "", line.span)
            rules.append(rule)
        return rules

    def bars(self) -> Measured:
        naming, places = self._places(repeats=True)
        is_labelled = sum(len(part.rows) for part in self.parts) <= MOST_LABELLED
        series = []
        for part in self.parts:
            labels = self._labels(part.rows, part.field) if is_labelled else {}
            bars: list[Bar | None] = [None] * len(naming)
            is_marked = self.highlight.covers_group(part.group, part.field.name)
            for at in part.rows:
                if (height := part.heights[at]) is not None:
                    row = Row(self.data, at)
                    label = labels.get(at, "")
                    computed = is_marked or self.highlight.covers(row, part.field.name)
                    bars[places[at]] = Bar(height, label, computed)
            series.append((part.name, bars))
        is_scale = counts_evenly([self.xs[at] for at in naming])
        names, rules = self._names(naming), self._rules(naming)
        x_title, y_title = self.titles.values()
        looks, style = [part.look for part in self.parts], self.view.words.numbers
        return measure_bars(Bars(names, series, looks, x_title, y_title, is_scale, rules, style))

    def points(self, kind: str, is_fitted: bool) -> Measured:
        naming: list[int] | None = None
        across: dict[int, float]
        if self.is_numeric or is_fitted:
            across = {at: x for at, x in enumerate(_heights(self.view, self.x)) if x is not None}
        else:
            naming, places = self._places(repeats=kind != "scatter")
            across = dict(places)
        order = list(across) if kind == "scatter" else self._left_to_right(across)
        series, callouts = [], []
        for part in self.parts:
            own, name = set(part.rows), part.field.name
            placed = {
                at: (across[at], up)
                for at in order
                if at in own and (up := part.heights[at]) is not None
            }
            fit = self._fit(part, across) if is_fitted else None
            is_marked = self.highlight.covers_group(part.group, name)
            series.append(Series(part.name, list(placed.values()), is_marked, fit, part.look))
            marked = [r for r in self.highlight.rows() if self.highlight.covers(r, name)]
            callouts += [
                Callout(placed[row.listed], self.view.shown(row, part.field), True)
                for row in [row for row in marked if row.listed in placed][:MOST_CALLOUTS]
            ]
        if not any(one.points for one in series):
            raise Fault("no row has a number for both `x` and `y`")
        self._count_empty_cells()
        rules, drawn = self._rules(naming), [*series, *(one.fit for one in series if one.fit)]
        xs = [x for one in drawn for x, _ in one.points] + places_on("x", rules)
        ys = [y for one in drawn for _, y in one.points] + places_on("y", rules)
        if places_on("diagonal", rules):
            xs = ys = xs + ys
        style = self.view.words.numbers
        x_axis = axis_over(self.titles["x"], xs).written(style)
        if naming is not None:
            x_axis = category_axis(self.titles["x"], self._names(naming))
        y_axis = axis_over(self.titles["y"], ys, from_zero=kind != "scatter").written(style)
        if kind == "step" and self.x.name == "threshold" and self.data.classification:
            kind = "back-step"  # a threshold between two scores acts as the higher one does
        return measure_chart(Chart(kind, x_axis, y_axis, series, callouts, rules=rules))

    def _left_to_right(self, across: dict[int, float]) -> list[int]:
        """Rows that share an `x` come in the order in which the line passes through them."""
        data, order = self.data, list(across)
        if self.x is not data.key and all(isinstance(key, Number) for key in data.row_keys()):
            order.sort(key=[coordinate(key) for key in data.row_keys()].__getitem__)
        if order and across[order[0]] > across[order[-1]]:
            order.reverse()
        return sorted(order, key=across.__getitem__)

    def _fit(self, part: _Part, across: dict[int, float]) -> Series:
        """By least squares, drawn as far as its own points reach."""
        view = self.view
        samples = [sample_of(view, field, part.rows) for field in (self.x, part.field)]
        low, high = (end(across[at] for at in part.rows) for end in (min, max))
        if low == high:
            whose = f" in {quote(part.name)}" if self.is_grouped else ""
            raise Fault(f"a line needs two different values of `x`{whose}")
        rise, start = (
            as_decimal(cast(Number, measure.code(*samples))) for measure in (slope, intercept)
        )
        key, is_marked = (
            "fit_of" if self.parts[1:] else "fit",
            self.highlight.covers_group(part.group, "fit"),
        )
        told = view.words(
            key, name=part.name, slope=view.printed(rise), intercept=view.printed(start)
        )
        self.remarks += view.conclusion(told, is_marked)
        ends = [(x, coordinate(start) + coordinate(rise) * x) for x in (low, high)]
        return Series(part.name, ends, is_marked)

    def _count_empty_cells(self) -> None:
        """Among points, unlike bars, a gap does not show."""
        count = total = 0
        for part in self.parts:
            ys, total = self.data.column(part.field).values, total + len(part.rows)
            count += sum("" in (self.xs[at], ys[at]) for at in part.rows)
        if count:
            self.remarks.append(Remark(self.view.words("empty_cells", count=count, total=total)))

    def description(self) -> str:
        view, words, told = self.view, self.view.words, []
        for part in self.parts:
            field = part.field
            drawn = [(height, at) for at in part.rows if (height := part.heights[at]) is not None]
            if len(drawn) > MOST_DESCRIBED:
                ends = (Row(self.data, at) for _, at in (min(drawn), max(drawn)))
                low, high = (view.shown(row, field) for row in ends)
                listed = words("range", count=len(drawn), low=low, high=high)
            else:
                rows = (Row(self.data, at) for _, at in drawn)
                listed = words.clauses(
                    words.labelled(self._names([r.listed])[0], view.shown(r, field)) for r in rows
                )
            y = view.heading(field)
            y = words("in_group", y=y, group=part.name) if self.is_grouped else y
            told.append(sentence(words("series", y=y, x=self.titles["x"], values=listed)))
        return " ".join(told + described(self.lines, self.titles, words, view.printed))
