"""PDFs as a reader gets them, measured by a PDF viewer's own library."""

import math
import re

import pypdfium2
import pytest
from pypdf import PdfReader
from pypdfium2 import raw

from chalkup.export.paper import usual_paper
from support import block, large_tables, picture

A4, LETTER, SLIDE = (595, 842), (612, 792), (960, 540)
MARGIN = 50  # points, within which are the running head and the page's number
pytestmark = pytest.mark.usefixtures("chromium")


class Printed:
    def __init__(self, site, path, *options):
        site.run("export", "pdf", "-o", path, *options)
        self.file, self.viewer = PdfReader(path, strict=True), pypdfium2.PdfDocument(path)
        self.pages = list(self.viewer)
        self.sizes = {tuple(map(round, page.get_size())) for page in self.pages}
        self.texts = [self.text(page) for page in self.pages]

    def text(self, page, bottom=0, top=math.inf):
        """As it lies on the page, whatever the order in which it was drawn."""
        letters, lines = page.get_textpage(), {}
        for at in range(letters.count_chars()):
            left, low, right, _ = letters.get_charbox(at, loose=True)
            if (letter := chr(raw.FPDFText_GetUnicode(letters, at))).strip() and bottom < low < top:
                lines.setdefault(-round(low / 4), []).append((left, right, letter))
        text = ""
        for _, line in sorted(lines.items()):
            end = -math.inf
            for left, right, letter in sorted(line):
                text, end = text + " " * (left - end > 1.5) + letter, right
        return text.strip()

    def head(self, number):
        page = self.pages[number - 1]
        return self.text(page, bottom=page.get_height() - MARGIN)

    def outline(self):
        marks = self.viewer.get_toc()
        return [(mark.level, mark.get_title(), mark.get_dest().get_index() + 1) for mark in marks]

    def links(self, number):
        """The pages that the links on this one lead to."""
        places = self.file.named_destinations
        links = (link.get_object() for link in self.file.pages[number - 1].annotations)
        return {self.file.get_destination_page_number(places[a["/Dest"]]) + 1 for a in links}

    def objects(self, page, kind):
        return list(page.get_objects([kind], max_depth=1))

    def smallest_type(self):
        """In points, of all but formulas."""
        return min(
            text.get_font_size() * math.hypot(*text.get_matrix().get()[:2])
            for page in self.pages
            for text in self.objects(page, raw.FPDF_PAGEOBJ_TEXT)
            if "KaTeX" not in text.get_font().get_base_name()
            and text.get_bounds()[1] > MARGIN * 0.7
        )

    def is_half_empty(self, page):
        return not self.text(page, bottom=MARGIN, top=page.get_height() / 2)


def test_the_course_reads_as_a_book(course, tmp_path):
    book = Printed(course, tmp_path / "a.pdf")
    assert book.sizes == {A4}
    numbers = [book.text(page, top=MARGIN) for page in book.pages]
    assert numbers == [str(n + 1) for n in range(len(book.pages))]
    lessons = [(title, page) for level, title, page in book.outline() if level == 1]
    assert len(lessons) >= 11 and book.head(1) == ""
    front = range(1, book.outline()[1][2])
    contents = " ".join(book.texts[number - 1] for number in front)
    linked = set().union(*map(book.links, front))
    for title, page in lessons:
        assert f"{title} {page} " in contents and page in linked
        assert book.head(page).endswith(title) and book.texts[page - 1].count(title) >= 2
    assert sum(map(book.is_half_empty, book.pages)) <= 3 and book.smallest_type() >= 7.9
    assert any("stand at: Cost of an FP = 4 • Cost of an FN = 1" in text for text in book.texts)


@pytest.mark.parametrize(
    ("options", "size", "least"),
    [(["--paper", "letter"], LETTER, 7.9), (["--theme", "slides"], SLIDE, 11)],
)
def test_large_tables_and_a_tall_photo(site, tmp_path, options, size, least):
    page = large_tables() + "## Photo\n![Photo](p.png)"
    site.write({"a.md": page, "p.png": picture(800, 2400)})
    book = Printed(site, tmp_path / "a.pdf", "--page", "a.md", *options)
    whole = " ".join(book.texts)
    assert book.sizes == {size} and book.smallest_type() >= least
    assert re.findall(r"row(\d+) (\d+)", whole) == [(str(n), str(n * 37)) for n in range(70)]
    long = [text for text in book.texts if re.search(r"row\d", text)]
    assert len(long) > 1 and all("name mass" in text for text in long)
    assert [whole.count(str(70_001 + n)) for n in range(16)] == [3] * 16
    assert whole.count("original 2") > 1 and "/StructTreeRoot" in book.file.root_object
    assert [whole.count(f"{80_001 + n}.25") for n in range(18)] == [1] * 18
    (photo,) = (one for page in book.pages for one in book.objects(page, raw.FPDF_PAGEOBJ_IMAGE))
    left, bottom, right, top = photo.get_bounds()
    assert 0 < bottom < top < size[1] and round((top - bottom) / (right - left), 1) == 3


def test_the_printed_decks_are_legible(course, tmp_path):
    deck = Printed(course, tmp_path / "a.pdf", "--theme", "slides")
    assert deck.sizes == {SLIDE} and deck.smallest_type() >= 10
    assert all(len(text) > 20 for text in deck.texts)


def test_a_book_printed_in_parts_keeps_its_links(site, tmp_path):
    lessons = {f"{n}.md": f"# Lesson {n}\n\n## Step é{n}\n$x_{{{n}}}$" for n in range(1, 31)}
    lessons["1.md"] += " [on](30.md#step-é30)"
    lessons["30.md"] += " [back](1.md)"
    site.write(lessons | {"../chalkup.toml": 'language = "en-US"'})
    book = Printed(site, tmp_path / "a.pdf")
    pages = {title: page for _, title, page in book.outline()}
    assert book.sizes == {LETTER} and len(pages) == 61
    assert all(title in book.texts[page - 1] for title, page in pages.items())
    listed = re.findall(r"(Lesson \d+) (\d+)", " ".join(book.texts[: pages["Lesson 1"] - 1]))
    assert listed == [(title, str(page)) for title, page in pages.items() if "Lesson" in title]
    assert book.links(pages["Step é1"]) == {pages["Step é30"]}
    assert book.links(pages["Step é30"]) == {pages["Lesson 1"]}
    last = pages["Lesson 30"]
    assert book.head(last) == next(
        title for title, page in pages.items() if page == last and "Lesson" in title
    )
    assert b"KaTeX_Math" in (tmp_path / "a.pdf").read_bytes()


def test_which_paper(site):
    assert {usual_paper(code) for code in ("en", "en-GB", "fr", "ca", "de-x-us")} == {"a4"}
    assert {usual_paper(code) for code in ("en-US", "fr-ca", "es-MX", "zh-Hant-US")} == {"letter"}
    assert "no --paper" in site.run("export", "html", "-o", "a.html", "--paper", "a4", status=2)


def test_neither_a_right_to_left_formula_nor_a_long_fraction_shrinks_the_type(site, tmp_path):
    terms = "+".join(f"{n}.5" for n in range(12, 42))
    pages = {"1.md": "---\nlanguage: ar\n---\n# درس\n\nالصيغة $x - 2 = 5$."}
    site.write(pages | {"2.md": f"# Mean\n\n$$m = \\frac{{{terms}}}{{30}} = 27$$"})
    book = Printed(site, tmp_path / "a.pdf")
    assert book.smallest_type() >= 8.9
    sizes = [
        text.get_font_size() * math.hypot(*text.get_matrix().get()[:2])
        for text in book.objects(book.pages[-1], raw.FPDF_PAGEOBJ_TEXT)
    ]
    assert min(sizes) >= 8.9 and "41.5" in book.texts[-1]


def test_figures_alone_on_a_printed_slide_stand_two_abreast(site, tmp_path):
    plots = "".join(block("plot", "x: 0..1", "y: x", f"title: Plot{n}") for n in range(4))
    site.write({"a.md": f"## Four\n{plots}"})
    deck = Printed(site, tmp_path / "a.pdf", "--page", "a.md", "--theme", "slides")
    assert "Plot0 Plot1" in deck.texts[-2] and "Plot2 Plot3" in deck.texts[-1]
