"""The classes or groups that some columns of labels name."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from math import inf
from typing import NamedTuple

from chalkup.sheets.spelling import is_missing
from chalkup.source.faults import Fault, quote, suggest
from chalkup.source.nodes import Mapping
from chalkup.source.patterns import regex
from chalkup.source.text import Span

PLAIN_NUMBER = regex(r"-?[0-9]{1,50}(?:\.[0-9]{1,50})?")
LISTED_BY = {"class": "classes", "group": "groups"}


class Labels(NamedTuple):
    texts: Sequence[str]
    span: Callable[[int], Span]  # of a row's

    def place_of(self, text: str) -> Span:
        return self.span(self.texts.index(text))


class Categories(NamedTuple):
    """`positions` has each label's place among the `names`, unless it is left out."""

    names: list[str]
    positions: dict[str, int]


def name_of(label: str) -> str:
    """pandas writes 1 as 1.0 in some columns."""
    return re.sub(r"^(-?\d+)[.,]0$", r"\1", " ".join(label.split()))


def likeness(label: str) -> object:
    """Equal for two labels that may be two spellings of one name."""
    name = name_of(label)
    return Decimal(name) if PLAIN_NUMBER.fullmatch(name) else name.casefold()


def categories_in(
    columns: Sequence[Labels],
    what: str,
    keys: Mapping,
    keeps_order: bool = False,
    most: float = inf,
) -> Categories:
    """`what` is "class" or "group". The author may list them, which settles every doubt.

    The search ends at the first name past the `most` that the caller can use.
    """
    found = {text: labels for labels in columns for text in dict.fromkeys(labels.texts)}
    if keys.list_at(LISTED_BY[what]):
        return _as_listed(found, what, keys)
    spellings: dict[object, str] = {}
    for text, labels in found.items():
        name = name_of(text)
        if is_missing(name):
            remedy = "list the groups to keep" if what == "group" else "if it is one, list them all"
            hint = f"give it one, remove it, or {remedy}, with `{LISTED_BY[what]}: […]`"
            problem = f"is {quote(text)}" if text else "is empty"
            raise Fault(f"this case's {what} {problem}", hint, labels.place_of(text))
        if (first := spellings.setdefault(likeness(name), name)) != name:
            message = f"{quote(first)} and {quote(name)} could be one {what} or two"
            hint = f"list them all with `{LISTED_BY[what]}: […]`, naming one of these or both"
            raise Fault(message, hint, labels.place_of(text))
        if len(spellings) > most:
            return Categories(list(spellings.values()), {})
    names = list(spellings.values())
    if not keeps_order:
        names.sort(key=lambda name: (isinstance(alike := likeness(name), str), alike))
    places = {name: at for at, name in enumerate(names)}
    return Categories(names, {text: places[name_of(text)] for text in found})


def _as_listed(found: dict[str, Labels], what: str, keys: Mapping) -> Categories:
    names: list[str] = []
    for node in keys.list_at(LISTED_BY[what]):
        if (name := name_of(node.scalar().text)) in names:
            raise Fault(f"{quote(name)} is listed twice", "", node.span)
        names.append(name)
    positions = {}
    for text, labels in found.items():
        if (at := position_of(text, names)) is not None:
            positions[text] = at
        elif what == "class":
            hint = suggest(text, names, "add it to them")
            raise Fault(f"{quote(text)} is not among `classes`", hint, labels.place_of(text))
    return Categories(names, positions)


def position_of(label: str, names: Sequence[str]) -> int | None:
    """Of the name that is spelt as the label is or, failing that, the only one that is like it."""
    if (name := name_of(label)) in names:
        return names.index(name)
    alike = [at for at, other in enumerate(names) if likeness(other) == likeness(name)]
    return alike[0] if len(alike) == 1 else None
