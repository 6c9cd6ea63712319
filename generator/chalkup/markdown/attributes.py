"""Attributes in braces, such as `{#sketch .wide width=50%}`."""

from typing import NamedTuple

from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt

_QUOTED = r""""(?:[^"\\]|\\.)*+"|'[^']*+'"""
_NAME, _KEY, _VALUE = r"[\w:.-]++", r"[A-Za-z][\w-]*+", rf"""{_QUOTED}|[^\s{{}}"']++"""
ATTRIBUTE = regex(rf"([#.])({_NAME})|({_KEY})=({_VALUE})")
# It captures nothing, since Python 3.11 can fail on a group inside a possessive repeat.
ATTRIBUTES = regex(rf"\{{:?(?:[\s,]*+(?:[#.]{_NAME}|{_KEY}=(?:{_VALUE})|-(?=[\s}}])))++\s*+\}}")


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
