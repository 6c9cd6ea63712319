"""The marks that open a block which holds other blocks: quotes, items, callouts and tabs."""

import re

from msgspec import Struct

from chalkup.document.labels import THEOREM_KINDS, term_key
from chalkup.document.nodes import Element, Node, Parent, Theorem
from chalkup.language.words import Words
from chalkup.markdown.tree import phrase
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt

ITEM = regex(r"(?:[-+*]|(?P<number>[0-9]{1,9})[.)])(?=[ \t]|$)")
ALERT = regex(r"\s*\[!(note|tip|important|warning|caution)\]\s*$", re.IGNORECASE)
ADMONITION = regex(
    r'(!!!|\?\?\?\+?) *([\w-]+)?(?: +[\w-]+)*+ *(?:["“](.*)["”])?'
    r"(?: *\{:? *#(?P<id>[\w:.-]+) *\})?\s*$"
)
TAB = regex(r'===([!+]{0,2}) +"(.*)"\s*$')
FOOTNOTE = regex(r"\[\^([^\]\s]{1,200})\]: *")
WARNINGS = {"warning", "caution", "danger", "failure", "bug", "important"}


class Listing(Struct):
    """The paragraphs of a tight list's items get no `<p>`."""

    element: Element
    is_tight: bool = True


class Container(Struct):
    """An open block. Its lines start with `indent` spaces or, if that is None, with `>`."""

    node: Parent
    indent: int | None
    within: Listing | None = None
    marker: str = ""


def callout(
    marks: str, kind: str, title: Excerpt | None, words: Words, anchor: Excerpt | None = None
) -> Element:
    """An `anchor` numbers a theorem and its like. Any titled definition defines a term."""
    kind = kind.lower()
    is_numbered = anchor is not None and kind in THEOREM_KINDS
    attributes = {"class": f"admonition {kind}{' urgent' if kind in WARNINGS else ''}"}
    tag, title_tag = ("div", "p") if marks == "!!!" else ("details", "summary")
    name: list[Node] = phrase(title) if title and title.text else []
    if not is_numbered and (title is None or (tag == "details" and not name)):
        name = [words.phrases.get(f"callout_{kind}", kind.capitalize())]
    heading = Element(name, title_tag, {"class": "admonition-title"})
    attributes |= {"open": ""} if marks == "???+" else {}
    attributes |= {"id": anchor.text} if anchor else {}
    term = term_key(title.text) if title and kind == "definition" else ""
    if (typed := anchor or title) and (is_numbered or term):
        return Theorem(
            [heading],
            tag,
            attributes,
            kind=kind,
            span=typed.span(),
            is_numbered=is_numbered,
            term=term,
        )
    return Element([heading] if name else [], tag, attributes)


def add_tab(parent: Parent, flags: str, title: Excerpt) -> Element:
    """Tabs are radio buttons, so that they work without scripts. Returns the new tab's panel."""
    group = parent.children[-1] if parent.children else None
    if "!" in flags or not isinstance(group, Element) or group.attributes.get("class") != "tabs":
        group = Element([], "div", {"class": "tabs"})
        parent.children.append(group)
    name = f"tab-{title.source.line_number(title.origin())}"
    button = {"type": "radio", "name": group.attributes.setdefault("data-group", name), "id": name}
    if "+" in flags or not group.children:
        button["checked"] = ""
    label, panel = (
        Element(phrase(title), "label", {"for": name}),
        Element([], "div", {"class": "tab"}),
    )
    group.children += [Element([], "input", button), label, panel]
    return panel
