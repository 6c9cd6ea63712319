"""`\\identity`: trying each step of some algebra at many points, in exact numbers."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain as flatten
from itertools import product
from xml.etree.ElementTree import Element

from chalkup.expressions.printing import spell
from chalkup.numbers.number import Number, Rational
from chalkup.source.faults import Fault, quote
from chalkup.tex.checks.calculator import Calculator, Notation, Point, Unreadable
from chalkup.tex.checks.chains import Chain, chains
from chalkup.tex.checks.conditions import Statement, at_new_lines, statement_of
from chalkup.tex.checks.families import family_of, member_of
from chalkup.tex.checks.lines import DOUBT, MAYBE_BREAK
from chalkup.tex.checks.marking import is_identity
from chalkup.tex.checks.names import Naming, namings, refuse_functions
from chalkup.tex.checks.numerals import BARE_COMMA, Numerals, is_numeral, read_numeral
from chalkup.tex.checks.operations import CONSTANTS, ORDERS, NotReal, compare
from chalkup.tex.checks.points import points
from chalkup.tex.checks.symbols import (
    CLOSE,
    GAP,
    NAME,
    OPEN,
    REMARKED,
    TABLE,
    UNCHECKED,
    UNKNOWN,
    WORDS,
    Symbols,
    is_letter,
)

ENOUGH_POINTS, FEWEST_POINTS = 100, 8
MEMBERS, MOST_MEMBERS = 12, 100  # of a family such as xᵢ
EQUALS = {REMARKED: "=", "≡": "="}
SETS = ("ℕ", "ℤ", "ℝ")
EXEMPT = "move it out of \\identity{…}, or wrap it in \\unchecked{…} to skip its steps"
ADD_A_CONDITION = "if it is not meant for such values, add a condition, as in `\\quad (x > 0)`"
PARTS = {
    "": "a side that is missing or unfinished",
    OPEN: "a power of a fraction that has no brackets",
    CLOSE: "a part that is missing or unfinished",
    DOUBT: "where one part ends and the next begins",
    GAP: "where one part ends and the next begins",
    TABLE: "a matrix, or cases",
}


def check_identities(formula: Element, numerals: Numerals) -> int:
    """How many steps were checked. A false one is a fault, and so is one that cannot be read."""
    count = 0
    for marked in filter(is_identity, formula.iter()):
        root = Element("mrow")
        root.append(Element(marked.tag, {k: v for k, v in marked.items() if k != "href"}))
        root[0].extend(marked)
        count += _check(statement_of(chains(root, numerals)), numerals)
    return count


def _check(statement: Statement, numerals: Numerals) -> int:
    if not statement.claims or not all(claim.relations for claim in statement.claims):
        hint = "write one, as in `\\identity{a + a = 2a}`; put a remark in `\\text`"
        raise Fault("this identity has a part with no relation that it can check", hint)
    sides = [side for chain in flatten(*statement) for side in chain.sides]
    decimal = numerals.decimal_marks(list(flatten(*sides)))[0]
    faults = []
    readings = [statement]
    if (claims := at_new_lines(statement.claims)) != statement.claims:
        readings.append(statement._replace(claims=claims))
    for reading, naming in product(readings, namings(sides)):
        try:
            return _Trial(reading, naming, Notation(decimal, has_letters=True)).run()
        except Unreadable as unreadable:
            faults.append(_unreadable(unreadable.symbol, unreadable.hint))
        except Fault as fault:
            faults.append(fault)
    raise faults[0]


def _unreadable(symbol: str, hint: str) -> Fault:
    shown = symbol.lstrip(UNKNOWN + NAME + WORDS).replace(BARE_COMMA, ",")
    part = PARTS.get(symbol) or quote(shown.strip())
    return Fault(f"`\\identity` cannot read {part}", hint or EXEMPT)


def _value(side: Calculator, point: Point) -> Number | Fault:
    side.members_read.clear()
    try:
        return side.term(point)
    except Fault as fault:
        return fault


def _listed(point: Point) -> str:
    return ", ".join(f"{letter} = {spell(value)}" for letter, value in point.items())


class _Trial:
    """An identity under one reading of its names."""

    def __init__(self, statement: Statement, naming: Naming, notation: Notation) -> None:
        self.notation = notation
        self.claims, conditions = (
            [Chain([naming(side) for side in sides], relations) for sides, relations in part]
            for part in statement
        )
        self.sides = [side for chain in self.claims + conditions for side in chain.sides]
        refuse_functions(self.sides)
        self.letters: dict[str, None] = {}
        self.families: dict[str, None] = {}
        self.whole: set[str] = set()
        self.counts: set[str] = set()  # whole, and never negative
        self.defined: dict[str, Calculator] = {}  # as in `where q = 1 - p`
        self.bounds: list[tuple[Calculator, str, Calculator]] = []
        for condition in conditions:
            self._assume(*next(condition.steps()))

    def run(self) -> int:
        steps = [
            (number, self._read(left), self._relation(relation), self._read(right))
            for number, (left, relation, right) in enumerate(self._steps(), 1)
            if UNCHECKED not in left + right and not self._is_heading(left)
        ]
        self._add_members()
        claimed = {symbol for claim in self.claims for side in claim.sides for symbol in side}
        for low, order, high in self.bounds:
            names = low.letters | high.letters
            if not self.defined and not any({name, NAME + name} & claimed for name in names):
                raise Unreadable(order, "as a condition, it is about none of the claim's letters")
        is_several = sum(len(claim.relations) for claim in self.claims) > 1
        for number, first, relation, second in steps:
            subject = f"step {number} of this identity" if is_several else "this identity"
            self._try(subject, first, relation, second)
        return len(steps)

    def _add_members(self) -> None:
        """x₀, x₁ and so on are letters of their own, as far as any sum is tried."""
        for name in self.letters:
            family, script = family_of(name)
            if family in self.families and script and not script.isdigit():
                raise Unreadable(name, "outside its sum, its subscript must be a number")
        last = max([MEMBERS, *(int(mark) for mark in self._landmarks() if mark <= MOST_MEMBERS)])
        for family, index in product(self.families, range(last + 1)):
            self.letters[member_of(family, index)] = None

    def _steps(self) -> Iterator[tuple[Symbols, str, Symbols]]:
        return (step for claim in self.claims for step in claim.steps())

    def _is_heading(self, side: Symbols) -> bool:
        """In `F_1 = … = …`, a name that is nowhere else only says what is being worked out."""
        is_name = len(side) == 1 and (is_letter(side[0]) or side[0].startswith(NAME))
        return (
            is_name
            and any(
                c.sides[0] is side and c.relations[:1] == ["="] and c.relations[1:]
                for c in self.claims
            )
            and sum(side[0] in other for other in self.sides) == 1
            and side[0] not in CONSTANTS
        )

    def _read(self, side: Symbols) -> Calculator:
        calculator = Calculator([s for s in side if s != MAYBE_BREAK], self.notation)
        self.letters |= calculator.letters
        self.counts |= calculator.counts
        self.families |= calculator.families
        return calculator

    def _relation(self, relation: str) -> str:
        if (relation := EQUALS.get(relation, relation)) not in ORDERS:
            raise Unreadable(relation)
        return relation

    def _assume(self, left: Symbols, relation: str, right: Symbols) -> None:
        subject = self._read(left)
        if relation == "∈":
            if len(right) != 1 or right[0] not in SETS:
                raise Unreadable(relation, "write a range as in `0 < p < 1` or `p \\in (0, 1)`")
            self.whole.update(subject.letters if right == ["ℤ"] else ())
            self.counts.update(subject.letters if right == ["ℕ"] else ())
        elif relation == "=" and len(left) == len(subject.letters) == 1:
            self.defined[next(iter(subject.letters))] = self._read(right)
        elif relation == "=":
            raise Unreadable(relation, "an equation among the conditions must define one letter")
        else:
            self.bounds.append((subject, self._relation(relation), self._read(right)))

    def _try(self, subject: str, left: Calculator, relation: str, right: Calculator) -> None:
        tried = 0
        is_constant = not (left.letters | right.letters).keys() - CONSTANTS.keys()
        is_constant = is_constant and not (left.families or right.families)
        not_real: dict[str, Point] = {}  # for each side, the first point where it is not
        for point in self._points():
            first, second = _value(left, point), _value(right, point)
            names = left.letters | right.letters | left.members_read | right.members_read
            shown = {name: point[name] for name in names}
            for side, value in (("left", first), ("right", second)):
                if isinstance(value, NotReal):
                    not_real.setdefault(side, shown)
            if isinstance(first, Fault) or isinstance(second, Fault):
                continue
            if compare(first, second) not in ORDERS[relation]:
                raise self._false(subject, shown, (first, second))
            if (tried := tried + 1) == ENOUGH_POINTS or is_constant:
                break
        if len(not_real) == 1 and tried:
            side, point = not_real.popitem()
            message = f"{subject} is false: at {_listed(point)}, the {side} side has no real value"
            raise Fault(message, ADD_A_CONDITION)
        if tried < (1 if is_constant else FEWEST_POINTS):
            message = f"{subject} cannot be checked: too few values were found at which both sides"
            hint = "look for a division by zero, or write a condition as `\\text{where } q = 1 - p`"
            raise Fault(f"{message} exist and the conditions hold", hint)

    def _points(self) -> Iterator[Point]:
        bounded = {
            letter for left, _, right in self.bounds for letter in left.letters | right.letters
        }
        constants = {k: CONSTANTS[k]() for k in self.letters if k in CONSTANTS and k not in bounded}
        free = [k for k in self.letters if k not in constants and k not in self.defined]
        for drawn in points(free, self.whole, self.counts, list(self._landmarks())):
            point = {**dict.fromkeys(self.defined, Number(0)), **drawn, **constants}
            with suppress(Fault):
                for _ in self.defined:  # one may be defined by another that comes later
                    for name, side in self.defined.items():
                        point[name] = side.term(point)
                if all(
                    compare(a.term(point), b.term(point)) in ORDERS[r] for a, r, b in self.bounds
                ):
                    yield point

    def _landmarks(self) -> Iterator[Rational]:
        for symbol in dict.fromkeys(flatten(*self.sides)):
            if is_numeral(symbol) and (read := read_numeral(symbol, self.notation.decimal)):
                yield read[0].value

    def _false(self, subject: str, point: Point, values: tuple[Number, Number]) -> Fault:
        where = _listed(point)
        sides = "the left side is {} and the right side is {}".format(*map(spell, values))
        hint = ""
        if any(value.value <= 0 for value in point.values()):
            hint = ADD_A_CONDITION
        elif any(NAME + "log" in side for side in self.sides):
            hint = "`\\log` is the natural logarithm; write `\\log_{10}` or `\\log_2` for another"
        return Fault(f"{subject} is false: {f'at {where}, ' if where else ''}{sides}", hint)
