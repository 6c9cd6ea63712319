"""`roc-curve` and `pr-curve`: the general chart, over two classification columns."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from chalkup.data.classification import CLASSES, Classification, Scored
from chalkup.drawing.chart import Callout, Chart, Series, draw_chart
from chalkup.drawing.scales import numeric_axis
from chalkup.drawing.svg import Point
from chalkup.expressions.values import UNDEFINED, as_number
from chalkup.lesson.directives.view import Figure, Remark, View, coordinate, sentence
from chalkup.source.faults import Fault

KEYS = ("at", "format", "labels")
MOST_CALLOUTS = 12


class Curve(NamedTuple):
    x: str
    y: str
    area: str
    kind: str


ROC = Curve("fpr", "recall", "auc", "line")
PRECISION_RECALL = Curve("recall", "precision", "average_precision", "back-step")


def roc_curve(view: View) -> Figure:
    data, purpose = view.classification, "a ROC curve"
    counts = _counts(data, purpose)
    positives, negatives = (_size(data, name, purpose) for name in CLASSES)
    corners = sorted(dict.fromkeys([(0, 0), *counts, (positives, negatives)]), key=itemgetter(1, 0))
    points = [(fp / negatives, tp / positives) for tp, fp in corners]
    return _figure(view, ROC, points, chance=[(0, 0), (1, 1)])


def pr_curve(view: View) -> Figure:
    data, purpose = view.classification, "a precision-recall curve"
    counts, positives = _counts(data, purpose), _size(data, "positives", purpose)
    points = [(tp / positives, tp / (tp + fp)) for tp, fp in sorted(counts) if tp + fp]
    if not points:
        raise Fault("no row flags a case, so precision is undefined throughout")
    chance: list[Point] = []
    if "tn" in data.counts:
        share = positives / (positives + coordinate(data.field("negatives")))
        chance = [(0, share), (1, share)]
    return _figure(view, PRECISION_RECALL, [(0, points[0][1]), *points], chance)


def _counts(data: Classification, purpose: str) -> Iterator[tuple[int, int]]:
    """TP and FP at every score, or else in every row."""
    if isinstance(data, Scored):
        return zip(data.sweep.tp, data.sweep.fp, strict=True)
    return zip(data.counts_of("tp", purpose), data.counts["fp"], strict=True)


def _size(data: Classification, name: str, purpose: str) -> int:
    data.counts_of(CLASSES[name][0], purpose)
    if not (size := int(as_number(data.field(name)).value)):
        raise Fault(f"{purpose} needs some {name}, and this data has none")
    return size


def _figure(view: View, curve: Curve, points: Sequence[Point], chance: Sequence[Point]) -> Figure:
    words, fields, has_area = view.words, (curve.x, curve.y), isinstance(view.data, Scored)
    view.need_drawn([*fields, curve.area] if has_area else fields)
    callouts, remarks = _singled_out(view, fields)
    shading = ""
    if has_area:
        is_marked = view.highlight.names_column(curve.area)
        area = view.printed(view.data.field(curve.area))
        remarks.insert(0, Remark(words(curve.area, value=area), is_marked))
        shading = "area computed" if is_marked else "area"
    x, y = (numeric_axis(view.heading(field), 0, 1) for field in fields)
    series = Series("", points, any(map(view.highlight.names_column, fields)))
    guide = Series(words("chance"), chance) if chance else None
    lead_in = int(curve is PRECISION_RECALL)
    drawing = draw_chart(Chart(curve.kind, x, y, [series], callouts, 290, shading, guide, lead_in))
    description = words("curve", x=x.title, y=y.title, count=len(points) - lead_in)
    return Figure(drawing, sentence(description), remarks + view.costs_if_highlighted())


def _singled_out(view: View, fields: tuple[str, str]) -> tuple[list[Callout], list[Remark]]:
    """The row `at` and the highlighted rows: each gets a ring and a sentence."""
    words, positions = view.words, view.highlight.rows()[:MOST_CALLOUTS]
    if (at := view.at()) is not None and at not in positions:
        positions.insert(0, at)
    callouts, remarks = [], []
    for position in positions:
        named, is_marked = view.rows_named([position]), view.highlight.names_row(position)
        x, y = (view.data.cell(position, field) for field in fields)
        if x is not UNDEFINED and y is not UNDEFINED:
            callouts.append(Callout((coordinate(x), coordinate(y)), named, is_marked))
        measures = words.series([f"{view.heading(f)} {view.shown(position, f)}" for f in fields])
        remarks.append(Remark(sentence(words("point", row=named, measures=measures)), is_marked))
    return callouts, remarks
