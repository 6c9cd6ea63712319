"""Each figure as an SVG file that carries its own words and colours."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rcssmin import cssmin

from chalkup.document.nodes import Drawing, Figure
from chalkup.document.walk import find
from chalkup.lesson.page import Body
from chalkup.render.svg import standalone
from chalkup.site.recipes import PageRecipe


def figures_in(body: Body, recipe: PageRecipe, theme_style: str) -> Iterator[tuple[str, str]]:
    """Each figure's id, or else its number on the page, with its file's text."""
    style = style_of(body, theme_style)
    drawn = (figure for figure in find(body.content, Figure) if find(figure.children, Drawing))
    for number, figure in enumerate(drawn, 1):
        text = standalone(figure, style, lambda typed: recipe.targets[typed].text)
        yield (figure.anchor or str(number)).replace(":", "-"), text


def style_of(body: Body, theme_style: str) -> str:
    own = "".join(asset.text for asset in body.assets if asset.name.endswith(".css"))
    return drawing_style(theme_style + own)


@lru_cache(maxsize=8)
def drawing_style(theme_style: str) -> str:
    """The theme's rules for drawings in its light colours. Few programs know CSS variables."""
    css = re.sub(r"@media[^{]*\{(?:[^{}]*\{[^{}]*\})*\}", "", cssmin(theme_style))
    colours = dict(re.findall(r"(--[\w-]+):(?:light-dark\()?(#\w+|\w+\([^)]*\)|\w+)", css))
    rules = "".join(
        rule for rule in re.findall(r"[^{}]+\{[^{}]*\}", css) if rule.startswith("svg ")
    )
    rules += "text{font-family:Arial,Helvetica,sans-serif}"
    rules += ".paper{fill:var(--paper)}.figure{fill:var(--ink)}"
    return re.sub(r"var\((--[\w-]+)\)", lambda name: colours.get(name[1], "black"), rules)
