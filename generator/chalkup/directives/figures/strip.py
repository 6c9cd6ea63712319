"""`score-strip`."""

from chalkup.data.classification import CLASSES
from chalkup.data.metrics import OUTCOMES
from chalkup.data.sweep import Sweep
from chalkup.data.table import Row
from chalkup.directives.framing.figure import Picture, figure
from chalkup.directives.framing.highlight import NOTHING, Highlight
from chalkup.directives.framing.view import Remark, View, coordinate
from chalkup.drawing.scales import numeric_axis
from chalkup.drawing.strip import Cases, Cut, Lane, Side, measure_strip
from chalkup.expressions.values import as_number

LEFT_TO_RIGHT = {"positives": ("fn", "tp"), "negatives": ("tn", "fp")}
WORDS = {
    "actual_positives": "actual positives",
    "actual_negatives": "actual negatives",
    "score": "score",
    "flagged": "A case is flagged when its score is at least {value}.",
}


@figure("Cases by score", words=WORDS, needs_counts=True, has_headings=False)
def score_strip(view: View, at: Row | None = None, highlight: Highlight = NOTHING) -> Picture:
    words, sweep = view.words, view.classification.sweep_for("a score strip")
    highlight.need_drawn(["threshold", *OUTCOMES] if at else ["threshold"])
    ends, cut, remarks = [coordinate(sweep.score(end)) for end in (0, -1)], None, []
    if at:
        is_marked = highlight.names_row(at) or highlight.names_column("threshold")
        cut = Cut(coordinate(at.key), view.rows_named([at]), is_marked)
        ends.append(cut.score)
        remarks.append(Remark(words("flagged", value=view.key_of(at))))
    is_whole = all(score == int(score) for score in sweep.scores[:100])
    axis = numeric_axis(words("score"), min(ends), max(ends), is_whole).written(words.numbers)
    lanes = [_lane(view, sweep, name, at, highlight) for name in CLASSES]
    tallies = (words.labelled(one.name, words.listed(t for t, _ in one.tallies)) for one in lanes)
    remarks += highlight.costs_remarks(view)
    description = words.clauses(tallies) + words("full_stop")
    return Picture(measure_strip(axis, lanes, cut), description, remarks)


def _lane(view: View, sweep: Sweep, name: str, at: Row | None, highlight: Highlight) -> Lane:
    """The cases of one class, on each side of the threshold."""
    words, is_positive = view.words, name == "positives"
    if at is None:
        level = len(sweep.scores)
        sides = dict.fromkeys((False, True), Side("+" if is_positive else "−", True, False, False))
        tallies = [(view.printed(view.data.wholes[name]()), False)]
    else:
        level = sweep.level(as_number(at.key))
        sides, tallies = {}, []
        for flagged, outcome in zip((False, True), LEFT_TO_RIGHT[name], strict=True):
            label, is_marked = words(f"column_{outcome}"), highlight.names_cell(at, outcome)
            sides[flagged] = Side(label, flagged, flagged != is_positive, is_marked)
            tallies.append((f"{label} {view.shown(at, view.data.built_in(outcome))}", is_marked))
    marked_scores = {coordinate(row.key) for row in highlight.rows()}
    cases = []
    for rank, (score, positives, negatives) in enumerate(sweep.groups()):
        if many := positives if is_positive else negatives:
            side, place = sides[rank < level], float(score)
            cases.append(Cases(place, many, side, side.computed or place in marked_scores))
    return Lane(words(f"actual_{name}"), cases, tallies)
