"""The marks that open a block which holds other blocks: quotes, items, notes and tabs."""

from msgspec import Struct

from chalkup.document.nodes import Element, Parent
from chalkup.markdown.tree import Paragraph, phrase
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt

ITEM = regex(r"(?:[-+*]|(?P<number>[0-9]{1,9})[.)])(?=[ \t]|$)")
TAB = regex(r'===([!+]{0,2}) +"(.*)"\s*$')
FOOTNOTE = regex(r"\[\^([^\]\s]{1,200})\]: *")


class ItemList(Struct):
    """The paragraphs of a tight list's items get no `<p>`."""

    element: Element
    is_tight: bool = True


class Container(Struct):
    """An open block. Its lines start with `indent` spaces or, if that is None, with `>`."""

    node: Parent
    indent: int | None
    within: ItemList | None = None
    marker: str = ""

    def settle_tightness(self) -> None:
        """Only once its whole list has been read is it known whether an item is tight."""
        for child in self.node.children:
            if isinstance(child, Paragraph) and self.within:
                child.is_tight = self.within.is_tight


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
