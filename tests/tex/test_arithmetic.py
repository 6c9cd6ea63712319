import re
from random import Random

import pytest

from support import fault, lesson

FALSE = r"""
\text{the base rate is } 2 + 2 = 5 ; \text{model cost } 2 + 2 = 5 ; 2^3 3^2 = 36
2 + 2 = 5 ; 4\cdot1 + 1\cdot1 = 6 ; \frac{1}{2} + \frac{1}{3} = \frac{2}{5} ; 2^{10} = 1000
\sqrt{16} = 5 ; \sqrt[3]{27} = 9 ; 4! = 25 ; 50\% \times 80 = 45 ; \max(1, 7) = 1 ; \binom{4}{2} = 8
3 < 2 ; 2 \le 1 ; 1 \ne 1 ; 1/2 \ge 2/3 ; 2/3 = 0.68 ; 7/2 = 3 ; 0.1 + 0.2 = 0.4 ; 1/8 = 14\%
x = 2 + 2 = 5 ; 2(3 + 4) = 10 ; -2^2 = 4 ; (1 + 2)^2 = 5 ; 1{,}000 + 1 = 1002 ; 1/3 = 0.34\ldots
t=3 \Rightarrow 1 + 1 = 3 ; 1 + 1 = 2, \quad 2 + 2 = 5. ; \text{total: } 1 + 1 = 3
\hl{1 + 1} = \hl{3} ; \begin{aligned} x &= 2 + 2 \\ &= 5 \end{aligned} ; 1 + 1 = 3 \label{a}
t=3: 4 + 1 = 6 ; \begin{align} x &= 1 + 2 \\ &\quad + 3 \\ &= 7 \end{align} ; \boxed{1 + 1} = 3
0.5 < 0.5 ; \begin{aligned} 1 + 1 &= 2 \\ 2 + 2 &= 5 \end{aligned} ; \left(1 + 1\right) \div 2 = 2
\min\{2,5,8\} = 5 ; \begin{aligned} x &= 2 + 2 && \text{why} \\ &= 5 && \text{so} \end{aligned}
\text{model cost} = 4 \cdot 1 + 1 = 6 ; \text{binary loss} = 1 + 1 = 3 ; 0.2(10) + 0.8(5) = 7
2(3) = 5 ; \mathbf{2} + \boldsymbol{2} = \textbf{5} ; 1{,}500 = 3/2 ; 1\,200 + 1 = 1\,202
\text{cost} = 1,200 + 1,300 = 2,600 ; 17 = 3 \pmod 5 ; 2 + 2 = 5 \quad \text{(by addition)}
4 + 1 = 6 \text{ dollars} ; \$4 + \$1 = \$6 ; 1\frac{1}{2} + 1 = 3 ; \log_2 8 = 4 ; |-2| = -2
\frac{30}{120}=0.5\text{ of the class} ; 12\cdot3=360\text{ students} ; 12\cdot3=360\text{ minutes}
12\cdot3\text{ students}=360
2+2=\underline{5} ; 2+2\overset{(1)}{=}5 ; 3 \stackrel{\text{by (2)}}{\le} 2 ; 2[3 + 4] = 15
\left\{2+3\right\}\cdot2=11 ; \frac13=0.\overline{6} ; \frac16=0.1\overline{7} ; \frac13=0.\dot{6}
2 + 2 < 3 \text{ students} ; 5 = 2 + 2 \text{ cats} ; 2\text{ cats} + 2\text{ cats} = 5\text{ cats}
"""
TRUE_OR_UNKNOWN = r"""
\text{half of } 4 + 6 = 8 ; \begin{array}{cc} 1 & -2 = -2 \end{array}
0.999\ldots = 1 ; 17 = 2 \pmod{5} ; 1 + 1 = 10 \quad \text{(binary)} ; 2 \cdot 60 = 2 \text{ hours}
5 \text{ and } 3 = 8 ; 100+100=200,300+1=301 ; (12,18) = 6 ; \text{mod 7: } 5 + 4 = 2
\begin{aligned} &5 - 3 = 2 \\ &-5 + 3 = -2 \end{aligned} ; 1 + 1 = 0 \pmod p
2/3 = 0.67 ; 2/3 = 0.66 ; -2/3 = -0.66 ; 1/3 = 33\% ; \sqrt{2} = 1.414 ; \sqrt{2}^2 = 2
1/3 = 0.333\ldots ; 2^{20} = 1.05 \times 10^6 ; 3:4 = 6:8 ; r = 3:4 = 0.75 ; 1,000 + 1 = 1,001
0,5 + 0,5 = 1 ; 0{,}5 = 1/2 ; 1\,000 = 10^3 ; 1\frac{1}{2} = 1.5 ; 0.1(6) = 1/6
0.\overline{3} = 1/3 ; 5!! = 15 ; 5 + 4 \equiv 2 ; 7 \bmod 4 = 3 ; 1 + 1 = 0 \quad (\text{mod } 2)
011 + 1 = 100 ; 2x + 1 = 5 ; x - 2 = 5 ; 1 \text{ km} = 1000 \text{ m} ; 1000 = 1 \quad \text{kg}
90^\circ = 100 ; |-2| = 2 ; \lfloor 7/2 \rfloor = 3 ; [7/2] = 3 ; (1, 2) = 1 ; \sum_{i=1}^{3} 2 = 6
\log 100 = 2 ; \sin 0 + 1 = 1 ; P(1 = 2) = 0 ; 1 \stackrel{?}{=} 2 ; 3 \approx 4
\unchecked{1 + 1} = 3 ; x = 1, 2 \le y ; 2,5,8 = 2,5,8 ; 6 \div 2(1 + 2) = 1
\begin{aligned} x &= 1 + 2 \\ &\quad + 3 \\ &= 6 \end{aligned} ; 9^{9^{9^9}} = 1 ; 1 \not< 0
\pm 2 = 2 ; \begin{aligned} a &= 5 \\ -2 &= -2 \end{aligned}
\begin{aligned} a &= 1 & b &= 2 \\ &= 1 & &= 2 \end{aligned} ; \begin{cases} 1 & 1 = 2 \end{cases}
\cancel{2} \cdot 3 = 3 ; 5^{(2)} = 30 ; \max\{1,500, 2\} = 1500 ; 1 = 1 \\ -1 = -1
x = 1 \quad 2 = y ; 2 \cdot 3 \to 7 = 7 ; 0.3333\ldots < 1/3 + 0 ; 4/2/2 = 1
\begin{alignat}{2} 1 &+ 2 &&= 3 \\ 2 &+ 2 &&= 4 \end{alignat} ; 1/3 = 0.33...
\frac{1-1}{1-1} = \frac{0}{0} ; \frac{5}{0} \ne 0 ; \frac{1}{0} = \infty ; \{3.5\} + 1 = 1.5
\frac14 = 25 \text{ percent} ; 10/3 = 4 \text{ buses} ; 3 \text{ boxes} = 36 \text{ eggs}
25\% \text{ of them} = 30 ; 30 = 25\% \text{ of them} ; 100/10 = 36 \text{ km/h} ; \{1\} \ne \{1\}
50 \cdot 2 = 1.67 \text{ hours} ; 1500 \cdot 2000 = 3 \text{ million} ; 9 = 3 \text{ squared}
\frac16=0.1\overline{6} ; \frac17=0.\overline{142857} ; 0{,}\overline{3} = 1/3 ; 0.\overline{9} = 1
\overline{3} + \overline{4} = \overline{2} ; 5 + 4 \overset{\text{mod } 7}{=} 2 ; 1 \overset{!}{=} 2
\frac{41}{333} = 0.\dot{1}2\dot{3} ; 1 \text{ km} + 500 \text{ m} = 1.5 \text{ km}
"""


def cases(text):
    return re.split(r" ; |\n", text.strip())


@pytest.mark.parametrize("tex", cases(FALSE))
def test_the_check_catches(tex):
    assert "is false: the left side is" in fault(f"$${tex}$$")


@pytest.mark.parametrize("tex", cases(TRUE_OR_UNKNOWN))
def test_the_check_leaves_alone(tex):
    assert len(lesson(f"$${tex}$$").tex) == 1


def test_a_division_by_zero_equals_no_number():
    assert "the left side divides by zero" in fault(r"$\frac{5}{0}=0$")


def test_the_check_sees_through_macros_and_values_and_can_be_turned_off():
    page = "let: {a: 2}\nmacros: {two: 1 + 1}\n---\n$\\two + \\val{a} = 5$"
    assert "the left side is 4 and the right side is 5" in fault("---\n" + page)
    assert lesson("---\ncheck-arithmetic: false\n" + page).outline.relations_checked == 0


@pytest.mark.parametrize(
    ("language", "true", "false"),
    [
        ("de", "1{,}200 + 1 = 2{,}2", "1{,}200 + 1 = 1201"),
        ("de", "1.200 + 0,5 = 1.200,5", r"1.200 \cdot 2 = 2{,}4"),
        ("fr", r"1\,200 + 0{,}5 = 1\,200{,}5", "0,5 + 0,5 = 2"),
        ("en-IN", "1{,}00{,}000 = 10^5", "1{,}00{,}000 = 10^6"),
        ("de-CH", "1'200.5 + 1 = 1'201.5", "1'200 + 1 = 1'202"),
    ],
)
def test_numbers_are_read_as_the_language_writes_them(language, true, false):
    front = f"---\nlanguage: {language}\n---\n"
    assert lesson(f"{front}$${true}$$").outline.relations_checked == 1
    assert "is false" in fault(f"{front}$${false}$$")


ENVIRONMENTS = {
    "equation": "LEFT = RIGHT",
    "align": r"x &= LEFT && \text{why} \\ &= RIGHT",
    "align*": r"x &= y & LEFT &= RIGHT",
    "aligned": r"x &= y & z &= LEFT \\ &= w & &= RIGHT",
    "alignat": "{2} LEFT &= RIGHT & x &= y",
    "split": r"LEFT \\ &= RIGHT",
    "gather": r"1 + 1 = 2 \\ LEFT = RIGHT",
    "gathered": r"LEFT = RIGHT \\ 2 + 2 = 4",
    "multline": r"LEFT \\ = RIGHT",
    "eqnarray": r"x &=& LEFT \\ &=& RIGHT",
    "array": r"{lcll} x &=& LEFT \\ &=& RIGHT & \text{why}",
    "cases": r"LEFT = RIGHT & \text{if } 1 > 2 \\ x & 1 > 2",
    "pmatrix": r"LEFT = RIGHT & x = y",
}


@pytest.mark.parametrize("name", ENVIRONMENTS)
def test_every_environment_is_checked(name):
    random = Random(name)
    for _ in range(12):
        a, b, c = (random.randint(-99, 99) for _ in range(3))
        product = f"{a} + {abs(b)}({c})", a + abs(b) * c
        left, true = random.choice([product, (rf"{a} \cdot ({b}) - {abs(c)}", a * b - abs(c))])
        page = rf"$$\begin{{{name}}}{ENVIRONMENTS[name]}\end{{{name}}}$$".replace("LEFT", left)
        assert lesson(page.replace("RIGHT", str(true))).outline.relations_checked
        assert "is false" in fault(page.replace("RIGHT", str(true + random.randint(1, 9))))
