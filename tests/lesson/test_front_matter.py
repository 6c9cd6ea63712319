import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import TOY, Lesson, block, fault, lesson


@pytest.mark.parametrize(
    "title",
    [
        "Costs: a primer",
        "Step #2 of 3",
        "1.10",
        "no",
        "1:30",
        "null",
        "[Draft] *Costs* & <b>more</b>",
        '"Best" is a claim',
        "'Tis 100% true: it's @home",
        "- why? {a: b}",
        "*",
    ],
)
def test_a_title_is_kept_whole(title):
    assert lesson(f"---\ntitle: {title}\nsummary: x\n---\n").outline.title == title


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("'It''s #1'  # a comment", "It's #1"),
        ('"Caf\\u00e9"', "Café"),
        (">\n  two\n  lines", "two lines"),
        ("one: and\n  two: more", "one: and two: more"),
        ("{{ 1 + 1 }} ways, $F_1$", "2 ways, F₁"),
    ],
)
def test_yamls_own_forms_of_a_title(typed, title):
    assert lesson(f"---\ntitle: {typed}\n---\n").outline.title == title


def test_a_directives_sentences_are_kept_whole():
    keys = ("title: A: b #1", "notes:", "  - Note: {{ 1 + 1 }} #2", "  - {{ 3 }} more")
    page = lesson(TOY + block("cost-table toy", *keys))
    assert page.texts(".figure-title, .figure-note") == ["A: b #1", "Note: 2 #2", "3 more"]


def test_expressions_and_formulas_need_no_quotes_inside_brackets():
    keys = (
        "from: toy",
        "costs: {fp: toy[5].total, fn: max(1, min(2, 3))}",
        "format: {total: dec(total, 1)}",
        "notes: [$\\frac{1}{2}$, {{ toy[1].fp }} FP, 'a (b, c)', it's (so)]",
    )
    page = lesson(TOY + block("cost-table other", *keys) + "{{ other.total }}")
    assert page.text == "4, 4, 4"
    assert page.texts(".figure-note")[1:] == ["2 FP", "a (b, c)", "it's (so)"]


CLEAN = "---\ntitle: Précis\nlet:\n  a: 2\n---\n## B\n\n$$\nx = \\val{a}\n$$\n\n" + TOY


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", " \t\n").encode(),
        ("\n" + CLEAN.rstrip()).encode(),
        CLEAN.replace("a: 2", "a:\xa02").encode(),
    ],
)
def test_how_a_page_was_saved_changes_nothing(data):
    assert lesson(data).view == lesson(CLEAN).view


@pytest.mark.parametrize(
    ("source", "place", "message"),
    [
        (CLEAN.encode("cp1252"), "2:10", "not UTF-8"),
        ("---\ntitle: a\n\n# Text", "1:1", "never closed"),
        ("+++\ntitle = 'a'\n+++\n", "1:1", "not TOML"),
        ("---\nlet:\n  a: 1\n  a: 2\n---\n", "4:3", "repeated"),
        ("---\nlet:\n\ta: 1\n---\n", "3:1", "not tabs"),
        ("---\nlet: {a: 1\n---\n", "2:6", "close the bracket"),
        ('---\nmacros: {a: "\\frac12"}\n---\n', "2:14", "single quotes"),
        ('---\ntitle: "$\\pi$"\n---\n', "2:10", "single quotes"),
        ("---\nauthor: a: b\n---\n", "2:10", "author: 'a: b'"),
        ("---\ndraft: ture\n---\n", "2:8", "neither `true` nor `false`"),
        ("---\norder: first\n---\n", "2:8", "must be a number"),
        ("---\ntitel: a\n---\n", "2:1", "warning: chalkup does not use the key `titel`"),
        ("---\nlet: {fp-cost: 1}\n---\n", "2:7", "`fp_cost`"),
        ("---\na: " + "[" * 100 + "]" * 100 + "\n---\n", "2:44", "nested past"),
    ],
)
def test_a_fault_is_located(source, place, message):
    found = fault(source)
    assert f"lesson.md:{place}:" in found
    assert message in found


def test_aliases_cannot_multiply_without_bound():
    levels = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, 12)]
    assert "aliases repeat" in fault("\n".join(["---", "k0: &k0 [x]", *levels, "---"]))


def test_other_keys_reach_the_theme_as_text():
    page = lesson("---\nDraft: yes\ntags: [a, 1.10]\nwho: &w {name: x}\nsame: *w\n---\n")
    assert page.body.meta == {"tags": ["a", "1.10"], "who": {"name": "x"}, "same": {"name": "x"}}
    assert page.outline.draft


KEYS = """
    title let expect order macros aliases rows scores counts costs from highlight columns at x y
    compute choose totals format labels thresholds positives notes id show ask answer choices fp
    fn threshold values to a
""".split()
SCALARS = st.sampled_from(
    "0 1 -1 0.5 1/0 a t t.best fp x best costs '' true 1e400 'a' min total threshold".split()
)
YAML = st.recursive(
    SCALARS,
    lambda part: st.one_of(
        st.lists(part, max_size=3).map(lambda items: f"[{', '.join(items)}]"),
        st.dictionaries(st.sampled_from(KEYS), part, max_size=3).map(
            lambda entries: "{" + ", ".join(f"{k}: {v}" for k, v in entries.items()) + "}"
        ),
    ),
    max_leaves=6,
)
KINDS = """
    cost-table confusion-matrix score-strip roc-curve pr-curve cost-lines table chart exercise
    explore
""".split()
DATA = "scores: [[1, 1], [0.5, 0], [0, 1]]", "costs: {fp: 1, fn: a}"


@given(
    st.sampled_from([*KINDS, "front matter"]),
    st.sampled_from([("t",), ("u", "from: t"), ("u",), ("u", "rows: [{x: 1, y: 2}]")]),
    st.dictionaries(st.sampled_from(KEYS), YAML, max_size=3),
)
def test_any_keys_give_a_page_or_a_located_fault(kind, start, entries):
    lines = [f"{key}: {value}" for key, value in entries.items()]
    source = "---\nlet: {a: 1}\n---\n" + block("roc-curve t", *DATA)
    source += block(f"{kind} {start[0]}", *start[1:], *lines)
    if kind == "front matter":
        source = "\n".join(["---", *lines, "---", ""])
    page = Lesson(source)
    assert all(found.place.before + found.place.marked + found.place.after for found in page.faults)
    assert page.faults or "fault" not in page.html


@given(st.text(alphabet="ab1 :#-[]{},&*!|>'\"\\\n\t%@?", max_size=30))
def test_any_front_matter_gives_a_page_or_a_located_fault(text):
    page = Lesson(f"---\ntitle: {text}\n---\nBody")
    assert page.faults or page.text.endswith("Body")
