import math
import random
from itertools import pairwise

import pytest

from chalkup.directives.registry import registry_for
from chalkup.expressions import estimate
from chalkup.expressions.evaluate import value_in
from chalkup.expressions.own import WithNames
from chalkup.expressions.scope import Scope
from chalkup.expressions.syntax import parse
from chalkup.source.faults import Fault, Report
from support import block, fault, lesson

LET = "---\nlet:\n  k: 1\n  bump(z, m): exp(-1e7 * (z - m)^2)\n---\n"


class Drawn:
    """A plot read back from its drawing, by the ticks on its axes."""

    def __init__(self, x, y, *keys):
        self.page = lesson(LET + block("plot", f"x: {x}", f"y: {y}", *keys))
        self.across, self.up = self._scale("mid", "x", 0), self._scale("end", "y", 4.5)
        self.heights = [value for _, value in self._ticks("end", "y", 0)]
        self.lines = [self.points(path) for path in self.page.soup.select("svg > path.line")]

    def _ticks(self, anchor, side, offset):
        texts = self.page.soup.select(f"text.{anchor}.small:not(.halo)")
        return [(float(t[side]) - offset, float(t.string.replace("−", "-"))) for t in texts]

    def _scale(self, *which):
        (start, low), *_, (end, high), _ = self._ticks(*which)
        return lambda pixel: low + (pixel - start) * (high - low) / (end - start)

    def points(self, path):
        pixels = list(map(float, path["d"][1:].split()))
        return list(zip(map(self.across, pixels[::2]), map(self.up, pixels[1::2]), strict=True))

    @property
    def ends(self):
        return [line[at][0] for line in self.lines for at in (0, -1)]


@pytest.mark.parametrize(
    ("y", "function"),
    [
        ("x^3 - 9*x", lambda x: x**3 - 9 * x),
        ("sin(6*x)", lambda x: math.sin(6 * x)),
        ("abs(x - 0.3)", lambda x: abs(x - 0.3)),
        ("t_cdf(x, 1)", lambda x: 0.5 + math.atan(x) / math.pi),
        ("sum([1, 2] * x^2)", lambda x: 3 * x * x),
        ("sin(x)^2 + cos(x)^2", lambda x: 1),
    ],
)
def test_a_line_keeps_to_its_function(y, function):
    drawn = Drawn("-4..4", y)
    (line,), pixel = drawn.lines, (max(drawn.heights) - min(drawn.heights)) / 230
    for (x1, y1), (x2, y2) in pairwise(line):
        assert abs(function((x1 + x2) / 2) - (y1 + y2) / 2) < 3 * pixel


@pytest.mark.parametrize(
    ("y", "breaks"),
    [
        ("1/x", [0]),
        ("1/(x - 1/3)^2", [1 / 3]),
        ("1/(x^2 - 2)", [-(2**0.5), 2**0.5]),
        ("x + 0.001/(x - 0.7)", [0.7]),
        ("tan(x)", [-math.pi / 2, math.pi / 2]),
        ("log(abs(x - 0.7))", [0.7]),
        ("sum([1, 2]/(x - 0.7))", [0.7]),
        ("floor(x/3)", [-3, 0, 3]),
        ("mod(x, 2.5)", [-2.5, 0, 2.5]),
        ("x if x < 0.7 else x + 0.2", [0.7]),
        ("1/(1 + exp(-9000*x))", []),
        ("x^(1/3)", []),
    ],
)
def test_a_line_breaks_at_poles_and_jumps_only(y, breaks):
    drawn = Drawn("-4..4", y)
    assert drawn.ends == pytest.approx([-4, *sorted(breaks * 2), 4], abs=0.3)
    assert max(map(abs, drawn.heights)) <= 40


@pytest.mark.parametrize(
    ("y", "ends"),
    [
        ("sqrt(2 - x^2)", [-(2**0.5), 2**0.5]),
        ("sqrt(x^2 - 1)", [-4, -1, 1, 4]),
        ("x/x", [-4, 0, 0, 4]),
    ],
)
def test_a_function_is_left_out_where_it_is_undefined(y, ends):
    assert Drawn("-4..4", y).ends == pytest.approx(ends, abs=0.02)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("y", "top"),
    [("bump(x, {})", 1), ("x/100 + norm_pdf(x, {}, 1e-4)", 3989), ("1/(1e-9 + (x - {})^2)", 1e9)],
)
def test_a_narrow_peak_is_found(y, top, seed):
    place = round(random.Random(seed).uniform(0, 4), 5)
    x, height = max(Drawn("-4..4", y.format(place)).lines[0], key=lambda point: point[1])
    assert x == pytest.approx(place, abs=0.03) and height == pytest.approx(top, rel=0.01)


@pytest.mark.parametrize("y", ["(1 - cos(x))/x^2", "(exp(x) - 1 - x)/x^2"])
def test_lost_digits_make_no_spike(y):
    heights = [height for line in Drawn("-1..1", y).lines for _, height in line]
    assert min(heights) > 0.35 and max(heights) < 0.73


@pytest.mark.parametrize("y", ["binom_pmf(x, 6, 1/2)", "factorial(x)"])
def test_a_function_of_whole_numbers_is_drawn_as_dots(y):
    for x in ("0..6", "0..6 step 1"):
        drawn = Drawn(x, y)
        assert not drawn.lines and drawn.page.soup.select_one(".dot")["d"].count("M") == 7


@pytest.mark.parametrize(
    "text",
    [
        *(f"{name}(x)" for name in (*estimate.FUNCTIONS, *estimate.ABOUT_A_MEAN)),
        *(f"{name}(x, 1, x)" for name in (*estimate.ABOUT_A_MEAN, "min", "max")),
        *(f"x {symbol} 0.5" for symbol in (*estimate.OPERATORS, *estimate.TESTS, "+", "-")),
        *("log(x, 2)", "-x^2", "2^x", "x if not x > 1 or 2 < x < 3 else round(x, 1)"),
    ],
)
def test_estimates_agree_with_exact_values(text):
    scope, rng = Scope(registry_for().functions, Report()), random.Random(0)
    quick = estimate.Estimate(parse(text), "x", scope)
    for x in (rng.uniform(-5, 5) for _ in range(40)):
        try:
            wanted = estimate.rough(
                value_in(parse(text), WithNames({"x": estimate.exact(x)}, scope))
            )
        except Fault:
            wanted = math.nan
        assert quick.value(x) == pytest.approx(wanted, rel=1e-9, nan_ok=True)


def test_marked_points_are_stated_exactly():
    drawn = Drawn(
        "{t: 0..2}", "{Cube: t^3, Inverse: 1/t}", "at: [0, k/2]", "highlight: {rows: [2]}"
    )
    assert drawn.page.texts(".remark") == [
        "At t = 0, Cube is 0 and Inverse is undefined.",
        "At t = 1/2, Cube is 1/8 and Inverse is 2.",
        "At t = 2, Cube is 8 and Inverse is 1/2.",
    ]
    assert len(drawn.page.soup.select("circle.computed")) == 2


def test_labels_and_shading():
    keys = "labels: {x: time, y: height, x^2: square}", "shade: 1..k + 1", "highlight: [shade, x^2]"
    drawn = Drawn("0..3", "[x^2, 2*x^3 - 1]", *keys)
    assert {"time", "height", "square", "2·x³ − 1"} < set(drawn.page.texts("text"))
    xs = [x for x, _ in drawn.points(drawn.page.soup.select_one(".shade.computed"))]
    assert (min(xs), max(xs)) == pytest.approx((1, 2), abs=0.01)
    assert len(drawn.page.soup.select(".line.computed")) == 1
    assert "The area under square is shaded from 1 to 2." in drawn.page.texts("desc")[0]


@pytest.mark.parametrize(
    "figure",
    [
        block("plot", "x: -4..4", "y: [k * bump(x, 0)]", "at: 0"),
        block("histogram", "rows: {v: 1..40}", "bins: k"),
        block("box-plot", "rows: {v: 1..9}", "compute: {w: k * v}", "y: w"),
        block("chart", "rows: {v: 1..9}", "compute: {w: k * v}", "y: w", "fit: line"),
    ],
)
def test_a_slider_moves_the_figure_and_not_its_frame(figure):
    def frame(k):
        source = LET.replace("k: 1", f"k: {k}") + block("explore", "k: {from: 1, to: 5}") + figure
        page = lesson(source)
        return (page.soup.svg["viewbox"], page.texts("text.end")), page.texts("desc")

    (first, said), (last, said_later) = frame(1), frame(5)
    assert first == last and said != said_later


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (("x: 4", "y: x"), "a range goes here"),
        (("x: 4..4", "y: x"), "must rise"),
        (("x: 0..1", "y: x if x < 0.9 else kk"), "unknown name `kk`"),
        (("x: 0..1", "y: x if x < 0.9 else sinn(x)"), "did you mean `sin`"),
        (("x: 0..1", "y: x if x < 0.9 else sin(x, 2)"), "wrong number of arguments"),
        (("x: -2..-1", "y: log(x)"), "no value anywhere in the range: only a positive"),
        (("x: 0..1", "y: x * [1, 2]"), "not a column"),
        (("x: 0..1000", "y: exp(x)"), "too large to draw"),
        (("x: 0..1", "y: x", "at: 2"), "2 is outside the range"),
        (("x: 0..1", "y: x", "lines: [{x: 2}]"), "outside the plot"),
        (("x: 1e9..2e9", "y: 1", "lines: [diagonal]"), "outside the plot"),
        (("x: 0..1", "y: x", "highlight: shade"), "not drawn in this plot"),
        (("x: 0..1 step 0.0001", "y: x"), "leave out the `step`"),
    ],
)
def test_a_plot_that_cannot_be_drawn_says_why(keys, message):
    assert message in fault(LET + block("plot", *keys))
