"""Block structure as GitHub reads it, line by line, with the position of every line kept.

This stands in for Python-Markdown's own block processors, which flatten lists nested by two
spaces and need a blank line before a list or a table.
"""

import re
from functools import partial

from chalkup.document.nodes import Element, Node, Note, Parent
from chalkup.language.words import Words
from chalkup.markdown import callouts, containers, html_tags, leaves, tables
from chalkup.markdown.containers import Container, ItemList
from chalkup.markdown.cursor import Cursor
from chalkup.markdown.delimiters import OpenFormulas
from chalkup.markdown.dialects import enclosures, lines, marks
from chalkup.markdown.dialects.boxes import Boxes
from chalkup.markdown.leaves import Leaf
from chalkup.markdown.reading import Reading
from chalkup.markdown.tree import Paragraph
from chalkup.source import limits
from chalkup.source.faults import too_deeply_nested, too_many_footnotes
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt, Line

HEADING = regex(r"(#{1,6})(?:[ \t]+|$)")
UNDERLINE = regex(r"(?:=+|-+)\s*$")
RULE = regex(r"([-*_])(?:[ \t]*+\1){2,}+\s*$")
MAY_START_BLOCK = frozenset("-+*0123456789>!?=[#`~<_|" + lines.FIRST_MARKS)


def parse_blocks(text: Excerpt, reading: Reading, words: Words, depth: int = 0) -> list[Node]:
    """The links that the text defines are added to `reading`. `depth` blocks are around it."""
    if depth > limits.NESTING:
        raise too_deeply_nested(text.span())
    return _Parser(text, reading, words, depth).parse()


class _Parser:
    def __init__(self, text: Excerpt, reading: Reading, words: Words, depth: int) -> None:
        self.source, self.reading, self.words = text.source, reading, words
        self.boxes = Boxes(
            reading, words, partial(parse_blocks, reading=reading, words=words, depth=depth + 1)
        )
        self.unsettled: dict[tuple[int, int], Parent] = {}  # those with a mark, by depth and id
        self.items: list[Container] = []
        self.lines = text.lines()
        if not self.lines[-1].text:
            self.lines.pop()
        self.formulas = OpenFormulas(self.lines)
        self.open = [Container(Element([], "div"), 0)]
        self.matched = 1  # how many of the open containers the current line goes on with
        self.leaf: Leaf | None = None
        self.last_item: dict[int, Container] = {}  # by depth, so that the next item joins its list
        self.after_blank = False
        self.formula_end = -1
        self.notes = 0

    def parse(self) -> list[Node]:
        for number, line in enumerate(self.lines):
            if self.leaf and len(self.open) == 1 and self.leaf.surely_holds(line):
                self.leaf.lines.append(line)
                continue
            cursor = Cursor(line)
            self.matched = self._continue_containers(cursor)
            if number <= self.formula_end and self.leaf:
                self.leaf.lines.append(cursor.line(cursor.rest))
            elif not self._continue_verbatim(cursor):
                self._read(cursor, number)
        self._finish_leaf()
        for _, parent in sorted(self.unsettled.items(), reverse=True):
            from chalkup.markdown.dialects.neighbours import settle

            parent.children[:] = settle(parent.children, self.boxes)
        for item in self.items:
            item.settle_tightness()
        return self.open[0].node.children

    def _continue_containers(self, cursor: Cursor) -> int:
        for depth in range(1, len(self.open)):
            container = self.open[depth]
            if container.indent is None:
                if cursor.indent > 3 or not cursor.rest.startswith(">"):
                    return depth
                cursor.skip(1)
                cursor.dedent(1)
            elif self._goes_on(container, cursor):
                cursor.dedent(container.indent)
            else:
                return depth
        return len(self.open)

    def _goes_on(self, container: Container, cursor: Cursor) -> bool:
        if cursor.rest:
            return cursor.indent >= (container.indent or 0)
        is_empty_item = container.within and not container.node.children and not self.leaf
        return not is_empty_item

    def _continue_verbatim(self, cursor: Cursor) -> bool:
        """Give the line to an open fence, or code or HTML block, if it belongs to one."""
        leaf = self.leaf
        if not leaf or self.matched < len(self.open) or leaf.kind in ("paragraph", "table"):
            return False
        if leaf.closer:
            cursor.dedent(leaf.depth)
            leaf.lines.append(cursor.line(cursor.text))
            if leaf.closer(cursor.text):
                leaf.closer = None
                self._finish_leaf()
            return True
        if leaf.kind == "fence":
            if leaf.is_closed_by(cursor):
                self._finish_leaf()
                return True
            cursor.dedent(leaf.depth)
        elif leaf.kind == "code":
            if cursor.rest and cursor.indent < 4:
                return False
            self.after_blank = not cursor.rest
            cursor.dedent(4)
        elif _opens_fence(cursor.rest) and not leaf.is_literal_html:
            self._start_leaf(cursor)  # an exercise must not be published as text
            return True
        elif cursor.rest or leaf.is_literal_html:
            self._add_html(leaf, cursor.line(cursor.text))
            return True
        else:
            return False
        leaf.lines.append(cursor.line(cursor.text))
        return True

    def _add_html(self, leaf: Leaf, line: Line) -> None:
        if leaf.add_html(line):
            self._finish_leaf()

    def _read(self, cursor: Cursor, number: int) -> None:
        opened = False
        while cursor.indent < 4 and cursor.rest[:1] in MAY_START_BLOCK:
            if self._start_leaf(cursor):
                return
            if not self._start_container(cursor):
                break
            opened = True
        if not cursor.rest.strip():
            self._close_unmatched()
            self.after_blank = not opened and self.open[-1].indent is not None
        elif self._in_paragraph() or (self._in("table") and cursor.indent < 4):
            self._add_text(cursor, number)
        elif cursor.indent >= 4:
            cursor.dedent(4)
            self._begin(Leaf("code", [cursor.line(cursor.text)]))
        else:
            self._begin(Leaf("paragraph", []))
            self._add_text(cursor, number)

    def _add_text(self, cursor: Cursor, number: int) -> None:
        assert self.leaf
        self.leaf.lines.append(cursor.line(cursor.rest))
        if self.leaf.kind == "paragraph":
            self.formula_end = self.formulas.last_line(cursor.rest, number)

    def _in_paragraph(self) -> bool:
        """A paragraph goes on even where the marks of its containers are left off."""
        return self.leaf is not None and self.leaf.kind == "paragraph"

    def _in(self, kind: str) -> bool:
        return self.leaf is not None and self.leaf.kind == kind and self.matched == len(self.open)

    def _start_leaf(self, cursor: Cursor) -> bool:
        rest = cursor.rest
        if self.leaf and self._in("paragraph") and self._reshape_paragraph(self.leaf, cursor):
            return True
        if heading := HEADING.match(rest):
            text = leaves.without_hashes(self._rest(cursor).cut(heading.end(), len(rest)).strip())
            self._add(leaves.heading(len(heading[1]), text, self.reading))
        elif fence := leaves.FENCE.match(rest):
            self._begin(Leaf("fence", [cursor.line(rest[fence.end() :])], fence[1], cursor.indent))
        elif RULE.match(rest):
            self._add(Element([], "hr"))
        elif name := html_tags.block_name(rest, self._in_paragraph()):
            self._add_html(self._begin(Leaf("html", [], name)), cursor.line(rest))
        else:
            return rest[0] in lines.FIRST_MARKS and self._start_foreign(cursor)
        return True

    def _start_foreign(self, cursor: Cursor) -> bool:
        """A block or a mark of Quarto's, MyST's or Jekyll's."""
        if closer := enclosures.closer_for(cursor.rest):
            opening = [cursor.line(cursor.rest)]
            self._begin(Leaf("enclosure", opening, depth=cursor.indent, closer=closer))
            return True
        if self._in("table") and marks.CAPTION.match(cursor.rest):
            self._finish_leaf()
        made = lines.marked(self._rest(cursor), not self.leaf, self.reading)
        if made is not None:
            self._extend(self._parent(), made)
        return made is not None

    def _reshape_paragraph(self, paragraph: Leaf, cursor: Cursor) -> bool:
        """An underline makes the paragraph a heading, and a ruler makes its last line a header."""
        rest, children = cursor.rest, self.open[-1].node.children
        if UNDERLINE.match(rest):
            before = len(children)
            self._finish_leaf()
            if not isinstance(last := children[-1] if children[before:] else None, Paragraph):
                self.leaf = Leaf("paragraph", [])  # it held only definitions
                return False
            children[-1] = leaves.heading(1 if rest[0] == "=" else 2, last.text, self.reading)
            return True
        if rest.startswith("- ") and "-|" not in rest.replace(" ", ""):
            return False
        if not tables.is_table_head(self.source, paragraph.lines[-1], rest):
            return False
        header = paragraph.lines.pop()
        self._begin(Leaf("table", [header, cursor.line(rest)]))
        return True

    def _start_container(self, cursor: Cursor) -> bool:
        rest = cursor.rest
        if rest.startswith(">"):
            alert = callouts.ALERT.match(rest, 1)
            box = Element([], "blockquote")
            if alert:
                box = callouts.callout("!!!", alert[1], None, self.words)
            self._add(box)
            self._push(Container(box, None), cursor, len(rest) if alert else 1)
            cursor.dedent(1)
        elif item := containers.ITEM.match(rest):
            return self._start_item(item, cursor)
        elif rest.startswith(("!!!", "???")):
            if not (
                opened := callouts.opened_by(self._rest(cursor), self.words, self.reading.report)
            ):
                return False
            self._add(opened[0])
            self._push(Container(opened[1], cursor.indent + 4), cursor, len(rest))
        elif found := containers.TAB.match(rest):
            title = self._rest(cursor).cut(*found.span(2))
            panel = containers.add_tab(self._parent(), found[1], title)
            self._push(Container(panel, cursor.indent + 4), cursor, len(rest))
        elif found := containers.FOOTNOTE.match(rest):
            self._add(note := Note([], found[1], self._rest(cursor).span(0, found.end())))
            self.notes += 1
            if self.notes > limits.FOOTNOTES:
                raise too_many_footnotes(note.span)
            self._push(Container(note, 4), cursor, found.end())
        else:
            return False
        return True

    def _start_item(self, item: re.Match[str], cursor: Cursor) -> bool:
        number, is_empty = item["number"], not cursor.rest[item.end() :].strip()
        if self._in("paragraph") and (is_empty or (number and int(number) != 1)):
            return False  # such as a sentence that wraps before "1984."
        after_blank, parent = self.after_blank, self._parent(loosens=False)
        before = self.last_item.get(len(self.open))
        within = before.within if before and before.marker == item[0][-1] else None
        if within and parent.children and parent.children[-1] is within.element:
            within.is_tight = within.is_tight and not after_blank
        else:
            start = {"start": str(int(number))} if number and int(number) != 1 else {}
            within = ItemList(Element([], "ol" if number else "ul", start))
            self.after_blank = after_blank
            self._add(within.element)
        container = Container(
            entry := Element([], "li"), cursor.indent + item.end(), within, item[0][-1]
        )
        within.element.children.append(entry)
        self.items.append(container)
        self.last_item[len(self.open)] = container
        self._push(container, cursor, item.end())
        padding = 1 if is_empty or cursor.indent > 4 else cursor.indent
        container.indent = (container.indent or 0) + padding
        cursor.dedent(padding)
        return True

    def _push(self, container: Container, cursor: Cursor, width: int) -> None:
        if len(self.open) > limits.NESTING:
            raise too_deeply_nested(self._rest(cursor).span())
        self.open.append(container)
        self.matched = len(self.open)
        cursor.skip(width)

    def _parent(self, loosens: bool = True) -> Parent:
        """The parent of a new block. A blank line before it spaces out the list that it is in."""
        self._close_unmatched()
        innermost = self.open[-1]
        if loosens and self.after_blank and innermost.within and innermost.node.children:
            innermost.within.is_tight = False
        self.after_blank = False
        return innermost.node

    def _add(self, block: Node) -> None:
        self._parent().children.append(block)

    def _begin(self, leaf: Leaf) -> Leaf:
        self._parent()
        self.leaf = leaf
        return leaf

    def _close_unmatched(self) -> None:
        self._finish_leaf()
        del self.open[self.matched :]

    def _finish_leaf(self) -> None:
        leaf, self.leaf, inner = self.leaf, None, self.open[-1]
        if leaf and leaf.lines:
            starts_item = bool(inner.within) and not inner.node.children
            self._extend(inner.node, leaves.finish(leaf, self.source, self.boxes, starts_item))

    def _extend(self, parent: Parent, blocks: list[Node]) -> None:
        parent.children += blocks
        if blocks and marks.is_mark(blocks[0]):
            self.unsettled[len(self.open), id(parent)] = parent

    def _rest(self, cursor: Cursor) -> Excerpt:
        return Excerpt.of_lines(self.source, [cursor.line(cursor.rest)])


def _opens_fence(line: str) -> bool:
    return bool(leaves.FENCE.match(line) or enclosures.closer_for(line))
