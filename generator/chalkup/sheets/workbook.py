"""The sheets of an xlsx workbook, as rows of cells.

This reads the XML itself. No library gives, in one pass and without filling in the empty cells,
what tells a wrong number from a right one: formats, errors, formulas and what is hidden.
"""

import io
import math
import posixpath
import re
import zlib
from collections.abc import Iterator
from datetime import datetime
from functools import cache, lru_cache
from itertools import islice
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from chalkup.sheets.elements import elements_in, local_name
from chalkup.sheets.grid import HEAD, Broken, Grid, HeaderTest, Line, Sum
from chalkup.sheets.spelling import spelling_of
from chalkup.sheets.stored import BUILT_IN, GENERAL, Stored, shown, style_of
from chalkup.sheets.summaries.formulas import Formula, not_filled_down
from chalkup.source import limits
from chalkup.source.faults import Fault, quote, suggest
from chalkup.source.files import nfc
from chalkup.source.nodes import Node
from chalkup.source.text import Source, printable

DAMAGE = (BadZipFile, ParseError, zlib.error, EOFError, LookupError, ValueError, RuntimeError)
ON = ("1", "true")
LAST_ROW, LAST_COLUMN = 1_048_576, 16_384


def workbook_grid(path: str, data: bytes, name: Node | None, is_header: HeaderTest | None) -> Grid:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > 2 * limits.DATA_BYTES:
                most = f"{2 * limits.DATA_BYTES // 10**6} MB"
                raise Fault(f"this workbook unpacks to over the limit of {most}", "save it as CSV")
            book = Workbook(archive)
            chosen = book.named(name) if name else book.only_fitting(is_header)
            return Worksheet(book, chosen).grid(path)
    except DAMAGE:
        raise Fault("this workbook cannot be read", "save it again as xlsx") from None


class Workbook:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        main = self._links("")["officeDocument"]
        root, links = fromstring(archive.read(main)), self._links(main)
        self.parts, self.visible = dict[str, str](), list[str]()
        for sheet in root.iterfind("{*}sheets/{*}sheet"):
            link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
            self.parts[name := nfc(sheet.attrib["name"])] = links[link]
            if sheet.get("state", "visible") == "visible":
                self.visible.append(name)
        is_1904 = _is_on(root.find("{*}workbookPr"), "date1904")
        self.epoch = datetime(1904, 1, 1) if is_1904 else datetime(1899, 12, 30)
        self.value_text = lru_cache(maxsize=4096)(self._value_text)
        self.is_uncalculated = _is_on(root.find("{*}calcPr"), "fullCalcOnLoad")
        self.strings = [*map(_text_of, self.elements(links.get("sharedStrings"), "si"))]
        self.styles = dict(enumerate(map(cache(style_of), self._formats(links.get("styles")))))

    def named(self, node: Node) -> str:
        name = nfc(node.scalar().text)
        for known in self.parts:
            if known.strip().casefold() == name.strip().casefold():
                return known
        raise Fault(f"there is no sheet {quote(name)}", suggest(name, self.parts), node.span)

    def only_fitting(self, is_header: HeaderTest | None) -> str:
        """The one visible sheet with the headings wanted or, if none has them, with a table."""
        if len(self.visible) == 1:
            return self.visible[0]
        heads = {
            name: [[*row.values()] for _, row in islice(Worksheet(self, name).rows(), HEAD)]
            for name in self.visible
        }
        fitting = [name for name, rows in heads.items() if is_header and any(map(is_header, rows))]
        tables = [name for name, rows in heads.items() if any(map(_is_more_than_prose, rows))]
        names = fitting or tables or [name for name in heads if heads[name]] or self.visible[:1]
        if len(names) > 1:
            message = f"this workbook has data on several sheets: {', '.join(map(quote, names))}"
            raise Fault(message, f"say which, such as `sheet: {names[0]}`")
        return names[0]

    def elements(self, part: str | None, *tags: str) -> Iterator[Element]:
        if part:
            with self.archive.open(part) as stream:
                yield from elements_in(stream, tags)

    def _value_text(self, kind: str | None, style: str | None, value: str | None) -> str:
        if not value:
            return ""
        if kind is None or kind == "n":
            if not math.isfinite(number := float(value)):
                return Broken("#NUM!")
            return shown(number, self.styles.get(int(style or 0), GENERAL), self.epoch)
        if kind == "s":
            return self.strings[int(value)]
        if kind == "b":
            return str(value in ON)
        if kind == "d":
            return value.removesuffix("Z").removesuffix("T00:00:00").replace("T", " ")
        return Broken(value) if kind == "e" else _tidy(value)

    def _links(self, part: str) -> dict[str, str]:
        """The parts that one points to, both by id and by kind."""
        folder, name = posixpath.split(part)
        links = {}
        for link in self.elements(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship"):
            target = posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"]))[1:]
            links[link.attrib["Id"]] = links[posixpath.basename(link.attrib["Type"])] = target
        return links

    def _formats(self, part: str | None) -> Iterator[str]:
        codes = dict(BUILT_IN)
        for group in self.elements(part, "numFmts", "cellXfs"):
            for entry in group:
                number = int(entry.get("numFmtId", 0))
                if local_name(entry.tag) == "numFmt":
                    codes[number] = entry.get("formatCode", "")
                else:
                    yield codes.get(number, "")


class Worksheet:
    def __init__(self, book: Workbook, name: str) -> None:
        self.book, self.name = book, name
        self.hidden_lines, self.hidden_ranges = set[int](), list[range]()
        self.formulas: list[Formula] = []
        self.calculated: set[tuple[int, int]] = set()  # lines and columns

    def grid(self, path: str) -> Grid:
        """Empty rows and columns take no room, however far off a stray cell is."""
        rows = list(self.rows())
        used = sorted(set[int]().union(*(cells for _, cells in rows)))

        def lines() -> Iterator[Line]:
            previous, blanks = 0, [""] * len(used)
            for line, cells in rows:
                if line > previous + 1:
                    yield line - 1, []
                yield line, [*map(cells.get, used, blanks)]
                previous = line

        def source() -> Source:
            texts = {line: "\t".join(cells).rstrip("\t") for line, cells in lines()}
            return Source(path, "\n".join(texts.get(n + 1, "") for n in range(max(texts))))

        def rows_from(first: int) -> int:
            return sum(line >= first for line, _ in rows)

        hidden = {at for at, n in enumerate(used) if any(n in run for run in self.hidden_ranges)}
        sums = self._sums(dict(rows), used) if self.formulas else {}
        return Grid(path, lines(), cache(source), rows_from, "", self.hidden_lines, hidden, sums)

    def _sums(self, rows: dict[int, dict[int, str]], used: list[int]) -> dict[int, Sum]:
        sums, places = dict[int, Sum](), {column: at for at, column in enumerate(used)}
        for line, column, first, last, is_arithmetic in not_filled_down(self.formulas):
            if line not in sums and column in rows.get(line, ()):
                numbers = (at for at, text in rows[line].items() if isinstance(text, Stored))
                is_typed = any((line, at) not in self.calculated for at in numbers)
                lines = range(first, last + 1)
                sums[line] = Sum(places[column], lines, not (is_arithmetic or is_typed))
        return sums

    def rows(self) -> Iterator[tuple[int, dict[int, str]]]:
        """The rows that hold anything, each with its cells by column."""
        line, value_text = 0, self.book.value_text
        for element in self.book.elements(self.book.parts[self.name], "col", "row"):
            if element.tag.endswith("col"):
                if _is_hidden(element, "width"):
                    first, last = int(element.attrib["min"]), int(element.attrib["max"])
                    self.hidden_ranges.append(range(first, last + 1))
                continue
            if not 0 < (line := int(element.get("r", line + 1))) <= LAST_ROW:
                raise ValueError(line)
            if _is_hidden(element, "ht"):
                self.hidden_lines.add(line)
            cells, column, prefix = {}, 0, element.tag.removesuffix("row")
            value_tag = prefix + "v"
            for cell in element:
                letters = cell.get("r", "").rstrip("0123456789")
                column = _column_number(letters) if letters else column + 1
                if len(cell) == 1 and (value := cell[0]).tag == value_tag:  # as nearly all are
                    text = value_text(cell.get("t"), cell.get("s"), value.text)
                else:
                    if (formula := cell.find(prefix + "f")) is not None:
                        self._note(formula, letters, line, column)
                    text = self._text(cell, prefix, formula) if len(cell) else ""
                if text:
                    cells[column] = text
            if cells:
                yield line, cells

    def _note(self, formula: Element, letters: str, line: int, column: int) -> None:
        self.calculated.add((line, column))
        is_filled_down = len(set(re.findall(r"\d+", formula.get("ref", "")))) > 1
        if not is_filled_down and (found := Formula.of(formula.text or "", letters, line, column)):
            self.formulas.append(found)

    def _text(self, cell: Element, prefix: str, formula: Element | None) -> str:
        kind, value = cell.get("t", "n"), cell.findtext(prefix + "v")
        if formula is not None:
            # A program that cannot calculate leaves no value, or a 0 and a request to calculate.
            is_saved = bool(value) or (kind == "str" and value is not None) or kind == "inlineStr"
            if not is_saved or (value == "0" and self.book.is_uncalculated):
                return Broken(f"={formula.text or ''}")
        if kind == "inlineStr":
            return "".join(map(_text_of, cell.findall(prefix + "is")))
        return self.book.value_text(kind, cell.get("s"), value)


def _is_more_than_prose(cells: list[str]) -> bool:
    return len(cells) > 1 or isinstance(cells[0], Broken) or bool(spelling_of(cells[0]))


def _text_of(string: Element) -> str:
    """Plain text, or runs of it. A guide to pronunciation is left out."""
    runs = (run if local_name(run.tag) == "r" else [run] for run in string)
    return _tidy(
        "".join(part.text or "" for run in runs for part in run if local_name(part.tag) == "t")
    )


def _tidy(text: str) -> str:
    if "_x" in text:
        text = re.sub("_x([0-9A-Fa-f]{4})_", lambda escape: chr(int(escape[1], 16)), text)
    return " ".join(printable(nfc(text)).split())


def _is_on(element: Element | None, flag: str) -> bool:
    return element is not None and element.get(flag) in ON


def _is_hidden(element: Element, size: str) -> bool:
    return element.get("hidden") in ON or not float(element.get(size, 1))


@lru_cache(maxsize=LAST_COLUMN)
def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters[:3][::-1]))
