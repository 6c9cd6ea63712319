"""Faults as data. Low layers raise a bare `Fault`; whoever knows the place attaches it."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice
from typing import Literal

from msgspec import Struct

from chalkup.source import limits
from chalkup.source.text import Span, printable

Severity = Literal["error", "warning"]
CONTEXT = 70  # characters of a long line shown on each side of a fault

SINGLE_QUOTES = "use single quotes, inside which a backslash is only a backslash"


class Fault(Exception):
    """Something that the author can mend.

    `within` narrows the place to a range of whatever text the caller passed down.
    """

    def __init__(
        self,
        message: str,
        hint: str = "",
        span: Span | None = None,
        within: tuple[int, int] | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.span = span
        self.within = within
        self.row: str | None = None  # of a table, once the message names it
        self.others: list[Fault] = []  # found in the same piece of work

    @classmethod
    def raise_any(cls, faults: list["Fault"]) -> None:
        if faults:
            faults[0].others = faults[1:]
            raise faults[0]

    def at(self, span: Span) -> "Fault":
        self.span = self.span or span
        return self

    def diagnostic(self, otherwise: "Place", severity: Severity = "error") -> "Diagnostic":
        place = Place.of(self.span) if self.span else otherwise
        return Diagnostic(place, self.message, self.hint, severity)


class located:
    """Give a place to any fault that leaves the block without one."""

    def __init__(self, span: Span) -> None:
        self.span = span

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, Fault):
            error.at(self.span)


def too_many_footnotes(span: Span) -> Fault:
    return Fault(f"this page is past the limit of {limits.FOOTNOTES:,} footnotes", span=span)


def too_deeply_nested(span: Span | None = None) -> Fault:
    return Fault(f"this is nested past the limit of {limits.NESTING} levels", span=span)


class Reported(Fault):
    """Work stopped by a fault that is in the report already."""


class Place(Struct, frozen=True, order=True, array_like=True, gc=False):
    """A span cut loose from its file, so that it can be cached and printed later."""

    path: str
    line: int = 1
    column: int = 1
    before: str = ""
    marked: str = ""
    after: str = ""

    @classmethod
    def of(cls, span: Span) -> "Place":
        source, text = span.source, span.source.text
        start = min(max(span.start, 0), len(text))
        number = source.line_number(start)
        first = source.line_starts[number - 1]
        before = text[max(first, start - CONTEXT) : start]
        rest = text[start : start + 2 * CONTEXT].partition("\n")[0]
        length = max(0, min(span.end - start, CONTEXT))
        cut = "…" if start - first > CONTEXT else ""
        return cls(
            source.path, number, start - first + 1, cut + before, rest[:length], rest[length:]
        )


class Diagnostic(Struct, frozen=True, order=True, array_like=True, gc=False):
    place: Place
    message: str
    hint: str = ""
    severity: Severity = "error"

    @property
    def headline(self) -> str:
        where = f"{printable(self.place.path)}:{self.place.line}:{self.place.column}"
        return f"{where}: {self.severity}: {self.message}"

    def __str__(self) -> str:
        place, lines = self.place, [self.headline]
        gutter = " " * (len(str(place.line)) + 2)
        if shown := (place.before + place.marked + place.after).replace("\t", " ").rstrip():
            caret = " " * columns(place.before) + "^" * max(1, columns(place.marked))
            lines += [f"  {place.line} | {shown}", f"{gutter} | {caret}"]
        if self.hint:
            lines.append(f"{gutter} = hint: {self.hint}")
        return "\n".join(lines)


def columns(text: str) -> int:
    """How wide a terminal shows the text."""
    spacing = (letter for letter in text if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in spacing)


class Report:
    """The faults found so far, each once."""

    def __init__(self) -> None:
        self.found: dict[Diagnostic, None] = {}

    @property
    def full(self) -> bool:
        return len(self.found) >= limits.FAULTS_PER_PAGE

    def add(self, fault: Fault, span: Span, severity: Severity = "error") -> None:
        for one in (fault, *fault.others):
            if not isinstance(one, Reported):
                self.keep(one.diagnostic(Place.of(fault.span or span), severity))

    def keep(self, found: Diagnostic) -> None:
        if not self.full:
            self.found[found] = None
        elif found.severity == "error" and len(self.found) == limits.FAULTS_PER_PAGE:
            self.found[Diagnostic(found.place, "too many faults; the rest are not listed")] = None

    def adopt(self, other: "Report", values: str) -> list[str]:
        """Take the errors that arose under other values, naming those. Gives their messages."""
        errors = [found for found in other.diagnostics() if found.severity == "error"]
        when = f", when {values}" if values else ""
        for found in errors:
            self.keep(Diagnostic(found.place, found.message + when, found.hint))
        return [found.message + when for found in errors]

    def warn(self, message: str, hint: str, span: Span) -> None:
        self.add(Fault(message, hint), span, "warning")

    def catching(self, span: Span) -> "Catching":
        """A block whose fault is reported, at `span` unless it knows better, and passed over."""
        return Catching(self, span)

    def diagnostics(self) -> list[Diagnostic]:
        return sorted(self.found)


class Catching:
    def __init__(self, report: Report, span: Span) -> None:
        self.report = report
        self.span = span

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if isinstance(error, Fault):
            self.report.add(error, self.span)
        return isinstance(error, Fault)


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    spellings = {name.casefold(): name for name in sorted(known)}
    word = word.casefold()[:200]
    matches = get_close_matches(word, spellings, 3, cutoff)
    matches.sort(key=lambda match: sorted(match) != sorted(word))  # swapped letters come first
    return spellings[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint naming the nearest known word, or nothing if none is near."""
    match = nearest(word, islice(known, 500))
    return f"did you mean {quote(match)}?" if match else ""


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint naming the nearest known word or, failing that, what there is to choose from."""
    names = list(known)
    if (hint := did_you_mean(word, names) or otherwise) or not names:
        return hint
    return "choose from " + ", ".join(names[:24]) + (", …" if len(names) > 24 else "")


def line_of(path: str, line: int, seen_from: Span) -> str:
    """Another place, for a message. It names the file only if that is another too."""
    return f"line {line}" + ("" if path == seen_from.source.path else f" of {quote(path)}")


def quote(text: str) -> str:
    text = re.sub(r"\s+", " ", text[:200])
    return f"`{text if len(text) <= 80 else text[:79] + '…'}`"


class Refusal(Exception):
    """A command cannot go on, for a reason that has no place in any source."""

    def __init__(self, message: str, hint: str = "", status: int = 1) -> None:
        super().__init__(message, hint, status)
        self.message, self.hint, self.status = message, hint, status


class WrongUsage(Refusal):
    def __init__(self, message: str, hint: str = "", status: int = 2) -> None:
        super().__init__(message, hint, status)
