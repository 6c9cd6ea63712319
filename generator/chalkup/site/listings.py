"""Filling a page's glossary or bibliography with what other pages hold."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from chalkup.document.labels import GLOSSARY, term_of
from chalkup.document.nodes import Address, Element, Entry, Link, Listing, Node, Theorem
from chalkup.document.walk import rewrite
from chalkup.lesson.page import Body
from chalkup.site.excerpts import excerpt, labelled_in
from chalkup.site.recipes import Borrowed, Compiled, PageRecipe


def with_listings(
    recipe: PageRecipe, body: Body, load: Callable[[Compiled], Body]
) -> tuple[PageRecipe, Body]:
    """The recipe gains the links of what is borrowed, and the body the styles that it needs."""
    targets, lenders = dict(recipe.targets), list[Body]()

    @cache
    def parts_of(compiled: Compiled) -> dict[str, Node]:
        lenders.append(lender := load(compiled))
        return labelled_in(lender.content)

    def shown(item: Borrowed) -> list[Node]:
        def readdress(typed: str) -> str:
            return f"{item.body.source}\n{typed}"

        targets.update({readdress(typed): target for typed, target in item.targets.items()})
        (part,) = excerpt([parts_of(item.body)[item.anchor]], readdress)
        if not isinstance(part, Theorem):
            assert isinstance(part, Entry)
            return [replace(part, attributes=part.attributes | {"id": item.anchor})]
        targets[home := readdress(f"\n{item.anchor}")] = item.home
        term = Link(term_of(part), Address(home, part.span))
        return [Element([term], "dt"), Element(part.children[1:], "dd")]

    def filled(node: Node) -> list[Node] | None:
        if isinstance(node, Entry) and node.listing in recipe.listings:
            return []  # the page's links lead to the one in the whole list
        if not isinstance(node, Listing):
            return None
        items = [part for item in recipe.listings[node.name] for part in shown(item)]
        return [
            Element(items, "dl" if node.name == GLOSSARY else "ul", {"class": _class_of(node.name)})
        ]

    content, bodies = rewrite(body.content, filled), [body, *lenders]
    styles = (asset for lender in lenders for asset in lender.assets if asset.name.endswith(".css"))
    return replace(recipe, targets=targets), replace(
        body,
        content=content,
        assets=list(dict.fromkeys([*body.assets, *styles])),
        classes=sorted(
            {*map(_class_of, recipe.listings), *(name for one in bodies for name in one.classes)}
        ),
        has_formulas=any(one.has_formulas for one in bodies),
    )


def _class_of(listing: str) -> str:
    return GLOSSARY if listing == GLOSSARY else "references"
