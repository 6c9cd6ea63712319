"""Reading KaTeX's MathML, which is the formula already parsed and with its macros expanded."""

import re
from xml.etree.ElementTree import Element, ParseError, fromstring

from chalkup.source.patterns import regex
from chalkup.tex.katex import NO_ANNOTATION

SUBSCRIPTS = str.maketrans("0123456789+−=()aeijknx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₙₓ")
SUPERSCRIPTS = str.maketrans("0123456789+−=()in", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿ")
SPACED = set("=<>≤≥≠≈≡+⇒⟹→∈")
INVISIBLE = regex("[\u2061-\u2064\u200b]")
ATOM = regex(r"[\w.′∗]*")
NOT_IN_XML = regex("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def read_mathml(html: str) -> Element:
    return parsed(mathml_in(html))


def mathml_in(html: str) -> str:
    start = html.find("<semantics>")
    return html[start : html.find(NO_ANNOTATION, start)] + "</semantics>"


def parsed(mathml: str) -> Element:
    try:
        return fromstring(mathml)
    except ParseError:
        return fromstring(NOT_IN_XML.sub("\ufffd", mathml))


def plain_text(formula: Element) -> str:
    """The formula on one line, for titles, search and labels inside a drawing."""
    return " ".join(INVISIBLE.sub("", _line(formula)).split())


def _line(node: Element) -> str:
    if not len(node):
        text = node.text or ("" if node.tag != "mspace" else " ")
        return f" {text} " if text in SPACED else text + " " * (text == ",")
    parts = list(map(_line, node))
    if node.tag == "mrow":
        return _row(node, parts) if any(map(len, node)) else "".join(parts)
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
        parts[0] = f"({parts[0]})" if _is_fraction(node[0]) else parts[0]
        parts[-1] = _script(parts[-1], "^", SUPERSCRIPTS)
    if node.tag in ("mtr", "mtable"):
        return " ".join(parts)
    if node.tag == "mphantom":
        return ""
    return "".join(parts)


def _row(row: Element, parts: list[str]) -> str:
    """What stood apart by its height must not run together: 2½ is not 21/2."""
    line = ""
    for child, part, following in zip(row, parts, [*parts[1:], ""], strict=True):
        if not len(child):
            line += part
            continue
        touches = following[:1].isalnum() or following[:1] in ("(", "√", "!")
        if _is_fraction(child):
            if line[-1:].isdigit() and re.fullmatch(r"\d+/\d+", part) and not touches:
                part = " " + part
            elif touches or line[-1:].isalnum() or line.endswith(("/", "÷")):
                part = f"({part})"
        elif touches and part[-1:].isalnum() and re.search("[√^_]", part):
            part += " "
        line += part
    return line


def _is_fraction(node: Element) -> bool:
    if node.tag in ("mrow", "mstyle") and len(node) == 1:
        return _is_fraction(node[0])
    return node.tag == "mfrac" and node.get("linethickness") != "0px"


def _atom(text: str) -> str:
    return text if ATOM.fullmatch(text) else f"({text.strip()})"


def _script(text: str, mark: str, small: dict[int, int]) -> str:
    text = text.replace(" ", "")
    if small.keys() >= set(map(ord, text.replace("′", ""))):
        return text.translate(small)
    return mark + _atom(text)
