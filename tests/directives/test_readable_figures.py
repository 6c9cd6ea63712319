"""Figures of real data name their groups, keep their colours and write numbers in one style."""

from support import block, fault, lesson, words

FILES = {"b.csv": "id,kind,sex,mass\n1,tern,f,1000\n2,gull,,9000\n3,auk,m,4000\n4,gull,f,NA\n"}
BIRDS = block("data b", "rows: b.csv", "where: known(mass)")


def drawn(source):
    return lesson(source, FILES).soup.select("figure")[-1]


def texts(figure):
    return [words(text) for text in figure.select("svg text")]


def test_missing_values_are_a_group_with_a_name():
    for figure in (
        block("box-plot b", "x: sex", "y: mass"),
        block("chart b", "y: mass", "color-by: sex"),
        block("chart b", "group-by: sex", "compute: {n: count()}", "y: n"),
    ):
        assert "(missing)" in texts(drawn(BIRDS + figure))


def test_a_missing_number_names_the_figure_that_needs_it():
    found = fault(block("box-plot", "rows: b.csv", "y: mass"), FILES)
    assert "b.csv:5" in found and "for the `box-plot` on" in found


def test_a_group_keeps_its_colour_when_rows_are_picked_and_sorted():
    keys = "y: mass", "color-by: kind", "where: kind != 'tern'", "sort: kind"
    for kind in ("bar", "scatter"):
        figure = drawn(BIRDS + block("chart b", f"type: {kind}", *keys))
        assert texts(figure)[:2] == ["gull", "auk"]
        assert figure.select(".series-2") and not figure.select(".series-0")


def test_a_fit_and_edges_are_decimals():
    rows = "rows: [{x: 1, y: 2.1}, {x: 2, y: 3.9}, {x: 3, y: 6.05}, {x: 4, y: 8}, {x: 5, y: 9.9}]"
    assert "slope 1.97 and intercept 0.08" in words(
        drawn(block("chart", rows, "y: y", "fit: line"))
    )
    keys = "rows: {k: 1..9}", "compute: {v: k/1000}", "x: v", "bins: 4"
    assert "0.005" in texts(drawn(block("histogram", *keys)))


def test_axes_group_thousands_but_not_years():
    page = "---\nnumbers: {thousands: true}\n---\n"
    keys = "rows: {year: 2000..2004}", "compute: {n: 2000 * (year - 2000)}", "y: n"
    assert {"8,000", "2002"} <= set(texts(drawn(page + block("chart", *keys))))


def test_each_dot_in_a_shaded_range_stands_on_a_strip():
    figure = drawn(block("plot", "x: 0..20 step 1", "y: [x + 1]", "shade: 0..4"))
    strips = [path["d"][1:].split()[::2] for path in figure.select(".shade")]
    assert len(strips) == 5 and all(len(set(xs)) == 2 for xs in strips)


def test_only_what_is_drawn_is_said_to_be_shaded():
    assert "from 0.5 to 1." in words(drawn(block("plot", "x: 0..1", "y: x", "shade: 0.5..3")))
    assert "outside the plot" in fault(block("plot", "x: 0..1", "y: x", "shade: 2..3"))
