import pykatex
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from chalkup.tex import katex
from support import Lesson, fault, lesson


def test_macros_hold_from_their_definition_and_stay_out_of_the_annotation():
    page = "---\nmacros:\n  \\half: \\frac{#1}{2}\n---\n"
    page += "$\\R$ $\\renewcommand{\\R}{y}$ $\\half{\\R} \\S$"
    compiled = lesson(page, macros={"S": "z"})
    assert compiled.tex == [r"\R", r"\half{\R} \S"]
    assert compiled.texts("mi") == ["R", "y", "z"]
    assert "Undefined" in fault(r"$\later$ $\def\later{x}$")


def test_arraystretch_reaches_katex():
    array = r"\begin{array}{c} a \\ b \end{array}"
    stretched = lesson(rf"$$\renewcommand{{\arraystretch}}{{2}} {array}$$").soup.select_one(
        ".katex-html"
    )
    assert stretched != lesson(f"$${array}$$").soup.select_one(".katex-html")


PIECES = st.sampled_from(
    r"""
    \x \y \pi \phi \f{\x} \f\y \def\x{a} \def\x{b\pi} \def\y{\x\x} \gdef\x{c} \gdef\y{d} \def\pi{p}
    \let\y\x \let\x=\phi \let\phi\pi \global\let\pi\phi \edef\y{\x} \xdef\x{e\y} \def\f#1{#1#1}
    \providecommand{\pi}{q} \providecommand{\x}{r} \renewcommand{\y}{s} \def\f#1{\gdef\y{#1}}
    """.split()
)
GROUPS = ["{%s}", r"\frac{%s}{1}", r"\begin{matrix}%s&\x\end{matrix}", r"\left(%s\right)"]
FORMULAS = st.recursive(
    st.lists(PIECES, min_size=1, max_size=4).map(" ".join),
    lambda part: st.tuples(st.sampled_from(GROUPS), part, part).map(lambda t: t[0] % t[1] + t[2]),
    max_leaves=3,
)


@given(st.lists(FORMULAS, min_size=1, max_size=4))
def test_a_pages_macros_mean_what_they_would_in_one_run_of_katex(formulas):
    formulas = [r"\def\x{u}\def\y{v}\def\f#1{w#1}", *formulas]
    page = Lesson("\n\n".join(f"$${formula}$$" for formula in formulas))
    try:
        html = pykatex.renderToString(" ".join(formulas), displayMode=True, throwOnError=True)
    except pykatex.ParseError:
        assert page.faults
    else:
        assert not page.faults
        assert page.texts("mi") == [mi.text for mi in BeautifulSoup(html, "html.parser")("mi")]


def test_a_macro_that_multiplies_itself_is_refused_before_katex_sees_it(monkeypatch):
    monkeypatch.delattr(katex, "typeset")
    assert "past the limit" in fault(r"$\def\a#1{" + "#1" * 30 + r"}\a{\a{\a{\a{x}}}}$")


def test_a_definition_that_ended_with_its_group_says_so():
    assert r"use `\gdef`" in fault(r"${\def\x{a}\x}$ $\x$")
