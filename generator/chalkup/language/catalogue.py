"""Where the phrases of each language come from: chalkup's own files, and then the site's."""

import os
import tomllib
from functools import lru_cache

from msgspec import Struct

from chalkup.language.locales import PLURAL_FORMS, fallbacks, joints_of
from chalkup.source.package import THEMES

Phrases = dict[str, str]
UNNAMED = ""  # in place of a code, for the `words.toml` that holds for the site's language


class Catalogue(Struct, frozen=True):
    site_language: str = "en"
    layers: list[dict[str, Phrases]] = []  # each of the site's theme folders, by lower-case code

    def phrases(self, language: str) -> Phrases:
        """A region falls back on its language, and a language on English."""
        codes = fallbacks(language)
        phrases = shipped("en") | {"and": joints_of(language).last.strip()}
        for code in codes if codes[0] != "en" else ():
            _reword(phrases, shipped(code))
        if codes[0] == fallbacks(self.site_language)[0]:
            codes.insert(0, UNNAMED)
        for layer in self.layers:
            for code in codes:
                _reword(phrases, layer.get(code, {}))
        return phrases


@lru_cache(maxsize=64)
def shipped(code: str) -> Phrases:
    """The English lacks the phrases of figures, which each kind of figure declares."""
    name = "words.toml" if code == "en" else f"words.{code}.toml"
    try:
        with open(os.path.join(THEMES, "default", name), "rb") as file:
            return tomllib.load(file)
    except FileNotFoundError:
        return {}


def general_key(key: str) -> str:
    """`marks`, for its plural form `marks_few`."""
    general, _, form = key.rpartition("_")
    return general if form in PLURAL_FORMS else key


def _reword(phrases: Phrases, changes: Phrases) -> None:
    """A phrase that is replaced takes its plural forms with it."""
    for key in changes:
        for form in PLURAL_FORMS if "{count}" in phrases.get(key, "") else ():
            phrases.pop(f"{key}_{form}", None)
    phrases |= changes
