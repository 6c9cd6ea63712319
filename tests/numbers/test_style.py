import json
import random
from fractions import Fraction

import pytest

from chalkup.numbers.numeral import Style
from support import block, fault, grid, lesson


def styled(keys):
    return f"---\nnumbers: {{{keys}}}\nlet: {{third: 1/3}}\n---\n"


@pytest.mark.parametrize(
    ("expression", "printed"),
    [
        ("third", "0.333"),
        ("0.5", "0.500"),
        ("-0.0001", "−0.0001"),
        ("sqrt(2)^2", "2"),
        ("1234567", "1,234,567"),
        ("10000 / 3", "3,333.333"),
        ("dec(10000 / 3, 1)", "3,333.3"),
        ("pct(third, 0)", "33%"),
        ("frac(10000 / 3)", "10000/3"),
        ("[1, third]", "1, 0.333"),
        ("work(0.5 * 4000)", "0.5·4,000 = 2,000"),
        ("work(third * 3)", "0.333·3 ≈ 1"),
        ("work(third)", "1/3 ≈ 0.333"),
    ],
)
def test_prose(expression, printed):
    assert lesson(styled("places: 3, thousands: true") + f"{{{{ {expression} }}}}").text == printed


def test_the_check_forgives_our_rounding_but_not_a_mistake():
    page = styled("places: 2, thousands: true")
    sums = r"$\val{third} + \val{third} + \val{third} = 1$ $\val{third} < \val{0.334}$ $\val{1e4}$"
    assert lesson(page + sums).tex == [
        " + ".join([r"\frac{1}{3}"] * 3) + " = 1",
        r"\frac{1}{3} < 0.334",
        "10{,}000",
    ]
    assert "is false" in fault(page + r"$\val{third} + \val{third} = \val{0.8}$")


def test_a_failed_claim_shows_its_values_unrounded():
    assert "is 0.334" in fault(
        "---\nnumbers: {places: 1}\nlet: {a: 0.334}\nexpect: a < 0.333\n---\n"
    )


@pytest.mark.parametrize(
    ("places", "labels"), [(2, ["0.25", "0.33", "0.50"]), (1, ["0.25", "1/3", "0.5"])]
)
def test_slider_labels_are_rounded_unless_two_would_be_alike(places, labels):
    source = styled(f"places: {places}") + block("explore", "third: {values: [0.25, 0.5]}")
    (states,) = lesson(source + "{{ third }}").body.states.values()
    assert json.loads(states)["labels"] == [labels]


@pytest.mark.parametrize("keys", ["places: -1", "places: 1.5", "plces: 2", "thousands: 3"])
def test_a_wrong_setting_is_located(keys):
    assert "lesson.md:2:11: error" in fault(styled(keys))


def test_a_page_overrides_its_front_page_key_by_key():
    files = {"README.md": styled("places: 1, thousands: true")}
    value, settings = "{{ 4001 / 4 }}", Style(places=4)
    assert lesson(value, numbers=settings).text == "1000.2500"
    assert lesson(value, files, numbers=settings).text == "1,000.3"
    assert lesson(styled("places: 3") + value, files).text == "1,000.250"
    assert lesson(styled("places: false") + "{{ third }} {{ 1000 }}", files).text == "1/3 1,000"


def test_a_rebuild_sees_each_change_to_the_setting(site):
    site.write({"unit/deep/lesson.md": "{{ 2 / 3 }}", "other.md": "{{ 2 / 3 }}"})
    for files, inside, outside in [
        ({}, "2/3", "2/3"),
        ({"../chalkup.toml": "numbers = {places = 4}"}, "0.6667", "0.6667"),
        ({"unit/readme.md": styled("places: 1")}, "0.7", "0.6667"),
        ({"unit/readme.md": styled("places: 2")}, "0.67", "0.6667"),
        ({"index.md": styled("places: 3")}, "0.67", "0.667"),
        ({"unit/readme.md": "No setting."}, "0.667", "0.667"),
    ]:
        site.write(files).build()
        shown = [site.article(name).p.text for name in ("unit/deep/lesson", "other")]
        assert shown == [inside, outside]


def column(formula, xs, *keys, front=""):
    rows = ", ".join(f"{{k: r{at}, x: {x}}}" for at, x in enumerate(xs))
    page = lesson(
        front + block("table t", f"rows: [{rows}]", f"compute: {{y: '{formula}'}}", *keys)
    )
    return [row[-1] for row in grid(page.soup)[1:]], page


@pytest.mark.parametrize(
    ("formula", "xs", "drawn"),
    [
        ("1 / x", [1, 2, 3], ["1", "1/2", "1/3"]),
        ("1 / x", [1, 2, 1000], ["1", "0.5", "0.001"]),
        ("1 / x", [1, 2, 1001], ["1.0000", "0.5000", "0.0010"]),
        ("x / 151", [558800, 151], ["3700.66", "1.00"]),
        ("sqrt(x)", [0.25, 0.5], ["0.5000", "0.7071"]),
        ("x * 0.5", [1, 2], ["0.5", "1"]),
    ],
)
def test_a_column_has_one_style(formula, xs, drawn):
    assert column(formula, xs)[0] == drawn


def test_the_setting_rounds_a_computed_column_but_not_typed_cells():
    drawn, page = column("x * 2", ["0.12345", 2500], front=styled("places: 2, thousands: true"))
    assert drawn == ["0.25", "5,000.00"]
    assert [row[1] for row in grid(page.soup)[1:]] == ["0.12345", "2500"]


def test_a_table_says_when_its_rounded_rows_miss_the_total():
    keys = "totals: y", "format: {y: 'pct(y, 0)'}"
    drawn, page = column("x / 3", [1, 1, 1], *keys)
    assert drawn == ["33%", "33%", "33%", "100%"] and "do not add up" in page.html
    assert "do not add up" not in column("x / 4", [1, 1, 2], *keys)[1].html
    assert "do not add up" in column("x / 3", [1, 1], keys[0], front=styled("places: 1"))[1].html


def scores(seed, count):
    rng = random.Random(seed)
    cases = [(rng.random(), rng.randint(0, 1)) for _ in range(count)]
    return cases, {"d.csv": "score,label\n" + "".join(f"{s!r},{label}\n" for s, label in cases)}


@pytest.mark.parametrize("front", ["", styled("places: 1")])
def test_each_printed_threshold_is_the_shortest_that_flags_its_cases(front):
    cases, files = scores(1, 60)
    source = block("cost-table t", "scores: d.csv", "costs: {fp: 1, fn: 1}", "columns: threshold")
    page = lesson(front + source + "{{ t.threshold }}", files)
    printed = [row[0] for row in grid(page.soup)[1:]]
    assert page.text == ", ".join(printed)
    for rank, text in enumerate(printed, 1):
        assert sum(score >= Fraction(text) for score, _ in cases) == rank
        assert len(text) <= 3 or sum(score >= Fraction(text[:-1]) for score, _ in cases) > rank


def test_a_threshold_of_the_authors_is_drawn_in_full():
    source = block(
        "table t", "scores: d.csv", "thresholds: [0.125, 0.1234567]", "columns: threshold"
    )
    page = lesson(styled("places: 1") + source, scores(1, 9)[1])
    assert grid(page.soup)[1:] == [["0.125"], ["0.1234567"]]


def test_a_figures_sentence_rounds_and_says_so():
    page = lesson(block("roc-curve d", "scores: d.csv") + "{{ dec(d.auc, 4) }}", scores(2, 301)[1])
    assert f"≈ {page.text}" in page.texts("figure")[0] and "…" not in page.html
