"""Each export speaks the language of each page, not the site's."""

import zipfile

import pytest
from pypdf import PdfReader

from quiz_readers import READERS, exported
from support import block

HALF = block(
    "exercise",
    "ask: Wie viel ist {{ 0.5 }} + $\\val{0.125}$?",
    "answer: 0.625",
    "places: 2",
    "unit: kg",
    "marks: 1.5",
)
PAGES = {"a.md": "---\nlanguage: de\n---\n# Eins\n\n" + HALF, "b.md": "# Two\n\n" + HALF}


@pytest.mark.parametrize("form", READERS)
def test_a_quiz(site, form):
    german, english = exported(site.write(PAGES), form)
    assert german.text.startswith("Wie viel ist 0,5 +")
    assert german.text.endswith("Runden Sie auf 2 Nachkommastellen. Ihre Antwort (kg):")
    assert english.text.endswith("Round to 2 decimal places. Your answer (kg):")


@pytest.mark.usefixtures("chromium")
def test_an_answer_key(site):
    site.write(PAGES).run("export", "pdf", "--key", "-o", "key.pdf")
    text = " ".join(
        " ".join(p.extract_text() for p in PdfReader(site.root / "key.pdf").pages).split()
    )
    for printed in ("Lösungsblatt", "Aufgabe 1 (1,5 Punkte)", "0,63 kg (exakt 0,625 kg)"):
        assert printed in text
    assert "Question 1 (1.5 marks)" in text and "0.63 kg (exactly 0.625 kg)" in text


def test_a_scorm_package(site):
    site.write(PAGES).run("export", "scorm", "-o", "all.zip")
    site.run("export", "scorm", "--page", "content/a.md", "-o", "one.zip")
    whole, one = (zipfile.ZipFile(site.root / name) for name in ("all.zip", "one.zip"))
    assert "Richtig." in whole.read("_chalkup/parts/words.de.js").decode()
    assert "nicht erfasst" in whole.read("_chalkup/chalkup.js").decode()
    assert "nicht gespeichert" in one.read("_chalkup/scorm.html").decode()
