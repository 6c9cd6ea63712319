"""Pygments' lexers, spared the rules that cannot match.

At each token a lexer tries its rules in turn, often sixty of them, though the next character
alone rules out most. Its own loop still does the lexing, over a shorter list.
"""

import re
import string
from collections.abc import Callable, Iterable
from functools import cache
from re import _parser  # type: ignore[attr-defined]
from typing import Any

from pygments.lexer import Lexer, RegexLexer
from pygments.lexers import get_all_lexers, get_lexer_by_name

# As Pygments keeps it: a pattern's `match`, an action and the next state.
Rule = tuple[Callable[..., re.Match[str] | None], Any, Any]

ASCII = frozenset(string.printable)  # at any other character, every rule is tried
NOTHING = ""  # among what a pattern can start with, if it can match no characters at all
CATEGORIES = {
    "CATEGORY_DIGIT": string.digits,
    "CATEGORY_SPACE": string.whitespace,
    "CATEGORY_WORD": string.ascii_letters + string.digits + "_",
}
TOKENS_BEFORE_SORTING = 500  # fewer would not repay the reading of the patterns


@cache
def lexer_for(language: str) -> Lexer | None:
    # Asked for a name that it lacks, Pygments would search every installed package.
    if not any(language in aliases for _, aliases, _, _ in get_all_lexers(plugins=False)):
        return None
    lexer = get_lexer_by_name(language, stripnl=False)
    if isinstance(lexer, RegexLexer) and (states := getattr(lexer, "_tokens", None)):
        vars(lexer)["_tokens"] = {name: _shortlisted(rules) for name, rules in states.items()}
    return lexer


def _shortlisted(rules: list[Rule]) -> list[Rule]:
    """A list whose first rule never matches, but puts those that might after itself."""
    shortlists: dict[str, list[Rule]] = {}
    tokens = 0

    def shortlist(text: str, position: int, *_: int) -> None:
        nonlocal tokens
        if (tokens := tokens + 1) == TOKENS_BEFORE_SORTING:
            starts = [(rule, starts_of(rule[0].__self__)) for rule in rules]  # type: ignore[attr-defined]
            shortlists.update({c: [rule for rule, some in starts if c in some] for c in ASCII})
        state[1:] = shortlists.get(text[position : position + 1], rules)

    state: list[Rule] = [(shortlist, None, None)]
    return state


@cache
def starts_of(pattern: re.Pattern[str]) -> frozenset[str]:
    """The ASCII characters at which it can match, and perhaps more."""
    starts = _of_sequence(_parser.parse(pattern.pattern, pattern.flags))
    return ASCII if NOTHING in starts else frozenset(starts | set(map(str.swapcase, starts)))


def _of_sequence(steps: Iterable[tuple[Any, Any]]) -> set[str]:
    starts: set[str] = set()
    for kind, argument in steps:
        starts |= _of_step(kind.name, argument)
        if NOTHING not in starts:
            return starts
        starts.remove(NOTHING)
    return starts | {NOTHING}


def _of_step(kind: str, argument: Any) -> set[str]:
    match kind, argument:
        case "LITERAL", code:
            return {chr(code)}
        case "IN", members:
            return _of_class(members)
        case "SUBPATTERN", (*_, inner):
            return _of_sequence(inner)
        case "BRANCH", (_, branches):
            return {start for branch in branches for start in _of_sequence(branch)}
        case "MAX_REPEAT" | "MIN_REPEAT", (least, _, inner):
            return _of_sequence(inner) | (set() if least else {NOTHING})
        case "AT" | "ASSERT" | "ASSERT_NOT", _:
            return {NOTHING}
    return {*ASCII, NOTHING}


def _of_class(members: list[tuple[Any, Any]]) -> set[str]:
    starts: set[str] = set()
    for kind, argument in members:
        if kind.name == "LITERAL":
            starts.add(chr(argument))
        elif kind.name == "RANGE":
            starts.update(map(chr, range(argument[0], min(argument[1] + 1, 128))))
        elif kind.name == "CATEGORY" and argument.name in CATEGORIES:
            starts.update(CATEGORIES[argument.name])
        else:
            return set(ASCII)
    return starts
