"""The arithmetic check. A relation is a fault only if it is false however it can be read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product, takewhile
from xml.etree.ElementTree import Element

from msgspec import Struct
from msgspec.structs import replace

from chalkup.expressions.printing import spell
from chalkup.numbers.digits import round_half_away
from chalkup.numbers.number import Number
from chalkup.source.faults import Fault
from chalkup.source.patterns import regex
from chalkup.tex.checks.calculator import Calculator, Notation, Unreadable
from chalkup.tex.checks.chains import MODULO, Chain, chains
from chalkup.tex.checks.lines import BREAK, MAYBE_BREAK
from chalkup.tex.checks.numerals import BARE_COMMA, Numerals, is_numeral, read_numeral
from chalkup.tex.checks.operations import ORDERS, ByZero, compare
from chalkup.tex.checks.symbols import (
    CLOSE,
    GAP,
    NAME,
    OPEN,
    OPERATORS,
    SPACE,
    WORDS,
    Symbols,
    is_words,
    trimmed,
)
from chalkup.tex.checks.units import factors_of

HAS_A_CLAIM = regex(r"\d[^=<>≤≥≠⩽⩾≦≧]*+[=<>≤≥≠⩽⩾≦≧]\D*+\d")
ONLY_NAMES = regex(r"[A-Za-z]\d*=[^=<>≤≥≠⩽⩾≦≧]*")  # as F_1 = 3/4 does
LONE_NUMBER = regex(rf"−?([\d., ′{BARE_COMMA}]+)(…?)(%?)(?:⋅10\^⟨⟨(−?\d{{1,3}})⟩⟩)?")
NAMES_A_BASE = regex(r"base[\s-]*(\d\d?)|(bin|oct|hex)(?:ary|är|al|adecimal|\b)", re.I)
BASES = {"bin": 2, "oct": 8, "hex": 16}
# Words before a calculation name it, unless they do something to it or only suppose it.
NAMES_IT = regex(
    r"(?!.*\b(?:of|twice|half|double|times|plus|minus|less|over|by|than|log|not|if)\s*$).+\s", re.I
)
CALCULATES = regex(
    r"\b(?:squared|cubed|factorial|doubled|halved|(?:times|plus|minus|over|than|out of|to the) \w)"
)
POWERS = {f"^{OPEN}2{CLOSE}": "²", f"^{OPEN}3{CLOSE}": "³"}
DIVIDES = {"/", "÷", "frac"}
CURRENCIES = set("$€£¥₹")
ON_PURPOSE = "if that is on purpose, wrap it in \\unchecked{…}"


class Side(Struct, frozen=True):
    number: Number
    places: int | None = None  # where a number that stands alone ends
    is_rounded: bool = False  # or may be: it is a decimal or a percentage
    is_cut: bool = False  # it ends in dots
    words: str = ""  # after it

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

    def in_units_of(self, other: "Side") -> Iterator["Side"]:
        """Its value under each conversion that the other side's words allow."""
        for factor in factors_of(other.words) - {1} if other.words else ():
            yield replace(self, number=self.number * Number(factor), places=None)

    def counts(self, other: "Side") -> bool:
        """Whether this is a whole number of things next to the other side: 10/3 = 4 buses."""
        is_whole = bool(self.words) and self.places == 0
        return is_whole and -1 < self.number.value - other.number.value < 1


def check_arithmetic(formula: Element, numerals: Numerals) -> int:
    """How many relations were checked. Each false one is a fault."""
    if not may_claim(formula):
        return 0
    found = list(chains(formula, numerals))
    check = _Check(numerals, _bases("".join(formula.itertext())), list(_moduli(found)))
    for chain in found:
        check.chain(chain)
    Fault.raise_any(check.faults)
    return check.count


def may_claim(formula: Element) -> bool:
    """Whether it has numbers on both sides of a relation."""
    text = "".join(formula.itertext())
    return bool(HAS_A_CLAIM.search(text)) and not (
        _starts_with_a_symbol(formula) and ONLY_NAMES.fullmatch(text)
    )


def _starts_with_a_symbol(formula: Element) -> bool:
    while formula.tag != "msub" and len(formula):
        formula = formula[0]
    return formula.tag == "msub" and formula[0].tag == "mi" and len(formula[0].text or "") == 1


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
            if not (first := next(self._readings(left, right), None)):
                if relation != "≠" and lefts == [left] and rights == [right]:
                    self._refuse_division_by_zero(left, relation, right)
                continue
            self.count += 1
            if self._holds(first[0], relation, first[1]):
                continue
            others = (pair for a, b in product(lefts, rights) for pair in self._readings(a, b))
            if not any(self._holds(a, relation, b) for a, b in others):
                self.faults.append(self._false(left + right, relation, *first))

    def _refuse_division_by_zero(self, left: Symbols, relation: str, right: Symbols) -> None:
        """Only against a value: `(1 − 1)/(1 − 1) = 0/0` shows why a limit is needed."""
        if DIVIDES.isdisjoint(left + right):
            return
        failed = []
        for name, side in (("left", left), ("right", right)):
            try:
                _side(side, Notation(self.numerals.decimal_marks(left + right)[0]))
            except ByZero:
                failed.append(name)
            except (Unreadable, Fault):
                return
        if len(failed) == 1:
            message = f"this `{relation}` is false: the {failed[0]} side divides by zero"
            self.faults.append(Fault(message, ON_PURPOSE))

    def _readings(self, left: Symbols, right: Symbols) -> Iterator[tuple[Side, Side]]:
        if len(CURRENCIES.intersection(left + right)) > 1 or not (left and right):
            return
        left, right = _without_shared_words(left, right)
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
        if _is_a_rate(left, right) or self._compares(left, relation, right):
            return True
        pairs = [(one, right) for one in left.in_units_of(right)]
        pairs += [(left, one) for one in right.in_units_of(left)]
        if relation == "=" and (left.counts(right) or right.counts(left)):
            return True
        return any(self._compares(a, relation, b) for a, b in pairs)

    def _compares(self, left: Side, relation: str, right: Side) -> bool:
        if compare(left.number, right.number) in ORDERS[relation]:
            return True
        is_close = left.stands_for(right) or right.stands_for(left)
        if relation != "=":
            return is_close and (left.is_cut or right.is_cut)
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


def _is_a_rate(left: Side, right: Side) -> bool:
    """`3 boxes = 36 eggs` and `25% of them = 30` tell what the words are worth."""
    if left.words:
        is_an_amount = left.places is not None or left.words.startswith("of ")
        return left.words != right.words and (is_an_amount or bool(right.words))
    is_share = right.words.startswith("of ") and right.number.value <= 1 < left.number.value
    return is_share and left.places == 0


def _without_shared_words(left: Symbols, right: Symbols) -> tuple[Symbols, Symbols]:
    """`2 apples + 2 apples = 5 apples` is about its numbers."""
    words = {symbol[1:].strip() for symbol in filter(is_words, left + right)}
    if len(words) != 1 or not (any(map(is_words, left)) and any(map(is_words, right))):
        return left, right
    word = words.pop()
    if CALCULATES.search(word) or (len(factors_of(word)) > 1 and {"⋅", "/", "÷"} & {*left, *right}):
        return left, right
    sides = [[s for s in side if s not in (SPACE, GAP)] for side in (left, right)]
    for side in sides:
        for before, symbol, after in zip(["", *side], side, [*side[1:], "+"], strict=False):
            if is_words(symbol) and not (is_numeral(before) and after in OPERATORS):
                return left, right
    return [s for s in sides[0] if not is_words(s)], [s for s in sides[1] if not is_words(s)]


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
    symbols = _with_unit_as_words(symbols)
    words = symbols[-1][1:].strip() if symbols and is_words(symbols[-1]) else ""
    if words and CALCULATES.search(words):
        raise Unreadable(words)
    number = trimmed(symbols[:-1]) if words else symbols
    if not (lone := LONE_NUMBER.fullmatch("".join(number))):
        return Side(Calculator(number, notation).term({}), words=words)
    digits, dots, percent, exponent = lone.groups()
    _, places = read_numeral(digits, notation.decimal) or (None, 0)
    is_rounded = bool(places or percent)
    value = Calculator([s for s in number if s != "…" or not is_rounded], notation).term({})
    places += 2 * len(percent) - int((exponent or "0").replace("−", "-"))
    return Side(value, places, is_rounded, bool(dots), words)


def _with_unit_as_words(symbols: Symbols) -> Symbols:
    r"""After a number, `\mathrm{mol}` and `\text{cm}^3` are units too."""
    power = POWERS.get("".join(symbols[-4:]), "")
    *before, last = (symbols[:-4] if power else symbols) or [""]
    if not (before and is_numeral(before[-1]) and last.startswith((NAME, WORDS))):
        return symbols
    unit = last[1:].strip() + power
    return [*before, WORDS + unit] if len(factors_of(unit)) > 1 else symbols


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
