"""Telling an identity's claims from its conditions, such as `x > 0`, and from its remarks."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from chalkup.tex.checks.chains import AND, MODULO, Chain
from chalkup.tex.checks.lines import DOUBT
from chalkup.tex.checks.numerals import is_numeral
from chalkup.tex.checks.symbols import (
    NAME,
    RELATIONS,
    SPACE,
    TABLE,
    Symbols,
    is_letter,
    is_words,
    split,
    trimmed,
)

INTRODUCES = re.compile(r"“[\s,(]*(?:for|if|when|whenever|where|with|provided|assuming)\b")


class Statement(NamedTuple):
    claims: list[Chain]
    conditions: list[Chain]


def statement_of(chains: Iterable[Chain]) -> Statement:
    statement = Statement([], [])
    listed: list[Symbols] = []  # the `a` of `a, b > 0`, which the comma has cut off
    for chain in chains:
        first = chain.sides[0]
        is_bracketed = not chain.relations and first[:1] == ["("] and first[-1] == ")"
        if is_bracketed:
            sides, relations = split(
                [DOUBT if s in (",", AND) else s for s in first[1:-1]], RELATIONS
            )
            chain = Chain([trimmed(side) for side in sides], relations)
            first = chain.sides[0]
        is_introduced = bool(statement.claims and first and INTRODUCES.match(first[0]))
        if is_introduced:
            chain.sides[0] = first = _without_words(first[1:])
        if not chain.relations:
            is_remark = is_bracketed or is_introduced or any(map(is_words, first))
            if statement.claims and _is_simple(first) and not is_bracketed:
                listed += [first] if first and not is_words(first[0]) else []
            elif (first not in ([], [TABLE]) and not is_remark) or MODULO in first:
                statement.claims.append(chain)
        elif statement.claims and (is_introduced or is_bracketed or _is_bound(chain)):
            statement.conditions.extend(_for_each(listed, chain))
            listed = []
        else:
            chain.sides[-1] = _without_words(chain.sides[-1])
            statement.claims.append(chain)
    return statement


def _without_words(side: Symbols) -> Symbols:
    """Less a remark at its end, which a space sets off."""
    if len(side) > 1 and is_words(side[-1]):
        rest = trimmed(side[:-1])
        if side[-1][1].isspace() or (side[-2] != SPACE and len(rest) < len(side) - 1):
            return rest
    return trimmed(side)


def _is_simple(side: Symbols) -> bool:
    """Whether it is a letter, a list of letters, a number or a set."""
    items, _ = split([s for s in side if s not in ("−", SPACE, "∀")], {DOUBT})
    return all(
        len(item) == 1 and (is_letter(item[0]) or is_numeral(item[0]) or item[0][0] in NAME + "ℕℤℝ")
        for item in items
    )


def _is_bound(chain: Chain) -> bool:
    """`0 < p < 1` cannot be meant for all values."""
    return "=" not in chain.relations and all(map(_is_simple, chain.sides))


def _for_each(listed: list[Symbols], chain: Chain) -> list[Chain]:
    """One relation at a time, with `a, b > 0` as `a > 0` and `b > 0`."""
    items = [split([s for s in side if s != "∀"], {DOUBT})[0] for side in chain.sides]
    items[0] += listed
    return [
        Chain([trimmed(left), trimmed(right)], [relation])
        for lefts, relation, rights in zip(items, chain.relations, items[1:], strict=False)
        for left in lefts
        for right in rights
    ]
