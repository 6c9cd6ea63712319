"""A confusion matrix of any number of classes, and the measures of the whole."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from chalkup.data.metrics import Metric
from chalkup.expressions.values import UNDEFINED, Value
from chalkup.numbers.number import Number, quotient, square_root
from chalkup.numbers.sample import total
from chalkup.source.faults import Fault

Pair = tuple[int, int]  # the positions of an actual class and of a predicted one


@dataclass(frozen=True, eq=False)
class Confusion:
    """A cell left out of `counts` or `costs` is 0."""

    classes: Sequence[str]
    counts: Mapping[Pair, int]
    costs: Mapping[Pair, Number] | None = None
    metrics: Mapping[str, Metric] = field(default_factory=dict)

    @cached_property
    def actual(self) -> list[int]:
        return self._sums(0)

    @cached_property
    def predicted(self) -> list[int]:
        return self._sums(1)

    @cached_property
    def right(self) -> list[int]:
        return [self.counts.get((at, at), 0) for at in range(len(self.classes))]

    @cached_property
    def cases(self) -> int:
        return sum(self.actual)

    def _sums(self, side: int) -> list[int]:
        sums = [0] * len(self.classes)
        for pair, count in self.counts.items():
            sums[pair[side]] += count
        return sums

    def against_the_rest(self) -> dict[str, list[int]]:
        """Each class's outcomes, when it is the positive one."""
        margins = list(zip(self.right, self.actual, self.predicted, strict=True))
        return {
            "tp": self.right,
            "fp": [predicted - right for right, _, predicted in margins],
            "fn": [actual - right for right, actual, _ in margins],
            "tn": [self.cases - actual - predicted + right for right, actual, predicted in margins],
        }

    def accuracy(self) -> Value:
        return quotient(sum(self.right), self.cases)

    def balanced_accuracy(self) -> Value:
        """The mean recall of the classes that have any cases."""
        recalls = [quotient(*pair) for pair in zip(self.right, self.actual, strict=True) if pair[1]]
        return total(recalls) / Number(len(recalls))

    def kappa(self) -> Value:
        room = self.cases**2 - _dot(self.actual, self.predicted)
        return quotient(self._beyond_chance(), room) if room else UNDEFINED

    def mcc(self) -> Value:
        first, second = (self.cases**2 - _dot(m, m) for m in (self.actual, self.predicted))
        if not first * second:
            return UNDEFINED
        top = self._beyond_chance()
        size = square_root(quotient(top**2, first * second))
        return size if top >= 0 else -size

    def _beyond_chance(self) -> int:
        return sum(self.right) * self.cases - _dot(self.actual, self.predicted)

    def costs_for(self, purpose: str) -> Mapping[Pair, Number]:
        if self.costs is None:
            example = f"{{{self.classes[0]}: {{{self.classes[-1]}: 5}}}}"
            raise Fault(f"{purpose} needs costs", f"add `costs: {example}`, actual class first")
        return self.costs

    def charges(self, actual: int, purpose: str) -> list[tuple[Number, int]]:
        """The cost and the count of each cell in a row that has a cost."""
        costs = self.costs_for(purpose)
        pairs = ((actual, predicted) for predicted in range(len(self.classes)))
        return [(costs[pair], self.counts.get(pair, 0)) for pair in pairs if pair in costs]

    def total_cost(self) -> Number:
        costs = self.costs_for("`total`").items()
        return total(cost * Number(self.counts.get(pair, 0)) for pair, cost in costs)


def _dot(first: Iterable[int], second: Iterable[int]) -> int:
    return sum(a * b for a, b in zip(first, second, strict=True))
