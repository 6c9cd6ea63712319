"""A file of costs keeps its meaning, whatever is done to the cases beside it."""

import pytest

from support import block, fault, lesson

FILES = {
    "c.csv": "actual,cat,dog\ncat,0,5\ndog,2,0\n",
    "turned.csv": "predicted,cat,dog\ncat,0,2\ndog,5,0\n",
    "bare.csv": ",cat,dog\ncat,0,2\ndog,5,0\n",
    "p.csv": "actual,predicted,sex\ncat,cat,m\ncat,dog,f\ndog,cat,f\n",
    "m.csv": "predicted,cat,dog\ncat,5,2\ndog,1,3\n",
}


def total(*blocks):
    return lesson("".join(blocks) + "{{ w.total }}", FILES).text


def test_where_picks_cases_and_no_costs():
    keys, where = ("predictions: p.csv", "costs: c.csv"), "where: sex == 'f'"
    assert total(block("data w", *keys, where)) == "7"
    assert total(block("data v", *keys), block("data w", "from: v", where)) == "7"


@pytest.mark.parametrize("costs", ["c.csv", "{cat: {dog: 5}, dog: {cat: 2}}"])
def test_from_changes_one_cost(costs):
    data = block("data u", "matrix: {cat: {cat: 5, dog: 1}, dog: {cat: 2}}", f"costs: {costs}")
    change = "costs: {cat: {dog: 10}}"
    assert total(data, block("data w", "from: u", change)) == "14"
    free = block("data w", "from: v", "costs: {dog: {cat: 0}}")
    assert total(data, block("data v", "from: u", change), free) == "10"


@pytest.mark.parametrize("costs", ["c.csv", "turned.csv", "bare.csv"])
def test_matrix_rows_turns_no_costs_that_say_otherwise(costs):
    keys = ("matrix: m.csv", "matrix-rows: predicted", f"costs: {costs}")
    assert total(block("data w", *keys)) == "9"


def test_matrix_rows_may_be_for_the_costs_alone():
    keys = ("predictions: p.csv", "costs: turned.csv", "where: actual == 'cat' or sex == 'f'")
    assert "could name the rows" in fault(block("data w", *keys), FILES)
    shown = block("data w", *keys, "matrix-rows: predicted") + "{{ w.costs['cat']['dog'] }}"
    assert lesson(shown, FILES).text == "5"
