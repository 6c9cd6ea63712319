"""Text that remembers where in a file it came from."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from chalkup.source.patterns import regex

# Control characters cannot be shown, and noncharacters mark slots in a page.
UNPRINTABLE = regex("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")


def printable(text: str) -> str:
    return UNPRINTABLE.sub("", text)


class Source:
    """A file's text, with one kind of line end."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = printable(text.replace("\r\n", "\n").replace("\r", "\n"))

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def line_number(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def line(self, number: int) -> "Span":
        start = self.line_starts[min(number, len(self.line_starts)) - 1]
        end = self.text.find("\n", start)
        return Span(self, start, len(self.text) if end < 0 else end)

    def excerpt(self, start: int = 0, end: int | None = None) -> "Excerpt":
        return Excerpt(self.text[start:end], self, [0], [start])


class Span(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.source.line_number(self.start)


class Line(Struct, frozen=True, gc=False):
    text: str
    origin: int


class Excerpt:
    """Runs of a source joined up, such as a paragraph without the `> ` before each line.

    The run that begins at `starts[i]` in the text begins at `origins[i]` in the source.
    """

    __slots__ = ("origins", "source", "starts", "text")

    def __init__(self, text: str, source: Source, starts: list[int], origins: list[int]) -> None:
        self.text = text
        self.source = source
        self.starts = starts
        self.origins = origins

    @classmethod
    def of_lines(cls, source: Source, lines: Iterable[Line], origin: int = 0) -> "Excerpt":
        texts, starts, origins, length, next_origin = [], [], [], 0, -1
        for line in lines:
            text, origin = line.text, line.origin
            texts.append(text)
            if origin != next_origin:
                starts.append(length)
                origins.append(origin)
            length, next_origin = length + len(text) + 1, origin + len(text) + 1
        return cls("\n".join(texts), source, starts or [0], origins or [origin])

    def origin(self, offset: int = 0) -> int:
        run = bisect_right(self.starts, offset) - 1
        return self.origins[run] + offset - self.starts[run]

    def span(self, start: int = 0, end: int | None = None) -> Span:
        end = end or len(self.text)
        if len(self.origins) == 1:  # as nearly all are
            return Span(self.source, self.origins[0] + start, self.origins[0] + end)
        return Span(self.source, self.origin(start), self.origin(end))

    def cut(self, start: int, end: int) -> "Excerpt":
        if len(self.origins) == 1:
            return Excerpt(self.text[start:end], self.source, [0], [self.origins[0] + start])
        first, last = bisect_right(self.starts, start), bisect_right(self.starts, end)
        starts = [0, *(offset - start for offset in self.starts[first:last])]
        origins = [self.origin(start), *self.origins[first:last]]
        return Excerpt(self.text[start:end], self.source, starts, origins)

    def strip(self) -> "Excerpt":
        if self.text == self.text.strip():
            return self
        end = len(self.text.rstrip())
        return self.cut(min(len(self.text) - len(self.text.lstrip()), end), end)

    def lines(self) -> list[Line]:
        texts = self.text.split("\n")
        starts = accumulate([len(text) + 1 for text in texts[:-1]], initial=0)
        origin = self.origins[0].__add__ if len(self.origins) == 1 else self.origin
        return list(map(Line, texts, map(origin, starts)))
