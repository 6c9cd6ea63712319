"""Equation numbers. A line with a `\\label` gets the page's next number, and no other line does."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from chalkup.document.labels import ELSEWHERE, Labels, equation_anchor
from chalkup.language.numerals import words_tex
from chalkup.source.faults import Fault, quote, suggest
from chalkup.source.patterns import regex
from chalkup.tex.commands import group_end

LABEL = regex(r"\\label\s*\{(?!#\d)([^{}]*)\}")
REFERENCE = regex(r"\\(eqref|ref)\s*\{(?!#\d)([^{}]*)\}")
OWN_TAG = regex(r"\\tag\*?\s*(?=\{)")
ENVIRONMENT = regex(r"\\(begin|end)\{(align|alignat|gather|equation|eqnarray|multline)\*?\}")
NUMBERING = regex(r"\\(?:label|ref|eqref|begin|end)")
NUMBERS_ROWS = ("align", "alignat", "gather", "eqnarray")
STRUCTURE = regex(
    r"\\begin\{(?P<begin>\w+)\*?\}|(?P<end>\\end\{\w+\*?\})"
    r"|(?P<no_group>\\(?:identity|unchecked)\s*\{)|\\cr\b|\\.|[{}&]"
)
STAND_INS = {"multline": "gather*", "eqnarray": "align*"}  # for two that KaTeX lacks


def address_of(label: str) -> str:
    """Of `total`, or of `costs.md#total`."""
    page, _, name = label.strip().rpartition("#")
    return f"{page}#{equation_anchor(name)}"


class Equations:
    def __init__(self, labels: Labels) -> None:
        self.labels = labels

    def number(self, tex: str, display: bool, plain: Callable[[str], str]) -> list[str]:
        """Number a formula's labels, and return their anchors. Formulas must come in page order.

        `plain` gives the words that a `\\tag` prints.
        """
        anchors, lines = [], set()
        for found in LABEL.finditer(tex):
            label, line = found[1].strip(), _line_at(tex, found.start())
            if not display:
                hint = "put the formula between `$$` marks"
                raise Fault("only a display formula can have a label", hint, within=found.span())
            if equation_anchor(label) in self.labels:
                raise Fault(f"the label {quote(label)} is used twice", within=found.span())
            if line in lines:
                hint = "to number several lines, use `align` or `gather`"
                raise Fault("this equation has a label already", hint, within=found.span())
            lines.add(line)
            tag = _own_tag(tex, line)
            self.labels.number(equation_anchor(label), "equation", tag and plain(tag))
            anchors.append(equation_anchor(label))
        return anchors

    def shown(self, command: str, label: str) -> str:
        if (anchor := address_of(label)[1:]) not in self.labels:
            known = (
                a[len("eq-") :] for a, found in self.labels.items() if found.kind == "equation"
            )
            advice = f"put `\\label{{{label}}}` in a display formula, or name its page: "
            hint = suggest(label, known, advice + f"`\\{command}{{page.md#{label}}}`")
            raise Fault(f"no formula on this page has the label {quote(label)}", hint)
        tag = self.labels[anchor].number
        return f"({tag})" if command == "eqref" else tag

    def for_katex(self, tex: str) -> tuple[str, list[str]]:
        """Labels become tags, references become links, and KaTeX's own numbering is turned off.

        With it come the addresses that it refers to.
        """
        if not NUMBERING.search(tex):
            return tex, []
        own: list[str] = []
        others: list[str] = []

        def tag(found: re.Match[str]) -> str:
            number = self.labels[equation_anchor(found[1])].number
            return " " if _own_tag(tex, _line_at(tex, found.start())) else rf"\tag{{{number}}}"

        def link(found: re.Match[str]) -> str:
            if not (address := address_of(found[2])).startswith("#"):
                if len(others) == len(ELSEWHERE):
                    raise Fault(
                        f"a formula is past the limit of {len(others)} other pages' equations"
                    )
                mark = ELSEWHERE[len(others)]
                others.append(address)
                return rf"\href{{{mark}}}{{\text{{{mark}}}}}"
            text = words_tex(self.shown(found[1], found[2]))
            own.append(address)
            return (
                text if self.labels[address[1:]].is_withheld else rf"\href{{{address}}}{{{text}}}"
            )

        def starred(found: re.Match[str]) -> str:
            return rf"\{found[1]}{{{STAND_INS.get(found[2], found[2] + '*')}}}"

        tagged = REFERENCE.sub(link, LABEL.sub(tag, tex))
        tagged = _two_columns(tagged) if "{eqnarray" in tex else tagged
        return ENVIRONMENT.sub(starred, tagged), own + others


class Divider(NamedTuple):
    position: int
    ends_row: bool
    environment: str


def _dividers(tex: str) -> Iterator[Divider]:
    """Each `&` and row's end of an environment that numbers its rows, and none of one inside it."""
    inside = [""]
    for mark in STRUCTURE.finditer(tex):
        if mark["begin"] or mark[0] == "{":
            inside.append(mark["begin"] or "")
        elif mark["no_group"]:
            inside.append(inside[-1])
        elif mark["end"] or mark[0] == "}":
            inside = inside[:-1] or [""]
        elif mark[0] in ("&", "\\\\", r"\cr") and inside[-1] in NUMBERS_ROWS:
            yield Divider(mark.start(), mark[0] != "&", inside[-1])


def _line_at(tex: str, position: int) -> tuple[int, int]:
    """The range, around `position`, that shares one number."""
    ends = [0, *(divider.position for divider in _dividers(tex) if divider.ends_row), len(tex)]
    return max(end for end in ends if end <= position), min(end for end in ends if end > position)


def _own_tag(tex: str, line: tuple[int, int]) -> str | None:
    found = OWN_TAG.search(tex, *line)
    return tex[found.end() + 1 : group_end(tex, found.end()) - 1] if found else None


def _two_columns(tex: str) -> str:
    """`a &=& b`, in the three columns of `eqnarray`, becomes `a &= b`."""
    column = 0
    for position, ends_row, environment in _dividers(tex):
        column = 0 if ends_row else column + 1
        if column == 2 and environment == "eqnarray":
            tex = f"{tex[:position]} {tex[position + 1 :]}"
    return tex
