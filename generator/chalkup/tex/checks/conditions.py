"""Telling an identity's claims from its conditions, such as `x > 0`, and from its remarks."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chalkup.source.patterns import regex
from chalkup.tex.checks.chains import AND, MODULO, Chain
from chalkup.tex.checks.lines import DOUBT, MAYBE_BREAK
from chalkup.tex.checks.numerals import BARE_COMMA, is_numeral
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

INTRODUCES = regex(r"“[\s,(]*(?:for|if|when|whenever|where|with|provided|assuming)\b")


class Statement(NamedTuple):
    claims: list[Chain]
    conditions: list[Chain]


def statement_of(chains: Iterable[Chain]) -> Statement:
    statement = Statement([], [])
    listed: list[Symbols] = []  # the `a` of `a, b > 0`, which the comma has cut off
    for chain, is_aside in (part for whole in chains for part in _unbracketed(whole)):
        first = chain.sides[0]
        is_introduced = bool(statement.claims and first and INTRODUCES.match(first[0]))
        if is_introduced:
            chain.sides[0] = first = _without_words(first[1:])
        if not chain.relations:
            if statement.claims and _is_simple(first):
                listed += [first] if is_letter(first[0]) or first[0].startswith(NAME) else []
            elif MODULO in first or not (first in ([], [TABLE]) or any(map(is_words, first))):
                statement.claims.append(chain)
        elif statement.claims and (bounds := _interval(chain)):
            statement.conditions.extend(one for bound in bounds for one in _for_each(listed, bound))
            listed = []
        elif statement.claims and (is_introduced or is_aside or _is_bound(chain)):
            statement.conditions.extend(_for_each(listed, chain))
            listed = []
        else:
            chain.sides[-1] = _without_words(chain.sides[-1])
            statement.claims.append(chain)
    return statement


def _interval(chain: Chain) -> list[Chain]:
    """`p ∈ [0, 1)` as `p ≥ 0` and `p < 1`."""
    subject, interval = chain.sides[0], chain.sides[-1]
    if chain.relations != ["∈"] or interval[:1] not in (["["], ["("]):
        return []
    pieces = (re.split(f"({BARE_COMMA})", symbol) for symbol in interval[1:-1])
    ends, _ = split([piece for some in pieces for piece in some], {",", ";", BARE_COMMA})
    if len(ends) != 2 or interval[-1] not in ("]", ")"):
        return []
    orders = "≥" if interval[0] == "[" else ">", "≤" if interval[-1] == "]" else "<"
    bounds = zip(orders, map(trimmed, ends), strict=True)
    return [Chain([subject, end], [order]) for order, end in bounds if "∞" not in end]


def _unbracketed(chain: Chain) -> Iterator[tuple[Chain, bool]]:
    """The chain, or else each of those in an aside such as `(a > 0, b > 0)`."""
    first = chain.sides[0]
    if chain.relations or first[:1] != ["("] or first[-1] != ")":
        yield chain, False
        return
    for part in split(first[1:-1], {",", ";", AND})[0]:
        sides, relations = split(part, RELATIONS)
        yield Chain([trimmed(side) for side in sides], relations), True


def at_new_lines(claims: list[Chain]) -> list[Chain]:
    """The other reading of a line that starts with a minus: it makes a claim of its own."""
    found = []
    for claim in claims:
        found.append(Chain(claim.sides[:1], []))
        for number, (_, relation, side) in enumerate(claim.steps(), 1):
            is_cut = MAYBE_BREAK in side and number < len(claim.relations)
            cut = side.index(MAYBE_BREAK) if is_cut else len(side)
            found[-1].relations.append(relation)
            found[-1].sides.append(side[:cut])
            found += [Chain([side[cut + 1 :]], [])] if is_cut else []
    return found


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
