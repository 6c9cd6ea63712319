"""Blocks to HTML with slots in it."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement

from chalkup.markdown import addresses
from chalkup.markdown.code import code_html, language_of
from chalkup.markdown.engine import Engine
from chalkup.markdown.scanner import Scanner
from chalkup.markdown.slots import Broken, Formula, Shown, Slots
from chalkup.markdown.tree import (
    Block,
    Box,
    Fence,
    Finished,
    Footnote,
    Heading,
    LinkDefinition,
    Mode,
    Paragraph,
    Phrase,
    RawHtml,
)
from chalkup.source import limits
from chalkup.source.faults import Fault, Report
from chalkup.source.text import Excerpt

# MkDocs's attributes at the end of a heading, of which only the id matters here.
HEADING_ATTRIBUTES = re.compile(
    r"""\s\{:?(?:\s*+(?:\#([\w:.-]++)|\.[\w-]++|[\w-]++="[^"]*+"))++\s*+\}$"""
)
INLINE_MARK = re.compile(r"[*_]+|~~|[\[\\&]|  \n")
KEPT = re.compile("\ufdd0K(\\d+)\ufdd1")
BARE = "chalkup-bare"  # holds finished HTML inside the tree, and is then taken away

Expand = Callable[[Fence], Block | None]


class Writer:
    """`expand` turns a directive's fence into blocks, and gives None for any other fence."""

    def __init__(self, engine: Engine, slots: Slots, report: Report, expand: Expand) -> None:
        self.engine, self.slots, self.report, self.expand = engine, slots, report, expand
        self._finished: list[str] = []

    def html(self, blocks: list[Block]) -> str:
        html = self.engine.convert(self._texts(blocks))
        html = html.replace(f"<{BARE}>", "").replace(f"</{BARE}>", "\n")
        return KEPT.sub(lambda kept: self._finished[int(kept[1])], html)

    def lift(self, text: Excerpt, mode: Mode) -> str:
        lifted = Scanner(text, mode, self.slots, self.report).scan()
        is_long = mode in (Mode.MARKDOWN, Mode.CAPTION) and len(lifted) > limits.PARAGRAPH_MARKS
        if is_long and len(INLINE_MARK.findall(lifted)) > limits.PARAGRAPH_MARKS:
            message = f"this paragraph is past the limit of {limits.PARAGRAPH_MARKS:,} marks"
            return self.slots.add(Broken(text.span(0, 20), Fault(message, "split it")))
        return lifted

    def _texts(self, blocks: list[Block], tight: bool = False) -> list[str]:
        return [text for block in blocks if (text := self._text(block, tight))]

    def _text(self, block: Block, in_tight_list: bool) -> str:
        match block:
            case Paragraph(text, prefix):
                return (prefix and self.slots.add(Shown(prefix))) + self.lift(text, Mode.MARKDOWN)
            case Box():
                return self._box(block, in_tight_list)
            case Phrase(tag, text, attributes, Mode.TEXT):
                return self._element(tag, attributes, self._kept(self.lift(text, Mode.TEXT)))
            case Phrase(tag, text, attributes, mode):
                return self._element(tag, attributes, self.lift(text, mode))
            case Heading(level, text):
                given = HEADING_ATTRIBUTES.search(text.text[:2000])
                words = self.lift(
                    text.cut(0, given.start()).strip() if given else text, Mode.MARKDOWN
                )
                return self._element(f"h{level}", {"data-id": (given and given[1]) or ""}, words)
            case Fence():
                return self._fence(block)
            case RawHtml(text):
                return self._element(BARE, {}, self._kept(self.lift(text, Mode.HTML)))
            case Finished(html):
                return self._element(BARE, {}, self._kept(html))
            case Footnote(label, body):
                texts = self._texts(body.children) or [self.slots.add(Shown(""))]
                count = self.engine.define_footnote(label, texts)
                if count > limits.FOOTNOTES:
                    raise Fault(f"this page is past the limit of {limits.FOOTNOTES:,} footnotes")
            case LinkDefinition(label, target, title):
                slot = self.slots.add_link(addresses.target_of(target.text), target.span())
                self.engine.define_link(label, slot, title)
        return ""

    def _kept(self, html: str) -> str:
        """HTML that Python-Markdown must pass through unread. It may hold slots of its own."""
        self._finished.append(html)
        return self.engine.verbatim(f"\ufdd0K{len(self._finished) - 1}\ufdd1")

    def _element(self, tag: str, attributes: dict[str, str], text: str) -> str:
        def build(parent: Element) -> None:
            SubElement(parent, tag, attributes).text = text

        return self.engine.token(build)

    def _box(self, box: Box, in_tight_list: bool) -> str:
        is_list = box.tag in ("ul", "ol")
        texts = self._texts(box.children, is_list and box.tight)
        tight = in_tight_list or (box.tight and not is_list)
        return self.engine.token(
            lambda parent: self.engine.fill(
                SubElement(parent, box.tag, box.attributes), texts, tight
            )
        )

    def _fence(self, fence: Fence) -> str:
        if block := self.expand(fence):
            return self._text(block, False)
        if language_of(fence.info.text) == "math":
            return self.slots.add(Formula(fence.body.span(), fence.body, display=True))
        return self._text(Finished(code_html(fence.body.text, fence.info.text)), False)
