"""Files that another tool would have made pages of, or kept back."""


def warnings(site):
    return [line for line in site.build().splitlines() if ": warning: " in line]


def test_each_kind_of_source_gets_one_warning(site):
    site.write({"index.md": "Hi", "b.qmd": "", "a.qmd": "", "c.Rmd": ""})
    first, second = warnings(site)
    assert first.startswith("content/a.qmd:1:1") and "1 more" in first
    assert second.startswith("content/c.Rmd:1:1")


def test_downloads_and_twins_are_in_order(site):
    site.write({"index.md": "[Get it](a.ipynb)", "a.ipynb": "{}", "index.qmd": "", "_b.md": "B"})
    assert not warnings(site)


def test_what_another_tool_kept_back_is_not_published_in_silence(site):
    site.write({"index.md": "Hi", "_drafts/exam.md": "Soon"})
    assert [line.split(":")[0] for line in warnings(site)] == ["content/_drafts/exam.md"]
    site.write({"_drafts/exam.md": "---\ndraft: true\n---\n", "_key.md": "4", "_quarto.yml": ""})
    assert [line.split(":")[0] for line in warnings(site)] == [
        "content/_key.md",
        "content/_quarto.yml",
    ]
