"""References in a copy that has left its site."""

from bs4 import BeautifulSoup

from labelled import BIB, TOTAL, definition
from support import block


def test_one_file_links_within_itself(site):
    site.write({"a.md": definition("Recall", anchor="r"), "b.md": "[](a.md#r)\n\n```glossary\n```"})
    site.run("export", "html", "-o", "all.html")
    page = BeautifulSoup((site.root / "all.html").read_bytes(), "html.parser")
    ids = [node["id"] for node in page.select("[id]")]
    assert len(ids) == len(set(ids))
    assert {link["href"] for link in page.select("article a")} == {"#p2-r"}


def test_a_quiz_brings_along_what_it_refers_to(site):
    ask = "ask: By \\eqref{a.md#total} [@ann], what?"
    site.write(BIB | {"../chalkup.toml": 'bibliography = "refs.bib"', "a.md": TOTAL})
    site.write({"b.md": block("exercise", ask, "answer: 1")})
    assert "warning" not in site.run("export", "moodle", "-o", "quiz.xml")
    quiz = (site.root / "quiz.xml").read_text("utf-8")
    assert all(part in quiz for part in ("1 By (1) in A (Lee, 2001), what?", "4a + b", "Sums"))
