"""The arithmetic check. A relation is a fault only if it is false however it can be read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product, takewhile
from typing import NamedTuple
from xml.etree.ElementTree import Element

from chalkup.expressions.printing import spell
from chalkup.numbers.digits import round_half_away
from chalkup.numbers.number import Number
from chalkup.source.faults import Fault
from chalkup.tex.checks.calculator import Calculator, Notation, Unreadable
from chalkup.tex.checks.chains import MODULO, Chain, chains
from chalkup.tex.checks.lines import BREAK, MAYBE_BREAK
from chalkup.tex.checks.numerals import BARE_COMMA, Numerals, is_numeral, read_numeral
from chalkup.tex.checks.operations import ORDERS, compare
from chalkup.tex.checks.symbols import GAP, OPERATORS, SPACE, Symbols, is_words, trimmed

HAS_A_CLAIM = re.compile(r"\d[^=<>≤≥≠⩽⩾≦≧]*+[=<>≤≥≠⩽⩾≦≧]\D*+\d")
LONE_NUMBER = re.compile(rf"−?([\d., ′{BARE_COMMA}]+)(…?)(%?)(?:⋅10\^⟨⟨(−?\d{{1,3}})⟩⟩)?")
NAMES_A_BASE = re.compile(r"base[\s-]*(\d\d?)|(bin|oct|hex)(?:ary|är|al|adecimal|\b)", re.I)
BASES = {"bin": 2, "oct": 8, "hex": 16}
# Words before a calculation name it, unless they do something to it or only suppose it.
NAMES_IT = re.compile(
    r"(?!.*\b(?:of|twice|half|double|times|plus|minus|less|over|by|than|log|not|if)\s*$).+\s", re.I
)
CURRENCIES = set("$€£¥₹")
ON_PURPOSE = "if that is on purpose, wrap it in \\unchecked{…}"


class Side(NamedTuple):
    number: Number
    places: int | None = None  # where a number that stands alone ends
    is_rounded: bool = False  # or may be: it is a decimal or a percentage
    is_cut: bool = False  # it ends in dots
    unit: str = ""  # words after a number that stands alone

    def stands_for(self, other: "Side") -> bool:
        """Whether this is the other side's value, rounded or cut at its last digit."""
        if self.places is None or not self.is_rounded:
            return False
        scale, true = Fraction(10) ** self.places, other.number.settled
        digits = self.number.value * scale
        all_nines = self.is_cut and abs(digits) % 10 == 9 and abs(true * scale) == abs(digits) + 1
        return digits in (round_half_away(true, self.places), int(true * scale)) or (
            all_nines and digits * true > 0
        )

    def may_convert(self, other: "Side") -> bool:
        """Whether a unit could account for the difference: 2·60 = 2 hours, 10/3 = 4 buses."""
        if not self.unit:
            return False
        own, true = self.number.value, other.number.value
        is_near = own * true > 0 and Fraction(1, 2) < Fraction(own) / true < 2
        is_counted = not self.is_rounded and -1 < own - true < 1
        return other.places is not None or not is_near or is_counted


def check_arithmetic(formula: Element, tex: str, language: str) -> int:
    """How many relations were checked. Each false one is a fault."""
    text = "".join(formula.itertext())
    if not HAS_A_CLAIM.search(text):
        return 0
    numerals = Numerals(tex, language)
    found = list(chains(formula, numerals))
    check = _Check(numerals, _bases(text), list(_moduli(found)))
    for chain in found:
        check.chain(chain)
    Fault.raise_any(check.faults)
    return check.count


class _Check:
    def __init__(self, numerals: Numerals, bases: list[int], moduli: list[int | None]) -> None:
        self.numerals, self.bases, self.moduli = numerals, bases, moduli
        self.count = 0
        self.faults: list[Fault] = []

    def chain(self, chain: Chain) -> None:
        for index, (left, relation, right) in enumerate(chain.steps(), 1):
            if relation not in ORDERS or (relation == "=" and None in self.moduli):
                continue
            # A side between two relations may really be the end of one claim and the next's start.
            lefts = [left, *(end for _, end in _cuts(left) if index > 1)]
            rights = [right, *(start for start, _ in _cuts(right) if index < len(chain.relations))]
            if not (readings := list(self._readings(left, right))):
                continue
            self.count += 1
            others = (pair for a, b in product(lefts, rights) for pair in self._readings(a, b))
            if not any(self._holds(a, relation, b) for a, b in others):
                self.faults.append(self._false(left + right, relation, *readings[0]))

    def _readings(self, left: Symbols, right: Symbols) -> Iterator[tuple[Side, Side]]:
        if len(CURRENCIES.intersection(left + right)) > 1 or not (left and right):
            return
        marks = self.numerals.decimal_marks(left + right)
        notations = [Notation(mark, is_school=school) for mark in marks for school in (False, True)]
        for notation in notations + [Notation(base=base) for base in self.bases]:
            try:
                yield _side(left, notation), _side(right, notation)
            except Unreadable:
                if notation == notations[0]:
                    return
            except Fault:  # it has no value
                continue

    def _holds(self, left: Side, relation: str, right: Side) -> bool:
        if compare(left.number, right.number) in ORDERS[relation]:
            return True
        if left.may_convert(right) or right.may_convert(left):
            return True
        is_close = left.stands_for(right) or right.stands_for(left)
        if relation != "=":
            return bool((is_close and (left.is_cut or right.is_cut)) or left.unit or right.unit)
        difference = (left.number.value - right.number.value).numerator
        return is_close or any(modulus and difference % modulus == 0 for modulus in self.moduli)

    def _false(self, symbols: Symbols, relation: str, left: Side, right: Side) -> Fault:
        sides = f"the left side is {spell(left.number)} and the right side is {spell(right.number)}"
        hint = ON_PURPOSE
        for text in filter(is_numeral, symbols):
            readings = [read_numeral(text, mark) for mark in ".,"]
            if None not in readings and readings[0] != readings[1]:
                decimal = self.numerals.separators.decimal
                hint = (
                    f"under this page's `language`, the decimal mark is `{decimal}`; {ON_PURPOSE}"
                )
        return Fault(f"this `{relation}` is false: {sides}", hint)


def _cuts(side: Symbols) -> Iterator[tuple[Symbols, Symbols]]:
    """The start and the end of a side, at each place where it might be two."""
    for index, symbol in enumerate(side[:100]):
        if symbol == MAYBE_BREAK:
            yield side[:index], side[index + 1 :]
        elif symbol.count(BARE_COMMA) == 1:
            before, after = symbol.split(BARE_COMMA)
            yield [*side[:index], before], [after, *side[index + 1 :]]


def _side(symbols: Symbols, notation: Notation) -> Side:
    if symbols[:1] == ["("] and symbols[2:4] == [")", SPACE]:  # the number of an exercise
        raise Unreadable("(")
    if symbols and is_words(symbols[0]) and not OPERATORS.isdisjoint(symbols[2:]):
        is_named = NAMES_IT.fullmatch(symbols[0] + SPACE * symbols[1:2].count(SPACE))
        symbols = symbols[1:] if is_named else symbols
    symbols = [s for s in symbols if s not in CURRENCIES and s not in (SPACE, MAYBE_BREAK)]
    unit = symbols[-1] if symbols and is_words(symbols[-1]) else ""
    number = trimmed(symbols[:-1]) if unit else symbols
    if not (lone := LONE_NUMBER.fullmatch("".join(number))):
        return Side(Calculator(symbols, notation).term({}))
    digits, dots, percent, exponent = lone.groups()
    _, places = read_numeral(digits, notation.decimal) or (None, 0)
    is_rounded = bool(places or percent)
    value = Calculator([s for s in number if s != "…" or not is_rounded], notation).term({})
    places += 2 * len(percent) - int((exponent or "0").replace("−", "-"))
    return Side(value, places, is_rounded, bool(dots), unit)


def _bases(text: str) -> list[int]:
    bases = (int(n) if n else BASES[word.lower()] for n, word in NAMES_A_BASE.findall(text))
    return [base for base in bases if 2 <= base <= 36]


def _moduli(found: list[Chain]) -> Iterator[int | None]:
    """Each that the formula names, or None for one that is not a plain number."""
    for side in (side for chain in found for side in chain.sides if MODULO in side):
        after = side[side.index(MODULO) + 1 :]
        modulus = None
        with suppress(Unreadable, Fault):
            symbols = list(takewhile(lambda symbol: symbol not in (")", BREAK, GAP), after))
            modulus = int(Calculator(symbols, Notation()).term({}).value)
        yield modulus
