"""Writing a numeral, as text and as TeX."""

from chalkup.numbers.numeral import Numeral

MINUS = "−"
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
TEX_SPECIALS = {
    **{character: "\\" + character for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
}


def numeral_text(numeral: Numeral) -> str:
    digits = _whole(numeral, ",") + (f"/{numeral.bottom}" if numeral.bottom else "")
    return f"{MINUS if numeral.negative else ''}{numeral.before}{digits}{tail_text(numeral)}"


def tail_text(numeral: Numeral) -> str:
    """All that follows the units, by which a column lines up."""
    decimals = f".{numeral.decimals}" if numeral.decimals else ""
    power = f"·10{str(numeral.power).translate(RAISED)}" if numeral.power else ""
    return decimals + ("…" if numeral.is_cut else "") + power + numeral.after


def numeral_tex(numeral: Numeral) -> str:
    digits = _whole(numeral, "{,}") + (f".{numeral.decimals}" if numeral.decimals else "")
    if numeral.bottom:
        digits = rf"\frac{{{digits}}}{{{numeral.bottom}}}"
    sign, cut = "-" if numeral.negative else "", r"{\ldots}" if numeral.is_cut else ""
    power = rf"\cdot 10^{{{numeral.power}}}" if numeral.power else ""
    return f"{sign}{_affix(numeral.before)}{digits}{cut}{power}{_affix(numeral.after)}"


def words_tex(text: str) -> str:
    escaped = "".join(TEX_SPECIALS.get(character, character) for character in text)
    unjoined = escaped.replace("--", "-{}-").replace("--", "-{}-")  # TeX would make a dash
    return r"\text{" + unjoined.replace("\n", " ") + "}"


def _affix(text: str) -> str:
    return text and (TEX_SPECIALS.get(text) or words_tex(text))


def _whole(numeral: Numeral, separator: str) -> str:
    digits = numeral.whole
    if not numeral.is_grouped:
        return digits
    ends = reversed(range(len(digits), 0, -3))
    return separator.join(digits[max(0, end - 3) : end] for end in ends)
