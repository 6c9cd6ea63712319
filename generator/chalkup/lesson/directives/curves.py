"""`roc-curve` and `pr-curve`: the general chart, over two classification columns."""

from collections.abc import Sequence

from chalkup.exact.classification import Classification, Scored
from chalkup.exact.printing import to_text
from chalkup.exact.values import UNDEFINED
from chalkup.figures.chart import Callout, Chart, Series, draw_chart
from chalkup.figures.scales import numeric_axis
from chalkup.figures.svg import Point
from chalkup.lesson.directives.view import Figure, Remark, View, coordinate, sentence
from chalkup.source.faults import Fault

KEYS = ("at", "format", "labels")
MOST_CALLOUTS = 12


def roc_curve(view: View) -> Figure:
    tp, fp, positives, negatives = _counts(view.classification, "a ROC curve")
    view.classification.counts_of("tn", "a ROC curve")
    if not negatives:
        raise Fault("a ROC curve needs some negative cases, and this data has none")
    points = sorted(dict.fromkeys([(0, 0), *zip(fp, tp, strict=True), (negatives, positives)]))
    curve = [(x / negatives, y / positives) for x, y in points]
    return _figure(view, ("fpr", "recall"), "auc", "line", curve, [(0, 0), (1, 1)])


def pr_curve(view: View) -> Figure:
    tp, fp, positives, negatives = _counts(view.classification, "a precision-recall curve")
    curve = [(t / positives, t / (t + f)) for t, f in sorted(zip(tp, fp, strict=True)) if t + f]
    if not curve:
        raise Fault("no row flags a case, so precision is undefined throughout")
    chance = [(x, positives / (positives + negatives)) for x in (0, 1)] if negatives else []
    return _figure(
        view,
        ("recall", "precision"),
        "average_precision",
        "back-step",
        [(0, curve[0][1]), *curve],
        chance,
    )


def _counts(data: Classification, purpose: str) -> tuple[list[int], list[int], int, int]:
    """TP and FP at every score, or else in every row, and the sizes of the classes."""
    if isinstance(data, Scored):
        tp, fp, positives, negatives = (
            data.sweep.tp,
            data.sweep.fp,
            data.sweep.positives,
            data.sweep.negatives,
        )
    else:
        tp, fp = data.counts_of("tp", purpose), data.counts["fp"]
        positives = int(coordinate(data.field("positives")))
        negatives = int(coordinate(data.field("negatives"))) if "tn" in data.counts else 0
    if not positives:
        raise Fault(f"{purpose} needs some positive cases, and this data has none")
    return tp, fp, positives, negatives


def _figure(
    view: View,
    fields: tuple[str, str],
    area: str,
    kind: str,
    curve: Sequence[Point],
    chance: Sequence[Point],
) -> Figure:
    data, words, at = view.classification, view.words, view.at()
    has_area = isinstance(data, Scored)
    view.need_drawn([*fields, *[area] * has_area])
    remarks, callouts = [], []
    if has_area:
        remarks.append(
            Remark(words(area, value=to_text(data.field(area), words)), view.marks_whole(area))
        )
    for position in dict.fromkeys(
        [*([] if at is None else [at]), *view.marked_rows()[:MOST_CALLOUTS]]
    ):
        named, is_marked = view.rows_named([position]), view.marks(position)
        x, y = (data.cell(position, field) for field in fields)
        if x is not UNDEFINED and y is not UNDEFINED:
            callouts.append(Callout((coordinate(x), coordinate(y)), named, is_marked))
        measures = words.series([f"{view.heading(f)} {view.shown(position, f)}" for f in fields])
        remarks.append(Remark(sentence(words("point", row=named, measures=measures)), is_marked))
    if view.marks_costs:
        remarks.append(view.costs_remark())
    x_axis, y_axis = (numeric_axis(view.heading(field), 0, 1) for field in fields)
    shading = ("area computed" if view.marks_whole(area) else "area") if has_area else ""
    series = Series("", curve, any(map(view.marks_whole, fields)))
    guide = Series(words("chance"), chance) if chance else None
    lead_in = int(kind == "back-step")
    chart = Chart(kind, x_axis, y_axis, [series], callouts, 290, shading, guide, lead_in)
    description = words("curve", x=x_axis.title, y=y_axis.title, count=len(curve) - lead_in)
    return Figure(draw_chart(chart), sentence(description), remarks)
