"""What all of a site's pages are rendered with. Templates know it as `site`."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from chalkup.language.direction import direction_of
from chalkup.language.words import Words
from chalkup.site.settings import Settings
from chalkup.site.theme import STYLE_PART, Template, Theme


class Frame(Struct, frozen=True):
    title: str
    settings: Settings
    words: Words
    templates: dict[str, list[Template]]
    styles: list[str]
    scripts: list[str]
    has_icon: bool  # whether there is a `favicon.ico`

    @classmethod
    def of(cls, title: str, settings: Settings, theme: Theme, has_icon: bool) -> "Frame":
        styles = [*theme.style_parts(), "chalkup.css", *theme.top_level(".css", built_in=False)]
        scripts = ["chalkup.js", *theme.top_level(".js", built_in=False)]
        return cls(title, settings, theme.words, theme.templates, styles, scripts, has_icon)

    def styles_for(self, wanted: Collection[str], added: Iterable[str]) -> list[str]:
        """`styles`, less the parts that are not `wanted`, and with those that directives bring."""
        parts = ((name, STYLE_PART.match(name)) for name in self.styles)
        kept = [name for name, part in parts if not part or part[1] in wanted]
        own = kept.index("chalkup.css") + 1
        return list(dict.fromkeys([*kept[:own], *added, *kept[own:]]))

    @property
    def url(self) -> str:
        return self.settings.url

    @property
    def language(self) -> str:
        return self.settings.language

    @property
    def direction(self) -> str:
        return direction_of(self.language)
