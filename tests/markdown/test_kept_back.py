"""What other tools keep from readers stays out of a handout and of search."""

import pytest

from support import Lesson, block

ATTR_LIST = {"extensions": {"attr_list": {}}}
QUOTED = "> PUBLIC\n> > ## Solution\n> > SECRET\n> {: .solution}\n{: .challenge}\n"


@pytest.mark.parametrize("options", [{}, ATTR_LIST])
@pytest.mark.parametrize(
    "source",
    [
        "PUBLIC\n\n{: .solution }\n> SECRET\n",
        "> PUBLIC\n\n{: .d-none }\nSECRET\n",
        "PUBLIC\n\n> SECRET\n{: .solution }\n",
        QUOTED,
        'PUBLIC\n\n::: {.callout-tip title="Solución"}\nSECRET\n:::\n',
        'PUBLIC\n\n??? note "Lösung zu Aufgabe 2"\n    SECRET\n',
        "PUBLIC\n\n!!! 答案\n    SECRET\n",
        'PUBLIC\n\n!!! solution "T" {#two words}\n    SECRET\n',
        'PUBLIC\n\n::: {.callout-tip collapse="true"}\n## Solution\nSECRET\n:::\n',
        'PUBLIC\n\n::: {.callout-tip title="Answer"}\nSECRET\n:::\n',
        "PUBLIC\n\n" + block("{admonition} Solution to Exercise 1", ":class: dropdown", "SECRET"),
        'PUBLIC\n\n??? tip "Solution"\n    SECRET\n',
        "PUBLIC\n\n" + block("{r, echo=params$solutions}", "SECRET"),
        block("{r}", "opts_chunk$set(echo = FALSE)") + block("{r}", "SECRET") + "PUBLIC",
        "---\nexecute:\n  warning: false\n  echo: false\n---\n"
        + block("{python}", "SECRET")
        + block("{python}", "#| echo: true", "PUBLIC"),
    ],
)
def test_only_the_right_block_is_kept_back(source, options):
    page = Lesson(source, handout=True, **options)
    for shown in (page.html, str(page.body.passages)):
        assert "PUBLIC" in shown
        assert "SECRET" not in shown
        assert "{:" not in shown


def test_a_solution_is_named_once():
    assert Lesson(QUOTED).text == "PUBLIC Solution SECRET"


def test_a_title_about_solutions_hides_nothing():
    assert "salt" in Lesson('??? note "Solutions of salts"\n    salt', handout=True).html


def test_an_attribute_without_a_value_can_be_stored(site):
    settings = 'markdown-extensions = ["attr_list"]'
    site.write(
        {"../chalkup.toml": settings, "lesson.md": "* One\n{:hidden}\n\n* TOC\n{:toc}"}
    ).build()
    assert "{:" not in site.article().text


def test_a_page_without_solutions_is_not_told_to_keep_them_back():
    assert not Lesson("---\nsolutions: false\n---\n::: {.solution}\nSECRET\n:::\n").faults


def test_a_wordless_link_in_a_heading_is_pointed_out():
    (told,) = Lesson("!!! lemma {#a}\n    A.\n\n## Proof of [](#a)").faults
    assert (told.severity, told.place.line) == ("warning", 4)
