"""The only importer of Python-Markdown, set up to take blocks that are already parsed."""

import re
from collections.abc import Callable
from functools import lru_cache
from string import punctuation
from typing import Any
from xml.etree.ElementTree import Element

import msgspec
from markdown.blockprocessors import BlockProcessor
from markdown.extensions.footnotes import FootnoteExtension
from markdown.util import AtomicString

from chalkup.markdown.extensions import READS_FILES, short_name, to_load
from chalkup.source.faults import Fault, quote
from markdown import Markdown

Builder = Callable[[Element], None]
TOKEN = re.compile("\ufdd0B(\\d+)\ufdd1")
REPLACED_BLOCKS = "indent code hashheader setextheader hr olist ulist quote reference footnote"
REPLACED_INLINE = "backtick autolink automail html"


class _Prebuilt(BlockProcessor):
    """Stands for every block but a paragraph, which extensions may still claim."""

    def __init__(self, parser: Any) -> None:
        super().__init__(parser)
        self.builders: list[Builder] = []

    def test(self, parent: Element, block: str) -> bool:
        return bool(TOKEN.fullmatch(block.strip()))

    def run(self, parent: Element, blocks: list[str]) -> None:
        self.builders[int(blocks.pop(0).strip()[2:-1])](parent)


class Engine:
    def __init__(self, extensions: dict[str, dict[str, Any]], back_to_text: str) -> None:
        self._footnotes = FootnoteExtension(
            USE_DEFINITION_ORDER=False,
            BACKLINK_TITLE=back_to_text.replace("{", "{{").replace("}", "}}"),
        )
        self._markdown: Any = Markdown(extensions=[self._footnotes], output_format="html")
        markdown: Any = self._markdown
        markdown.ESCAPED_CHARS = list(punctuation)
        markdown.delimiters.add("~", "del", double=True)
        markdown.preprocessors.deregister("html_block")
        for name in REPLACED_BLOCKS.split():
            markdown.parser.blockprocessors.deregister(name, strict=False)
        for name in REPLACED_INLINE.split():
            markdown.inlinePatterns.deregister(name)
        self._prebuilt = _Prebuilt(markdown.parser)
        markdown.parser.blockprocessors.register(self._prebuilt, "prebuilt", 95)
        for name, options in extensions.items():
            self._extend(name, options)

    def _extend(self, name: str, options: dict[str, Any]) -> None:
        if short_name(name) in READS_FILES:
            raise Fault(f"{quote(name)} could publish files from outside the site", "remove it")
        try:
            self._markdown.registerExtensions(to_load(name), {name: options})
        except (ImportError, AttributeError, KeyError, TypeError, ValueError) as error:
            hint = "check its name and options, and install it beside chalkup"
            raise Fault(f"the extension {quote(name)} cannot be loaded: {error}", hint) from None

    def reset(self) -> None:
        self._markdown.reset()
        self._markdown.parser.state.clear()
        self._prebuilt.builders.clear()

    def token(self, builder: Builder) -> str:
        """A block of text that makes Python-Markdown call `builder` with the parent element."""
        self._prebuilt.builders.append(builder)
        return f"\ufdd0B{len(self._prebuilt.builders) - 1}\ufdd1"

    def fill(self, parent: Element, blocks: list[str], tight: bool) -> None:
        parser = self._markdown.parser
        parser.state.set("list" if tight else "spaced")
        parser.parseBlocks(parent, list(blocks))
        parser.state.reset()

    def define_link(self, label: str, target: str, title: str) -> None:
        self._markdown.references.setdefault(" ".join(label.lower().split()), (target, title))

    def define_footnote(self, label: str, blocks: list[str]) -> int:
        """Returns how many there are."""
        self._footnotes.setFootnote(label, "\n\n".join(blocks))
        return len(self._footnotes.footnotes)

    @staticmethod
    def verbatim(text: str) -> str:
        return AtomicString(text)

    def convert(self, blocks: list[str]) -> str:
        html: str = self._markdown.convert("\n\n".join(blocks))
        return html


def engine_for(extensions: dict[str, dict[str, Any]], back_to_text: str) -> Engine:
    engine = _engine(msgspec.json.encode(extensions), back_to_text)
    engine.reset()
    return engine


@lru_cache(maxsize=2)
def _engine(extensions: bytes, back_to_text: str) -> Engine:
    return Engine(msgspec.json.decode(extensions), back_to_text)
