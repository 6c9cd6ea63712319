"""`histogram`."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from msgspec.structs import replace

from chalkup.data.bins import bin_of, counts_in, even_edges
from chalkup.data.table import Field
from chalkup.directives.context import Context
from chalkup.directives.framing.figure import Picture, figure
from chalkup.directives.framing.highlight import Highlight, read_highlight
from chalkup.directives.framing.lines import Lines, described, only_on
from chalkup.directives.framing.samples import sample_of
from chalkup.directives.framing.view import Remark, View, coordinate, stated
from chalkup.directives.keys import Key
from chalkup.document.nodes import Asset
from chalkup.drawing import svg
from chalkup.drawing.bars import Bar
from chalkup.drawing.histogram import measure_histogram
from chalkup.drawing.rules import places_on
from chalkup.drawing.scales import Axis, axis_over
from chalkup.expressions.function import as_whole
from chalkup.expressions.ranges import is_range, read_range
from chalkup.expressions.values import as_number
from chalkup.language.words import Words
from chalkup.numbers.digits import numeral_of
from chalkup.numbers.figures import as_decimal
from chalkup.numbers.number import Number
from chalkup.source import limits
from chalkup.source import nodes as yaml
from chalkup.source.faults import Fault, located

MOST_DESCRIBED, MOST_REMARKS, MOST_TICKS = 40, 6, 13
WORDS = {
    "count": "count",
    "density": "density",
    "histogram_about": "{count} values of {x}, in {bins} bins from {low} to {high}.",
    "bin": "From {low} to under {high}: {count} of {total}.",
    "last_bin": "From {low} to {high}: {count} of {total}.",
    "fullest_bin": "The fullest bin follows.",
    "outside_bins": "Outside the bins, and not drawn: {count} of {total}.",
}


def _bins(node: yaml.Node, context: Context) -> int | list[Number]:
    """A count, or the edges."""
    scope = context.scope
    edges = read_range(node, scope).values() if is_range(node) else scope.numbers(node)
    is_count = len(edges) == 1 and isinstance(node, yaml.Scalar) and not is_range(node)
    count = as_whole(edges[0]) if is_count else len(edges) - 1
    if not 0 < count <= limits.ROWS_DRAWN:
        hint = "give their number, or their edges: `[0, 5, 10]` or `0..10 step 5`"
        raise Fault(f"a histogram has from 1 to {limits.ROWS_DRAWN:,} bins", hint)
    if any(a.settled >= b.settled for a, b in pairwise(edges)):
        raise Fault("each edge must be above the one before")
    return count if is_count else edges


@figure("Histogram", words=WORDS, assets=[Asset("plots.css")])
def histogram(
    view: View,
    x: Field | None = None,
    bins: Annotated[int | list[Number], Key(_bins)] = 10,
    density: bool = False,
    at: yaml.Node | None = None,
    lines: Lines = (),
    highlight: yaml.Node | None = None,
) -> Picture:
    words, x = view.words, x or _only_column(view)
    marking = read_highlight(highlight, view, parts=["lines"])
    marking.need_drawn([x.name, "lines"] if lines else [x.name])
    only_on(("x", "y"), lines, "a histogram has no diagonal")
    sample = sample_of(view, x).ordered
    edges = even_edges(sample, bins) if isinstance(bins, int) else bins
    counts, total = counts_in(sample, edges), len(sample)
    if not (inside := sum(counts)):
        ends = f"from {view.printed(sample[0])} to {view.printed(sample[-1])}"
        raise Fault("no value lies in these bins", f"the values run {ends}")

    # The page's `places` could round an edge past a value, and make a count untrue.
    in_fractions = not isinstance(bins, int) and all(
        numeral_of(e).bottom or e.settled % 1 == 0 for e in edges
    )
    shown = [edge if in_fractions else as_decimal(edge) for edge in edges]
    names = [stated(edge, words.unrounded) for edge in shown]

    def about(index: int) -> str:
        low, high = names[index : index + 2]
        key, count = "bin" if index + 1 < len(counts) else "last_bin", Number(counts[index])
        return words(key, low=low, high=high, count=view.printed(count), total=printed_total)

    printed_total, marked = view.printed(Number(total)), _marked(view, x, edges, at, marking)
    places, is_all_marked = list(map(coordinate, edges)), marking.names_column(x.name)
    bars = [
        Bar(count, view.printed(Number(count)), is_all_marked or index in marked)
        for index, count in enumerate(counts)
    ]
    if density:
        widths = (coordinate(high - low) for low, high in pairwise(edges))
        bars = [
            Bar(b.length / inside / w, "", b.computed) for b, w in zip(bars, widths, strict=True)
        ]
    rules = [line.rule(marking.names_column("lines")) for line in lines]
    across = _across(view.heading(x), shown, places_on("x", rules), words)
    heights = [0, *(bar.length for bar in bars), *places_on("y", rules)]
    up = axis_over(words("density" if density else "count"), heights)

    remarks = [Remark(about(index), True) for index in sorted(marked)[:MOST_REMARKS]]
    if inside < total:
        outside = view.printed(Number(total - inside))
        remarks.append(Remark(words("outside_bins", count=outside, total=printed_total)))
    low, high = names[0], names[-1]
    description = [
        words(
            "histogram_about", count=inside, x=across.title, bins=len(counts), low=low, high=high
        ),
        *(
            map(about, range(len(counts)))
            if len(counts) <= MOST_DESCRIBED
            else (words("fullest_bin"), about(counts.index(max(counts))))
        ),
        *described(lines, {"x": across.title, "y": up.title}, words, view.printed),
    ]
    drawing = measure_histogram(across, up.written(words.numbers), places, bars, rules)
    return Picture(drawing, " ".join(description), remarks + marking.costs_remarks(view))


def _only_column(view: View) -> Field:
    if len(view.data.fields) > 1:
        raise Fault("`x` is missing", "add `x:` and the column to count")
    return view.data.key


def _marked(
    view: View, x: Field, edges: Sequence[Number], at: yaml.Node | None, highlight: Highlight
) -> set[int]:
    """The bins that hold each value under `at`, and each highlighted row."""
    wanted = [(value, at.span) for value in view.scope.numbers(at)] if at else []
    wanted += [(as_number(x.cell(row)), a.span) for a in highlight.areas for row in a.rows]
    found = set()
    for value, span in wanted:
        with located(span):
            if (index := bin_of(value, edges)) is None:
                raise Fault(f"no bin holds {view.printed(value)}")
        found.add(index)
    return found


def _across(title: str, edges: Sequence[Number], others: Sequence[float], words: Words) -> Axis:
    """Its ticks are the edges themselves, if those are few and short enough to write."""
    places = list(map(coordinate, edges))
    axis = axis_over(title, [*places, *others]).written(words.numbers)
    if len(places) > MOST_TICKS or not all(places[0] <= other <= places[-1] for other in others):
        return axis
    unrounded = replace(words, numbers=replace(axis.style, places=None))
    labels = [stated(edge, unrounded) for edge in edges]
    narrowest = min(b - a for a, b in pairwise(places)) / (places[-1] - places[0] or 1)
    if max(map(svg.width_of, labels)) + 8 > narrowest * (svg.PLOT_WIDTH - 70):
        return axis
    return axis._replace(
        low=places[0], high=places[-1], ticks=list(zip(places, labels, strict=True))
    )
