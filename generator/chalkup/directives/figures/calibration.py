"""`calibration-curve`."""

from chalkup.data.calibration import USUAL_BINS, Bin, bins_of, edges_of
from chalkup.data.table import Table
from chalkup.directives.framing.evaluation import members_drawn
from chalkup.directives.framing.figure import Picture, figure
from chalkup.directives.framing.highlight import Highlight, read_highlight
from chalkup.directives.framing.view import Remark, View, coordinate, sentence
from chalkup.drawing.calibration import Calibration, Lane, draw_calibration
from chalkup.drawing.chart import Callout, Series
from chalkup.drawing.scales import numeric_axis
from chalkup.drawing.svg import Point
from chalkup.expressions.values import Column, as_number
from chalkup.numbers.number import Number
from chalkup.source.faults import Fault, located
from chalkup.source.nodes import Node, Scalar

PARTS, LOSSES = ("mean_score", "share", "cases"), ("brier", "log_loss")
MOST_DESCRIBED = 12
WORDS = {
    "calibrated": "calibrated",
    "cases_in_bins": "cases in each bin",
    "score_bin": "Scores {low} to {high}: {positives} of {cases} positive, with mean score {mean}.",
    "empty_score_bin": "Scores {low} to {high}: no cases.",
    "calibration_about": "{y} against {x}, in {count} bins.",
}


@figure("Calibration curve", words=WORDS, needs_counts=True, has_headings=False)
def calibration_curve(
    view: View, bins: Node | None = None, highlight: Node | None = None
) -> Picture:
    words, edges = view.words, _edges(view, bins)
    marks = read_highlight(highlight, view, parts=PARTS)
    marks.need_drawn([*PARTS, *LOSSES])
    series, lanes, callouts, remarks, described = [], [], [], [], []
    for name, data, marked in _lines(view, marks):
        assert data.classification
        cut = bins_of(data.classification.sweep_for("a calibration curve"), edges)
        filled, prefix = [one for one in cut if one.cases], f"{name}. " if name else ""
        is_marked = bool(marked & {"", "mean_score", "share"})
        series.append(Series(name, list(map(_point, filled)), is_marked))
        heading = words("colon").join(filter(None, [name, words("cases_in_bins")]))
        lanes.append(Lane(heading, [one.cases for one in cut], "cases" in marked))
        described += [prefix + " ".join(_said(view, one) for one in filled[:MOST_DESCRIBED])]
        for loss in (loss for loss in LOSSES if loss in marked):
            value = view.printed(data.wholes[loss]())
            remarks.append(Remark(f"{prefix}{words.heading(loss)} = {value}", True))
        # A threshold under `rows` stands for the bin that holds it.
        scores = [] if view.data.comparison else [as_number(row.key) for row in marks.rows()]
        for one in dict.fromkeys(_bin_of(score, cut) for score in scores):
            callouts += [Callout(_point(one), "", True)] if one.cases else []
            remarks.append(Remark(_said(view, one), True))
    x, y = (
        numeric_axis(words(f"column_{part}"), 0, 1).written(words.numbers) for part in PARTS[:2]
    )
    places = list(map(coordinate, edges))
    drawing = draw_calibration(
        Calibration(x, y, series, callouts, words("calibrated"), places, lanes)
    )
    about = sentence(words("calibration_about", x=x.title, y=y.title, count=len(edges) - 1))
    return Picture(drawing, " ".join([about, *described]), remarks + marks.costs_remarks(view))


def _lines(view: View, marks: Highlight) -> list[tuple[str, Table, set[str]]]:
    """Each line's name, its data, and which of its parts are highlighted, or "" for itself."""
    parts = (*PARTS, *LOSSES)
    if not view.data.comparison:
        view.classification.sweep_for("a calibration curve")
        return [("", view.data, set(filter(marks.names_column, parts)))]
    return [
        (
            one.name,
            one.data,
            {p for p in ("", *parts) if (marks.names_cell(row, p) if p else marks.names_row(row))},
        )
        for row, one in members_drawn(view).items()
    ]


def _edges(view: View, bins: Node | None) -> list[Number]:
    if bins is None:
        return edges_of(USUAL_BINS)
    with located(bins.span):
        is_one = isinstance(bins, Scalar)
        return edges_of(view.scope.value(bins) if is_one else Column(view.scope.numbers(bins)))


def _bin_of(score: Number, bins: list[Bin]) -> Bin:
    if not 0 <= score.settled <= 1:
        raise Fault("a highlighted score must be from 0 to 1")
    return next(one for one in bins if score.settled <= one.high.settled)


def _point(one: Bin) -> Point:
    return coordinate(one.mean_score), coordinate(one.share)


def _said(view: View, one: Bin) -> str:
    low, high, mean = map(view.printed, (one.low, one.high, one.mean_score))
    key = "score_bin" if one.cases else "empty_score_bin"
    return view.words(key, low=low, high=high, positives=one.positives, cases=one.cases, mean=mean)
