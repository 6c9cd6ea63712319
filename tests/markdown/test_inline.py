"""Links, images, footnotes and raw HTML."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from chalkup.source import limits
from support import Lesson, fault, lesson, words

DEFINITIONS = "\n\n[r]: //e/r 'T'\n[S s]: <//e/s>\n"
PARTS = [*"[ ] ![ a ](//e/1) ](//e/(2)) [r] [] \\[ \\] `]` &amp;".split(), "[s  S]", " "]


def links(html):
    soup = BeautifulSoup(html, "html.parser")
    found = [(a["href"], a.get("title"), words(a)) for a in soup.select("a") if a.contents]
    return found, [image["src"] for image in soup.select("img")]


@given(st.lists(st.sampled_from(PARTS), max_size=9).map("".join))
def test_links_are_read_as_commonmark_reads_them(text):
    source = f"x {text}{DEFINITIONS}"
    page = Lesson(source)
    if not page.faults and not page.tex:  # a link with no text is a fault, and \[…\] a formula
        assert links(page.html) == links(MarkdownIt().render(source))


def test_footnotes_ignore_case_and_may_cite_each_other():
    page = lesson("a[^X] b[^none] c[^x]\n\n[^x]: one[^y]\n[^y]: two[^x]\n[^spare]: three")
    assert page.text == "a1 b[^none] c1 one2 ↩↩ two1 ↩"


def test_a_footnote_is_defined_once():
    assert "lesson.md:5:1" in fault("a[^n]\n\n[^n]: one\n\n[^N]: two")


@pytest.mark.parametrize("around", ["{}", "<div>\n{}\n</div>"])
def test_a_textarea_may_hold_a_fence(around):
    page = lesson(around.format("<textarea>\n```\n\n$x$\n```\n</textarea>"))
    assert page.soup.textarea.text == "\n```\n\n$x$\n```\n"


def test_raw_html_keeps_its_attributes():
    image = lesson(
        "<img hidden alt='\"a\" &amp; b' src='//e/a?b&copy=1' srcset='//e/b 2x'>"
    ).soup.img
    assert image.attrs == {
        "hidden": "",
        "alt": '"a" & b',
        "src": "//e/a?b&copy=1",
        "srcset": "//e/b 2x",
    }


@pytest.mark.parametrize(
    ("extension", "source", "selector", "texts"),
    [
        ("attr_list", "[*a*](//e){: .big} b\n{: #c}", "p#c > a.big > em", ["a"]),
        ("attr_list", "- a\n  {: .b}\n- c", "li.b", ["a"]),
        ("smarty", 'He said "$x$ -- *so*".', "p > em", ["so"]),
        ("pymdownx.keys", "Press ++ctrl+a++.", "kbd", ["Ctrl", "A"]),
        ("pymdownx.critic", "a {++b++}", "ins", ["b"]),
        ("nl2br", "a\nb", "p:has(br)", ["a b"]),
        ("pymdownx.blocks.admonition", "/// note | T\n\n- a\n\n///", ".admonition li", ["a"]),
    ],
)
def test_an_extension_works_around_what_is_already_read(extension, source, selector, texts):
    page = lesson(source, extensions={extension: {}})
    assert page.texts(selector) == texts
    assert not set(page.html) & set("\x01\x02\x03\x04\ufdd0")


def test_any_greek_letter_outside_a_formula_is_a_warning():
    assert "warning: `\\epsilon` is outside any formula" in fault("A small \\epsilon will do.")


@pytest.mark.parametrize(
    ("source", "what"),
    [
        ("[a](//e) " * (2 * limits.PARAGRAPH_MARKS + 1), "marks"),
        ("".join(f"[^{n}]: a\n" for n in range(limits.FOOTNOTES + 1)), "footnotes"),
        ("|a|\n" + "|-" * (limits.TABLE_COLUMNS + 1), "columns"),
    ],
    ids=["links", "notes", "columns"],
)
def test_what_is_past_a_limit_is_refused(source, what):
    assert "past the limit" in (told := fault(source)) and what in told
