"""Which way a language is written, and what must read from left to right even so."""

from collections.abc import Iterator
from functools import lru_cache

from chalkup.source.patterns import regex

RIGHT_TO_LEFT = {"ar", "arab", "ckb", "dv", "fa", "he", "hebr", "ps", "sd", "ug", "ur", "yi"}
_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
RIGHT_TO_LEFT_LETTER = regex(f"[{_LETTERS}]")

_SYMBOL = "0-9A-Za-zΑ-ω⁰¹²³⁴-⁹⁻₀-₉½¼¾%‰°√∞′$€£¥₹₪"
_INSIDE = rf"[^()\[\]{_LETTERS}\n\ufffc]"
_BRACKETS = rf"[(\[](?:{_INSIDE}|[(\[]{_INSIDE}{{0,200}}+[)\]]){{1,200}}+[)\]]"
# A hyphen that touches a word, as in Hebrew's prefixes, is no sign.
_SIGN = r"(?:≈[ \xa0]?)?(?:[−+±]|(?<![\w-])-)?"
# What may follow a digit within one amount: a separator, a unit, or the mark of more digits.
_AFTER_DIGIT = r"[.,’\xa0\u202f](?=[0-9%])| (?=[0-9]{3}(?![0-9]))|[ \xa0](?=[A-Za-zµΩ°%$€£¥₹₪])|…"
_TERM = rf"{_SIGN}(?:[{_SYMBOL}µ□]|___*|{_BRACKETS}|(?<=[0-9])(?:{_AFTER_DIGIT}))++"
EXPRESSION = regex(
    rf"{_TERM}(?:[ \xa0]?[-+−×·⋅*/÷^±=≈≠<>≤≥][ \xa0]?(?:{_TERM}|(?<=[ \xa0=])[?؟]))*+"
)
# Digits, words, and ranges such as 3-5, which are read in the direction of the text.
KEEPS_ITS_PLACE = regex(
    r"[(\[]?[0-9.,/]+(?: ?- ?[0-9.,/]+)*[)\]]?(?:[ \xa0][A-Za-z]+)?|[^0-9]+|[A-Za-z]\w*"
)


@lru_cache(maxsize=64)
def direction_of(language: str) -> str:
    first, *rest = language.lower().split("-")
    scripts = [part for part in rest if len(part) == 4]
    return "rtl" if (scripts[0] if scripts else first) in RIGHT_TO_LEFT else "ltr"


def calculations_in(text: str) -> Iterator[tuple[int, int]]:
    """Where right-to-left text would turn `−3` into `3−`, or run `8 − 2 = 6` backwards."""
    for found in EXPRESSION.finditer(text):
        if not KEEPS_ITS_PLACE.fullmatch(found[0]):
            yield found.span()


def in_reading_order(text: str) -> str:
    """For a line in a drawing, which runs from left to right unless its letters say otherwise."""
    if text.isascii() or not RIGHT_TO_LEFT_LETTER.search(text):
        return text
    text, space = text.rstrip(" "), " " * text.endswith(" ")
    for start, end in reversed(list(calculations_in(text))):
        kept = f"\N{LEFT-TO-RIGHT ISOLATE}{text[start:end]}\N{POP DIRECTIONAL ISOLATE}"
        text = text[:start] + kept + text[end:]
    return f"\N{RIGHT-TO-LEFT ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}{space}"
