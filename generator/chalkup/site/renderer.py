"""Turning recipes into text."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from markupsafe import Markup
from msgspec import Struct, json
from msgspec.structs import replace
from rjsmin import jsmin

from chalkup.document.nodes import ID_PREFIX, Asset
from chalkup.lesson.page import Body, Passage
from chalkup.render.html import Destination, HtmlWriter
from chalkup.site import recipes
from chalkup.site.frame import Frame
from chalkup.site.links import Target
from chalkup.site.navigation import Link
from chalkup.site.recipes import Compiled, PageRecipe
from chalkup.site.search import shard_script
from chalkup.site.styles import minified
from chalkup.site.templates import templates_for
from chalkup.site.theme import ASSETS, Theme, words_part
from chalkup.site.variants import variants_script


class PageView(Struct):
    """A template's `page`."""

    href: str
    title: str
    title_html: Markup
    title_anchor: str
    summary: str
    summary_html: Markup
    content: Markup
    steps: list[Passage]
    children: list[Link]
    language: str
    direction: str
    meta: dict[str, Any]
    faults: list[str]
    edit_address: str
    has_formulas: bool
    has_highlight: bool
    parts: list[str]  # the scripts under `assets/parts/` that it needs
    styles: list[str]


class Renderer:
    def __init__(self, frame: Frame, load: Callable[[Compiled], Body]) -> None:
        self.frame, self.load = frame, load
        self.templates = templates_for(frame.templates)

    def text(self, output: str, recipe: recipes.Recipe) -> str:
        root = "../" * output.count("/")
        match recipe:
            case PageRecipe():
                page = self.page(*self.completed(recipe), destination)
                return self.render("page.html", root, page=page, nav=recipe.nav)
            case recipes.PreviewsRecipe():
                return self._previews(recipe)
            case recipes.SearchRecipe():
                return shard_script(recipe, self.load)
            case recipes.StatesRecipe(body, name):
                return states_script(name, self.load(body).states[name]) + "\n"
            case recipes.VariantsRecipe(body, targets):
                return self.variants(self.load(body), lambda typed: destination(targets[typed]))
            case recipes.AssetRecipe(body, name):
                text = next(asset.text for asset in self.load(body).assets if asset.name == name)
                return minified(text) if name.endswith(".css") else text
            case recipes.RedirectRecipe(href, to):
                return self.render("redirect.html", root, href=href, to=to)
            case recipes.NotFoundRecipe(style):
                return self.render("404.html", self.frame.settings.url, style=inline_style(style))
            case recipes.CodeRecipe(text, is_script):
                return str(jsmin(text) if is_script else minified(text))
        assert isinstance(recipe, recipes.TextRecipe)
        return recipe.text

    def render(self, template: str, root: str, language: str = "", **variables: Any) -> str:
        """The words are in `language`, or else in that of the page that is given, or the site's."""
        frame, page = self.frame, variables.get("page") or variables.get("first")
        return self.templates.render(
            template,
            site=frame,
            words=frame.words.in_language(language or (page.language if page else "")),
            root=root,
            assets=f"{root}{ASSETS}/",
            **variables,
        )

    def completed(self, recipe: PageRecipe) -> tuple[PageRecipe, Body]:
        """A page with what it takes from the rest of the site."""
        body = self.load(recipe.body)
        if recipe.listings:
            from chalkup.site.listings import with_listings

            recipe, body = with_listings(recipe, body, self.load)
        if any(target.preview is not None for target in recipe.targets.values()):
            body = replace(body, assets=[*body.assets, Asset("previews.js")])
        return recipe, body

    def _previews(self, recipe: recipes.PreviewsRecipe) -> str:
        from chalkup.site.excerpts import excerpt, labelled_in

        body = self.load(recipe.body)
        parts = labelled_in(body.content)
        words = self.frame.words.in_language(body.language)
        writer = HtmlWriter(words, lambda typed: destination(recipe.targets[typed]))
        found = {at: writer.html(excerpt([parts[at]])) for at in recipe.anchors if at in parts}
        styles = ["katex/katex.css"] * body.has_formulas + self._styles(body)
        about = {"language": body.language, "styles": styles, "parts": found}
        return f'chalkup.previews["{recipe.name}"]={json.encode(about).decode()};\n'

    def _styles(self, body: Body, *classes: str) -> list[str]:
        assets = [asset.name.rpartition(".") for asset in body.assets]
        own = [f"parts/{name}.css" for name, _, ending in assets if ending == "css"]
        wanted = {*body.classes, *classes, *(name for name, _, _ in assets)}
        return self.frame.styles_for(wanted, own)

    def variants(self, body: Body, locate: Callable[[str], Destination], prefix: str = "") -> str:
        """The script that holds a page's exercises under their other numbers, if it has any."""
        words = self.frame.words.in_language(body.language)
        return variants_script(body.content, HtmlWriter(words, locate, prefix))

    def page(
        self,
        recipe: PageRecipe,
        body: Body,
        locate: Callable[[Target], Destination],
        prefix: str = "",
        is_unfolded: bool = False,
    ) -> PageView:
        words = self.frame.words.in_language(recipe.language)
        writer = HtmlWriter(words, lambda typed: locate(recipe.targets[typed]), prefix, is_unfolded)
        title, summary = writer.html(body.title or [recipe.link.title]), writer.html(body.summary)
        content = writer.html(body.content) + writer.notes()
        scripts = [words_part(words.language, self.frame.language)]
        scripts += [asset.name[:-3] for asset in body.assets if asset.name.endswith(".js")]
        source = recipe.body.source
        return PageView(
            href=recipe.link.href,
            title=recipe.link.title,
            title_html=Markup(title),
            title_anchor=body.title_anchor and prefix + body.title_anchor,
            summary=recipe.summary,
            summary_html=Markup(summary),
            content=Markup(content),
            steps=[passage for passage in body.passages if passage.level == 2],
            children=recipe.nav.children,
            language=words.language,
            direction=words.direction,
            meta=body.meta,
            faults=recipe.faults,
            edit_address=self.frame.settings.edit_address(quote(source)) if source else "",
            has_formulas=body.has_formulas,
            has_highlight=body.has_highlight,
            parts=list(filter(None, scripts)),
            styles=self._styles(body, "admonition" if recipe.faults else ""),
        )


def warm_up(theme: Theme) -> None:
    """Get ready to render, for a caller that would otherwise be waiting."""
    templates_for(theme.templates).warm_up()


def destination(target: Target) -> Destination:
    return Destination(target.href, target.text, target.fault, preview=target.preview)


def states_script(name: str, states: str, prefix: str = "") -> str:
    return f'chalkup.addStates("{prefix}{name}",{states.replace(ID_PREFIX, prefix)});'


def inline_style(text: str) -> Markup:
    return Markup(re.sub("(?i)</(style)", r"<\\/\1", minified(text)))


def inline_script(text: str) -> Markup:
    return Markup(re.sub("(?i)<(/script|!--)", r"\\x3c\1", jsmin(text)))
