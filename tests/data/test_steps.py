"""`where`, `group-by`, `sort` and `limit`, alone and with `from`."""

import random
from fractions import Fraction
from itertools import accumulate

import pytest

from support import TOY, block, fault, grid, lesson

BIRDS = {
    "birds.csv": "kind,site,Body Mass\n"
    "tern,cliff,100\ngull,shore,300\ngull,cliff,NA\ngull,shore,500\ntern,shore,120\ngull,cliff,400\n"
}
ALL = block("data birds", "rows: birds.csv")
KNOWN = block("data birds", "rows: birds.csv", "where: known(body_mass)")
CASES = {
    "cases.csv": "sex,p,label\nf,.9,1\nm,.8,0\nf,.7,0\nm,NA,1\nf,.4,1\nm,.3,1\nf,.1,0\n",
}


def drawn(source, files=BIRDS):
    """The last table's rows, each as one line."""
    return [" ".join(row) for row in grid(lesson(source, files).soup.select("figure")[-1])[1:]]


def of_birds(*keys):
    return drawn(KNOWN + block("table t", "from: birds", *keys))


@pytest.mark.parametrize(
    ("keys", "rows"),
    [
        (["where: kind == 'tern'"], ["tern cliff 100", "tern shore 120"]),
        (["where: body_mass > 1.5 * mean(body_mass)"], ["gull shore 500"]),
        (["where: [kind == 'tern', body_mass > mean(body_mass)]"], ["tern shore 120"]),
        (["sort: -Body Mass", "limit: 2"], ["gull shore 500", "gull cliff 400"]),
        (["sort: [site, -kind]", "limit: 2"], ["tern cliff 100", "gull cliff 400"]),
        (["sort: abs(body_mass - 390)", "limit: 1"], ["gull cliff 400"]),
        (["compute: {kg: body_mass / 100}", "where: kg > 4"], ["gull shore 500 5"]),
        (["group-by: kind"], ["tern", "gull"]),
        (
            ["group-by: [kind, site]", "compute: {n: count()}"],
            ["tern cliff 1", "tern shore 1", "gull cliff 1", "gull shore 2"],
        ),
        (
            ["group-by: kind", "compute: {n: count(), share: n / sum(n)}"],
            ["tern 2 2/5", "gull 3 3/5"],
        ),
        (["group-by: kind", "compute: {n: count()}", "where: n > 2"], ["gull 3"]),
        (["group-by: kind", "where: count() < 3"], ["tern"]),
        (["group-by: kind", "where: site == 'cliff' and max(body_mass) < 450"], ["tern", "gull"]),
        (["group-by: kind", "sort: -mean(body_mass)"], ["gull", "tern"]),
        (
            ["group-by: heavy", "compute: {heavy: body_mass > 200, n: count()}"],
            ["false 2", "true 3"],
        ),
        (
            ["group-by: kind", "compute: {body_mass: min(body_mass), most: max(body_mass)}"],
            ["tern 100 120", "gull 300 500"],
        ),
        (
            ["group-by: kind", "compute: {s: sum((body_mass - mean(body_mass))^2)}"],
            ["tern 200", "gull 20000"],
        ),
        (
            ["group-by: kind", "compute: {m: min(body_mass), s: sum(body_mass - m)}"],
            ["tern 100 20", "gull 300 300"],
        ),
        (
            ["group-by: kind", "compute: {s: sum(body_mass where site == 'shore')}"],
            ["tern 120", "gull 800"],
        ),
        (
            ["group-by: kind", "compute:", "  s: sum(max(body_mass, 350))"],
            ["tern 700", "gull 1250"],
        ),
        (
            [
                "group-by: site",
                "compute:",
                "  n: count(birds.site == site) + count(kind == 'gull')",
            ],
            ["cliff 3", "shore 5"],
        ),
    ],
)
def test_the_steps(keys, rows):
    assert of_birds(*keys) == rows


@pytest.mark.parametrize(
    ("formula", "values"),
    [
        ("x / sum(x)", "1/6 1/3 1/2"),
        ("x / sum(t.x)", "1/6 1/3 1/2"),
        ("max(x, 2)", "2 2 3"),
        ("max([x, 2])", "2 2 3"),
        ("count(t.x > x)", "2 1 0"),
        ("sum(t.x where t.x <= x)", "1 3 6"),
        ("x - sum(2 * (x where x > 1))", "−9 −8 −7"),
        ("count() - x", "2 1 0"),
        ("part(x)", "1/6 1/3 1/2"),
        ("t[x - 1].y * 2 if x > 1 else 5", "5 10 20"),
        ("work(1 / sum(x))", "1/6 1/6 1/6"),
    ],
)
def test_a_summary_of_a_rows_own_value_is_of_the_column(formula, values):
    table = block("table t", "rows: {x: 1..3}", "compute:", f"  y: {formula}", "columns: y")
    assert drawn("---\nlet:\n  part(c): c / sum(c)\n---\n" + table) == values.split()


def test_what_is_computed_keeps_its_value_through_later_steps():
    shares = "compute:\n  share: body_mass / sum(top.body_mass)"
    top = block("data top", "from: birds", shares, "sort: -share", "limit: 2")
    one = block("data one", "from: top", "where: site == 'cliff'")
    page = lesson(
        KNOWN + top + one + "{{ sum(one.share) }} {{ len(birds) }} {{ one.kind[0] }}", BIRDS
    )
    assert page.text == "20/71 5 gull"


def test_from_varies_a_parent_that_filters_and_groups():
    kinds = ["rows: birds.csv", "where: known(body_mass)", "group-by: kind"]
    page = block("data a", *kinds, "compute: {m: min(body_mass)}", "sort: -m")
    assert drawn(page + block("table b", "from: a", "compute: {m: -max(body_mass), n: m + 1}")) == [
        "tern −120 −119",
        "gull −500 −499",
    ]
    other = {**BIRDS, "b.csv": "kind,body_mass\nowl,7\nowl,\nowl,9\n"}
    assert drawn(page + block("table b", "from: a", "rows: b.csv"), other) == ["owl 7"]


def test_a_later_block_filters_for_itself_alone():
    page = block("table birds", "rows: birds.csv", "columns: [kind]")
    page += block("table birds", "sort: body_mass", "limit: 1") + "{{ len(birds) }}\n\n"
    assert drawn(page) == ["tern cliff 100"] and lesson(page, BIRDS).text == "6"
    assert drawn(page + block("table birds", "group-by: site")) == ["cliff", "shore"]
    assert len(drawn(page + block("table birds"))) == 6


def test_one_row_is_still_a_column_and_no_row_is_no_fault():
    one = block("data one", "from: birds", "where: body_mass == 100")
    none = block("table none", "from: birds", "where: body_mass < 0", "compute: {a: 1 / body_mass}")
    text = "{{ sum(one.body_mass where one.site == 'cliff') }} {{ len(none) }} {{ sum(none.a) }}"
    page = lesson(KNOWN + one + none + text, BIRDS)
    assert page.text == "100 0 0" and "There are no rows." in page.html
    assert "no rows are left" in fault(KNOWN + none + block("chart none", "y: a"), BIRDS)


def test_the_same_rows_pair_up_in_any_order_and_others_by_key():
    by_mass = block("data s", "from: birds", "sort: -body_mass")
    assert (
        lesson(KNOWN + by_mass + "{{ all(s.body_mass == birds.body_mass) }}", BIRDS).text == "true"
    )
    files = {"d.csv": "town,year,n\na,1,10\nb,1,20\nb,2,25\na,2,11\n"}
    years = "".join(block(f"data y{y}", "rows: d.csv", f"where: year == {y}") for y in (1, 2))
    assert lesson(years + "{{ (y2.n - y1.n)[0] }}", files).text == "5"
    two = [
        block(f"data {n}", "from: birds", f"sort: {s}body_mass", "limit: 2")
        for n, s in ("a ", "b-")
    ]
    assert "pair up" in fault(KNOWN + "".join(two) + "{{ sum(a.body_mass + b.body_mass) }}", BIRDS)


def test_a_row_of_several_keys_is_picked_by_each_in_turn():
    table = block("data t", "from: birds", "group-by: [kind, site]", "compute: {n: count()}")
    page = lesson(KNOWN + table + "{{ t['gull']['shore'].n }} {{ sum(t['gull'].n) }}", BIRDS)
    assert page.text == "2 3"


@pytest.mark.parametrize(
    "use",
    [
        "{{ mean(birds.body_mass) }}",
        block("table t", "from: birds", "where: body_mass > 0"),
        block("table t", "from: birds", "where: body_mass == 0"),
        block("table t", "from: birds", "compute: {z: body_mass - mean(body_mass)}"),
        block("table t", "from: birds", "group-by: kind", "compute: {m: sum(body_mass)}"),
    ],
)
def test_a_missing_value_is_an_error_at_its_line(use):
    found = fault(ALL + use, BIRDS)
    assert "birds.csv:4:12" in found and "`where: known(body_mass)`" in found


def test_a_missing_value_is_no_error_where_it_is_passed_over():
    files = {"d.csv": "id,x\n1,NaN\n2,4\n3,\n4,2\n5,NA\n"}
    data = block("data d", "rows: d.csv", "compute: {y: 2 * x}")
    text = "{{ sum(d.y where known(d.x)) }} {{ count(not known(d.x)) }}"
    assert lesson(data + text, files).text == "12 3"
    assert drawn(data + block("table d", "where: known(x) and y > 4"), files) == ["2 4 8"]
    assert drawn(data + block("table d", "sort: -x", "columns: id"), files) == [*"24135"]
    by_x = block("table d", "group-by: x", "compute: {n: count()}")
    assert drawn(data + by_x, files) == ["2 1", "4 1", "NaN 3"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (["where: kind"], "a comparison is needed"),
        (["where: kind == tern"], "put text in quotes"),
        (["sort: mass desc"], "-mass"),
        (["sort: bodymas"], "did you mean"),
        (["sort: kind, -site"], "`[kind, -site]`"),
        (["group-by: kind, site"], "`[kind, site]`"),
        (["where: kind in ['gull']"], "`or`"),
        (["group-by: kind", "compute: {site: count(), s: site / sum(site)}"], "or the groups'"),
        (["limit: -1"], "negative"),
        (["limit: 1.5"], "whole number"),
        (["group-by: kin"], "did you mean `kind`"),
        (["group-by: kind", "compute: {m: body_mass}"], "`mean(body_mass)`"),
        (["compute: {a: b, b: a}"], "computed from itself"),
        (["compute: {a: sum(a)}"], "computed from itself"),
    ],
)
def test_a_bad_step_is_refused(keys, message):
    assert message in fault(KNOWN + block("table t", "from: birds", *keys), BIRDS)


def test_steps_follow_a_slider():
    page = "---\nlet: {least: 100}\n---\n" + KNOWN + block("explore", "least: {values: [450, 600]}")
    page += block("data t", "from: birds", "where: body_mass >= least") + "{{ 1000 + len(t) }}"
    (states,) = lesson(page, BIRDS).body.states.values()
    assert all(count in states for count in ("1005", "1001", "1000"))


def test_thresholds_are_filtered_before_the_best_is_chosen():
    kept = block("cost-table kept", "from: toy", "where: recall >= 1/2", "sort: threshold")
    page = lesson(
        TOY + kept + "{{ toy.best.threshold }} {{ kept.best.threshold }} {{ kept[3].fp }}"
    )
    assert page.text == "5 3 1"
    assert [row[0] for row in grid(page.soup.select("figure")[1])[1:]] == ["1", "3"]


def test_counts_with_no_rows_left_have_no_sizes():
    none = block("data none", "from: toy", "where: fp > 9")
    assert "no rows are left" in fault(TOY + none + "{{ none.positives }}")


def test_a_test_of_a_files_column_picks_scored_cases():
    page = block("data d", "scores: cases.csv", "score-column: p", "where: known(p)")
    page += block("roc-curve f", "from: d", "where: sex == 'f' and fp < 2")
    text = "{{ d.positives }} {{ f.positives }} {{ f.auc }} {{ len(f) }} {{ f[0.1].fp }}"
    assert lesson(page + text, CASES).text == "3 2 3/4 3 2"
    nobody = block("data x", "from: d", "where: sex == 'x'")
    assert "no case passes" in fault(page + nobody, CASES)


@pytest.mark.parametrize("asked", ["loan[5000].closing", "min(loan.closing)"])
def test_a_row_reads_other_rows_to_any_depth(asked):
    opening = "  opening: loan[k - 1].closing if k > 1 else 20000"
    later = "  left: loan[k + 1].left + 1 if k < 5000 else 0"
    loan = block(
        "data loan", "rows: {k: 1..5000}", "compute:", opening, "  closing: opening - 3", later
    )
    assert lesson(loan + f"{{{{ {asked} }}}} {{{{ loan[1].left }}}}").text == "5000 4999"


def test_a_long_circle_of_rows_is_refused():
    ring = block("data t", "rows: {k: 1..500}", "compute:", "  a: t[k + 1 if k < 500 else 1].a")
    assert "computed from itself" in fault(ring)


def test_an_inherited_formula_reads_the_rows_that_it_is_in():
    formulas = ["compute:", "  gain: 1", "  sum: gain + (a[k - 1].sum if k > 1 else 0)"]
    page = block("data a", "rows: {k: 1..3}", *formulas)
    page += block("data b", "from: a", "compute: {gain: 10}")
    assert lesson(page + "{{ a[3].sum }} {{ b[3].sum }}").text == "3 30"


@pytest.mark.parametrize("seed", range(25))
def test_the_steps_agree_with_plain_python(seed):
    draw = random.Random(seed)
    rows = [
        (draw.choice("abc"), draw.randint(1, 3), draw.choice([None, *range(-9, 30)]))
        for _ in range(draw.randint(1, 40))
    ]
    lines = (f"{g},{h},{draw.choice(['', 'NA']) if x is None else x / 4}" for g, h, x in rows)
    cut, most = draw.randint(-3, 3), draw.randint(1, 9)
    page = block(
        "data d", "rows: d.csv", f"where: known(x) and x > {cut}", "compute: {c: x - mean(x)}"
    )
    summaries = "compute: {n: count(), m: frac(mean(c)), up: count(c > 0), run: cumsum(n)}"
    order = "sort: [-n, g, h]"
    page += block("table t", "from: d", "group-by: [g, h]", summaries, order, f"limit: {most}")

    kept = [(g, h, Fraction(x, 4)) for g, h, x in rows if x is not None and x > 4 * cut]
    groups = {}
    for g, h, x in kept:
        groups.setdefault((g, h), []).append(x - sum(row[2] for row in kept) / len(kept))
    seen = [g for g, _ in groups]
    keys = sorted(groups, key=lambda key: (seen.index(key[0]), key[1]))
    runs = dict(zip(keys, accumulate(len(groups[key]) for key in keys), strict=True))
    expected = [
        f"{g} {h} {len(c)} {sum(c) / len(c)} {sum(one > 0 for one in c)} {runs[g, h]}"
        for (g, h), c in sorted(groups.items(), key=lambda item: (-len(item[1]), item[0]))
    ]
    found = drawn(page, {"d.csv": "g,h,x\n" + "\n".join(lines)})
    assert [row.replace("−", "-") for row in found] == expected[:most]


def test_a_long_column_with_repeats_keeps_each_rows_value_and_fault():
    files = {
        "d.csv": "id,x\n" + "".join(f"r{k},{'NA' if k % 400 == 7 else k % 3}\n" for k in range(900))
    }
    data = block("data d", "rows: d.csv", "compute: {y: 6 / (x + 1)}")
    assert lesson(data + "{{ sum(d.y where known(d.x)) }}", files).text == "3289"
    later = "{{ sum(d.x where d.id != 'r7') }}"
    assert "d.csv:409:" in fault(block("data d", "rows: d.csv") + later, files)


def test_an_exact_number_equals_its_inexact_twin():
    assert lesson("{{ sqrt(1/3)^2 == 1/3 }} {{ sqrt(1/3)^2 < 1/3 }}").text == "true false"
