"""Display formulas whose label stands outside their TeX."""

import re

from chalkup.document.nodes import Formula
from chalkup.markdown.dialects.references import equation_label
from chalkup.markdown.reading import Reading
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt, Line

QUARTO_LABEL = regex(r"\s*\{ *#(?P<label>eq-[\w:.-]+)[^{}\n]*\}")
MYST_LABEL = regex(r"[ \t]*\((?P<label>[\w:./-]+)\)[ \t]*(?=\n|$)")
PLAINLY_A_LABEL = regex(r"[A-Za-z]{2,}[_:-]?\d|\w\w+[_:]\w|eq-")
# Inside an environment, these would be refused, or would hold only there.
STANDS_ALONE = regex(
    r"\\begin\{(?:align|equation|gather|eqnarray|multline)\*?\}|\\(?:def|newcommand)\b"
)
STRUCTURE = regex(r"\\begin\b|\\end\b|\\.|[{}&]|\n\s*\n")


def label_after(text: Excerpt, end: int, reading: Reading) -> re.Match[str] | None:
    """The label after a closing `$$`. Outside MyST, `(3)` and `(why)` are the author's words."""
    if text.text[end : end + 80].lstrip()[:1] not in ("{", "("):
        return None
    if found := QUARTO_LABEL.match(text.text, end):
        return found
    if not (found := MYST_LABEL.match(text.text, end)):
        return None
    is_word_alone = text.text.endswith("\n$$", 0, end) and re.search("[a-z]{4}", found["label"])
    is_label = is_word_alone or PLAINLY_A_LABEL.match(found["label"])
    return found if is_label or reading.is_myst(text.source) else None


def display(tex: Excerpt, label: Excerpt | None) -> Formula:
    """As in Sphinx, rows need no environment, and a blank line starts another."""
    tex = tex.strip()
    outermost = _outermost(tex.text)
    lines = tex.lines()
    if outermost:
        gaps = {tex.origin(mark.start() + 1) for mark in outermost if mark[0][0] == "\n"}
        lines = [Line(r"\\", line.origin) if line.origin in gaps else line for line in lines]
        rows = "aligned" if any(mark[0] == "&" for mark in outermost) else "gathered"
        first, last = rf"\begin{{{rows}}}", rf"\end{{{rows}}}"
        lines = [Line(first, tex.origin()), *lines, Line(last, tex.origin(len(tex.text)))]
    if label:
        lines.append(Line(rf"\label{{{equation_label(label.text)}}}", label.origin()))
    return Formula([], tex.span(), Excerpt.of_lines(tex.source, lines), display=True)


def _outermost(tex: str) -> list[re.Match[str]]:
    """Each `&`, row's end and blank line that is outside all braces and environments."""
    found, depth = [], 0
    for mark in STRUCTURE.finditer(tex):
        depth += (mark[0] in (r"\begin", "{")) - (mark[0] in (r"\end", "}"))
        if depth == 0 and (mark[0] in ("&", "\\\\") or mark[0][0] == "\n"):
            found.append(mark)
    return [] if STANDS_ALONE.search(tex) else found
