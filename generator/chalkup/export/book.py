"""A lesson or a whole course as one HTML file that needs no other."""

import re
from mimetypes import MimeTypes
from urllib.parse import quote, unquote

from markupsafe import Markup
from msgspec.structs import replace

from chalkup.pipeline.build import Site
from chalkup.render.html import Destination
from chalkup.site.links import Target
from chalkup.site.navigation import Link
from chalkup.site.recipes import CopyRecipe, PageRecipe
from chalkup.site.renderer import PageView, destination, inline_script, inline_style, states_script
from chalkup.source.files import data_address
from chalkup.tex.fonts import katex_style_for

TYPES = MimeTypes()  # its own table, so that the result does not depend on this computer's


class Book:
    def __init__(self, site: Site, pages: dict[str, PageRecipe]) -> None:
        self.site, self.pages = site, pages
        self.renderer = site.maker.renderer()
        # Pages may use the same ids, so in a course each gets a prefix.
        self.prefixes = {output: f"p{n}-" * (len(pages) > 1) for n, output in enumerate(pages, 1)}
        self._states: list[str] = []
        self._assets: dict[str, str] = {}

    def html(self, for_paper: bool = False) -> str:
        theme, frame = self.site.theme, self.site.maker.frame
        views = [self._view(output, for_paper) for output in self.pages]
        content = "".join(
            f'<div class="chapter" id="{prefix}chalkup-top" '
            f'lang="{view.language}" dir="{view.direction}">\n'
            f"{self.renderer.render('article.html', '', page=view)}</div>\n"
            for view, prefix in zip(views, self.prefixes.values(), strict=True)
        )
        states, assets = "".join(self._states), sorted(self._assets.items())
        scripts = [
            *(text for name, text in assets if name.endswith(".js")),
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
        crumbs = next(iter(self.pages.values())).nav.crumbs
        return self.renderer.render(
            "book.html",
            "",
            first=views[0],
            title=frame.title if len(views) > 1 else views[0].title,
            course=crumbs[-1].title if crumbs else frame.title,
            content=Markup(content),
            style=inline_style(katex_style_for(content, states) + style),
            script=inline_script(theme.script()),
            parts=inline_script("\n".join(scripts)),
        )

    def _view(self, output: str, for_paper: bool) -> PageView:
        recipe, prefix, theme = self.pages[output], self.prefixes[output], self.site.theme
        body = self.renderer.load(recipe.body)
        self._states += [states_script(name, data, prefix) for name, data in body.states.items()]
        for asset in body.assets:
            self._assets[asset.name] = self._assets.get(asset.name) or theme.part(asset)
        view = self.renderer.page(recipe, body, self._locate, prefix, is_unfolded=for_paper)
        view.children = [self._listed(link) for link in view.children]
        return view

    def _listed(self, link: Link) -> Link:
        href = self._locate(Target(link.href, unquote(link.href))).href or ""
        return replace(link, href=href, inside=[self._listed(inner) for inner in link.inside])

    def _locate(self, target: Target) -> Destination:
        found = destination(target)
        if not target.output:
            return found
        if target.output in self.prefixes:
            anchor = "chalkup-top" if target.anchor in ("", "top") else target.anchor
            return found._replace(href=f"#{self.prefixes[target.output]}{anchor}")
        if isinstance(file := self.site.plan.files[target.output], CopyRecipe):
            name = target.output.rpartition("/")[2]
            return found._replace(href=data_address(file.location, _type_of(name)), download=name)
        url, anchor = self.site.maker.frame.url, target.anchor and f"#{target.anchor}"
        return found._replace(href=f"{url}{quote(target.output)}{anchor}" if url else None)

    def _asset(self, url: re.Match[str]) -> str:
        location = self.site.theme.assets.get(unquote(url[1]).removeprefix("./"))
        return f"url({data_address(location, _type_of(url[1]))})" if location else url[0]


def _type_of(name: str) -> str:
    return TYPES.guess_type(name)[0] or "application/octet-stream"
