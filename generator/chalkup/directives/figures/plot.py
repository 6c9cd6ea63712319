"""`plot`."""

import re
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from chalkup.directives.context import Context
from chalkup.directives.framing.figure import Picture, figure
from chalkup.directives.framing.formulas import Formula
from chalkup.directives.framing.lines import Line, Lines, described
from chalkup.directives.framing.view import Remark, coordinate, stated
from chalkup.directives.keys import Key
from chalkup.document.nodes import Asset
from chalkup.drawing.chart import Callout
from chalkup.drawing.graphs import Graph, Graphs, measure_graphs
from chalkup.drawing.plot import SHAPES
from chalkup.drawing.rules import places_on
from chalkup.drawing.scales import Axis, axis_between, axis_over
from chalkup.drawing.tracing import Span, Trace
from chalkup.expressions.estimate import exact
from chalkup.expressions.ranges import Range, read_range
from chalkup.expressions.scope import checked_name
from chalkup.expressions.values import UNDEFINED, Value
from chalkup.language.numerals import comma_in_formulas, with_separators
from chalkup.numbers.number import Number, Rational
from chalkup.numbers.numeral import Style
from chalkup.source import limits
from chalkup.source import nodes as yaml
from chalkup.source.faults import Fault, located
from chalkup.source.yaml_shield import SENTENCE_MAP

MOST_MARKED, MOST_DESCRIBED = 12, 5
MOST_LABELLED = 3  # curves; with more, a value beside one could be taken for another's
SIGNS, SUPERSCRIPTS = str.maketrans("-*", "−·"), str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
WORDS = {
    "plot_about": "{curves} for {x} from {low} to {high}.",
    "plot_at": "At {x} = {value}, {values}.",
    "plot_value": "{curve} is {value}",
    "plot_broken": "The line of {curve} is broken.",
    "plot_shaded": "The area under {curve} is shaded from {low} to {high}.",
}


class Domain(NamedTuple):
    variable: str
    range: Range


def _interval(node: yaml.Node, context: Context) -> Range:
    if (found := read_range(node, context.scope)).step:
        raise Fault("this range takes no `step`", "", node.span)
    return found


def _domain(node: yaml.Node, context: Context) -> Domain:
    """`-4..4`, or `{t: 0..10}` to name the variable."""
    variable = "x"
    if isinstance(node, yaml.Mapping) and len(node.values) == 1:
        ((variable, node),) = node.values.items()
    return Domain(checked_name(variable), read_range(node, context.scope))


@figure("Plot", words=WORDS, assets=[Asset("plots.css")])
def plot(
    context: Context,
    x: Annotated[Domain, Key(_domain)],
    y: yaml.Node,
    y_range: Annotated[Range | None, Key(_interval)] = None,
    at: yaml.Node | None = None,
    shade: yaml.Node | None = None,
    lines: Lines = (),
    labels: Annotated[yaml.Node | None, Key(lambda node, _: node, SENTENCE_MAP)] = None,
    highlight: yaml.Node | None = None,
) -> Picture:
    sheet = _Sheet(context, x, y, labels)
    if at:
        sheet.mark(at, False)
    shaded = [sheet.within(_interval(node, context)) for node in shade.items()] if shade else []
    drawn = {"at": at, "shade": shade, "lines": lines}
    marked = sheet.highlighted(highlight, [part for part, given in drawn.items() if given])

    shaded = [span for span in shaded if sheet.strips(span)]
    spans = [strip for span in shaded for strip in sheet.strips(span)]
    window = _ends(_rising(y_range)) if y_range else None
    traces = sheet.traces([end for span in spans for end in span], window)
    rules = [line.rule("lines" in marked) for line in lines]
    across, (callouts, remarks) = sheet.across(), sheet.points("at" in marked)
    heights = [end for one in traces for end in one.window or ()] + places_on("y", rules)
    heights += [callout.point[1] for callout in callouts] + [0] * bool(shaded)
    title = sheet.title("y", "" if traces[1:] else sheet.curves[0].name)
    up = (
        axis_between(title, *window)
        if window
        else axis_over(title, heights, from_zero=True, whole=False)
    )
    _need_inside(lines, across, up)
    graphs = [
        Graph(curve.name, one, curve.key in marked)
        for curve, one in zip(sheet.curves, traces, strict=True)
    ]
    across, up = (axis.written(context.words.numbers) for axis in (across, up))
    is_dotted = x.range.step is not None
    drawing = measure_graphs(
        Graphs(across, up, graphs, spans, "shade" in marked, callouts, rules, is_dotted)
    )
    about = described(lines, {"x": across.title, "y": title}, context.words, sheet.printed)
    return Picture(drawing, " ".join([*sheet.description(traces, shaded), *about]), remarks)


def _exactly(number: Number) -> Rational:
    return number.settled


def _rising(span: Range) -> Range:
    if span.first.settled >= span.last.settled:
        raise Fault("this range must rise", "put its lower end first", span.span)
    return span


def _need_inside(lines: Sequence[Line], across: Axis, up: Axis) -> None:
    for line in lines:
        place, axis = coordinate(line.value), across if line.axis == "x" else up
        ends = (across.low, across.high) if line.axis == "diagonal" else (place, place)
        if ends[1] < axis.low or axis.high < ends[0]:
            raise Fault("this line lies outside the plot", "widen the range", line.span)


def _ends(span: Range) -> Span:
    low, high = sorted(map(coordinate, (span.first, span.last)))
    return low, high


def _as_printed(expression: str, style: Style) -> str:
    """`2*x^2 - 1` as `2·x² − 1`."""
    plain = expression.replace("**", "^").replace(" * ", "*").translate(SIGNS)
    plain = re.sub(r"\^(\d+)(?![\d.^e])", lambda power: power[1].translate(SUPERSCRIPTS), plain)
    return with_separators(plain.replace(",", comma_in_formulas(style).strip()), style)


class _Curve(NamedTuple):
    key: str  # what `labels` and `highlight` call it
    name: str
    formula: Formula


class _Sheet:
    """The curves of one plot, and the points that are marked on them."""

    def __init__(
        self, context: Context, domain: Domain, y: yaml.Node, labels: yaml.Node | None
    ) -> None:
        self.context, self.words = context, context.words
        self.variable, self.range = domain.variable, _rising(domain.range)
        self.marks: dict[object, tuple[Number, bool]] = {}  # and whether each is highlighted
        is_named = isinstance(y, yaml.Mapping)
        entries = y.mapping().entries() if is_named else [(n.scalar(), n) for n in y.items()]
        if not 0 < len(entries) <= len(SHAPES):
            raise Fault(f"`y` takes from 1 to {len(SHAPES)} expressions", "", y.span)
        self.labels = labels.mapping("{x: time}") if labels else yaml.Mapping(y.span, {}, {})
        known = ["x", "y", self.variable, *(key.text for key, _ in entries)]
        self.labels.allow(known, context.scope.report)
        self.curves, style = [], self.words.unrounded.numbers
        for key, node in entries:
            name = context.text(key.excerpt) if is_named else _as_printed(key.text, style)
            formula = Formula(node.scalar().excerpt, self.variable, context.scope)
            name = name if key.text in known[:3] else self.title(key.text, name)
            self.curves.append(_Curve(key.text, name, formula))

    def title(self, key: str, otherwise: str) -> str:
        return " ".join(map(self.context.text, self.labels.texts_at(key))) or otherwise

    def printed(self, value: Value) -> str:
        return stated(value, self.words)

    def across(self) -> Axis:
        title, step = self.title("x", self.title(self.variable, self.variable)), self.range.step
        whole = bool(step and step.value.denominator == self.range.first.value.denominator == 1)
        with located(self.range.span):
            return axis_between(title, *_ends(self.range), whole)

    def within(self, span: Range) -> Range:
        """As much of it as is drawn."""
        low, high = sorted((span.first, span.last), key=_exactly)
        low, high = (
            max(low, self.range.first, key=_exactly),
            min(high, self.range.last, key=_exactly),
        )
        if low.settled > high.settled:
            raise Fault("this lies outside the plot", "widen `x`", span.span)
        return replace(span, first=low, last=high)

    def strips(self, span: Range) -> list[Span]:
        """What to shade. Each dot stands on a strip as wide as the step."""
        if not self.range.step:
            return [_ends(span)]
        half = coordinate(self.range.step) / 2
        xs = (x for x in self._dots() if span.first.settled <= x.settled <= span.last.settled)
        return [(x - half, x + half) for x in map(coordinate, xs)]

    def _dots(self) -> list[Number]:
        if self.range.size() > limits.ROWS_DRAWN:
            message = f"this is past the limit of {limits.ROWS_DRAWN:,} points"
            raise Fault(message, "leave out the `step`, to draw a line", self.range.span)
        return self.range.values()

    def mark(self, node: yaml.Node, computed: bool) -> None:
        for x in self.context.scope.numbers(node):
            if not self.range.first.settled <= x.settled <= self.range.last.settled:
                raise Fault(f"{self.printed(x)} is outside the range", "widen `x`", node.span)
            self.marks[x.settled] = x, computed
        if len(self.marks) > MOST_MARKED:
            raise Fault(f"a plot marks at most {MOST_MARKED} points", "", node.span)

    def highlighted(self, node: yaml.Node | None, parts: Sequence[str]) -> set[str]:
        """The parts and curves that it names. As in a chart, `rows` picks points by their `x`."""
        named: list[yaml.Node] = []
        for item in node.items() if node else ():
            if isinstance(item, yaml.Mapping):
                item.allow(("rows", "columns"), self.context.scope.report)
                for row in item.list_at("rows"):
                    self.mark(row, True)
            named += item.list_at("columns") if isinstance(item, yaml.Mapping) else [item]
        choices = [*(curve.key for curve in self.curves), *parts]
        return {name.one_of(choices, "drawn in this plot") for name in named}

    def traces(self, hints: list[float], window: Span | None) -> list[Trace]:
        if not self.range.step:
            hints = hints + [coordinate(x) for x, _ in self.marks.values()]
            return [curve.formula.traced(_ends(self.range), hints, window) for curve in self.curves]
        return [curve.formula.dotted(self._dots()) for curve in self.curves]

    def _values_at(self, x: Number) -> str:
        values = [
            self.words("plot_value", curve=curve.name, value=self.printed(curve.formula.value(x)))
            for curve in self.curves
        ]
        listed = self.words.series(values)
        return self.words("plot_at", x=self.variable, value=self.printed(x), values=listed)

    def points(self, computed: bool) -> tuple[list[Callout], list[Remark]]:
        callouts, remarks = [], []
        for x, is_marked in self.marks.values():
            remarks.append(Remark(self._values_at(x), computed or is_marked))
            for curve in self.curves:
                if (y := curve.formula.value(x)) is not UNDEFINED:
                    point = coordinate(x), coordinate(y)
                    label = self.printed(y) if len(self.curves) <= MOST_LABELLED else ""
                    callouts.append(Callout(point, label, computed or is_marked))
        return callouts, remarks

    def description(self, traces: Sequence[Trace], shaded: Sequence[Range]) -> list[str]:
        """Its shape is told by exact values at some of the axis's ticks."""
        words, axis, first = self.words, self.across(), self.curves[0].name
        low, high = self.printed(self.range.first), self.printed(self.range.last)
        curves = words.series([curve.name for curve in self.curves])
        parts = [words("plot_about", curves=curves, x=axis.title, low=low, high=high)]
        xs = self.range.values() if self.range.step else [exact(x) for x, _ in axis.ticks]
        parts += map(self._values_at, xs[:: -(-len(xs) // MOST_DESCRIBED)])
        for curve, one in zip(self.curves, traces, strict=True):
            if one.runs[1:] and not self.range.step:
                parts.append(words("plot_broken", curve=curve.name))
        for span in shaded:
            low, high = self.printed(span.first), self.printed(span.last)
            parts.append(words("plot_shaded", curve=first, low=low, high=high))
        return parts
