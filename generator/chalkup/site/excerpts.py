"""Labelled parts of a page, made fit to be shown away from it."""

from collections.abc import Callable

from msgspec.structs import replace

from chalkup.document import nodes as n
from chalkup.document.labels import anchors_of, equations_in
from chalkup.document.nodes import ID_PREFIX, Node
from chalkup.document.walk import rewrite, walk

LEFT_BEHIND = (n.Anchor, n.Note, n.NoteMark, n.Exercise, n.Answer, n.Controls, n.Listing)


def labelled_in(content: list[Node]) -> dict[str, Node]:
    """What stands in an answer is never shown elsewhere."""
    nodes = walk(rewrite(content, lambda node: [] if isinstance(node, n.Answer) else None))
    parts = (node for node in nodes if isinstance(node, n.Theorem | n.Entry | n.Figure))
    return {**equations_in(nodes), **{at: part for part in parts for at in anchors_of(part)}}


def excerpt(nodes: list[Node], readdress: Callable[[str], str] = str) -> list[Node]:
    """Without ids, footnotes and controls, all of which need the rest of their page."""

    def moved(address: n.Address) -> n.Address:
        return replace(address, target=readdress(address.target))

    def change(node: Node) -> list[Node] | None:
        match node:
            case n.Live():
                return rewrite(node.children, change)
            case n.Math():
                html = node.html.replace(f' href="#{ID_PREFIX}', ' data-to="')
                kept = [moved(to) for to in node.addresses if not to.target.startswith("#")]
                return [replace(node, html=html, addresses=kept)]
            case n.Heading():
                return [n.Element([n.Element(rewrite(node.children, change), "b")], "p")]
            case n.Figure():
                return [replace(node, children=rewrite(node.children, change), anchor="")]
            case n.Tag():
                attributes = {
                    name: [part if isinstance(part, str) else moved(part) for part in parts]
                    for name, parts in node.attributes.items()
                    if name != "id"
                }
                return [replace(node, attributes=attributes)]
            case n.Element(tag="input" | "label") if "task" not in node.attribute("class"):
                return [n.Element(rewrite(node.children, change), "b")]  # a tab's name
            case n.Element() | n.Link() | n.Image():
                rest = {name: value for name, value in node.attributes.items() if name != "id"}
                if rest.get("class") in ("tabs", "tab"):
                    rest = {}
                node = replace(node, children=rewrite(node.children, change), attributes=rest)
                if not isinstance(node, n.Element):
                    node.address = moved(node.address)
                return [node]
        return [] if isinstance(node, LEFT_BEHIND) else None

    return rewrite(nodes, change)
