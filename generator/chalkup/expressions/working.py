"""Calculations written out with their numbers put in."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import NamedTuple

from chalkup.expressions.operators import truth
from chalkup.expressions.printing import number_tex, spell
from chalkup.expressions.syntax import ATOM, POWER, PRODUCT, SIGN, STRENGTH, SUM, Node
from chalkup.expressions.values import Value, Working, as_number, members
from chalkup.language.numerals import MINUS
from chalkup.numbers.number import Number
from chalkup.source import limits
from chalkup.source.faults import Fault

Evaluate = Callable[[Node], Value]
FORMATS = ("dec", "pct", "frac")
SIGNS = {"+": (" + ", " + "), "-": (f" {MINUS} ", " - "), "*": ("·", r"\cdot ")}
WRAPPERS = {  # as text and as TeX
    "sqrt": ("√(%s)", r"\sqrt{%s}"),
    "abs": ("|%s|", r"\left|%s\right|"),
    "log": ("ln(%s)", r"\ln\left(%s\right)"),
    "exp": ("exp(%s)", r"\exp\left(%s\right)"),
    "min": ("min{%s}", r"\min\left\{%s\right\}"),
    "max": ("max{%s}", r"\max\left\{%s\right\}"),
}


class Term(NamedTuple):
    """A fraction needs brackets in a line of text where, stacked, it needs none."""

    text: str
    tex: str
    strength: int = ATOM
    stacked: bool = False

    @classmethod
    def of(cls, number: Number) -> "Term":
        text = spell(number)
        strength = PRODUCT if "/" in text else SIGN if number.value < 0 else ATOM
        return cls(text, number_tex(number), strength, "/" in text)

    def within(self, strength: int, after_sign: bool = False) -> "Term":
        signed = after_sign and self.text.startswith(MINUS)
        if self.strength >= strength and not signed:
            return self
        if self.stacked and strength <= POWER and not signed:
            return Term(f"({self.text})", self.tex)
        tall = r"\frac" in self.tex
        return Term(f"({self.text})", rf"\left({self.tex}\right)" if tall else f"({self.tex})")


def combine(symbol: str, left: Term, right: Term) -> Term:
    if symbol == "/":
        text = f"{left.within(PRODUCT + left.stacked).text}/{right.within(SIGN, True).text}"
        return Term(text, rf"\frac{{{left.tex}}}{{{right.tex}}}", PRODUCT, stacked=True)
    if symbol == "^":
        base = left.within(ATOM)
        return Term(f"{base.text}^{right.within(ATOM).text}", f"{base.tex}^{{{right.tex}}}", POWER)
    strength, product = STRENGTH[symbol], symbol == "*"
    left = left.within(strength + (product and left.stacked))
    right = right.within(strength + (symbol == "-" or (product and right.stacked)), True)
    text, tex = SIGNS[symbol]
    return Term(left.text + text + right.text, left.tex + tex + right.tex, strength)


def _sum(terms: Iterable[Term]) -> Term:
    return reduce(lambda left, right: combine("+", left, right), terms)


def weighted_sum(pairs: Iterable[tuple[Number, Term]]) -> Working:
    total = _sum(combine("*", Term.of(weight).within(SUM, True), count) for weight, count in pairs)
    return Working(total.text, total.tex)


def show_work(node: Node, evaluate: Evaluate) -> Working:
    """`4·2 + 1 = 9`. Rounding the whole, as in work(dec(1/3, 2)), gives `1/3 ≈ 0.33`."""
    result = as_number(evaluate(node))
    if node.kind == "call" and node.symbol in FORMATS:
        node = node.operands[1]
    steps, answer = _term(node, evaluate), Term.of(result)
    if steps.text == answer.text:
        return Working(answer.text, answer.tex)
    is_exact = as_number(evaluate(node)).settled == result.settled
    text, tex = ("=", "=") if is_exact else ("≈", r"\approx")
    return Working(f"{steps.text} {text} {answer.text}", f"{steps.tex} {tex} {answer.tex}")


def _term(node: Node, evaluate: Evaluate) -> Term:
    operands = node.operands
    if node.kind == "infix" and STRENGTH[node.symbol] >= SUM:
        parts = [evaluate(operand) for operand in operands]
        if all(isinstance(part, Number) for part in parts):
            return combine(node.symbol, _term(operands[0], evaluate), _term(operands[1], evaluate))
    if node.kind == "prefix" and node.symbol == "-":
        inner = _term(operands[0], evaluate).within(PRODUCT, True)
        return Term(MINUS + inner.text, "-" + inner.tex, min(SIGN, inner.strength))
    if node.kind == "if":
        return _term(operands[0 if truth(evaluate(operands[1])) else 2], evaluate)
    is_function = node.kind == "call" and operands[0].kind == "name"
    if is_function and node.symbol in ("sum", "mean"):
        terms = _terms(operands[1:], evaluate)
        count = Term.of(Number(len(terms)))
        return _sum(terms) if node.symbol == "sum" else combine("/", _sum(terms), count)
    if is_function and node.symbol in WRAPPERS and (node.symbol != "log" or len(operands) == 2):
        terms, (text, tex) = _terms(operands[1:], evaluate), WRAPPERS[node.symbol]
        return Term(text % ", ".join(t.text for t in terms), tex % ", ".join(t.tex for t in terms))
    return Term.of(as_number(evaluate(node)))


def _terms(arguments: Iterable[Node], evaluate: Evaluate) -> list[Term]:
    terms = []
    for argument in arguments:
        value = evaluate(argument)
        if len(members(value)) > limits.ROWS_DRAWN:
            raise Fault(f"a working cannot list more than {limits.ROWS_DRAWN:,} numbers")
        if isinstance(value, Number):
            terms.append(_term(argument, evaluate))
        else:
            terms += [Term.of(as_number(member)) for member in members(value)]
    return terms
