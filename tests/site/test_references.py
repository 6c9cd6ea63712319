"""References between pages, numbered lessons and the glossary."""

import re

import pytest

from labelled import BAYES, SQUARE, TOTAL, definition
from support import TOY, block, fault, prose, snapshot, words

NUMBERED = {"../chalkup.toml": "numbered = true\n"}


def links(node):
    return [(words(link), link.get("href")) for link in node.select("a")]


@pytest.mark.parametrize(
    ("source", "place", "said"),
    [
        (BAYES + "[](#bayse)", "4:", "did you mean `#bayes`"),
        (BAYES + BAYES, "4:", "the id `bayes` is on this page twice"),
        ("\n\\eqref{gone.md#total}", "2:", "no page or file `gone.md`"),
        ("$x \\overset{\\eqref{gone.md#total}}{=} y$", "1:", "no page or file `gone.md`"),
        ("\\eqref{total}", "1:", "\\eqref{page.md#total}"),
        (definition("Recall") + "[recal](term:)", "4:", "did you mean `recall`"),
        (definition("Recall") + definition("recall"), "4:", "defined on this page already"),
    ],
)
def test_a_reference_to_nothing_is_a_located_error(source, place, said):
    found = fault(source)
    assert f"lesson.md:{place}" in found
    assert said in found


def test_a_reference_names_the_other_page(site):
    site.write(
        {
            "maths/probability.md": f"# Odds <&> ends\n\n{BAYES}{TOTAL}## Later {{#later}}\n",
            "lesson.md": "[](maths/probability.md#bayes); \\eqref{maths/probability.md#total}; "
            "[](maths/probability.md#later); [](maths/probability.md).\n\n"
            "$$x \\overset{\\eqref{maths/probability.md#total}}{=} y$$",
        }
    ).build()
    there, title = "maths/probability.html", "Odds <&> ends"
    assert links(site.article()) == [
        (f"Theorem 1 in {title}", f"{there}#bayes"),
        (f"(1) in {title}", f"{there}#eq-total"),
        ("Later", f"{there}#later"),
        (title, there),
        (f"(1) in {title}", f"{there}#eq-total"),
    ]


def test_lessons_are_numbered_in_each_folder(site):
    figure = TOY.replace("costs:", "id: t\ncosts:")
    site.write(
        NUMBERED
        | {
            "a/0-preface.md": f"---\nnumbered: false\n---\n{BAYES}",
            "a/1-draft.md": "---\ndraft: true\n---\n",
            "a/2-first.md": "[](3-second.md#bayes), \\eqref{3-second.md#total}, "
            "[](0-preface.md#bayes), [](../b/only.md#t)",
            "a/3-second.md": f"# Two\n\n{BAYES}{TOTAL}See \\eqref{{total}}.",
            "b/only.md": figure,
        }
    ).build()
    first, second = site.page("a/2-first"), site.article("a/3-second")
    assert [words(link) for link in first.select(".sidebar li a")] == [
        "Preface",
        "1. First",
        "2. Two",
    ]
    assert words(first.article) == (
        "1. First Theorem 2.1, (2.1), Theorem 1 in Preface, Table 1.1 in Only"
    )
    assert words(second.h1) == "2. Two"
    assert words(second.select_one(".admonition-title")) == "Theorem 2.1 (Bayes)"
    assert words(second.select_one(".tag")) == "(2.1)"
    assert prose(second).endswith("See (2.1).")


def test_a_lessons_number_reaches_every_output(site):
    moving = (
        "---\nlet: {n: 1}\n---\n## Step\n\n$$x = \\val{n} \\label{x}$$\n\n"
        + block("explore", "n: {from: 1, to: 3}")
        + TOY.replace("costs:", "id: t\ncosts:")
        + block("exercise", "vary: {a: [1, 2]}", "ask: By \\eqref{x}, {{ a }}?", "answer: a")
    )
    site.write(NUMBERED | {"a.md": moving, "b.md": moving}).build()
    for kind, name in (("html", "all.html"), ("svg", "figures"), ("moodle", "quiz.xml")):
        site.run("export", kind, "-o", name)
    files = {n: data for n, data in snapshot(site.root).items() if not n.startswith(".chalkup/")}
    assert not [name for name, data in files.items() if "\ufdd2" in name or b"\xef\xb7\x92" in data]
    for page, tag in (("a", b"1.1"), ("b", b"2.1")):
        states = site.article(page).select_one("[data-states]")["data-states"]
        assert tag in files[f"build/_chalkup/states/{states}.js"]
    assert b"Table 2.1" in files["figures/b-t.svg"]
    assert b"(2.1)" in files["quiz.xml"]


def test_renumbering_rewrites_only_the_pages_that_refer(site):
    site.write({"a.md": BAYES, "b.md": "[](a.md#bayes)", "c.md": "[A](a.md)"}).build()
    stamps = {page: page.stat().st_mtime_ns for page in site.output.glob("*.html")}
    site.write({"a.md": "!!! theorem {#first}\n    New.\n\n" + BAYES}).build()
    changed = {page.name for page, was in stamps.items() if page.stat().st_mtime_ns != was}
    assert changed == {"a.html", "b.html"}
    assert prose(site.article("b").p) == "Theorem 2 in A"


def test_a_glossary_lists_every_titled_definition_with_working_links(site):
    site.write(
        {
            "deep/terms.md": BAYES
            + TOTAL
            + definition("Recall", "By [](#bayes), $r$ ![dot](a.svg).[^n]", "r")
            + definition("*Écart* type", "Not [recall](term:).")
            + definition("F-score")
            + "!!! definition {#untitled}\n    Nameless.\n\n[^n]: A note.\n\n"
            + block("exercise", "ask: So?", "answer: 1", "solution: |", '  !!! definition "Key"'),
            "deep/a.svg": SQUARE,
            "lesson.md": "[Recall](term:), [recalled](term:recall), [it](term:r), "
            "[f score](term:), [](term:écart type)\n\n```glossary\n```\n",
        }
    ).build()
    page, there = site.page(), "deep/terms.html"
    assert [href for _, href in links(page.article.p)][:4] == [
        *[f"{there}#r"] * 3,
        f"{there}#term-f-score",
    ]
    assert links(page.article.p)[4][0] == "Écart type"
    assert [words(term) for term in page.select(".glossary dt")] == [
        "Écart type",
        "F-score",
        "Recall",
    ]
    assert links(page.select_one(".glossary"))[-2:] == [
        ("Recall", f"{there}#r"),
        ("Theorem 1 in Terms", f"{there}#bayes"),
    ]
    assert page.select_one(".glossary img")["src"] == "deep/a.svg"
    assert not page.select(".glossary [id], .footnote")
    assert page.select("link[href$='katex.css']")


def test_a_term_defined_twice_means_the_nearest_or_is_an_error(site):
    use = "[bias](term:)"
    site.write({"a.md": definition("Bias") + use, "b.md": definition("Bias"), "c.md": use})
    assert re.search(r"c\.md:1.*could mean `/a\.md#term-bias` or `/b\.md#term-bias`", site.fail())
    site.write({"c.md": ""}).build()
    assert links(site.article("a")) == [("bias", "#term-bias")]


def test_a_rebuild_follows_a_definition_and_a_new_lesson(site, tmp_path):
    pages = {"b.md": definition("Recall", anchor="r"), "c.md": "[](b.md#r)\n\n```glossary\n```"}
    site.write(NUMBERED | pages).build()
    site.write({"a.md": "New.", "b.md": definition("Recall", "Reworded.", "r")}).build()
    assert words(site.article("c")) == "3. C Definition 2.1 Recall Reworded."
    clean = type(site)(tmp_path / "clean")
    clean.write(NUMBERED | snapshot(site.content)).build()
    assert snapshot(clean.output) == snapshot(site.output)


def test_nothing_of_a_withheld_answer_is_previewed_or_listed(site):
    hidden = ["solution: |", '  !!! definition "Trick" {#trick}', "      SECRET"]
    site.write(
        {
            "a.md": "---\nsolutions: false\n---\n"
            + block("exercise", "ask: So?", "answer: 1", *hidden),
            "b.md": "[](a.md#trick)\n\n```glossary\n```",
        }
    ).build()
    assert not [name for name, data in snapshot(site.output).items() if b"SECRET" in data]
    assert links(site.article("b")) == [("Definition 1 in A", "a.html")]
