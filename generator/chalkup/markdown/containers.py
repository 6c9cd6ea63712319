"""The marks that open a block which holds other blocks: quotes, items, callouts and tabs."""

import re
from html import escape

from msgspec import Struct

from chalkup.language.words import Words
from chalkup.markdown.tree import Box, Finished, Footnote, Phrase
from chalkup.source.text import Excerpt

ITEM = re.compile(r"(?:[-+*]|(?P<number>[0-9]{1,9})[.)])(?=[ \t]|$)")
ALERT = re.compile(r"\s*\[!(note|tip|important|warning|caution)\]\s*$", re.IGNORECASE)
ADMONITION = re.compile(r'(!!!|\?\?\?\+?) *([\w-]+)?(?: +[\w-]+)*+ *(?:"(.*)")?\s*$')
TAB = re.compile(r'===([!+]{0,2}) +"(.*)"\s*$')
FOOTNOTE = re.compile(r"\[\^([^\]\s]{1,200})\]: *")
WARNINGS = {"warning", "caution", "danger", "failure", "bug", "important"}


class Container(Struct):
    """An open block. Its lines start with `indent` spaces or, if that is None, with `>`."""

    box: Box
    indent: int | None
    within: Box | None = None  # the list that an item belongs to
    marker: str = ""


def callout(marks: str, kind: str, title: Excerpt | None, words: Words) -> Box:
    kind = kind.lower()
    tone = " urgent" if kind in WARNINGS else ""
    box = Box("div" if marks == "!!!" else "details", {"class": f"admonition {kind}{tone}"})
    if marks == "???+":
        box.attributes["open"] = "open"
    tag = "p" if box.tag == "div" else "summary"
    if title is None or (tag == "summary" and not title.text):
        name = escape(words.phrases.get(f"callout_{kind}", kind.capitalize()))
        box.children.append(Finished(f'<{tag} class="admonition-title">{name}</{tag}>'))
    elif title.text:
        box.children.append(Phrase(tag, title, {"class": "admonition-title"}))
    return box


def add_tab(parent: Box, flags: str, title: Excerpt) -> Box:
    """Tabs are radio buttons, so that they work without scripts. Returns the new tab's panel."""
    group = parent.children[-1] if parent.children else None
    if "!" in flags or not isinstance(group, Box) or group.attributes.get("class") != "tabs":
        group = Box("div", {"class": "tabs"})
        parent.children.append(group)
    name = f"tab-{title.source.line_number(title.origin())}"
    button = {"type": "radio", "name": group.attributes.setdefault("data-group", name), "id": name}
    if "+" in flags or not group.children:
        button["checked"] = "checked"
    panel = Box("div", {"class": "tab"})
    group.children += [Box("input", button), Phrase("label", title, {"for": name}), panel]
    return panel


def add_footnote(parent: Box, label: str) -> Box:
    body = Box("div")
    parent.children.append(Footnote(label, body))
    return body
