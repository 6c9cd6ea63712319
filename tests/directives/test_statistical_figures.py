import random
import re
from fractions import Fraction

import numpy as np
import pytest

from support import block, fault, lesson

BIRDS = {
    "b.csv": "id,kind,wing,mass\n"
    + "a,wren,1,2\nb,wren,2,4\nc,wren,3,9\nd,tit,1,5\ne,tit,2,5.5\nf,tit,4,8\ng,tit,5,30\n"
}
GAPPED = {"b.csv": BIRDS["b.csv"] + "h,tit,6,\n"}


def birds(kind, *keys):
    return block(f"{kind} b", "rows: b.csv", *keys)


def column(values):
    return {"d.csv": "n,v\n" + "".join(f"{n},{value}\n" for n, value in enumerate(values))}


def number(text):
    return float(Fraction(text.replace("−", "-").rstrip("…")))


def counts(page):
    return [int(count) for count in re.findall(r"\d…?: (\d+) of \d+\.", page.texts("desc")[0])]


@pytest.mark.parametrize("seed", range(25))
def test_bins_are_numpys(seed):
    """These values and edges are quarters, which floats hold exactly."""
    rng = random.Random(seed)
    bins, width = rng.randint(1, 15), rng.choice([0, 1, 1, 3, 10])
    values = [-7 + rng.randint(0, bins * width) / 4 for _ in range(rng.randint(1, 80))]
    values += [-7, -7 + bins * width / 4]
    edges = sorted({-7, 40, *(rng.randint(-40, 40) / 4 for _ in range(5))})[: rng.randint(6, 7)]
    for cut in (bins if width else 4, edges):
        page = lesson(block("histogram", "rows: d.csv", "x: v", f"bins: {cut}"), column(values))
        assert counts(page) == list(np.histogram(values, cut)[0])


def test_a_value_on_an_edge_is_in_the_bin_above_it():
    tenths = column(f"{n / 10}" for n in range(11))
    assert counts(lesson(block("histogram", "rows: d.csv", "x: v"), tenths)) == [1] * 9 + [2]


def test_a_histogram_states_what_it_marks_and_leaves_out():
    keys = "x: mass", "bins: 0..10 step 5", "at: 5", "highlight: {rows: [a]}"
    assert lesson(birds("histogram", *keys), BIRDS).texts(".remark") == [
        "From 0 to under 5: 2 of 7.",
        "From 5 to 10: 4 of 7.",
        "Outside the bins, and not drawn: 1 of 7.",
    ]


def test_the_pages_places_do_not_round_an_edge():
    source = "---\nnumbers: {places: 0}\n---\n" + birds("histogram", "x: mass", "at: 5")
    assert lesson(source, BIRDS).texts(".remark") == ["From 4.8 to under 7.6: 2 of 7."]


def test_densities_give_equal_counts_equal_areas():
    source = block("histogram", "rows: d.csv", "x: v", "bins: [0, 1, 5]", "density: true")
    bars = lesson(source, column([0, 2])).soup.select("rect.bar")
    first, second = (float(bar["width"]) * float(bar["height"]) for bar in bars)
    assert first == pytest.approx(second, rel=0.01)


@pytest.mark.parametrize("seed", range(25))
def test_boxes_have_numpys_quartiles_and_matplotlibs_whiskers(seed):
    rng = random.Random(seed)
    values = np.array([round(rng.gauss(0, 2) ** 3) / 2 for _ in range(rng.randint(1, 24))])
    q1, median, q3 = np.percentile(values, [25, 50, 75])
    within = values[(values >= q1 - 1.5 * (q3 - q1)) & (values <= q3 + 1.5 * (q3 - q1))]
    low, high = min(q1, *within), max(q3, *within)
    outliers = sorted(values[(values < low) | (values > high)])
    page = lesson(block("box-plot", "rows: d.csv", "y: v"), column(values))
    stated = re.findall(r"−?\d+(?:[./]\d+)?", page.texts("desc")[0])
    assert list(map(number, stated)) == [len(values), q1, median, q3, low, high, *outliers]


@pytest.mark.parametrize(
    ("highlight", "stated"),
    [
        ("{rows: [tit], columns: [median, outliers]}", ["tit: median 6.75; outliers at 30."]),
        ("{columns: [whiskers]}", ["wren: whiskers to 2 and 9.", "tit: whiskers to 5 and 13.5."]),
        ("{rows: [wren]}", ["wren: lower quartile 3; median 4; upper quartile 6.5."]),
        ("{rows: [g]}", []),
    ],
)
def test_a_box_plot_states_what_is_highlighted(highlight, stated):
    page = lesson(birds("box-plot", "x: kind", "y: mass", f"highlight: {highlight}"), BIRDS)
    assert sorted(page.texts(".remark")) == sorted(stated) and page.soup.select("svg .computed")


@pytest.mark.parametrize("seed", range(15))
def test_each_group_has_numpys_line(seed):
    rng = random.Random(seed)
    rows = [(n % 2, n + rng.randint(0, 9) / 10, rng.randint(-999, 999) / 10) for n in range(30)]
    files = {"d.csv": "g,x,y\n" + "".join(f"{g},{x},{y}\n" for g, x, y in rows)}
    page = lesson(block("chart", "rows: d.csv", "x: x", "y: y", "color-by: g", "fit: line"), files)
    for group, remark in zip((0, 1), page.texts(".remark"), strict=True):
        _, xs, ys = zip(*rows[group::2], strict=True)
        stated = list(map(number, re.findall(r"−?\d+(?:[./]\d+)?", remark)[1:]))
        assert stated == pytest.approx(np.polyfit(xs, ys, 1), rel=5e-3)


def test_series_differ_in_more_than_colour():
    keys = "x: wing", "y: mass", "color-by: kind", "type: scatter", "highlight: {rows: [tit]}"
    soup = lesson(birds("chart", *keys), BIRDS).soup
    dots = soup.select("svg > path.dot")
    assert sorted(dot["d"].count("M") for dot in dots) == [3, 4]
    assert len({re.search(r"m[^M]*", dot["d"])[0] for dot in dots}) == 2
    assert [dot["d"].count("M") for dot in soup.select(".dot.computed")] == [4]


def test_bars_of_several_groups_share_a_name():
    page = lesson(birds("chart", "x: wing", "y: mass", "color-by: kind", "type: bar"), BIRDS)
    assert page.texts("text.mid.small") == ["1", "2", "3", "4", "5"]
    assert len(page.soup.select("svg > rect.bar")) == 7


def test_lines_are_drawn_and_described():
    lines = "lines: [{y: 50, label: limit}, {x: mean(b.wing)}, diagonal]"
    page = lesson(birds("chart", "x: wing", "y: mass", lines), BIRDS)
    assert len(page.soup.select("path.guide")) == 3 and {"limit", "50"} < set(page.texts("text"))
    assert "A line marks limit, where mass is 50." in page.texts("desc")[0]


def test_a_chart_counts_its_empty_cells():
    page = lesson(birds("chart", "x: wing", "y: mass"), GAPPED)
    assert page.texts(".remark") == ["Left out for an empty cell: 1 of 8 points."]


@pytest.mark.parametrize("last", [6, 9, 20, 39])
def test_bars_named_by_counting_stand_up(last):
    keys = f"rows: {{k: 0..{last}}}", f"compute: {{p: 'binom_pmf(k, {last}, 0.3)'}}"
    bars = lesson(block("chart", *keys, "y: p", "type: bar")).soup.select("rect.bar")
    assert len(bars) == last + 1 and len({bar["x"] for bar in bars}) == last + 1


def test_break_evens_near_the_origin_are_each_named():
    counted = enumerate([(0, 50), (1, 29), (3, 15), (7, 2), (40, 0)])
    rows = ", ".join(f"{{threshold: {5 - n}, fp: {fp}, fn: {fn}}}" for n, (fp, fn) in counted)
    labels = lesson(block("cost-lines", "costs: {fp: 1, fn: 1}", f"rows: [{rows}]")).soup
    places = {text.string: float(text["x"]) for text in labels.select("text.strong")}
    assert list(places) == ["1/21", "1/7", "4/13", "33/2"]
    assert min(np.diff(list(places.values()))) > 25
    assert "log scales" in labels.get_text()


@pytest.mark.parametrize(
    "keys",
    [
        ("histogram", "x: mass"),
        ("box-plot", "x: kind", "y: mass"),
        ("chart", "x: wing", "y: mass", "fit: line"),
    ],
)
@pytest.mark.parametrize("cell", ["", "NA"])
def test_a_missing_value_is_an_error_at_its_line(keys, cell):
    files = {"b.csv": BIRDS["b.csv"] + f"h,tit,6,{cell}\n"}
    message = fault(birds(*keys), files)
    assert "b.csv:9" in message and "`where: known(mass)`" in message
    known = "where: known(mass) and id != 'g'"
    assert lesson(birds(*keys, known), files).html == lesson(birds(*keys, known), BIRDS).html


def test_large_data_is_thinned_only_in_the_drawing():
    rng = random.Random(1)
    rows = (
        f"{'abc'[n % 3]},{rng.gauss(0, 1):.3f},{rng.gauss(0, 1) ** 3:.3f}\n" for n in range(9000)
    )
    source = block("histogram d", "rows: d.csv", "x: u") + block("box-plot d", "x: g", "y: v")
    source += block("chart d", "x: u", "y: v", "color-by: g", "fit: line")
    page = lesson(source, {"d.csv": "g,u,v\n" + "".join(rows)})
    assert sum(counts(page)) == 9000 and page.texts("desc")[1].count("3000 values") == 3
    assert max(len(str(figure)) for figure in page.soup.select("figure")) < 60_000


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (("histogram",), "`x` is missing"),
        (("histogram", "x: kind"), "`wren` is not a number"),
        (("histogram", "x: mass", "bins: 0"), "from 1 to 1,000 bins"),
        (("histogram", "x: mass", "bins: 2.5"), "a whole number"),
        (("histogram", "x: mass", "bins: [3]"), "from 1 to 1,000 bins"),
        (("histogram", "x: mass", "bins: [1, 5, 5]"), "above the one before"),
        (("histogram", "x: mass", "bins: [50, 60]"), "the values run from 2 to 30"),
        (("histogram", "x: mass", "at: 31"), "no bin holds 31"),
        (("histogram", "x: mass", "lines: [diagonal]"), "no diagonal"),
        (("box-plot", "x: kind", "y: [mass, wing]"), "`y` takes one column"),
        (("box-plot", "y: mass", "highlight: {columns: [wing]}"), "does not draw `wing`"),
        (("chart", "y: mass", "color-by: id"), "`id` has 7 values"),
        (("chart", "y: mass", "fit: line"), "`a` is not a number"),
        (("chart", "x: wing", "y: mass", "fit: curve"), "not a kind of fit"),
        (("chart", "x: wing", "y: mass", "fit: line", "color-by: wing"), "two different values"),
        (("chart", "y: mass", "lines: [{x: 1}]"), "numbers that rise"),
        (("chart", "y: mass", "lines: [{x: 1, y: 2}]"), "either `x` or `y`"),
    ],
)
def test_a_figure_that_cannot_be_drawn_says_why(keys, message):
    assert message in fault(birds(*keys), BIRDS)
