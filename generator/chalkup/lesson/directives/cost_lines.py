"""`cost-lines`."""

from bisect import bisect_right

from chalkup.exact.break_even import Stretch
from chalkup.exact.digits import spell
from chalkup.exact.number import Number
from chalkup.figures.chart import Callout
from chalkup.figures.cost_lines import CostLine, draw_cost_lines
from chalkup.figures.scales import numeric_axis
from chalkup.lesson.directives.view import Figure, Remark, View, coordinate, sentence

KEYS = ("format",)
MOST_LINES = 8  # with more rows, only the winners are drawn
MOST_STRETCHES = 5  # with more, those nearest the data's own ratio


def cost_lines(view: View) -> Figure:
    data, words = view.classification, view.words
    view.need_drawn(["total", "break_even"])
    stretches, unit = data.stretches, coordinate(data.fp_cost)
    ratio = data.costs["fn"] / data.fp_cost if data.costs and data.costs["fn"].value >= 0 else None
    here = bisect_right(stretches, ratio.value if ratio else 1, key=lambda s: s.start.value) - 1
    first = max(0, min(here - MOST_STRETCHES // 2, len(stretches) - MOST_STRETCHES))
    shown = stretches[first : first + MOST_STRETCHES]
    following = stretches[first + len(shown) : first + len(shown) + 1]
    ends: list[Number | None] = [
        *(s.start for s in shown[1:]),
        following[0].start if following else None,
    ]

    starts, slopes, scale = data.ratio_lines
    wins = {
        row: (coordinate(stretch.start), coordinate(end) if end else float("inf"))
        for stretch, end in zip(shown, ends, strict=True)
        for row in stretch.rows[:MOST_LINES]
    }
    marked = [row for row in view.marked_rows() if row < len(data)][:MOST_LINES]
    rows = range(len(data)) if len(data) <= MOST_LINES else sorted({*wins, *marked})
    lines = {
        row: CostLine(
            view.rows_named([row]),
            unit * coordinate(Number(starts[row])) / scale,
            unit * coordinate(Number(slopes[row])) / scale,
            wins.get(row),
            view.marks(row, "total"),
        )
        for row in rows
    }

    def lowest(at: Number) -> tuple[float, float]:
        return min(lines[row].at(coordinate(at)) for row in wins)

    reach = max(coordinate(shown[-1].start) * 2, coordinate(ratio) * 1.25 if ratio else 0) or 2
    x = numeric_axis(words("ratio"), 0, min(reach, coordinate(ends[-1])) if ends[-1] else reach)
    totals = [line.at(end)[1] for line in lines.values() for end in (0, x.high)]
    edge = max(min(lines[row].at(x.high)[1] for row in wins), 0)
    y_title = words("total_at", cost=spell(data.fp_cost))
    y = numeric_axis(y_title, min(0, *totals), min(max(totals), 2.5 * edge or max(totals)))
    crossings = [Callout(lowest(s.start), spell(s.start), False) for s in shown if s.start.value]
    label = words("own_ratio", ratio=spell(ratio)) if ratio else ""
    current = Callout(lowest(ratio), label, view.marks_costs) if ratio else None

    remarks = [view.costs_remark()] if view.marks_costs else []
    for stretch, end in zip(shown, ends, strict=True):
        remarks += _remarks(view, stretch, end)
    if len(shown) < len(stretches):
        remarks.append(Remark(words("more_stretches", count=len(stretches) - len(shown))))
    drawing = draw_cost_lines(x, y, list(lines.values()), crossings, current)
    return Figure(drawing, sentence(words("cost_lines_about", count=len(data))), remarks)


def _remarks(view: View, stretch: Stretch, end: Number | None) -> list[Remark]:
    words, start, remarks = view.words, spell(stretch.start), []
    if stretch.start.value:
        tie = words("break_even", ratio=start, rows=view.rows_named(stretch.tied))
        remarks.append(Remark(tie, view.marks_whole("break_even")))
    if end is None:
        key = "cheapest_above" if stretch.start.value else "cheapest_always"
    else:
        key = "cheapest_between" if stretch.start.value else "cheapest_below"
    text = words(
        key, rows=view.rows_named(stretch.rows), start=start, end=spell(end) if end else ""
    )
    return [*remarks, Remark(text, any(map(view.marks, stretch.rows)))]
