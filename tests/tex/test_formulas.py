import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chalkup.source.faults import Fault
from chalkup.tex import katex
from support import TOY, Lesson, block, fault, lesson


@pytest.mark.parametrize(
    ("typed", "formulas"),
    [
        ("It costs $5 or $10.", []),
        ("From $5-$10, or $5/$6, or US$8 and CA$9.", []),
        ("Pay 4 $ now, 6 $ later and 10$-20$ after.", []),
        ("It was $1,000 and is now $.50, a fall of $999.50.", []),
        ("R$ 10 e R$ 20, or $ 5 - $ 10, $ 15 each.", []),
        ("Cost ($) and price ($) differ.", []),
        ("Set $HOME/$USER and $PATH to taste.", []),
        ("Rated $$ or $$$ by most.", []),
        (r"Escaped \$x\$ and \[1\] and \(see the note\).", []),
        ("它花费$5，而另一个是$10。", []),
        ("A $5 fee for each of $n$ cases.", ["n"]),
        ("Pay $5 + $x$ more, or $5/$n$ each.", ["x", "n"]),
        ("Pay $3 *$k$* times ($m$ in all).", ["k", "m"]),
        ("$2x$, $5$, $-1$, $3.5 + y$ and $1, 2, 3$", ["2x", "5", "-1", "3.5 + y", "1, 2, 3"]),
        ("The $n$th and $k$-th.", ["n", "k"]),
        ("$ a + b $, $ x $ and $y = 1 $.", ["a + b", "x", "y = 1"]),
        (r"10$^2$ and 3$\times$4", ["^2", r"\times"]),
        (r"$\$5 + x$", [r"\$5 + x"]),
        (r"$\text{if $x$ then } y$", [r"\text{if $x$ then } y"]),
        ("$a +\nb$ and $a$$b$", ["a + b", "a", "b"]),
        ("$sin x$ and $TP + FP$", ["sin x", "TP + FP"]),
        (r"\(a\) $`b`$ \[c^2\] $$d$$", ["a", "b", "c^2", "d"]),
        ("# T\n## $a$\n> $b$\n- $c$\n\n[$d$](https://e.org)", ["a", "b", "c", "d"]),
        ('x[^1]\n\n[^1]: $a$\n\n> [!NOTE]\n> $b$\n\n!!! tip "$c$"\n    $d$', ["b", "c", "d", "a"]),
        ("> $$\n> a\n> > b\n> $$", ["a > b"]),
        ("- $$\n  a\n  + b\n  $$", ["a + b"]),
        ("$$\na\n\n= b\n$$", ["a = b"]),
        ("$$a\n- b$$ then $$c\n- d$$", ["a - b", "c - d"]),
        ("| a | b |\n|-|-|\n| $|x|$ | $5 |\n|$6|$7|", ["|x|"]),
        ("<p>$a$ <code>$b$</code></p>\n\n    $c$\n\n``$d$`` <https://e.org/$e$>", ["a"]),
        ("https://e.org/$a$/b and <span title='$c$'>d</span>", []),
        (
            "$x^{{2}}$ and $$\\begin{cases} a \\end{cases}$$",
            ["x^{{2}}", r"\begin{cases} a \end{cases}"],
        ),
    ],
)
def test_finds_formulas_and_only_formulas(typed, formulas):
    assert lesson(typed).tex == formulas


def test_a_price_may_be_a_value():
    assert (
        lesson("---\nlet: {a: 5}\n---\nPay ${{ a }} or ${{a * 2}}, for $n$.").text
        == "Pay $5 or $10, for ."
    )


@pytest.mark.parametrize(
    ("typed", "place", "message"),
    [
        ("a\nb $x + \\farc{1}{2}$", "2:8", r"did you mean `\frac`"),
        ("> $$\n> x\n> \\nope\n> $$", "3:3", "Undefined control sequence"),
        ("$x^^😀😀😀😀😀😀😀😀😀😀$", "1:3", "Expected group"),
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
        (r"\val{pct(q, 0)}", r"75\%"),
        (r"\text{a \val{q}}", r"\texta$\frac34$"),
    ],
)
def test_a_value_keeps_its_meaning(typed, filled):
    page = lesson(f"---\nlet: {{m: -3, n: 12, q: 3/4}}\n---\n${typed}$\n\n{TOY}")
    assert re.sub(r"[\s{}]", "", page.tex[0]) == re.sub(r"[\s{}]", "", filled)


def test_macros_hold_from_their_definition_and_stay_out_of_the_annotation():
    page = "---\nmacros:\n  \\half: \\frac{#1}{2}\n---\n"
    page += "$\\R$ $\\renewcommand{\\R}{y}$ $\\half{\\R} \\S$"
    compiled = lesson(page, macros={"S": "z"})
    assert compiled.tex == [r"\R", r"\half{\R} \S"]
    assert compiled.texts("mi") == ["R", "y", "z"]
    assert "Undefined" in fault(r"$\later$ $\def\later{x}$")


def test_equations_are_numbered_in_page_order():
    page = lesson(
        "See \\eqref{c}, $\\eqref{a}$ and $x \\ref{own}$.\n\n"
        "\\begin{align}\nx &= y \\label{a} \\\\\n&= z \\\\\n&= w \\label{b}\n\\end{align}\n\n"
        "$$p \\tag{A}\\label{own}$$\n\n```math\nq \\label{c}\n```"
    )
    assert page.text == "See (3), (1) and ."
    assert re.findall(r"\(\w\)", "".join(page.texts(".tag"))) == ["(1)", "(2)", "(A)", "(3)"]
    assert not page.soup.select(".eqn-num")
    assert {"eq-a", "eq-b", "eq-c", "eq-own"} <= set(page.outline.labels)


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


def test_arraystretch_reaches_katex():
    array = r"\begin{array}{c} a \\ b \end{array}"
    stretched = lesson(rf"$$\renewcommand{{\arraystretch}}{{2}} {array}$$").soup.select_one(
        ".katex-html"
    )
    assert stretched != lesson(f"$${array}$$").soup.select_one(".katex-html")


FALSE = r"""
2 + 2 = 5 ; 4\cdot1 + 1\cdot1 = 6 ; \frac{1}{2} + \frac{1}{3} = \frac{2}{5} ; 2^{10} = 1000
\sqrt{16} = 5 ; \sqrt[3]{27} = 9 ; 4! = 25 ; 50\% \times 80 = 45 ; \max(1, 7) = 1 ; \binom{4}{2} = 8
3 < 2 ; 2 \le 1 ; 1 \ne 1 ; 1/2 \ge 2/3 ; 2/3 = 0.68 ; 7/2 = 3 ; 0.1 + 0.2 = 0.4 ; 1/8 = 14\%
x = 2 + 2 = 5 ; 2(3 + 4) = 10 ; -2^2 = 4 ; (1 + 2)^2 = 5 ; 1{,}000 + 1 = 1002 ; 1/3 = 0.34\ldots
t=3 \Rightarrow 1 + 1 = 3 ; 1 + 1 = 2, \quad 2 + 2 = 5. ; \text{total: } 1 + 1 = 3
\hl{1 + 1} = \hl{3} ; \begin{aligned} x &= 2 + 2 \\ &= 5 \end{aligned} ; 1 + 1 = 3 \label{a}
t=3: 4 + 1 = 6 ; \begin{align} x &= 1 + 2 \\ &\quad + 3 \\ &= 7 \end{align} ; \boxed{1 + 1} = 3
0.5 < 0.5 ; \begin{aligned} 1 + 1 &= 2 \\ 2 + 2 &= 5 \end{aligned} ; \left(1 + 1\right) \div 2 = 2
\min\{2,5,8\} = 5 ; \begin{aligned} x &= 2 + 2 && \text{why} \\ &= 5 && \text{so} \end{aligned}
"""
TRUE_OR_UNKNOWN = r"""
2/3 = 0.67 ; 2/3 = 0.66 ; -2/3 = -0.66 ; 1/3 = 33\% ; \sqrt{2} = 1.414 ; \sqrt{2}^2 = 2
1/3 = 0.333\ldots ; 2^{20} = 1.05 \times 10^6 ; 3:4 = 6:8 ; r = 3:4 = 0.75 ; 1,000 + 1 = 1,001
0,5 + 0,5 = 1 ; 0{,}5 = 1/2 ; 1{,}500 = 3/2 ; 1\,000 = 10^3 ; 1\frac{1}{2} = 1.5 ; 0.1(6) = 1/6
0.\overline{3} = 1/3 ; 5!! = 15 ; 5 + 4 \equiv 2 ; 7 \bmod 4 = 3 ; 1 + 1 = 0 \quad (\text{mod } 2)
011 + 1 = 100 ; 2x + 1 = 5 ; x - 2 = 5 ; 1 \text{ km} = 1000 \text{ m} ; 1000 = 1 \quad \text{kg}
90^\circ = 100 ; |-2| = 2 ; \lfloor 7/2 \rfloor = 3 ; [7/2] = 3 ; (1, 2) = 1 ; \sum_{i=1}^{3} 2 = 6
\log 100 = 2 ; \sin 0 + 1 = 1 ; P(1 = 2) = 0 ; 1/0 = 2 ; 1 \stackrel{?}{=} 2 ; 3 \approx 4
\unchecked{1 + 1} = 3 ; x = 1, 2 \le y ; 2,5,8 = 2,5,8 ; 6 \div 2(1 + 2) = 1
\begin{aligned} x &= 1 + 2 \\ &\quad + 3 \\ &= 6 \end{aligned} ; 9^{9^{9^9}} = 1 ; 1 \not< 0
\pm 2 = 2 ; \begin{aligned} a &= 5 \\ -2 &= -2 \end{aligned}
\begin{aligned} a &= 1 & b &= 2 \\ &= 1 & &= 2 \end{aligned} ; \begin{cases} 1 & 1 = 2 \end{cases}
\cancel{2} \cdot 3 = 3 ; 5^{(2)} = 30 ; \max\{1,500, 2\} = 1500 ; 1 = 1 \\ -1 = -1
x = 1 \quad 2 = y ; 2 \cdot 3 \to 7 = 7 ; 0.3333\ldots < 1/3 + 0 ; 4/2/2 = 1
\begin{alignat}{2} 1 &+ 2 &&= 3 \\ 2 &+ 2 &&= 4 \end{alignat} ; 1/3 = 0.33...
"""


def cases(text):
    return re.split(r" ; |\n", text.strip())


@pytest.mark.parametrize("tex", cases(FALSE))
def test_the_check_catches(tex):
    assert "is false: the left side is" in fault(f"$${tex}$$")


@pytest.mark.parametrize("tex", cases(TRUE_OR_UNKNOWN))
def test_the_check_leaves_alone(tex):
    assert len(lesson(f"$${tex}$$").tex) == 1


def test_the_check_sees_through_macros_and_values_and_can_be_turned_off():
    page = "let: {a: 2}\nmacros: {two: 1 + 1}\n---\n$\\two + \\val{a} = 5$"
    assert "the left side is 4 and the right side is 5" in fault("---\n" + page)
    assert lesson("---\ncheck-arithmetic: false\n" + page).outline.relations_checked == 0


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


@given(TEX)
def test_any_formula_is_typeset_or_located(tex):
    page = Lesson(f"a\n\n```math\n{tex}\n```\n")
    assert [found.place.line for found in page.faults] in ([], [4])
    assert page.faults or page.tex or not tex.strip()
