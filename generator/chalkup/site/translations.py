"""How a site's translations lead to one another."""

import posixpath
from collections import Counter

from msgspec.structs import replace

from chalkup.site.language_names import name_of, primary
from chalkup.site.navigation import Edition, Link, Navigation, SitePage, Version


class Translations:
    def __init__(self, navigation: Navigation, site_title: str) -> None:
        """`site_title` is that of the settings, if they have one."""
        home, *fronts = navigation.editions
        self._home = home
        # The folder of the site's own language, if the originals do not stand at the top.
        self._original = next((f for f in fronts if _is_in_language_of(f, home)), None)
        is_door = self._original or (not home.children and any(f.children for f in fronts))
        self._offered = fronts if is_door else navigation.editions
        self._names = _names(self._offered) if fronts else {}
        self._by_path = {(n.edition, _path(n)): n for n in navigation.pages if fronts}
        self._default = (self._original or self._offered[0]) if is_door else home

        for front in fronts:
            if not front.outline.title:
                front.link = replace(front.link, title=self._names[front])
        self.title = site_title or home.outline.title or self._default.outline.title
        if self.title and not home.outline.title:
            home.link = replace(home.link, title=self.title)
        self.title = self.title or home.link.title
        self._editions = {front: self._edition(front, site_title) for front in (home, *fronts)}

    def around(self, node: SitePage) -> Edition:
        edition = self._editions[node.edition]
        if len(self._offered) < 2 or node.edition not in self._offered:
            return edition
        return replace(edition, versions=[self._version(node, front) for front in self._offered])

    def listed_on(self, node: SitePage) -> list[Link]:
        """A home page that belongs to no translation is the door to them all."""
        if node is not self._home or node in self._offered:
            return []
        return [
            Link(front.link.href, name, summary=front.outline.title, language=front.language)
            for front, name in self._names.items()
        ]

    def searched(self) -> dict[str, list[SitePage]]:
        """The pages in each search index, by its folder. The door to the others is in none."""
        found: dict[str, list[SitePage]] = {}
        for front, edition in self._editions.items():
            pages = list(front.walk())
            found.setdefault(edition.search, []).extend(pages[front not in self._offered :])
        return found

    def _edition(self, front: SitePage, site_title: str) -> Edition:
        is_original = front in (self._home, self._original)
        title = (site_title if is_original else "") or front.outline.title or self.title
        # What stands beside the translations is searched with the one that a reader gets first.
        searched = self._default if front is self._home else front
        return Edition(front.link.href, title, _folder(searched))

    def _version(self, node: SitePage, front: SitePage) -> Version:
        """Where a page is not translated, the nearest folder above it that is stands in."""
        nearest = node
        while (front, _path(nearest)) not in self._by_path and nearest.parent:
            nearest = nearest.parent
        href = self._by_path[front, _path(nearest)].link.href
        return Version(href, self._names[front], front.language, nearest is node)


def _is_in_language_of(one: SitePage, other: SitePage) -> bool:
    return primary(one.language) == primary(other.language)


def _folder(front: SitePage) -> str:
    return front.output.removesuffix(posixpath.basename(front.output))


def _path(node: SitePage) -> str:
    return node.output.removeprefix(_folder(node.edition))


def _names(fronts: list[SitePage]) -> dict[SitePage, str]:
    """A region or a script is named where the folder names it, or where it tells two apart."""
    kinds = Counter(primary(front.language) for front in fronts)
    names = {}
    for front in fronts:
        code = _folder(front).rstrip("/") or primary(front.language)
        code = front.language if kinds[primary(front.language)] > 1 else code
        names[front] = name_of(code) or code
    return names
