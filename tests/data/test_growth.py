"""Work grows in step with the data. It is counted in calls, since a clock would vary."""

import io
import sys
from itertools import count

import pytest
import xlsxwriter

from support import Lesson, block, fault, lesson


def calls(source, files):
    made = count()
    sys.setprofile(lambda *_: next(made))
    try:
        Lesson(source, files)
    finally:
        sys.setprofile(None)
    return next(made)


def computing(formula):
    def made(size):
        rows = "".join(f"r{n},{n * 37 % 1009}.5,g{n // 3}\n" for n in range(size))
        data = block("data t", "rows: d.csv", f"compute: {{z: '{formula}'}}")
        return data + "{{ dec(max(t.z), 2) }}", {"d.csv": f"k,x,g\n{rows}"}

    return made


def wide(size):
    lines = [";".join(f"c{n}" for n in range(size)), *[";".join(["1.234"] * size)] * 20]
    sums = " ".join(f"{{{{ sum(t.c{n}) }}}}" for n in range(size))
    return block("data t", "rows: d.csv") + sums, {"d.csv": "\n".join(lines)}


@pytest.mark.parametrize(
    "make",
    [
        computing("(x - mean(t.x)) / sqrt(mean((t.x - mean(t.x))^2))"),
        computing("count(t.x > x)"),
        computing("count(x * pi >= t.x * pi)"),
        computing("x - mean(t.x where t.g == g)"),
        computing("t[k].x"),
        wide,
    ],
)
def test_ten_times_the_data_is_at_most_about_ten_times_the_work(make):
    Lesson(*make(5))  # which imports all that is needed
    small, large = (calls(*make(size)) for size in (30, 300))
    assert large < 12 * small


def test_a_stray_cell_costs_the_same_wherever_it_is():
    def with_stray(place):
        with xlsxwriter.Workbook(file := io.BytesIO()) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate([["k", "v"], ["a", 1], ["b", 2]]):
                sheet.write_row(number, 0, row)
            sheet.write(place, "x")
        return block("data t", "rows: d.xlsx") + "{{ sum(t.v) }}", {"d.xlsx": file.getvalue()}

    assert lesson(*with_stray("Z1048576")).text == "3"
    assert calls(*with_stray("Z1048576")) < 2 * calls(*with_stray("Z9"))


def test_a_mean_of_many_fractions_stays_within_the_limit_on_digits():
    cases = "".join(f"{n},{n % 3 // 2}\n" for n in range(20_000))
    positives, total = 0, 0.0
    for called, n in enumerate(reversed(range(20_000)), 1):
        positives += n % 3 // 2
        total += positives / called
    source = block("data t", "scores: d.csv") + "{{ dec(mean(t.precision), 9) }}"
    assert lesson(source, {"d.csv": f"score,label\n{cases}"}).text == f"{total / 20_000:.9f}"


def test_a_missing_value_under_a_rank_is_found_at_once():
    source, files = computing("count(t.x > x)")(300)
    spoilt = {"d.csv": files["d.csv"] + "last,NA,g\n"}
    assert "d.csv:302:6: error: `NA` is a missing value" in fault(source, spoilt)
    assert calls(source, spoilt) < 2 * calls(source, files)
