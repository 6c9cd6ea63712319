"""Scored cases, sorted once, from which every threshold's counts are read."""

import decimal
import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, partial
from itertools import accumulate, compress, pairwise
from typing import Any

from msgspec.structs import replace

from chalkup.expressions.values import UNDEFINED, Value
from chalkup.numbers.digits import LONG, numeral_of
from chalkup.numbers.number import (
    CARRIED,
    MAX_BITS,
    Abridged,
    Form,
    Number,
    Rational,
    checked,
    from_decimal,
    quotient,
)
from chalkup.source.faults import Fault

# A file's scores stay decimals, which are exact too and sort many times faster than fractions.
Score = Decimal | Rational


class Sweep:
    """`tp[i]` and `fp[i]` count the cases among the `i` highest distinct scores."""

    def __init__(
        self, scores: Sequence[Score], labels: Sequence[bool], spelled: Sequence[Number] = ()
    ) -> None:
        order = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
        ranked = [scores[index] for index in order]
        ends_a_tie = [*(higher != lower for higher, lower in pairwise(ranked)), True]
        self.scores = list(compress(ranked, ends_a_tie))
        self.tp = [0, *compress(accumulate(int(labels[index]) for index in order), ends_a_tie)]
        flagged = [0, *compress(range(1, len(order) + 1), ends_a_tie)]
        self.fp = [count - tp for count, tp in zip(flagged, self.tp, strict=True)]
        self.positives, self.negatives = self.tp[-1], self.fp[-1]
        self._spelled: dict[Score, Number] = {number.value: number for number in spelled}

    def score(self, position: int) -> Number:
        score = self.scores[position]
        return from_decimal(score) if isinstance(score, Decimal) else self._spelled[score]

    def level(self, threshold: Number) -> int:
        """How many distinct scores are at or above a threshold."""
        cut = threshold.settled
        return bisect_left(self.scores, True, key=lambda score: Fraction(score) < cut)

    def abridged(self, threshold: Number) -> Number:
        """It keeps its value, but a long one prints as a shorter that flags the same cases."""
        if threshold.shown:
            return threshold
        return Abridged(threshold.value, threshold.form, shorter=partial(self.shortest, threshold))

    def as_given(self, threshold: Number) -> Number:
        """One of the author's is drawn in full, unless it is too long to have been typed."""
        numeral = numeral_of(threshold)
        if isinstance(threshold, Abridged) or numeral.is_cut or len(numeral.decimals) > 2 * LONG:
            return self.abridged(threshold)
        return replace(threshold, written=threshold.written or numeral)

    def shortest(self, threshold: Number, least: int = 1) -> Number:
        """The threshold, cut to the fewest decimals that flag the same cases."""
        level = self.level(threshold)
        for places in range(least, 30):
            cut = Number(Fraction(math.floor(threshold.settled * 10**places), 10**places))
            if self.level(cut) == level:
                return cut
        return threshold

    def level_above(self, edge: Number) -> int:
        cut = edge.settled
        return bisect_left(self.scores, True, key=lambda score: Fraction(score) <= cut)

    def sum_of_scores(self, start: int, end: int) -> Fraction:
        """Of the cases between two levels."""
        scores: Sequence[Any] = self.scores  # all decimals, or all fractions
        tp, fp = self.tp, self.fp
        with decimal.localcontext(prec=decimal.MAX_PREC):
            parts = (scores[i] * (tp[i + 1] + fp[i + 1] - tp[i] - fp[i]) for i in range(start, end))
            return Fraction(sum(parts))

    def need_probabilities(self, purpose: str) -> None:
        if self.scores[0] > 1 or self.scores[-1] < 0:
            raise Fault(f"{purpose} needs probabilities, and these scores leave 0 to 1")

    def counts(self, levels: Sequence[int]) -> dict[str, list[int]]:
        """Each outcome's count when the cases down to each level are flagged."""
        tp, fp = ([counts[level] for level in levels] for counts in (self.tp, self.fp))
        fn, tn = [self.positives - n for n in tp], [self.negatives - n for n in fp]
        return {"tp": tp, "fp": fp, "fn": fn, "tn": tn}

    def groups(self) -> Iterator[tuple[Score, int, int]]:
        """Each distinct score with its numbers of positives and negatives."""
        steps = zip(self.scores, pairwise(self.tp), pairwise(self.fp), strict=True)
        return ((score, tp[1] - tp[0], fp[1] - fp[0]) for score, tp, fp in steps)

    @cached_property
    def auc(self) -> Value:
        if not self.positives or not self.negatives:
            return UNDEFINED
        steps = zip(pairwise(self.tp), pairwise(self.fp), strict=True)
        twice_area = sum((fp[1] - fp[0]) * (tp[0] + tp[1]) for tp, fp in steps)
        return quotient(twice_area, 2 * self.positives * self.negatives)

    @cached_property
    def average_precision(self) -> Value:
        """Exact until the fraction would pass the limit on digits, then good to 50 of them."""
        if not self.positives:
            return UNDEFINED
        tops: Counter[int] = Counter()
        for (before, tp), fp in zip(pairwise(self.tp), self.fp[1:], strict=True):
            if tp > before:
                common = math.gcd(tp, fp)
                tops[(tp + fp) // common] += (tp - before) * (tp // common)
        scale, form = 1, Form.QUOTIENT
        for bottom in tops:
            scale = math.lcm(scale, bottom)
            if scale.bit_length() > MAX_BITS - 64:
                scale, form = 10 ** (CARRIED.prec + 10), Form.APPROXIMATE
                break
        total = sum(top * scale // bottom for bottom, top in tops.items())
        return checked(Fraction(total, scale * self.positives), form)

    @cached_property
    def brier(self) -> Value:
        self.need_probabilities("the Brier score")
        with decimal.localcontext(prec=decimal.MAX_PREC):
            groups: Iterator[tuple[Any, int, int]] = self.groups()  # all decimals, or all fractions
            total = sum(hit * (1 - p) * (1 - p) + miss * p * p for p, hit, miss in groups)
        return checked(Fraction(total) / (self.positives + self.negatives), Form.QUOTIENT)

    @cached_property
    def log_loss(self) -> Value:
        """One logarithm of the whole likelihood, since a logarithm for each case is slow."""
        self.need_probabilities("the log loss")
        with decimal.localcontext(prec=CARRIED.prec + 20, Emin=decimal.MIN_EMIN):
            likelihood = Decimal(1)
            for score, hits, misses in self.groups():
                p = (
                    score
                    if isinstance(score, Decimal)
                    else Decimal(score.numerator) / score.denominator
                )
                likelihood *= (p**hits if hits else 1) * ((1 - p) ** misses if misses else 1)
            if not likelihood:
                message = "the log loss is infinite: a positive scores 0, or a negative 1"
                raise Fault(message, "use `brier`, or save scores that stay between 0 and 1")
            loss = -likelihood.ln() / (self.positives + self.negatives)
        return checked(Fraction(loss), Form.APPROXIMATE) if loss else Number(0)
