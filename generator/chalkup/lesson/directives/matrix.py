"""`confusion-matrix`."""

from chalkup.data.metrics import METRICS, OUTCOMES
from chalkup.drawing.matrix import draw_matrix
from chalkup.lesson.directives.view import Figure, Remark, View, sentence
from chalkup.source.faults import Fault

KEYS = ("at", "format", "labels")


def confusion_matrix(view: View) -> Figure:
    data, words = view.classification, view.words
    if (position := view.at()) is None:
        if len(data) > 1:
            raise Fault("this data has several rows", f"pick one, such as `at: {data.label(0)}`")
        position = 0
    view.need_drawn([*OUTCOMES, *METRICS, "total"])
    for outcome in OUTCOMES:
        data.counts_of(outcome, "a confusion matrix")
    counts = {outcome: view.shown(position, outcome) for outcome in OUTCOMES}
    marked = {outcome for outcome in OUTCOMES if view.highlight.covers(position, outcome)}
    remarks = []
    if named := view.rows_named([position]):
        remarks.append(Remark(sentence(words("counts_at", row=named))))
    remarks += view.costs_if_highlighted()
    # Highlighting a metric marks the counts that it is made of, and states it.
    for field in [*METRICS, "total"]:
        if view.highlight.names_cell(position, field):
            marked.update(METRICS[field].needs if field in METRICS else data.costs)
            remarks.append(Remark(f"{view.heading(field)} = {view.shown(position, field)}", True))
    description = ", ".join(f"{words(f'column_{o}')} {count}" for o, count in counts.items()) + "."
    return Figure(draw_matrix(counts, marked, words, view.room), description, remarks)
