"""A lesson or a whole course as one HTML file that needs no other."""

import re
from collections.abc import Callable
from mimetypes import MimeTypes
from typing import NamedTuple
from urllib.parse import quote, unquote

from markupsafe import Markup
from msgspec.structs import replace

from chalkup.document.nodes import Asset
from chalkup.lesson.page import Body, Passage
from chalkup.pipeline.build import Site
from chalkup.render.html import Destination
from chalkup.site.links import Target
from chalkup.site.navigation import Link
from chalkup.site.recipes import CopyRecipe, PageRecipe
from chalkup.site.renderer import PageView, destination, inline_script, inline_style, states_script
from chalkup.source.files import data_address
from chalkup.tex.fonts import katex_style_for

TYPES = MimeTypes()  # its own table, so that the result does not depend on this computer's
HOME, TOP = "index.html", "chalkup-top"
FETCHED = ("tables.js", "tables-print.js", "folded.js", "code.js")  # by a site's page, at need


class Chapter(NamedTuple):
    """One page of the site, as it stands in a book."""

    html: str
    view: PageView
    prefix: str  # of its ids
    depth: int  # 0 for the home page
    section: str  # the title of its folder
    is_section: bool
    headings: list[Passage]
    links: set[tuple[str, str]]  # to each chapter's prefix, and an id in it

    @property
    def anchor(self) -> str:
        return self.prefix + TOP


class Book:
    def __init__(
        self,
        site: Site,
        pages: dict[str, PageRecipe],
        for_paper: Callable[[Body], Body] | None = None,
        prefix: str = "",
    ) -> None:
        """`for_paper` gives a lesson as it is printed.

        On paper all that could be opened is open, and contents stand in for folders' lists.
        """
        self.site, self.for_paper, self._revised = site, bool(for_paper), for_paper
        self.renderer, self.language = site.maker.renderer(), next(iter(pages.values())).language
        # Pages may use the same ids, so in a course each gets a prefix.
        self.prefixes = {at: prefix + f"p{n}-" * (len(pages) > 1) for n, at in enumerate(pages, 1)}
        self._states: list[str] = []
        self._assets: dict[str, str] = {}
        self._links: set[tuple[str, str]] = set()
        self.chapters = [self._chapter(pages[at], prefix) for at, prefix in self.prefixes.items()]

    def html(self, content: str = "", style_before: str = "", style_after: str = "") -> str:
        """A document of some `content`, or of every chapter. The styles go around the theme's."""
        theme, first = self.site.theme, self.chapters[0]
        is_whole_site = len(self.chapters) > 1 and HOME in self.prefixes
        content = Markup(content or "".join(chapter.html for chapter in self.chapters))
        states, assets = "".join(self._states), sorted(self._assets.items())
        scripts = [
            *theme.words_scripts(chapter.view.language for chapter in self.chapters).values(),
            *(text for name, text in assets if name.endswith(".js")),
            *(theme.part(Asset(name)) for name in FETCHED),
            states,
            theme.own(".js"),
        ]
        added = (
            text
            for name, text in assets
            if name.endswith(".css") and f"parts/{name}" not in theme.built_in
        )
        style = "\n".join([theme.style(), *added]) + theme.own(".css")
        style = re.sub(r"""url\(["']?([^"')]+)["']?\)""", self._asset, style)
        return self.renderer.render(
            "book.html",
            "",
            first=first.view,
            title=self.site.maker.frame.title if is_whole_site else first.view.title,
            course=first.section,
            content=content,
            style=inline_style(
                katex_style_for(content, states) + style_before + style + style_after
            ),
            script=inline_script(theme.script()),
            parts=inline_script("\n".join(scripts)),
        )

    def _chapter(self, recipe: PageRecipe, prefix: str) -> Chapter:
        (recipe, body), crumbs = self.renderer.completed(recipe), recipe.nav.crumbs
        if self._revised:
            body = self._revised(body)
        else:
            self._states += [
                states_script(name, data, prefix) for name, data in body.states.items()
            ]
            variants = self.renderer.variants(
                body, lambda t: self._locate(recipe.targets[t]), prefix
            )
            self._states.append(variants)
        for asset in body.assets:
            self._assets[asset.name] = self._assets.get(asset.name) or self.site.theme.part(asset)
        self._links = set()
        view = self.renderer.page(recipe, body, self._locate, prefix, is_unfolded=self.for_paper)
        has_contents = self.for_paper and len(self.prefixes) > 1
        view.children = [] if has_contents else list(map(self._listed, view.children))
        html = (
            f'<div class="chapter" id="{prefix}{TOP}" lang="{view.language}" '
            f'dir="{view.direction}">'
            f"\n{self.renderer.render('article.html', '', page=view)}</div>\n"
        )
        if prefix != next(iter(self.prefixes.values())):  # only the first's view is a template's
            view.content = Markup()  # so that a long book is not held twice
        return Chapter(
            html,
            view,
            prefix,
            depth=len(crumbs) + (recipe.nav.edition.href != HOME),
            section=crumbs[-1].title if crumbs else recipe.nav.edition.title,
            is_section=bool(recipe.nav.children),
            headings=[passage for passage in body.passages if passage.anchor],
            links=self._links,
        )

    def _listed(self, link: Link) -> Link:
        href = self._locate(Target(link.href, unquote(link.href))).href or ""
        return replace(link, href=href, inside=[self._listed(inner) for inner in link.inside])

    def _locate(self, target: Target) -> Destination:
        found = destination(target)
        if not target.output:
            return found
        if target.output in self.prefixes:
            prefix = self.prefixes[target.output]
            anchor = prefix + (TOP if target.anchor in ("", "top") else target.anchor)
            self._links.add((prefix, unquote(anchor)))
            return found._replace(href=f"#{anchor}")
        if isinstance(file := self.site.plan.files[target.output], CopyRecipe):
            name = target.output.rpartition("/")[2]
            return found._replace(href=data_address(file.location, _type_of(name)), download=name)
        url, anchor = self.site.maker.frame.url, target.anchor and f"#{target.anchor}"
        return found._replace(
            href=f"{url}{quote(target.output)}{anchor}" if url else None, preview=None
        )

    def _asset(self, url: re.Match[str]) -> str:
        location = self.site.theme.assets.get(unquote(url[1]).removeprefix("./"))
        return f"url({data_address(location, _type_of(url[1]))})" if location else url[0]


def _type_of(name: str) -> str:
    return TYPES.guess_type(name)[0] or "application/octet-stream"
