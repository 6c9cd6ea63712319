"""A table written in any convention is read back equal or refused, and never different."""

import csv
import io
import random
from decimal import Decimal

import openpyxl
import pytest
from babel.numbers import format_decimal

from support import Lesson, block

LOCALES = {"en-US": ".", "de-DE": ",", "fr-FR": ",", "en-IN": ".", "de-CH": "."}


def column(chance):
    places, size = chance.choice([0, 1, 2, 3, 3, 4]), 10 ** chance.randint(1, 8)
    return [Decimal(chance.randint(-size // 4, size)).scaleb(-places) for _ in range(3)]


def saved(rows, separator):
    if separator == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(data := io.BytesIO())
        return data.getvalue()
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("separator", [",", ";", "\t", "xlsx"])
@pytest.mark.parametrize("language", LOCALES)
def test_read_back_equal_or_refused(language, separator):
    chance, refused = random.Random(language + separator), 0
    for _ in range(15):
        columns = {"v": column(chance), "w": column(chance)}
        style = {"group_separator": chance.random() < 0.7, "decimal_quantization": False}
        rows = [["k", "v", "w"]]
        for key, *numbers in zip("abc", *columns.values(), strict=True):
            texts = [format_decimal(n, locale=language.replace("-", "_"), **style) for n in numbers]
            rows.append(
                [key, *(numbers if separator == "xlsx" and chance.random() < 0.5 else texts)]
            )
        claims = [
            f"t['{key}'].{name} == {number:f}"
            for name, numbers in columns.items()
            for key, number in zip("abc", numbers, strict=True)
        ]
        front = f"---\nlanguage: {language}\nexpect:\n- {' and '.join(claims)}\n---\n"
        files = {"d.csv": saved(rows, separator)}
        faults = Lesson(front + block("table t", "rows: d.csv"), files).faults
        assert all("`decimal: " in found.hint for found in faults), rows
        if faults:
            refused += 1
            key = f"decimal: '{LOCALES[language]}'"
            assert not Lesson(front + block("table t", "rows: d.csv", key), files).faults
    assert refused < 8
