"""Raw HTML: where it starts and ends, and the addresses inside its tags."""

import re
from collections.abc import Iterator
from html import unescape

from chalkup.document.nodes import Address, Node, Raw, Tag
from chalkup.markdown.addresses import without_entities
from chalkup.markdown.dialects.templates import is_templated
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt

_ATTRIBUTE = r"""\s++([A-Za-z_:@][\w:.-]*+)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s"'=<>`]++))?+"""
ATTRIBUTE = regex(_ATTRIBUTE)
TAG = regex(
    rf"<(?P<closing>/)?(?P<name>[A-Za-z][A-Za-z0-9-]*+)"
    rf"(?(closing)|(?:{_ATTRIBUTE})*+)\s*+/?>"
)

VERBATIM = {"pre", "script", "style", "textarea"}  # blocks that a blank line does not end
NO_TAGS = VERBATIM - {"pre"}
NO_FORMULAS = VERBATIM | {"code", "kbd", "samp", "math"}
BLOCK_TAGS = set(
    """
    address article aside blockquote caption center col colgroup dd details dialog div dl dt
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr iframe legend li main menu
    nav ol p search section summary table tbody td tfoot th thead tr ul
    """.split()
)
ADDRESSES = {"href", "src", "poster", "data", "xlink:href"}
VERBATIM_TAG = regex(rf"<(/?)({'|'.join(sorted(VERBATIM))})(?=[\s>]|$)")
BLOCK_START = regex(r"<!--|</?([A-Za-z][A-Za-z0-9-]*)(?=[\s>]|/>|$)")


def block_name(line: str, in_paragraph: bool) -> str | None:
    """The tag that opens an HTML block on this line: `!--` for a comment."""
    if not (start := BLOCK_START.match(line)):
        return None
    name = (start[1] or "!--").lower()
    if name == "!--" or name in BLOCK_TAGS or name in VERBATIM:
        return name
    return name if not in_paragraph and TAG.fullmatch(line.rstrip()) else None


def balance(text: str, names: str) -> int:
    """How many more of these tags the text opens than it closes."""
    marks = re.findall(rf"<(/?)(?:{names})(?=[\s>]|$)", text, re.IGNORECASE)
    return len(marks) - 2 * marks.count("/")


def ends_block(name: str, still_open: int, line: str) -> bool:
    """Markdown goes on right after the block's first tag closes, or after `<div markdown>`."""
    if name == "!--":
        return "-->" in line
    if name in VERBATIM:
        return still_open <= 0
    holds_markdown = re.search(r"\smarkdown(=\S+)?\s*>\s*$", line[-40:])
    closed = still_open <= 0 or name in ("hr", "br", "img")
    return bool(holds_markdown) or (closed and line.rstrip().endswith(">"))


def open_verbatim(still_open: str, line: str) -> str:
    """The tag such as `script` that is open after a line, given the one that was before it."""
    for closing, name in VERBATIM_TAG.findall(line.lower()):
        if not still_open or (closing and name == still_open):
            still_open = "" if closing else name
    return still_open


def tag_node(tag: re.Match[str], within: Excerpt) -> Tag:
    attributes: dict[str, list[str | Address]] = {}
    for found in ATTRIBUTE.finditer(tag.string, *tag.span()):
        attributes.setdefault(found[1], list(_value(found, within)))
    return Tag(tag["name"], attributes, bool(tag["closing"]), tag[0].endswith("/>"))


def _value(attribute: re.Match[str], within: Excerpt) -> Iterator[str | Address]:
    """Each address is set apart, to be checked and rewritten with the site's links."""
    if (typed := attribute[2]) is None:
        return
    name, span = attribute[1].lower(), within.span(*attribute.span(2))
    value = without_entities(typed[1:-1] if typed[0] in "\"'" else typed)
    if value and name in ADDRESSES and not is_templated(value):
        yield Address(value, span)
    elif value and name == "srcset" and not value.startswith("data:"):
        for number, candidate in enumerate(value.split(",")):
            address, _, size = candidate.strip().partition(" ")
            yield from (", " if number else "", Address(address, span), f" {size}")
    else:
        yield value


def raw(html: str) -> Raw:
    return Raw(html, unescape(html))


def inside(name: str, within: Excerpt, start: int, end: int) -> list[Node]:
    """What a tag holds, if that is neither Markdown nor formulas."""
    if name in NO_TAGS:
        html = within.text[start:end]
        return [raw(html) if name == "textarea" else Raw(html)]
    parts: list[Node] = []
    for tag in TAG.finditer(within.text, start, end):
        parts += [raw(within.text[start : tag.start()]), tag_node(tag, within)]
        start = tag.end()
    return [*parts, raw(within.text[start:end])]
