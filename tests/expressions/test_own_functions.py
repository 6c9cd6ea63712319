import json

import pytest

from support import block, fault, lesson

SHOP = block("table t", "rows: [{k: a, x: 0}, {k: b, x: 2}, {k: c, x: 4}, {k: e, x: 8}]")


def page(*lets):
    return "\n".join(["---", "let:", *(f"  {line}" for line in lets), "---", ""])


@pytest.mark.parametrize(
    ("lets", "expression", "printed"),
    [
        (["sigmoid(z): 1 / (1 + exp(-z))"], "sigmoid(0)", "1/2"),
        (["f(a, b): a - b", "a: 100"], "f(5, 2)", "3"),
        (["f(x): g(x) + x", "g(y): y * x", "x: 10"], "f(2)", "22"),
        (["sqrt(x): x + 1"], "sqrt(4)", "5"),
        (["f(x): x + f", "f: 3"], "f(f)", "6"),
        (["size(a, b): 'big' if a > b else 'small'"], "size(2, 1)", "big"),
        (["centred(x): x - mean(x)"], "centred(t.x)", "−7/2, −3/2, 1/2, 9/2"),
        (["f(x): 8 / x"], "sum(f(t.x) where t.x > 0)", "7"),
        ([], "dec(pi, 5)", "3.14159"),
        ([], "log(e)", "1"),
        (["e: 5", "pi: 0.3"], "e * pi", "1.5"),
        (["where: 2"], "sum(t.x where t.x > where)", "12"),
        ([], "t.k where t.x > 0 and t.k != 'c'", "b, e"),
        ([], "sum(t.x where t.x > 9)", "0"),
        ([], "sum(1 if t.x > 2 else 10 where t.x > 0)", "12"),
        ([], "sum((t.x where t.x > 2) * (t.x + 1 where t.x > 2))", "92"),
        ([], "[5, 6, 7] where [true, false, true]", "5, 7"),
    ],
)
def test_values(lets, expression, printed):
    assert lesson(page("one: 1", *lets) + SHOP + f"{{{{ {expression} }}}}").text == printed


DOUBLING = ["f0(x): x", *(f"f{n + 1}(x): f{n}(x) + f{n}(x)" for n in range(60))]


@pytest.mark.parametrize(
    ("lets", "expression", "expected"),
    [
        (["f(n): 1 if n < 1 else n * f(n - 1)"], "f(3)", [":3:", "f() → f()"]),
        (["f(x): g(x)", "g(x): f(x)"], "1", ["f() → g() → f()"]),
        (["f(x): a + x", "a: f(1)"], "a", ["defined by itself"]),
        (DOUBLING, "f60(1)", ["past the limit"]),
        (["f(x): x + y"], "1", [":3:13:", "unknown name `y`"]),
        (["f(x): epx(x)"], "1", ["unknown function `epx`"]),
        (["f(x, x): x"], "1", ["one name"]),
        (["f(x): x"], "f(1, 2)", ["write f(x)"]),
        (["f(x): 1 / x"], "2 + f(0)", [":9:8:", "division by zero", "`f` on line 3"]),
        (["f(x): 1 / x"], "sum(f(t.x))", [":9:8:", "in the row `a`"]),
        (["a: 1"], "sum(1 / (t.x - 4) where t.x > 2)", ["in the row `c`"]),
        (["a: 1"], "t.x + (t.x where t.x > 0)", ["only the first has `a`"]),
        (["a: 1"], "t.x where t.x", ["a comparison is needed"]),
    ],
)
def test_faults(lets, expression, expected):
    message = fault(page(*lets) + SHOP + f"{{{{ {expression} }}}}")
    assert all(part in message for part in expected), message


def test_a_function_follows_sliders_even_through_a_computed_column():
    source = "---\nlet: {slope: 1, line(x, c): slope * x + c}\n---\n## Step\n\n"
    source += block("explore", "slope: {values: [1, 1000]}")
    source += block("table t", "rows: [{x: 7}, {x: 8}]", "compute: {y: 'line(x, 1)'}")
    (states,) = lesson(source + "{{ t[7].y }} {{ line(3, 2) }}").body.states.values()
    assert len(json.loads(states)["pieces"]) == 3
    assert "7001" in states and "3002" in states


def test_a_cell_or_choice_named_like_a_constant_stays_text():
    source = block("table t", "rows: [{k: 1, v: e, w: 2*pi}, {k: 2, v: pi, w: pi/2}]")
    source += block("exercise", "ask: Which?", "choices: [e, pi, pi/2, log(e)]", "answer: e")
    compiled = lesson(source + "{{ t.v }}; {{ t.w }}; {{ dec(sum(t.w), 2) }}")
    assert compiled.text.endswith("e, pi; 2*pi, pi/2; 7.85")
    assert compiled.texts(".exercise label") == ["e", "pi", "pi/2", "log(e)"]
