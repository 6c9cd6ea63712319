"""Writing a numeral, as text and as TeX."""

import re
from functools import lru_cache
from itertools import pairwise

from chalkup.numbers.digits import in_style
from chalkup.numbers.numeral import ENGLISH, Numeral, Style
from chalkup.source.patterns import regex

MINUS = "−"
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
TEX_SPECIALS = {
    **{character: "\\" + character for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
}
SIGNS_TEX = {
    ".": ".",
    ",": "{,}",
    "%": r"\%",
    **dict.fromkeys("\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}", r"\,"),
}
PLAIN_NUMERAL = regex(r"(?<!\w)([0-9]+)(?:\.([0-9]+))?")


def numeral_text(numeral: Numeral) -> str:
    group = (numeral.separators or ENGLISH).group
    digits = _whole(numeral, group) + (f"/{numeral.bottom}" if numeral.bottom else "")
    return f"{MINUS if numeral.negative else ''}{numeral.before}{digits}{tail_text(numeral)}"


def tail_text(numeral: Numeral) -> str:
    """All that follows the units, by which a column lines up."""
    decimals = numeral.decimals and (numeral.separators or ENGLISH).decimal + numeral.decimals
    power = f"·10{str(numeral.power).translate(RAISED)}" if numeral.power else ""
    return decimals + ("…" if numeral.is_cut else "") + power + numeral.after


def numeral_tex(numeral: Numeral) -> str:
    decimal, group = (numeral.separators or ENGLISH)[:2]
    digits = _whole(numeral, _sign_tex(group))
    digits += numeral.decimals and _sign_tex(decimal) + numeral.decimals
    if numeral.bottom:
        digits = rf"\frac{{{digits}}}{{{numeral.bottom}}}"
    sign, cut = "-" if numeral.negative else "", r"{\ldots}" if numeral.is_cut else ""
    power = rf"\cdot 10^{{{numeral.power}}}" if numeral.power else ""
    return f"{sign}{_sign_tex(numeral.before)}{digits}{cut}{power}{_sign_tex(numeral.after)}"


def comma_in_formulas(style: Style) -> str:
    """Between arguments, or the members of a list. Even `max(1, 2)` might be read as 1,2."""
    return "; " if (style.separators or ENGLISH).decimal == "," else ", "


def with_separators(text: str, style: Style) -> str:
    """Each numeral in some text that is written as expressions are, such as `0.5·x`."""

    def written(found: re.Match[str]) -> str:
        return numeral_text(in_style(Numeral(found[1], found[2] or ""), style))

    return PLAIN_NUMERAL.sub(written, text) if style.separators or style.thousands else text


def words_tex(text: str) -> str:
    escaped = "".join(TEX_SPECIALS.get(character, character) for character in text)
    unjoined = escaped.replace("--", "-{}-").replace("--", "-{}-")  # TeX would make a dash
    return r"\text{" + unjoined.replace("\n", " ") + "}"


@lru_cache(maxsize=64)
def _sign_tex(sign: str) -> str:
    """A separator, or what stands beside the digits."""
    if set(sign) <= SIGNS_TEX.keys():
        return "".join(SIGNS_TEX[character] for character in sign)
    return TEX_SPECIALS.get(sign) or words_tex(sign)


def _whole(numeral: Numeral, separator: str) -> str:
    digits = numeral.whole
    if not numeral.is_grouped:
        return digits
    last, others = (numeral.separators or ENGLISH)[2:4]
    ends = [0, *reversed(range(len(digits) - last, 0, -others)), len(digits)]
    return separator.join(digits[start:end] for start, end in pairwise(ends))
