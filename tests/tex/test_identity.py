import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import Lesson, fault, lesson

TRUE = r"""
\begin{aligned} &a - b = -(b - a) \\ &-a + b = b - a \end{aligned} ; 2^{a+b} = 2^a 2^b
\sqrt{a^2 b^2} = ab \quad (a > 0, b > 0) ; \sum_{k=0}^n \binom{n}{k} p^k (1-p)^{n-k} = 1
\frac{2PR}{P+R} = \frac{2}{1/P + 1/R} ; (a+b)^2 = a^2 + 2ab + b^2 ; AB = BA ; \sqrt{x^2} = |x|
\frac{TP^2}{TP} = TP ; \frac{\text{hits}}{\mathrm{all}} \cdot \mathrm{all} = \text{hits}
(x_1 - \hat\mu)^2 = x_1^2 - 2x_1\hat\mu + \hat\mu^2 ; \log(ab) = \log a + \log b ; \ln e^x = x
\log_2 x = \ln x / \ln 2 ; \sin^2\theta + \cos^2\theta = 1 ; \binom{n}{k} = \frac{n!}{k!(n-k)!}
\sum_{i=1}^n i = \frac{n(n+1)}{2} ; |a + b| \le |a| + |b| ; \frac{x^2 - 1}{x - 1} = x + 1
\sqrt{ab} \le \frac{a+b}{2}, \quad a, b \ge 0 ; x + 1/x \ge 2 \quad (x > 0) ; a(b+c) = a(c+b)
p^2 < p \text{ for } 0 < p < 1 ; p + q = 1 \quad \text{where } q = 1 - p ; \sqrt[3]{x^3} = x
(-1)^{2n} = 1, \quad n \in \mathbb{Z} ; 1 - \frac{1}{1 + e^{-z}} = \frac{1}{1 + e^z}
\begin{aligned} F &= 2(a + b) \\ &= 2a + 2b && \text{(expand)} \\ &= 2b + 2a. \end{aligned}
a + a = 2a = \unchecked{\int b} ; \frac{\cancel{a}b}{\cancel{a}} = b ; a + a \equiv 2a
\sqrt{p^2}=p \quad p\in[0,1] ; p^2 < p \text{ for } p \in (0, 1) ; \log(x^2) = 2\log|x|
\log(x^2)=2\log x \quad x \in (0, \infty) ; |ab| = ab, \quad a, b \in [0, 0.5]
\sum_{i=1}^3 x_i = x_1 + x_2 + x_3
\sum_{i=1}^n (a x_i + y_i) = a\sum_{k=1}^n x_k + \sum_{i=1}^n y_i
\sum_{i=1}^n (x_i - \bar x) = 0 \text{ where } \bar x = \frac1n \sum_{i=1}^n x_i
"""
FALSE = r"""
(a+b)^2 = a^2 + b^2 ; TP \cdot FN = FP \cdot TN ; \sqrt{x^2} = x ; x_1 = x_2 ; a = b ; x^2 > 0
\log(a + b) = \log a + \log b ; x \le x^2 ; |x - 100| = 100 - x ; \frac{x}{3} = 0.333x ; 1 = 2
\sqrt{ab} \le \frac{a+b}{2} ; a + b = b + a, \quad x \le x^2 ; \binom{n}{2} = \frac{n^2}{2}
\begin{aligned} a + a &= 2a \\ b + b &= 3b \end{aligned} ; x + 10^{-30} = x
\log(x^2)=2\log x ; (\sqrt{x})^2 = x ; p^2 < p \quad p \in [0, 1] ; \sum_{i=1}^3 x_i = x_1 + x_2
\sum_{i=1}^n x_i^2 = \left(\sum_{i=1}^n x_i\right)^2 ; \sum_{i=1}^3 x_i = \sum_{i=1}^3 y_i
"""
UNREADABLE = r"""
x = x \quad (x + x = 3x) ; x = x \quad (x + 1) ; a = a \\ x \le y
\int x = \frac{x^2}{2} ; f(x + y) = f(x) + f(y) ; a + b ; x \approx x ; 1/2x = x/2
a = ; 2 \pm x = x
\mathbf{A}\mathbf{B} = \mathbf{B}\mathbf{A} ; \sum_{i=1}^n x_i = n x_i ; \frac{1}{x - x} = 1
a + a = 2a \\ \int b ; \begin{pmatrix} a \end{pmatrix} = a ; a + n = a \pmod n
"""


def cases(text):
    return re.split(r" ; |\n", text.strip())


@pytest.mark.parametrize("tex", cases(TRUE))
def test_a_true_identity_passes(tex):
    assert lesson(rf"$$\identity{{{tex}}}$$").outline.relations_checked


@pytest.mark.parametrize("tex", cases(FALSE))
def test_a_false_identity_fails(tex):
    assert "identity is false" in fault(rf"$$\identity{{{tex}}}$$")


@pytest.mark.parametrize("tex", cases(UNREADABLE))
def test_an_identity_that_cannot_be_checked_fails(tex):
    assert "identity" in fault(rf"$$\identity{{{tex}}}$$").partition("\n")[0]


def test_a_false_step_is_named_with_a_counterexample():
    steps = r"(a+b)^2 &= (a+b)(a+b) \\ &= a^2 + b^2"
    page = rf"\begin{{align}}\identity{{{steps}}} \label{{x}}\end{{align}}"
    found = fault("---\ncheck-arithmetic: false\n---\n" + page)
    assert "step 2 of this identity is false: at a = 2, b = 3, the left side is 25" in found


@given(st.lists(st.integers(1, 9), min_size=4, max_size=4), st.integers(0, 3))
def test_an_expanded_product_holds_only_with_the_right_coefficients(numbers, wrong):
    a, b, c, d = numbers
    x, xy, y = (n + (wrong == i) for i, n in enumerate((a * c, a * d + b * c, b * d)))
    page = Lesson(rf"$\identity{{({a}x + {b}y)({c}x + {d}y) = {x}x^2 + {xy}xy + {y}y^2}}$")
    assert bool(page.faults) == (wrong < 3)
