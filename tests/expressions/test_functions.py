"""Every function is held to NumPy, SciPy, scikit-learn or mpmath on seeded arguments."""

import random
import re
import subprocess
import sys
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from scipy import special, stats
from sklearn import metrics

from chalkup.directives.registry import registry_for
from chalkup.expressions.evaluate import evaluate
from chalkup.expressions.scope import Scope
from chalkup.expressions.values import members
from chalkup.source.faults import Fault, Report
from chalkup.source.text import Source
from support import REPOSITORY, block, fault, lesson


def value(expression):
    return evaluate(Source("", expression).excerpt(), Scope(registry_for().functions, Report()))


def draw(kind, rng, size):
    return {
        "x": lambda: round(rng.uniform(-9, 9), 3),
        "+": lambda: round(10 ** rng.uniform(-1, 3), 2),
        "p": lambda: round(rng.uniform(0.001, 0.999), rng.choice([3, 6])),
        "k": lambda: rng.randint(0, 30),
        "n": lambda: rng.choice([30, 45, 170]),
        "N": lambda: rng.choice([30, 45, 5000]),
        "c": lambda: [round(rng.gauss(3, 20), rng.choice([0, 2, 9])) for _ in range(size)],
    }[kind]()


def wilson(hits, n, level):
    return stats.binomtest(hits, n).proportion_ci(level, method="wilson")


def t_interval(x, level):
    return stats.t.interval(level, len(x) - 1, np.mean(x), stats.sem(x))


REFERENCES = {
    "round": ("+", lambda x: np.round(x + 1e-9)),
    "floor": ("x", np.floor),
    "ceil": ("x", np.ceil),
    "mod": ("x x", np.mod),
    "factorial": ("k", special.factorial),
    "comb": ("k k", special.comb),
    "perm": ("k k", special.perm),
    "gcd": ("k n", np.gcd),
    "lcm": ("k n", np.lcm),
    "sin": ("x", np.sin),
    "cos": ("x", np.cos),
    "tan": ("x", np.tan),
    "sum": ("c", np.sum),
    "mean": ("c", np.mean),
    "cumsum": ("c", np.cumsum),
    "median": ("c", np.median),
    "quantile": ("c p", np.quantile),
    "var": ("c", lambda x: np.var(x, ddof=1)),
    "sd": ("c", lambda x: np.std(x, ddof=1)),
    "pvar": ("c", np.var),
    "psd": ("c", np.std),
    "cov": ("c c", lambda x, y: np.cov(x, y)[0, 1]),
    "cor": ("c c", lambda x, y: np.corrcoef(x, y)[0, 1]),
    "slope": ("c c", lambda x, y: stats.linregress(x, y).slope),
    "intercept": ("c c", lambda x, y: stats.linregress(x, y).intercept),
    "mae": ("c c", metrics.mean_absolute_error),
    "rmse": ("c c", metrics.root_mean_squared_error),
    "r2": ("c c", metrics.r2_score),
    "binom_pmf": ("k N p", stats.binom.pmf),
    "binom_cdf": ("+ N p", stats.binom.cdf),
    "pois_pmf": ("k +", stats.poisson.pmf),
    "pois_cdf": ("+ +", stats.poisson.cdf),
    "norm_pdf": ("x x +", stats.norm.pdf),
    "norm_cdf": ("x x +", stats.norm.cdf),
    "norm_quantile": ("p x +", stats.norm.ppf),
    "t_cdf": ("x +", stats.t.cdf),
    "t_quantile": ("p +", stats.t.ppf),
    "chi2_cdf": ("+ +", stats.chi2.cdf),
    "chi2_quantile": ("p +", stats.chi2.ppf),
    "wilson": ("k N p", wilson),
    "t_interval": ("c p", t_interval),
}


def calls(name, count):
    rng = random.Random(name)
    for _ in range(count):
        size = rng.randint(2, 15)
        arguments = [draw(kind, rng, size) for kind in REFERENCES[name][0].split()]
        yield f"{name}({', '.join(map(repr, arguments))})", arguments


@pytest.mark.parametrize("name", REFERENCES)
def test_a_function_agrees_with_its_reference(name):
    for call, arguments in calls(name, 25):
        typed = f"[{call}.low, {call}.high]" if name in ("wilson", "t_interval") else call
        found = [float(number.value) for number in members(value(typed))]
        expected = np.ravel(REFERENCES[name][1](*arguments))
        assert found == pytest.approx(expected, rel=1e-8, abs=1e-250), call


def test_every_function_of_a_subject_has_a_reference():
    records = registry_for().functions.values()
    assert {f.name for f in records if ".functions." in f.code.__module__} <= set(REFERENCES)


@pytest.mark.parametrize("record", [f for f in registry_for().functions.values() if f.formula])
def test_the_formula_that_work_shows_gives_the_function(record):
    parameters = record.usage.rpartition("(")[2][:-1]
    call, _ = next(c for c in calls(record.name, 50) if record.name != "perm" or c[1][0] > c[1][1])
    own = call.replace(record.name, "own", 1)
    let = f"---\nlet:\n  own({parameters}): {record.formula}\n---\n"
    assert lesson(let + f"{{{{ {own} == {call} }}}}").text == "true"


def t_cdf(x, df):
    tail = mpmath.betainc(df / 2, 0.5, 0, df / (df + x * x), regularized=True) / 2
    return tail if x < 0 else 1 - tail


@pytest.mark.parametrize(
    ("expression", "reference"),
    [
        ("pi", lambda m: mpmath.pi),
        ("sin(1e30)", lambda m: mpmath.sin(m(10) ** 30)),
        ("norm_cdf(-30)", lambda m: mpmath.ncdf(-30)),
        ("norm_quantile(0.975)", lambda m: mpmath.sqrt(2) * mpmath.erfinv(m("0.95"))),
        ("norm_cdf(norm_quantile(1e-300))", lambda m: m("1e-300")),
        ("t_cdf(-40, 7.5)", lambda m: t_cdf(m(-40), m("7.5"))),
        ("t_cdf(1.8, 1000)", lambda m: t_cdf(m("1.8"), m(1000))),
        ("t_cdf(t_quantile(1e-40, 3), 3)", lambda m: m("1e-40")),
        ("chi2_cdf(45, 3)", lambda m: mpmath.gammainc(1.5, 0, 22.5, regularized=True)),
        ("chi2_cdf(chi2_quantile(0.3, 1e7), 1e7)", lambda m: m("0.3")),
        ("pois_cdf(3, 22)", lambda m: mpmath.gammainc(4, 22, regularized=True)),
        ("binom_pmf(4e6, 8e6, 0.5)", lambda m: mpmath.binomial(8e6, 4e6) / m(2) ** 8000000),
        ("binom_cdf(4e6, 8000001, 0.5)", lambda m: m("0.5")),
    ],
)
def test_fifty_digits_are_right(expression, reference):
    with mpmath.workdps(120):
        found = value(expression).value
        found = mpmath.mpf(found.numerator) / found.denominator
        assert abs(found / reference(mpmath.mpf) - 1) < 1e-55


@pytest.mark.parametrize(
    ("expression", "printed"),
    [
        ("round(2.5)", "3"),
        ("round(1250, -2)", "1300"),
        ("floor(sqrt(2)^2)", "2"),
        ("mod(-7, 3)", "2"),
        ("frac(sin(pi / 6))", "1/2"),
        ("sin(pi)", "0"),
        ("tan(pi / 4)", "1"),
        ("median([1, 2, 4, 9])", "3"),
        ("median([1, 2])", "1.5"),
        ("sd([1, 3, 5])", "2"),
        ("cor([1, 2, 3], [6, 4, 2])", "−1"),
        ("rmse([1, 3], 2)", "1"),
        ("sum(([1, 2, 4] - 7/3) / sd([1, 2, 4]))", "0"),
        ("binom_pmf(1, 3, 0.5)", "0.375"),
        ("binom_pmf(1, 3, 1/2)", "3/8"),
        ("binom_pmf(500, 1000, 0.5)", "0.02522…"),
        ("binom_pmf([0, 3, 4], 3, 1)", "0, 1, 0"),
        ("binom_cdf([-1, 2, 3], 3, 1)", "0, 0, 1"),
        ("pois_cdf(1e99, 3)", "1"),
        ("frac(t_cdf(1, 1))", "3/4"),
        ("frac(t_cdf(0.5, 2))", "2/3"),
        ("frac(norm_cdf(0))", "1/2"),
        ("norm_pdf(1e9)", "0"),
        ("wilson(0, 9).low", "0"),
        ("dec(sqrt(2)^2, 60)", "2." + "0" * 60),
        ("sqrt(2)^160", str(2**80)),
        ("log(e^100)", "100"),
        ("(-pi)^3 / pi^3", "−1"),
        ("exp(200)", "7.2259…·10⁸⁶"),
    ],
)
def test_printed(expression, printed):
    assert lesson(f"{{{{ {expression} }}}}").text == printed


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("dec(sqrt(2), 60)", "known only to 49 decimal places"),
        ("dec(1 - norm_cdf(12), 95)", "known only to"),
        ("floor(exp(200))", "known only to its first 50 digits"),
        ("factorial(1e9)", "past the limit"),
        ("comb(1e9, 5e8)", "past the limit"),
        ("perm(1e900, 1e800)", "past the limit"),
        ("binom_cdf(5, 1e12, 0.5)", "`n` must be from 0 to 10,000,000"),
        ("t_quantile(1e-3000, 0.01)", "past the limit"),
        ("factorial(2.5)", "a whole number"),
        ("tan(pi / 2)", "no tangent"),
        ("norm_quantile(1)", "above 0 and below 1"),
        ("norm_pdf(0, 0, 0)", "`sd` must be above 0"),
        ("wilson(5, 4)", "`hits` must be from 0 to"),
        ("wilson(2, 4, 95)", "`level` must be"),
        ("var([1])", "at least 2 numbers"),
        ("cor([1, 1], [1, 2])", "every value of `x` is the same"),
        ("cov([1, 2], [1, 2, 3])", "2 and 3 values"),
    ],
)
def test_refused(expression, message):
    with pytest.raises(Fault, match=message):
        value(expression)


A = block("table a", "rows: [{k: tea, v: 1}, {k: rice, v: 0.5}, {k: oil, v: 4}]")
B = block("table b", "rows: [{k: oil, v: 8}, {k: tea, v: 2}, {k: rice, v: 1}]")


def test_two_columns_pair_up_by_key_and_cumsum_keeps_its_rows():
    assert (
        lesson(A + B + "{{ slope(a.v, b.v) }}; {{ cumsum(a.v) + b.v }}").text == "2; 3, 2.5, 13.5"
    )


def test_an_argument_out_of_range_names_its_row():
    message = fault(A + "{{ sum(binom_pmf(1, 2, a.v)) }}")
    assert (
        ":5:8:" in message and "`p` must be from 0 to 1, but it is 4, in the row `oil`" in message
    )


def test_a_sum_of_very_many_fractions_keeps_its_digits():
    from chalkup.numbers.number import quotient
    from chalkup.numbers.sample import Sample

    found = Sample([quotient(1, k) for k in range(1, 20_001)]).total.value
    with mpmath.workdps(70):
        assert abs(found - Fraction(str(mpmath.harmonic(20_000)))) < 1e-55


def test_mpmath_is_loaded_only_when_it_is_needed():
    code = "import sys, chalkup.directives.registry as r; r.registry_for(); print(*sys.modules)"
    assert "mpmath" not in subprocess.check_output([sys.executable, "-c", code], text=True)


def test_the_manual_lists_every_function_with_its_parameters():
    rows = (REPOSITORY / "docs/functions.md").read_text("utf-8").splitlines()
    first_cells = " ".join(row.split("|")[1] for row in rows if row.startswith("|"))
    usages = {f.usage.split(" or ")[-1] for f in registry_for().functions.values()}
    assert set(re.findall("`(.*?)`", first_cells)) == usages
