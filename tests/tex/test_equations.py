import re

from support import lesson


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


def test_a_reference_reads_as_its_tag_does():
    page = lesson(r"$$x \tag{$\ast$}\label{a}$$" + "\n\nSee \\eqref{a} and $y \\eqref{a}$.")
    assert page.text == "See (∗) and ."


def test_a_row_with_cases_keeps_its_own_tag():
    row = r"x \label{a} &= \begin{cases} 1 \\ 2 \end{cases} \tag{A}"
    page = lesson(
        rf"\begin{{align}}{row} \\ y \label{{b}}\end{{align}}" + "\n\n\\eqref{a} \\eqref{b}"
    )
    assert page.text == "(A) (1)"


def test_the_rows_of_an_identity_are_numbered():
    rows = r"\identity{a + a &= 2a \label{a} \\ &= 3a - a \label{b}}"
    assert lesson(rf"\begin{{align}}{rows}\end{{align}} \eqref{{b}}").text == "(2)"


def test_a_matrix_in_eqnarray_keeps_its_columns():
    page = lesson(r"\begin{eqnarray}A &=& \begin{matrix}a & \pi & c\end{matrix}\end{eqnarray}")
    assert page.texts("mtable mtable mtd") == ["a", "π", "c"]
