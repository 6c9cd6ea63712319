"""Worksheets and keys, by the text of their PDFs."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pypdfium2
import pytest
from pypdf import PdfReader

from support import block

pytestmark = pytest.mark.usefixtures("chromium")
LESSON = "".join(
    [
        "# Filters\n\nThe inbox holds invented mail.[^mail]\n\n[^mail]: A footnote.\n\n",
        block(
            "exercise",
            "vary: {tp: 10..90, fp: 2..9}",
            "ask: It flags {{ tp }} spam and {{ fp }} good.[^mail] What is its precision?",
            "answer: tp / (tp + fp)",
            "places: 2",
            "marks: 2",
        ),
        block(
            "exercise",
            "ask: Which are even?",
            "choices: [two, {text: three, feedback: FEEDBACK}, four]",
            "answer: [two, four]",
        ),
        block(
            "exercise",
            "ask: How heavy?",
            "answer: 86420 + 1",
            "unit: kg",
            "hint: HINT",
            "solution: SOLVED",
            "mistakes: [{answer: 97531, feedback: MISTAKEN}]",
        ),
    ]
)
TIGHT = ".printed .room { height: calc((var(--marks) - 1) * 14mm) }"
ASKED = r"flags (\d+) spam and (\d+) good"


@pytest.fixture
def printed(site, tmp_path):
    """Gives the text of each page. With less room for working, a sheet fits in any font."""
    site.write({"../themes/default/assets/tight.css": TIGHT})

    def export(*options):
        site.run("export", "pdf", "-o", path := tmp_path / "out.pdf", *options)
        pages = pypdfium2.PdfDocument(path.read_bytes())
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]

    return export


def test_a_sheet_and_its_key_agree(site, printed):
    site.write({"index.md": LESSON})
    options = ("--variants", 3, "--seed", "monday")
    sheets, keys = printed("--handout", *options), printed("--key", *options)
    assert len(sheets) == len(keys) == 3
    for number, (sheet, key) in enumerate(zip(sheets, keys, strict=True), 1):
        assert sheet.startswith(f"Name Variant {number} · seed monday (4 marks) Filters The inbox")
        assert key.startswith(f"Answer key · Variant {number} · seed monday")
        assert sheet.endswith(" 1") and "A footnote" in key and "The inbox" not in key
        for text in (sheet, key):
            titles = re.findall(r"Question (\d) \((\d) marks?\)", text)
            assert titles == [("1", "2"), ("2", "1"), ("3", "1")]
        assert re.findall(ASKED, sheet) == re.findall(ASKED, key)
        tp, fp = map(int, re.search(ASKED, sheet).groups())
        rounded, exact = re.search(r"Answer: (0\.\d+)(?: \(exactly (\S+)\))?", key).groups()
        assert Decimal(rounded) == (Decimal(tp) / (tp + fp)).quantize(
            Decimal("0.01"), ROUND_HALF_UP
        )
        assert Fraction(exact or rounded) == Fraction(tp, tp + fp)
        assert "✓ (a) two (b) three ✓ (c) four Answer: (a), (c)" in key
        assert "Answer: 86421 kg" in key and "SOLVED" in key
    draws = [re.search(ASKED, sheet).groups() for sheet in sheets]
    assert len(set(draws)) == 3
    assert re.search(ASKED, printed("--handout", "--seed", "friday")[0]).groups() != draws[0]


def test_a_handout_holds_no_answer(site, printed, tmp_path):
    site.write({"index.md": LESSON})
    sheet = " ".join(printed("--handout", "--paper", "letter"))
    file = PdfReader(tmp_path / "out.pdf")
    assert file.pages[0].mediabox[2:] == [612, 792]
    objects = [file.get_object(number) for number in file.xref[0]]
    everything = sheet + "".join(map(str, objects))
    assert "How heavy?" in sheet and "Round to 2 decimal places." in sheet
    for secret in ("86421", "97531", "HINT", "SOLVED", "FEEDBACK", "MISTAKEN", "✓", "exactly"):
        assert secret not in everything


def test_a_plain_pdf_gives_answers_that_have_no_solution(site, printed):
    site.write({"index.md": LESSON})
    text = " ".join(printed())
    assert re.search(r"Answer: 0\.\d\d", text) and "✓ (a) two (b) three ✓ (c) four" in text
    assert "HINT" in text and "Name" not in text and "Variant" not in text


def test_only_the_key_answers_a_page_without_solutions(site, printed):
    site.write({"index.md": "---\nsolutions: false\n---\n" + LESSON})
    assert "86421" not in " ".join(printed())
    assert "86421" in " ".join(printed("--key"))


def test_a_key_is_exact_and_rounded_as_asked(site, printed):
    answers = {
        ("answer: pct(2/3, 0)",): "67% (exactly 200/3 %)",
        ("answer: sqrt(2)", "unit: cm"): "1.41 cm (exactly 1.4142… cm)",
        ("answer: 300/7", "tolerance: 0.5"): "43 (exactly 300/7) · tolerance ±0.5",
        ("answer: 1234567/7654321",): "0.161 (exactly 1234567/7654321)",
        ("answer: -2.5", "places: 2"): "−2.50",
    }
    site.write({"index.md": "".join(block("exercise", "ask: What?", *keys) for keys in answers)})
    text = " ".join(printed("--key"))
    assert [answer for answer in answers.values() if f"Answer: {answer}" not in text] == []
    assert text.count("exactly") == 4  # the last is exact as it is asked for


def test_each_lesson_of_a_course_is_a_sheet_and_each_page_names_its_variant(site, printed):
    long = LESSON.replace("marks: 2", "marks: 9").replace("unit: kg", "marks: 9")
    site.write({"1-a.md": LESSON, "2-b.md": long})
    pages = printed("--handout", "--variants", 2)
    assert [re.search(r"Variant (\d)", page)[1] for page in pages] == list("111222")
    assert [page.startswith("Name") for page in pages] == [True, True, False] * 2
    contents, *sheets = printed("--handout")
    assert "Filters" in contents and [page[:4] for page in sheets[:2]] == ["Name", "Name"]


def test_a_handout_of_slides_stays_a_deck(site, printed, tmp_path):
    site.write({"index.md": LESSON})
    text = " ".join(printed("--handout", "--theme", "slides"))
    assert "How heavy?" in text and "86421" not in text
    assert {page.mediabox.width for page in PdfReader(tmp_path / "out.pdf").pages} == {960}
    refusal = site.run("export", "pdf", "-o", "key.pdf", "--key", "--theme", "slides", status=2)
    assert "--theme default" in refusal


def test_requests_that_make_no_sense_are_named(site):
    site.write({"index.md": "# Nothing to do\n"})
    export = ("export", "pdf", "-o", "out.pdf")
    assert "export each by itself" in site.run(*export, "--key", "--handout", status=2)
    assert "no exercises" in site.run(*export, "--key", status=1)
    assert "all the variants are the same" in site.run(*export, "--handout", "--variants", 2)
    assert "takes no --key" in site.run("export", "zip", "-o", "out.zip", "--key", status=2)
