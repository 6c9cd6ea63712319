"""`chalkup.toml`."""

import os
import re
from typing import Any

from msgspec import Struct

from chalkup.language.style import restyled
from chalkup.numbers.numeral import PLAIN, Style
from chalkup.source.faults import Fault, Report, quote, suggest
from chalkup.source.files import SiteFiles, beside, decode
from chalkup.source.names import language_code, macro_name
from chalkup.source.text import Source, Span, printable

PATH = "chalkup.toml"
KEYS = """
    title url language numbers numbered bibliography theme repository macros markdown-extensions
    plugins
""".split()


class Settings(Struct):
    title: str = ""
    url: str = ""
    language: str = "en"
    numbers: Style = PLAIN
    numbered: bool = False
    bibliography: str = ""
    theme: str = "default"
    repository: str = ""
    edit_root: str = ""  # the address at which the site's folder is edited
    macros: dict[str, str] = {}
    extensions: dict[str, dict[str, Any]] = {}
    plugins: dict[str, str] = {}  # a digest of each one's code

    def directive_words(self) -> dict[str, str]:
        from chalkup.directives.registry import registry_for

        return registry_for(tuple(self.plugins.items())).words

    def edit_address(self, path: str) -> str:
        return self.edit_root and f"{self.edit_root}/{path}"


def read_settings(files: SiteFiles, themes: list[str], report: Report) -> Settings:
    settings = Settings()
    if not os.path.lexists(os.path.join(files.root, PATH)):
        return settings
    from chalkup.source.toml_reader import read_toml, span_of

    with report.catching(Span(Source(PATH, ""), 0, 0)):
        source = decode(PATH, files.read(PATH))
        for key, value in read_toml(source).items():
            with report.catching(span_of(source, key)):
                _apply(settings, key, value, themes)
                if key == "bibliography" and settings.bibliography:
                    _require_file(settings.bibliography, files)
    if settings.repository:
        settings.edit_root = _edit_root(settings.repository, files.root)
    return settings


def _require_file(path: str, files: SiteFiles) -> None:
    try:
        files.read(path)
    except Fault as fault:
        hint = f"name a file in the site's folder, as seen from `{PATH}`"
        raise Fault(fault.message, suggest(path, os.listdir(files.root), hint)) from None


def _edit_root(repository: str, site: str) -> str:
    """Git knows the branch and the folder, unless `repository` ends as in `…/tree/draft/site`."""
    from urllib.parse import quote as escaped

    from chalkup.source.checkout import Checkout

    project, _, inside = repository.partition("/tree/")
    checkout = None if inside else Checkout.around(site)
    if checkout and (not checkout.folder or checkout.may_be(project)):
        inside = escaped(f"{checkout.branch()}/{checkout.folder}".rstrip("/"), errors="replace")
    return f"{project}/edit/{inside or 'main'}"


def _apply(settings: Settings, key: str, value: object, themes: list[str]) -> None:
    if key not in KEYS:
        raise Fault(f"unknown setting {quote(key)}", suggest(key, KEYS))
    if key == "macros":
        settings.macros = _macros(value)
    elif key == "markdown-extensions":
        settings.extensions = _extensions(value)
    elif key == "numbers":
        settings.numbers = _numbers(value)
    elif key == "plugins":
        settings.plugins = _plugins(value)
    elif key == "numbered":
        if not isinstance(value, bool):
            raise Fault("`numbered` is `true` or `false`, without quotes")
        settings.numbered = value
    elif not isinstance(value, str):
        raise Fault(f"`{key}` takes text", f'put it in quotes: {key} = "…"')
    elif key == "title":
        settings.title = printable(value.strip())
    elif key == "language":
        settings.language = language_code(value.strip())
    elif key == "bibliography":
        settings.bibliography = value and beside("", value.strip())
    elif key == "theme":
        if value not in themes:
            raise Fault(f"there is no theme {quote(value)}", suggest(value, themes))
        settings.theme = value
    elif key == "url":
        settings.url = _address(value) + "/" if value else ""
    elif value:
        short = re.fullmatch(r"(?:git@github\.com:)?([\w-]+/[\w.-]+)", value)
        settings.repository = _address(
            f"https://github.com/{short[1]}" if short else value
        ).removesuffix(".git")


def _address(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#@]+[^\s?#]*", text.strip()):
        raise Fault(
            f"{quote(text)} is not a plain web address", "such as https://example.org/course/"
        )
    return text.strip().rstrip("/")


def _numbers(value: object) -> Style:
    if not isinstance(value, dict):
        raise Fault("`numbers` is a table", "such as numbers = {places = 3, thousands = true}")
    style = PLAIN
    for key, given in value.items():
        if key in KEYS:
            raise Fault(
                f"`{key}` stands below [numbers], which makes it a part of it", "move it above"
            )
        style = restyled(style, key, str(given).lower())
    return style


def _macros(value: object) -> dict[str, str]:
    if not isinstance(value, dict) or not all(isinstance(body, str) for body in value.values()):
        raise Fault("`macros` is a table of TeX", r"such as [macros], then '\RR' = '\mathbb{R}'")
    for misplaced in set(KEYS).intersection(value):
        raise Fault(f"`{misplaced}` stands below [macros], which makes it a macro", "move it above")
    return {macro_name(name): printable(body) for name, body in value.items()}


def _extensions(value: object) -> dict[str, dict[str, Any]]:
    from chalkup.markdown.engine import engine_for

    if isinstance(value, list) and all(isinstance(name, str) for name in value):
        value = {name: {} for name in value}
    if not isinstance(value, dict) or not all(isinstance(v, dict) for v in value.values()):
        raise Fault("`markdown-extensions` is a list of names", 'such as ["def_list", "abbr"]')
    engine_for(value)  # so that a wrong name is reported here, and once
    return value


def _plugins(value: object) -> dict[str, str]:
    from chalkup.directives.plugins import plugin_digests

    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise Fault("`plugins` is a list of names", 'such as ["dots"]')
    return plugin_digests(value)
