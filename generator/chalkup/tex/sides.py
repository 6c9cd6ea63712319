"""Typesetting `name = numbers` in two parts, so that the numbers can share a layout.

KaTeX lets a line break after `=`, and so lays out what follows it as if that stood alone.
"""

import re

from chalkup.source.patterns import regex
from chalkup.tex.commands import COMMAND, STACKED, WELL_KNOWN, WRAPPERS

# Any other start, such as a space or another relation, would change the gap after the `=`.
SIDES = regex(r"([^=%]+=)\s*((?:[\d(-]|\\d?frac\b).*)", re.DOTALL)
REACHES_FURTHER = r"\def \newcommand \displaystyle \begin \tag \\".split()
STAYS_ON_ITS_SIDE = {*(rf"\{name}" for name in WELL_KNOWN), *WRAPPERS, *STACKED}
STAYS_ON_ITS_SIDE |= {r"\,", r"\ ", r"\{", r"\}", r"\|"}
STAYS_ON_ITS_SIDE -= set(REACHES_FURTHER)

EQUALS_IN_MATHML, EQUALS_IN_HTML = "<mo>=</mo>", '<span class="mrel">=</span>'
GAP = '<span class="mspace" style="margin-right:0.2778em;"></span>'
MATHML_END = "</mrow><annotation/>"
MATHML_START = "<semantics><mrow>"
HTML_START = '</semantics></math></span><span class="katex-html" aria-hidden="true">'


def sides_of(tex: str) -> tuple[str, str] | None:
    """The formula up to its first `=`, and the rest."""
    sides = SIDES.fullmatch(tex)
    if not sides or sides[1].count("{") != sides[1].count("}") or r"\begin" in sides[2]:
        return None
    is_plain = STAYS_ON_ITS_SIDE.issuperset(COMMAND.findall(sides[1]))
    return (sides[1], sides[2]) if is_plain else None


def joined(left: str, right: str) -> str | None:
    """KaTeX's output for the whole, or None if the `=` was not a relation in the main line."""
    mathml, _, html = left.partition(MATHML_END + HTML_START)
    html, _, closers = html.rpartition(EQUALS_IN_HTML)
    depth = 4 if left.startswith('<span class="katex-display">') else 3
    if not mathml.endswith(EQUALS_IN_MATHML) or closers != "</span>" * depth:
        return None
    right_mathml, _, right_html = right.partition(MATHML_START)[2].partition(HTML_START)
    return f"{mathml}{right_mathml}{HTML_START}{html}{EQUALS_IN_HTML}{GAP}</span>{right_html}"
