"""Every operator works row by row, and tables pair up by key."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import block, fault, lesson


def table(name, *rows, more=()):
    return block(f"table {name}", "show: false", "rows:", *(f"  - {{{r}}}" for r in rows), *more)


def joined(template):
    return lambda parts: "(" + template.format(*parts) + ")"


def compared(numbers):
    signs = st.sampled_from(["==", "!=", "<", "<=", ">", ">="])
    simple = st.tuples(numbers, signs, numbers).map(joined("{} {} {}"))
    simple |= st.tuples(numbers, signs, numbers, signs, numbers).map(joined("{} {} {} {} {}"))
    both = st.tuples(simple, st.sampled_from(["and", "or", "and not"]), simple)
    return simple | both.map(joined("{} {} {}"))


NUMBERS = st.recursive(
    st.sampled_from(["A", "B", "C", "ONE", "ZERO"]),
    lambda inner: (
        st.tuples(inner, st.sampled_from("+-*/"), inner).map(joined("{} {} {}"))
        | st.tuples(inner, compared(inner), inner).map(joined("{} if {} else {}"))
        | st.tuples(inner, compared(inner)).map(joined("{} * {}"))
    ),
    max_leaves=12,
)
CELLS = st.tuples(*[st.integers(-2, 2)] * 3)


@given(NUMBERS, st.lists(CELLS, min_size=2, max_size=4), st.randoms())
def test_columns_agree_with_python_row_by_row(expression, cells, random):
    others = [f"k: r{n}, c: {c}" for n, (_, _, c) in enumerate(cells)]
    random.shuffle(others)
    source = table("t", *(f"k: r{n}, a: {a}, b: {b}" for n, (a, b, _) in enumerate(cells)))
    source += table("u", *others)
    typed = expression
    for name, meant in {"ONE": "1", "ZERO": "0", "A": "t.a", "B": "t.b", "C": "u.c"}.items():
        typed = typed.replace(name, meant)
    source += f"{{{{ frac(sum((0 * t.a + {typed}) * 100 ^ t.a)) }}}}"
    try:
        names = [
            dict(zip(("A", "B", "C", "ONE", "ZERO"), map(Fraction, (*row, 1, 0)), strict=True))
            for row in cells
        ]
        expected = sum(eval(expression, row) * Fraction(100) ** int(row["A"]) for row in names)
    except ZeroDivisionError:
        assert "division by zero" in fault(source)
    else:
        assert lesson(source).text == str(expected).replace("-", "−")


T = table("t", "k: x, a: 1, w: cat", "k: y, a: 0, w: dog", "k: z, a: 3, w: cat")


@pytest.mark.parametrize(
    ("expression", "printed"),
    [
        ("mean(t.w == 'cat')", "2/3"),
        ("count(t.a > 0)", "2"),
        ("[all(t.a > 0), any(t.a > 0)]", "false, true"),
        ("t.a == [1, 0, 2]", "true, true, false"),
        ("sum(3 / t.a if t.a != 0 else 0)", "4"),
        ("count(t.a != 0 and 3 / t.a > 1)", "1"),
        ("'all' if all(t.a < 5) else 'some'", "all"),
        ("true + true", "2"),
    ],
)
def test_prints(expression, printed):
    assert lesson(T + "{{ " + expression + " }}").text == printed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{{ 'a' if t.a > 0 else 'b' }}", "all("),
        ("$\\val{dec(1 if t.a > 0 else 2, 1)}$", "all("),
        ("{{ sum(3 / t.a) }}", "division by zero, in the row `y`"),
        ("{{ mean(t.a == '1') }}", "compares a column of numbers with the text `1`"),
        ("{{ mean(t.a == t.w) }}", "a column of numbers with a column of text"),
        (
            table("u", "k: x, b: 1", "k: y, b: 1", "k: q, b: 1") + "{{ t.a * u.b }}",
            "only the first has `z` and only the second has `q`",
        ),
        (table("u", "k: x, b: 1", "k: y, b: 1", "k: x, b: 1") + "{{ t.a * u.b }}", "repeats `x`"),
        (table("u", "k: x, b: NA", "k: y, b: 1") + "{{ mean(u.b == 1) }}", "missing"),
        (table("u", "k: 0", "k: 1", more=["compute: {b: log(k)}"]), "logarithm, in the row `0`"),
    ],
)
def test_refuses(text, message):
    assert message in fault(T + text)


def test_tables_from_the_same_rows_pair_up_even_if_keys_repeat():
    source = table("t", "k: x, a: 1", "k: x, a: 2")
    source += block("table u", "from: t", "show: false", "compute: {b: 10 * a}")
    assert lesson(source + "{{ t.a * u.b }}").text == "10, 40"


def test_true_and_false_as_files_spell_them_are_flags():
    data = {"d.csv": "id,actual,predicted\na,TRUE,True\nb,FALSE,True\nc,FALSE,False\n"}
    source = block("table t", "rows: d.csv", "show: false")
    values = "{{ mean(t.actual == t.predicted) }} {{ sum(t.actual) }} {{ count(not t.actual) }}"
    assert lesson(source + values, data).text == "2/3 1 2"


def test_a_claim_names_the_row_in_which_it_fails():
    found = fault("---\nexpect: [t.a != 0]\n---\n" + T)
    assert "`t.a != 0` is false in the row `y`: `t.a` is 0" in found


@pytest.mark.parametrize(
    ("expression", "printed"),
    [
        ("count(u.best.z == 1)", "2"),
        ("[any(u.best.z == 4), all(u.best.z != 4)]", "true, false"),
        ("count(u.best.z < 2 and u.best.c == 2)", "2"),
        ("sum(u.best.c)", "6"),
        ("sum(u.best.c * u.best.z if u.best.z > 1 else 0)", "8"),
        ("sum(u.c - u.best.c)", "7"),
        ("count(u.best.c == u.c)", "3"),
        ("mean(u.best.c, 4)", "3"),
    ],
)
def test_a_summary_sees_each_tied_row(expression, printed):
    rows = "k: a, c: 2, z: 1", "k: b, c: 2, z: 1", "k: c, c: 2, z: 4", "k: d, c: 9, z: 0"
    source = table("u", *rows, more=["choose: min c"])
    assert lesson(source + "{{ " + expression + " }}").text == printed


@pytest.mark.parametrize("band", ["18-24", "18 - 24", "0.5-1.5", "2024-25"])
def test_a_range_is_never_subtracted(band):
    assert "is not a number" in fault(table("u", f"k: a, age: {band}") + "{{ sum(u.age) }}")
