"""Turning one side of a relation into something that can be computed, for both checks."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from unicodedata import normalize

from msgspec import Struct

from chalkup.numbers.number import Number
from chalkup.source.faults import Fault
from chalkup.tex.checks import operations
from chalkup.tex.checks.families import family_of, member_of
from chalkup.tex.checks.numerals import BARE_COMMA, is_numeral, read_numeral
from chalkup.tex.checks.operations import FENCES, OF_LISTS, STACKS, Operation
from chalkup.tex.checks.symbols import CLOSE, NAME, OPEN, REPEATED, SPACE, Symbols, is_letter

Point = Mapping[str, Number]
Term = Callable[[Point], Number]

BRACKETS = {"(": ")", "[": "]", "{": "}", OPEN: CLOSE}
LONGEST_GROUP = 200  # symbols looked at to tell what a bracket means
MOST_TERMS = 20_000  # of one side's sums and products, over all points


class Notation(Struct, frozen=True):
    """One way to read what can be read in several."""

    decimal: str = "."
    base: int = 10
    is_school: bool = False  # 1½ is 3/2, and 0.1(6) repeats its 6
    has_letters: bool = False


class Unreadable(Exception):
    def __init__(self, symbol: str, hint: str = "") -> None:
        self.symbol, self.hint = symbol, hint


class Calculator:
    """`term` is the side. It raises a `Fault` at a point where the side has no value."""

    def __init__(self, symbols: Symbols, notation: Notation) -> None:
        self.notation = notation
        self.letters: dict[str, None] = {}
        self.counts: set[str] = set()  # the letters that must be whole numbers
        self.families: dict[str, None] = {}  # the `x` of `x_i` in a sum
        self.members_read: dict[str, None] = {}
        self._left = [""] * 8 + [symbol for symbol in reversed(symbols) if symbol != SPACE]
        self._last = ""
        self._indices: list[str] = []
        self._counting = self._in_bars = False
        self._terms_left = MOST_TERMS
        try:
            self.term = self._sum()
        except RecursionError:
            raise Unreadable("(", "it is nested too deeply") from None
        self._expect("")

    def _peek(self, ahead: int = 0) -> str:
        return self._left[-1 - ahead]

    def _take(self) -> str:
        self._last = self._left.pop() if self._left[-1] else ""
        return self._last

    def _accept(self, *wanted: str) -> str:
        return self._take() if self._left[-1] in wanted else ""

    def _expect(self, wanted: str) -> None:
        if (symbol := self._take()) != wanted:
            raise Unreadable(symbol)

    def _sum(self) -> Term:
        first = self._product()
        rest: list[tuple[Operation, Term]] = []
        while sign := self._accept("+", "−"):
            term = self._product()
            rest.append((operations.add, term if sign == "+" else _of(Number.__neg__, term)))
        return _folded(first, rest)

    def _product(self) -> Term:
        first, divided = self._signed(), False
        rest: list[tuple[Operation, Term]] = []
        while (sign := self._accept("⋅", "/", "÷")) or self._starts_factor():
            if divided and sign in ("", "/"):  # 1/2 / 3/4, and 1/2(3)
                raise Unreadable("/", "what follows could be above the bar or below; use `\\frac`")
            divided = divided or sign in ("/", "÷")
            operation = operations.divide if sign in ("/", "÷") else Number.__mul__
            rest.append((operation, self._signed() if sign else self._power()))
        return _folded(first, rest)

    def _starts_factor(self) -> bool:
        symbol = self._peek()
        if symbol == "|":
            return not self._in_bars
        if is_numeral(symbol):
            return not is_numeral(self._last) and self._last != "%"
        is_mark = symbol in ("(", "[", "{", "⌊", "⌈", "log_", "∑", "∏") or symbol in STACKS
        return is_mark or is_letter(symbol) or symbol.startswith(NAME)

    def _signed(self) -> Term:
        sign = self._accept("+", "−")
        return _of(Number.__neg__, self._power()) if sign == "−" else self._power()

    def _power(self) -> Term:
        outer, self.letters = self.letters, {}
        term = self._atom()
        if self._accept("!"):
            term = _of(operations.factorial, term)
            self.counts.update(self.letters)
        self.letters = outer | self.letters
        if self._accept("^"):
            term = _of(operations.power, term, self._exponent())
        return _of(lambda number: number / Number(100), term) if self._accept("%") else term

    def _exponent(self) -> Term:
        if (self._peek(1), self._peek(3), self._peek(4)) == ("(", ")", CLOSE):
            raise Unreadable("^", "a script in brackets may be an index or a power")
        return self._part()

    def _part(self, counting: bool = False) -> Term:
        self._expect(OPEN)
        return self._up_to(CLOSE, counting)

    def _up_to(self, closer: str, counting: bool = False) -> Term:
        outer = self._in_bars, self._counting
        self._in_bars, self._counting = closer == "|", counting or self._counting
        term = self._sum()
        self._in_bars, self._counting = outer
        self._expect(closer)
        return term

    def _atom(self) -> Term:
        symbol = self._take()
        has_letters, word = self.notation.has_letters, symbol.removeprefix(NAME)
        if is_numeral(symbol):
            number = self._number(symbol)
            return lambda _: number
        if symbol in ("(", "[", "{"):
            return self._bracketed(symbol)
        if symbol in FENCES:
            closer, operation = FENCES[symbol]
            return _of(operation, self._up_to(closer))
        if symbol in STACKS and (has_letters or symbol != "cancel"):
            count = 1 if symbol in ("abs", "cancel") else 2
            return _of(STACKS[symbol], *(self._part(symbol == "binom") for _ in range(count)))
        if word in OF_LISTS:
            return _of(OF_LISTS[word], *self._list(word))
        if symbol == "log_":
            return self._applied("log", operations.log, self._part())
        if word in (
            known := operations.FUNCTIONS_OF_LETTERS if has_letters else operations.FUNCTIONS
        ):
            return self._applied(word, known[word])
        if symbol in ("∑", "∏") and has_letters:
            return self._series(symbol)
        if has_letters and (is_letter(symbol) or symbol.startswith(NAME)):
            return self._letter(word)
        raise Unreadable(symbol)

    def _bracketed(self, opener: str) -> Term:
        """(12,18) may be a pair, [7/2] a floor, and {3.5} a set or a fractional part."""
        is_pair = BARE_COMMA in self._peek() and self._peek(1) in BRACKETS.values()
        ahead, length = self._left[-LONGEST_GROUP:], len(self._left)
        term = self._up_to(BRACKETS[opener])
        inside = ahead[-(length - len(self._left)) :][1:-1]
        is_grouping = not {"+", "−", "⋅"}.isdisjoint(inside) and {"/", "÷", "frac"}.isdisjoint(
            inside
        )
        may_be_more = opener == "{" or (opener == "[" and not self._peek())
        if is_pair or (may_be_more and not (is_grouping or self.notation.has_letters)):
            raise Unreadable(opener)
        return term

    def _number(self, text: str) -> Number:
        if self.notation.base != 10:
            if not text.isdigit() or int(max(text)) >= self.notation.base or len(text) > 100:
                raise Unreadable(text)
            return Number(int(text, self.notation.base))
        if not (read := read_numeral(text, self.notation.decimal)):
            raise Unreadable(text)
        number, places = read
        ahead = self._left[:-8:-1]
        is_mixed = not places and ahead[0] == "frac" and (ahead[2] + ahead[5]).isdigit()
        if is_mixed and ahead[3] == ahead[6] == CLOSE:
            if self.notation.has_letters:
                raise Unreadable(
                    text, "before a fraction, it could add or multiply; write + or \\cdot"
                )
            return number + self._atom()({}) if self.notation.is_school else number
        if ahead[0].startswith(REPEATED):
            return number + _repeating(self._take()[1:], places)
        if self.notation.is_school and places and ahead[:3:2] == ["(", ")"] and ahead[1].isdigit():
            del self._left[-3:]
            return number + _repeating(ahead[1], places)
        return number

    def _list(self, name: str) -> list[Term]:
        if not (opener := self._accept("(", "{")):
            raise Unreadable(name)
        closer = BRACKETS[opener]
        end = len(self._left) - self._left[::-1].index(closer) if closer in self._left else 0
        inside = self._left[end:]
        if ";" not in inside and any(BARE_COMMA in symbol for symbol in inside):
            if "," in inside:  # in max{1,500, 2} some commas group digits and some don't
                raise Unreadable(name, "put a space after each comma of the list")
            pieces = (s.replace(BARE_COMMA, "\0,\0").split("\0") for s in reversed(inside))
            self._left[end:] = [piece for some in pieces for piece in some][::-1]
        terms = [self._sum()]
        while self._accept(",", ";"):
            terms.append(self._sum())
        self._expect(closer)
        return terms

    def _applied(self, name: str, function: Operation, *more: Term) -> Term:
        """As in `\\ln(x)`, `\\sin 2x` and `\\cos^2 x`."""
        if self._peek() == "^" and not self._peek(2).isdigit():
            raise Unreadable(name, "this script could be a power or an inverse")
        power = self._exponent() if self._accept("^") else None
        if self._peek() in ("(", "["):
            argument, is_clear = self._atom(), self._peek() != "^"
        else:
            first = self._power()
            rest: list[tuple[Operation, Term]] = []
            while self._starts_factor() and not self._starts_function() and self._peek() != "(":
                rest.append((Number.__mul__, self._power()))
            argument = _folded(first, rest)
            is_clear = self._peek() != "(" and (self._peek() != "/" or self._starts_function(1))
        if not is_clear:
            raise Unreadable(name, "brackets must show where its argument ends")
        term = _of(function, argument, *more)
        return _of(operations.power, term, power) if power else term

    def _starts_function(self, ahead: int = 0) -> bool:
        word = self._peek(ahead).removeprefix(NAME)
        return word == "log_" or word in operations.FUNCTIONS_OF_LETTERS

    def _letter(self, name: str) -> Term:
        family, script = family_of(name)
        if script in self._indices:
            self.families[family] = None
            return partial(self._member, family, script)
        if name not in self._indices:
            if any(_has_script(name, index) for index in self._indices):
                raise Unreadable(name, "only the index of the sum alone can be its subscript")
            self.letters[name] = None
            self.counts.update([name] if self._counting else [])
        return lambda point: point[name]

    def _member(self, family: str, index: str, point: Point) -> Number:
        if (name := member_of(family, int(point[index].value))) not in point:
            raise Fault("this sum is longer than those that are tried")
        self.members_read[name] = None
        return point[name]

    def _series(self, sign: str) -> Term:
        self._expect(OPEN)
        if not is_letter(index := self._take()) or not self._accept("="):
            raise Unreadable(sign, "write its limits as in `\\sum_{i=1}^{n}`")
        low, high = self._up_to(CLOSE, counting=True), self._part(counting=True)
        self._indices.append(index)
        term = self._product()
        self._indices.pop()

        def total(point: Point) -> Number:
            first, last = operations.whole(low(point)), operations.whole(high(point))
            self._terms_left -= max(0, last - first + 1)
            if last < first - 1 or self._terms_left < 0:
                raise Fault("this sum has no value here")
            result = Number(0 if sign == "∑" else 1)
            for count in range(first, last + 1):
                value = term({**point, index: Number(count)})
                result = operations.add(result, value) if sign == "∑" else result * value
            return result

        return total


def _of(operation: Operation, *terms: Term) -> Term:
    return lambda point: operation(*(term(point) for term in terms))


def _folded(first: Term, rest: list[tuple[Operation, Term]]) -> Term:
    def value(point: Point) -> Number:
        result = first(point)
        for operation, term in rest:
            result = operation(result, term(point))
        return result

    return value if rest else first


def _repeating(digits: str, places: int) -> Number:
    return Number(Fraction(int(digits[:100]), (10 ** len(digits[:100]) - 1) * 10**places))


def _has_script(name: str, index: str) -> bool:
    return index in normalize("NFKC", name[1:])  # which lifts ᵢ back to i
