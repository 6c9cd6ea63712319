"""A row's value against a whole column: the index gives what a pass over the column does."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chalkup.data import parts
from support import Lesson, block, grid, lesson

CELLS = [["1", "2", "2.0", "4", "0.5"], ["a", "b", "B", "true"], ["1", "3", "NA", "a"]]
SIDES = [("t.x", "x"), ("t.x", "y"), ("sqrt(t.y)^2", "y"), ("t.y", "sqrt(y)^2"), ("t.x", "'a'")]
SUMMARIES = ["count({})", "sum(t.y where {})", "max(t.y where {})", "len(t.k where {})"]


def shown(formula, cells):
    rows = "".join(f"r{n},{cell},{n % 4 + 1}\n" for n, cell in enumerate(cells))
    source = block("table t", "rows: d.csv", f'compute: {{r: "{formula}"}}')
    page = Lesson(source, {"d.csv": f"k,x,y\n{rows}"})
    return bool(page.faults) or grid(page.soup)


@given(
    st.sampled_from(CELLS).flatmap(lambda c: st.lists(st.sampled_from(c), min_size=2, max_size=7)),
    st.sampled_from(SIDES).flatmap(st.permutations),
    st.sampled_from(["<", "<=", ">", ">=", "==", "!="]),
    st.sampled_from(SUMMARIES),
)
def test_the_index_agrees_with_a_pass(cells, sides, symbol, summary):
    formula = summary.format(f" {symbol} ".join(sides))
    quick = shown(formula, cells)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parts, "with_lookups", lambda call, *_: call)
        assert quick == shown(formula, cells)


def test_ranks_are_right():
    data = block("data t", "rows: {k: 1..100}", "compute: {r: count(t.k > k)}")
    assert lesson(data + "{{ t[1].r }} {{ t[100].r }} {{ sum(t.r) }}").text == "99 0 4950"
