"""Cutting a passage into chains of sides and relations. Where in doubt, a side is spoiled."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from chalkup.source.patterns import regex
from chalkup.tex.checks.lines import BREAK, DOUBT, LINKS, passages
from chalkup.tex.checks.numerals import Numerals
from chalkup.tex.checks.symbols import (
    GAP,
    NAME,
    OPERATORS,
    RELATIONS,
    SPACE,
    WORDS,
    Symbols,
    is_words,
    split,
    states,
    trimmed,
)

MODULO = NAME + "mod"
AND = "⅋"  # between two statements; between two numbers it may be an operation
CONNECTIVES = {BREAK, "⇒", "⟹", "⇔", "⟺", "⇐", "⟸", "∴", "∵"}
ENDS_A_PHRASE = regex(
    r"(?:[:,;.]|\b(?:so|but|while|whereas|because|since|hence|thus|then|therefore|gives|is))\s*$",
    re.IGNORECASE,
)
STARTS_A_PHRASE = regex(
    r"\s*(?:[,;.(\[]|(?:so|but|while|because|since|hence|for|if|when|where|with|by|as)\b)"
)
ONLY_AND = regex(r"[\s,]*(?:and|or)\s*")
SAYS_MODULO = regex(r"\bmod(?:ulo)?\b\s*(\d+|[a-z]\b|$)")


class Chain(NamedTuple):
    sides: list[Symbols]
    relations: Symbols

    def steps(self) -> Iterator[tuple[Symbols, str, Symbols]]:
        return zip(self.sides, self.relations, self.sides[1:], strict=False)


def chains(formula: Element, numerals: Numerals) -> Iterator[Chain]:
    for passage in passages(formula):
        for clause in _clauses(_punctuated(numerals.joined(passage))):
            clause = trimmed(clause)
            sides, relations = split(clause[:-1] if clause[-1:] == ["."] else clause, RELATIONS)
            yield Chain([trimmed(side) for side in sides], relations)


def _punctuated(passage: Symbols) -> Symbols:
    """With breaks where the words and brackets of a remark begin and end."""
    if MODULO not in passage and WORDS not in "".join(passage):
        return passage
    symbols: Symbols = []
    for symbol, following in pairwise([*passage, ""]):
        text = symbol[1:] if is_words(symbol) else ""
        before = symbols[-1] if symbols else BREAK
        if (modulo := SAYS_MODULO.search(text)) and (modulo[1] or following not in LINKS):
            symbols += [GAP, MODULO, *([modulo[1], BREAK] if modulo[1] else [])]
        elif symbol == "(" and following == MODULO:
            symbols += [GAP, symbol]
        elif not text:
            symbols.append(symbol)
        elif ONLY_AND.fullmatch(text):
            symbols.append(AND)
        else:
            starts = STARTS_A_PHRASE.match(text) and before not in LINKS and " " in text
            symbols += [BREAK, symbol] if starts else [symbol]
            symbols += [BREAK] if ENDS_A_PHRASE.search(text) else []
    return symbols


def _clauses(passage: Symbols) -> list[Symbols]:
    parts, marks = split(passage, {GAP, AND, ",", ":", *CONNECTIVES})
    clauses = [parts[0]]
    for index, (mark, after) in enumerate(zip(marks, parts[1:], strict=True)):
        joint = _joint(trimmed(clauses[-1]), mark, after, "".join(marks[index + 1 : index + 2]))
        if joint is None:
            clauses.append(after)
        else:
            clauses[-1] += joint + after
    return clauses


def _joint(before: Symbols, mark: str, after: Symbols, next_mark: str) -> Symbols | None:
    """What goes between two parts of one clause, or None if they are two clauses."""
    is_spaced, after = after[:1] == [SPACE], trimmed(after)
    if mark in CONNECTIVES or not before:
        return None
    if not after:
        return [] if mark == GAP else [DOUBT] if next_mark == mark else None
    both_state = states(before) and states(after)
    if mark == GAP:
        if before[-1] in LINKS or after[0] in RELATIONS:
            return []
        if after[0] in OPERATORS:
            return [DOUBT] if after[0] == "−" and states(after) else []
        if len(after) == 1 and re.fullmatch(rf"{WORDS}\s*\w+\s*", after[0]):
            return [GAP]  # perhaps a unit
        is_label = is_words(before[-1]) or (before[-1] in (")", ".") and not states(before))
        is_remark = is_words(after[0]) or after[0] == MODULO or (after[0], after[-1]) == ("(", ")")
        separates = both_state or is_label or is_remark
    elif mark == ":":  # or a ratio
        is_label = both_state and (is_spaced or not OPERATORS.isdisjoint(after[:2]))
        separates = is_words(before[-1]) or is_label
    elif mark == ",":  # or a list
        separates = both_state or is_words(after[0]) or (is_spaced and next_mark != ",")
    else:
        separates = both_state
    return None if separates else [DOUBT]
