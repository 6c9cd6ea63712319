"""The tree of pages, their order, and what each page shows of it."""

import posixpath
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from chalkup.document.labels import LESSON
from chalkup.lesson.page import Outline
from chalkup.site.content import CONTENT, inside_content
from chalkup.source.names import front_pages, title_from_name
from chalkup.source.patterns import regex

DIGITS = regex(r"([0-9]+)")
MOST_IN_SIDEBAR = 24  # so that a page's size does not grow with the site's


class Link(Struct, frozen=True, array_like=True, gc=False):
    href: str  # from the site's root
    title: str
    exercises: list[str] = []
    summary: str = ""
    inside: list["Link"] = []
    language: str = ""  # of its title, if it names a translation


class Version(Struct, frozen=True, array_like=True, gc=False):
    """A page in one of the site's languages."""

    href: str
    name: str  # of the language, in itself
    language: str
    is_translated: bool  # if not, `href` leads to a folder above


class Edition(Struct, frozen=True, array_like=True, gc=False):
    """The translation that a page belongs to, or the whole of a site that has none."""

    href: str
    title: str
    search: str  # the folder of its index
    versions: list[Version] = []

    @property
    def alternates(self) -> list[Version]:
        """What search engines are told of: the page and its translations, if it has any."""
        found = [version for version in self.versions if version.is_translated]
        return found if len(found) > 1 else []


class Nav(Struct, frozen=True, array_like=True, gc=False):
    crumbs: list[Link]
    sidebar: list[Link]
    hidden: int  # how many of the page's neighbours the sidebar leaves out
    previous: Link | None
    next: Link | None
    children: list[Link]
    edition: Edition


class SitePage:
    """A page. `source` is empty for a folder's generated contents page."""

    def __init__(self, name: str, output: str, parent: "SitePage | None") -> None:
        self.name, self.output, self.parent = name, output, parent
        self.edition: SitePage = parent.edition if parent else self  # its translation's front page
        self.source, self.outline = "", Outline()
        self.language = ""
        self.children: list[SitePage] = []
        self.position = 0  # among its neighbours
        self.number = ""  # such as "8.", if it is a numbered lesson
        self.has_namesake = False  # whether a neighbour's name gives the same title
        if parent:
            parent.children.append(self)

    @property
    def title(self) -> str:
        """Without its number."""
        return self.link.title.removeprefix(self.number).lstrip()

    @cached_property
    def link(self) -> Link:
        title = self.outline.title.replace(LESSON, self.number) or title_from_name(
            self.name, self.has_namesake
        )
        return Link(quote(self.output), f"{self.number} {title}".lstrip(), self.outline.exercises)

    @cached_property
    def links(self) -> list[Link]:
        return [child.link for child in self.children]

    @cached_property
    def trail(self) -> list[Link]:
        """From the front page down to this one."""
        return [*(self.parent.trail if self.parent else ()), self.link]

    def contents(self) -> list[Link]:
        """Its pages with their summaries and, if there are few, with the pages inside them."""
        is_short = sum(len(child.children) for child in self.children) <= 2 * MOST_IN_SIDEBAR
        return [
            replace(c.link, summary=c.outline.summary, inside=c.links if is_short else [])
            for c in self.children
        ]

    def walk(self) -> Iterator["SitePage"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Navigation:
    """Each translation is a tree of its own. `editions` has their roots, after the home page."""

    def __init__(
        self,
        outlines: dict[str, Outline],
        home_title: str,
        language: str,
        translations: dict[str, str],
    ) -> None:
        self._translations = translations
        self.home = SitePage(home_title, "index.html", None)
        self.folders = {CONTENT: self.home}
        self.by_source: dict[str, SitePage] = {}
        fronts = front_pages(outlines)
        for source in outlines:
            path, _, name = source.rpartition("/")
            node = self._folder(path)
            if source != fronts.get(path):
                node = SitePage(name, inside_content(source).rpartition(".")[0] + ".html", node)
            node.source, node.outline = source, outlines[source]
            self.by_source[source] = node
        self.home.link = Link(
            "index.html", self.home.outline.title or home_title, self.home.outline.exercises
        )
        for folder in self.folders.values():
            folder.children.sort(key=_place_in_folder)
            for position, child in enumerate(folder.children):
                child.position = position
            lessons = (c for c in folder.children if c.outline.is_numbered and not c.children)
            for number, lesson in enumerate(lessons, 1):
                lesson.number = f"{number}."
            _mark_namesakes([child for child in folder.children if not child.outline.title])
        roots = (self.folders[path] for path in translations if path in self.folders)
        self.editions = [self.home, *sorted(roots, key=_place_in_folder)]
        self.pages = [node for front in self.editions for node in front.walk()]
        for node in self.pages:
            above = node.parent.language if node.parent else self._language_of(node, language)
            node.language = node.outline.language or above

    def _language_of(self, front: SitePage, site_language: str) -> str:
        folder = posixpath.dirname(f"{CONTENT}/{front.output}")
        return self._translations.get(folder, site_language)

    def _folder(self, path: str) -> SitePage:
        if path not in self.folders:
            above, name = posixpath.split(path)
            parent = None if path in self._translations else self._folder(above)
            self.folders[path] = SitePage(name, f"{inside_content(path)}/index.html", parent)
        return self.folders[path]

    def around(self, index: int, edition: Edition, doors: list[Link]) -> Nav:
        """The navigation for `self.pages[index]`, which lists `doors` before its own pages."""
        node = self.pages[index]
        neighbours = (node.parent or node).links
        start = max(0, min(node.position - MOST_IN_SIDEBAR // 2, len(neighbours) - MOST_IN_SIDEBAR))
        sidebar = neighbours[start : start + MOST_IN_SIDEBAR]
        return Nav(
            crumbs=node.parent.trail if node.parent else [],
            sidebar=doors + sidebar,
            hidden=len(neighbours) - len(sidebar),
            previous=self._beside(node, index - 1),
            next=self._beside(node, index + 1),
            children=doors + node.contents() if node.children else doors,
            edition=edition,
        )

    def _beside(self, node: SitePage, index: int) -> Link | None:
        other = self.pages[index] if 0 <= index < len(self.pages) else None
        return other.link if other and other.edition is node.edition else None


def _mark_namesakes(untitled: list[SitePage]) -> None:
    titles = Counter(title_from_name(node.name) for node in untitled)
    for node in untitled:
        node.has_namesake = titles[title_from_name(node.name)] > 1


def _place_in_folder(node: SitePage) -> tuple[bool, float, list[str | int], str]:
    """Pages with an `order` come first. The rest sort naturally: 2 before 10."""
    parts = DIGITS.split(node.name.casefold().removesuffix(".md"))
    natural = [int(part) if index % 2 else part for index, part in enumerate(parts)]
    return node.outline.order is None, node.outline.order or 0, natural, node.name
