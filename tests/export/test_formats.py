import re
import zipfile
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from support import FIRST_LESSON, TOY, block, snapshot

EXERCISE = block(
    "exercise", "ask: Q?", "answer: 4321", "hint: HINT", "solution: SOLVED [k](key.txt)"
)
EXERCISE += block("exercise", "ask: R?", "choices: [a, {text: b, feedback: FEEDBACK}]", "answer: a")


def test_one_html_file_stands_alone_with_only_its_fonts(course, tmp_path):
    course.run("export", "html", "-o", tmp_path / "a.html", "--page", f"content/{FIRST_LESSON}.md")
    html = (tmp_path / "a.html").read_text("utf-8")
    assert set(re.findall(r"@font-face\{font-family:\"?(\w+)", html)) == {
        "KaTeX_Main",
        "KaTeX_Math",
    }
    page = BeautifulSoup(html, "html.parser")
    assert len(page.select("main article")) == 1
    assert all(
        node.get("href", "").startswith(("#", "data:")) for node in page.select("[href], [src]")
    )


def test_a_course_in_one_file_keeps_its_ids_and_links_apart(site):
    page = "# T\n## Same\n[a](#same) [b](b.md#same) [c](d.csv) ![e](d.csv) x[^1]\n\n[^1]: n"
    site.write({"a.md": page, "b.md": page, "d.csv": "1"}).run("export", "html", "-o", "all.html")
    book = BeautifulSoup((site.root / "all.html").read_bytes(), "html.parser")
    ids = [node["id"] for node in book.select("[id]")]
    assert len(ids) == len(set(ids))
    assert {link["href"][1:] for link in book.select("a[href^='#']")} <= set(ids)
    assert [link["href"] for link in book.select("article")[1].select("p > a")[:2]] == [
        "#p2-same",
        "#p3-same",
    ]
    assert book.select_one("a[download='d.csv']")["href"] == book.img["src"]


def test_a_zip_is_the_site(course, tmp_path):
    course.run("export", "zip", "-o", tmp_path / "a.zip")
    course.run("export", "zip", "-o", tmp_path / "a.zip")  # an earlier export is replaced
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert files == {
        name: data for name, data in snapshot(course.output).items() if ".chalkup" not in name
    }


def test_each_figure_is_an_svg_that_stands_alone(site):
    keys = "title: $F_1$ & <b>", "notes: [A note.]", "id: named", "highlight: costs"
    site.write({"u/a.md": TOY + block("cost-lines toy", *keys)}).run("export", "svg", "-o", "out")
    assert sorted(path.name for path in site.root.glob("out/u/*")) == ["a-1.svg", "a-named.svg"]
    text = (site.root / "out/u/a-named.svg").read_text("utf-8")
    lines = [
        node.text for node in ElementTree.fromstring(text).iter("{http://www.w3.org/2000/svg}text")
    ]
    assert {"F₁ & <b>", "A note.", "threshold 3"} <= set(lines)
    assert "var(" not in text


def test_a_handout_holds_no_answers(site):
    site.write({"a.md": EXERCISE, "key.txt": "KEYFILE"})
    secrets = (b"4321", b"HINT", b"SOLVED", b"FEEDBACK", b"KEYFILE", b" data-right")
    for flags, expected in (([], True), (["--handout"], False), ([], True)):
        site.run("export", "zip", "-o", "a.zip", *flags)
        with zipfile.ZipFile(site.root / "a.zip") as archive:
            everything = b"".join(
                archive.read(name) for name in archive.namelist() if "katex" not in name
            )
        assert [secret in everything for secret in secrets] == [expected] * len(secrets)
        assert b"Q?" in everything


def test_export_overwrites_nothing_else_and_says_when_there_is_no_browser(site):
    site.write({"a.md": "", "../mine.html": "mine"})
    assert "did not write it" in site.run("export", "html", "-o", "mine.html", status=1)
    assert "cannot write to" in site.run("export", "html", "-o", "content/a.html", status=2)
    assert "needs Chromium" in site.run("export", "pdf", "-o", "a.pdf", status=1, env={"PATH": ""})


def test_a_page_named_without_its_folder_gets_its_path_as_a_hint(site):
    site.write({"a-long-unit/b.md": ""})
    said = site.run("export", "html", "-o", "b.html", "--page", "b.md", status=2)
    assert "did you mean `content/a-long-unit/b.md`?" in said


@pytest.mark.parametrize(("url", "links"), [("", []), ("https://e.org/", ["https://e.org/b.html"])])
def test_a_link_out_of_one_exported_page_works_or_is_plain_text(site, url, links):
    site.write({"a.md": "See [the other](b.md).", "b.md": "", "../chalkup.toml": f"url = '{url}'"})
    site.run("export", "html", "-o", "a.html", "--page", "a.md")
    line = BeautifulSoup((site.root / "a.html").read_bytes(), "html.parser").article.p
    assert line.text == "See the other." and [a["href"] for a in line.select("a")] == links


@pytest.mark.posix
@pytest.mark.parametrize(("form", "file"), [("html", "out"), ("svg", "out/a-1.svg")])
def test_an_export_has_the_rights_of_any_new_file(site, form, file):
    site.write({"a.md": TOY}).run("export", form, "-o", "out", umask=0o022)
    assert (site.root / file).stat().st_mode & 0o777 == 0o644


def test_a_folder_is_exported_by_itself(site):
    site.write({"u/index.md": "# Unit", "u/a.md": TOY, "u/b.md": TOY, "us.md": TOY})
    assert "3 pages" in site.run("export", "html", "-o", "u.html", "--page", "u")
    assert BeautifulSoup((site.root / "u.html").read_bytes(), "html.parser").title.text == "Unit"
    site.run("export", "svg", "-o", "out", "--page", "content/u/")
    assert list(snapshot(site.root / "out"))[1:] == ["u/a-1.svg", "u/b-1.svg"]
    assert "one lesson or" in site.run("export", "scorm", "-o", "u.zip", "--page", "u", status=2)
