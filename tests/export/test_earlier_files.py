"""An export never loses an earlier good file."""

import pytest

from support import TOY, block, snapshot


def figures(site):
    return sorted(name for name in snapshot(site.root / "out") if name.endswith(".svg"))


def test_pages_share_a_folder_of_figures(site):
    site.write({"a.md": TOY + block("cost-lines toy"), "u/b.md": TOY, "v/b.md": TOY})
    for page in ("a.md", "u/b.md", "v/b.md", "u/b.md"):
        site.run("export", "svg", "-o", "out", "--page", page)
    assert figures(site) == ["a-1.svg", "a-2.svg", "b-1.svg", "v/b-1.svg"]
    site.write({"a.md": TOY}).run("export", "svg", "-o", "out", "--page", "a.md")
    assert figures(site) == ["a-1.svg", "b-1.svg", "v/b-1.svg"]


def test_no_figure_overwrites_another_or_an_edited_one(site):
    site.write({"a.md": TOY}).run("export", "svg", "-o", "out")
    site.write({"../out/a-1.svg": "mine"})
    assert "has been edited" in site.run("export", "svg", "-o", "out", status=1)
    assert (site.root / "out/a-1.svg").read_text() == "mine"
    site.write({"a.md": TOY + block("cost-lines toy", "id: b-1"), "a-b.md": TOY})
    assert "two figures would both be" in site.run("export", "svg", "-o", "other", status=1)


@pytest.mark.parametrize(
    ("written", "status"), [("%PDF-1.4 cut", 0), ("%PDF-1.4 %%EOF", 139), ("%PDF-1.4 %%EOF", 0)]
)
@pytest.mark.posix
def test_a_browser_that_crashes_leaves_the_earlier_pdf(site, written, status):
    def export(text, ending, **options):
        script = f'for a; do case $a in --print-to-pdf=*) echo "{text}" > "${{a#*=}}";; esac; done'
        site.write({"a.md": "", "../browser": f"#!/bin/sh\n{script}\nexit {ending}\n"})
        (browser := site.root / "browser").chmod(0o755)
        env = {"CHALKUP_BROWSER": str(browser)}
        return site.run("export", "pdf", "-o", "a.pdf", env=env, **options)

    site.write({"../a.pdf": "%PDF-1.4 good %%EOF\n%written by chalkup"})
    assert "no whole PDF" in export(written, status, status=1)
    assert b"good" in (site.root / "a.pdf").read_bytes()
