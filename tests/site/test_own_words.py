"""A site whose pages are in several languages, and its theme's words for them."""

import tomllib

import pytest

from support import TOY, block

ASK = block("exercise", "ask: 1 + 1?", "answer: 2", "marks: 3")
THEME = "../themes/default/"


def pages(*languages):
    return {f"p-{code}.md": f"---\nlanguage: {code}\n---\n{TOY}{ASK}" for code in languages}


def button(site, language):
    return site.page(f"p-{language}").select_one("[type=submit]").text


def test_each_page_has_the_words_of_its_language(site):
    own = {
        "../chalkup.toml": 'language = "de"',
        THEME + "words.toml": 'check = "Los"',
        THEME + "words.pl.toml": 'check = "Sprawdź"\nmarks_few = "({count} punkty)"',
        THEME + "words.pt_BR.toml": 'check = "Conferir"',
    }
    languages = ("de", "de-CH", "en", "pl", "pt", "pt-BR")
    site.write(own | pages(*languages)).build("--strict")
    shown = [button(site, language) for language in languages]
    assert shown == ["Los", "Los", "Check", "Sprawdź", "Verificar", "Conferir"]
    assert "(3 punkty)" in site.article("p-pl").text
    assert "Kosten gesamt" in site.article("p-de").text.replace("\n", "")
    assert site.page("p-pt").select_one("input[type=search]")["placeholder"] == "Pesquisar"
    assert "Seite nicht gefunden" in site.page("404").text

    site.write({THEME + "words.pt.toml": 'check = "Ver"'}).build()
    assert (button(site, "pt"), button(site, "pt-BR")) == ("Ver", "Conferir")


def test_a_reference_is_in_the_language_of_the_page_that_makes_it(site):
    theorem = "# Far\n\n!!! theorem {#t}\n    So.\n"
    site.write({"a.md": theorem, "b.md": "---\nlanguage: de\n---\n[](a.md#t)"}).build()
    assert site.article("b").select_one("a").text == "Satz 1 in „Far“"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "words.de.toml",
            'marks_one = "{n}"',
            "words.de.toml:1:1: error: this phrase has no `{n}`",
        ),
        ("words.de.toml", 'check_one = "x"', "chalkup does not use `check_one`"),
        ("words.de.toml", 'marks = {one = "x"}', "such as `marks_one`"),
        ("words.german.toml", "", "`german` is not a language code"),
        ("words-de.toml", "", "name the file `words.de.toml`"),
    ],
)
def test_faulty_words_are_located(site, name, text, message):
    assert message in site.write({"a.md": "", THEME + name: text}).fail("--strict")


def test_the_words_command_prints_a_file_that_a_theme_takes(site):
    site.write({"../chalkup.toml": 'language = "fr"', **pages("ar")})
    assert tomllib.loads(site.run("words"))["title_table"] == "Tableau"
    arabic = site.run("words", "--language", "ar")
    assert tomllib.loads(arabic)["marks_two"] == "(درجتان)"
    site.write({THEME + "words.ar.toml": arabic}).build("--strict")
    assert "language code" in site.run("words", "--language", "?", status=2)


def test_an_english_site_loads_neither_babel_nor_other_words(site):
    site.write({"../chalkup.toml": 'language = "en-GB"', "a.md": TOY + ASK + "$0.5 + 1 = 1.5$"})
    imported = site.build("--jobs", 1, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "chalkup.language.locales" in imported and "babel" not in imported
    assert not list(site.output.rglob("words.*"))
