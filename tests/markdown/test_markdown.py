import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from support import Lesson, fault, lesson

ORACLE = MarkdownIt("commonmark").enable(["table", "strikethrough"])
BLOCKS = {*"p ul ol li blockquote pre hr table tr th td".split(), *(f"h{n}" for n in range(1, 7))}


def structure(node):
    """The block elements and their text, without the wrappers that chalkup adds."""
    parts = []
    for child in node.children:
        if child.name == "pre":
            parts.append(f"<pre>{child.get_text().rstrip()!r}</pre>")
        elif child.name in BLOCKS:
            parts.append(f"<{child.name}{child.get('start', '')}>{structure(child)}</{child.name}>")
        else:
            parts.append(structure(child) if child.name else re.sub(r"\s", "", child))
    return "".join(parts)


def assert_same_blocks(source):
    source = "# Title\n\n" + source + "\n"
    expected = BeautifulSoup(ORACLE.render(source), "html.parser")
    expected.h1.extract()
    assert structure(Lesson(source).soup) == structure(expected)


@pytest.mark.parametrize(
    "source",
    [
        "a\n- b\n  - c\n    - d\n- e",
        "1. a\n   - b\n2. c\n    1. d",
        "- a\n    - b\n\t- c",
        "3) a\n4) b\n\n7. c",
        "- a\n\n- b\n- c",
        "- a\n  - b\n\n  - c\n- d",
        "- a\n\n  b\nlazy\n\nc",
        "- a\n* b\n+ c",
        "in\n1984. it was",
        "1. a\n\n   ```py\n   x\n\n     y\n   ```\n2. b",
        "> a\nlazy\n> - b\n>\n> ```\n> c\n> ```\n\n> d",
        "a\n| x | y |\n|:-|-:|\n| 1 | 2 |\n| 3 |\n\nb",
        "x | y\n--- | ---\n1 | `a \\| b`",
        "a\n===\nb\n---\n\n---\n#c\n## d ##",
        "    code\n\n    more\ntext\n    not code",
        "````\n```\n````\n~~~ \nunclosed",
        "-\n  a\n-\n\n  b",
        "[a]: https://e.org\nb",
    ],
)
def test_blocks_are_read_as_on_github(source):
    assert_same_blocks(source)


PREFIXES = ["", "", "- ", "* ", "1. ", "2) ", "> ", "  ", "   ", "  - ", "   1. "]
LINES = st.tuples(
    st.lists(st.sampled_from(PREFIXES), max_size=2).map("".join),
    st.sampled_from(["a", "b c", "d", "## e", "---", "==="]),
).map("".join)
# markdown-it strays from CommonMark on lazy lines with four spaces, so the cases above cover those.
LINES = LINES.filter(lambda line: not re.search(r"^ {4}", line))


@given(st.lists(st.one_of(LINES, st.just("")), max_size=8))
def test_random_blocks_are_read_as_on_github(lines):
    assert_same_blocks("\n".join(lines))


@pytest.mark.parametrize(
    ("source", "selector", "texts"),
    [
        ("~~a~~ ~b~ **c** _d_ e_f_g", "del, strong, em", ["a", "c", "d"]),
        ("- [x] a\n- [ ] b", "li:has(input[checked][disabled])", ["a"]),
        (
            "a[^n] b[^m]\n\n[^m]: one\n[^n]: two\n\n    more",
            ".footnote li",
            ["two more ↩", "one ↩"],
        ),
        (
            "See https://e.org/a_(b)_c, (www.e.org) or me@e.org.",
            "a[href]",
            ["https://e.org/a_(b)_c", "www.e.org", "me@e.org"],
        ),
        (
            "[https://e.org](https://e.org) [b][r] [r]\n\n[r]: https://e.org 'T'",
            "a",
            ["https://e.org", "b", "r"],
        ),
        ("a[^n]\n\n[^n]:", ".footnote li", ["↩"]),
        ("> [!WARNING]\n> a", ".admonition.warning p", ["Warning", "a"]),
        (
            '!!! tip "Mind *this*"\n    a\n\n    - b\n\nc',
            ".admonition em, .admonition li",
            ["this", "b"],
        ),
        ("??? note\n    a\n\n???+ hint\n    b", "details[open] summary", ["Hint"]),
        ('=== "A"\n    x\n\n=== "B"\n    y', ".tabs > label, .tab", ["A", "x", "B", "y"]),
        ("```python\nif a: return '<'\n```", "pre .k, pre .s", ["if", "return", "'<'"]),
        ("```{.cpp file=a}\nreturn;\n```", ".language-cpp .k", ["return"]),
        ("<details>\n<summary>a</summary>\n\n*b*\n\n</details>", "details em", ["b"]),
        ('<div id="x"></div>\n### a {#y}\n<div markdown>\n*b*\n</div>', "h3#y, div em", ["a", "b"]),
        (
            "a  \nb\\\nc \\* \\<d> &copy; AT&T 1 < 2",
            "p:has(br:nth-of-type(2))",
            ["a b c * <d> © AT&T 1 < 2"],
        ),
    ],
)
def test_writes(source, selector, texts):
    assert lesson(source).texts(selector) == texts


def test_comments_are_not_published():
    page = lesson("a <!-- key: 7 --> b\n\n<!--\nsecret $x\n\n{{ y }}\n-->\n")
    assert page.text == "a b"
    assert "key" not in page.html and "secret" not in page.html


def test_alt_text_holds_values_as_text():
    image = lesson('![{{ \'"<\' }} $x_1$](https://e.org/a.png "T $5")').soup.img
    assert (image["alt"], image["title"]) == ('"< x₁', "T $5")


def test_heading_ids_are_githubs():
    page = lesson("# T\n## A & `b`!\n## A & `b`!\n### Été {{ 1 + 1 }} $k$\n## 日本語\n## t")
    assert [h["id"] for h in page.soup.select("h2, h3")] == [
        "a--b",
        "a--b-1",
        "été-2-k",
        "日本語",
        "t-1",
    ]
    assert len(page.soup.select("section.step")) == 4


def test_extensions_add_syntax():
    extensions = {"extra": {}, "pymdownx.mark": {}, "admonition": {}}
    page = lesson(
        "## S\n\nTerm $x$\n: ==meaning== TP\n\n*[TP]: true positive", extensions=extensions
    )
    assert page.texts("dd mark, abbr") == ["meaning", "TP"]
    assert page.tex == ["x"]


def test_limits_are_located():
    assert "lesson.md:1:81: error: this is nested past" in fault("> " * 60 + "a")
    assert "20,000 marks" in fault("*a* " * 20_000)


def test_twenty_thousand_stray_dollars_stay_text():
    assert lesson("pay $5 or 6 $ " * 10_000).text.count("$") == 20_000


PARTS = [
    *"$ $$ \\( \\) \\[ \\] {{ }} ` ``` * _ ~~ [ ] ]( ) ![".split(),
    *"< > <!-- --> | - 1. # \\ & : ' \" x 5".split(),
    *[
        "\n",
        "\n\n",
        " ",
        "    ",
        "\t",
        "> ",
        "---\n",
        "|-|\n",
        "!!! note\n",
        '=== "t"\n',
        "[^a]",
        "[^a]: ",
    ],
    *[
        "<div>",
        "</div>",
        "<a href='",
        "<code>",
        "\\begin{align}",
        "\\end{align}",
        "\\val{",
        "\ufdd0",
        "\x02",
    ],
    *["```table t\n", "```exercise\n", "rows:", "http://a", "a@b.c", "[a]: ", "\r"],
]


@given(st.lists(st.one_of(st.sampled_from(PARTS), st.text(max_size=3)), max_size=25).map("".join))
def test_any_text_gives_a_page_or_a_located_fault(source):
    page = Lesson(source)
    lines = len(re.findall("\r\n?|\n", source)) + 1
    assert all(1 <= found.place.line <= lines for found in page.faults)
    assert not re.search("\ufdd0(?!L)|[\x02\x03]|chalkup-bare", page.html + page.view.title_html)
