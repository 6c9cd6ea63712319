"""`confusion-matrix`."""

from typing import Annotated

from chalkup.data.metrics import OUTCOMES
from chalkup.data.table import Row
from chalkup.directives.figures.class_matrix import CELLS, CLASS_WORDS, class_matrix
from chalkup.directives.framing.figure import Picture, figure
from chalkup.directives.framing.highlight import Highlight, read_highlight
from chalkup.directives.framing.view import Remark, View, sentence
from chalkup.directives.keys import one_of
from chalkup.drawing.matrix import measure_matrix
from chalkup.source.faults import Fault
from chalkup.source.nodes import Node

WORDS = {
    "actual": "actual",
    "predicted": "predicted",
    "positive": "positive",
    "negative": "negative",
    "counts_at": "Counts for {row}.",
}


@figure("Confusion matrix", words=WORDS | CLASS_WORDS, needs_counts=True)
def confusion_matrix(
    view: View,
    at: Row | None = None,
    cells: Annotated[str, one_of(CELLS, "what the cells can show")] = "",
    highlight: Node | None = None,
) -> Picture:
    if confusion := view.data.confusion:
        return class_matrix(view, confusion, cells or "counts", highlight)
    if cells not in ("", "counts"):
        raise Fault("`cells` goes with `predictions` or `matrix`", "remove it")
    return _two_by_two(view, at, read_highlight(highlight, view))


def _two_by_two(view: View, at: Row | None, highlight: Highlight) -> Picture:
    data, facts, words = view.data, view.classification, view.words
    if at is None and len(data) > 1:
        raise Fault("this data has several rows", f"pick one, such as `at: {data.label(0)}`")
    row = at or Row(data, 0)
    made_of = {name: metric.needs for name, metric in facts.metrics.items()}
    made_of["total"] = tuple(facts.costs)
    highlight.need_drawn([*OUTCOMES, *made_of])
    for outcome in OUTCOMES:
        facts.counts_of(outcome, "a confusion matrix")
    fields = {outcome: data.built_in(outcome) for outcome in OUTCOMES}
    counts = {outcome: view.shown(row, field) for outcome, field in fields.items()}
    names = {outcome: view.heading(field) for outcome, field in fields.items()}
    marked = {outcome for outcome in OUTCOMES if highlight.covers(row, outcome)}
    remarks = []
    if named := view.rows_named([row]):
        remarks.append(Remark(sentence(words("counts_at", row=named))))
    remarks += highlight.costs_remarks(view)
    # Highlighting a metric marks the counts that it is made of, and states it.
    for name, outcomes in made_of.items():
        if highlight.names_cell(row, name):
            marked.update(outcomes)
            field = data.built_in(name)
            remarks.append(Remark(f"{view.heading(field)} = {view.shown(row, field)}", True))
    description = words.listed(f"{names[o]} {n}" for o, n in counts.items()) + words("full_stop")
    return Picture(measure_matrix(counts, names, marked, words), description, remarks)
