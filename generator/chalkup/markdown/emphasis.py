"""Python-Markdown's part: emphasis, and whatever a site's extensions add.

It is given text in which a numbered slot stands for each node that is already read. Its element
tree is then turned back into nodes.
"""

from collections.abc import Iterator
from functools import lru_cache
from html import escape, unescape
from string import ascii_letters, digits
from typing import TypeAlias
from xml.etree import ElementTree

from chalkup.document.nodes import Broken, Element, Image, Link, Node, Parent, Plain, Raw
from chalkup.markdown.addresses import without_entities
from chalkup.markdown.engine import BLOCK_SLOT, ELEMENT_SLOT, NUMBER, SLOT, engine_for, slot
from chalkup.markdown.extensions import Extensions
from chalkup.markdown.html_tags import TAG
from chalkup.markdown.tree import Markup, Paragraph
from chalkup.source import limits
from chalkup.source.faults import Fault
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt

MARK = regex(r"[*_]+|~~")
SET_ASIDE = regex("[\x01-\x04]")  # how extensions mark HTML that they put back at the end
BETWEEN_MARKS = regex(r"([^*_~]+)")
AS_ANY_LETTER = str.maketrans(dict.fromkeys(ascii_letters + digits, "a"))

# A tag with its contents, marks that stay as text, or None for the next run of text between marks.
Step: TypeAlias = "tuple[str, Outline] | str | None"
Outline: TypeAlias = list[Step]


class Emphasis:
    """Parents are filled in all at once, since an extension may act on the whole of a text."""

    def __init__(self, extensions: Extensions) -> None:
        self._engine = engine_for(extensions)
        self._is_extended = bool(extensions)
        self._slots: list[Node] = []
        self._waiting: list[tuple[Parent, ElementTree.Element]] = []

    def fill_inline(self, parent: Parent, parts: list[Node], typed: Excerpt) -> None:
        parts = self._ready(parts, typed)
        markup = (part for part in parts if type(part) is Markup)
        if not any(self._is_extended or MARK.search(text) for text in markup):
            parent.children = _joined(parts)
        elif self._is_extended:
            self._holder(parent).text = self._marked(parts)
        else:
            pieces = BETWEEN_MARKS.split(self._marked(parts))
            runs = pieces[1::2]
            pieces[1::2] = [run[0] + run[-1] for run in runs]
            outline = _emphasised("".join(pieces).translate(AS_ANY_LETTER))
            parent.children = self._filled(outline, iter(runs))

    def fill_blocks(self, parent: Parent) -> None:
        """Each `Paragraph` among the parent's children holds its parts."""
        paragraphs = [(at, p) for at, p in enumerate(parent.children) if isinstance(p, Paragraph)]
        if not (self._is_extended and paragraphs):
            for at, paragraph in paragraphs:
                parent.children[at] = made = Plain([]) if paragraph.is_tight else Element([], "p")
                self.fill_inline(made, paragraph.children, paragraph.text)
            return
        blocks = (
            self._marked(self._ready(child.children, child.text))
            if isinstance(child, Paragraph)
            else self._slot(child, BLOCK_SLOT)
            for child in parent.children
        )
        self._engine.parse(self._holder(parent), list(blocks), paragraphs[0][1].is_tight)

    def finish(self) -> None:
        if self._waiting:
            self._engine.process([holder for _, holder in self._waiting])
        for parent, holder in self._waiting:
            parent.children = self._children(holder)
            if isinstance(parent, Element):
                parent.attributes = parent.attributes | self._attributes(holder)
        self._waiting.clear()
        self._slots.clear()

    def _ready(self, parts: list[Node], typed: Excerpt) -> list[Node]:
        """The parts, with the text of each link under way."""
        if len(typed.text) > (most := limits.PARAGRAPH_MARKS):
            marks = sum(len(MARK.findall(p)) for p in parts if type(p) is Markup)
            if marks + sum(isinstance(part, (Link, Image)) for part in parts) > most:
                fault = Fault(f"this paragraph is past the limit of {most:,} marks", "split it")
                return [Broken([], typed.span(0, 20), fault)]
        for part in parts:
            if isinstance(part, (Link, Image)):
                self.fill_inline(part, part.children, typed)
        return parts

    def _holder(self, parent: Parent) -> ElementTree.Element:
        holder = ElementTree.Element(parent.tag if isinstance(parent, Element) else "span")
        self._waiting.append((parent, holder))
        return holder

    def _marked(self, parts: list[Node]) -> str:
        return "".join(part if type(part) is Markup else self._inline_slot(part) for part in parts)

    def _inline_slot(self, node: Node) -> str:
        takes_attributes = self._is_extended and isinstance(node, (Link, Image))
        return self._slot(node, ELEMENT_SLOT if takes_attributes else "")

    def _slot(self, node: Node, kind: str) -> str:
        self._slots.append(node)
        return slot(kind, len(self._slots) - 1)

    def _filled(self, outline: Outline, runs: Iterator[str]) -> list[Node]:
        parts: list[Node] = []
        for step in outline:
            if step is None:
                parts += self._text(next(runs))
            elif isinstance(step, str):
                parts.append(step)
            else:
                parts.append(Element(self._filled(step[1], runs), step[0]))
        return _joined(parts)

    def _children(self, element: ElementTree.Element) -> list[Node]:
        parts = list(self._text(element.text))
        for child in element:
            parts += [self._node(child), *self._text(child.tail)]
        return _joined(parts)

    def _node(self, element: ElementTree.Element) -> Node:
        attributes = self._attributes(element)
        if NUMBER not in attributes:
            return Element(self._children(element), element.tag, attributes)
        node = self._slots[int(attributes.pop(NUMBER))]
        if isinstance(node, (Link, Image)):
            node.attributes = node.attributes | attributes
        return node

    def _attributes(self, element: ElementTree.Element) -> dict[str, str]:
        return {name: self._attribute(value) for name, value in element.items()}

    def _attribute(self, value: str) -> str:
        parts = (p.text if isinstance(p, Raw) else p for p in self._text(value))
        return "".join(part for part in parts if isinstance(part, str))

    def _text(self, text: str | None) -> Iterator[Node]:
        if not text:
            return
        is_html = self._is_extended and SET_ASIDE.search(text)
        if is_html:
            text = self._engine.put_back(escape(text, quote=False))
        for index, piece in enumerate(SLOT.split(text)):
            if index % 2:
                yield self._slots[int(piece)]
            elif is_html:
                yield Raw(piece, unescape(TAG.sub("", piece)))
            elif piece:
                yield without_entities(piece) if self._is_extended else piece


@lru_cache(maxsize=1024)
def _emphasised(skeleton: str) -> Outline:
    """Emphasis turns only on the marks and the characters beside them, which often recur."""
    holder = ElementTree.Element("span")
    holder.text = skeleton
    engine_for({}).process([holder])
    return list(_outline(holder))


def _outline(element: ElementTree.Element) -> Iterator[Step]:
    def steps(text: str | None) -> Iterator[Step]:
        pieces = enumerate(BETWEEN_MARKS.split(text or ""))
        return (None if index % 2 else piece for index, piece in pieces if piece)

    yield from steps(element.text)
    for child in element:
        yield child.tag, list(_outline(child))
        yield from steps(child.tail)


def _joined(parts: list[Node]) -> list[Node]:
    """The parts, with neighbouring pieces of text as one."""
    joined: list[Node] = []
    texts: list[str] = []
    for part in parts:
        if isinstance(part, str):
            texts.append(part)
        elif texts:
            joined += "".join(texts), part
            texts.clear()
        else:
            joined.append(part)
    return [*joined, "".join(texts)] if texts else joined
