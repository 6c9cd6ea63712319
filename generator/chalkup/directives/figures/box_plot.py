"""`box-plot`."""

from collections.abc import Sequence

from chalkup.data.boxes import Summary, summary_of
from chalkup.data.table import Field
from chalkup.directives.framing.figure import Picture, figure
from chalkup.directives.framing.highlight import Highlight, read_highlight
from chalkup.directives.framing.lines import Lines, described, only_on
from chalkup.directives.framing.samples import GROUP_WORDS, counts_evenly, groups_by, sample_of
from chalkup.directives.framing.view import Remark, View, coordinate, sentence
from chalkup.document.nodes import Asset
from chalkup.drawing.boxes import Box, measure_boxes
from chalkup.drawing.chart import Callout
from chalkup.drawing.rules import places_on
from chalkup.drawing.scales import axis_over
from chalkup.expressions.values import Value
from chalkup.numbers.number import Number
from chalkup.source import nodes as yaml
from chalkup.source.faults import Fault, quote

PARTS = ("q1", "median", "q3", "whiskers", "outliers")
MOST_BOXES, MOST_CALLOUTS, MOST_LISTED = 60, 12, 8
WORDS = {
    "box_about": "{name}: {parts}.",
    "box_size": "{values} values",
    "box_q1": "lower quartile {values}",
    "box_median": "median {values}",
    "box_q3": "upper quartile {values}",
    "box_whiskers": "whiskers to {values}",
    "box_outliers": "outliers at {values}",
    "box_no_outliers": "no outliers",
    "boxes_by": "{y} by {x}.",
    **GROUP_WORDS,
}


@figure("Box plot", words=WORDS, assets=[Asset("plots.css")])
def box_plot(
    view: View,
    y: list[Field],
    x: Field | None = None,
    lines: Lines = (),
    highlight: yaml.Node | None = None,
) -> Picture:
    """A box for each value of `x`, or else for each column under `y`."""
    if not y or (x and y[1:]):
        raise Fault("with `x`, `y` takes one column" if y else "`y` takes a column")
    groups = groups_by(view, x) if x else {}
    if max(len(groups), len(y)) > MOST_BOXES:
        named = f"{quote(x.name)} has {len(groups):,} values, and " if x else ""
        raise Fault(f"{named}a plot holds {MOST_BOXES} boxes", "use fewer groups")
    marking = read_highlight(highlight, view, groups, (*PARTS, "lines"))
    marking.need_drawn([*(field.name for field in y), *PARTS, *["lines"] * bool(lines)], view)
    only_on(("y",), lines, "a box plot has only the scale of `y`")
    if x:
        samples = [(name, y[0], sample_of(view, y[0], rows)) for name, rows in groups.items()]
    else:
        samples = [(view.heading(field), field, sample_of(view, field)) for field in y]

    boxes, remarks, description = [], [], []
    for name, field, sample in samples:
        summary, marked = summary_of(sample), _marked_parts(marking, name, field)
        boxes.append(_box(name if x or y[1:] else "", summary, marked))
        description.append(_about(view, name, summary, ("size", *PARTS)))
        if marked:
            stated = PARTS[:3] if "box" in marked else ()
            parts = tuple(part for part in PARTS if part in marked or part in stated)
            remarks.append(Remark(_about(view, name, summary, parts), True))
    rules = [line.rule(marking.names_column("lines")) for line in lines]
    ends = [coordinate(sample.ordered[end]) for _, _, sample in samples for end in (0, -1)]
    scale = axis_over("" if y[1:] else view.heading(y[0]), ends + places_on("y", rules))
    scale = scale.written(view.words.numbers)
    title = view.heading(x) if x else ""
    if x:
        description.insert(0, sentence(view.words("boxes_by", y=scale.title, x=title)))
    description += described(lines, {"y": scale.title}, view.words, view.printed)
    keys = [view.data.column(x).values[rows[0]] for rows in groups.values()] if x else []
    callouts = _callouts(view, y, groups, marking)
    drawing = measure_boxes(title, scale, counts_evenly(keys), boxes, callouts, rules)
    return Picture(drawing, " ".join(description), remarks + marking.costs_remarks(view))


def _marked_parts(highlight: Highlight, name: str, field: Field) -> set[str]:
    if highlight.covers_group(name, field.name):
        return {"box", *filter(highlight.names_column, PARTS)}
    return {part for part in PARTS if highlight.covers_group(name, part)}


def _box(name: str, summary: Summary, marked: set[str]) -> Box:
    low, high = map(coordinate, summary.whiskers)
    q1, median, q3 = map(coordinate, (summary.q1, summary.median, summary.q3))
    return Box(name, (low, high), (q1, median, q3), list(map(coordinate, summary.outliers)), marked)


def _about(view: View, name: str, summary: Summary, parts: tuple[str, ...]) -> str:
    def told(part: str) -> str:
        found: Number | list[Value] = getattr(summary, part)
        values = [found] if isinstance(found, Number) else found
        names = [*map(view.printed, values[:MOST_LISTED]), *[""] * (len(values) - MOST_LISTED)]
        key = f"box_{part}" if values else "box_no_outliers"
        return view.words(key, values=view.words.series(names, MOST_LISTED))

    return view.words("box_about", name=name, parts=view.words.clauses(map(told, parts)))


def _callouts(
    view: View, y: list[Field], groups: dict[str, Sequence[int]], highlight: Highlight
) -> list[Callout]:
    """A highlighted row is a ring at its value."""
    callouts = []
    for row in highlight.rows()[:MOST_CALLOUTS]:
        group = next((at for at, rows in enumerate(groups.values()) if row.listed in rows), 0)
        for at, field in enumerate(y):
            if highlight.covers(row, field.name):
                point = group + at, coordinate(field.cell(row))
                callouts.append(Callout(point, view.rows_named([row]), True))
    return callouts
