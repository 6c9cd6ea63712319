"""A field's text: the few tags that Zotero and CSL allow, and formulas. All else is text."""

from collections.abc import Callable
from html import unescape

from chalkup.document.nodes import Element, Node
from chalkup.source import limits
from chalkup.source.patterns import regex

ELEMENTS = {"i": "i", "em": "i", "b": "b", "strong": "b", "sub": "sub", "sup": "sup", "tt": "code"}
MARK = regex(
    rf"<(?P<closing>/?)(?P<tag>{'|'.join(ELEMENTS)}|sc|scp|span)(?: (?:class|style)=[^<>]*)?>"
    r"|\\\((?P<tex>.+?)\\\)"
    r"|\$(?P<dollars>[^\s$](?:[^$]*[^\s$])?)\$(?!\d)"  # which leaves prices alone
)
ENTITY = regex(r"&#?\w+;")  # publishers' sites leave these in what they export


def nodes_of(text: str, formula: Callable[[str], list[Node]]) -> list[Node]:
    nodes: list[Node] = []
    opened, position = [Element(nodes, "")], 0
    for mark in MARK.finditer(text):
        inside = opened[-1].children
        inside.append(_unescaped(text[position : mark.start()]))
        position, tag = mark.end(), ELEMENTS.get(mark["tag"])
        if tex := mark["tex"] or mark["dollars"]:
            inside += formula(tex)
        elif mark["closing"] and tag == opened[-1].tag:
            opened.pop()
        elif tag and not mark["closing"] and len(opened) < limits.NESTING:
            opened.append(Element([], tag))
            inside.append(opened[-1])
    opened[-1].children.append(_unescaped(text[position:]))
    return nodes


def plain(text: str) -> str:
    return _unescaped(MARK.sub(lambda mark: mark["tex"] or mark["dollars"] or "", text))


def _unescaped(text: str) -> str:
    return ENTITY.sub(lambda entity: unescape(entity[0]), text)
