"""Headers of several rows. A blank upper heading is a merged cell, as in a workbook."""

import pytest

from support import block, grid, lesson

BODY = "N,1,2\nS,3,5\nW,7,11\n"


def drawn(data):
    return grid(lesson(block("table t", "rows: d.csv"), {"d.csv": data}).soup)


@pytest.mark.parametrize(
    ("header", "headings"),
    [
        (",v,v\n,sum,mean\ng,,\n", "g,sum,mean"),
        (",v,\n,sum,mean\ng,,\n", "g,sum,mean"),
        (",v,w\n,sum,sum\ng,,\n", "g,v sum,w sum"),
        (",v,v\ny,a,b\ng,,\n", "g,a,b"),
        (",v,v\nyear,2020,2021\ng,,\n", "g,2020,2021"),
        (",sum,mean\n,v,v\ny,a,a\ng,,\n", "g,sum a,mean a"),
        ("Title\n\n,v,v\n,sum,mean\ng,,\n", "g,sum,mean"),
        (",v,w\n,sum,sum\n\n", "name,v sum,w sum"),
        (",v,w\n\n", "name,v,w"),
        ("g,v,v\n,sum,mean\n", "g,sum,mean"),
        ("g,Sales,\n,2020,2021\n", "g,2020,2021"),
        ("g,v,w\n,kg,m\n", "g,v,w"),
    ],
)
def test_levels_make_one_heading(header, headings):
    assert drawn(header + BODY) == [line.split(",") for line in [headings, *BODY.split()]]


@pytest.mark.parametrize("header", ["name,a,b", ",a,b"])
def test_a_row_with_only_a_name_is_data(header):
    assert [row[0] for row in drawn(f"{header}\nx,1,1\ny,,\nz,3,4\n")] == ["name", *"xyz"]
