import pytest

from chalkup.data.metrics import metric
from chalkup.language.terms import written
from support import block, lesson

PAGE = """---
let:
  cups: 3
  price: 1.5
  cost: cups * price
  change: 5 - cost
  share: dec(cups / 7, 2)
  spread: var([1, 2, 6])
  line(x): price * x + 1
  abs(x): 99
---
""" + block("data m", "counts: {tp: 3, fp: 2, fn: 0, tn: 5}")


@pytest.mark.parametrize(
    ("expression", "printed"),
    [
        ("m.f1", "2·3/(2·3 + 2 + 0) = 3/4"),
        ("pct(m.precision, 0)", "3/(3 + 2) = 60%"),
        ("m.mcc", "(3·5 − 2·0)/√((3 + 2)·(3 + 0)·(5 + 2)·(5 + 0)) = 0.6546…"),
        ("2 * m.precision", "2·(3/5) = 6/5"),
        ("m.tp", "3"),
        ("price", "1.5"),
        ("cost", "3·1.5 = 4.5"),
        ("change", "5 − 4.5 = 0.5"),
        ("cost + 1", "4.5 + 1 = 5.5"),
        ("share", "3/7 ≈ 0.43"),
        ("line(2)", "1.5·2 + 1 = 4"),
        ("spread", "((1 − 3)^2 + (2 − 3)^2 + (6 − 3)^2)/(3 − 1) = 7"),
        ("mae([1, 5], [2, 3])", "(|1 − 2| + |5 − 3|)/2 = 3/2"),
        ("binom_pmf(1, 3, 0.1)", "C(3, 1)·0.1^1·(1 − 0.1)^(3 − 1) = 0.243"),
        ("pvar([0, 0, 100])", "((0 − 100/3)^2 + (0 − 100/3)^2 + (100 − 100/3)^2)/3 = 20000/9"),
        ("slope([0, 0, 3], [0, 1, 1001])", "1000.5/3 = 667/2"),
        ("perm(5, 2)", "5!/(5 − 2)! = 20"),
        ("floor(7 / 2)", "⌊7/2⌋ = 3"),
    ],
)
def test_work_opens_one_level(expression, printed):
    compiled = lesson(PAGE + f"{{{{ work({expression}) }}}} $\\val{{work({expression})}}$")
    assert compiled.text == printed


def test_an_opened_name_follows_a_slider():
    source = PAGE + "## Step\n\n" + block("explore", "cups: {values: [3, 8]}") + "{{ work(cost) }}"
    assert "8·1.5 = 12" in "".join(lesson(source).body.states.values())


def test_a_plugins_metric_is_its_own_working_if_it_is_plain_arithmetic():
    plain, testing = metric(lambda tp, fp: 1 - fp / tp), metric(lambda tp: 1 if tp else 0)
    assert written(plain.measure(4, 1).steps()[0]).text == "1 − 1/4"
    assert written(testing.measure(0).steps()[0]).text == "0"
