import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import TOY, fault, lesson


@pytest.mark.parametrize(
    ("typed", "filled"),
    [
        (r"\val{m}^2", "(-3)^2"),
        (r"\hl{\val{m}}^2", r"\hl{(-3)}^2"),
        (r"5 - \val{m}", "5-(-3)"),
        (r"2 \cdot \val{m}", r"2\cdot(-3)"),
        (r"x\val{m}", "x(-3)"),
        (r"x = \val{m} + 1", "x=-3+1"),
        (r"e^\val{m}", "e^-3"),
        (r"\val{q}^2", r"\left(\frac34\right)^2"),
        (r"2\val{q}", r"2\left(\frac34\right)"),
        (r"\val{n}\val{n}", "12(12)"),
        (r"\val{n}\,\val{n}", r"12\,(12)"),
        (r"\frac\val{n}\val{m}", r"\frac12-3"),
        (r"\frac{\val{m}}{\val{n}}", r"\frac-312"),
        (r"2 \cdot \val{toy[3].working}", r"2\cdot(4\cdot1+1\cdot1)"),
        (r"9 - \val{toy[3].working}", r"9-(4\cdot1+1\cdot1)"),
        (r"\val{toy[3].working} / 5", r"(4\cdot1+1\cdot1)/5"),
        (r"\alpha\val{m}", r"\alpha(-3)"),
        (r"\|x\|\val{m} + |\val{m}|", r"\|x\|(-3)+|-3|"),
        (r"\val{m}²", "(-3)²"),
        (r"\val{n}\frac{1}{2}", r"(12)\frac12"),
        (r"\def\sq#1{#1^2}\sq{\val{m}}", r"\sq(-3)"),
        (r"x \le \val{m}, \val{m}", r"x\le-3,-3"),
        (r"\val{pct(q, 0)}", r"75\%"),
        (r"\text{a \val{q}}", r"\texta$\frac34$"),
    ],
)
def test_a_value_keeps_its_meaning(typed, filled):
    page = lesson(f"---\nlet: {{m: -3, n: 12, q: 3/4}}\n---\n${typed}$\n\n{TOY}")
    assert re.sub(r"[\s{}]", "", page.tex[0]) == re.sub(r"[\s{}]", "", filled)


CONTEXTS = {
    "5 - %s": lambda v: 5 - v,
    "2%s": lambda v: 2 * v,
    r"\frac{1}{2}%s": lambda v: v / 2,
    r"%s\frac{1}{2}": lambda v: v / 2,
    r"|-2|\,%s": lambda v: 2 * v,
    r"\left(1 + 2\right)%s": lambda v: 3 * v,
    r"\sqrt{4}%s": lambda v: 2 * v,
    "%s^2": lambda v: v**2,
    "%s²": lambda v: v**2,
    r"\sq{%s}": lambda v: v**2,
    r"\frac%s2": lambda v: v / 2,
}
WRAPS = ["%s", "{%s}", r"\hl{%s}", r"\mathbf{%s}", r"\textcolor{red}{%s}", r"\same{%s}"]


@given(
    st.sampled_from(list(CONTEXTS)),
    st.sampled_from(WRAPS),
    st.fractions(-20, 20, max_denominator=7).filter(bool),
)
def test_a_value_in_any_context_still_has_its_value(context, wrap, value):
    typed, true = context % ("{%s}" % (wrap % r"\val{v}")), CONTEXTS[context](value)
    claim = rf"{typed} = \frac{{{true.numerator}}}{{{true.denominator}}}"
    page = f"---\nlet: {{v: {value}}}\n---\n${claim}$"
    assert lesson(page, macros={"sq": "#1^2", "same": "#1"}).outline.relations_checked == 1


@pytest.mark.parametrize(
    "typed",
    [
        "$$x = {{ cost }}$$",
        "$x = {{ cost }}$",
        "$x={{cost}}$",
        r"$\frac{{cost}}{2}$",
        "${{ cots }}$",
    ],
)
def test_a_value_in_double_braces_is_refused(typed):
    assert r"\val{co" in fault("---\nlet: {cost: 7}\n---\n" + typed)


def test_double_braces_may_be_tex():
    assert len(lesson("---\nlet: {a: 1, b: 2}\n---\n$\\frac{{a+b}}{2} x^{{2}} + {{y}}$").tex) == 1


@pytest.mark.parametrize("tex", [r"\val{c}^2", r"2 \cdot \val{c}", r"1 - \val{c}", r"\val{c} / 7"])
def test_a_cell_typed_as_a_calculation_keeps_its_meaning(tex):
    table = "```table t\nrows: [{k: a, v: 10 - 3}]\n```\n\n"
    [shown] = lesson(table + "$" + tex.replace("{c}", "{t['a'].v}") + "$").tex
    assert shown.index("(") < shown.index("10") < shown.index("3") < shown.index(")")
