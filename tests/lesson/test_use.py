"""`use`: the names and data of other pages."""

import pytest

from support import Lesson, block, fault, grid, lesson

SETUP = "---\nlet:\n  rate: 2\n  twice(x): rate * x\n---\nSecret words.\n\n"
PRICES = block("table shop", "rows: prices.csv", "compute: {cost: twice(n)}", "title: Secret title")
FILES = {"shared/setup.md": SETUP + PRICES, "shared/prices.csv": "item,n\ntea,3\nrice,4\n"}


def using(used, *more):
    return "\n".join(["---", f"use: {used}", *more, "---\n"])


def test_names_functions_and_data_come_and_no_text_does():
    files = FILES | {"shared/setup.md": (SETUP + PRICES).replace("---\n", "---\ndraft: true\n", 1)}
    text = "{{ rate }} {{ twice(5) }} {{ sum(shop.cost) }}\n\n"
    page = lesson(using("shared/setup.md") + text + block("table shop"), files)
    assert page.text == "2 10 14" and grid(page.soup)[1] == ["tea", "3", "6"]
    assert "Secret" not in page.html + repr(page.body) + repr(page.outline)


def test_a_page_that_is_reached_twice_counts_once():
    files = FILES | {
        "a.md": using("shared/setup.md", "let: {a: rate + 1}"),
        "shared/b.md": using("setup.md", "let: {b: rate + 2}"),
    }
    assert lesson(using("[a.md, shared/b.md]") + "{{ a * b }}", files).text == "12"


def test_each_page_names_its_own_files():
    files = FILES | {"prices.csv": "item,n\nrice,40\ntea,30\n"}
    page = using("shared/setup.md") + block("data mine", "rows: prices.csv")
    page += block("data more", "from: shop", "rows: prices.csv")
    assert lesson(page + "{{ (mine.n - shop.n)[0] }} {{ sum(more.cost) }}", files).text == "36 140"


def test_a_used_page_reads_its_files_in_its_own_language():
    files = {"de.md": "---\nlanguage: de\n---\n" + block("data d", "rows: d.csv")}
    files["d.csv"] = "name,n\nKöln,1\nBonn,2\n".encode("cp1252")
    page = using("de.md", "language: ru") + "{{ d['Köln'].n }}"
    assert lesson(page, files).text == "1"


def test_a_slider_moves_a_used_name():
    page = using("shared/setup.md") + block("explore", "rate: {values: [100, 1000]}")
    (states,) = lesson(page + "{{ sum(shop.cost) }}", FILES).body.states.values()
    assert "700" in states and "7000" in states


@pytest.mark.parametrize(
    ("page", "setup", "place", "message"),
    [
        (using("setpu.md"), "", "lesson.md:2", "did you mean `setup.md`"),
        (using("../../setup.md"), "", "lesson.md:2", "outside the site"),
        (using("d.csv"), "", "lesson.md:2", "not a page"),
        (using("lesson.md"), "", "lesson.md:2", "circle"),
        (using("setup.md"), using("lesson.md"), "setup.md:2", "lesson.md → content/setup.md → "),
        (using("setup.md"), "---\nlet:\n  a: 1 / 0\n---\n", "setup.md:3", "division by zero"),
        (using("setup.md"), "---\nlet: {a: 1}\nexpect: a > 1\n---\n", "setup.md:3", "is false"),
        (using("setup.md"), "\n" + block("data d", "rows: e.csv"), "setup.md:3", "no file"),
        (using("setup.md", "let: {rate: 3}"), SETUP, "lesson.md:3", "line 3 of `content/setup.md`"),
        (using("setup.md") + block("data rate", "rows: d.csv"), SETUP, "lesson.md:4", "line 3 of"),
        (
            using("setup.md") + block("table d", "rows: [{a: 1}]"),
            block("data d", "rows: d.csv"),
            "lesson.md:5",
            "line 1 of `content/setup.md`",
        ),
        (using("setup.md", "let: {e: 3}"), "---\nlet: {a: e^2}\n---\n", "lesson.md:3", "built-in"),
    ],
)
def test_a_fault_is_shown_in_the_file_that_has_it(page, setup, place, message):
    found = fault(page, {"setup.md": setup, "d.csv": "a\n1\n"})
    assert found.startswith(f"content/{place}:") and message in found


def test_two_used_pages_may_not_share_a_name():
    files = {name: block("data d", "rows: {k: 1..2}") for name in ("a.md", "b.md")}
    (found,) = Lesson(using("[a.md, b.md]"), files).faults
    assert found.place.path == "content/b.md" and "`content/a.md`" in found.message
