"""A figure as an SVG file that carries its own words and style."""

from collections.abc import Callable, Iterator
from html import escape

from chalkup.document.nodes import Drawing, Figure, Line
from chalkup.document.walk import walk
from chalkup.drawing import svg
from chalkup.render.figures import caption_of, labels_of, number_of
from chalkup.render.text import plain_text

MARGIN, NARROWEST, LEADING = 16, 400, 19
Words = tuple[str, str]  # some text, and its class


def standalone(figure: Figure, style: str, link_text: Callable[[str], str]) -> str:
    drawing = next(node for node in walk(figure.children) if isinstance(node, Drawing))
    width, y, parts = max(round(drawing.width), NARROWEST), 0.0, []
    for part in _parts(figure, link_text):
        if isinstance(part, Drawing):
            size, role = (svg.LARGE, ' role="table"') if part.is_table else (svg.SMALL, "")
            place = f'transform="translate(0 {y + 4:g})"'
            parts.append(f'<g{role} font-size="{size}" {place}>\n{part.body}</g>')
            y += round(part.height) + 12
            continue
        lines, kind = svg.wrap(part[0], width - 8), part[1]
        if kind == "computed":
            widest = max(map(svg.width_of, lines))
            parts.append(svg.rect(-3, y + 1, widest + 6, LEADING * len(lines), "mark"))
        parts += [svg.text(0, y + 15 + LEADING * at, text, kind) for at, text in enumerate(lines)]
        y += LEADING * len(lines) + 4
    across, down = width + 2 * MARGIN, round(y) + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" '
        f'viewBox="0 0 {across} {down}">\n{labels_of(drawing)}\n'
        f"<style>{escape(style, quote=False)}</style>\n{svg.rect(0, 0, across, down, 'paper')}\n"
        f'<g class="figure" font-size="{svg.SMALL}" transform="translate({MARGIN} {MARGIN})">\n'
        f"{''.join(parts)}</g></svg>\n"
    )


def _parts(figure: Figure, link_text: Callable[[str], str]) -> Iterator[Drawing | Words]:
    for node in walk(figure.children):
        if isinstance(node, Drawing):
            yield node
        elif isinstance(node, Line) and node.role != "caption":
            remark = "computed" if node.is_computed else ""
            kind = {"title": "strong", "remark": remark}.get(node.role, "small")
            if text := plain_text(node.children):
                yield text, kind
    if caption := f"{number_of(figure)} {plain_text(caption_of(figure), link_text)}".strip():
        yield caption, "small"
