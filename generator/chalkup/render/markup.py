"""The tags and attributes of HTML."""

from collections.abc import Mapping
from html import escape

VOID_TAGS = frozenset("area br col embed hr img input source track wbr".split())
CONTAINER_TAGS = frozenset("blockquote details div dl ol table tbody thead tr ul".split())
LINE_TAGS = CONTAINER_TAGS | frozenset("br dd dt hr li p pre summary td th".split())
# Attributes that name an element on the page, or point at one by its name.
ID_ATTRIBUTES = frozenset("id for form list aria-controls aria-describedby aria-labelledby".split())


def opening(tag: str, attributes: Mapping[str, str], prefix: str = "", end: str = ">") -> str:
    """`prefix` goes before each id, to keep apart the pages of a course in one file."""
    if prefix:
        names_group = tag == "a" or attributes.get("type") == "radio"
        attributes = {n: _prefixed(n, v, prefix, names_group) for n, v in attributes.items()}
    written = (
        f' {n}="{escape(value)}"' if value else f' {n}=""' for n, value in attributes.items()
    )
    return f"<{tag}{''.join(written)}{end}"


def _prefixed(name: str, value: str, prefix: str, names_group: bool) -> str:
    if name in ID_ATTRIBUTES or (name == "name" and names_group):
        return " ".join(prefix + one for one in value.split(" "))
    return value.replace("url(#", f"url(#{prefix}")
