"""Steps on models and groups work on the rows and numbers that a table of them shows."""

import pytest

from support import block, fault, grid, lesson

FILES = {
    "s.csv": "label,a,b\n1,.9,.6\n1,.8,.45\n1,.3,.4\n0,.7,.2\n0,.2,.42\n0,.1,.1\n",
    "g.csv": "label,a,b,sex\n1,.9,.9,f\n0,.6,.1,f\n1,.4,.8,f\n0,.2,.2,f\n"
    "1,.8,.1,m\n0,.3,.6,m\n1,.7,.7,m\n0,.75,.8,m\n",
}
MODELS = ("scores: s.csv", "models: {A: a, B: b}", "costs: {fp: 1, fn: 3}")
GROUPS = ("scores: g.csv", "score-column: a", "group-column: sex")
SHARE = "compute: {x: total / sum(total)}"


def rows(source):
    return [" ".join(row) for row in grid(lesson(source, FILES).soup)[1:]]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ((*MODELS, "where: recall >= 0.6", "compute: {x: fn}"), ["A 1"]),
        ((*MODELS, "sort: -precision", "limit: 1", "compute: {x: precision}"), ["B 1"]),
        ((*MODELS, "sort: -total", "compute: {x: total}"), ["B 6", "A 4"]),
        ((*MODELS, "compute: {s: total / sum(total), x: 10 * s}"), ["A 4", "B 6"]),
        ((*MODELS, "compute: {x: 10 * total / sum(total)}", "where: x > 5"), ["B 6"]),
        ((*MODELS, "compute: {x: fn - min(d.fn) + count()}"), ["A 2", "B 3"]),
        ((*GROUPS, "compute: {x: fpr - min(fpr)}"), ["f 0", "m 0"]),
        ((*GROUPS, "compute: {x: tp - min(tp)}", "sort: -x"), ["m 1", "f 0"]),
    ],
)
def test_steps_go_by_the_figures_threshold(keys, expected):
    assert rows(block("table d", *keys, "at: 0.5", "columns: [name, x]")) == expected


@pytest.mark.parametrize("step", ["where: name == 'B'", "sort: -name\nlimit: 1"])
def test_at_keeps_the_rows_and_columns_of_every_stage(step):
    source = block("data d", *MODELS, SHARE) + block("data k", "from: d", step)
    source += block("data m", "from: k", "compute: {y: 2 * fn}")
    shown = "{{ m.at(0.5).name }} {{ 10 * m.at(0.5).x }} {{ m.at(0.5)['B'].y }} {{ 2 * m.x }}"
    assert lesson(source + shown, FILES).text == "B 6 4 1"
    assert rows(source + block("table m", "at: {B: 0.5}", "columns: [name, y]")) == ["B 4"]
    lacking = block("table m", "at: {B: 0.5}", "columns: [name, x]")
    assert "gives `A` no threshold" in fault(source + lacking, FILES)


def test_a_view_and_only_keep_to_the_threshold():
    keys = ("scores: g.csv", "models: {A: a, B: b}", "group-column: sex")
    data = block("data d", *keys, "compute: {x: fp - min(fp)}")
    look = ("at: 0.5", "columns: [name, x]")
    assert rows(data + block("table d", *look, "only: A")) == ["f 1", "m 1"]
    assert rows(data + block("table d", *look, "where: fp > 1")) == ["B, m 2"]
    assert lesson(data + "{{ d['B'].at(0.5).x }}", FILES).text == "0, 2"


def test_with_no_rows_left_none_come_back_and_printing_is_an_error():
    data = block("data d", *MODELS, "where: fp == 0")
    assert lesson(data + "{{ len(d.at(0.5).fp) }}", FILES).text == "0"
    assert "nothing would be printed" in fault(data + "{{ d.total }}", FILES)
    assert lesson(data + "{{ d.total if len(d.total) > 0 else 'none' }}", FILES).text == "none"
    empty = block("table d", *MODELS, "where: fp > 5", "at: 0.5")
    assert "There are no rows." in lesson(empty, FILES).soup.get_text()


def test_a_tie_between_cheapest_thresholds_is_no_fault_at_another():
    files = {"s.csv": "label,a,b\n1,5,5\n1,3,4\n0,3,2\n1,1,3\n0,1,1\n"}
    keys = (*MODELS[:2], "costs: {fp: 1, fn: 1}", "compute: {x: tp - min(tp)}")
    assert lesson(block("data d", *keys) + "{{ d.at(3).x }}", files).text == "0, 1"
    assert "several rows tie" in fault(block("table d", *keys, "columns: [name, x]"), files)
