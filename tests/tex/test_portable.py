"""A formula for an LMS has none of the page's macros, and keeps its meaning."""

import pytest

from chalkup.document.nodes import Math
from chalkup.document.walk import find
from chalkup.tex import katex
from chalkup.tex.portable import SPELLINGS, portable, unportable
from support import lesson

FRONT = r"""---
let: {n: 3, share: 1/4}
macros: {cost: '\mathrm{C}(#1)', R: '\rho'}
---
$\newcommand{\twice}[1]{#1 + #1}\let\plus=+$

$$x = y \label{same}$$

"""


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (r"$a < b$", "a < b"),
        (r"$\cost{\val{n}}$", r"\mathrm{C}(3)"),
        (r"$\twice{\alpha} \plus \beta b$", r"\alpha + \alpha +\beta b"),
        (r"$\R \ne \Z$", r"\rho\ne\mathbb{Z}"),
        (r"$\hl{\val{share}}$", r"{\boxed{\frac{1}{4}}}"),
        (r"$\identity{x + x = 2x}$", "x + x = 2x"),
        (r"$\unchecked{1 = 2}$", "1 = 2"),
        (r"$a \overset{\eqref{same}}{=} b$", r"a \overset{{\text{(1)}}}{=} b"),
        (r"$$a = b \label{more}$$", r"a = b \tag{2}"),
        (r"$\def\k{7}\k$", "7"),
        ("$$a % half\n+ b$$", "a + b"),
        (r"$\mbox{5\% of \val{n}}$", r"\text{5$\%$ of $3$}"),
        (r"$\text{\#\& a \textbf{b\_c}}$", r"\text{$\#\&$ a $\textbf{b$\_$c}$}"),
        (r"$\text{a \hl{b}}$", r"\text{a $\boxed{\text{b}}$}"),
        (r"$\begin{dcases}a\end{dcases}$", r"\begin{cases}a\end{cases}"),
    ],
)
def test_what_is_sent(typed, expected):
    last = find(lesson(FRONT + typed).body.content, Math)[-1]
    tex = portable(last.sent or last.tex)
    assert tex == expected
    assert katex.typeset(tex, last.display) and not unportable(tex)


def test_each_spelling_is_of_a_command_that_a_page_can_use():
    assert [name for name in SPELLINGS if not katex.knows(f"\\{name}")] == []


def test_a_command_that_mathjax_lacks_is_found():
    assert unportable(r"\llbracket a \rrbracket") == r"\llbracket"
    assert unportable(r"f \colon A \\red \subset \Pr") is None
