"""Citations on a page and across a site. The works are invented, but for Fawcett's."""

import re

import pytest

from support import REPOSITORY, Lesson, block, fault, lesson, snapshot, words

REFS = r"""
@article{fawcett2006, author = {Fawcett, Tom}, title = {An introduction to {ROC} analysis},
  journal = {Pattern Recognition Letters}, year = 2006,
  abstract = {SECRET}, note = {SECRET}, file = {/home/SECRET.pdf}, keywords = {SECRET}}
@book{ash1, author = {Ash, Bo and Cox, Di}, title = {Art}, year = 2001}
@book{ash2, author = {Ash, Bo and Cox, Di}, title = {Bees}, year = 2001}
@book{DBLP:x/É+1%, author = {Eve, A and Fry, B and Guy, C}, title = {Why $1 + 1 = 3$}, year = 1999}
@book{odd, author = {Odd, A}, title = {On $\nothing$}, year = 1999}
"""
SETTINGS = {"../chalkup.toml": 'bibliography = "refs.bib"', "../refs.bib": REFS}
WITH_REFS = {"files": SETTINGS, "bibliography": "refs.bib"}
EXERCISE = block("exercise", "ask: Two, says @ash1?", "answer: 2", "solution: So [@fawcett2006].")


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("[@fawcett2006, p. 861]", "(Fawcett, 2006, p. 861)"),
        ("@fawcett2006 says", "Fawcett (2006) says"),
        ("@fawcett2006 [pp. 3-5]", "Fawcett (2006, pp. 3–5)"),
        ("[-@fawcett2006]", "(2006)"),
        (
            "[see @ash2 chap. 1; also @fawcett2006]",
            "(see Ash and Cox, 2001b chap. 1; also Fawcett, 2006)",
        ),
        ("[@ash1; @ash2; @fawcett2006]", "(Ash and Cox, 2001a, 2001b; Fawcett, 2006)"),
        ("[@{DBLP:x/É+1%}]", "(Eve et al., 1999)"),
    ],
)
def test_in_the_text(typed, printed):
    page = lesson(typed, **WITH_REFS)
    assert page.texts("p") == [printed]
    listed = {f"#{item['id']}" for item in page.soup.select(".references li")}
    assert {link["href"] for link in page.soup.select("p a")} == listed


def test_a_page_lists_what_it_cites_in_order_and_once():
    caption = block("table t", "rows: [{a: 1}]", "caption: From @ash1.")
    page = lesson(f"@fawcett2006, @fawcett2006.[^n]\n\n{caption}[^n]: See @ash2.", **WITH_REFS)
    assert page.texts("h2#references") == ["References"]
    assert page.texts(".references li") == [
        "Ash, B. and Cox, D. (2001a). Art.",
        "Ash, B. and Cox, D. (2001b). Bees.",
        "Fawcett, T. (2006). An introduction to ROC analysis. Pattern Recognition Letters.",
    ]


def test_an_empty_last_heading_heads_the_list():
    assert lesson("@ash1\n\n## Sources\n", **WITH_REFS).texts("h2") == ["Sources"]
    page = lesson("## References\n\nTo @ash1.\n", **WITH_REFS)
    assert [heading["id"] for heading in page.soup.select("h2")] == ["references", "references-1"]


def test_a_step_with_sliders_cites():
    front = "---\nlet: {n: 1}\n---\n"
    sliders = block("explore", "n: {from: 1, to: 3}")
    page = lesson(front + "## Step\n\n{{ n }} [@ash1]\n\n" + sliders, **WITH_REFS)
    assert page.texts(".references li") == ["Ash, B. and Cox, D. (2001a). Art."]


def test_a_title_is_typeset_but_not_checked():
    assert lesson("@{DBLP:x/É+1%}", **WITH_REFS).tex == ["1 + 1 = 3"]
    assert "refs.bib:8:1: warning: a formula in this entry" in fault("@odd", **WITH_REFS)


def test_a_citation_of_nothing():
    told = [str(found) for found in Lesson("\n[@fawcet2006; @zzz]", **WITH_REFS).faults]
    assert told[0].startswith("content/lesson.md:2:2: error: `refs.bib` has no entry `fawcet2006`")
    assert "did you mean `@fawcett2006`?" in told[0] and r"write `\@`" in told[1]


def test_what_is_no_citation_stays_text():
    page = lesson(r"help@example.org, \@ann and `@ash1`", **WITH_REFS)
    assert page.text == "help@example.org, @ann and @ash1"


def test_a_handout_and_search_leave_out_what_only_a_solution_cites():
    whole, handout = lesson(EXERCISE, **WITH_REFS), lesson(EXERCISE, **WITH_REFS, handout=True)
    assert len(whole.texts(".references li")) == 2
    assert handout.texts(".references li") == ["Ash, B. and Cox, D. (2001a). Art."]
    assert "awcett" not in handout.html + repr(handout.body) + repr(whole.body.passages)
    bare = lesson(EXERCISE.replace("@ash1", "who"), **WITH_REFS, handout=True)
    assert "References" not in bare.html + repr(bare.body.passages)


def test_the_directive_lists_all_that_the_site_cites(site):
    pages = {
        "a.md": "@ash2 and @{DBLP:x/É+1%}",
        "b.md": EXERCISE,
        "c.md": "---\ndraft: true\n---\n@odd",
    }
    site.write(SETTINGS | pages | {"all.md": "As @ash2 say.\n\n" + block("bibliography")})

    def listed():
        return [words(item).split(",")[0] for item in site.article("all").select("li")]

    site.build()
    assert listed() == ["Ash", "Ash", "Eve", "Fawcett"]
    assert len(site.page("all").select("#ref-ash2")) == 1 and not site.article("all").select("h2")
    assert not any(b"SECRET" in data for data in snapshot(site.output).values())
    site.write({"b.md": "---\nsolutions: false\n---\n" + EXERCISE}).build()
    assert listed() == ["Ash", "Ash", "Eve"]
    assert not any(b"awcett" in data for data in snapshot(site.output).values())


def test_a_rebuild_follows_the_file(site):
    site.write(
        SETTINGS | {"a.md": "@ash1", "b.md": "@ash1", "all.md": block("bibliography")}
    ).build()
    site.write({"../refs.bib": REFS.replace("Bees", "Ants")}).build()
    assert all("2001b" in words(site.article(name)) for name in ("a", "b", "all"))
    told = site.write({"../refs.bib": REFS + "@book{x, title = {"}).fail()
    assert told.count("error:") == 1 and "refs.bib:9:1" in told
    (site.root / "refs.bib").rename(site.root / "ref.bib")
    told = site.fail()
    assert told.count("error:") == 1 and "chalkup.toml:1:" in told and "`ref.bib`?" in told
    site.write(SETTINGS).build()
    assert "2001a" in words(site.article("a"))


def test_the_manual():
    manual = (REPOSITORY / "docs/citations.md").read_text("utf-8")
    rows = re.findall(r"^\| `(.*@.*)` \| (.*) \|$", manual, re.MULTILINE)
    files = {"../refs.bib": re.search(r"(?s)```bibtex.*?\n(.*?)```", manual)[1]}
    page = lesson("\n\n".join(typed for typed, _ in rows), files, bibliography="refs.bib")
    assert rows and page.texts("p") == [printed for _, printed in rows]
    assert page.texts("li") == [re.sub("[*`]", "", " ".join(re.findall(r"(?m)^> (.*)", manual)))]


def test_other_languages_and_scripts(site):
    page = "---\nlanguage: {}\n---\n[@ash1, 3] [@wang]"
    wang = "@book{wang, author = {王, 明 and 李, 华}, title = {书}, year = 2000}"
    pages = {f"{code}.md": page.format(code) for code in ("de", "zh", "ar")}
    site.write(SETTINGS | pages | {"../refs.bib": REFS + wang}).build()
    german, chinese, arabic = map(site.article, ("de", "zh", "ar"))
    assert words(german.li) == "Ash, B. und Cox, D. (2001a). Art."
    assert [words(item) for item in chinese.select("li")] == [
        "Ash, B. and Cox, D. (2001a). Art.",
        "王明和李华 (2000). 书.",
    ]
    assert words(arabic.select_one("p [dir=ltr]")) == "Ash and Cox, 2001a, 3"
    assert words(arabic.select_one("li[dir=ltr]")) == "Ash, B. and Cox, D. (2001a). Art."


def test_people_who_share_a_surname_are_not_taken_for_one():
    works = [("Wei", 2020), ("Na", 2020), ("Bo", 2021), ("Jun", 2022)]
    refs = "".join(f"@misc{{{name}, author = {{Li, {name}}}, year = {y}}}" for name, y in works)
    page = lesson("[@Wei; @Na] [@Bo; @Jun]", {"../refs.bib": refs}, bibliography="refs.bib")
    assert page.texts("p") == ["(W. Li, 2020; N. Li, 2020) (Li, 2021; Li, 2022)"]


def test_the_directive_needs_a_bibliography():
    assert "lesson.md:3:" in (told := fault("Text.\n\n" + block("bibliography")))
    assert "error: this site has no bibliography" in told
