"""An image's attributes, as in `![A sketch](a.png){#sketch width=50%}`, and numbered images."""

import re

from msgspec.structs import replace

from chalkup.document.nodes import Element, Figure, Image, Line, Node, Plain
from chalkup.document.walk import rewrite
from chalkup.markdown.attributes import Attributes
from chalkup.source.faults import Report, nearest, quote

SPELLINGS = {"fig-alt": "alt"}
USUAL = ("width", "height", "alt", "title", "style")


def attributes_of(given: Attributes, report: Report) -> dict[str, str]:
    """A size with a unit becomes a style, since HTML's own attributes take only pixels."""
    found = {"id": given.anchor.text} if given.anchor else {}
    if given.classes:
        found["class"] = " ".join(given.classes)
    for name, typed in given.values.items():
        name, value = SPELLINGS.get(name, name), typed.text
        if name not in USUAL and (meant := nearest(name, USUAL, 0.8)):
            report.warn(f"an image has no {quote(name)}", f"did you mean `{meant}`?", typed.span())
        if name == "style" or (
            name in ("width", "height") and re.fullmatch(r"[\d.]+[a-z%]+", value)
        ):
            rule = value if name == "style" else f"{name}:{value}"
            found["style"] = f"{found.get('style', '')};{rule}".lstrip(";")
        else:
            found[name] = value
    return found


def with_figures(nodes: list[Node]) -> list[Node]:
    """An image that has an id and a paragraph to itself is a figure, and its words the caption."""
    return rewrite(nodes, _as_figure)


def _as_figure(node: Node) -> list[Node] | None:
    match node:
        case Element([Image() as image], "p") | Plain([Image() as image]) if (
            "id" in image.attributes
        ):
            rest = {name: value for name, value in image.attributes.items() if name != "id"}
            caption = [Line(image.children, "caption")] if image.children else []
            parts: list[Node] = [replace(image, attributes=rest), *caption]
            return [Figure(parts, image.address.span, image.attributes["id"])]
    return None
