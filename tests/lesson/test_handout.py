"""No answer is in a handout or in the search index, and both copies number alike."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import TOY, block, fault, lesson


def exercise(solution, *more):
    lines = (f"  {line}" for line in solution.splitlines())
    return block("exercise", "ask: How many?", "answer: 1", "solution: |", *lines, *more)


def everything(page):
    return repr((page.html, page.body.passages, page.body.states, page.outline.links))


SECRETS = [
    "quokka",
    "## Quokka\n\nquokka",
    "### A\n\nquokka",
    "See.[^a]\n\n[^a]: quokka",
    "See.[^secret]",
    "[a](https://quokka.example)",
    "</form> quokka",
    "$\\text{quokka}$",
    '??? note "quokka"\n    quokka',
    "~~~table\nrows: [{quokka: 1}]\n~~~",
]
AROUND = ["", "## Step\n\n", "<details><summary>Try</summary>\n", "<div>\n", "Text\n"]
SLIDER = "---\nlet: {n: 1}\n---\n{{ n }}\n\n" + block("explore", "n: {from: 1, to: 2}")


@given(st.lists(st.sampled_from(SECRETS), min_size=1, unique=True), st.sampled_from(AROUND))
def test_nothing_of_a_solution_is_searched_or_handed_out(parts, before):
    source = SLIDER + before + exercise("\n\n".join(parts)) + "[^secret]: quokka {{ n }}\n"
    full = lesson(source)
    assert "quokka" in full.html
    assert "quokka" not in repr((full.body.passages, full.body.states)).lower()
    assert "quokka" not in everything(lesson(source, handout=True)).lower()


def test_a_note_that_the_text_cites_too_stays():
    source = exercise("See.[^n]") + "Also.[^N]\n\n[^n]: Shared."
    assert lesson(source, handout=True).texts(".footnote li") == ["Shared. ↩"]
    assert lesson(source).texts("sup") == ["1", "1"]


@pytest.mark.parametrize("handout", [False, True])
def test_both_copies_have_the_same_numbers_and_no_dead_link(handout):
    hidden = "$$a \\label{a}$$\n\n### Why\n\n~~~cost-table toy\nid: inside\n~~~"
    source = TOY + exercise(hidden) + "$$b \\label{b}$$\n\n" + block("cost-table toy", "id: after")
    source += "\\eqref{b} \\eqref{a} [](#after) [](#inside) [why](#why) $x \\eqref{a}$"
    page = lesson(source, handout=handout)
    assert page.text.endswith("(2) (1) Table 2 Table 1 why")
    ids = {node["id"] for node in page.soup.select("[id]")}
    assert {link["href"][1:] for link in page.soup.select("[href]")} <= ids
    assert ("eq-a" in ids) != handout


@pytest.mark.parametrize(
    ("before", "opening", "indent"),
    [
        ("<details>\n\n", "exercise", "    "),
        ("<details><summary>Try</summary>", "exercise", ""),
        ("Try this: ", "exercise", ""),
        ("", "{exercise}", ""),
        ("", "{.exercise}", ""),
    ],
)
def test_an_exercise_that_would_be_shown_as_text_is_an_error(before, opening, indent):
    typed = textwrap.indent(block(opening, "ask: Q", "answer: 1"), indent)
    assert ": error: " in fault(before + typed)


@pytest.mark.parametrize(
    "lines",
    [
        ["ask: Q", "  solution: quokka"],
        ["ask: |", "  Q", "  hint: quokka"],
        ["ask: Q", "choices:", "  - 1", "  - 2", "    feedback: quokka"],
    ],
)
def test_an_answer_that_is_indented_into_the_question_is_an_error(lines):
    assert "part of the text above" in fault(block("exercise", "answer: 1", *lines))


def test_a_solution_callout_is_kept_back():
    source = "!!! exercise {#e}\n    How far?\n\n    ??? solution\n        SECRET\n"
    assert "SECRET" in lesson(source).html
    assert "SECRET" not in lesson(source, handout=True).html + str(lesson(source).body.passages)
