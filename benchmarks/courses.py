"""One invented course, written both for chalkup and for Hugo.

A lesson has four steps, each with a paragraph, three formulas and a cost table. Hugo typesets the
same formulas with its own KaTeX and draws the tables from a template. It is handed every number
ready-made and builds no search index.
"""

import json
import random
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

CHAPTER = 20
SYLLABLES = "ba den fi gor hu ja kel lo mi nun pa ri sto tu vex wo".split()
SYMBOLS = [*"abcdkmnpqrsuvwxyz", r"\alpha", r"\beta", r"\theta", r"\mu", r"\sigma", r"\lambda"]

HUGO = {
    "hugo.toml": """
uglyURLs = true
relativeURLs = true
disableKinds = ["rss", "sitemap", "taxonomy", "term"]
markup.goldmark.extensions.passthrough.enable = true
markup.goldmark.extensions.passthrough.delimiters.block = [["$$", "$$"]]
markup.goldmark.extensions.passthrough.delimiters.inline = [["$", "$"]]
""",
    "layouts/_markup/render-passthrough.html": """
{{- $options := dict "displayMode" (eq .Type "block") "output" "htmlAndMathml" }}
{{- transform.ToMath .Inner $options -}}
""",
    "layouts/_markup/render-codeblock-cells.html": """
<svg role="table" width="560" height="180">
{{- range $y, $cells := (transform.Unmarshal .Inner).rows }}<g role="row">
{{- range $x, $cell := $cells }}
<text role="cell" x="{{ mul 80 $x }}" y="{{ mul 34 (add 1 $y) }}">{{ $cell }}</text>
{{- end }}</g>{{ end }}</svg>
""",
    "layouts/all.html": """<!doctype html>
<html><head><title>{{ .Title }}</title></head><body>
<ol>{{ range .CurrentSection.Pages }}
<li><a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}</ol>
<main><h1>{{ .Title }}</h1>{{ .Content }}</main>{{ .TableOfContents }}</body></html>
""",
}


@dataclass
class Row:
    threshold: int
    fp: int
    fn: int
    f1: Fraction
    working: str
    total: int


def paragraph(rng: random.Random) -> str:
    words = ["".join(rng.choices(SYLLABLES, k=rng.randint(1, 3))) for _ in range(70)]
    for position, mark in zip(rng.sample(range(70), 3), ("*", "**", "`"), strict=True):
        words[position] = mark + words[position] + mark
    return ".\n".join(" ".join(words[start : start + 14]) for start in range(0, 70, 14)) + "."


def lesson(number: int, varied: bool) -> dict[str, str]:
    """The text for each tool. `varied` gives nearly every formula symbols of its own."""
    rng = random.Random(number)
    fp_cost, fn_cost, positives = rng.randint(1, 80), rng.randint(1, 80), rng.randint(40, 800)
    rows = []
    for threshold in sorted(rng.sample(range(1, 200), 4), reverse=True):
        fp, fn = rng.randrange(700), rng.randrange(positives)
        f1 = Fraction(2 * (positives - fn), 2 * (positives - fn) + fp + fn)
        working = f"{fp_cost}·{fp} + {fn_cost}·{fn}"
        rows.append(Row(threshold, fp, fn, f1, working, fp_cost * fp + fn_cost * fn))
    lowest = min(row.total for row in rows)
    choices = {row.threshold: "choose" if row.total == lowest else "skip" for row in rows}
    cells = [
        [r.threshold, r.fp, r.fn, str(r.f1), r.working, r.total, choices[r.threshold]] for r in rows
    ]
    data = f"costs: {{fp: {fp_cost}, fn: {fn_cost}}}\npositives: {positives}\nrows:\n"
    data += "".join(f"  - {{threshold: {r.threshold}, fp: {r.fp}, fn: {r.fn}}}\n" for r in rows)

    texts = dict.fromkeys(("chalkup", "hugo"), f"---\ntitle: Lesson {number}\n---\n")
    for row in rows:
        names = ["FP", "F_1", "t"]
        if varied:
            names = ["{}_{{{} {}}}".format(*rng.choices(SYMBOLS, k=3)) for _ in names]
        step = f"\n## At {row.threshold}\n\n{paragraph(rng)}\n\n"
        step += f"With ${names[0]} = %s$ and ${names[1]} = %s$, it costs %s.\n\n"
        step += f"$${names[2]} = {row.threshold}: \\quad %s = %s$$\n\n```%s\n%s\n```\n"
        at = f"t[{row.threshold}]"
        texts["chalkup"] += step % (
            *(rf"\val{{{at}.fp}}", rf"\val{{frac({at}.f1)}}", f"{{{{ {at}.total }}}}"),
            *(rf"\val{{{at}.working}}", rf"\val{{{at}.total}}", "cost-table t"),
            data * (row is rows[0]) + f"highlight: {{rows: [{row.threshold}]}}",
        )
        texts["hugo"] += step % (
            *(row.fp, rf"\frac{{{row.f1.numerator}}}{{{row.f1.denominator}}}", row.total),
            *(row.working.replace("·", r"\cdot "), row.total, "cells", json.dumps({"rows": cells})),
        )
    return texts


def write(folder: Path, files: dict[str, str]) -> Path:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def write_course(folder: Path, lessons: int, varied: bool = False) -> Path:
    """Writes `folder/chalkup` and `folder/hugo`."""
    write(folder / "hugo", HUGO)
    for number in range(lessons):
        chapter = f"content/chapter-{number // CHAPTER + 1}"
        for tool, text in lesson(number + 1, varied).items():
            front = "_index.md" if tool == "hugo" else "index.md"
            files = {f"{chapter}/lesson-{number + 1}.md": text}
            if number % CHAPTER == 0:
                files[f"{chapter}/{front}"] = f"---\ntitle: Chapter {number // CHAPTER + 1}\n---\n"
            write(folder / tool, files)
    return folder
