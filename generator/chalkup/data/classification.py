"""The counts and costs behind a table of thresholds or models."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import add

from chalkup.data.break_even import Stretch, winning_stretches
from chalkup.data.metrics import Metric
from chalkup.data.sweep import Sweep
from chalkup.expressions.values import Working
from chalkup.language.terms import Operation, Term, Weight
from chalkup.numbers.digits import numeral_of
from chalkup.numbers.number import Number, Rational
from chalkup.source.faults import Fault

CLASS_OF = {"tp": "positives", "tn": "negatives"}
CLASSES = {"positives": ("tp", "fn"), "negatives": ("tn", "fp")}
# A row's position or, for scored cases, any threshold that is not listed.
Position = int | Number


@dataclass(frozen=True, eq=False)
class Classification:
    """`counts` has a list for each outcome that is known. `sweep` has the cases, if scored."""

    counts: Mapping[str, Sequence[int]]
    costs: Mapping[str, Number]
    metrics: Mapping[str, Metric]
    sweep: Sweep | None = None

    def knows(self, metric: str) -> bool:
        return all(outcome in self.counts for outcome in self.metrics[metric].needs)

    def counts_of(self, outcome: str, purpose: str) -> Sequence[int]:
        if outcome not in self.counts:
            hint = f"add `{CLASS_OF[outcome]}: …` to the data, or `{outcome}` to each row"
            raise Fault(f"{purpose} needs the {outcome.upper()} count, which the data lacks", hint)
        return self.counts[outcome]

    def count(self, position: Position, outcome: str, purpose: str) -> int:
        if isinstance(position, int):
            return self.counts_of(outcome, purpose)[position]
        sweep = self.sweep_for(purpose)
        return sweep.counts([sweep.level(position)])[outcome][0]

    def size_of(self, name: str, purpose: str) -> int:
        """How many positives or negatives there are."""
        if self.sweep:
            return self.sweep.positives if name == "positives" else self.sweep.negatives
        right, wrong = CLASSES[name]
        sizes = set(map(add, self.counts_of(right, purpose), self.counts[wrong]))
        if not sizes:
            raise Fault(f"no rows are left from which to count the {name}")
        if len(sizes) > 1:
            hint = f"add a row's {right} and {wrong}"
            raise Fault(f"the rows have different numbers of {name}", hint)
        return int(sizes.pop())

    def sweep_for(self, purpose: str) -> Sweep:
        if self.sweep is None:
            hint = "give the data `scores` in place of `rows`"
            raise Fault(f"{purpose} needs each case's score", hint)
        return self.sweep

    def costs_for(self, purpose: str) -> Mapping[str, Number]:
        if not self.costs:
            raise Fault(f"{purpose} needs costs", "add `costs: {fp: …, fn: …}` to the data")
        return self.costs

    def weighted(self, counts: Mapping[str, Term]) -> Working:
        """Each cost times its count, or times the count's name."""
        costs = self.costs.items()
        terms = (Operation("*", (Weight(numeral_of(cost)), counts[o])) for o, cost in costs)
        return Working(Operation("+", tuple(terms)))

    def scaled_totals(self, costs: Mapping[str, Number]) -> tuple[list[int], int]:
        """Whole numbers, so that a million rows are ranked exactly and quickly, and their scale."""
        scale = math.lcm(*(cost.settled.denominator for cost in costs.values()))
        totals = [0] * len(self.counts["fp"])
        for outcome, cost in costs.items():
            weight, counts = int(cost.settled * scale), self.counts_of(outcome, "this cost")
            totals = [total + weight * count for total, count in zip(totals, counts, strict=True)]
        return totals, scale

    def ranking(self, metric: Metric) -> Sequence[Rational | None]:
        assert metric.ratio
        columns = (self.counts_of(need, f"`{metric.name}`") for need in metric.needs)
        ratios = list(map(metric.ratio, *columns))
        # Two different fractions differ by at least one over the product of their bottoms.
        scale = max(bottom for _, bottom in ratios) ** 2
        return [top * scale // bottom if bottom else None for top, bottom in ratios]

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
        starts, scale = self.scaled_totals({o: cost / self.fp_cost for o, cost in others.items()})
        return starts, [fn * scale for fn in self.counts["fn"]], scale

    @cached_property
    def stretches(self) -> list[Stretch]:
        return winning_stretches(*self.ratio_lines[:2])
