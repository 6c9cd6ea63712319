"""The arithmetic check. A false alarm is worse than a miss, so it skips what it is unsure of."""

import math
import re
from fractions import Fraction
from typing import NamedTuple
from xml.etree.ElementTree import Element

from chalkup.expressions.operators import ORDERINGS
from chalkup.expressions.printing import spell
from chalkup.numbers.digits import round_half_away
from chalkup.numbers.number import Form, Number, checked, parse_number
from chalkup.source.faults import Fault
from chalkup.tex.sides import CLOSE, OPEN, RELATIONS, chains, tokens_of

PLAIN_NUMBER = re.compile(r"(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|\.[0-9]+")
GROUPED_NUMBER = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?")
DECIMAL_SIDE = re.compile(r"−?[\d,]*(?:\.(\d+))?(…?)(%?)(?:⋅10\^⟨⟨(−?\d{1,3})⟩⟩)?")
OTHER_ARITHMETIC = re.compile(r"mod|≡|⊕|base|binary")
BRACKETS = {"(": ")", "[": "]", OPEN: CLOSE}
ORDER = {"<": "<", ">": ">", "≤": "<=", "≥": ">="}
LARGEST_FACTORIAL = 1000


class Side(NamedTuple):
    number: Number
    places: int | None  # where a lone decimal ends
    cut_short: bool

    def stands_for(self, other: "Side") -> bool:
        """Whether this is the other side's value, rounded or cut at its last digit."""
        if self.places is None:
            return False
        scale, true = Fraction(10) ** self.places, other.number.settled
        return self.number.value * scale in (round_half_away(true, self.places), int(true * scale))


def check_arithmetic(formula: Element, tex: str) -> int:
    """How many relations were checked. Each false one is a fault."""
    text = "".join(formula.itertext())
    if OTHER_ARITHMETIC.search(text) or not re.search(r"[=<>≤≥≠⩽⩾≦≧]", text):
        return 0
    tight_commas = bool(re.search(r"\d,\d", tex))
    # In \max\{1,500, 2\} some commas group digits and some don't.
    lists_are_clear = not (re.search(r"\d,\d", tex) and re.search(r"\d,\s", tex))
    count, faults = 0, []
    for chain in chains(tokens_of(formula), tight_commas):
        sides = [_side(tokens, lists_are_clear) for tokens in chain[::2]] if len(chain) > 1 else []
        for left, (relation,), right in zip(sides, chain[1::2], sides[1:], strict=False):
            if not left or not right or relation == "≈":
                continue
            count += 1
            if not any(_holds(a, relation, b) for a, b in zip(left * 2, right * 2, strict=False)):
                values = spell(left[0].number), spell(right[0].number)
                message = "this `{}` is false: the left side is {} and the right side is {}"
                hint = "if that is on purpose, wrap it in \\unchecked{…}"
                faults.append(Fault(message.format(relation, *values), hint))
    Fault.raise_any(faults)
    return count


def _holds(left: Side, relation: str, right: Side) -> bool:
    a, b = left.number.settled, right.number.settled
    close = left.stands_for(right) or right.stands_for(left)
    if relation == "=":
        return a == b or close
    if close and (left.cut_short or right.cut_short):
        return True
    return a != b if relation == "≠" else ORDERINGS[ORDER[relation]](a, b)


def _side(tokens: list[str], lists_are_clear: bool) -> list[Side]:
    """A side's readings: none if it is not plain arithmetic, two if 1{,}500 may be a decimal."""
    if not tokens or RELATIONS.intersection(tokens) or ("," in tokens and not lists_are_clear):
        return []
    readings = [[t.replace(",", "") if GROUPED_NUMBER.fullmatch(t) else t for t in tokens]]
    if readings[0] != tokens:
        readings.append([t.replace(",", ".") if GROUPED_NUMBER.fullmatch(t) else t for t in tokens])
    sides = []
    for reading in readings:
        places, lone = None, DECIMAL_SIDE.fullmatch("".join(reading))
        if lone and (lone[1] or lone[3]):
            places = len(lone[1] or "") + 2 * len(lone[3]) - int((lone[4] or "0").replace("−", "-"))
            reading = [token for token in reading if token != "…"]
        try:
            sides.append(Side(_Calculator(reading).whole(), places, bool(lone and lone[2])))
        except (Fault, _NotUnderstood):
            continue
    return sides


class _NotUnderstood(Exception):
    pass


class _Calculator:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = ["", *reversed(tokens)]
        if len(tokens) > 2000 or sum(token in BRACKETS for token in tokens) > 150:
            raise _NotUnderstood

    def accept(self, *wanted: str) -> str:
        return self.tokens.pop() if self.tokens[-1] in wanted else ""

    def expect(self, wanted: str) -> None:
        if not self.accept(wanted):
            raise _NotUnderstood

    def whole(self) -> Number:
        value = self.sum()
        if self.tokens[-1]:
            raise _NotUnderstood
        return value

    def sum(self) -> Number:
        value = self.product()
        while sign := self.accept("+", "−"):
            value = value + self.product() if sign == "+" else value - self.product()
        return value

    def product(self) -> Number:
        value, divided = self.signed(), False
        while True:
            if sign := self.accept("⋅", "/", "÷"):
                if divided and sign == "/":  # 1/2 / 3/4 has two readings
                    raise _NotUnderstood
                divided = divided or sign != "⋅"
                value = value * self.signed() if sign == "⋅" else value / self.signed()
            elif self.tokens[-1] in ("(", "root"):
                # 1/2(3) has two readings, and 0.1(6) may be a repeating decimal.
                if divided or (self.tokens[-3:-2] == [")"] and value.value.denominator != 1):
                    raise _NotUnderstood
                value *= self.power()
            else:
                return value

    def signed(self) -> Number:
        sign = self.accept("+", "−")
        return -self.power() if sign == "−" else self.power()

    def power(self) -> Number:
        value = self.atom()
        if self.accept("!"):
            value = Number(math.factorial(self.count(value)))
        if self.accept("^"):
            if self.tokens[-2:-1] == ["("] and self.tokens[-4:-3] == [")"]:  # 5^{(2)} is no power
                raise _NotUnderstood
            value **= self.atom()
        return value / Number(100) if self.accept("%") else value

    def atom(self) -> Number:
        token = self.tokens.pop() if self.tokens[-1] else ""
        if PLAIN_NUMBER.fullmatch(token):
            return parse_number(token)
        if token in BRACKETS and not (token == "[" and self.tokens[-2:-1] == ["]"]):
            value = self.sum()
            self.expect(BRACKETS[token])
            if token == "[" and not self.tokens[-1]:  # alone, [7/2] may be a floor
                raise _NotUnderstood
            return value
        if token == "frac":
            return self.atom() / self.atom()
        if token == "root":
            return self.atom() ** (Number(1) / self.atom())
        if token == "binom":
            return checked(
                math.comb(self.count(self.atom()), self.count(self.atom())), Form.DECIMAL
            )
        if token in ("min", "max") and (opener := self.accept("(", "{")):
            numbers = [self.sum()]
            while self.accept(","):
                numbers.append(self.sum())
            self.expect(")" if opener == "(" else "}")
            return (min if token == "min" else max)(numbers, key=lambda number: number.value)
        raise _NotUnderstood

    @staticmethod
    def count(number: Number) -> int:
        if number.value.denominator != 1 or not 0 <= number.value <= LARGEST_FACTORIAL:
            raise _NotUnderstood
        return int(number.value)
