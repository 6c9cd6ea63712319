"""`cost-lines`."""

import math
from bisect import bisect_right
from fractions import Fraction
from string import ascii_uppercase

from chalkup.data.table import Row
from chalkup.directives.framing.figure import Picture, figure
from chalkup.directives.framing.highlight import NOTHING, Highlight
from chalkup.directives.framing.view import Remark, View, coordinate
from chalkup.document.nodes import Drawing, Room
from chalkup.drawing.chart import Callout
from chalkup.drawing.cost_lines import CostLine, draw_cost_lines
from chalkup.drawing.scales import Axis, log_axis, numeric_axis
from chalkup.drawing.svg import Measured, Point
from chalkup.numbers.number import Number

MOST_LINES = 8  # with more rows, only the winners are drawn
MOST_STRETCHES = 6  # with more, only the three around the data's own ratio are spelled out
MOST_DESCRIBED = 200
LONGEST_LABEL = 16
CROWDED = 0.12  # two break-evens within this share of the axis leave no room for their labels
WORDS = {
    "ratio": "cost ratio, FN : FP",
    "ratio_log": "cost ratio, FN : FP (log scales)",
    "own_ratio": "assigned ratio {ratio}",
    "total_at": "total cost, when FP costs {cost}",
    "cost_lines_about": "The total cost of {count} rows against the ratio of FN's cost to FP's.",
    "cheapest_always": "Cheapest at every ratio: {rows}.",
    "cheapest_below": "Cheapest below ratio {end}: {rows}.",
    "cheapest_between": "Cheapest between ratios {start} and {end}: {rows}.",
    "cheapest_above": "Cheapest above ratio {start}: {rows}.",
    "break_even": "Break-even at ratio {ratio}: {rows} tie.",
    "break_evens": "The cheapest row changes at {ratios}.",
    "more_stretches": "Other rows are cheapest on {count} further stretches.",
    "lines_drawn": "Drawn: {rows}.",
    "also_drawn": "Also drawn: {rows}.",
}


@figure("Cost lines", words=WORDS, needs_counts=True, has_headings=False)
def cost_lines(view: View, highlight: Highlight = NOTHING) -> Picture:
    highlight.need_drawn(["total", "break_even"], listed_by=view)
    return _CostLines(view, highlight).picture()


class _CostLines:
    """Rows go by their positions here."""

    def __init__(self, view: View, highlight: Highlight) -> None:
        self.view, self.data, self.words = view, view.classification, view.words
        self.highlight, size = highlight, len(view.data)
        self.stretches, costs = self.data.stretches, self.data.costs
        has_ratio = costs and costs["fn"].value >= 0
        self.ratio = costs["fn"] / self.data.fp_cost if has_ratio else None
        self.listed = range(len(self.stretches))
        if len(self.stretches) > MOST_STRETCHES:
            first = max(0, min(self._stretch_at(self.ratio or Number(1)) - 1, len(self.listed) - 3))
            self.listed = range(first, first + 3)
        winners = [self.stretches[index].rows[0] for index in self.listed]
        others = range(size) if size <= MOST_LINES else [row.listed for row in highlight.rows()]
        self.rows = list(dict.fromkeys([*winners, *others[:MOST_LINES]]))
        self.tags = {row: self._in_words([row]) for row in self.rows}
        # Names that would crowd the plot give way to letters, which the remarks explain.
        self.is_lettered = len(self.rows) > 3 or max(map(len, self.tags.values())) > LONGEST_LABEL
        if self.is_lettered:
            self.tags = dict(zip(self.rows, ascii_uppercase, strict=False))

    def _rows(self, positions: list[int]) -> list[Row]:
        return [Row(self.view.data, position) for position in positions]

    def _in_words(self, positions: list[int]) -> str:
        return self.view.rows_named(self._rows(positions))

    def _stretch_at(self, ratio: Number) -> int:
        return bisect_right(self.stretches, ratio.value, key=lambda s: s.start.value) - 1

    def _end(self, index: int) -> Number | None:
        return self.stretches[index + 1].start if index + 1 < len(self.stretches) else None

    def _line(self, row: int, wins: tuple[float, float] | None = None) -> CostLine:
        starts, slopes, scale = self.data.ratio_lines
        unit = self.data.fp_cost / Number(scale)
        start, slope = (coordinate(unit * Number(part[row])) for part in (starts, slopes))
        return CostLine(
            self.tags.get(row, ""),
            start,
            slope,
            wins,
            self.highlight.covers(Row(self.view.data, row), "total"),
        )

    def _lowest(self, ratio: Number) -> Point:
        return self._line(self.stretches[self._stretch_at(ratio)].rows[0]).at(coordinate(ratio))

    def picture(self) -> Picture:
        """Break-evens that would crowd at the origin, at any stop of a slider, get log scales."""
        starts = [coordinate(self.stretches[index].start) for index in self.listed]
        end = max(1.55 * starts[-1], 1.25 * coordinate(self.ratio or Number(0))) or 2
        allows_log = len(starts) > 2 and self._lowest(Number(0))[1] >= 0
        is_crowded = allows_log and starts[2] < CROWDED * end

        def draw(room: Room) -> Drawing:
            if not (room["is crowded"] and allows_log):
                return self._drawing(numeric_axis(self.words("ratio"), 0, end))
            low = min(starts[1], coordinate(self.ratio or Number(0)) or math.inf) / 3
            return self._drawing(log_axis(self.words("ratio_log"), low, max(2 * end, 10 * low)))

        drawing = Measured({"is crowded": is_crowded}, draw)
        return Picture(drawing, self._description(), self._remarks())

    def _drawing(self, x: Axis) -> Drawing:
        words, ratio = self.words, self.ratio
        wins = {}
        for index in self.listed:
            stretch, end = self.stretches[index], self._end(index)
            wins[stretch.rows[0]] = coordinate(stretch.start), coordinate(end) if end else math.inf
        lines = [self._line(row, wins.get(row)) for row in self.rows]
        corners = [s.start for s in self.stretches if x.low < s.start.value < x.high]
        first, last = Number(Fraction(x.low)), Number(Fraction(x.high))
        edge = [self._lowest(at) for at in [first, *corners, last]]
        totals = [line.at(end)[1] for line in lines for end in (0, x.high)]
        top = min(max(totals), 2 * edge[-1][1]) if edge[-1][1] > 0 else max(totals)
        y_title = words("total_at", cost=self.view.printed(self.data.fp_cost))
        y = numeric_axis(y_title, min(0, edge[0][1]), top)
        if x.is_log:
            y = log_axis(y_title, edge[0][1] / 2, max(top, 5 * edge[0][1]))
        is_marked = self.highlight.names_column("break_even")
        starts = [self.stretches[index].start for index in self.listed]
        crossings = [
            Callout(self._lowest(at), self.view.printed(at), is_marked)
            for at in starts[1:]
            if is_marked or self.view.concludes
        ]
        current = None
        if ratio and ratio.value >= x.low:
            current = Callout(
                self._lowest(ratio),
                words("own_ratio", ratio=self.view.printed(ratio)),
                self.highlight.costs,
            )
        x, y = (axis.written(words.numbers) for axis in (x, y))
        return draw_cost_lines(x, y, lines, edge, crossings, current)

    def _description(self) -> str:
        ratios = [self.view.printed(stretch.start) for stretch in self.stretches[1:]]
        about = self.words("cost_lines_about", count=len(self.view.data))
        is_told = self.view.concludes or self.highlight.names_column("break_even")
        listed = self.words("break_evens", ratios=self.words.series(ratios, MOST_DESCRIBED))
        return f"{about} {listed}" if ratios and is_told else about

    def _named(self, rows: list[int]) -> str:
        tag = f" ({self.tags[rows[0]]})" if self.is_lettered else ""
        return self._in_words(rows) + tag

    def _remarks(self) -> list[Remark]:
        view, words = self.view, self.words
        remarks, explained = self.highlight.costs_remarks(view), set[int]()
        is_marked = self.highlight.names_column("break_even")
        for index in self.listed:
            stretch, end = self.stretches[index], self._end(index)
            start, rows = self.view.printed(stretch.start), self._named(stretch.rows)
            if index and (is_marked or len(self.stretches) == 2 or len(stretch.tied) > 2):
                tie = words("break_even", ratio=start, rows=self._in_words(stretch.tied))
                remarks += view.conclusion(tie, is_marked)
            key = ("between" if end else "above") if index else ("below" if end else "always")
            text = words(
                f"cheapest_{key}", rows=rows, start=start, end=self.view.printed(end) if end else ""
            )
            is_named = any(map(self.highlight.names_row, self._rows(stretch.rows)))
            if said := view.conclusion(text, is_named):
                remarks += said
                explained.update(stretch.rows)
        if hidden := len(self.stretches) - len(self.listed):
            remarks += view.conclusion(words("more_stretches", count=hidden), False)
        rest = [self._named([row]) for row in self.rows if row not in explained]
        if rest and self.is_lettered:
            remarks.append(
                Remark(words("also_drawn" if explained else "lines_drawn", rows=words.series(rest)))
            )
        return remarks
