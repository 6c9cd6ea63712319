"""Folders named for languages: which count, and what their pages lead to."""

import shutil
from xml.etree import ElementTree

import pytest

from chalkup.site.content import Folder
from chalkup.site.language_folders import find_translations
from chalkup.source.faults import Report
from chalkup.source.files import SiteFiles
from support import snapshot, words

HALF = "It is {{ 0.5 }}."
COURSE = {
    "en/index.md": "# Statistics",
    "en/one/a.md": f"# Mean\n{HALF}",
    "en/one/b.md": "# Median",
    "en/two/c.md": "# Mode",
    "de/index.md": "# Statistik",
    "de/one/a.md": f"# Mittel\n{HALF}",
}


def says(language, text=""):
    return f"---\nlanguage: {language}\n---\n{text}"


def hrefs(page, selector):
    return [link["href"] for link in page.select(selector)]


def switcher(page):
    return {words(link): link["href"] for link in page.select(".languages a")}


def alternates(page):
    return {link["hreflang"]: link["href"] for link in page.select("link[rel=alternate]")}


@pytest.mark.parametrize(
    ("pages", "language", "translations", "doubts"),
    [
        ("en/a de/b", "en", "de en", ""),
        ("de/a fr/a", "en", "de fr", ""),
        ("a b de/a", "en", "de", ""),
        ("index de/a", "en", "de", ""),
        ("index a de/index", "en", "de", ""),
        ("a en/a", "de", "en", ""),
        ("a pt_br/a zh-hans/a es-419/a zh-CN/a", "en", "es-419 pt-BR zh-CN zh-Hans", ""),
        ("de/a fr/a", "de-CH", "de-CH fr", ""),
        ("en/a en/b cs/a it/b", "en", "cs en it", ""),
        ("it/a nl/a", "it", "it nl", ""),
        ("a cs/index:cs cs/b", "en", "cs", ""),
        ("a pt/index:pt-BR pt/b", "en", "pt-BR", ""),
        ("index cs/index cs/a ml/index ml/a it/a hr/a id/a ai/a", "en", "", ""),
        ("a ml-101/a cs-ai/a ml-demo/a faq/a", "en", "", ""),
        ("en/a cs/index:en cs/a", "en", "", ""),
        ("en/a b", "en", "", ""),
        ("a de/index:en de/a", "en", "", ""),
        ("course/en/a course/de/a", "en", "", ""),
        ("a ml/a de/a de/ml/a", "en", "de", ""),
        ("a cs/a en/a en/cs/a", "cs", "en", ""),
        ("index a de/index de/b", "en", "", "de/index.md"),
        ("cs/a de/b", "en", "", "de"),
        ("a it/a", "en", "", "it"),
        ("a de/a de/b de/c", "en", "", "de"),
        ("a de-AT/b", "en", "de-AT", ""),
        ("en/a de/a ml/index ml/b", "en", "de en", "ml/index.md"),
    ],
)
def test_a_language_or_a_subject(site, pages, language, translations, doubts):
    typed = (page.partition(":") for page in pages.split())
    site.write({f"{name}.md": stated and says(stated) for name, _, stated in typed})
    files, report = SiteFiles(site.root), Report()
    found = find_translations(Folder(files, "content", report), files, language, report)
    assert sorted(found.values()) == translations.split()
    assert [doubt.place.path for doubt in report.found] == [f"content/{d}" for d in doubts.split()]


def test_a_folder_in_doubt_keeps_its_numbers_and_names_both_readings(site):
    said = site.write({"a.md": HALF, "it/a.md": HALF}).build()
    assert all(part in said for part in ("Italian", "`language: it`", "`language: en`"))
    assert "0.5" in words(site.article("it/a")) and not switcher(site.page("a"))
    site.write({"it/index.md": says("it")}).build("--strict")
    assert "0,5" in words(site.article("it/a"))
    assert switcher(site.page("a")) == {"English": "a.html", "Italiano": "it/a.html"}


def test_the_nearest_language_holds(site):
    site.write({"a.md": "", "unit/index.md": says("fr"), "unit/deep/a.md": HALF})
    site.write({"unit/own.md": says("ar"), "unit/in/README.md": says("de"), "unit/in/a.md": ""})
    site.build("--strict")
    wanted = {"a": "en", "unit/deep/index": "fr", "unit/deep/a": "fr", "unit/own": "ar"}
    wanted |= {"unit/in/a": "de"}
    assert {name: site.page(name).html["lang"] for name in wanted} == wanted
    assert "0,5" in words(site.article("unit/deep/a")) and not switcher(site.page("unit/own"))


def test_navigation_keeps_to_one_language(site):
    site.write(COURSE).build("--strict")
    for name in ("de/index", "de/one/index", "de/one/a", "en/index", "en/two/c"):
        page, folder = site.page(name), name[:2]
        links = hrefs(page, ".site-name, :is(.crumbs, .sidebar, .pager, .contents) a")
        assert {link.replace("../", "")[:2] for link in links} == {page.html["lang"]} == {folder}
    page = site.page("de/one/a")
    assert words(page.title) == "Mittel · Statistik" and "0,5" in words(page.article)
    assert "Median" not in (site.output / "_chalkup/search/de/0.js").read_text()


def test_the_switcher_and_a_missing_translation(site):
    site.write(COURSE | {"de/one/b.md": "---\ndraft: true\n---\n"}).build("--strict")
    both = {"Deutsch": "../../de/one/a.html", "English": "../../en/one/a.html"}
    assert switcher(site.page("de/one/a")) == switcher(site.page("en/one/a")) == both
    assert alternates(site.page("de/one/a")) == {"de": both["Deutsch"], "en": both["English"]}
    for name, nearest in {"en/one/b": "de/one", "en/two/c": "de"}.items():
        page = site.page(name)
        assert switcher(page)["Deutsch (not translated)"] == f"../../{nearest}/index.html"
        assert not alternates(page)


def test_the_top_page_lists_the_languages(site):
    site.write(COURSE | {"zh-Hans/one/a.md": "", "about.md": "Credits"}).build("--strict")
    page = site.page("index")
    listed = [(words(link), link.get("lang")) for link in page.select(".contents a")]
    assert listed == [
        ("Deutsch", "de"),
        ("English", "en"),
        ("中文 (简体)", "zh-Hans"),
        ("About", None),
    ]
    assert words(page.h1) == "Statistics" and page.select_one(".search")["data-index"] == "en/"


def test_originals_at_the_top(site):
    site.write({name.removeprefix("en/"): text for name, text in COURSE.items()})
    site.write({"../chalkup.toml": 'url = "https://example.org/c"\ntitle = "Stats"'})
    site.build("--strict")
    home = site.page("index")
    assert switcher(home) == {"English": "index.html", "Deutsch": "de/index.html"}
    assert not any("de/" in link for link in hrefs(home, ":is(.contents, .sidebar) a"))
    assert words(site.page("one/a").title) == "Mean · Stats"
    assert not site.page("two/c").select("[rel=next]")
    wanted = {"en": "https://example.org/c/one/a.html", "de": "https://example.org/c/de/one/a.html"}
    assert alternates(site.page("one/a")) == wanted
    entries = ElementTree.parse(site.output / "sitemap.xml").getroot()
    mapped = {
        e[0].text: {link.get("hreflang"): link.get("href") for link in e[1:]} for e in entries
    }
    assert mapped[wanted["en"]] == mapped[wanted["de"]] == wanted
    assert mapped["https://example.org/c/two/c.html"] == {}


def test_a_used_page_reads_its_data_in_its_own_language(site):
    data = "```data t\nrows: t.csv\n```\n"
    site.write({"en/a.md": data, "en/t.csv": 'name,n\nx,"1,250"\n'})
    site.write({"de/a.md": "---\nuse: ../en/a.md\n---\nEs sind {{ sum(t.n) }}."}).build("--strict")
    assert "Es sind 1250." in words(site.article("de/a"))


def test_a_rebuild_equals_a_clean_build(site, tmp_path):
    site.write({"a.md": HALF, "de/b.md": HALF, "cs/b.md": HALF}).build()
    for change in (
        {"de/a.md": HALF},
        {"cs/index.md": says("cs")},
        {"de/index.md": says("de-CH")},
        {"cs/index.md": "# Computing", "index.md": says("fr")},
    ):
        site.write(change).build()
        clean = type(site)(tmp_path / "clean")
        shutil.copytree(site.content, clean.content, dirs_exist_ok=True)
        clean.build()
        assert snapshot(site.output) == snapshot(clean.output)
        shutil.rmtree(clean.root)


def test_terms_and_exports_keep_to_one_language(site):
    for code, meaning in {"en": "Flagged share.", "de": "Erkannter Anteil."}.items():
        site.write({f"{code}/terms.md": f'!!! definition "Recall" {{#recall}}\n    {meaning}\n'})
        site.write({f"{code}/a.md": "[Recall](term:)\n\n```glossary\n```\n"})
    site.build("--strict")
    assert set(hrefs(site.article("de/a"), "a")) == {"terms.html#recall"}
    site.run("export", "html", "--page", "de", "-o", "de.html")
    book = (site.root / "de.html").read_text("utf-8")
    assert "Erkannter Anteil." in book and "Flagged share." not in book
