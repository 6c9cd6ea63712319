"""The blocks that hold text: gathering their lines, and finishing them."""

import re
from typing import Literal

from msgspec import Struct

from chalkup.document.nodes import Element, Fence, Heading, Node, Plain
from chalkup.markdown import addresses, html_tags, tables
from chalkup.markdown.attributes import ATTRIBUTES, Attributes
from chalkup.markdown.callouts import SOLUTIONS
from chalkup.markdown.cursor import Cursor
from chalkup.markdown.dialects.boxes import Boxes
from chalkup.markdown.dialects.enclosures import Closer
from chalkup.markdown.dialects.hidden import is_hidden
from chalkup.markdown.dialects.templates import is_templated
from chalkup.markdown.reading import Reading
from chalkup.markdown.tree import Mode, Paragraph, phrase
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt, Line, Source

FENCE = regex(r"(`{3,}+(?=[^`]*$)|~{3,}+)")
# Unlike the end of "Solve for {x=1}".
PLAINLY_ATTRIBUTES = regex(r"""\{:?\s*(?:[#.-]|[\w-]+="|\w+-[\w-]+=)""")
TASK = regex(r"\[([ xX])\][ \t]+(?=\S)")


class Leaf(Struct):
    kind: Literal["paragraph", "table", "fence", "code", "html", "enclosure"]
    lines: list[Line]
    mark: str = ""  # a fence's opening run, or the tag that opened some HTML
    depth: int = 0  # a fence's indent, or how many of that tag are open
    verbatim: str = ""  # a tag such as `script` that is open inside some HTML
    closer: Closer | None = None  # of an enclosure, until it is closed

    def surely_holds(self, line: Line) -> bool:
        """Whether this is an unindented fence, and the line has none of the marks that end it."""
        is_flush = self.kind == "fence" and not (self.depth or self.closer)
        return is_flush and self.mark[0] not in line.text

    @property
    def is_literal_html(self) -> bool:
        """Inside a comment or such as a `script`, neither a blank line nor a fence ends it."""
        return bool(self.verbatim) or self.mark == "!--"

    def add_html(self, line: Line) -> bool:
        """Returns whether the line ends the block."""
        self.lines.append(line)
        self.depth += html_tags.balance(line.text, self.mark)
        self.verbatim = html_tags.open_verbatim(self.verbatim, line.text)
        is_held = self.verbatim and self.mark != "!--"
        return not is_held and html_tags.ends_block(self.mark, self.depth, line.text)

    def is_closed_by(self, cursor: Cursor) -> bool:
        """Whether the line is this fence's closing run."""
        rest = cursor.rest.rstrip()
        is_flush = cursor.indent < 4 or cursor.indent == self.depth
        return is_flush and rest.startswith(self.mark) and not rest.strip(self.mark[0])


def finish(leaf: Leaf, source: Source, boxes: Boxes, starts_item: bool) -> list[Node]:
    lines, definitions = leaf.lines, boxes.reading.definitions
    if leaf.kind == "table":
        return [tables.table(source, lines, boxes.reading.report)]
    if leaf.kind in ("fence", "enclosure"):
        info = Excerpt.of_lines(source, lines[:1])
        body = Excerpt.of_lines(source, lines[1:], info.origin())
        opening = info.strip()
        fence = Fence([], opening.span(), opening, body)
        if leaf.kind == "fence" and not opening.text.startswith("{"):
            return [fence]
        from chalkup.markdown.dialects import fenced  # which most sites never need

        if leaf.kind == "fence":
            return fenced.between_ticks(fence, boxes)
        return fenced.enclosed(opening, body, leaf.closer is None, boxes)
    while not lines[-1].text.strip():
        lines.pop()
    text = Excerpt.of_lines(source, lines)
    if leaf.kind == "code":
        return [Fence([], text.span(), text.cut(0, 0), text, is_indented=True)]
    if leaf.kind == "html":
        return [Plain(phrase(text, Mode.HTML))]
    start, before = 0, list[Node]()
    if starts_item and (task := TASK.match(text.text)):
        start, before = task.end(), [_checkbox(task), " "]
    while not before and (found := addresses.DEFINITION.match(text.text, start)):
        if is_templated(found["target"]):
            break
        key = addresses.label_key(found["label"])
        definitions.setdefault(key, addresses.destination(found, text))
        start = found.end()
    rest = text.cut(start, len(text.text)).strip()
    return [Paragraph(before, rest.span(), rest)] if rest.text else []


def _checkbox(task: re.Match[str]) -> Element:
    box = {"class": "task", "type": "checkbox", "aria-label": task[0].strip(), "disabled": ""}
    return Element([], "input", box if task[1] == " " else box | {"checked": ""})


def without_hashes(text: Excerpt) -> Excerpt:
    """The run that may close a heading, as in `## Costs ##` but not in `## C#`, is left off."""
    bare = text.text.rstrip("#")
    return text.cut(0, len(bare) if not bare or bare[-1] in " \t" else len(text.text)).strip()


def heading(level: int, text: Excerpt, reading: Reading) -> Heading:
    """Of the attributes at its end, only the id matters here."""
    start = text.text.rfind(" {") + 1
    has_attributes = start and PLAINLY_ATTRIBUTES.match(text.text, start)
    if not (has_attributes and ATTRIBUTES.fullmatch(text.text, start)):
        return Heading(phrase(text), level, text.span())
    given = Attributes.of(typed := text.cut(start, len(text.text)))
    if is_hidden(given) or SOLUTIONS.intersection(given.classes):
        hint = "delete the section, or put it in `<!-- … -->`"
        reading.warn_once("this section is published, whatever its attributes", hint, typed.span())
    anchor = given.anchor.text if given.anchor else ""
    return Heading(phrase(text.cut(0, start).strip()), level, text.span(), anchor)
