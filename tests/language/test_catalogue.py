"""The shipped translations, and which phrase a language ends up with."""

import pytest
from babel import Locale

from chalkup.directives.registry import registry_for
from chalkup.language.catalogue import UNNAMED, Catalogue, general_key, shipped
from chalkup.language.locales import PLAIN_ENGLISH, joints_of
from chalkup.language.words import BLANK, Words
from support import REPOSITORY

LANGUAGES = ["ar", "de", "es", "fr", "pt", "zh"]
ENGLISH = registry_for(()).words | shipped("en")


def words_of(language, site_language="en", own=None):
    return Words.of(language, Catalogue(site_language, [own or {}]))


def test_each_translation_says_that_a_model_made_it():
    files = sorted(REPOSITORY.glob("themes/default/words.*.toml"))
    assert [path.name.split(".")[1] for path in files] == LANGUAGES
    assert all("model-translated" in path.read_text("utf-8").split("\n")[0] for path in files)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_has_every_key_and_placeholder(language):
    phrases = shipped(language)
    assert set(map(general_key, phrases)) == set(ENGLISH)
    for key, phrase in phrases.items():
        blanks, wanted = (set(BLANK.findall(text)) for text in (phrase, ENGLISH[general_key(key)]))
        if key in ENGLISH:
            assert blanks == wanted, key
        else:  # "two marks" may be one word
            assert "count" in wanted and blanks | {"count"} == wanted, key
            assert key.rpartition("_")[2] in Locale.parse(language).plural_form.tags, key
    assert phrases["and"] == joints_of(language).last.strip()


@pytest.mark.parametrize("code", sorted(PLAIN_ENGLISH))
def test_english_without_babel_is_what_babel_says(code):
    locale = Locale.parse(code, sep="-")
    symbols = locale.number_symbols["latn"]
    assert (symbols["decimal"], symbols["group"]) == (".", ",")
    assert locale.percent_formats[None].pattern == "#,##0%"


@pytest.mark.parametrize(
    ("language", "check"),
    [("en", "Check"), ("en-IN", "Check"), ("DE-at", "Prüfen"), ("it", "Check"), ("qqq", "Check")],
)
def test_a_region_falls_back_on_its_language_and_that_on_english(language, check):
    assert words_of(language)("check") == check


def test_the_sites_own_words_hold_for_their_languages():
    own = {UNNAMED: {"check": "a", "hint": "a"}, "pt": {"hint": "b"}, "pt-br": {"reset": "c"}}

    def seen(language, site_language):
        return [words_of(language, site_language, own)(key) for key in ("check", "hint", "reset")]

    assert seen("pt-BR", "pt-PT") == ["a", "b", "c"]
    assert seen("pt-BR", "en") == ["Verificar", "b", "c"]
    assert seen("pt", "en") == ["Verificar", "b", "Redefinir"]
    assert seen("en", "pt") == ["Check", "Hint", "Reset"]


@pytest.mark.parametrize(
    ("language", "count", "phrase"),
    [
        ("ar", 2, "(درجتان)"),
        ("ar", 3, "(3 درجات)"),
        ("ar", 11, "(11 درجة)"),
        ("fr", "1,5", "(1,5 point)"),
        ("fr", "2,5", "(2,5 points)"),
        ("de", "1,5", "(1,5 Punkte)"),
        ("fr", "many", "(many points)"),
    ],
)
def test_a_count_picks_its_plural_form(language, count, phrase):
    assert words_of(language)("marks", count=count) == phrase


def test_a_reworded_phrase_loses_the_built_in_plural_forms():
    words = words_of("ar", own={"ar": {"marks_many": "{count}!", "marks": "[{count}]"}})
    assert [words("marks", count=count) for count in (2, 3, 11)] == ["[2]", "[3]", "11!"]


@pytest.mark.parametrize(
    ("language", "items", "listed"),
    [
        ("en-US", "5 3 1", "5, 3 and 1"),
        ("en", "1,200 3 1", "1,200, 3 and 1"),
        ("de", "5 3 1", "5, 3 und 1"),
        ("de", "0,5 3 1", "0,5; 3 und 1"),
        ("it", "5 3", "5 e 3"),
        ("zh", "5 3 1", "5、3和1"),
        ("ar", "5 3 1", "5 و3 و1"),
    ],
)
def test_a_series_is_joined_as_the_language_does(language, items, listed):
    assert words_of(language).series(items.split()) == listed


def test_the_sites_own_and_wins_over_babels():
    assert words_of("de", "de", {UNNAMED: {"and": "sowie"}}).series("ab") == "a sowie b"
