"""Everything else that users call, small and large. Prints a Markdown table of single runs."""

import random
import shutil
import subprocess
import tempfile
import textwrap
import time
from pathlib import Path

from courses import paragraph, write, write_course
from measure import CHALKUP, seconds

ROOT = Path(__file__).resolve().parent.parent
SCORED = """\
```roc-curve s
scores: scores.csv
costs: {fp: 1, fn: 2.5}
```

```cost-lines s
```

{{ s.average_precision }} {{ s.brier }} {{ s.best.threshold }} {{ s.best_by('f1').threshold }}
"""
QUIZ = """\
```exercise
vary: {tp: 10..60, fp: 2..30}
ask: A filter has {{ tp }} TP and {{ fp }} FP. What is its precision?
answer: tp / (tp + fp)
places: 2
solution: It is $\\val{tp} / (\\val{tp} + \\val{fp}) = \\val{tp / (tp + fp)}$.
```
"""


def report(work: str, taken: float) -> None:
    print(f"| {work} | {taken:.2f} s |", flush=True)


def timed(work: str, site: Path, command: str = "build") -> None:
    report(work, seconds([CHALKUP, *command.split()], site))


def single_pages(scratch: Path) -> None:
    rng = random.Random(1)

    def page(work: str, text: str, **files: str) -> None:
        files = {f"content/{name}.csv": data for name, data in files.items()}
        timed(work, write(Path(tempfile.mkdtemp(dir=scratch)), {"content/a.md": text, **files}))

    steps = (f"## Step {n}\n\n{paragraph(rng)} So $x_{{{n}}} = {n}$.\n\n" for n in range(2200))
    page("a 1 MB page with 2,200 formulas", "".join(steps))
    page("a page of 20,000 stray `$` signs", "It costs $5 or 6 $ now. " * 10_000)
    for count in (100_000, 1_000_000):
        rows = (f"{rng.random() ** (2 - n % 2):.9f},{n % 2}\n" for n in range(count))
        page(f"{count:,} scores, two figures", SCORED, scores="score,label\n" + "".join(rows))
    first = (ROOT / "content/evaluation-metrics/08-mistake-costs.md").read_text("utf-8")
    page(
        "`explore` with 2,000 states",
        first.replace("to: 8", "to: 50", 1).replace("to: 8", "to: 40"),
    )
    lines = Path(textwrap.__file__).read_text("utf-8").splitlines()
    listings = [f"~~~python\n{chr(10).join(lines[n : n + 40])}\n~~~\n\n" for n in range(0, 400, 40)]
    pages = {f"content/{n}.md": "".join(listings).replace("self", f"s{n}") for n in range(200)}
    timed("200 pages of 400 highlighted lines each", write(scratch / "code", pages))


def quizzes(scratch: Path) -> None:
    for form in ("moodle", "qti"):
        site = write(scratch / form, {"content/a.md": QUIZ})
        work = f"100 variants of a question: `export {form}`, no cache"
        timed(work, site, f"export {form} -o quiz --variants 100")


def commands(site: Path, name: str, scratch: Path) -> None:
    timed(f"{name}: `check`, cached", site, "check")
    for form in ("html", "zip", "svg"):
        timed(f"{name}: `export {form}`", site, f"export {form} -o out.{form}")
    remote = tempfile.mkdtemp(dir=scratch)
    identity = ("config user.name Benchmark", "config user.email benchmark@example.org")
    for command in (f"init --bare {remote}", "init", f"remote add origin {remote}", *identity):
        subprocess.run(["git", *command.split()], cwd=site, capture_output=True, check=True)
    timed(f"{name}: first `publish`, to a local remote", site, "publish")


def search(site: Path, chromium: str) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking"]
        tab = playwright.chromium.launch(executable_path=chromium, args=quiet).new_page()
        tab.goto((site / "build/index.html").as_uri())
        for work, query, first in (("first", "lesson 1999", "Lesson 1999"), ("next", "ba", "ba")):
            start = time.perf_counter()
            tab.fill("input[type=search]", query)
            tab.wait_for_function(
                "text => document.querySelector('.results a')?.textContent.includes(text)",
                arg=first,
            )
            report(f"2,000 lessons: {work} search in the browser", time.perf_counter() - start)


def main() -> None:
    print("| Work | Time |\n|---|--:|")
    chromium = shutil.which("chromium")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        timed("`--help`", scratch, "--help")
        timed("`new`", scratch, "new fresh")
        shipped = Path(shutil.copytree(ROOT / "content", scratch / "shipped/content")).parent
        shutil.copy(ROOT / "chalkup.toml", shipped)
        timed("the shipped course: `build`, no cache", shipped)
        commands(shipped, "the shipped course", scratch)
        if chromium:
            timed("the shipped course: `export pdf`", shipped, "export pdf -o out.pdf")
        single_pages(scratch)
        quizzes(scratch)
        for count in (200, 2000, 20_000):
            site = write_course(scratch / str(count), count) / "chalkup"
            timed(f"{count:,} lessons: `build`, no cache", site)
            timed(f"{count:,} lessons: `build`, nothing changed", site)
            if count == 200 and chromium:
                timed("200 lessons: `export pdf`", site, "export pdf -o out.pdf")
            if count == 2000:
                commands(site, "2,000 lessons", scratch)
                if chromium:
                    search(site, chromium)


if __name__ == "__main__":
    main()
