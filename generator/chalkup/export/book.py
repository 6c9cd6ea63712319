"""A lesson or a whole course as one HTML file that needs no other."""

import re
from html import escape
from mimetypes import MimeTypes
from urllib.parse import quote, unquote

from markupsafe import Markup
from msgspec.structs import replace

from chalkup.export.fonts import data_address, katex_style_for
from chalkup.lesson.page import Body
from chalkup.pipeline.build import Site
from chalkup.site.links import Target
from chalkup.site.navigation import Link
from chalkup.site.recipes import Compiled, CopyRecipe, PageRecipe
from chalkup.site.renderer import PageView, Renderer, inline_script, inline_style, states_script

# Within a tag, what names an element or points at one.
ID_OR_POINTER = re.compile(r"""(\s(?:id=["']|for=["']|href="#|name="(?=tab-\d)))(?=[^<>]*>)""")
FILE_LINK = re.compile(r'(<a [^<>]*?)href="data:[^;"]*;name=([^;"]*);')
NOWHERE = "chalkup:nowhere"
TYPES = MimeTypes()  # its own table, so that the result does not depend on this computer's


class Book:
    def __init__(self, site: Site, pages: dict[str, PageRecipe]) -> None:
        self.site, self.pages = site, pages
        self.renderer = Renderer(site.maker.frame, self._body)
        # Pages may use the same ids, so in a course each gets a prefix.
        self.prefixes = {output: f"p{n}-" * (len(pages) > 1) for n, output in enumerate(pages, 1)}
        self._by_source = {recipe.body.source: self.prefixes[o] for o, recipe in pages.items()}
        self._states: dict[str, str] = {}

    def html(self, for_paper: bool = False) -> str:
        theme, frame = self.site.theme, self.site.maker.frame
        views = [self._view(recipe) for recipe in self.pages.values()]
        content = "".join(
            f'<div class="chapter" id="{prefix}chalkup-top" '
            f'lang="{view.language}" dir="{view.direction}">\n'
            f"{self.renderer.render('article.html', '', page=view)}</div>\n"
            for view, prefix in zip(views, self.prefixes.values(), strict=True)
        )
        content = FILE_LINK.sub(
            lambda a: a[0].replace(a[1], f'{a[1]}download="{escape(unquote(a[2]))}" ', 1), content
        )
        content = content.replace(f' href="{NOWHERE}"', "")
        if for_paper:
            content = re.sub("<details(?=[ >])", "<details open", content)
        states = "".join(states_script(name, data) for name, data in self._states.items())
        parts = sorted({part for view in views for part in view.parts})
        scripts = [*(theme.text(f"parts/{part}.js") for part in parts), states, theme.own(".js")]
        style = re.sub(
            r"""url\(["']?([^"')]+)["']?\)""", self._asset, theme.style() + theme.own(".css")
        )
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

    def _body(self, compiled: Compiled) -> Body:
        body, prefix = self.site.maker.pages.body(compiled), self._by_source[compiled.source]
        self._states |= body.states
        if not prefix:
            return body
        html = ID_OR_POINTER.sub(rf"\g<1>{prefix}", body.html)
        return replace(
            body, html=html, title_anchor=body.title_anchor and prefix + body.title_anchor
        )

    def _view(self, recipe: PageRecipe) -> PageView:
        view = self.renderer.page(recipe, self._address)
        view.children = [self._listed(link) for link in view.children]
        return view

    def _listed(self, link: Link) -> Link:
        href = self._address(Target(link.href, unquote(link.href)))
        return replace(link, href=href, inside=[self._listed(inner) for inner in link.inside])

    def _address(self, target: Target) -> str:
        if not target.output:
            return target.href
        if target.output in self.prefixes:
            anchor = "chalkup-top" if target.anchor in ("", "top") else target.anchor
            return f"#{self.prefixes[target.output]}{anchor}"
        if isinstance(file := self.site.plan.files[target.output], CopyRecipe):
            name = quote(target.output.rpartition("/")[2])
            return data_address(file.location, f"{_type_of(name)};name={name}")
        url = self.site.maker.frame.url
        return (
            f"{url}{quote(target.output)}{'#' * bool(target.anchor)}{target.anchor}"
            if url
            else NOWHERE
        )

    def _asset(self, url: re.Match[str]) -> str:
        location = self.site.theme.assets.get(unquote(url[1]).removeprefix("./"))
        return f"url({data_address(location, _type_of(url[1]))})" if location else url[0]


def _type_of(name: str) -> str:
    return TYPES.guess_type(name)[0] or "application/octet-stream"
