"""The numbers of theorems, figures and tables on one page."""

from labelled import BAYES, BIB, SQUARE
from support import TOY, Lesson, block, lesson


def test_each_kind_is_numbered_by_itself_and_only_with_an_id():
    page = lesson(
        BAYES
        + "!!! lemma {#a}\n    A.\n\n"
        + '!!! theorem "Aside"\n    B.\n\n'
        + "!!! proof {#p}\n    C.\n\n"
        + '??? theorem "Sum of $x$" {#b}\n    D.\n\n'
        + "[](#bayes), [](#a), [](#b) and [this](#p)."
    )
    titles = ["Theorem 1 (Bayes)", "Lemma 1", "Aside", "Proof"]
    assert page.texts(".admonition-title")[:4] == titles
    assert page.texts("details#b > summary")[0].startswith("Theorem 2 (Sum of ")
    assert page.text.endswith("Theorem 1, Lemma 1, Theorem 2 and this.")
    assert [box["id"] for box in page.soup.select(".theorem[id]")] == ["bayes", "a", "b"]


def test_tables_are_counted_apart_from_figures_and_images():
    page = lesson(
        TOY.replace("costs:", "id: t\ncosts:")
        + "![A *plain* square](a.svg){#square width=50%}\n\n"
        + block("cost-lines toy", "id: lines")
        + "[](#t), [](#square), [](#lines).",
        {"a.svg": SQUARE},
    )
    assert page.text == "Table 1, Figure 1, Figure 2."
    assert page.texts("#square figcaption") == ["Figure 1. A plain square"]
    assert page.soup.select_one("#square img").attrs == {
        "alt": "A plain square",
        "src": "a.svg",
        "style": "width:50%",
    }


def test_an_image_in_a_sentence_takes_attributes_but_no_number():
    page = lesson('An ![icon](a.svg){#i .small width=20 fig-alt="a dot"} here.', {"a.svg": SQUARE})
    wanted = {"alt": "a dot", "src": "a.svg", "id": "i", "class": ["small"], "width": "20"}
    assert (page.soup.img.attrs, page.soup.figure) == (wanted, None)


def test_other_tools_parts_and_unnumbered_theorems_take_no_number():
    page = Lesson(
        "::: {#fig-pair}\n![Left](a.svg){#fig-l}\n\n![Right](a.svg){#fig-r}\n\nBoth\n:::\n\n"
        ":::{figure-md} fig-b\n![](a.svg)\n\nLast\n:::\n\n"
        + block("{prf:theorem}", ":label: x", ":nonumber:", "X.")
        + block("{prf:theorem}", ":label: y", "Y.")
        + "@fig-r, @fig-pair, @fig-b, [](#y)",
        {"a.svg": SQUARE},
    )
    assert page.text.endswith("Figure 1(b), Figure 1, Figure 2, Theorem 1")
    assert page.texts("figcaption") == ["(a) Left", "(b) Right", "Figure 1. Both", "Figure 2. Last"]


def test_captions_and_notes_cite_and_refer():
    notes = 'notes: ["From [@ann, @ann], as in [](#f), at 2*3*4"]'
    source = "![After @ann](a.svg){#f}\n\n" + block("table t", notes, "rows: [{a: 1}]")
    page = lesson(source, {"a.svg": SQUARE} | BIB, bibliography="refs.bib")
    assert page.texts("figcaption, .figure-note") == [
        "Figure 1. After Lee (2001)",
        "From (Lee, 2001, 2001), as in Figure 1, at 2*3*4",
    ]
