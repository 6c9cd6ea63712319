"""Turning recipes into text."""

import re
from collections.abc import Callable
from html import escape
from typing import Any
from urllib.parse import quote

from markupsafe import Markup
from msgspec import Struct, json
from rjsmin import jsmin

from chalkup.lesson.page import Body, Passage
from chalkup.markdown.slots import LINK_SLOT
from chalkup.site import recipes
from chalkup.site.frame import Frame, direction_of
from chalkup.site.links import Target
from chalkup.site.navigation import Link
from chalkup.site.recipes import Compiled, PageRecipe
from chalkup.site.styles import minified
from chalkup.site.templates import templates_for
from chalkup.site.theme import ASSETS

HIGHLIGHT = re.compile(r'class="[\w -]*\bcomputed\b[\w -]*"[^<>]*>')
WHOLE_LINK_SLOT = re.compile(f'{LINK_SLOT.pattern}("?)')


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


class Renderer:
    def __init__(self, frame: Frame, load: Callable[[Compiled], Body]) -> None:
        self.frame, self.load = frame, load
        self.templates = templates_for(frame.templates)

    def text(self, output: str, recipe: recipes.Recipe) -> str:
        root = "../" * output.count("/")
        match recipe:
            case PageRecipe():
                page = self.page(recipe, lambda target: target.href)
                return self.render("page.html", root, page=page, nav=recipe.nav)
            case recipes.SearchRecipe(shards, pages):
                entries = [[*about, self._passages(body)] for body, *about in pages]
                return f"chalkup.addToIndex({shards},{json.encode(entries).decode()})\n"
            case recipes.StatesRecipe(body, name):
                return self.states(body, name)
            case recipes.RedirectRecipe(href, to):
                return self.render("redirect.html", root, href=href, to=to)
            case recipes.NotFoundRecipe(style):
                return self.render("404.html", self.frame.settings.url, style=inline_style(style))
            case recipes.CodeRecipe(text, is_script):
                return str(jsmin(text) if is_script else minified(text))
        assert isinstance(recipe, recipes.TextRecipe)
        return recipe.text

    def render(self, template: str, root: str, **variables: Any) -> str:
        frame = self.frame
        return self.templates.render(
            template,
            site=frame,
            words=frame.words,
            root=root,
            assets=f"{root}{ASSETS}/",
            **variables,
        )

    def states(self, body: Compiled, name: str) -> str:
        return states_script(name, self.load(body).states[name]) + "\n"

    def _passages(self, body: Compiled) -> list[tuple[str, str, str]]:
        return [
            (p.anchor, p.heading, p.text) for p in self.load(body).passages if p.text or p.heading
        ]

    def page(self, recipe: PageRecipe, address: Callable[[Target], str]) -> PageView:
        body = self.load(recipe.body)

        def link(slot: re.Match[str]) -> str:
            target = recipe.targets[int(slot[1])]
            fault = f' data-fault="{escape(target.fault)}"' if target.fault and slot[2] else ""
            return escape(address(target)) + slot[2] + fault

        title, content = body.title_html or escape(recipe.link.title), body.html
        if recipe.targets:
            title, content = WHOLE_LINK_SLOT.sub(link, title), WHOLE_LINK_SLOT.sub(link, content)
        language = body.language or self.frame.settings.language
        marked_up = (title, body.summary_html, content)
        source = recipe.body.source
        return PageView(
            href=recipe.link.href,
            title=recipe.link.title,
            title_html=Markup(title),
            title_anchor=body.title_anchor,
            summary=recipe.summary,
            summary_html=Markup(body.summary_html),
            content=Markup(content),
            steps=[passage for passage in body.passages if passage.level == 2],
            children=recipe.nav.children,
            language=language,
            direction=direction_of(language),
            meta=body.meta,
            faults=recipe.faults,
            edit_address=self.frame.settings.edit_address(quote(source)) if source else "",
            has_formulas=any('class="katex"' in html for html in marked_up),
            has_highlight=any("computed" in html and HIGHLIGHT.search(html) for html in marked_up),
            parts=["explore"] * bool(body.states) + ["exercise"] * ('class="exercise"' in content),
        )


def states_script(name: str, states: str) -> str:
    return f'chalkup.addStates("{name}",{states});'


def inline_style(text: str) -> Markup:
    return Markup(re.sub("(?i)</(style)", r"<\\/\1", minified(text)))


def inline_script(text: str) -> Markup:
    return Markup(re.sub("(?i)<(/script|!--)", r"\\x3c\1", jsmin(text)))
