"""What an exported question shows, and the options of the two quiz formats."""

import re
import shutil
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

from chalkup.pipeline.cache import FOLDER
from quiz_readers import READERS, exported, text_of
from support import REPOSITORY, TOY, block, picture, words

pytestmark = pytest.mark.parametrize("form", READERS)
SUM = block("exercise", "vary: {a: 1..999}", "ask: Add 1 to {{ a }}.", "answer: a + 1")


def asking(ask, *more):
    lines = (f"  {line}" for line in ask.split("\n"))
    return block("exercise", "ask: |", *lines, "answer: 1", *more)


def formulas(html, form):
    soup = BeautifulSoup(html, "html.parser")
    if form == "moodle":
        return [found[2:-2] for found in re.findall(r"\\[(\[].*?\\[)\]]", soup.get_text())]
    images = soup.select("img.equation_image")
    for image in images:
        address = image["src"].removeprefix("/equation_images/").partition("?")[0]
        assert unquote(unquote(address)) == image["data-equation-content"]
    return [image["data-equation-content"].removeprefix(r"\displaystyle ") for image in images]


def test_each_part_of_an_exercise_arrives(site, form):
    typed = asking(
        "How heavy?", "unit: kg", "marks: 3", "hint: Weigh it.", "solution: It is *one*."
    )
    choices = "choices: [{text: cat, feedback: It purrs.}, dog]"
    site.write({"a.md": typed + block("exercise", "ask: Which barks?", choices, "answer: dog")})
    number, choice = exported(site, form)
    assert number.text == "How heavy? Give the exact value. Your answer (kg):"
    assert (number.marks, number.hint) == (3, "<p>Weigh it.</p>")
    assert number.solution == "<p>It is <em>one</em>.</p>"
    assert (choice.kind, choice.choices) == ("single", [("cat", 0, "It purrs."), ("dog", 100, "")])


def test_formulas_need_nothing_from_the_page(site, form):
    front = "---\nlet: {n: 4}\nmacros: {half: '\\frac{#1}{2}'}\n---\n"
    ask = 'Is $\\half{\\val{n}} < "x"$?\n\n$$\\begin{align}a &= \\hl{b} \\label{ab}\\end{align}$$'
    site.write({"a.md": front + asking(ask, r"solution: By \eqref{ab}, $\identity{x = x}$.")})
    (question,) = exported(site, form)
    assert formulas(question.html, form) == [
        r'\frac{4}{2} < "x"',
        r"\begin{align*}a &= {\boxed{b}} \tag{1}\end{align*}",
    ]
    assert formulas(question.solution, form) == ["x = x"] and "By (1)," in text_of(
        question.solution
    )
    assert "warning" not in site.printed


def test_an_equation_follows_the_text_that_refers_to_it(site, form):
    page = "$$a = b \\label{one}$$\n\n$$c \\overset{\\eqref{one}}{=} d \\label{two}$$\n\n"
    site.write(
        {"a.md": page + asking(r"Use \eqref{two}, then \eqref{two}.", "hint: Try [it](#eq-one).")}
    )
    (question,) = exported(site, form)
    assert question.text.startswith("Use (2), then (2).") and "warning" not in site.printed
    shown = [tex[-7:] for tex in formulas(question.html, form)]
    assert shown == [r"\tag{2}", r"\tag{1}"] and formulas(question.hint, form) == [r"a = b \tag{1}"]


def test_text_stays_text(site, form):
    cell = r"<b>]]> & \(x\) $$ @@PLUGINFILE@@ $WIKI_REFERENCE$ _____ f(n) :-) [[a]]"
    source = block("data d", "rows: d.csv") + asking("Is it {{ d[1].says }}?\n\n    \\[ $$ (y)")
    title = "---\ntitle: 'a/b & \"c\" < d'\n---\n"
    site.write({"a.md": title + source, "d.csv": f"k,says\n1,{cell}\n"})
    (question,) = exported(site, form)
    assert question.text.startswith(f"Is it {cell}? \\[ $$ (y)")
    for run in question.soup.strings:
        assert not re.search(r"\\.|\$\$|@@|\$W|_{5}|\([ny]\)|:-\)|\[\[", run)
    assert form == "qti" or '/a//b & "c" ＜ d/1 Is it ＜b>' in question.group


def test_a_footnote_goes_with_each_text_that_cites_it(site, form):
    varied = block("exercise", "vary: {n: [2, 3]}", "ask: Is it {{ n }}?[^own]", "answer: n")
    notes = "[^page]: On the page.\n\n[^own]: Twice is {{ 2 * n }}.\n"
    source = "First.[^page]\n\n" + asking("Why?[^page]", "hint: See.[^page]") + varied + notes
    first, *variants = exported(site.write({"a.md": source}), form)
    assert first.text.startswith("Why?1") and first.text.endswith("On the page.")
    assert text_of(first.hint) == "See.1 On the page."
    assert sorted(re.sub(r"\?.*Twice", "", v.text) for v in variants) == [
        "Is it 2 is 4.",
        "Is it 3 is 6.",
    ]


def test_a_figure_is_a_picture_or_a_table_under_the_questions_numbers(site, form):
    table = block("table t", "id: t", "rows: {k: 1..2}", "compute: {times: k * n}")
    plot = block("plot", "id: p", "x: 0..4", "y: [x^n]", "caption: The power $\\val{n}$.")
    asked = (
        block(
            f"exercise {name}",
            "vary: {n: [2, 3]}",
            "ask: Read [](#p)." * (name == "p") or "ask: Read it.",
            f"figure: {name}",
            "answer: n",
        )
        for name in "tp"
    )
    site.write({"a.md": "---\nlet: {n: 5}\n---\n" + table + plot + "".join(asked)})
    questions = exported(site, form)
    assert "warning" not in site.printed
    for question in questions[:2]:
        cells = [words(cell) for cell in question.soup.select("table td")]
        assert cells[0] == "1" and question.takes(cells[1]) and int(cells[3]) == 2 * int(cells[1])
    pictures = [data for question in questions[2:] for data in question.files.values()]
    assert len(set(pictures)) == 2 and all(data.startswith(b"\x89PNG") for data in pictures)
    for question in questions[2:]:
        assert question.soup.img["alt"] and question.takes(*formulas(question.html, form))
    assert not any(question.soup.svg for question in questions)


def test_images_and_linked_files_are_embedded(site, form):
    drawn = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="9"><path d="M0 0h9v9"/></svg>'
    )
    files = {
        "my map.png": picture(2, 2),
        "b/my map.png": picture(3, 3),
        "c.svg": drawn,
        "d.csv": b"1",
    }
    ask = "![One](<my map.png>) ![Drawn](c.svg) [data](d.csv)"
    site.write({"a.md": asking(ask, "solution: '![Two](<b/my map.png>)'"), **files})
    (question,) = exported(site, form)
    assert {picture(2, 2), picture(3, 3), b"1"} < set(question.files.values())
    image = question.soup.select_one("[alt=Drawn]")
    assert image["width"] == "30" and question.files[image["src"].split("/")[-1]][1:4] == b"PNG"


def test_what_will_not_come_through_is_a_warning(site, form):
    ask = "See [that](b.md), <svg></svg> and $\\llbracket a$."
    site.write({"a.md": asking(ask), "b.md": TOY})
    assert not exported(site, form)[0].soup.a
    for said in ("`b.md` leads nowhere", "`<svg>`", r"`\llbracket`"):
        assert re.search(rf"content/a.md:1:4: warning: .*{re.escape(said)}", site.printed)
    site.write({"../chalkup.toml": 'url = "https://example.org/c/"'})
    assert exported(site, form)[0].soup.a["href"] == "https://example.org/c/b.html"


def test_pages_drafts_variants_and_seeds(site, form):
    draft, hidden = "---\ndraft: true\n---\n", "---\nsolutions: false\n---\n"
    site.write({"a.md": SUM, "b.md": hidden + asking("One?"), "c.md": draft + SUM, "d.md": "Text."})
    usual = exported(site, form)
    assert len(usual) == 21 and len({question.group for question in usual}) == 2
    assert usual[-1].takes(1) and "Exported 2 pages" in site.printed
    assert len(exported(site, form, "--drafts", "--variants", 3)) == 7
    texts = [q.text for q in exported(site, form, "--page", "a.md", "--seed", "resit")]
    assert len(texts) == 20 and texts != [question.text for question in usual[:20]]
    assert "no exercises" in site.run("export", form, "-o", "q", "--page", "d.md", status=1)
    assert "takes no --handout" in site.run("export", form, "-o", "q", "--handout", status=2)
    assert "takes no --seed" in site.run("export", "html", "-o", "q", "--seed", 1, status=2)


def test_the_same_sources_give_the_same_bytes_and_only_an_export_is_replaced(site, form):
    shutil.copytree(REPOSITORY / "content", site.content, dirs_exist_ok=True)
    shutil.copy(REPOSITORY / "chalkup.toml", site.root)
    assert exported(site, form)
    first = (file := site.root / f"quiz.{form}").read_bytes()
    shutil.rmtree(site.root / FOLDER)
    site.run("export", form, "-o", file, "-j", 1, env={"PYTHONHASHSEED": "7"})
    assert file.read_bytes() == first
    file.write_text("<quiz>mine</quiz>")
    assert "did not write it" in site.run("export", form, "-o", file, status=1)
    assert file.read_text() == "<quiz>mine</quiz>"


def test_a_quiz_of_words_and_numbers_loads_no_templates_or_pictures(site, form):
    site.write({"a.md": SUM})
    loaded = site.run("export", form, "-o", "quiz", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "chalkup.export.lms" in loaded and not re.search("jinja2|resvg", loaded)
