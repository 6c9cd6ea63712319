import pytest

from support import lesson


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
        ("Type =SUM($A$1:$A$9), =$A$1*$B$2 or =IF($A1>0,$B1,0).", []),
        ("In R, df$a+df$b, df$my_col <- df$b, and df$my_col for $n$.", ["n"]),
        ("H$_2$O, $F1$ and ${{x}^2}$", ["_2", "F1", "{{x}^2}"]),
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
