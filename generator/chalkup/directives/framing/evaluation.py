"""What the figures of models, groups and classes share."""

from collections.abc import Sequence
from typing import Annotated

from chalkup.data.classes import AVERAGES, OF_THE_WHOLE
from chalkup.data.comparison import Member
from chalkup.data.table import Field, Row
from chalkup.directives.context import Context
from chalkup.directives.framing.highlight import Highlight
from chalkup.directives.framing.view import MOST_NAMED, Remark, View
from chalkup.directives.keys import PYTHON_TYPES, Key
from chalkup.drawing.plot import SHAPES
from chalkup.expressions.values import UNDEFINED, Record, Tie, Value
from chalkup.source.faults import Fault
from chalkup.source.nodes import Node

AVERAGED = ("precision", "recall", "f1")


def _shared_threshold(_: Node, context: Context) -> None:
    if "at" not in context.view.data.calls:
        hint = "list `thresholds`, or highlight a row; `at: []` undoes an earlier block's"
        raise Fault("here `at` is the threshold of several models or groups", hint)


def _one_threshold(node: Node, context: Context) -> Row | None:
    return None if context.view.data.comparison else PYTHON_TYPES[Row].read(node, context)


# With several models or groups, the view is at that threshold already.
SharedThreshold = Annotated[None, Key(_shared_threshold)]
OneThreshold = Annotated[Row | None, Key(_one_threshold)]


def members_drawn(view: View) -> dict[Row, Member]:
    assert view.data.comparison
    if len(members := view.data.comparison.members) > len(SHAPES):
        message = f"{len(members)} lines are more than the {len(SHAPES)} that can be told apart"
        raise Fault(message, f"pick some, such as `only: [{members[0].names[0]}, …]`")
    return dict(zip(view.data.rows(), members, strict=True))


def lines_of(row: Row, fields: Sequence[Field]) -> int:
    """A model that is cheapest at several thresholds takes a line of a table for each."""
    cells = (field.cell(row) for field in fields) if row.table.comparison else ()
    return max((len(cell.values) for cell in cells if isinstance(cell, Tie)), default=1)


def spread(cell: Value, row: Row, fields: Sequence[Field]) -> Sequence[Value]:
    if not row.table.comparison:
        return [cell]
    return cell.values if isinstance(cell, Tie) else [cell] * lines_of(row, fields)


def is_by_threshold(view: View, fields: Sequence[Field]) -> bool:
    assert view.data.comparison
    own = view.data.comparison.members[0].data.fields
    return any(field.name == other.name != "name" for field in fields for other in own)


def comparison_remarks(view: View, fields: Sequence[Field], highlight: Highlight) -> list[Remark]:
    if not (comparison := view.data.comparison):
        return []
    first, words = comparison.members[0], view.words
    if not (first.facts.costs and is_by_threshold(view, fields)):
        return highlight.costs_remarks(view)
    remarks = [Remark(view.costs_sentence(), highlight.costs)]
    if not first.threshold:
        has_tie = any(lines_of(row, fields) > 1 for row in view.data.rows())
        about = [words("own_thresholds"), *[words("tied_thresholds")] * has_tie]
        remarks.append(Remark(" ".join(about)))
    return remarks


def wholes_stated(view: View) -> tuple[str, ...]:
    """What a figure of classes states when it is highlighted."""
    return (*OF_THE_WHOLE, *AVERAGES, "total", "mean_cost") if view.data.confusion else ()


def whole_remarks(view: View, highlight: Highlight, always: Sequence[str] = ()) -> list[Remark]:
    data, words, remarks = view.data, view.words, []
    for name in wholes_stated(view):
        if not ((is_marked := highlight.names_column(name)) or (name in always and view.concludes)):
            continue
        if isinstance(value := data.wholes[name](), Record):
            said = (
                f"{view.heading(data.built_in(m))} {view.printed(value.field(m))}" for m in AVERAGED
            )
            remarks.append(Remark(words(name, measures=words.listed(said)), is_marked))
        else:
            remarks.append(Remark(f"{words.heading(name)} = {view.printed(value)}", is_marked))
    return remarks


def class_remarks(view: View, fields: Sequence[Field], highlight: Highlight) -> list[Remark]:
    data, words, drawn = view.data, view.words, {field.name for field in fields}
    remarks = []
    if "total" in drawn or highlight.costs:
        remarks.append(Remark(view.costs_sentence(), highlight.costs))
    always = ["macro"] if drawn.issuperset(AVERAGED) else []
    remarks += whole_remarks(view, highlight, [*always, *drawn & {"total"}])
    for metric, key in (("precision", "never_predicted"), ("recall", "never_actual")):
        undefined = [
            row.label for row in data.rows() if data.built_in(metric).cell(row) is UNDEFINED
        ]
        if undefined and metric in drawn:
            remarks.append(Remark(words(key, classes=words.series(undefined, MOST_NAMED))))
    return remarks
