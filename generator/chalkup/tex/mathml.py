"""Reading KaTeX's MathML, which is the formula already parsed and with its macros expanded."""

import re
from xml.etree.ElementTree import Element, ParseError, fromstring

from chalkup.tex.katex import NO_ANNOTATION

SUBSCRIPTS = str.maketrans("0123456789+−=()aeijknx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₙₓ")
SUPERSCRIPTS = str.maketrans("0123456789+−=()in", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿ")
SPACED = set("=<>≤≥≠≈≡+⇒⟹→∈")
INVISIBLE = re.compile("[\u2061-\u2064\u200b]")


def read_mathml(html: str) -> Element:
    start = html.find("<semantics>")
    try:
        return fromstring(html[start : html.find(NO_ANNOTATION, start)] + "</semantics>")
    except ParseError:
        return Element("semantics")


def plain_text(formula: Element) -> str:
    """The formula on one line, for titles, search and labels inside a drawing."""
    return " ".join(INVISIBLE.sub("", _line(formula)).split())


def _line(node: Element) -> str:
    if not len(node):
        text = node.text or ("" if node.tag != "mspace" else " ")
        return f" {text} " if text in SPACED else text + " " * (text == ",")
    parts = [_line(child) for child in node]
    if node.tag == "mfrac" and len(parts) == 2:
        bar = "," if node.get("linethickness") == "0px" else "/"
        return _atom(parts[0]) + bar + _atom(parts[1])
    if node.tag == "msqrt":
        return "√" + _atom("".join(parts))
    if node.tag == "mroot":
        return _script(parts[1], "^", SUPERSCRIPTS) + "√" + _atom(parts[0])
    if node.tag in ("msub", "munder", "msubsup", "munderover"):
        parts[1] = _script(parts[1], "_", SUBSCRIPTS)
    if node.tag in ("msup", "msubsup", "munderover"):
        parts[-1] = _script(parts[-1], "^", SUPERSCRIPTS)
    return (
        "" if node.tag == "mphantom" else (" " if node.tag in ("mtr", "mtable") else "").join(parts)
    )


def _atom(text: str) -> str:
    return text if re.fullmatch(r"[\w.′∗]*", text) else f"({text.strip()})"


def _script(text: str, mark: str, small: dict[int, int]) -> str:
    text = text.replace(" ", "")
    if all(ord(letter) in small or letter == "′" for letter in text):
        return text.translate(small)
    return mark + _atom(text)
