"""`roc-curve` and `pr-curve`: the general chart, over two classification columns."""

from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from chalkup.data.classification import CLASSES, Classification
from chalkup.data.table import Field, Row
from chalkup.directives.framing.evaluation import OneThreshold, members_drawn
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
    "curves": "{y} against {x}, with a line for each of {names}.",
    "no_curve": "{name} has no curve, since all its cases have one label.",
}


class Curve(NamedTuple):
    x: str
    y: str
    area: str
    kind: str
    points: Sequence[Point]  # none, if its rows are separate models
    chance: Sequence[Point]
    lead_in: int = 0


Trace = Callable[[Classification], Curve]
ROC = Curve("fpr", "recall", "auc", "line", [], chance=[(0, 0), (1, 1)])
PR = Curve("recall", "precision", "average_precision", "back-step", [], [])


@figure("ROC curve", words=WORDS, needs_counts=True)
def roc_curve(view: View, at: OneThreshold = None, highlight: Highlight = NOTHING) -> Picture:
    return _drawn(view, ROC, _roc, at, highlight)


@figure("Precision-recall curve", words=WORDS, needs_counts=True)
def pr_curve(view: View, at: OneThreshold = None, highlight: Highlight = NOTHING) -> Picture:
    return _drawn(view, PR, _pr, at, highlight)


def _drawn(view: View, kind: Curve, trace: Trace, at: Row | None, highlight: Highlight) -> Picture:
    if view.data.comparison:
        return _compared(view, kind, trace, highlight)
    curve = trace(view.classification) if _is_one_model(view) else kind
    return _picture(view, curve, at, highlight)


def _roc(facts: Classification) -> Curve:
    positives, negatives = (_size(facts, name, "a ROC curve") for name in CLASSES)
    corners = dict.fromkeys([(0, 0), *_counts(facts), (positives, negatives)])
    points = [(fp / negatives, tp / positives) for tp, fp in sorted(corners, key=itemgetter(1, 0))]
    return ROC._replace(points=points)


def _pr(facts: Classification) -> Curve:
    curve, purpose = PR, "a precision-recall curve"
    positives = _size(facts, "positives", purpose)
    points = [(tp / positives, tp / (tp + fp)) for tp, fp in sorted(_counts(facts)) if tp + fp]
    if not points:
        raise Fault("no row flags a case, so precision is undefined throughout")
    if "tn" in facts.counts:
        share = positives / (positives + facts.size_of("negatives", purpose))
        curve = curve._replace(chance=[(0, share), (1, share)])
    return curve._replace(points=[(0, points[0][1]), *points], lead_in=1)


def _compared(view: View, kind: Curve, trace: Trace, highlight: Highlight) -> Picture:
    """A line for each model or group, ringed at `at`, or where the cheapest is cheapest."""
    data, words, lines = view.data, view.words, members_drawn(view)
    highlight.need_drawn([kind.x, kind.y, kind.area])
    fields, area = (data.built_in(kind.x), data.built_in(kind.y)), data.built_in(kind.area)
    series, callouts, remarks, curves = [], [], [], []
    for row, member in lines.items():
        if area.cell(row) is UNDEFINED:
            remarks.append(Remark(words("no_curve", name=member.name)))
            continue
        curves.append(curve := trace(member.facts))
        is_marked = highlight.names_row(row) or any(
            highlight.names_cell(row, f.name) for f in fields
        )
        series.append(Series(member.name, curve.points, is_marked))
        is_stated = (
            view.concludes
            or highlight.names_cell(row, kind.area)
            or highlight.names_column(kind.area)
        )
        told = [f"{view.heading(area)} {view.shown(row, area)}"] if is_stated else []
        is_ringed = member.threshold or (highlight.best and highlight.names_row(row))
        for own in member.rows()[:MOST_CALLOUTS] if is_ringed else ():
            x, y = (member.data.built_in(field.name) for field in fields)
            if point := _point(own, (x, y)):
                callouts.append(Callout(point, member.name, is_marked))
            said = [f"{view.heading(f)} {view.printed(f.cell(own))}" for f in (x, y)]
            threshold = words("threshold", value=view.drawn(own.key))
            clause = words("point", row=threshold, measures=words.series(said))
            told.append(clause.removesuffix(words("full_stop")))
        if told:
            text = words.labelled(member.name, words.clauses(told)) + words("full_stop")
            remarks.append(Remark(text, is_marked or highlight.names_cell(row, kind.area)))
    if not curves:
        raise Fault("every group lacks positives or negatives, so none has a curve")
    chance = curves[0].chance
    guide = Series(words("chance"), chance) if all(c.chance == chance for c in curves) else None
    axes = [numeric_axis(view.heading(field), 0, 1).written(words.numbers) for field in fields]
    chart = Chart(kind.kind, axes[0], axes[1], series, callouts, 290, "", guide, curves[0].lead_in)
    names = words.series([one.name for one in series])
    description = words("curves", x=axes[0].title, y=axes[1].title, names=names)
    return Picture(
        draw_chart(chart), sentence(description), remarks + highlight.costs_remarks(view)
    )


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
        remarks[:0] = view.conclusion(words(curve.area, value=area), is_marked)
        shading = "area computed" if is_marked else "area"
    x, y = (numeric_axis(view.heading(field), 0, 1).written(words.numbers) for field in fields)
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
