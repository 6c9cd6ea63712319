"""GitHub's pipe tables. A pipe inside a formula, a value or code does not end a cell."""

import re
from itertools import pairwise

from chalkup.document.nodes import Element, Node
from chalkup.markdown.reading import Reading
from chalkup.markdown.scanner import Scanner
from chalkup.markdown.tree import Mode, phrase
from chalkup.source import limits
from chalkup.source.faults import Fault, Report
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt, Line, Source

RULER = regex(r"\|?\s*+:?-++:?\s*+(?:\|\s*+:?-++:?\s*+)*+\|?\s*$")
PIPE = regex(r"(?<!\\)\|")
ALIGNMENTS = {(True, True): "center", (False, True): "right", (True, False): "left"}


def is_table_head(source: Source, header: Line, ruler: str) -> bool:
    if "|" not in ruler or not RULER.match(ruler):
        return False
    width = len(_rules(ruler))
    return width > limits.TABLE_COLUMNS or len(_cells(source, header, width)) == width


def table(source: Source, lines: list[Line], report: Report) -> Element:
    header, ruler, *body = lines
    sides = [ALIGNMENTS.get((rule[0] == ":", rule[-1] == ":")) for rule in _rules(ruler.text)]
    if len(sides) > limits.TABLE_COLUMNS:
        message = f"this table is past the limit of {limits.TABLE_COLUMNS} columns"
        raise Fault(message, "split it", Excerpt.of_lines(source, [ruler]).span())

    def row(line: Line, tag: str) -> Element:
        cells = _cells(source, line, len(sides))
        if lost := next((cell for cell in cells[len(sides) :] if cell.text), None):
            hint = "add a column, or write `\\|` for a pipe inside a cell"
            report.warn("this cell is past the table's last column", hint, lost.span())
        cells += [source.excerpt(line.origin, line.origin)] * (len(sides) - len(cells))
        aligned = ({"class": f"align-{side}"} if side else {} for side in sides)
        pairs = zip(cells, aligned, strict=False)
        return Element([Element(phrase(cell), tag, side) for cell, side in pairs], "tr")

    return _table(row(header, "th"), [row(line, "td") for line in body])


def of_lists(blocks: list[Node]) -> list[Node]:
    """A list of rows, each a list of cells, as a table. Anything else stays as it is."""
    rows = [_items(row.children) for row in _items(blocks)]
    if not (rows and all(rows)):
        return blocks
    header, *body = (
        Element([Element(cell.children, "td" if number else "th") for cell in cells], "tr")
        for number, cells in enumerate(rows)
    )
    return [_table(header, [*body])]


def is_table(block: Node) -> bool:
    return isinstance(block, Element) and block.attribute("class") == "scroll"


def _items(blocks: list[Node]) -> list[Element]:
    match blocks:
        case [Element(items, "ul")]:
            return [item for item in items if isinstance(item, Element)]
    return []


def _table(header: Element, body: list[Node]) -> Element:
    parts: list[Node] = [Element([header], "thead")]
    if body:
        parts.append(Element(body, "tbody"))
    return Element([Element(parts, "table")], "div", {"class": "scroll", "tabindex": "0"})


def _rules(ruler: str) -> list[str]:
    return re.findall(r":?-+:?", ruler)


def _cells(source: Source, line: Line, width: int) -> list[Excerpt]:
    row = Excerpt.of_lines(source, [line]).strip()
    pipes = [pipe.start() for pipe in PIPE.finditer(row.text)]
    cells = _between(row, pipes)
    if len(cells) == width:
        return cells
    scanner = Scanner(row, Mode.MARKDOWN, Reading(Report()))
    scanner.scan()
    inside = {position for start, end in scanner.lifted for position in range(start, end)}
    return _between(row, [pipe for pipe in pipes if pipe not in inside])


def _between(row: Excerpt, pipes: list[int]) -> list[Excerpt]:
    first = [] if pipes[:1] == [0] else [-1]
    last = [] if pipes[-1:] == [len(row.text) - 1] else [len(row.text)]
    cells = [row.cut(start + 1, end).strip() for start, end in pairwise(first + pipes + last)]
    for cell in cells:
        if "\\|" in cell.text:  # in code, this backslash is there only for the table's sake
            cell.text = re.sub("`[^`]*`", lambda code: code[0].replace("\\|", "|"), cell.text)
    return cells
