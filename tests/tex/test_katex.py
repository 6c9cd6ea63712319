import pykatex
from hypothesis import given
from hypothesis import strategies as st

from chalkup.source.faults import Fault
from chalkup.tex import katex
from support import Lesson

ATOMS = st.one_of(
    st.integers(0, 10**6).map(str),
    st.integers(0, 9).map(str),
    st.sampled_from(
        r"x + - = . , ' ^ _ ! ( ) \cdot \quad \% {,} \frac \sqrt \, \\ \min 7319".split()
    ),
    st.just(" "),
)
WRAPS = r"""
    {%s} \frac{%s}{7} \sqrt{%s} \sqrt[%s]{2} {%s}^2 x_{%s} \text{%s} \left(%s\right) \mathit{%s}
""".split()
TEX = st.recursive(
    st.lists(ATOMS, min_size=1, max_size=5).map("".join),
    lambda part: st.tuples(st.sampled_from(WRAPS), part, part).map(lambda t: t[0] % t[1] + t[2]),
    max_leaves=5,
)


def outcome(typeset, tex, display):
    try:
        return typeset(tex, display)
    except Fault as refusal:
        return refusal.message


@given(TEX, st.booleans())
def test_a_shared_layout_is_exactly_what_katex_gives(tex, display):
    for _ in range(katex.SIGHTINGS_BEFORE_SHARING + 1):
        shared = outcome(katex.typeset, tex, display)
    assert shared == outcome(katex.typeset_directly, tex, display)


LEFTS = r"""
    x P(A) \text{a=b} \frac{a}{b} \hat x^ \left( a: \sum_i \alpha\dots -1. \mathbf \sin < \not
    \bf a\over a+ \displaystyle \\ \, { } \right) \sqrt[ \color{red} \tag{1} \
""".split()


@given(
    st.lists(st.sampled_from(LEFTS), min_size=1, max_size=3).map(" ".join),
    st.sampled_from(["12", " -3", "(4", r"\frac{10}{21}", r"\dfrac{10}{2}", "", r"\, 7", "7^2"]),
    st.one_of(st.just(""), TEX),
    st.booleans(),
)
def test_two_sides_joined_are_exactly_what_katex_gives(left, start, rest, display):
    for _ in range(katex.SIGHTINGS_BEFORE_SHARING):
        outcome(katex.typeset, start.strip() + rest, display)
    tex = f"{left} ={start}{rest}"
    assert outcome(katex.typeset, tex, display) == outcome(katex.typeset_directly, tex, display)


def test_equations_that_differ_on_the_left_share_the_layout_on_the_right(monkeypatch):
    calls, render = [], pykatex.renderToString
    monkeypatch.setattr(pykatex, "renderToString", lambda t, **k: calls.append(t) or render(t, **k))
    for number, name in enumerate("abcdef", 10):
        assert f"<mn>{number}</mn>" in katex.typeset(rf"{name}_q = \frac{{{number}}}{{99}}!", True)
    assert calls[-3:] == ["d_q =", "e_q =", "f_q ="]


@given(TEX)
def test_any_formula_is_typeset_or_located(tex):
    page = Lesson(f"a\n\n```math\n{tex}\n```\n")
    assert [found.place.line for found in page.faults] in ([], [4])
    assert page.faults or page.tex or not tex.strip()


def test_formulas_that_differ_only_in_numbers_share_a_layout(monkeypatch):
    calls, render = [], pykatex.renderToString
    monkeypatch.setattr(pykatex, "renderToString", lambda t, **k: calls.append(t) or render(t, **k))
    for number in range(10, 40):
        assert f"<mn>{number}</mn>" in katex.typeset(rf"shared \cdot {number}", False)
    assert len(calls) == katex.SIGHTINGS_BEFORE_SHARING + 1
