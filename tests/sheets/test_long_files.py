"""A long, regular file is split in blocks, and reads as it does row by row."""

import io
import random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalkup.sheets import delimited, elements, quotes
from chalkup.sheets.sheet import Sheet
from chalkup.source.text import Source


@pytest.mark.parametrize("seed", range(30))
def test_blocks_agree_with_rows(seed, monkeypatch):
    draw = random.Random(seed)
    mark = draw.choice(",;\t|")
    rows = [mark.join([f"r{k}", draw.choice(["1", " 2 ", "", "a b"]), "x"]) for k in range(400)]
    odd = ["", mark * 2, "# aside", "short", f"a{mark}" * 4, f'"a{mark}b"{mark}1{mark}2']
    if seed % 2:
        rows.insert(draw.randrange(400), odd[seed // 2 % len(odd)])
    text = "\n".join([mark.join("kvw"), *rows]) + draw.choice(["", "\n", "\n\n"])

    def read():
        sheet = Sheet(delimited.text_grid(Source("d.csv", text), None), None, None, "en")
        return sheet.columns, list(sheet.lines), list(sheet.rows_after_gaps())

    monkeypatch.setattr(delimited, "BLOCK", 100)
    assert seed % 2 or delimited._blocks(text, mark, 1, 3)
    quick = read()
    monkeypatch.setattr(delimited, "_blocks", lambda *_: None)
    assert quick == read()


CELLS = st.sampled_from(["a", "", '""', '"a"', '" a "', ' "a"', '"a,b"', '"a""b"', '5"', '"a"b'])


@settings(max_examples=1000)
@given(st.lists(st.lists(CELLS, min_size=2, max_size=2), min_size=1, max_size=3))
def test_quotes_are_dropped_only_where_no_cell_changes(rows):
    text = "\n".join(map(",".join, rows))
    if (plain := quotes.unquoted(text, ",")) is not None:
        careful = quotes.requoted(Source("d.csv", text), ",")
        assert list(delimited._rows(plain, ",")) == list(delimited._rows(careful, ","))
    else:
        assert not {cell for row in rows for cell in row} <= {"a", "", '""', '"a"', '" a "'}


@pytest.mark.parametrize("chunk", [1, 7, 1000])
def test_xml_reads_the_same_in_any_chunks(chunk, monkeypatch):
    monkeypatch.setattr(elements, "CHUNK", chunk)
    rows = "".join(f'<row r="{n}"><c><v>é{n}</v></c><c/></row>' for n in range(9))
    data = f'<w xmlns="s"><cols><col/></cols><data>{rows}</data><end/></w>'.encode()
    found = elements.elements_in(io.BytesIO(data), ("col", "row"))
    whole = ElementTree.fromstring(data).iterfind("*/*")
    assert list(map(ElementTree.tostring, found)) == list(map(ElementTree.tostring, whole))
    with pytest.raises(ElementTree.ParseError):
        list(elements.elements_in(io.BytesIO(data[:-9]), ("row",)))
