"""`confusion-matrix`, with any number of classes."""

from chalkup.data.confusion import Confusion, Pair
from chalkup.data.metrics import OUTCOMES
from chalkup.data.table import Row
from chalkup.directives.framing.evaluation import whole_remarks, wholes_stated
from chalkup.directives.framing.figure import Picture
from chalkup.directives.framing.highlight import Area, read_highlight
from chalkup.directives.framing.view import Remark, View, coordinate
from chalkup.drawing.class_matrix import Square, measure_class_matrix
from chalkup.numbers.digits import percentage
from chalkup.numbers.number import Number, quotient
from chalkup.source import limits
from chalkup.source.faults import Fault, quote
from chalkup.source.nodes import Node

CELLS = ("counts", "shares", "costs")
MOST_DESCRIBED = 5
CLASS_WORDS = {
    "shading": "Each cell is shaded by its share of its row.",
    "class_matrix": "{cases} cases in {count} classes, of which {right} are predicted correctly.",
    "confused": "{actual} as {predicted}: {count}",
    "commonest": "The commonest mistakes are {mistakes}.",
}
# Whether the outcome's cases are of the class, and whether they are predicted to be.
SIDES = {(True, True): "tp", (False, True): "fp", (True, False): "fn", (False, False): "tn"}


def class_matrix(view: View, confusion: Confusion, cells: str, typed: Node | None) -> Picture:
    names, words = confusion.classes, view.words
    if (size := len(names)) > limits.CLASSES_DRAWN:
        message = f"{size:,} classes are past the limit of {limits.CLASSES_DRAWN} in a drawn matrix"
        raise Fault(message, "draw a `table` of them")
    highlight = read_highlight(typed, view, parts=names)
    marked = set(confusion.costs or ()) if highlight.costs else set()
    remarks = highlight.costs_remarks(view) + whole_remarks(view, highlight)
    for area in highlight.areas:
        for column in sorted(area.columns) or ["cases"]:
            marked |= _marked(view, confusion, area, column)
            if field := column not in names and area.columns and view.data.find_field(column):
                said = (
                    f"{view.heading(field)} ({r.label}) = {view.shown(r, field)}" for r in area.rows
                )
                remarks += [Remark(text, True) for text in said]
    costs = confusion.costs_for("`cells: costs`") if cells == "costs" else {}
    dearest = max((abs(coordinate(cost)) for cost in costs.values()), default=0) or 1

    def square(pair: Pair) -> Square:
        count = confusion.counts.get(pair, 0)
        share = quotient(count, confusion.actual[pair[0]] or 1)
        value = {"counts": Number(count), "costs": costs.get(pair, Number(0))}.get(cells)
        depth = abs(coordinate(value or share)) / dearest if cells == "costs" else coordinate(share)
        return Square(view.printed(value or percentage(share, 0)), depth, pair in marked)

    squares = [[square((row, column)) for column in range(size)] for row in range(size)]
    drawing = measure_class_matrix(names, squares, words("actual"), words("predicted"))
    if cells == "costs":
        return Picture(drawing, "" if highlight.costs else view.costs_sentence(), remarks)
    return Picture(drawing, _description(view, confusion), [*remarks, Remark(words("shading"))])


def _marked(view: View, confusion: Confusion, area: Area, column: str) -> set[Pair]:
    """The cells of a predicted class, or those that a measure is made of."""
    every = range(len(confusion.classes))
    rows = [row.listed for row in area.rows] or every
    if column in confusion.classes:
        return {(row, confusion.classes.index(column)) for row in rows}
    if column in ("total", "mean_cost", "working"):
        return {pair for pair in confusion.costs_for("this highlight") if pair[0] in rows}
    if column in wholes_stated(view) and not area.rows:
        return {(row, row) for row in rows} if column == "accuracy" else set()
    made_of = {name: metric.needs for name, metric in confusion.metrics.items()}
    made_of |= {outcome: (outcome,) for outcome in OUTCOMES}
    made_of |= {"cases": ("tp", "fn"), "support": ("tp", "fn"), "predicted": ("tp", "fp")}
    if column not in made_of or (not area.rows and column != "tp"):
        hint = f"name a class too, as in `rows: [{Row(view.data, 0).label}]`" * (column in made_of)
        raise Fault(f"this figure does not draw {quote(column)}", hint, area.span)
    return {
        (actual, predicted)
        for row in rows
        for actual in every
        for predicted in every
        if SIDES[actual == row, predicted == row] in made_of[column]
    }


def _description(view: View, confusion: Confusion) -> str:
    words, names, right = view.words, confusion.classes, sum(confusion.right)
    about = words("class_matrix", cases=confusion.cases, count=len(names), right=right)
    wrong = sorted((-n, a, p) for (a, p), n in confusion.counts.items() if a != p and n)
    mistakes = [
        words("confused", actual=names[a], predicted=names[p], count=-n)
        for n, a, p in wrong[:MOST_DESCRIBED]
    ]
    return f"{about} {words('commonest', mistakes=words.clauses(mistakes))}" if mistakes else about
