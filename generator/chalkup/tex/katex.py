"""The only caller of KaTeX.

Lessons are full of formulas that differ only in their numbers. KaTeX gives every digit the same
box, so such formulas share one layout, which is typeset once and has the numbers put into it.
So do the right sides of equations, whatever is on their left.
"""

import re
from collections import Counter
from contextlib import suppress
from functools import lru_cache

import pykatex

from chalkup.source import limits
from chalkup.source.faults import Fault
from chalkup.source.patterns import regex
from chalkup.tex import sides
from chalkup.tex.commands import COMMAND, KEEPS_DIGITS_PLAIN, nesting

ANNOTATION = regex(r'<annotation encoding="application/x-tex">.*?</annotation>', re.DOTALL)
FAILURE = regex(r"(.*?)(?: at position (\d+): | at end of input: |$)", re.DOTALL)
MANY_COLUMNS = regex(r"\{align(?:ed)?at\*?\}\s*\{\s*\d{3}")  # KaTeX would make each one
NO_ANNOTATION = "<annotation/>"

# Digits that are more than boxes in a row stay as they are: those beside a script mark or a
# macro's `#`, and one alone in braces, which TeX treats as a character rather than a group.
NUMBER = regex(r"(?=[#^_{\d])(?:([#^_]\s*\d+|\d++\s*[\^_']|\{\s*\d\s*\})|(\d+))", re.ASCII)
STAND_IN = regex(r"7319(\d\d)9137")
STAND_INS = [f"7319{index:02}9137" for index in range(100)]
SIGHTINGS_BEFORE_SHARING = 2
REMEMBERED = 2048
UNKNOWN_COMMAND = regex(r"Undefined control sequence: (\\\S+)")

_sightings: Counter[str] = Counter()  # of each shape


class Refused(Fault):
    """KaTeX cannot read what it was sent. `command` is the one that it lacks, if that is why."""

    def __init__(self, reason: str, position: int | None) -> None:
        super().__init__(f"KaTeX cannot read this: {reason}")
        self.position = position
        self.command = unknown[1] if (unknown := UNKNOWN_COMMAND.match(reason)) else ""


def typeset(tex: str, display: bool) -> str:
    """HTML with MathML, whose annotation is left as `NO_ANNOTATION` for the caller to fill."""
    if len(tex) > limits.FORMULA_CHARACTERS:
        raise too_long()
    if html := _shared(tex, display):
        return html
    if (parts := sides.sides_of(tex)) and (right := _shared(parts[1], display)):
        with suppress(Fault):  # which the whole formula will tell of better
            html = sides.joined(typeset_directly(parts[0], display), right)
    return html or typeset_directly(tex, display)


def _shared(tex: str, display: bool) -> str | None:
    """From a layout, if formulas of this shape have one."""
    pieces = NUMBER.split(tex)  # text, then digits that must stay, or else a number
    places = [at for at in range(2, len(pieces), 3) if pieces[at]][: len(STAND_INS)]
    if not places or "7319" in tex:
        return None
    numbers = [pieces[at] for at in places]
    for at, stand_in in zip(places, STAND_INS, strict=False):
        pieces[at] = stand_in
    shape = "".join(filter(None, pieces))
    if not _recurs(shape) or not (layout := _layout(shape, display)):
        return None
    parts = list(layout)
    parts[1::2] = [numbers[int(index)] for index in layout[1::2]]
    return "".join(parts)


def _recurs(shape: str) -> bool:
    """A layout costs more than one formula, so it is made only for a shape that recurs."""
    if len(_sightings) > REMEMBERED:
        _sightings.clear()
    _sightings[shape] += 1
    return _sightings[shape] > SIGHTINGS_BEFORE_SHARING


@lru_cache(maxsize=REMEMBERED)
def _layout(shape: str, display: bool) -> tuple[str, ...] | None:
    """The HTML cut at each stand-in, or None unless each came through whole in both outputs."""
    wanted = STAND_IN.findall(shape)
    if not KEEPS_DIGITS_PLAIN.issuperset(COMMAND.findall(shape)):
        return None
    try:
        html = typeset_directly.__wrapped__(shape, display)
    except Fault:
        return None
    in_text = STAND_IN.findall(re.sub("<[^>]*>", " ", html))
    parts = STAND_IN.split(html)
    return tuple(parts) if sorted(in_text) == sorted(wanted * 2) == sorted(parts[1::2]) else None


@lru_cache(maxsize=REMEMBERED)
def typeset_directly(tex: str, display: bool) -> str:
    if nesting(tex) > limits.FORMULA_NESTING:
        raise too_deep()
    if MANY_COLUMNS.search(tex):
        raise Fault(f"this formula is past the limit of {limits.TABLE_COLUMNS} columns")
    try:
        html: str = pykatex.renderToString(
            tex, displayMode=display, trust=True, strict=False, throwOnError=True
        )
    except pykatex.ParseError as error:
        raise _explain(str(error)) from None
    except UnicodeDecodeError as error:  # KaTeX's message cut an emoji or the like in half
        raise _explain(bytes(error.object).decode(errors="ignore")) from None
    return ANNOTATION.sub(NO_ANNOTATION, html, 1)


def knows(command: str) -> bool:
    try:
        typeset_directly(rf"\renewcommand{{{command}}}{{}}", False)
    except Refused:
        return False
    return True


def too_long(subject: str = "this formula is", hint: str = "split it") -> Fault:
    return Fault(f"{subject} past the limit of {limits.FORMULA_CHARACTERS:,} characters", hint)


def too_deep() -> Fault:
    return Fault(f"this formula is nested past the limit of {limits.FORMULA_NESTING} levels")


def _explain(failure: str) -> Fault:
    if "size exceeded" in failure:
        return too_deep()
    parts = FAILURE.match(failure)
    message, position = parts.groups() if parts else (failure, None)
    return Refused(message, int(position) - 1 if position else None)
