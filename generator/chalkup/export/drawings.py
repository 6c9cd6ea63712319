"""Each figure as an SVG file that carries its own words and colours."""

import re
from collections.abc import Iterator
from html import escape, unescape

from rcssmin import cssmin

from chalkup.drawing import svg
from chalkup.tex.katex import ANNOTATION, NO_ANNOTATION
from chalkup.tex.mathml import plain_text, read_mathml

FIGURE = re.compile(r'<figure(?: id="([^"]*)")?>((?:(?!<figure).)*?)</figure>', re.DOTALL)
DRAWING = re.compile(
    r'<svg class="(grid|plot)" role="\w+" width="(\d+)" height="(\d+)"[^>]*>(.*?)</svg>', re.DOTALL
)
LINE = re.compile(
    r'<p class="(figure-title|remark|figure-note)">(.*?)</p>|<(figcaption)>(.*?)</figcaption>',
    re.DOTALL,
)
LABELS = re.compile(r"<title>.*?</desc>", re.DOTALL)
MARGIN, NARROWEST, LEADING = 16, 400, 19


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


def figures_in(html: str, style: str) -> Iterator[tuple[str, str]]:
    """Each figure's id, or else its number on the page, with its file's text."""
    found = ((figure[1], figure[2], DRAWING.search(figure[2])) for figure in FIGURE.finditer(html))
    drawn = [(name, inside, drawing) for name, inside, drawing in found if drawing]
    for number, (name, inside, drawing) in enumerate(drawn, 1):
        yield (name or str(number)).replace(":", "-"), _standalone(inside, drawing, style)


def _standalone(figure: str, drawing: re.Match[str], style: str) -> str:
    width, y, parts = max(int(drawing[2]), NARROWEST), 0.0, list[str]()

    def write(html: str) -> None:
        nonlocal y
        for line in LINE.finditer(html):
            kind, inside = line[1] or line[3], line[2] or line[4] or ""
            is_marked = kind == "remark" and "computed" in inside.partition(">")[0]
            lines = svg.wrap(_words(inside), width - 8)
            if is_marked:
                widest = max(map(svg.width_of, lines))
                parts.append(svg.rect(-3, y + 1, widest + 6, LEADING * len(lines), "mark"))
            classes = {"figure-title": "strong", "remark": "computed" * is_marked}.get(
                kind, "small"
            )
            parts.extend(
                svg.text(0, y + 15 + LEADING * n, text, classes) for n, text in enumerate(lines)
            )
            y += LEADING * len(lines) + 4

    write(figure[: drawing.start()])
    size = svg.LARGE if drawing[1] == "grid" else svg.SMALL
    role = ' role="table"' * (drawing[1] == "grid")
    body = LABELS.sub("", drawing[4])
    parts.append(f'<g{role} font-size="{size}" transform="translate(0 {y + 4:g})">{body}</g>')
    y += int(drawing[3]) + 12
    write(figure[drawing.end() :])
    across, down = width + 2 * MARGIN, round(y) + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" '
        f'viewBox="0 0 {across} {down}">\n{"".join(LABELS.findall(drawing[4]))}\n'
        f"<style>{escape(style, quote=False)}</style>\n{svg.rect(0, 0, across, down, 'paper')}\n"
        f'<g class="figure" font-size="{svg.SMALL}" transform="translate({MARGIN} {MARGIN})">\n'
        f"{''.join(parts)}</g></svg>\n"
    )


def _words(html: str) -> str:
    """Some HTML on one line, with each formula as plain text."""
    if 'class="katex"' not in html:
        return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())
    from bs4 import BeautifulSoup

    soup = BeautifulSoup(html, "html.parser")
    for formula in soup.select(".katex"):
        formula.replace_with(plain_text(read_mathml(ANNOTATION.sub(NO_ANNOTATION, str(formula)))))
    return " ".join(soup.get_text().split())
