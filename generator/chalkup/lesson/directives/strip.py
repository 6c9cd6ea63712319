"""`score-strip`."""

from chalkup.exact.classification import CLASSES
from chalkup.exact.metrics import OUTCOMES
from chalkup.exact.values import as_number
from chalkup.figures.scales import numeric_axis
from chalkup.figures.strip import Cases, Cut, Lane, draw_strip
from chalkup.lesson.directives.view import Figure, Remark, View, coordinate

KEYS = ("at", "format")


def score_strip(view: View) -> Figure:
    data, words = view.classification, view.words
    sweep, position = data.sweep_for("a score strip"), view.at()
    view.need_drawn(["threshold", *(() if position is None else OUTCOMES)])
    level, cut = len(sweep.scores), None
    if position is not None:
        threshold = as_number(data.cell(position, "threshold"))
        level = sweep.level(threshold)
        is_marked = view.marks(position) or view.marks_whole("threshold")
        cut = Cut(coordinate(threshold), view.rows_named([position]), is_marked)
    marked_scores = {coordinate(data.cell(row, "threshold")) for row in view.marked_rows()}
    groups = [(float(score), counts) for score, *counts in sweep.groups()]

    lanes, tallies = [], []
    for side, (name, (right, wrong)) in enumerate(CLASSES.items()):
        below, above = (wrong, right) if name == "positives" else (right, wrong)
        marks = {
            o: position is not None and _marks_outcome(view, position, o) for o in (below, above)
        }
        cases = []
        for rank, (score, counts) in enumerate(groups):
            if counts[side]:
                outcome = above if rank < level else below
                label = words(f"column_{outcome}") if cut else "+−"[side]
                is_marked = marks[outcome] or score in marked_scores
                cases.append(
                    Cases(
                        score,
                        counts[side],
                        label,
                        rank < level,
                        bool(cut) and outcome == wrong,
                        is_marked,
                    )
                )
        if position is None:
            counted = [(str(sweep.negatives if side else sweep.positives), False)]
        else:
            counted = [
                (f"{words(f'column_{o}')} {view.shown(position, o)}", marks[o]) for o in marks
            ]
        lanes.append(Lane(words(f"actual_{name}"), cases, counted))
        tallies.append(f"{lanes[-1].name}: {', '.join(tally for tally, _ in counted)}")

    ends = [groups[0][0], groups[-1][0], *([cut.score] if cut else [])]
    axis = numeric_axis(
        words("score"), min(ends), max(ends), all(s == int(s) for s, _ in groups[:100])
    )
    remarks = (
        [Remark(words("flagged", value=view.shown(position, "threshold")))]
        if position is not None
        else []
    )
    if view.marks_costs:
        remarks.append(view.costs_remark())
    return Figure(draw_strip(axis, lanes, cut, view.room), "; ".join(tallies) + ".", remarks)


def _marks_outcome(view: View, position: int, outcome: str) -> bool:
    return any(outcome in (area.columns or ()) for area in view.areas) and view.marks(
        position, outcome
    )
