"""What every drawing shares: measuring text and writing elements."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from html import escape
from typing import NamedTuple

from chalkup.document.nodes import Drawing, Room
from chalkup.language.direction import RIGHT_TO_LEFT_LETTER, in_reading_order
from chalkup.source.patterns import regex

# Advances in ems of bold Arial and its metric twins, which the theme asks for.
_ADVANCES = {
    0.28: " ',./I\\ijl|\xa0\u202f’",
    0.33: "!()-:;[]`ft",
    0.39: "*r{}",
    0.56: '"#$0123456789J_aceksvxyz',
    0.61: "+<=>^~?FLTZbdghnopqu−",
    0.72: "&ABCDEHKNPRSUVXY·",
    0.83: "GMOQw",
    1.0: "%@Wm…",
}
ADVANCE = {letter: ems for ems, letters in _ADVANCES.items() for letter in letters}
SLACK = 1.06  # for a reader whose system substitutes a wider font
SMALL, LARGE = 13, 15  # font sizes, in a plot and in a table
LEAST = 12  # the size below which a drawing scrolls, and no longer shrinks
PHONE = 328  # pixels between the margins, on a screen of 360
PLOT_WIDTH = 350  # within PHONE * SMALL / LEAST
TIMES, TIMES_GAP = regex(r"(?<=[\d)%])·"), "3"
WORD = regex(r"(?:\S|[\xa0\u202f])+")  # a number's own spaces do not end it

Point = tuple[float, float]


class Measured(NamedTuple):
    """A drawing that says what room each of its parts needs, and can then be drawn in more."""

    needs: Room
    draw: Callable[[Room], Drawing]


@lru_cache(maxsize=8192)
def width_of(text: str, size: float = SMALL) -> float:
    return SLACK * size * sum(map(_advance, text))


@cache
def _advance(letter: str) -> float:
    if letter in ADVANCE:
        return ADVANCE[letter]
    if unicodedata.combining(letter):
        return 0
    if unicodedata.category(letter) == "So":  # emoji
        return 1.3
    if RIGHT_TO_LEFT_LETTER.match(letter):
        return 0.54
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    return ADVANCE.get(unicodedata.normalize("NFD", letter)[0], 0.9 if letter.isupper() else 0.72)


def wrap(text: str, width: float, size: float = SMALL) -> list[str]:
    if width_of(text, size) <= width:
        return [text]
    lines = [""]
    for word in _words(text, width, size):
        if lines[-1] and width_of((lines[-1] + word).rstrip(), size) > width:
            lines.append("")
        lines[-1] += word
    return lines


def _words(text: str, width: float, size: float) -> Iterator[str]:
    """Words with their spaces. One too long for a line, as Chinese is, comes letter by letter."""
    for word in WORD.findall(text):
        yield from [word + " "] if width_of(word, size) <= width else [*word[:-1], word[-1] + " "]


@lru_cache(maxsize=8192)
def number(value: float) -> str:
    return f"{round(float(value), 1) + 0:g}"


def text(x: float, y: float, words: str | list[str], style: str = "", extra: str = "") -> str:
    """`style` holds classes: `end` and `mid` anchor the text. Several lines hang from `y`."""
    return _text(x, y, (words,) if isinstance(words, str) else tuple(words), style, extra)


@lru_cache(maxsize=2048)  # the steps of a lesson mostly draw the same text in the same places
def _text(x: float, y: float, lines: tuple[str, ...], style: str, extra: str) -> str:
    lines = tuple(map(in_reading_order, lines))
    body = escape(lines[0], False)
    for line in lines[1:]:
        body += f'<tspan x="{number(x)}" dy="1.25em">{escape(line, False)}</tspan>'
    place = f'x="{number(x)}" y="{number(y)}"'
    return f"<text {place}{_classes(style)}{extra}{_gaps(''.join(lines))}>{body}</text>\n"


def _gaps(words: str) -> str:
    """Room around each dot that multiplies, or 4·2 would read as 4.2. It adds no characters."""
    if "·" not in words or RIGHT_TO_LEFT_LETTER.search(words):
        return ""
    *pieces, _ = TIMES.split(" ".join(WORD.findall(words)))
    gaps = "".join(
        f"{'0 ' * (len(p) - (n > 0))}{TIMES_GAP} {TIMES_GAP} " for n, p in enumerate(pieces)
    )
    return gaps and f' dx="{gaps[:-1]}"'


def turned(degrees: float, x: float, y: float) -> str:
    return f' transform="rotate({number(degrees)} {number(x)} {number(y)})"'


def rect(x: float, y: float, width: float, height: float, style: str) -> str:
    place = f'x="{number(x)}" y="{number(y)}" width="{number(width)}" height="{number(height)}"'
    return f"<rect {place}{_classes(style)}/>"


def circle(x: float, y: float, radius: float, style: str) -> str:
    return f'<circle cx="{number(x)}" cy="{number(y)}" r="{radius}"{_classes(style)}/>'


def path(commands: str, style: str) -> str:
    return f'<path d="{commands}"{_classes(style)}/>' if commands else ""


def segment(x1: float, y1: float, x2: float, y2: float) -> str:
    return f"M{number(x1)} {number(y1)} {number(x2)} {number(y2)}"


@cache
def styled(*classes: str, **switches: bool) -> str:
    return " ".join(filter(None, [*classes, *(name for name, is_on in switches.items() if is_on)]))


def _classes(style: str) -> str:
    return f' class="{style}"' if style else ""
