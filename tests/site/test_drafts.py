"""A draft stays unpublished, or the build stops, however its mark was typed."""

import zipfile

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from support import TOY, Lesson, fault, lesson, snapshot

DRAFT = "---\ndraft: true\n---\n"
KEYS = [
    "title: Exam\n draft: true",
    "summary: A long\n  sentence.\n  draft: true",
    "summary: |\n  A block.\n\n    draft: true",
    "title: Exam draft: true",
    "title: Exam\n\tdraft: true",
    "let:\n  a: 1\n  draft: true",
    "params: {draft: true, a: 1}",
    "tags:\n  - draft: yes",
    "drafts: true",
    "drafts: please",
    "darft: true",
    "darft: ture",
    "title: Exam\n\ndraf: yes  # for now",
    "is_draft: 'true'",
    "dr\u200baft: true",
    "ｄｒａｆｔ: true",
    "draft:true",
    "title: Exam\ndraft:true",
    "draft：true",
    "draft： true\ntitle: Exam",
    "draft = true",
    "draft; true",
    "draft true",
    "draft",
    "draft:",
    "draft: ture",
    "draft: 1",
    "draft: [true]",
    "draft:: true",
    "- draft: true",
    "draft: false\ndraft: true",
    "draft: false\npublished: false",
    "published: false",
    "publish: no",
    "status: Draft",
    "draft: true\nlet: {a: 1",
]
MISTYPED = [f"---\n{keys}\n---\n" for keys in KEYS] + [
    f"<!-- to do -->\n{DRAFT}",
    "<!-- to do -->\n---\ndarft: true\n---\n",
    f"# Exam\n\nA sentence.\n\n{DRAFT}",
    f"---\ntitle: Exam\n---\n{DRAFT}",
    "---\ntitle: Exam\n---\ndraft: true\n",
    f"```\ncode\n```\n\n{DRAFT}",
    f"A stray ` mark.\n\n{DRAFT}\nAnd ` another.",
    f"\u200b{DRAFT}",
    "A sentence.\n    draft: true\n",
    "draft: true\n",
    "title: Exam\ndraft: true\n---\n",
    "---\ndraft: true\n",
    "--\ndraft: true\n--\n",
    "----\ndraft: true\n----\n",
    "—\ndraft: on\n—\n",
    "--- draft: true ---\n",
    "    ---\n    draft: true\n    ---\n",
    "+++\ntitle = 'Exam'\n\ndraft = true\n+++\n",
    '{\n  "title": "Exam",\n  "draft": true\n}\n',
    '{"title": "Exam", "draft": true}\n',
    "<!-- draft: true -->\n",
]


def leaks(folder):
    return [n for n, data in snapshot(folder).items() if b"quokka" in (n.encode() + data).lower()]


@pytest.mark.parametrize(
    "mark",
    [
        DRAFT,
        f"\n\n  \n{DRAFT}",
        "---\n# why\n'Draft' : YES # so\n---\n",
        "---\ndraft:\n  on\n---\n",
    ],
)
def test_a_draft(mark):
    assert lesson(f"{mark}Text").outline.draft


@pytest.mark.parametrize("mark", MISTYPED)
def test_a_mistyped_mark_is_an_error(mark):
    assert ": error: " in fault(f"{mark}\nText")


def test_the_error_points_at_the_mark():
    found = fault("---\ntitle: Exam\n draft: true\n---\n")
    assert "lesson.md:3:2:" in found and "`draft: true`, unindented" in found


@pytest.mark.parametrize(
    "source",
    [
        f"```yaml\n{DRAFT}```\n",
        f"~~~\n{DRAFT}~~~\n",
        f"````markdown\n```\n\n{DRAFT}```\n````\n",
        "1. Type:\n\n   ```\n   ---\n   draft: true\n   ---\n   ```\n",
        "- ```\n  draft: true\n  ```\n",
        "> ```\n> draft: true\n> ```\n",
        "Type:\n\n    ---\n    title: A\n\n    draft: true\n    ---\n",
        "## Type\n    draft: true\n",
        f"<pre>\n{DRAFT}</pre>\n",
        "Write `draft: true` there, or\n`published: false`\nin Jekyll, or `a\ndraft: true\n`.",
        "A page with draft: true is left out.\n\nStatus: draft\n\nDrift: true\n\nPublished: no",
        "Draft\n---\n\nText\n\n---\n\nDraft\n",
        "---\ndraft: false\n---\n",
        "---\ndraft:\n  false\n---\n",
        "---\n# draft: true\ntitle: A\n---\n",
        "---\ntitle: The first\n  draft\nsummary: Use `draft: true`\ntags:\n  - draft\n---\n",
        "---\nlet:\n  draft: 12\n  drift: 1\npublished: 2024-01-01\nstatus: final\n---\n",
        "---\ntitle: Draft 1\nsummary: What a draft is, and the draft on my desk\n---\n",
        "---\nsummary: Notes on genetic drift, part 1\nlet: {draft: 1}\npublished: true\n---\n",
    ],
)
def test_no_false_alarm(source):
    assert lesson(source).outline.draft is False


@given(
    st.lists(st.sampled_from(["title: A", "summary: B\n  c", "", "# d", "order: 1"]), unique=True),
    st.sampled_from(["", " ", "    ", "\t"]),
    st.sampled_from(["draft", "Draft", "DRAFT", "drafts", "darft", "drat", "draftt"]),
    st.sampled_from([": ", ":", " : ", "：", " = ", "=", ":\xa0"]),
    st.sampled_from(["true", "True", "yes", "'true'", "“true”", "true."]),
    st.sampled_from(["", "\n\n", "<!-- a -->\n"]),
    st.randoms(),
)
def test_no_mark_is_passed_over(lines, indent, key, colon, value, before, rng):
    lines.insert(rng.randint(0, len(lines)), indent + key + colon + value)
    assume(not before.strip() or ":" in lines[0].partition(key)[0])  # else it may really be code
    assert Lesson("\n".join([f"{before}---", *lines, "---", "Text"])).outline.draft is not False


def test_keep_going_holds_back_what_may_be_a_draft_and_says_why(site):
    marks = [*map(str.encode, MISTYPED), f"{DRAFT}é".encode("cp1252")]
    for n, mark in enumerate(marks):
        site.write({f"quokka{n}/index.md": mark + b"\nText", f"quokka{n}/a.md": "Text"})
    site.write({"broken/index.md": "---\nlet: {a: 1\n---\n", "broken/a.md": "Text"})
    said = site.write({"../chalkup.toml": "url = 'https://e.org'"}).fail("--keep-going")
    assert all(f"quokka{n}/index.md:" in said for n in range(len(marks)))
    assert leaks(site.output) == []
    assert "not valid YAML" in site.page("broken/index").get_text()
    assert (site.output / "broken/a.html").exists()


def test_a_draft_front_page_makes_its_whole_folder_a_draft(site):
    page = f"---\naliases: [quokka.md]\n---\n# Quokka\n\n[a](/exam/key.txt)\n\n{TOY}"
    site.write({"exam/README.md": DRAFT, "exam/u/quokka.md": page, "exam/key.txt": "Quokka"})
    site.write({"exams/index.md": "", "exams/README.md": DRAFT, "exams/a.md": TOY})
    site.write({"../chalkup.toml": "url = 'https://e.org'"}).build("--drafts")
    site.run("export", "svg", "-o", "out", "--drafts")
    assert "exam/key.txt" in leaks(site.output) and leaks(site.root / "out")

    site.build("--strict")
    site.run("export", "svg", "-o", "out")
    site.run("export", "html", "-o", "out/all.html")
    site.run("export", "zip", "-o", "all.zip")
    with zipfile.ZipFile(site.root / "all.zip") as archive:
        archive.extractall(site.root / "out/zip")
    assert leaks(site.output) == leaks(site.root / "out") == []
    assert not (site.output / "exam").exists() and (site.output / "exams/a.html").exists()


def test_a_link_cannot_publish_part_of_a_draft_folder(site):
    site.write({"exam/index.md": DRAFT, "exam/a.md": "Quokka", "exam/key.txt": "Quokka"})
    site.write({"a.md": "[a](exam/key.txt) [b](exam/a.html) [c](exam/)"})
    assert site.fail("--keep-going").count("in a folder whose front page is a draft") == 3
    assert leaks(site.output) == []
