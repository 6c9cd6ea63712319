"""Quarto's and MyST's spellings of what chalkup has."""

import pytest

from support import Lesson, fault, lesson

SQUARE = {"a.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>'}
TABLE = "|a|b|\n|-|-|\n|1|2|\n"


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("::: {.callout-note}\nA *b*.\n:::", "!!! note\n    A *b*."),
        ("Text\n:::callout-tip\n## My $x$\nA\n:::\nEnd", 'Text\n!!! tip "My $x$"\n    A\n\nEnd'),
        ("::: {.callout-caution title='T' collapse=true}\nA\n:::", '??? caution "T"\n    A'),
        (':::: {.callout-tip collapse="false"} ::::\nA\n:::', "???+ tip\n    A"),
        ("::: warning Take care\nA\n:::", '!!! warning "Take care"\n    A'),
        ("::: {#thm-x}\n\n## Bayes\n\nA\n:::", '!!! theorem "Bayes" {#thm-x}\n    A'),
        ('::: {#def-r name="Recall"}\nA\n:::', '!!! definition "Recall" {#def-r}\n    A'),
        ("::: {.lemma #x}\nA\n:::", "!!! lemma {#x}\n    A"),
        ("::: proof\n- A\n:::", "!!! proof\n    - A"),
        (
            "::: callout-note\n::: callout-tip\nA\n:::\nB\n:::\nC",
            "!!! note\n    !!! tip\n        A\n\n    B\n\nC",
        ),
        ("::: callout-note\n```\n:::\n```\n:::", "!!! note\n    ```\n    :::\n    ```"),
        ("1. A\n\n   ::: callout-tip\n   B\n   :::\n2. C", "1. A\n\n   !!! tip\n       B\n2. C"),
        ("::: proof\n- ::: proof\n  A\n  :::\n:::", "!!! proof\n    - !!! proof\n          A"),
        ("> ::: proof\n> A\n> :::", "> !!! proof\n>     A"),
        (
            "::: proof\nA[^n] [b]\n\n[^n]: N\n:::\n[b]: //e",
            "!!! proof\n    A[^n] [b](//e)\n\n[^n]: N",
        ),
        ("```{note}\nA *b*.\n```", "!!! note\n    A *b*."),
        ("```{note} All on one line.\n```", "!!! note\n    All on one line."),
        (
            "```{note} It starts here\nand goes on.\n```",
            "!!! note\n    It starts here\n    and goes on.",
        ),
        (":::{tip} A title\nText.\n:::", '!!! tip "A title"\n    Text.'),
        ("```{admonition} T\n:class: warning dropdown\n\nA\n```", '??? warning "T"\n    A'),
        ("```{dropdown} T\n---\nopen:\n---\nA\n```", '???+ note "T"\n    A'),
        ("````{note}\n```{tip}\nA\n```\n````", "!!! note\n    !!! tip\n        A"),
        ("```{prf:theorem} Bayes\n:label: x\n\nA\n```", '!!! theorem "Bayes" {#x}\n    A'),
        (":::{prf:proof}\nA\n:::", "!!! proof\n    A"),
        (
            "```{exercise-start}\n:label: x\n```\nA\n```{exercise-end}\n```\nB",
            "!!! exercise {#x}\n    A\n\nB",
        ),
        ("```{code-block} python\n:linenos:\n\nx = 1\n```", "```python\nx = 1\n```"),
        ("```{list-table}\n* - a\n  - b\n* - 1\n  - 2\n```", TABLE),
        ("(x)=\n## Rates\n[a](x) [b](tel:1)", "## Rates {#x}\n[a](#x) [b](tel:1)"),
        ("(sec:x)=\n## Rates\n[](sec:x)", "## Rates {#sec:x}\n[](#sec:x)"),
        ("## Rates {#x .unnumbered}\n## More {-}", "## Rates {#x}\n## More"),
        ("So {math}`x^2` holds", "So $x^2$ holds"),
        (
            "```{figure} a.svg\n:name: x\n:width: 50%\n\nA square\n```",
            "![A square](a.svg){#x width=50%}",
        ),
    ],
)
def test_both_spellings_give_one_page(theirs, ours):
    assert lesson(theirs, SQUARE).html.replace("\n", "") == lesson(ours, SQUARE).html.replace(
        "\n", ""
    )


@pytest.mark.parametrize(
    "formula",
    [
        "$$c = a$$ {#eq-total}",
        "$$\nc = a % why\n$$\n{#eq-total}",
        "$$c = a$$ (total)",
        "```math\n:label: total\nc = a\n```",
        "$$\n\\begin{align} c &= a \\\\ &= b \\end{align}\n$$ (eq-total)",
        "```{math}\n:label: total\nc &= a \\\\\n  &= b\n\nd &= e\n```",
        "```{math} c = a\n---\nlabel: total\n---\n```",
        ":::{math}\n:label: eq-total\n:nowrap:\n\nc = \\mbox{all}\n:::",
    ],
)
def test_equation_labels(formula):
    references = "@eq-total (@eq-total) [-@eq-total] {eq}`total` {numref}`total` \\eqref{total}"
    page = lesson(f"$$z \\label{{first}}$$\n\n{formula}\n\n{references}")
    assert page.text == " ".join(["(2)"] * 6)
    assert {link["href"] for link in page.soup.select("p > a")} == {"#eq-total"}


@pytest.mark.parametrize("words", ["(3)", "(2.1)", "(ii)", "(approximately)", "(by parts)"])
def test_words_after_a_formula_are_no_label_outside_myst(words):
    assert lesson(f"$$c = a$$ {words}").text == words


def test_references():
    page = lesson(
        "## Rates {#sec-r}\n\n![A](a.svg){#fig-a}\n\n"
        "::: {#fig-b}\n![](a.svg)\n\n![](a.svg)\n\nBoth\n:::\n\n"
        f"{TABLE}\n: Prices {{#tbl-p}}\n\n:::{{table}} Costs\n:name: my costs\n{TABLE}:::\n\n"
        "::: {#exm-e}\nA\n:::\n\n"
        "@sec-r; @Fig-a's, [@fig-b; @tbl-p]. {numref}`Table %s <my costs>` {prf:ref}`exm-e` "
        "{ref}`there <sec-r>` {ref}`sec-r` 见@fig-a所示",
        SQUARE,
    )
    assert page.texts("p")[-1] == (
        "Rates; Figure 1's, Figure 2, Table 1. Table 2 Example 1 there Rates 见Figure 1所示"
    )
    assert page.texts("figcaption")[1:] == ["Figure 2. Both", "Table 1. Prices", "Table 2. Costs"]


@pytest.mark.parametrize("source", [f"{TABLE}: Prices", f": Prices\n\n{TABLE}"])
def test_a_caption_on_either_side_of_a_table(source):
    page = lesson(source)
    assert (page.texts("figcaption"), page.texts("td")) == (["Prices"], ["1", "2"])


def test_labels_hold_across_the_site(site):
    site.write(
        {
            "a.md": "# Odds\n\n::: {#thm-x}\n$$\na = b\n$$ (total)\n:::",
            "lesson.md": "@thm-x {eq}`total` {doc}`a` {doc}`this </a>`",
        }
    ).build("--strict")
    links = [link["href"] for link in site.article().select("p > a")]
    assert links == ["a.html#thm-x", "a.html#eq-total", "a.html", "a.html"]


def test_a_statement_without_a_number_still_says_what_it_is():
    assert lesson("```{prf:lemma} Zorn\nA\n```").text == "Lemma (Zorn) A"


@pytest.mark.parametrize(
    ("source", "place"),
    [
        ("A\n\nSee @fig-none.", "3:5"),
        ("::: callout-note\n> ```{math}\n> :label: a\n> 1 + 1 = 3\n> ```\n:::", "4:3"),
        ("$$a$$ {#eq-a}\n\n$$b$$ {#eq-a}", "3:"),
        ("::: {.callout-note title='{{ no }}'}\n:::", "1:30"),
        ("::: proof\n" * 60 + ":::\n" * 60, ""),
        ("```{exercise}\nask: Why?\nanswer: 4\n```", "1:4"),
    ],
)
def test_errors_keep_their_place(source, place):
    assert f"lesson.md:{place}" in (told := fault(source)) and ": error: " in told


def test_a_block_holds_directives_and_values():
    exercise = "```exercise\nask: Is {{ n }}?\nanswer: n\n```"
    page = lesson(f"---\nlet: {{n: 2}}\n---\n::: callout-tip\n{exercise}\n:::")
    assert page.texts(".admonition .ask") == ["Is 2?"]


def test_a_cell_keeps_its_figures_number():
    page = Lesson('```{r}\n#| label: fig-a\n#| fig-cap: "Cars"\nplot(cars)\n```\n\n@fig-a')
    assert [found.severity for found in page.faults] == ["warning"]
    assert (page.texts("figure"), page.text) == (["plot(cars) Figure 1. Cars"], "Figure 1")
