"""What keeps its order on a right-to-left page."""

import pytest

from chalkup.language.direction import calculations_in, in_reading_order
from support import TOY, block, lesson


def arabic(body):
    return lesson(f"---\nlanguage: ar\nlet: {{a: 8}}\n---\n{body}\n")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("القيمة −3.", ["−3"]),
        ("5 و−3، و -0.5", ["−3", "-0.5"]),
        ("إذن 8 − 2 = 6، و8 - 2 = 6.", ["8 − 2 = 6", "8 - 2 = 6"]),
        ("التكلفة = 4·FP + 1·FN.", ["4·FP + 1·FN"]),
        ("(انظر 2·(3 + 4) = 14)", ["2·(3 + 4) = 14"]),
        ("نحو ≈\xa00.33… أو 12%", ["≈\xa00.33…", "12%"]),
        ("في [0, 1] و(−1, 2)", ["[0, 1]", "(−1, 2)"]),
        ("من 3-5 ثم 2/3 (4) و1,200.5 وF1 وsee-saw", []),
        ("ב-3 ימים", []),
        ("5، 3، 1", []),
        ("ثم 8 € − 2 € = 6 € و8 kg ÷ 2 = 4 kg", ["8 € − 2 € = 6 €", "8 kg ÷ 2 = 4 kg"]),
        ("نحو 1 200 000 عند 25 °C، ووزن 5 kg", ["1 200 000", "25 °C"]),
        ("احسب 8 − 2 = ؟ ثم 8 − ___ = 6؟", ["8 − 2 = ؟", "8 − ___ = 6"]),
    ],
)
def test_what_is_a_calculation(text, kept):
    assert [text[start:end] for start, end in calculations_in(text)] == kept


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("القيمة {{ -3 }} ثم {{ 3 }}", ["−3"]),
        ("إذن {{ a }} − 2 = **{{ a - 2 }}**.", ["8 − 2 = 6"]),
        ("إذن {{ work(a - 2) }} أي {{ a }}%", ["8 − 2 = 6", "8%"]),
        ("| أ |\n|---|\n| −3 |", ["−3"]),
        ("`x = -1` <textarea>1 + 1</textarea> <svg><text>−3</text></svg>", []),
        ("{{ a }} − 1 = {{ a - 1 }}\n" + block("explore", "a: {from: 7, to: 9}"), ["8 − 1 = 7"]),
        (TOY, ["4·FP + 1·FN"]),
    ],
)
def test_calculations_in_prose_are_set_left_to_right(typed, kept):
    assert arabic(typed).texts("bdi[dir=ltr]") == kept


def test_isolating_changes_no_text():
    assert arabic("أ < 8 − {{ 2 }} & ب −3").text == "أ < 8 − 2 & ب −3"


def test_a_line_in_a_drawing_follows_its_own_letters():
    assert in_reading_order("threshold −3") == "threshold −3"
    assert in_reading_order("العتبة −3 ") == "\u2067العتبة \u2066−3\u2069\u2069 "
