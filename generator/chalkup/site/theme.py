"""A theme is a stack of folders: the site's own on top, and the built-in default at the bottom."""

import os
from collections.abc import Callable, Iterable

from msgspec import Struct, json

from chalkup.document.nodes import Asset
from chalkup.language.catalogue import Catalogue, Phrases, shipped
from chalkup.language.words import Words
from chalkup.site.content import Folder
from chalkup.site.own_words import WORDS_FILE, language_of_file, read_words
from chalkup.source import limits
from chalkup.source.faults import Fault, Report
from chalkup.source.files import SiteFiles, decode, is_litter, read_bytes
from chalkup.source.package import THEMES, files_under
from chalkup.source.patterns import regex
from chalkup.source.text import Source, Span

ASSETS = "_chalkup"
STYLE_PART = regex(r"parts/([\w-]+)\.css$")
# The phrases that only one script prints come with it, so that other pages do not load them.
PART_WORDS = {
    "parts/exercise.js": """right wrong too_rough needs_percent in_percent no_percent sum extra
        ambiguous one_missing more_missing unreadable unanswered""".split(),
    "parts/code.js": ["copy", "copied"],
    "parts/explore.js": ["waiting", "changed_legend", "changed"],
    "parts/search.js": ["results", "more_results", "no_results", "loading"],
}


class Template(Struct, frozen=True):
    path: str
    text: str


class Theme(Struct):
    templates: dict[str, list[Template]]  # each name's versions, the topmost first
    words: Words
    assets: dict[str, str]  # places on disk, by path under `assets/`
    built_in: list[str]  # the stylesheets and scripts that are joined into one file of each kind
    has_own_templates: bool = False

    def top_level(self, ending: str, built_in: bool) -> list[str]:
        names = (name for name in self.assets if name.endswith(ending) and "/" not in name)
        return [name for name in names if (name in self.built_in) == built_in]

    def text(self, name: str) -> str:
        text = _read(name, self.assets[name]).text
        if name in PART_WORDS:
            return f"Object.assign(chalkup.words, {self._phrases(PART_WORDS[name])});\n{text}"
        return text

    def _phrases(self, keys: list[str]) -> str:
        phrases = _script_phrases(self.words)
        return json.encode({key: phrases[key] for key in keys}).decode()

    def words_scripts(self, languages: Iterable[str]) -> dict[str, str]:
        """By name, the parts that give scripts their words on pages in other languages."""
        scripts = {}
        for language in sorted(set(languages)):
            if name := words_part(language, self.words.language):
                phrases = json.encode(_script_phrases(self.words.in_language(language))).decode()
                scripts[name] = f'(chalkup.wordsIn ??= {{}})["{language.lower()}"] = {phrases};'
        return scripts

    def part(self, asset: Asset) -> str:
        """What a directive needs. The theme's file of that name comes before its own text."""
        name = f"parts/{asset.name}"
        return self.text(name) if name in self.assets else asset.text

    def style_parts(self) -> list[str]:
        """The built-in stylesheets that only some pages need. Each is named for a class."""
        return [name for name in self.assets if name in self.built_in and STYLE_PART.match(name)]

    def style(self, with_parts: bool = True) -> str:
        names = self.style_parts() * with_parts + self.top_level(".css", built_in=True)
        return "\n".join(map(self.text, names))

    def script(self) -> str:
        """The built-in scripts, after the words that they print."""
        keys = _script_phrases(self.words)
        apart = {key for part in PART_WORDS.values() for key in part}
        start = f"window.chalkup = {{words: {self._phrases([k for k in keys if k not in apart])}}};"
        return "\n".join([start, *map(self.text, self.top_level(".js", built_in=True))])

    def own(self, ending: str) -> str:
        """The stylesheets or the scripts that the site adds."""
        return "".join(f"\n{self.text(name)}" for name in self.top_level(ending, built_in=False))


def words_part(language: str, site_language: str) -> str:
    """Pages in the site's own language need none."""
    return f"words.{language.lower()}" if language.lower() != site_language.lower() else ""


def _script_phrases(words: Words) -> Phrases:
    found = ((key.removeprefix("script_"), key) for key in words.phrases)
    return {name: words(key) for name, key in found if name != key}


def theme_names(root: str) -> list[str]:
    folders = (folder for folder in (THEMES, os.path.join(root, "themes")) if os.path.isdir(folder))
    return sorted(
        {name for folder in folders for name in os.listdir(folder) if not is_litter(name)}
    )


def load_theme(
    name: str,
    site: SiteFiles,
    directive_words: Callable[[], Phrases],
    report: Report,
    language: str = "en",
) -> Theme:
    """`directive_words` is slow, so it is called only to check a site's own words."""
    theme, own_words = Theme({}, Words({}), {}, []), []
    for layer in dict.fromkeys(("default", name)):
        built_in = os.path.join(THEMES, layer)
        _add_layer(theme, layer, files_under(built_in), report)
        theme.built_in += [a for a in theme.assets if theme.assets[a].startswith(built_in)]
        own = os.path.join(site.root, "themes", layer)
        if os.path.lexists(own) and os.path.realpath(own) != os.path.realpath(built_in):
            found = Folder(site, f"themes/{layer}", report).files
            inside = {path.split("/", 2)[2]: location for path, location in found.items()}
            own_words.append(_words_in(layer, inside, directive_words, report))
            _add_layer(theme, layer, inside, report)
            theme.has_own_templates |= any(path.endswith(".html") for path in inside)
    theme.words = Words.of(language, Catalogue(language, own_words))
    return theme


def _read(path: str, location: str) -> Source:
    return decode(path, read_bytes(location, limits.PAGE_BYTES))


def _add_layer(theme: Theme, layer: str, files: dict[str, str], report: Report) -> None:
    for name, location in files.items():
        path = f"themes/{layer}/{name}"
        with report.catching(Span(Source(path, ""), 0, 0)):
            if name.startswith("assets/"):
                theme.assets[name.removeprefix("assets/")] = location
                if name.endswith((".css", ".js")) and not location.startswith(THEMES):
                    _read(path, location)
            elif name.endswith(".html"):
                template = Template(path, _read(path, location).text)
                versions = theme.templates.setdefault(name, [])
                if template not in versions:  # a copy that extends its original would double it
                    versions.insert(0, template)
            elif name.endswith((".css", ".js")):
                raise Fault("a stylesheet or a script is used only from `assets/`", "move it there")


def _words_in(
    layer: str, files: dict[str, str], directive_words: Callable[[], Phrases], report: Report
) -> dict[str, Phrases]:
    found = {}
    for name in filter(WORDS_FILE.fullmatch, files):
        path, english = f"themes/{layer}/{name}", directive_words() | shipped("en")
        with report.catching(Span(Source(path, ""), 0, 0)):
            found[language_of_file(name)] = read_words(_read(path, files[name]), english, report)
    return found
