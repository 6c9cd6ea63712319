"""Whether something typed is an expression or text. Nothing else decides this."""

from contextlib import suppress
from fractions import Fraction
from typing import Protocol

from chalkup.expressions.evaluate import evaluate
from chalkup.expressions.function import Names
from chalkup.expressions.syntax import call_name, parse
from chalkup.expressions.values import Cell, Value
from chalkup.numbers.number import CONSTANTS, Form, Number, checked
from chalkup.numbers.numeral import Numeral
from chalkup.source.faults import Fault, nearest
from chalkup.source.names import NAME
from chalkup.source.nodes import Scalar
from chalkup.source.patterns import regex

WORDS = regex(r"[^\W\d_]+(?: [^\W\d_]+)*")
ARITHMETIC_SIGN = regex(r" [-+/] |[*^]|\w\(")
NUMERAL_OR_FRACTION = regex(r"([-−]?)([0-9]{1,50})(?:\.([0-9]{1,50})|/([1-9][0-9]{0,50}))?")
DATE = regex(
    r"\d{4}([-/.])\d\d?\1\d\d?(?:[T ]\d\d?:\d\d\S*)?|\d\d?([-/.])\d\d?\2\d{4}"
    r"|(?:\d\d?\.? )?[A-Z][^\W\d_]{2,}\.? (?:\d\d?, )?\d{4}"
)
# As likely to be a date or a range as a calculation: 12/2024, 1/2/24, 2024-25 and 18-24.
MAYBE_DATE = regex(r"\d\d?/(?:19|20)\d\d|\d\d?([-/])\d\d?\1\d\d|(?:19|20)\d\d[-/]\d\d")
RANGE = regex(r"(\d{1,9}(?:\.\d{1,9})?) ?- ?(\d{1,9}(?:\.\d{1,9})?)")


class PageNames(Names, Protocol):
    def has(self, name: str) -> bool: ...

    def is_let(self, name: str) -> bool: ...


def is_expression(typed: Scalar, names: PageNames, is_label: bool = False) -> bool:
    """Where text may stand too, it is an expression only if it is made of the page's names.

    Mere words stay words in quotes, and wherever they label something.
    """
    text = typed.text
    try:
        tree = parse(text)
    except Fault:
        return False
    used, called = tree.names(), tree.functions()
    if not (used or called) or (WORDS.fullmatch(text) and (typed.quoted or is_label)):
        return False
    if tree.kind == "name":
        return names.is_let(tree.symbol)
    if not called <= names.functions.keys():
        return False
    # `pi / 2` is how a choice or a cell names a number, but dec(pi, 2) asks for its digits.
    if any(names.functions[name].only_prints or names.has(call_name(name)) for name in called):
        used -= CONSTANTS.keys()
    # A calculation with a misspelt name must not pass for text.
    unknown = (name for name in used if not names.has(name))
    return all(ARITHMETIC_SIGN.search(text) and nearest(name, names.known()) for name in unknown)


def is_mere_words(text: str, names: PageNames) -> bool:
    """Where an expression is expected, whether this cannot be meant as one."""
    try:
        tree = parse(text)
        used = tree.names() and tree.reads()
    except Fault:
        used = set(NAME.findall(text))
    return bool(used) and not any(map(names.has, used))


def is_date_or_range(text: str) -> bool:
    return bool(DATE.fullmatch(text) or MAYBE_DATE.fullmatch(text)) or (
        " " not in text and _is_range(text)
    )


def _is_range(text: str) -> bool:
    ends = RANGE.fullmatch(text)
    return ends is not None and float(ends[1]) < float(ends[2])


def as_written(typed: Scalar, names: Names) -> Value:
    """Text, which prints as it was typed. If it reads as arithmetic, it has that value too."""
    if parts := NUMERAL_OR_FRACTION.fullmatch(typed.text):
        sign, whole, decimals, bottom = parts.groups("")
        size = Fraction(int(whole + decimals), int(bottom or 10 ** len(decimals)))
        exact = checked(-size if sign else size, Form.QUOTIENT if bottom else Form.DECIMAL)
        return Number(exact.value, exact.form, Numeral(whole, decimals, bool(sign), bottom))
    number = None
    with suppress(Fault):
        tree = parse(typed.text)
        is_arithmetic = not tree.names() or (tree.operands and tree.names() & CONSTANTS.keys())
        if is_arithmetic and not (is_date_or_range(typed.text) or _is_range(typed.text)):
            value = evaluate(typed.excerpt, names)
            number = value if isinstance(value, Number) else None
    return typed_cell(typed, number)


def typed_cell(typed: Scalar, number: Number | None = None) -> Cell:
    cell = Cell.of(typed.text, lambda: typed.span, number)
    cell.typed = typed.excerpt if any(mark in cell for mark in ("$", "\\(", "{{")) else None
    return cell
