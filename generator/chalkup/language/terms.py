"""A calculation with its numbers put in, and how it is written as text and as TeX."""

from functools import lru_cache, reduce
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

from chalkup.language.numerals import MINUS, comma_in_formulas, numeral_tex, numeral_text
from chalkup.numbers.digits import in_style, is_rounded, numeral_of
from chalkup.numbers.number import Number
from chalkup.numbers.numeral import PLAIN, Numeral, Style

RELATION, SUM, PRODUCT, SIGN, POWER, ATOM = range(6)
SIGNS = {  # as text, as TeX, and how strongly each binds
    "=": (" = ", " = ", RELATION),
    "≈": (" ≈ ", r" \approx ", RELATION),
    "+": (" + ", " + ", SUM),
    "-": (f" {MINUS} ", " - ", SUM),
    "*": ("·", r"\cdot ", PRODUCT),
}
SQUARE_ROOT = "√(%s)", r"\sqrt{%s}"


class Operation(Struct, frozen=True):
    symbol: str
    operands: tuple["Term", ...]


class Negated(Struct, frozen=True):
    term: "Term"


class Weight(Struct, frozen=True):
    """A factor that keeps its sign in brackets even at the start of a line."""

    factor: Number | Numeral


class Applied(Struct, frozen=True):
    """A function's notation, with one `%s` for all its arguments or one for each."""

    text: str
    tex: str
    arguments: tuple["Term", ...]
    is_postfix: bool = False


class Equation(Struct, frozen=True):
    """Steps that come to `exact`, and the `answer` that stands for that."""

    steps: "Term"
    exact: Number
    answer: Number


Term: TypeAlias = Number | Numeral | str | Operation | Negated | Weight | Applied | Equation


class Written(Struct, frozen=True):
    """A fraction needs brackets in a line of text where, stacked, it needs none."""

    text: str
    tex: str
    strength: int = ATOM
    is_stacked: bool = False
    is_signed: bool = False

    def within(self, strength: int, after_sign: bool = False) -> "Written":
        signed = after_sign and self.is_signed
        if self.strength >= strength and not signed:
            return self
        if self.is_stacked and strength <= POWER and not signed:
            return Written(f"({self.text})", self.tex)
        tall = r"\frac" in self.tex
        return Written(f"({self.text})", rf"\left({self.tex}\right)" if tall else f"({self.tex})")


@lru_cache(maxsize=1024)
def written(term: Term, style: Style = PLAIN) -> Written:
    def part(inner: Term) -> Written:
        return written(inner, style)

    match term:
        case Number():
            return part(numeral_of(term, style))
        case Equation(steps, exact, answer):
            if part(steps).text == part(answer).text:
                return part(answer)
            is_near = exact.settled != answer.settled or _has_rounded((steps, answer), style)
            return _joined("≈" if is_near else "=", part(steps), part(answer))
        case Numeral():
            strength = PRODUCT if term.bottom or term.power else SIGN if term.negative else ATOM
            term = term if term.separators else in_style(term, style)
            text, tex = numeral_text(term), numeral_tex(term)
            return Written(text, tex, strength, bool(term.bottom), term.negative)
        case Operation(symbol, operands):
            return reduce(lambda a, b: _joined(symbol, a, b), map(part, operands))
        case Negated(inner):
            rest = part(inner).within(PRODUCT, True)
            return Written(MINUS + rest.text, "-" + rest.tex, min(SIGN, rest.strength), False, True)
        case Weight(factor):
            return part(factor).within(SUM, True)
        case Applied(text, tex, arguments, is_postfix):
            parts = (part(a).within(ATOM if is_postfix else RELATION) for a in arguments)
            texts, texs = zip(*((one.text, one.tex) for one in parts), strict=True)
            if text.count("%s") == 1:
                comma = comma_in_formulas(style)
                texts, texs = (comma.join(texts),), (comma.join(texs),)
            return Written(text % texts, tex % texs)
    return Written(term, term)


def _has_rounded(part: object, style: Style) -> bool:
    if isinstance(part, Number):
        return is_rounded(part, style)
    inner = astuple(part) if isinstance(part, Struct) else part
    return isinstance(inner, tuple) and any(_has_rounded(one, style) for one in inner)


def _joined(symbol: str, left: Written, right: Written) -> Written:
    if symbol == "/":
        top = left.within(PRODUCT + left.is_stacked)
        text = f"{top.text}/{right.within(SIGN, True).text}"
        return Written(text, rf"\frac{{{left.tex}}}{{{right.tex}}}", PRODUCT, True, top.is_signed)
    if symbol == "^":
        base = left.within(ATOM)
        text = f"{base.text}^{right.within(ATOM).text}"
        return Written(text, f"{base.tex}^{{{right.tex}}}", POWER)
    (text, tex, strength), product = SIGNS[symbol], symbol == "*"
    left = left.within(strength + (product and left.is_stacked))
    tighter = symbol == "-" or (product and right.is_stacked)
    right = right.within(strength + tighter, after_sign=strength > RELATION)
    joined = left.text + text + right.text, left.tex + tex + right.tex
    return Written(*joined, strength, is_signed=left.is_signed)
