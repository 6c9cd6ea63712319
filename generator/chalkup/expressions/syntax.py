"""The grammar of expressions. It is not Python's, so nothing of Python can be reached."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from chalkup.numbers.number import NUMERAL, Number, parse_number
from chalkup.source import limits
from chalkup.source.commas import refuse_split_numbers
from chalkup.source.faults import Fault, quote, too_deeply_nested
from chalkup.source.names import NAME
from chalkup.source.patterns import regex

TOKEN = regex(
    rf"""\s*(?:(?P<number>{NUMERAL.pattern})|(?P<name>{NAME.pattern})
    |(?P<text>'[^']*'|"[^"]*"|[‘’][^‘’]*’|“[^”]*”)|(?P<sign>\*\*|[<>=!]=|\S)|(?P<end>$))""",
    re.VERBOSE,
)
SPELLINGS = {"**": "^", "−": "-", "×": "*", "·": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}
KEYWORDS = {"and", "or", "not", "if", "else", "true", "false"}
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")

FILTER, CHOICE, OR, AND, NOT, COMPARE, SUM, PRODUCT, SIGN, POWER, ATOM = range(1, 12)
STRENGTH = {"if": CHOICE, "or": OR, "and": AND, "+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT}
STRENGTH |= {"^": POWER, "where": FILTER} | dict.fromkeys(COMPARISONS, COMPARE)
ADVICE = {
    "{": "an expression needs no braces here",
    "in": "join comparisons with `or`",
    "&": "join tests with `and`",
    "|": "join tests with `or`",
    "=": "compare with `==`",
    "%": "write a percentage as a decimal, and print one with pct(x, places)",
    ",": "write numbers with a decimal point and no separators: 1234.5",
}

Kind = Literal["constant", "name", "field", "item", "call", "list", "prefix", "infix", "if"]


class Tree(Struct, frozen=True):
    kind: Kind
    start: int
    end: int
    symbol: str = ""  # the name, the field or the operator
    operands: tuple["Tree", ...] = ()
    constant: Number | str | bool = False
    is_by_row: bool = False  # a call such as max(a, b), which would otherwise pool its columns

    @property
    def place(self) -> tuple[int, int]:
        """Where a fault in it is shown."""
        return (self.end - len(self.symbol) if self.kind == "field" else self.start), self.end

    @property
    def calls_a_function(self) -> bool:
        return self.kind == "call" and self.operands[0].kind == "name"

    @property
    def arguments(self) -> tuple["Tree", ...]:
        """The operands that have values, which a function's name does not."""
        return self.operands[1:] if self.calls_a_function else self.operands

    def with_arguments(self, arguments: Iterable["Tree"]) -> "Tree":
        callee = self.operands[:1] if self.calls_a_function else ()
        return replace(self, operands=(*callee, *arguments))

    def walk(self) -> Iterator["Tree"]:
        yield self
        for operand in self.arguments:
            yield from operand.walk()

    def names(self) -> set[str]:
        return {tree.symbol for tree in self.walk() if tree.kind == "name"}

    def functions(self) -> set[str]:
        return {tree.symbol for tree in self.walk() if tree.calls_a_function}

    def reads(self) -> set[str]:
        """All that it may ask of a page: its names, and any functions of the author's."""
        return self.names() | set(map(call_name, self.functions()))


def call_name(function: str) -> str:
    """What a page keeps a function under, since its name counts only in a call."""
    return f"{function}()"


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


@lru_cache(maxsize=4096)
def parse(text: str) -> Tree:
    parser = _Parser(text)
    node = parser.expression(0)
    parser.expect("")
    return node


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens: list[Token] = []
        self.text, depth = text, 0
        for match in TOKEN.finditer(text.rstrip()):
            kind = match.lastgroup or "end"
            self.tokens.append(
                Token(kind, SPELLINGS.get(match[kind], match[kind]), *match.span(kind))
            )
            depth += (match[kind] in ("(", "[")) - (match[kind] in (")", "]"))
            if depth > limits.NESTING:
                raise too_deeply_nested()
            if len(self.tokens) > limits.EXPRESSION_PARTS and kind != "end":
                raise Fault(f"this is past the limit of {limits.EXPRESSION_PARTS} parts")
        self.alone = sum(token.kind == "number" for token in self.tokens) == 1
        self.tokens.reverse()

    def take(self) -> Token:
        return self.tokens.pop() if len(self.tokens) > 1 else self.tokens[0]

    def accept(self, text: str) -> bool:
        return self.tokens[-1].text == text and bool(self.take())

    def expect(self, text: str) -> Token:
        if (token := self.take()).text != text:
            raise _unexpected(token, quote(text) if text else "an operator")
        return token

    def expression(self, weaker: int) -> Tree:
        """Everything that binds more strongly than `weaker`."""
        node, last_compared = self.operand(), None
        while (strength := STRENGTH.get(self.tokens[-1].text, 0)) > weaker:
            symbol = self.take().text
            if symbol == "if":
                test = self.expression(CHOICE)
                self.expect("else")
                other = self.expression(FILTER)
                node = Tree("if", node.start, other.end, "", (node, test, other))
                continue
            right = self.expression(SIGN if symbol == "^" else strength)
            if strength == COMPARE and last_compared:  # a < b < c
                node = _infix("and", node, _infix(symbol, last_compared, right))
            else:
                node = _infix(symbol, node, right)
            last_compared = right if strength == COMPARE else None
        return node

    def operand(self) -> Tree:
        token = self.take()
        if token.text in ("-", "+", "not"):
            inner = self.expression(NOT if token.text == "not" else SIGN)
            return Tree("prefix", token.start, inner.end, token.text, (inner,))
        node = self.atom(token)
        while True:
            if self.accept("."):
                if (name := self.take()).kind != "name":
                    raise _unexpected(name, "the name of a field")
                node = Tree("field", node.start, name.end, name.text, (node,))
            elif self.accept("["):
                key = self.expression(0)
                node = Tree("item", node.start, self.expect("]").end, "", (node, key))
            elif node.kind in ("name", "field") and self.accept("("):
                arguments, end = self.listed(")")
                node = Tree("call", node.start, end, node.symbol, (node, *arguments))
            else:
                return node

    def atom(self, token: Token) -> Tree:
        kind, text, start, end = token
        if kind == "number":
            if re.match(r"0\d", text) and not self.alone:  # 2024-05-01 is not a subtraction
                hint = "put a date or a code in quotes"
                raise Fault(f"{quote(text)} starts with a zero", hint, within=(start, end))
            return Tree("constant", start, end, constant=parse_number(text))
        if kind == "text":
            return Tree("constant", start, end, constant=text[1:-1])
        if text in ("true", "false"):
            return Tree("constant", start, end, constant=text == "true")
        if kind == "name" and text not in KEYWORDS:
            return Tree("name", start, end, text)
        if text == "[":
            items, end = self.listed("]")
            return Tree("list", start, end, "", tuple(items))
        if text == "(":
            inner = self.expression(0)
            end = self.expect(")").end
            return Tree(inner.kind, start, end, inner.symbol, inner.operands, inner.constant)
        raise _unexpected(token, "a value")

    def listed(self, closer: str) -> tuple[list[Tree], int]:
        items = [] if self.tokens[-1].text == closer else [self.expression(0)]
        while self.accept(","):
            items.append(self.expression(0))
        refuse_split_numbers(self.text, [(item.start, item.end) for item in items])
        return items, self.expect(closer).end


def _infix(symbol: str, left: Tree, right: Tree) -> Tree:
    return Tree("infix", left.start, right.end, symbol, (left, right))


def _unexpected(token: Token, wanted: str) -> Fault:
    found = quote(token.text) if token.text else "the end"
    hint = "close the quote" if token.text in ("'", '"') else ADVICE.get(token.text, "")
    return Fault(f"expected {wanted}, but found {found}", hint, within=(token.start, token.end))
