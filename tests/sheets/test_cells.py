from fractions import Fraction

import pytest

from chalkup.expressions.values import Cell
from chalkup.language.numerals import numeral_text
from chalkup.sheets.cells import typed_column


def typed(*texts):
    return typed_column(list(texts), lambda row: row)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2.10", "2.1"),
        ("12%", "0.12"),
        ("$4.50", "4.5"),
        ("4.50 €", "4.5"),
        ("($4.50)", "-4.5"),
        ("−3", "-3"),
        ("1.5e-3", "0.0015"),
        ("1,300", "1300"),
        (".5", "0.5"),
        ("3.", "3"),
    ],
)
def test_a_number_keeps_its_spelling(text, value):
    (number,) = typed(text)
    assert (number.value, numeral_text(number.written)) == (Fraction(value), text)


@pytest.mark.parametrize(
    "text", ["", "NA", "18 - 24", "12/2024", "10³", "0,5", "1.2.3", "(3)", "--3", "1,234 567", "½"]
)
def test_anything_else_is_text(text):
    _, cell = typed("1", text)
    assert (type(cell), cell, cell.number, cell.locate()) == (Cell, text, None, 1)


@pytest.mark.parametrize("code", ["00184", "+184"])
def test_one_code_makes_a_column_text_that_has_values(code):
    assert [(cell, cell.number.value) for cell in typed(code, "20")] == [(code, 184), ("20", 20)]
