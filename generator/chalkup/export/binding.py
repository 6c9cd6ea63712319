"""Joining separately printed parts into one PDF, with heads, numbers, links and an outline."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import unquote

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    Fit,
    IndirectObject,
    NameObject,
    RectangleObject,
)

from chalkup.export.destination import SIGNATURE

FONT = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}  # every reader has it
SIZE, DIGIT_WIDTH, BASELINE = 9, 0.556, 26  # of a page's number, in points and ems
HEAD_BAND = (26, 45)  # points from the top of the page


class Bookmark(NamedTuple):
    title: str
    anchor: str
    depth: int


class Place(NamedTuple):
    """Where an anchor was printed."""

    name: NameObject  # as links spell it
    page: int  # from 0
    view: list[Any]  # such as /XYZ, left, top, zoom


class Part:
    """A PDF from the browser, which names a place only if some link leads to it."""

    def __init__(self, data: bytes) -> None:
        self.reader = PdfReader(BytesIO(data))
        self.pages = list(self.reader.pages)

    def places(self, first_page: int) -> Iterator[Place]:
        numbers = {_identity(page): n for n, page in enumerate(self.pages, first_page)}
        named: Any = self.reader.root_object.get("/Dests", DictionaryObject()).get_object()
        for name, (page, *view) in named.items():
            yield Place(name, numbers[page.idnum], view)


class Heads(NamedTuple):
    """A page for each running head, and the anchor from whose page on it is used."""

    sheets: Part
    anchors: Sequence[str]
    sections: Collection[str]  # the anchors that give way to a lesson on the same page

    def by_page(self, places: dict[str, Place]) -> dict[int, PageObject]:
        """A page takes the head of the first lesson that starts on it, and hands on the last's."""
        first: dict[int, PageObject] = {}
        handed_on: dict[int, PageObject] = {}
        settled = set()
        for anchor, sheet in zip(self.anchors, self.sheets.pages, strict=False):
            if place := places.get(anchor):
                if place.page in settled:
                    handed_on[place.page + 1] = sheet
                else:
                    first[place.page] = sheet
                if anchor not in self.sections:
                    settled.add(place.page)
        return handed_on | first


def _identity(page: PageObject) -> int:
    assert page.indirect_reference
    return page.indirect_reference.idnum


def places_in(parts: Iterable[Part]) -> dict[str, Place]:
    """By anchor, with pages counted through all the parts."""
    places: dict[str, Place] = {}
    first_page = 0
    for part in parts:
        places |= {unquote(place.name[1:]): place for place in part.places(first_page)}
        first_page += len(part.pages)
    return places


def bind(
    parts: Sequence[Part], bookmarks: Iterable[Bookmark], heads: Heads, first_pages: Iterable[str]
) -> bytes:
    """The first part gives the title, the language and any tags for screen readers."""
    writer = PdfWriter(clone_from=parts[0].reader, keep_initial_header=True)
    for part in parts[1:]:
        for page in part.pages:
            writer.add_page(page)
    pages, places = list(writer.pages), places_in(parts)
    writer.root_object[NameObject("/Dests")] = writer._add_object(
        DictionaryObject(
            (name, ArrayObject([pages[page].indirect_reference, *view]))
            for name, page, view in places.values()
        )
    )
    _add_outline(writer, bookmarks, places)
    starts = heads.by_page(places)
    _fill_margins(writer, pages, starts, {places[at].page for at in first_pages if at in places})
    writer.write(file := BytesIO())
    return file.getvalue() + b"%" + SIGNATURE + b"\n"


def _add_outline(
    writer: PdfWriter, bookmarks: Iterable[Bookmark], places: dict[str, Place]
) -> None:
    above: list[tuple[int, IndirectObject]] = []
    for title, anchor, depth in bookmarks:
        if place := places.get(anchor):  # a theme may hide a heading
            above = [entry for entry in above if entry[0] < depth]
            parent, fit = above[-1][1] if above else None, Fit(place.view[0], tuple(place.view[1:]))
            item = writer.add_outline_item(
                title=title, page_number=place.page, parent=parent, fit=fit
            )
            above.append((depth, item))


def _fill_margins(
    writer: PdfWriter, pages: Sequence[Any], heads: dict[int, PageObject], firsts: set[int]
) -> None:
    """Nothing knows its page until all is printed, so heads and numbers go on afterwards."""
    font = writer._add_object(_names(FONT))
    save_state, head, size = _stream(writer, b"q\n"), None, None
    number = 0
    for at, page in enumerate(pages):
        number = 1 if at in firsts else number + 1
        if at in heads:
            head, size = _head(writer, heads[at]), heads[at].mediabox
        left = (page.mediabox.width - len(str(number)) * DIGIT_WIDTH * SIZE) / 2
        added = f"BT /Number {SIZE} Tf {left:.1f} {BASELINE} Td ({number}) Tj ET"
        _provide(page, "/Font", "/Number", font)
        if head and number > 1 and page.mediabox == size:  # a slide has no room for one
            _provide(page, "/XObject", "/Head", head)
            added = f"/Head Do {added}"
        own = [page.raw_get("/Contents")] if "/Contents" in page else []
        margins = _stream(writer, f"\nQ /Artifact BMC {added} EMC\n".encode())
        page[NameObject("/Contents")] = ArrayObject([save_state, *own, margins])


def _head(writer: PdfWriter, sheet: Any) -> IndirectObject:
    """The top of a sheet, as a drawing that many pages can share."""
    top, contents = sheet.mediabox.height, sheet.get_contents()
    about = _names({"/Type": "/XObject", "/Subtype": "/Form"})
    band = (0, top - HEAD_BAND[1], sheet.mediabox.width, top - HEAD_BAND[0])
    about[NameObject("/BBox")] = RectangleObject(band)
    about[NameObject("/Resources")] = sheet["/Resources"].clone(writer)
    return _stream(writer, contents.get_data() if contents is not None else b"", about)


def _provide(page: Any, kind: str, name: str, resource: IndirectObject) -> None:
    listed = page["/Resources"].setdefault(NameObject(kind), DictionaryObject())
    listed.get_object()[NameObject(name)] = resource


def _stream(writer: PdfWriter, data: bytes, about: Mapping[Any, Any] = {}) -> IndirectObject:
    stream = DecodedStreamObject()
    stream.set_data(data)
    stream.update(about)
    return writer._add_object(stream)


def _names(entries: dict[str, str]) -> DictionaryObject:
    return DictionaryObject({NameObject(key): NameObject(name) for key, name in entries.items()})
