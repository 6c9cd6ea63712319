"""A figure's HTML."""

import math
from html import escape
from typing import TYPE_CHECKING

from chalkup.document.nodes import Drawing, Figure, Line
from chalkup.drawing.svg import LEAST, number

if TYPE_CHECKING:
    from chalkup.render.html import HtmlWriter

CLASSES = {"title": "figure-title", "note": "figure-note"}


def caption_of(node: Figure) -> list[Line]:
    return [part for part in node.children if isinstance(part, Line) and part.role == "caption"]


def number_of(node: Figure) -> str:
    """Such as "Figure 2", with a full stop if a caption follows."""
    is_part = node.name.startswith("(")
    return f"{node.name}." if node.name and caption_of(node) and not is_part else node.name


def figure(writer: "HtmlWriter", node: Figure) -> str:
    caption = [f"<span>{writer.html(part.children)}</span>" for part in caption_of(node)]
    if node.name:
        caption.insert(0, f'<span class="figure-number">{escape(number_of(node))}</span>')
    below = f"<figcaption>{' '.join(caption)}</figcaption>\n" if caption else ""
    start = writer.start("figure", {"id": node.anchor} if node.anchor else {})
    return f"{start}\n{writer.html(node.children)}{below}</figure>\n"


def line(writer: "HtmlWriter", node: Line) -> str:
    if node.role == "caption":
        return ""  # `figure` writes it, beside the number
    words = writer.html(node.children)
    if node.role != "remark":
        return f'<p class="{CLASSES[node.role]}">{words}</p>\n'
    # The theme keeps `data-room` free, so that nothing moves as a slider changes the words.
    room = f' data-room="{escape(node.longest)}"' if node.longest else ""
    opening = '<span class="computed">' if node.is_computed else "<span>"
    return f'<p class="remark"{room}>{opening}{words}</span></p>\n'


def labels_of(node: Drawing) -> str:
    title, description = escape(node.title, False), escape(node.description, False)
    return f"<title>{title}</title>\n<desc>{description}</desc>"


def drawing(writer: "HtmlWriter", node: Drawing) -> str:
    width, height = round(node.width), round(node.height)
    kind, role = ("grid", "table") if node.is_table else ("plot", "img")
    sizes = f"--width:{width};--narrowest:{math.ceil(width * LEAST / node.smallest_text)}"
    ends = {"columns": node.column_ends, "rows": node.row_ends}
    cuts = "".join(f' data-{key}="{" ".join(map(number, at))}"' for key, at in ends.items() if at)
    return (
        f'<div class="scroll" tabindex="0"><svg class="{kind}" role="{role}" width="{width}" '
        f'height="{height}" viewBox="0 0 {width} {height}" style="{sizes}"{cuts}>\n'
        f"{labels_of(node)}\n"
        f"{node.body}</svg></div>\n"
    )
