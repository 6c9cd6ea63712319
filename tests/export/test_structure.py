"""Exports are written from the same document as the pages."""

from xml.etree import ElementTree

from bs4 import BeautifulSoup

from support import FIRST_LESSON, TOY, block


def test_an_exported_figure_has_every_line_that_its_page_shows(course, tmp_path):
    course.run("export", "svg", "-o", tmp_path, "--page", f"content/{FIRST_LESSON}.md")
    figures = course.article(FIRST_LESSON).select("figure")
    assert any(figure.select("[data-live] .remark") for figure in figures)
    for number, figure in enumerate(figures, 1):
        drawn = ElementTree.parse(next(tmp_path.glob(f"*-{figure.get('id', number)}.svg")))
        text = "".join("".join(node.itertext()) for node in drawn.iterfind(".//{*}text"))
        assert all(remark.text in text for remark in figure.select(".remark"))


def test_a_link_with_no_text_names_a_figure_on_another_page_and_follows_it(site):
    named = block("cost-table toy", "id: b")
    site.write({"lesson.md": "See [](costs.md#b).", "costs.md": TOY + named}).build()
    assert site.article().p.text == "See Table 1 in Costs."
    site.write({"costs.md": TOY + block("cost-table toy", "id: a") + named}).build()
    assert site.article().p.text == "See Table 2 in Costs."


def test_raw_html_in_one_file_keeps_its_ids_apart_and_its_code_as_typed(site):
    page = '<a name="x"></a><label for=i>L</label><input id=i> [a](#x)\n\n`<p id="x">`\n\n'
    site.write({"a.md": page, "b.md": page}).run("export", "html", "-o", "all.html")
    last = BeautifulSoup((site.root / "all.html").read_bytes(), "html.parser").select("article")[-1]
    assert (last.a["name"], last.select("a")[1]["href"]) == ("p3-x", "#p3-x")
    assert last.label["for"] == last.input["id"] == "p3-i"
    assert last.code.text == '<p id="x">'
