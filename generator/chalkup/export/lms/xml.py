"""Writing XML, in which text is always escaped."""

from html import escape

from chalkup.source.text import printable


class Xml(str):
    """Text that is markup already."""


def element(tag: str, /, *children: str | None, **attributes: object) -> Xml:
    """An empty child is left out."""
    opening = tag + "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items())
    inside = "".join(c if isinstance(c, Xml) else escape(c, quote=False) for c in children if c)
    return Xml(f"<{opening}>{inside}</{tag}>\n" if inside else f"<{opening}/>\n")


def document(root: Xml) -> bytes:
    return printable(f'<?xml version="1.0" encoding="UTF-8"?>\n{root}').encode()
