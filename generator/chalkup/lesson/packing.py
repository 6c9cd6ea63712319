"""Storing many near copies of some HTML in little more room than one."""

from chalkup.source.patterns import regex

VARIABLE_PART = regex(r'((?<=>)[^<]+|(?<==")[^"]+)')


class Pool:
    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def number(self, text: str) -> int:
        return self.numbers.setdefault(text, len(self.numbers))


def pack(states: list[str], pool: Pool) -> dict[str, object]:
    """Fragments with the same tags share a shape, and store only the strings that differ.

    A shape lists string numbers, with `-n` for a fragment's nth item. Item 0 is its shape.
    """
    families: dict[tuple[str, ...], dict[str, list[str]]] = {}
    for html in dict.fromkeys(states):
        parts = VARIABLE_PART.split(html)
        families.setdefault(tuple(parts[::2]), {})[html] = parts
    shapes: list[list[int]] = []
    fragments: dict[str, list[int]] = {}
    for family in families.values():
        shape, constant = [], ""
        varying: dict[tuple[str, ...], int] = {}
        for column in zip(*family.values(), strict=True):
            if len(set(column)) == 1:
                constant += column[0]
            else:
                shape += [pool.number(constant), -varying.setdefault(column, len(varying) + 1)]
                constant = ""
        for member, html in enumerate(family):
            fragments[html] = [len(shapes), *(pool.number(column[member]) for column in varying)]
        shapes.append([*shape, pool.number(constant)])
    numbers = {html: number for number, html in enumerate(fragments)}
    return {
        "shapes": shapes,
        "fragments": list(fragments.values()),
        "states": [numbers[s] for s in states],
    }
