"""`score-strip`."""

from chalkup.data.classification import CLASSES
from chalkup.data.metrics import OUTCOMES
from chalkup.data.sweep import Sweep
from chalkup.drawing.scales import numeric_axis
from chalkup.drawing.strip import Cases, Cut, Lane, Side, draw_strip
from chalkup.expressions.values import as_number
from chalkup.lesson.directives.view import Figure, Remark, View, coordinate

KEYS = ("at", "format")
LEFT_TO_RIGHT = {"positives": ("fn", "tp"), "negatives": ("tn", "fp")}


def score_strip(view: View) -> Figure:
    words, highlight = view.words, view.highlight
    sweep, at = view.classification.sweep_for("a score strip"), view.at()
    view.need_drawn(["threshold"] if at is None else ["threshold", *OUTCOMES])
    ends, cut, remarks = [coordinate(sweep.score(end)) for end in (0, -1)], None, []
    if at is not None:
        is_marked = highlight.names_row(at) or highlight.names_column("threshold")
        cut = Cut(coordinate(view.data.cell(at, "threshold")), view.rows_named([at]), is_marked)
        ends.append(cut.score)
        remarks.append(Remark(words("flagged", value=view.shown(at, "threshold"))))
    is_whole = all(score == int(score) for score in sweep.scores[:100])
    axis = numeric_axis(words("score"), min(ends), max(ends), is_whole)
    lanes = [_lane(view, sweep, name, at) for name in CLASSES]
    tallies = (f"{lane.name}: {', '.join(tally for tally, _ in lane.tallies)}" for lane in lanes)
    drawing = draw_strip(axis, lanes, cut, view.room)
    return Figure(drawing, "; ".join(tallies) + ".", remarks + view.costs_if_highlighted())


def _lane(view: View, sweep: Sweep, name: str, at: int | None) -> Lane:
    """The cases of one class, on each side of the threshold."""
    words, is_positive = view.words, name == "positives"
    if at is None:
        level = len(sweep.scores)
        sides = dict.fromkeys((False, True), Side("+" if is_positive else "−", True, False, False))
        tallies = [(view.printed(view.data.field(name)), False)]
    else:
        level = sweep.level(as_number(view.data.cell(at, "threshold")))
        sides, tallies = {}, []
        for flagged, outcome in zip((False, True), LEFT_TO_RIGHT[name], strict=True):
            label, is_marked = words(f"column_{outcome}"), view.highlight.names_cell(at, outcome)
            sides[flagged] = Side(label, flagged, flagged != is_positive, is_marked)
            tallies.append((f"{label} {view.shown(at, outcome)}", is_marked))
    marked_scores = {coordinate(view.data.cell(row, "threshold")) for row in view.highlight.rows()}
    cases = []
    for rank, (score, positives, negatives) in enumerate(sweep.groups()):
        if many := positives if is_positive else negatives:
            side, place = sides[rank < level], float(score)
            cases.append(Cases(place, many, side, side.computed or place in marked_scores))
    return Lane(words(f"actual_{name}"), cases, tallies)
