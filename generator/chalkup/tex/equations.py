"""Equation numbers. A line with a `\\label` gets the page's next number, and no other line does."""

import re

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
    def __init__(self) -> None:
        self.tags: dict[str, str] = {}
        self._count = 0

    def number(self, tex: str, display: bool) -> list[str]:
        """Number a formula's labels, and return them. Formulas must come in page order."""
        labels = []
        for found in LABEL.finditer(tex):
            label = found[1].strip()
            if not display:
                hint = "put the formula between `$$` marks"
                raise Fault("only a display formula can have a label", hint, within=found.span())
            if label in self.tags:
                raise Fault(f"the label {quote(label)} is used twice", within=found.span())
            own = _own_tag(tex, found.start())
            self._count += own is None
            self.tags[label] = own or str(self._count)
            labels.append(label)
        return labels

    def shown(self, command: str, label: str) -> str:
        if label.strip() not in self.tags:
            hint = suggest(label, self.tags, f"put `\\label{{{label}}}` in a display formula")
            raise Fault(f"no formula on this page has the label {quote(label)}", hint)
        tag = self.tags[label.strip()]
        return f"({tag})" if command == "eqref" else tag

    def for_katex(self, tex: str) -> str:
        """Labels become tags, references become links, and KaTeX's own numbering is turned off."""

        def tag(found: re.Match[str]) -> str:
            return "" if _own_tag(tex, found.start()) else rf"\tag{{{self.tags[found[1].strip()]}}}"

        def link(found: re.Match[str]) -> str:
            return rf"\href{{#{anchor_of(found[2])}}}{{\text{{{self.shown(found[1], found[2])}}}}}"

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
