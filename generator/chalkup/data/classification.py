"""The general table, plus the columns that follow from counts and costs."""

import math
from collections.abc import Sequence
from functools import cached_property
from operator import add

from chalkup.data.break_even import Stretch, winning_stretches
from chalkup.data.metrics import METRICS, OUTCOMES, measure
from chalkup.data.sweep import Sweep
from chalkup.data.table import Choice, Row, Table
from chalkup.expressions.values import (
    UNDEFINED,
    Column,
    Fields,
    Value,
    Working,
    as_number,
    comparable,
)
from chalkup.expressions.working import Term, weighted_sum
from chalkup.language.words import Words
from chalkup.numbers.number import Number, Rational
from chalkup.source.faults import Fault

COSTED = ("total", "mean_cost", "working", "choice")
BUILT_IN_FIELDS = ("threshold", "name", *OUTCOMES, *METRICS, *COSTED)
FROM_SCORES = ("auc", "average_precision", "brier")
CLASS_OF = {"tp": "positives", "tn": "negatives"}
CLASSES = {"positives": ("tp", "fn"), "negatives": ("tn", "fp")}


class Classification(Table):
    """`counts` has a list for each outcome that is known; `labels`, thresholds and names."""

    def __init__(
        self,
        labels: dict[str, Sequence[Value]],
        counts: dict[str, list[int]],
        costs: dict[str, Number],
        words: Words,
    ) -> None:
        super().__init__(labels, words)
        self.counts = counts
        self.costs = costs
        self._costed: dict[tuple[int, str], Value] = {}
        self.choice = Choice("total", highest=False) if costs else None

    def fields(self) -> list[str]:
        return list(dict.fromkeys([*BUILT_IN_FIELDS, *self.stored, *self.computed]))

    def whole_fields(self) -> list[str]:
        return [*super().whole_fields(), "costs", *CLASSES, *FROM_SCORES, "break_even"]

    def knows(self, field: str) -> bool:
        return all(outcome in self.counts for outcome in METRICS[field].needs)

    def counts_of(self, outcome: str, purpose: str) -> list[int]:
        if outcome not in self.counts:
            hint = f"add `{CLASS_OF[outcome]}: …` to the data, or `{outcome}` to each row"
            raise Fault(f"{purpose} needs the {outcome.upper()} count, which the data lacks", hint)
        return self.counts[outcome]

    def count(self, position: int, outcome: str, purpose: str) -> int:
        return self.counts_of(outcome, purpose)[position]

    def need_costs(self, purpose: str) -> None:
        if not self.costs:
            raise Fault(f"{purpose} needs costs", "add `costs: {fp: …, fn: …}` to the data")

    def stored_cell(self, position: int, field: str) -> Value:
        if field in OUTCOMES:
            return Number(self.count(position, field, f"`{field}`"))
        if field in METRICS:
            needs = METRICS[field].needs
            return measure(field, *(self.count(position, need, f"`{field}`") for need in needs))
        if field in COSTED:
            if (position, field) not in self._costed:  # a lesson shows one table many times
                self._costed[position, field] = self._costed_cell(position, field)
            return self._costed[position, field]
        if field not in self.stored:
            raise Fault(f"these rows have no `{field}`", f"add `{field}` to each row")
        return self.stored[field][position]

    def _costed_cell(self, position: int, field: str) -> Value:
        purpose = f"`{field}`"
        self.need_costs(purpose)
        pairs = [(cost, Number(self.count(position, o, purpose))) for o, cost in self.costs.items()]
        if field == "working":
            return weighted_sum((cost, Term.of(count)) for cost, count in pairs)
        total = sum((cost * count for cost, count in pairs), Number(0))
        if field == "total":
            return total
        cases = sum(self.count(position, outcome, purpose) for outcome in OUTCOMES)
        return total / Number(cases) if cases else UNDEFINED

    def cost_formula(self) -> Working:
        self.need_costs("this")
        names = {outcome: self.words(f"column_{outcome}") for outcome in self.costs}
        return weighted_sum(
            (self.costs[outcome], Term(name, name)) for outcome, name in names.items()
        )

    def chosen(self) -> Sequence[int]:
        self.need_costs("choosing the best row")
        return super().chosen()

    def is_chosen(self, position: int) -> bool:
        if position < len(self):
            return super().is_chosen(position)
        return comparable(self.cell(position, "total")) == comparable(
            self.cell(self.chosen()[0], "total")
        )

    def ranking(self, field: str) -> Sequence[Rational | None]:
        """Whole numbers throughout, so that a million rows are ranked exactly and quickly."""
        if field == "total" and self.costs:
            return self._scaled_totals({name: cost.settled for name, cost in self.costs.items()})[0]
        if field not in METRICS:
            return super().ranking(field)
        metric = METRICS[field]
        columns = [self.counts_of(need, f"`{field}`")[: len(self)] for need in metric.needs]
        ratios = list(map(metric.ratio, *columns))
        # Two different fractions differ by at least one over the product of their bottoms.
        scale = max(bottom for _, bottom in ratios) ** 2
        return [top * scale // bottom if bottom else None for top, bottom in ratios]

    def _scaled_totals(self, costs: dict[str, Rational]) -> tuple[list[int], int]:
        scale = math.lcm(*(cost.denominator for cost in costs.values()))
        totals = [0] * len(self)
        for outcome, cost in costs.items():
            weight, counts = int(cost * scale), self.counts_of(outcome, "this cost")
            totals = [total + weight * count for total, count in zip(totals, counts, strict=False)]
        return totals, scale

    @cached_property
    def fp_cost(self) -> Number:
        """The cost that stays fixed while the FN:FP ratio varies."""
        cost = self.costs.get("fp", Number(1))
        if cost.value <= 0:
            raise Fault("a cost ratio needs a false positive to cost more than 0")
        return cost

    @cached_property
    def ratio_lines(self) -> tuple[list[int], list[int], int]:
        """Starts, slopes and a scale: a total is `fp_cost * (start + slope * ratio) / scale`."""
        others = {"fp": self.fp_cost} | {o: c for o, c in self.costs.items() if o != "fn"}
        relative = {outcome: (cost / self.fp_cost).settled for outcome, cost in others.items()}
        starts, scale = self._scaled_totals(relative)
        return starts, [fn * scale for fn in self.counts["fn"][: len(self)]], scale

    @cached_property
    def stretches(self) -> list[Stretch]:
        return winning_stretches(*self.ratio_lines[:2])

    def field(self, name: str) -> Value:
        if name == "costs":
            self.need_costs("`costs`")
            return Fields({**dict.fromkeys(OUTCOMES, Number(0)), **self.costs})
        if name in CLASSES:
            right, wrong = CLASSES[name]
            sizes = set(map(add, self.counts_of(right, f"`{name}`"), self.counts[wrong]))
            if len(sizes) > 1:
                raise Fault(
                    f"the rows have different numbers of {name}", f"add a row's {right} and {wrong}"
                )
            return Number(sizes.pop())
        if name == "break_even":
            ratios = [stretch.start for stretch in self.stretches[1:]]
            return ratios[0] if len(ratios) == 1 else Column(ratios)
        if name in FROM_SCORES:
            measured: Value = getattr(self.sweep_for(f"`{name}`"), name)
            return measured
        return super().field(name)

    def item(self, key: Value) -> Row:
        """Rows that have both a threshold and a name answer to either."""
        names = self.stored.get("name", ())
        if self.key != "name" and isinstance(key, str) and names.count(key) == 1:
            return Row(self, names.index(key))
        return super().item(key)

    def sweep_for(self, purpose: str) -> Sweep:
        raise Fault(
            f"{purpose} needs each case's score", "give the data `scores` in place of `rows`"
        )


class Scored(Classification):
    """Rows cut from scored cases. Thresholds that are not listed become rows past the end."""

    def __init__(
        self, sweep: Sweep, thresholds: list[Number] | None, costs: dict[str, Number], words: Words
    ) -> None:
        super().__init__({"threshold": []}, {outcome: [] for outcome in OUTCOMES}, costs, words)
        self.sweep = sweep
        self.lists_every_score = thresholds is None
        self._thresholds: dict[int, Number] = {}
        self._positions: dict[Rational, int] = {}
        if thresholds is None:
            self._add_counts(range(1, len(sweep.scores) + 1))
        for threshold in thresholds or ():
            self._add_row(threshold)
        self._listed = len(self.counts["tp"])

    def __len__(self) -> int:
        return self._listed

    def _add_counts(self, levels: Sequence[int]) -> None:
        sweep = self.sweep
        self.counts["tp"] += [sweep.tp[level] for level in levels]
        self.counts["fp"] += [sweep.fp[level] for level in levels]
        self.counts["fn"] += [sweep.positives - sweep.tp[level] for level in levels]
        self.counts["tn"] += [sweep.negatives - sweep.fp[level] for level in levels]

    def _add_row(self, threshold: Number) -> None:
        position = len(self.counts["tp"])
        self._thresholds[position], self._positions[threshold.settled] = threshold, position
        self._add_counts([self.sweep.level(threshold)])

    def stored_cell(self, position: int, field: str) -> Value:
        if field == "threshold":
            return self._thresholds.get(position) or self.sweep.score(position)
        return super().stored_cell(position, field)

    def item(self, key: Value) -> Row:
        if isinstance(key, Row) and key.table is self:
            return key
        threshold = as_number(key)
        if self.lists_every_score:
            level = self.sweep.level(threshold)
            if level and self.sweep.score(level - 1).value == threshold.settled:
                return Row(self, level - 1)
        if threshold.settled not in self._positions:
            self._add_row(threshold)
        return Row(self, self._positions[threshold.settled])

    def sweep_for(self, purpose: str) -> Sweep:
        return self.sweep
