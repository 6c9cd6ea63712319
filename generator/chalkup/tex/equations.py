"""Equation numbers. A line with a `\\label` gets the page's next number, and no other line does."""

import re

from chalkup.document.labels import Labels
from chalkup.source.faults import Fault, quote, suggest

LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
REFERENCE = re.compile(r"\\(eqref|ref)\s*\{([^{}]*)\}")
OWN_TAG = re.compile(r"\\tag\*?\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
ENVIRONMENT = re.compile(r"\\(begin|end)\{(align|alignat|gather|equation|eqnarray|multline)\*?\}")
NUMBERS_ROWS = re.compile(r"\\begin\{(align|alignat|gather|eqnarray)\*?\}")
STAND_INS = {"multline": "gather*", "eqnarray": "align*"}  # for two that KaTeX lacks


def anchor_of(label: str) -> str:
    return "eq-" + re.sub(r"[^\w:.-]+", "-", label.strip())


class Equations:
    def __init__(self, labels: Labels) -> None:
        self.labels = labels

    def number(self, tex: str, display: bool) -> list[str]:
        """Number a formula's labels, and return their anchors. Formulas must come in page order."""
        labels = []
        for found in LABEL.finditer(tex):
            label = found[1].strip()
            if not display:
                hint = "put the formula between `$$` marks"
                raise Fault("only a display formula can have a label", hint, within=found.span())
            if anchor_of(label) in self.labels:
                raise Fault(f"the label {quote(label)} is used twice", within=found.span())
            self.labels.number(anchor_of(label), "equation", _own_tag(tex, found.start()))
            labels.append(anchor_of(label))
        return labels

    def shown(self, command: str, label: str) -> str:
        if anchor_of(label) not in self.labels:
            known = (
                a[len("eq-") :] for a, found in self.labels.items() if found.kind == "equation"
            )
            hint = suggest(label, known, f"put `\\label{{{label}}}` in a display formula")
            raise Fault(f"no formula on this page has the label {quote(label)}", hint)
        tag = self.labels[anchor_of(label)].number
        return f"({tag})" if command == "eqref" else tag

    def for_katex(self, tex: str) -> str:
        """Labels become tags, references become links, and KaTeX's own numbering is turned off."""

        def tag(found: re.Match[str]) -> str:
            number = self.labels[anchor_of(found[1])].number
            return "" if _own_tag(tex, found.start()) else rf"\tag{{{number}}}"

        def link(found: re.Match[str]) -> str:
            text, anchor = rf"\text{{{self.shown(found[1], found[2])}}}", anchor_of(found[2])
            return text if self.labels[anchor].is_withheld else rf"\href{{#{anchor}}}{{{text}}}"

        def starred(found: re.Match[str]) -> str:
            return rf"\{found[1]}{{{STAND_INS.get(found[2], found[2] + '*')}}}"

        tagged = REFERENCE.sub(link, LABEL.sub(tag, tex))
        if "{eqnarray" in tex:  # a &=& b, in three columns, becomes a &= b
            tagged = re.sub(r"&\s*(\\[A-Za-z]+|[=<>]?)\s*&", r"&\1 ", tagged)
        return ENVIRONMENT.sub(starred, tagged)


def _own_tag(tex: str, position: int) -> str | None:
    """The author's `\\tag` on the line that holds `position`."""
    if NUMBERS_ROWS.search(tex):
        tex = tex[:position].rpartition("\\\\")[2] + tex[position:].partition("\\\\")[0]
    found = OWN_TAG.search(tex)
    return found[1] if found else None
