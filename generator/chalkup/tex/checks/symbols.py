"""A formula as a flat list of symbols, in the order of reading."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from chalkup.source.patterns import regex
from chalkup.tex.checks.marking import is_identity, is_unchecked
from chalkup.tex.mathml import INVISIBLE, plain_text

Symbols = list[str]

# These stand before some text: words, a function or a name longer than a letter, and all else.
WORDS, NAME, UNKNOWN = "“", "@", "¿"
UNCHECKED, TABLE = UNKNOWN + "unchecked", UNKNOWN + "table"
SPACE, GAP, LINE = " ", "␣", "↵"  # a gap is a quad or more
OPEN, CLOSE = "⟨⟨", "⟩⟩"  # around the parts of a fraction, a root or an exponent
REMARKED = "≟"  # `=` with a mark over it that may change its meaning
REPEATED = "‾"  # before the digits that a decimal repeats

RELATIONS = {"=", "<", ">", "≤", "≥", "≠", "≈", "≃", "≅", "≡", "∈", REMARKED}
OPERATORS = {"+", "−", "⋅", "/", "÷"}
OPENERS, CLOSERS = {"(", "[", "{", OPEN}, {")", "]", "}", CLOSE}
SPELLINGS = {"=\u0338": "≠", "-": "−", "∣": "|", "⩽": "≤", "⩾": "≥", "≦": "≤", "≧": "≥"}
SPELLINGS |= dict.fromkeys("×·∗*", "⋅") | {"’": "′"}
GROUPS = {"mrow", "mstyle", "semantics", "mtd", "mi", "mo", "mpadded"}
SCRIPTS = {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
NUMERIC_TEXT = regex(r"\s*([-−]?)([\d.,]*\d)(%?)\s*", re.ASCII)
A_REASON = regex(r"(?!.*(?:\?|mod|def|round|approx)).*[^\W_]", re.IGNORECASE)
NAME_FONTS = ("normal", "italic", "sans-serif", "monospace")
SETS = {"N": "ℕ", "Z": "ℤ", "Q": "ℝ", "R": "ℝ"}


class Walk:
    """Reads MathML. A table stands in the line as `TABLE`, and is kept to be read by itself."""

    def __init__(self) -> None:
        self.tables: list[tuple[Element, bool]] = []  # and whether a brace makes it cases

    def symbols(self, node: Element) -> Symbols:
        if node.attrib and (is_unchecked(node) or is_identity(node)):
            return [UNCHECKED]
        if not len(node):
            return _leaf(node)
        if node.tag in GROUPS or node.get("notation") == "box":
            return self.row(node)
        if node.tag == "mtable":
            self.tables.append((node, False))
            return [TABLE]
        if node.tag == "mphantom":
            return [SPACE]
        if node.tag in SCRIPTS:
            return self._scripted(node)
        if node.tag == "mfrac":
            return ["binom" if node.get("linethickness") == "0px" else "frac", *self._parts(*node)]
        if node.tag == "msqrt":
            return ["root", OPEN, *self.row(node), CLOSE, OPEN, "2", CLOSE]
        if node.tag == "mroot":
            return ["root", *self._parts(*node)]
        if "strike" in node.get("notation", ""):
            return ["cancel", OPEN, *self.row(node), CLOSE]
        return [UNKNOWN + plain_text(node)]

    def row(self, node: Element) -> Symbols:
        if len(node) > 1 and all(_is_upright_letter(child) for child in node):
            return [NAME + plain_text(node)]
        symbols = [symbol for child in node for symbol in self.symbols(child)]
        is_fenced = len(node) > 1 and "true" in (node[0].get("fence"), node[-1].get("fence"))
        if is_fenced and symbols in (["{", TABLE], [TABLE, "}"]):
            self.tables[-1] = self.tables[-1][0], True
            return [TABLE]
        if is_fenced and symbols[:1] == symbols[-1:] == ["|"]:
            return ["abs", OPEN, *symbols[1:-1], CLOSE]
        return symbols

    def _parts(self, *nodes: Element) -> Symbols:
        return [symbol for node in nodes for symbol in (OPEN, *self.symbols(node), CLOSE)]

    def _scripted(self, node: Element) -> Symbols:
        base, *scripts = node
        symbols, mark = self.symbols(base), plain_text(scripts[-1])
        aside = Walk()  # a table in a script, as under a sum, claims nothing
        if mark in ("⏟", "⏞") or (base.tag == node.tag and plain_text(base[-1]) in ("⏟", "⏞")):
            return symbols
        if node.tag == "munder" and mark == "‾":  # an underline
            return symbols
        if node.tag == "mover" and mark in ("‾", "ˉ", "˙") and "".join(symbols).isdecimal():
            return [REPEATED + "".join(symbols)]
        is_stacked = node.tag in ("mover", "munder") and len(symbols) == 1
        if is_stacked and states(symbols) and A_REASON.match(mark):
            return symbols
        if symbols == ["="]:
            return [REMARKED]
        if symbols in (["∑"], ["∏"]) and len(scripts) == 2:
            return [*symbols, *aside._parts(*scripts)]
        if node.tag == "msup" and mark == "′" and "".join(symbols).isdigit():
            return [*symbols, "′"]  # 1'000
        if node.tag == "msup" and not symbols and mark == "′":
            return ["′"]
        is_raised = node.tag in ("msup", "msubsup") and mark.strip("′⋅∗⋆")
        power = ["^", *aside._parts(scripts.pop())] if is_raised else []
        if not scripts and base.tag != "mfrac" and not split(symbols, RELATIONS)[1]:
            return symbols + power
        if symbols == [NAME + "log"]:
            return ["log_", *aside._parts(*scripts), *power]
        if scripts and _is_name(symbols):
            unraised = Element("msub" if power else node.tag)
            unraised.extend([base, *scripts])
            return [NAME + plain_text(unraised), *power]
        # A bracket may be the base of a script, and must still close its group.
        return [*(s for s in symbols if s in OPENERS | CLOSERS), UNKNOWN + plain_text(node)]


def _leaf(node: Element) -> Symbols:
    if node.tag == "mspace":
        if node.get("linebreak"):
            return [LINE]
        width = re.match(r"[\d.]+", node.get("width", ""))
        return [] if not width else [GAP] if float(width[0]) >= 1 else [SPACE]
    text = node.text or ""
    if text.isdigit() and text.isascii():
        return [text]
    return [*_spelt(node.tag, text, node.get("mathvariant", "normal"))]


@lru_cache(maxsize=1024)
def _spelt(tag: str, text: str, font: str) -> Symbols:
    text = INVISIBLE.sub("", text)
    if not text.strip():
        return [SPACE] if text else []
    if tag == "mtext" or (tag != "mo" and NUMERIC_TEXT.match(text)):
        return _text(text.replace("\xa0", " "))
    if text.isalpha() and len(text) > 1:
        return [NAME + text]
    if text.isalpha() and font not in NAME_FONTS:  # a vector or a set, whose algebra is another
        return [SETS[text] if font == "double-struck" and text in SETS else UNKNOWN + text]
    return [SPELLINGS.get(text, text)]


def _text(text: str) -> Symbols:
    number = text.rstrip(".")
    if numeric := NUMERIC_TEXT.fullmatch(number):
        dots = {0: "", 3: "…"}.get(len(text) - len(number), ".")
        return [SPELLINGS.get(part, part) for part in (*numeric.groups(), dots) if part]
    if len(sign := text.strip()) == 1 and not sign.isalpha():
        return [SPELLINGS.get(sign, sign), *([SPACE] if text.endswith(" ") else [])]
    return [WORDS + text]


def _is_upright_letter(node: Element) -> bool:
    text = node.text or ""
    return node.get("mathvariant") == "normal" and text.isascii() and is_letter(text)


def is_letter(symbol: str) -> bool:
    return len(symbol) == 1 and symbol.isalpha() and symbol not in SETS.values()


def is_words(symbol: str) -> bool:
    return symbol.startswith(WORDS)


def _is_name(symbols: Symbols) -> bool:
    return bool(symbols) and all(is_letter(s) or s.startswith((NAME, WORDS)) for s in symbols)


def split(symbols: Symbols, marks: set[str]) -> tuple[list[Symbols], Symbols]:
    """The parts between the marks that are outside all brackets, and those marks."""
    if marks.isdisjoint(symbols):
        return [list(symbols)], []
    parts: list[Symbols] = [[]]
    found, depth = [], 0
    for symbol in symbols:
        if symbol in OPENERS:
            depth += 1
        elif depth and symbol in CLOSERS:
            depth -= 1
        if not depth and symbol in marks:
            found.append(symbol)
            parts.append([])
        else:
            parts[-1].append(symbol)
    return parts, found


def states(symbols: Symbols) -> bool:
    return not RELATIONS.isdisjoint(symbols)


def trimmed(symbols: Symbols) -> Symbols:
    if symbols and symbols[0] not in (SPACE, GAP) and symbols[-1] not in (SPACE, GAP):
        return list(symbols)
    kept = [index for index, symbol in enumerate(symbols) if symbol not in (SPACE, GAP)]
    return symbols[kept[0] : kept[-1] + 1] if kept else []
