"""The only importer of Python-Markdown, which is left with none of the syntax that is read here."""

import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import msgspec
from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import InlineProcessor

from chalkup.markdown.extensions import Extensions, load
from chalkup.source.faults import Fault, quote
from chalkup.source.patterns import regex
from markdown import Extension, Markdown

# Unicode sets these two characters aside for a program's own use, and sources are cleared of them.
SLOT = regex("\ufdd0[A-Z]?(\\d+)\ufdd1")
BLOCK_SLOT, ELEMENT_SLOT = "B", "E"  # these become elements, whose attribute NUMBER tells which
NUMBER = "chalkup-slot"
REPLACED_BLOCKS = "indent code hashheader setextheader hr olist ulist quote reference"
REPLACED_INLINE = """
    backtick escape reference link image_link image_reference short_reference short_image_ref
    autolink automail linebreak html entity
"""


def slot(kind: str, number: int) -> str:
    return f"\ufdd0{kind}{number}\ufdd1"


class _BlockSlots(BlockProcessor):
    def test(self, parent: Element, block: str) -> bool:
        return block.lstrip().startswith(f"\ufdd0{BLOCK_SLOT}")

    def run(self, parent: Element, blocks: list[str]) -> None:
        SubElement(parent, "div", {NUMBER: blocks.pop(0).strip()[2:-1]})


class _ElementSlots(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        return Element("span", {NUMBER: m[1]}), *m.span()


class Engine:
    def __init__(self, extensions: Extensions) -> None:
        self._markdown: Any = Markdown(output_format="html")
        markdown: Any = self._markdown
        markdown.delimiters.add("~", "del", double=True)
        markdown.preprocessors.deregister("html_block")
        markdown.treeprocessors.deregister("prettify")
        for name in REPLACED_BLOCKS.split():
            markdown.parser.blockprocessors.deregister(name)
        for name in REPLACED_INLINE.split():
            markdown.inlinePatterns.deregister(name)
        if extensions:
            markdown.parser.blockprocessors.register(_BlockSlots(markdown.parser), "slots", 200)
            pattern = _ElementSlots(f"\ufdd0{ELEMENT_SLOT}(\\d+)\ufdd1")
            markdown.inlinePatterns.register(pattern, "slots", 200)
        for name, options in extensions.items():
            self._extend(name, options)

    def _extend(self, name: str, options: dict[str, Any]) -> None:
        try:
            self._markdown.registerExtensions(load(name, options, Extension), {})
        except (ImportError, AttributeError, KeyError, TypeError, ValueError) as error:
            hint = "check its name and options, and install it beside chalkup"
            raise Fault(f"the extension {quote(name)} cannot be loaded: {error}", hint) from None

    def reset(self) -> None:
        self._markdown.reset()
        self._markdown.parser.state.clear()

    def parse(self, parent: Element, blocks: list[str], is_tight: bool) -> None:
        """Let extensions claim any of some blocks. The rest become paragraphs."""
        lines = "\n\n".join(blocks).split("\n")
        for preprocessor in self._markdown.preprocessors:
            lines = preprocessor.run(lines)
        parser = self._markdown.parser
        parser.state.set("list" if is_tight else "spaced")
        parser.parseChunk(parent, "\n".join(lines).rstrip("\n"))
        parser.state.reset()

    def process(self, elements: list[Element]) -> None:
        root = Element("div")
        root.extend(elements)
        for processor in self._markdown.treeprocessors:
            processor.run(root)

    def put_back(self, html: str) -> str:
        """The HTML, with whatever extensions have set aside."""
        for processor in self._markdown.postprocessors:
            html = processor.run(html)
        return html


def engine_for(extensions: Extensions) -> Engine:
    engine = _engine(msgspec.json.encode(extensions))
    engine.reset()
    return engine


@lru_cache(maxsize=2)
def _engine(extensions: bytes) -> Engine:
    return Engine(msgspec.json.decode(extensions))
