"""Drawing values for `vary`, in an order that depends on nothing but a seed."""

from collections.abc import Callable, Iterator
from hashlib import shake_128
from itertools import count
from typing import NamedTuple

from chalkup.expressions.ranges import is_range, read_range
from chalkup.expressions.scope import Scope
from chalkup.expressions.typed import as_written, is_mere_words
from chalkup.expressions.values import Value, members
from chalkup.numbers.number import CONSTANTS
from chalkup.source import nodes as yaml
from chalkup.source.faults import Fault

Draw = dict[str, Value]


class Pool(NamedTuple):
    size: int
    at: Callable[[int], Value]


def pool_of(typed: yaml.Node, scope: Scope) -> Pool:
    """A range, a list, or an expression that gives a column or one value."""
    if is_range(typed):
        steps = read_range(typed, scope)
        return Pool(steps.size(), steps.at)
    values = [value for item in typed.items() for value in _values(item, scope)]
    if not values:
        raise Fault("there is nothing to draw from", "such as `1..9` or `[2, 4, 8]`", typed.span)
    return Pool(len(values), values.__getitem__)


def _values(item: yaml.Node, scope: Scope) -> list[Value]:
    if not isinstance(item, yaml.Scalar):
        return [scope.value(item)]
    if is_range(item):
        return list(read_range(item, scope).values())
    is_words = item.text.replace(" ", "").isalpha() and item.text not in CONSTANTS
    if is_words and is_mere_words(item.text, scope):
        return [as_written(item, scope)]
    return list(members(scope.value(item)))


class _Urn:
    """A pool's positions that are not used up. It is shuffled as it is drawn from."""

    def __init__(self, pool: Pool) -> None:
        self.pool, self.left = pool, pool.size
        self.moved: dict[int, int] = {}
        self.further: dict[int, _Urn] = {}  # the next name's, after each value of this one


def draws(names: list[str], pool: Callable[[str, Draw], Pool], seed: str) -> Iterator[Draw]:
    """Every draw, once. A name's pool may depend on the names before it."""
    throws = count()

    def below(size: int) -> int:
        # Python's own generators may change between versions, and a hash cannot.
        noise = shake_128(f"{seed}\n{next(throws)}".encode()).digest(size.bit_length() // 8 + 9)
        return int.from_bytes(noise) % size

    def take(urn: _Urn, drawn: Draw) -> Draw:
        slot = below(urn.left)
        position = urn.moved.get(slot, slot)
        drawn = {**drawn, names[len(drawn)]: urn.pool.at(position)}
        if len(drawn) < len(names):
            if position not in urn.further:
                urn.further[position] = _Urn(pool(names[len(drawn)], drawn))
            drawn = take(urn.further[position], drawn)
            if urn.further[position].left:
                return drawn
        urn.left -= 1
        urn.moved[slot] = urn.moved.get(urn.left, urn.left)
        return drawn

    first = _Urn(pool(names[0], {}))
    while first.left:
        yield take(first, {})
