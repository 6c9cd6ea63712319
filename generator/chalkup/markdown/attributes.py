"""Attributes in braces, such as `{#sketch .wide width=50%}`."""

from typing import NamedTuple

from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt

_QUOTED = r""""(?:[^"\\]|\\.)*+"|'[^']*+'"""
_ONE = rf"""(?:([#.])([\w:.-]++)|([A-Za-z][\w-]*+)=({_QUOTED}|[^\s{{}}"']++))"""
ATTRIBUTE = regex(_ONE)
ATTRIBUTES = regex(rf"\{{:?(?:[\s,]*+{_ONE})+\s*+\}}")


class Attributes(NamedTuple):
    anchor: Excerpt | None
    classes: list[str]
    values: dict[str, Excerpt]

    @classmethod
    def of(cls, typed: Excerpt) -> "Attributes":
        anchor, classes, values = None, [], {}
        for found in ATTRIBUTE.finditer(typed.text):
            if found[1] == "#":
                anchor = typed.cut(*found.span(2))
            elif found[1]:
                classes.append(found[2])
            else:
                values[found[3]] = unquoted(typed.cut(*found.span(4)))
        return cls(anchor, classes, values)

    def text(self, name: str) -> str:
        return self.values[name].text if name in self.values else ""


def unquoted(value: Excerpt) -> Excerpt:
    text = value.text
    is_quoted = len(text) > 1 and text[0] in "\"'" and text[-1] == text[0]
    return value.cut(1, len(text) - 1) if is_quoted else value
