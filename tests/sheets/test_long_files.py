"""A long, regular file is split in blocks, and reads as it does row by row."""

import random

import pytest

from chalkup.sheets import delimited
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
