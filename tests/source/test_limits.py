"""Each limit is exact: what reaches it builds, and one more is refused at its place."""

import io

import openpyxl
import pytest

from chalkup.source import limits
from support import Lesson, block, fault, lesson


def front(*lines):
    return "\n".join(["---", *lines, "---\n"])


def value(expression):
    return f"{{{{ {expression} }}}}"


def of_parts(count):
    """An expression, in which each name and each sign is a part."""
    return "-" * (1 - count % 2) + "+".join("x" * ((count + 1) // 2))


def function_of(count):
    calls, rest = divmod(count - 1, 100)  # a call of g, its argument and a plus sign make 100
    return front(
        "let:", f"  g(x): {of_parts(98)}", f"  f(x): {of_parts(rest + 1)}{'+g(x)' * calls}"
    )


def aliases_of(count):
    repeated = ["*a"] * (count // 100) + ["*b"] * (count % 100)
    return front(f"own: [&b 1, &a {[1] * 99}, {', '.join(repeated)}]")


def pages_used(count):
    pages = {f"{n}.md": front(f"use: {n + 1}.md") for n in range(1, count)}
    return front("use: 1.md"), pages | {f"{count}.md": ""}


def names_waiting(count):
    return front(
        "let:", *(f"  a{n}: round(2 * a{n + 1} / 2 + 1)" for n in range(count)), f"  a{count}: 1"
    )


def classes(count):
    rows = "".join(f"c{n},c{n}\n" for n in range(count))
    return block("confusion-matrix", "predictions: d.csv"), {"d.csv": f"actual,predicted\n{rows}"}


def groups(count):
    rows = "".join(f"0.2,0,g{n}\n0.7,1,g{n}\n" for n in range(count))
    source = block("data t", "scores: d.csv", "group-column: g")
    return source, {"d.csv": f"score,label,g\n{rows}"}


def states(count):
    slider = block("explore", f"a: {{from: 1, to: {count}}}")
    return front("let: {a: 1}") + "## S\n{{ a }}\n\n" + slider


def variants(count):
    keys = "vary: {a: 1..9999}", f"variants: {count}", "ask: Twice {{ a }}?", "answer: 2 * a"
    return block("exercise", *keys)


def with_macros(count):
    return rf"$\def\a{{{'x' * 100}}}$ $" + r"\a" * (count // 100) + "1" * (count % 100) + "$"


PAGES = {
    "marks": (limits.PARAGRAPH_MARKS, lambda n: "*a* " * (n // 2) + "[a](#top)" * (n % 2)),
    "columns": (limits.TABLE_COLUMNS, lambda n: f"{'|a' * n}|\n{'|-' * n}|\n"),
    "notes": (limits.FOOTNOTES, lambda n: "".join(f"a[^{k}]\n\n[^{k}]: b\n\n" for k in range(n))),
    "lists": (limits.NESTING, lambda n: "".join(f"{'  ' * k}- a\n" for k in range(n))),
    "yaml": (limits.NESTING, lambda n: front(f"own: {'[' * (n - 1)}1{']' * (n - 1)}")),
    "brackets": (limits.NESTING, lambda n: value(f"{'(' * n}1{')' * n}")),
    "use": (limits.NESTING, pages_used),
    "aliases": (limits.YAML_ALIASED_VALUES, aliases_of),
    "range": (limits.RANGE_VALUES, lambda n: block("data t", f"rows: {{k: 1..{n}}}")),
    "rows drawn": (limits.ROWS_DRAWN, lambda n: block("table", f"rows: {{k: 1..{n}}}")),
    "printed": (limits.ROWS_DRAWN, lambda n: block("data t", f"rows: {{k: 1..{n}}}") + "{{ t.k }}"),
    "groups": (limits.ROWS_DRAWN, groups),
    "classes": (limits.CLASSES_DRAWN, classes),
    "typed digits": (limits.DIGITS, lambda n: value("9" * n)),
    "typed decimals": (limits.DIGITS, lambda n: value("9." + "9" * (n - 1))),
    "computed digits": (limits.DIGITS, lambda n: value(f"-9 * 10^{n - 2} * 11")),
    "a fraction's bottom": (limits.DIGITS, lambda n: value(f"frac(1 / (9 * 10^{n - 2}) / 11)")),
    "parts": (limits.EXPRESSION_PARTS, lambda n: front("let: {x: 1}") + value(of_parts(n))),
    "function": (limits.FUNCTION_PARTS, function_of),
    "trials": (limits.DISTRIBUTION_SIZE, lambda n: value(f"dec(binom_cdf(9, {n}, 1e-6), 2)")),
    "formula": (limits.FORMULA_CHARACTERS, lambda n: f"${'x' * n}$"),
    "macros": (limits.FORMULA_CHARACTERS, with_macros),
    "braces": (limits.FORMULA_NESTING, lambda n: "$" + r"\underbrace{" * n + "x" + "}" * n + "$"),
    "states": (limits.EXPLORE_STATES, states),
    "variants": (limits.VARIANTS, variants),
}


@pytest.mark.parametrize("name", PAGES)
def test_a_pages_limit(name):
    most, make = PAGES[name]
    within, past = (m if isinstance(m, tuple) else [m] for m in (make(most), make(most + 1)))
    lesson(*within)
    assert f"{most:,}" in Lesson(*past).faults[0].message


def as_workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


FILES = {
    "plain": lambda n: "k,v\n" + "a,1\n" * n,
    "unended": lambda n: "k,v" + "\na,1" * n,
    "titled": lambda n: "\nA title\n\nk,v\n" + "a,1\n" * n,
    "spaced": lambda n: "k,v\r\r\n" + "a,1\r\r\n" * n,
    "quoted": lambda n: '"k","v"\n' + '"a",1\n' * n,
    "long cells": lambda n: '"k\nk",v\n' + '"a\nb\nc",1\n' * n,
    "inches": lambda n: "k,v\n" + '5",1\n' * n,
    "workbook": lambda n: as_workbook([["k", "v"], *[["a", 1]] * n]),
}


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize(("name", "most"), [("DATA_ROWS", 300), ("DATA_CELLS", 600)])
def test_a_data_files_limit_counts_the_rows_below_its_header(kind, name, most, monkeypatch):
    monkeypatch.setattr(limits, name, most)
    source = block("data t", "rows: d.csv") + value("len(t)")
    assert lesson(source, {"d.csv": FILES[kind](300)}).text == "300"
    for rows in (301, 3000):
        assert f"limit of {most}" in fault(source, {"d.csv": FILES[kind](rows)})


def test_names_that_wait_on_each_other(site):
    site.write({"a.md": names_waiting(2 * limits.NESTING)}).build()
    assert (
        "more than 80 other" in site.write({"a.md": names_waiting(2 * limits.NESTING + 1)}).fail()
    )


def test_a_pages_bytes(site):
    comment = "<!--" + "x" * (limits.PAGE_BYTES - 7) + "-->"
    site.write({"a.md": comment}).build()
    assert "a.md:1:1: error: this file is over" in site.write({"a.md": comment + "\n"}).fail()


def test_faults_are_listed_up_to_the_limit():
    most = limits.FAULTS_PER_PAGE
    all_listed, cut = (Lesson("{{ oops }}\n\n" * n).faults for n in (most, most + 1))
    assert len(all_listed) == most and "too many" not in all_listed[-1].message
    assert "too many faults" in cut[-1].message
