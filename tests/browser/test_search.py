"""Search, in real Chromium and from a disk."""

import json
import random
from collections import Counter

import pytest
from playwright.sync_api import expect

from support import FIRST_LESSON, TOY, axe_violations

FIRST_HITS = """async (queries) => {
  const input = document.querySelector("input[type=search]"), found = [];
  for (input.value of queries) {
    await input.oninput();
    found.push(document.querySelector(".results a")?.href.slice(chalkup.root.length) ?? null);
  }
  return found;
}"""


def first_hits(tab, queries):
    tab.fill("input[type=search]", "a")
    expect(tab.locator(".results [role=status]")).to_contain_text("found")
    return dict(zip(queries, tab.evaluate(FIRST_HITS, list(queries)), strict=True))


def lone_phrases(output):
    """Each run of three words that stands in only one step, with that step's address."""
    counts, places = Counter(), {}
    for shard in sorted(output.glob("_chalkup/search/*.js")):
        for href, _, _, passages in json.loads(shard.read_text("utf-8").partition(",")[2][:-2]):
            for anchor, heading, text in passages:
                words = [word.strip(".,:;?()") for word in f"{heading} {text}".lower().split()]
                runs = zip(words, words[1:], words[2:], strict=False)
                phrases = {" ".join(run) for run in runs if all(map(str.isalpha, run))}
                counts.update(phrases)
                places |= dict.fromkeys(phrases, f"{href}#{anchor}".rstrip("#"))
    return {phrase: places[phrase] for phrase in sorted(places) if counts[phrase] == 1}


def test_search_by_keyboard(open_tab, course):
    tab = open_tab(course.output / f"{FIRST_LESSON}.html")
    tab.locator("input[type=search]").press_sequentially("confus")
    expect(tab.locator(".results a").first).to_contain_text("The Confusion Matrix")
    assert axe_violations(tab) == []
    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("Enter")
    expect(tab.locator("h1")).to_have_text("The Confusion Matrix")


def test_what_search_finds(open_tab, site):
    site.write(
        {
            "a.md": "# Other\n## Deep\nOf précision, &lt;img src=x&gt; and $x$.",
            "z.md": "# Precision",
        }
    )
    site.write(
        {"c.md": "# 中文\n这是混淆矩阵的例子。"} | {f"u/{n}.md": f"filler{n}" for n in range(150)}
    ).build()
    tab = open_tab(site.output / "index.html")
    for query, titles in {
        "PRECIS": ["Precision", "Other"],
        "préc deep": ["Other"],
        "矩阵": ["中文"],
        "filler149": ["149"],
        "ecision": [],
        "katex": [],
        "<img": ["Other"],
    }.items():
        tab.fill("input[type=search]", query)
        expect(tab.locator(".results [role=status]")).to_contain_text("found")
        expect(tab.locator(".results a b")).to_have_text(titles)
    expect(tab.locator(".results mark")).to_have_text("<img")
    assert tab.locator(".results a").get_attribute("href").endswith("a.html#deep")


def test_the_step_that_holds_a_phrase_comes_first(open_tab, course):
    wanted = dict(random.Random(1).sample(list(lone_phrases(course.output).items()), 300))
    found = first_hits(open_tab(course.output / "index.html"), wanted)
    assert len(found.items() & wanted.items()) >= 0.95 * len(wanted)


def test_slips_and_an_absent_word_still_find_the_lesson(open_tab, course):
    wanted = {
        "confusoin matrix": "02-",
        "confusion matrices": "02-",
        "acuracy": "03-",
        "harmonik meen": "05-",
        "presicion and recal": "04-",
        "F1 score": "05-",
        "auc zebra": "06-",
    }
    found = first_hits(open_tab(course.output / "index.html"), wanted)
    assert {query: href.partition("/")[2][:3] for query, href in found.items()} == wanted


def test_symbols_tables_and_other_scripts(open_tab, site):
    pages = {
        "a": ("Let $a = b$ and $t = 7$, or 5. 阵 矩", ["a=b"]),
        "b": ("So $a \\ne b$.", ["≠", "a != b"]),
        "c": ("At $t = 5$, 12% pass.", ["t=5", "%", "percent"]),
        "d": ("$P(A \\mid B) = 2\\sigma$", ["P(A|B)", "sigma", "σ"]),
        "e": ("```table\nrows: [{animal: quokka, legs: 4}]\n```", ["quokka", "legs"]),
        "f": ("الدقة والاستدعاء", ["دقة", "استدعاء", "الاستدعاء", "بالدقة"]),
        "g": ("这是混淆矩\n阵的例子。", ["矩阵", "混淆矩阵"]),
        "h": ("She classified the studies.", ["classify", "study", "classification"]),
    }
    site.write({f"{name}.md": f"# Page\n{text}" for name, (text, _) in pages.items()}).build()
    wanted = {query: f"{name}.html" for name, (_, queries) in pages.items() for query in queries}
    assert first_hits(open_tab(site.output / "index.html"), wanted) == wanted


def test_every_hit_can_be_reached(open_tab, site):
    site.write({"a.md": TOY + "".join(f"## Step {n}\nA quokka.\n" for n in range(45))}).build()
    tab = open_tab(site.output / "index.html")
    tab.fill("input[type=search]", "quokka")
    for _ in range(2):
        tab.click(".results button")
    expect(tab.locator(".results a")).to_have_count(45)
    expect(tab.locator(".results button")).to_be_hidden()


@pytest.mark.parametrize("start", ["index.html", "a.html"])
@pytest.mark.parametrize(("query", "shown"), [("quoka", "A quokka."), ("wombat", "A wombat.")])
def test_enter_opens_the_first_hit_and_what_hides_it(open_tab, site, start, query, shown):
    tabs = '=== "One"\n\n    First.\n\n=== "Two"\n\n    ??? note\n\n        A quokka.\n\n'
    closed = "<details><summary>More</summary>\n\nA wombat.\n\n</details>\n"
    site.write({"a.md": f"# A\n## Step\n{tabs}{closed}"}).build()
    tab = open_tab(site.output / start)
    tab.fill("input[type=search]", query)
    tab.keyboard.press("Enter")
    expect(tab.locator("article").get_by_text(shown)).to_be_visible()
    expect(tab.locator("article details[open]")).to_have_count(1)
    assert tab.url.endswith("/a.html#step")


def test_a_number_is_found_however_its_thousands_are_set_apart(open_tab, site):
    written = {"199951": "199,951", "7100000": "7 100 000", "8200.5": "8\u202f200.5"}
    written |= {"1234567": "1.234.567", "64,000": "64000"}
    site.write({f"{at}.md": f"It is {text}." for at, text in enumerate(written.values())}).build()
    found = first_hits(open_tab(site.output / "index.html"), [*written, "199952"])
    assert list(found.values()) == [*(f"{at}.html" for at in range(len(written))), None]


def test_each_language_has_its_own_word_forms(open_tab, site):
    pages = {
        "de": (
            "Die Größe der Konfusionsmatrix, mit 0,75 für Häuser. Wir berechnen es. Ein Tal.",
            ["grösse", "GROESSE", "grosse", "matrix", "Haus", "Berechnungen", "0.75", "0,75"],
        ),
        "es": ("La clasificación y sus raíces.", ["clasificaciones", "clasificados", "raiz"]),
        "fr": ("L'événement et les journaux.", ["evenements", "journal"]),
        "pt": ("As previsões e os papéis.", ["previsão", "papel"]),
        "ru": ("Точность моделей.", ["моделями", "точности"]),
        "ar": (
            "مَصْفُوفَة الأخطاء وللنماذج 42 حالة",
            ["مصفوفه", "المصفوفات", "اخطاء", "نماذج", "٤٢", "الحالات"],
        ),
        "zh": ("用F1分数衡量召回率。", ["召回率", "分数", "ｆ１", "F1分数"]),
    }
    site.write(
        {
            f"{code}.md": f"---\nlanguage: {code}\n---\n## S\n{text}"
            for code, (text, _) in pages.items()
        }
    )
    site.write({"en.md": "## S\nThe thunderstorm."}).build()
    wanted = {query: f"{code}.html#s" for code, (_, queries) in pages.items() for query in queries}
    wanted |= {"thunderstorms": "en.html#s", "storm": None, "talications": None}
    found = first_hits(open_tab(site.output / "index.html"), wanted)
    assert found == wanted
