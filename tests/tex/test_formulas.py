import pytest

from chalkup.tex import katex
from chalkup.tex.mathml import plain_text, read_mathml
from support import TOY, Lesson, block, fault, lesson


@pytest.mark.parametrize(
    ("typed", "place", "message"),
    [
        ("a\nb $x + \\farc{1}{2}$", "2:8", r"did you mean `\frac`"),
        ("> $$\n> x\n> \\nope\n> $$", "3:3", "Undefined control sequence"),
        ("$x^^😀😀😀😀😀😀😀😀😀😀$", "1:3", "Expected group"),
        (r"$\text{a_b}$", "1:9", r"write `\_`"),
        (r"$\ce{H2O}$", "1:2", r"\mathrm{H_2O}"),
        ("$$p = 80 %\n$$", "1:10", r"write `\%`"),
        ("$x^$", "1:3", "Expected group"),
        ("So $\\frac{a}{b} is it.", "1:4", "never closed"),
        ("$$\nx = 1\n\nText.", "1:1", "never closed"),
        ("\\begin{align}\nx", "1:1", "never closed"),
        ("A bare \\frac{a}{b}.", "1:8", "outside any formula"),
        ("$x % y$", "1:4", r"write `\%`"),
        ("$$\n80% + x\n$$", "2:3", r"write `\%`"),
        ("$\\href{javascript:x}{y}$", "1:2", "cannot be used"),
        ("$\\def\\a{\\frac{\\a}{1}} \\a$", "1:2", "uses itself"),
        ("$" + "\\frac{1}{" * 30 + "2" + "}" * 30 + "$", "1:2", "nested past the limit"),
        (r"$\def\a#1{\sqrt{\sqrt{\sqrt{#1}}}}" + r"\a{" * 6 + "}" * 6 + "$", "1:2", "nested past"),
        ("$" + "x+" * 5000 + "x$", "1:2", "8,000 characters"),
        ("$\\eqref{none}$", "1:2", "no formula on this page has the label"),
        ("$$a \\label{x}$$ $$b \\label{x}$$", "1:21", "used twice"),
        ("$\\val{nope}$", "1:7", "unknown name"),
    ],
)
def test_a_bad_formula_is_located(typed, place, message):
    found = fault(typed)
    assert f"lesson.md:{place}:" in found
    assert message in found


def test_formulas_work_in_a_directives_words():
    keys = ("title: Weight $w_1$", "caption: *So* $x$", "notes: [$y$]", "labels: {fp: $F_1$}")
    page = lesson(TOY + block("cost-table toy", *keys))
    assert page.tex == ["w_1", "y", "x"]
    assert page.texts("svg > title")[1] == "Weight w₁"
    assert "F₁" in page.texts("[role=columnheader]")


def test_a_typed_cell_may_hold_a_formula():
    page = lesson(block("table", r"rows: [{rule: $x_1 \le \val{1 + 1}$, fee: $5}]"))
    assert page.texts("[role=rowheader], [role=cell]") == ["x₁ ≤ 2", "$5"]


def test_every_fault_in_a_formula_is_reported():
    assert len(Lesson(r"$\val{a} + \val{b}$ $1 + 1 = 3, \quad 2 + 2 = 5$").faults) == 4


@pytest.mark.parametrize(
    ("tex", "line"),
    [(r"2\frac{1}{2}", "2 1/2"), (r"\frac{1}{2}x", "(1/2)x"), (r"\sqrt{2}3", "√2 3")],
)
def test_a_formula_on_one_line_keeps_its_value(tex, line):
    assert plain_text(read_mathml(katex.typeset(tex, False))) == line
