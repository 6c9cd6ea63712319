"""A unit excuses a conversion, and not a slipped decimal point."""

import pytest

from support import block, fault, lesson


@pytest.mark.parametrize(
    "tex",
    [
        r"2 + 3 = 50\text{ g}",
        r"2.37/25 = 0.948\text{ mol/L}",
        r"24.15 - 0.50 = 236.5\text{ mL}",
        r"24.15 - 0.50 = 22.65\text{ cm}^3",
        r"24.15 - 0.50 = 236.5\,\mathrm{cm}^3",
        r"\frac{5}{100} = 0.5\ \mathrm{mol}",
        r"4 \cdot 3 = 120\text{ dollars}",
    ],
)
def test_false(tex):
    assert "is false" in fault(f"${tex}$")


@pytest.mark.parametrize(
    "tex",
    [
        r"0.0237 \times 0.1 = 2.37\text{ mmol}",
        r"4 \cdot 250 = 1\text{ kg}",
        r"4 \cdot 25 = 1\text{ m}",
        r"2 + 3 = 50\text{ mm}",
        r"25000 \cdot 4 = 1\text{ km}",
        r"200 \cdot 100 = 2\text{ m}^2",
        r"24.15 - 0.50 = 23.65\text{ cm}^3",
        r"4 \cdot 25 = 1\text{ dollar}",
    ],
)
def test_true(tex):
    assert lesson(f"${tex}$").outline.relations_checked == 1


def test_a_heading_may_hold_a_unit():
    table = block("table t", "rows: a.csv", "compute: {y: cm³ * 2}", "show: false")
    assert lesson(table + "{{ sum(t.y) }}", {"a.csv": "Run,cm³\n1,2.5\n2,3\n"}).text == "11"
