"""`roc-curve` and `pr-curve`: the general chart, over two classification columns."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from chalkup.data.classification import CLASSES, Classification
from chalkup.data.table import Field, Row
from chalkup.directives.framing.figure import Picture, figure
from chalkup.directives.framing.highlight import NOTHING, Highlight
from chalkup.directives.framing.view import Remark, View, coordinate, sentence
from chalkup.drawing.chart import Callout, Chart, Series, draw_chart
from chalkup.drawing.scales import numeric_axis
from chalkup.drawing.svg import Point
from chalkup.expressions.values import UNDEFINED
from chalkup.source.faults import Fault

MOST_CALLOUTS = 12
WORDS = {
    "chance": "chance",
    "auc": "The area under the curve is {value}.",
    "average_precision": "The average precision is {value}.",
    "point": "{row} gives {measures}.",
    "this_model": "this model",
    "curve": "{y} against {x}, through {count} points.",
}


class Curve(NamedTuple):
    x: str
    y: str
    area: str
    kind: str
    points: Sequence[Point]  # none, if its rows are separate models
    chance: Sequence[Point]
    lead_in: int = 0


@figure("ROC curve", words=WORDS, needs_counts=True)
def roc_curve(view: View, at: Row | None = None, highlight: Highlight = NOTHING) -> Picture:
    facts, purpose, points = view.classification, "a ROC curve", []
    if _is_one_model(view):
        positives, negatives = (_size(facts, name, purpose) for name in CLASSES)
        corners = dict.fromkeys([(0, 0), *_counts(facts), (positives, negatives)])
        points = [
            (fp / negatives, tp / positives) for tp, fp in sorted(corners, key=itemgetter(1, 0))
        ]
    curve = Curve("fpr", "recall", "auc", "line", points, chance=[(0, 0), (1, 1)])
    return _picture(view, curve, at, highlight)


@figure("Precision-recall curve", words=WORDS, needs_counts=True)
def pr_curve(view: View, at: Row | None = None, highlight: Highlight = NOTHING) -> Picture:
    facts, purpose = view.classification, "a precision-recall curve"
    curve = Curve("recall", "precision", "average_precision", "back-step", [], [])
    if not _is_one_model(view):
        return _picture(view, curve, at, highlight)
    positives = _size(facts, "positives", purpose)
    points = [(tp / positives, tp / (tp + fp)) for tp, fp in sorted(_counts(facts)) if tp + fp]
    if not points:
        raise Fault("no row flags a case, so precision is undefined throughout")
    if "tn" in facts.counts:
        share = positives / (positives + facts.size_of("negatives", purpose))
        curve = curve._replace(chance=[(0, share), (1, share)])
    curve = curve._replace(points=[(0, points[0][1]), *points], lead_in=1)
    return _picture(view, curve, at, highlight)


def _is_one_model(view: View) -> bool:
    """Only thresholds on one model's scores make a curve, along which both counts rise together."""
    facts = view.classification
    if facts.sweep or view.data.key.name != "threshold":
        return bool(facts.sweep)
    facts.counts_of("tp", "a curve")
    ordered = [fp for _, fp in sorted(_counts(facts))]
    return ordered == sorted(ordered)


def _counts(facts: Classification) -> Iterator[tuple[int, int]]:
    """TP and FP at every score, or else in every row."""
    if facts.sweep:
        return zip(facts.sweep.tp, facts.sweep.fp, strict=True)
    return zip(facts.counts["tp"], facts.counts["fp"], strict=True)


def _size(facts: Classification, name: str, purpose: str) -> int:
    if not (size := facts.size_of(name, purpose)):
        raise Fault(f"{purpose} needs some {name}, and this data has none")
    return size


def _picture(view: View, curve: Curve, at: Row | None, highlight: Highlight) -> Picture:
    data, words, has_area = view.data, view.words, bool(view.classification.sweep)
    highlight.need_drawn([curve.x, curve.y, curve.area] if has_area else [curve.x, curve.y])
    fields = data.built_in(curve.x), data.built_in(curve.y)
    rows = highlight.rows()[:MOST_CALLOUTS]
    rows = [at, *rows] if at and at not in rows else rows
    points = curve.points
    if not points:
        points = [point for row in data.rows() if (point := _point(row, fields))]
        rows = list(data.rows()) if len(data) <= MOST_CALLOUTS else rows
    callouts, remarks = _singled_out(view, rows, fields, highlight)
    shading = ""
    if has_area:
        is_marked = highlight.names_column(curve.area)
        area = view.printed(data.wholes[curve.area]())
        remarks.insert(0, Remark(words(curve.area, value=area), is_marked))
        shading = "area computed" if is_marked else "area"
    x, y = (numeric_axis(view.heading(field), 0, 1) for field in fields)
    series = Series("", points, any(map(highlight.names_column, (curve.x, curve.y))))
    guide = Series(words("chance"), curve.chance) if curve.chance else None
    kind = curve.kind if curve.points else "scatter"
    drawing = draw_chart(Chart(kind, x, y, [series], callouts, 290, shading, guide, curve.lead_in))
    description = words("curve", x=x.title, y=y.title, count=len(points) - curve.lead_in)
    return Picture(drawing, sentence(description), remarks + highlight.costs_remarks(view))


def _point(row: Row, fields: tuple[Field, Field]) -> Point | None:
    x, y = (field.cell(row) for field in fields)
    return None if x is UNDEFINED or y is UNDEFINED else (coordinate(x), coordinate(y))


def _singled_out(
    view: View, rows: list[Row], fields: tuple[Field, Field], highlight: Highlight
) -> tuple[list[Callout], list[Remark]]:
    """Each row gets a ring and a sentence."""
    words, callouts, remarks = view.words, [], []
    for row in rows:
        named, is_marked = view.rows_named([row]), highlight.names_row(row)
        if point := _point(row, fields):
            callouts.append(Callout(point, named, is_marked))
        measures = words.series([f"{view.heading(f)} {view.shown(row, f)}" for f in fields])
        text = words("point", row=named or words("this_model"), measures=measures)
        is_own_name = named and view.data.key.name != "threshold"
        remarks.append(Remark(text if is_own_name else sentence(text), is_marked))
    return callouts, remarks
