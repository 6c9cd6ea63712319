"""TeX cut into tokens as KaTeX cuts it, with each `\\val{…}` as one more."""

import re
from collections.abc import Callable, Iterable

from msgspec import Struct

from chalkup.source.faults import Fault
from chalkup.source.patterns import regex
from chalkup.tex.commands import VERBATIM, group_end

TOKEN = regex(rf"(\\val(?![A-Za-z@])\s*)|{VERBATIM}|\\[A-Za-z@]+|\\.|\s+|.", re.DOTALL)


class Val(Struct, eq=False, frozen=True, gc=False):
    """One `\\val{…}`. Its ranges are in `text`, which is a formula's or a macro's."""

    text: str
    whole: tuple[int, int]
    expression: tuple[int, int]

    def __str__(self) -> str:
        return self.text[slice(*self.whole)]


Token = str | Val


def tokens_of(tex: str) -> list[Token]:
    """Joined up again, they give the same text."""
    tokens: list[Token] = []
    at = 0
    while found := TOKEN.match(tex, at):
        at = found.end()
        if not found[1]:
            tokens.append(found[0])
        elif tex.startswith("{", at):
            at = group_end(tex, at)
            tokens.append(Val(tex, (found.start(), at), (found.end() + 1, at - 1)))
        else:
            raise Fault("`\\val` needs an expression in braces", within=found.span())
    return tokens


def is_space(token: Token) -> bool:
    return isinstance(token, str) and token.isspace()


def is_command(token: Token) -> bool:
    return isinstance(token, str) and token.startswith("\\")


def is_control_word(token: Token) -> bool:
    return isinstance(token, str) and token.startswith("\\") and token[-1].isalpha()


def significant(tokens: Iterable[Token]) -> list[Token]:
    """As TeX reads them: a run of spaces is one, and none follows a control word."""
    kept: list[Token] = []
    for token in tokens:
        if not is_space(token):
            kept.append(token)
        elif not (kept and is_control_word(kept[-1])):
            kept.append(" ")
    return kept


def spaced(tokens: Iterable[Token]) -> list[Token]:
    """Safe to join up: no control word runs into the letter after it."""
    return [t for token in tokens for t in ((token, " ") if is_control_word(token) else (token,))]


class Reader:
    """Takes tokens from the front, and lets a macro put some back."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._left = list(tokens)[::-1]

    def __bool__(self) -> bool:
        return bool(self._left)

    def peek(self) -> Token:
        return self._left[-1] if self._left else ""

    def take(self) -> Token:
        return self._left.pop() if self._left else ""

    def put_back(self, tokens: list[Token]) -> None:
        self._left += reversed(tokens)

    def skip_spaces(self) -> None:
        while is_space(self.peek()):
            self._left.pop()

    def accept(self, wanted: str) -> bool:
        self.skip_spaces()
        return self.peek() == wanted and bool(self.take())

    def until(self, ends: Callable[[list[Token]], bool]) -> list[Token] | None:
        """Tokens up to where `ends` holds of them outside all braces, if it ever does."""
        taken: list[Token] = []
        depth = 0
        while self._left and depth >= 0:
            taken.append(token := self._left.pop())
            depth += (token == "{") - (token == "}")
            if not depth and ends(taken):
                return taken
        return None

    def argument(self) -> list[Token] | None:
        """One token, or what a pair of braces holds."""
        self.skip_spaces()
        taken = self.until(bool)
        return taken[1:-1] if taken and taken[0] == "{" else taken

    def option(self) -> list[Token] | None:
        """What a pair of square brackets holds, if one comes next."""
        taken = self.until(lambda taken: taken[-1] == "]") if self.accept("[") else None
        return taken and taken[:-1]
