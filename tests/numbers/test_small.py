"""A small number is never taken for 0."""

import random

import pytest
from scipy import stats

from support import block, fault, grid, lesson, words

PLACES = "---\nnumbers: {places: 2}\n---\n"


@pytest.mark.parametrize(
    ("expression", "printed"),
    [
        ("1 - chi2_cdf(299.55, 4)", "1.3547…·10⁻⁶³"),
        ("1 - norm_cdf(15) > 0", "true"),
        ("norm_cdf(15) < 1", "true"),
        ("2 - 2 * below", "7.3419…·10⁻⁵¹"),
        ("norm_cdf(16) - below", "3.6709…·10⁻⁵¹"),
        ("1 - (below - norm_cdf(-15))", "7.3419…·10⁻⁵¹"),
        ("1 - below^100", "3.6709…·10⁻⁴⁹"),
        ("-log(below)", "3.6709…·10⁻⁵¹"),
        ("1 - 1 / (1 + exp(-200))", "1.3838…·10⁻⁸⁷"),
        ("below + norm_cdf(-15) - 1", "0"),
        ("sqrt(2)^2 - 2", "0"),
        ("dec(1 - norm_cdf(200), 3)", "0.000"),
        ("1 - norm_cdf(200) < 0.001", "true"),
        ("norm_cdf(200)", "1"),
    ],
)
def test_a_tail_keeps_its_digits(expression, printed):
    assert lesson(f"---\nlet:\n  below: norm_cdf(15)\n---\n{{{{ {expression} }}}}").text == printed


def test_upper_tails_agree_with_scipy():
    draw = random.Random(4)
    for _ in range(5):
        x, df = draw.randint(20, 35), draw.randint(2, 300)
        tails = {
            f"norm_cdf({x})": stats.norm.sf(x),
            f"t_cdf({x}, {df})": stats.t.sf(x, df),
            f"chi2_cdf({30 * x}, {df})": stats.chi2.sf(30 * x, df),
            f"pois_cdf({3 * x}, 2)": stats.poisson.sf(3 * x, 2),
        }
        for call, tail in tails.items():
            assert lesson(f"{{{{ dec((1 - {call}) / {tail:.15e}, 6) }}}}").text == "1.000000"


@pytest.mark.parametrize("tail", ["1 - chi2_cdf(50000, 4)", "norm_cdf(-200)", "norm_cdf(-200) > 0"])
def test_a_tail_past_the_limit_is_refused(tail):
    assert "not 0, but too small" in fault(f"{{{{ {tail} }}}}")


def test_work_refuses_a_test():
    assert "this is a test" in fault("{{ work(3 > 2) }}")


def test_places_makes_nothing_zero():
    page = lesson(PLACES + "{{ work(1 / (1/250)) }}; {{ 0.004 }}; {{ -0.000857 }}; {{ exp(-50) }}")
    assert page.text.endswith("250; 0.004; −0.00086; 1.9·10⁻²²")
    table = block("table", "rows: {k: [2, 300]}", "compute: {p: 1 / k}")
    assert grid(lesson(PLACES + table).soup)[1:] == [["2", "0.50"], ["300", "0.0033"]]


@pytest.mark.parametrize(
    ("formula", "shown"),
    [(r"\val{0.999} < 1", "0.999 < 1"), (r"1/\val{0.008} = \val{125}", "1/0.008 = 125")],
)
def test_places_makes_no_formula_false(formula, shown):
    assert lesson(f"{PLACES}${formula}$").soup.select_one("annotation").text == shown


def test_a_plot_may_run_past_the_limit():
    page = lesson(block("plot", "x: -4..4", "y: ['norm_cdf(x, 0, 0.01)']", "at: -3"))
    assert "is ≈ 0." in words(page.soup)
