"""Navigation, links, settings and themes, through the real command."""

import unicodedata

import pytest

from support import TOY, grid, snapshot, words


def hrefs(node, selector):
    return [link["href"] for link in node.select(selector)]


def test_pages_sort_naturally_or_by_order_and_folders_get_front_pages(site):
    site.write({"u/10 b.md": "", "u/2-a.md": "", "u/z.md": "---\norder: 1\n---\n# First"})
    site.write({"v/README.md": "# Read me", "w/README.md": "# R", "w/index.md": "# W"}).build()
    assert [words(a) for a in site.page("u/index").select(".contents a")] == ["First", "A", "10 b"]
    assert words(site.page("v/index").h1) == "Read me"
    assert words(site.page("w/README").h1) == "R"
    middle = site.page("u/2-a")
    assert hrefs(middle, ".pager a") == ["../u/z.html", "../u/10%20b.html"]
    assert hrefs(middle, ".crumbs a") == ["../index.html", "../u/index.html"]
    assert hrefs(middle, "[aria-current=page]") == ["../u/2-a.html"]


def test_a_pages_size_does_not_grow_with_the_site(site):
    site.write({f"u/{n}.md": "x" for n in range(100, 140)}).build()
    before = (site.output / "u/120.html").read_bytes()
    site.write({f"{folder}/{n}.md": "x" for folder in "uv" for n in range(140, 300)}).build()
    assert (site.output / "u/120.html").read_bytes() == before


def test_links_are_relative_and_name_a_file(site):
    decomposed = unicodedata.normalize("NFD", "é")
    links = "[a](../é.md#été) [b](/é) [c](../%C3%A9.html) [d](./) [e](../) "
    links += "[f](#top) [g](<my data.csv?x>)"
    html = "<img src=../i.png srcset='../i.png 2x' alt=''> [h][r]\n\n"
    html += "[r]: ../old.md\n[unused]: secret.csv"
    site.write(
        {f"{decomposed}.md": "---\naliases: [/old]\n---\n## Été", "u/a.md": f"{links} {html}"}
    )
    site.write({"u/my data.csv": "1", "u/secret.csv": "1", "i.png": "1"}).build()
    article, other = site.article("u/a"), "../%C3%A9.html"
    assert hrefs(article, "a") == [
        *(f"{other}#été", other, other, "index.html", "../index.html"),
        *("#top", "my%20data.csv?x", other),
    ]
    assert (article.img["src"], article.img["srcset"]) == ("../i.png", "../i.png 2x")
    assert {"é.html", "old.html", "u/my data.csv", "i.png"} <= set(snapshot(site.output))
    assert not (site.output / "u/secret.csv").exists()
    assert site.page("old").select_one("[http-equiv=refresh]")["content"] == "0; url=%C3%A9.html"


def test_every_broken_link_is_reported_with_the_nearest_match(site):
    links = [
        "Costs.md",
        "cost.md",
        "costs.md#stup",
        "moved.md",
        "later.md",
        ".env",
        "../chalkup.toml",
        "C:/a.png",
    ]
    site.write({"a.md": "\n\n".join(f"[x]({link})" for link in links), "costs.md": "## Setup"})
    site.write(
        {"u/moved.md": "", "later.md": "---\ndraft: true\n---\n", ".env": "", "../chalkup.toml": ""}
    )
    faults = site.fail().split("\n\n")
    expected = [
        "`costs.md`?",
        "`costs.md`?",
        "`#setup`?",
        "`u/moved.md`?",
        "a draft",
        "no page",
        "outside",
        "one computer",
    ]
    for line, (found, piece) in enumerate(zip(faults, expected, strict=False)):
        assert found.startswith(f"content/a.md:{2 * line + 1}:5: error") and piece in found
    assert faults[-1] == "Nothing was written: 8 errors.\n"


def test_drafts_leave_no_trace(site):
    site.write(
        {"u/a.md": "---\ndraft: true\n---\n# Secret {{ oops\n[x](k.csv)", "u/k.csv": "Secret"}
    ).build()
    assert not any(b"Secret" in data for data in snapshot(site.output).values())
    site.write({"u/a.md": "---\ndraft: true\n---\n# Secret"}).build("--drafts")
    assert words(site.page("u/a").h1) == "Secret"
    site.build()
    assert not (site.output / "u").exists()


@pytest.mark.parametrize(
    "files",
    [
        {"a.md": "", "a.markdown": ""},
        {"U/a.md": "", "u/b.md": ""},
        {"a.md": "---\naliases: [B.md]\n---\n", "b.md": ""},
        {"é.md": "", unicodedata.normalize("NFD", "é.md"): ""},
    ],
)
@pytest.mark.linux
def test_clashes_name_both_files(site, files):
    found = site.write(files).fail()
    assert found.count("`content/") == 2


@pytest.mark.posix
def test_nothing_outside_the_site_is_read(site, tmp_path):
    (tmp_path / "outside").mkdir()
    for name in ("x.md", "x.csv"):
        (tmp_path / "outside" / name).write_text("threshold,fp,fn\n7.7.7,1,1\n")
        (site.content / name).symlink_to(tmp_path / "outside" / name)
    (site.content / "folder").symlink_to(tmp_path / "outside")
    (site.content / "loop").symlink_to(site.content)
    site.write(
        {"../.secret": "7.7.7", "a.md": "[a](x.csv) [b](hidden.txt)\n```table\nrows: x.csv\n```"}
    )
    (site.content / "hidden.txt").symlink_to(site.root / ".secret")
    assert "6 errors" in site.fail("--keep-going")
    pages = (data for name, data in snapshot(site.output).items() if "katex" not in name)
    assert not any(b"7.7.7" in data for data in pages)


def test_keep_going_shows_each_fault_in_place(site):
    site.write({"lesson.md": "a $\\nope$ b {{ c }} [d](e.md)\n```table\nrowz: 1\n```\nfine $x$"})
    assert "Built 2 pages" in site.fail("--keep-going")
    article = site.article()
    assert len(article.select(".fault")) == 3
    assert "no page or file" in article.select_one("a")["data-fault"]
    assert len(article.select(".katex")) == 1


def test_warnings_fail_only_strict_and_check(site):
    site.write({"a.md": "---\nsumary: x\n---\n$1 + 1 = 2$"})
    assert "1 numeric relation: 1 error" in site.run("check", status=1)
    assert "a.md:2:1: error" in site.fail("--strict")
    assert not site.output.exists()
    assert "a.md:2:1: warning" in site.build()
    assert "a.md:2:1: warning" in site.build()  # from the cache too


def test_settings(site):
    settings = "title = 'A <b>'\nurl = 'https://e.org/r'\nlanguage = 'ar'\nrepository = 'me/r'\n"
    site.write({"../chalkup.toml": settings, "u/a b.md": '---\nsummary: S "1"\n---\n'})
    site.write({"en.md": "---\nlanguage: en-GB\n---\n"}).build()
    page = site.page("u/a b")
    assert (page.html["lang"], page.html["dir"], site.page("en").html["dir"]) == (
        "ar",
        "rtl",
        "ltr",
    )
    assert page.title.text == "A b · A <b>"
    assert hrefs(page, "[rel=canonical], .edit a") == [
        "https://e.org/r/u/a%20b.html",
        "https://github.com/me/r/edit/main/content/u/a%20b.md",
    ]
    assert page.select_one("[property='og:description']")["content"] == 'S "1"'
    assert "<loc>https://e.org/r/u/a%20b.html</loc>" in (site.output / "sitemap.xml").read_text()


def test_an_extension_takes_options(site):
    settings = '[markdown-extensions."pymdownx.keys"]\nseparator = "&"'
    site.write({"../chalkup.toml": settings, "lesson.md": "++ctrl+c++"}).build()
    assert words(site.article().select_one(".keys")) == "Ctrl&C"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("\ntitel = 'a'", "chalkup.toml:2:1: error: unknown setting `titel`"),
        ("title = a", "chalkup.toml:1:9: error: this is not valid TOML"),
        ("theme = 'slide'", "did you mean `slides`"),
        ("url = 'e.org'", "not a plain web address"),
        ('[macros]\nt = "\\theta"', "chalkup.toml:2:6"),
        ("markdown-extensions = ['nope']", "cannot be loaded"),
        ("markdown-extensions = ['pymdownx.snippets']", "outside the site"),
    ],
)
def test_a_bad_setting_is_located(site, settings, message):
    assert message in site.write({"../chalkup.toml": settings}).fail()


def test_a_site_changes_one_block_one_word_and_adds_a_stylesheet(site):
    template = '{% extends "page.html" %}'
    template += '{% block footer %}<p id="by">{{ page.meta.get("by") }}</p>{% endblock %}'
    theme = {"page.html": template, "words.toml": "choose = 'choisir'", "assets/mine.css": "p{}"}
    site.write({f"../themes/default/{name}": text for name, text in theme.items()})
    site.write({"lesson.md": "---\nby: <Ada>\n---\n" + TOY}).build()
    page = site.page()
    assert words(page.select_one("#by")) == "<Ada>"
    assert grid(page)[1][-1] == "choisir"
    assert hrefs(page, "[rel=stylesheet]") == ["_chalkup/chalkup.css", "_chalkup/mine.css"]


@pytest.mark.parametrize(
    "template", ["\n{{ nope }}", "\n{% if %}", "\n{{ 1 / 0 }}", "\n{% include 'x.html' %}"]
)
def test_a_broken_template_is_located_and_nothing_is_written(site, template):
    site.write({"a.md": "", "../themes/mine/article.html": template})
    assert "themes/mine/article.html:2:1: error" in site.fail("--theme", "mine")
    assert "themes/mine/article.html:2:1: error" in site.run("check", "--theme", "mine", status=1)
    assert not site.output.exists()


@pytest.mark.parametrize(
    "arguments",
    [["build", "nowhere"], ["build", "--theme", "x"], ["bild"], ["serve", "--port", "x"], []],
)
def test_wrong_usage_exits_2(site, arguments):
    assert "error" in site.run(*arguments, status=2)


def test_help_and_version(site):
    assert "publish" in site.run("--help")
    assert site.run("--version").startswith("chalkup 0.")


def test_neighbours_whose_names_differ_only_in_number_keep_it(site):
    site.write({f"{name}/a.md": "" for name in ("1-start", "02-part", "3-part")}).build()
    assert [words(a) for a in site.page("index").select(".sidebar li")] == [
        "Start",
        "Part 2",
        "Part 3",
    ]


def test_a_sites_own_icon_is_linked(site):
    site.write({"u/a.md": ""}).build()
    assert hrefs(site.page("u/a"), "[rel=icon]")[0].startswith("data:")
    site.write({"favicon.ico": b"icon"}).build()
    assert hrefs(site.page("u/a"), "[rel=icon]") == ["../favicon.ico"]


def test_an_alias_with_no_ending_answers_as_a_folder_unless_there_is_one(site):
    site.write({"new.md": "---\naliases: [a/b, c, d.md]\n---\n", "c/index.md": "# Real"}).build()
    assert hrefs(site.page("a/b"), "a") == ["../new.html"]
    assert hrefs(site.page("a/b/index"), "a") == ["../../new.html"]
    assert words(site.page("c/index").h1) == "Real" and not (site.output / "d").exists()


def test_a_page_links_only_the_parts_of_the_style_that_it_uses(site):
    site.write({"a.md": "> [!NOTE]\n> Tabs and code.", "b.md": "Plain."}).build()
    assert hrefs(site.page("b"), "[rel=stylesheet]") == ["_chalkup/chalkup.css"]
    assert hrefs(site.page("a"), "[rel=stylesheet]") == [
        "_chalkup/parts/admonition.css",
        "_chalkup/chalkup.css",
    ]


def test_an_lfs_pointer_is_not_taken_for_its_file(site):
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 9\n"
    site.write({"a.md": "![a](a.png)\n\n```table\nrows: a.csv\n```", "b.md": f"```\n{pointer}```"})
    site.write(dict.fromkeys(["a.png", "a.csv", "c.md", "unused.png"], pointer))
    assert site.fail("--keep-going").count("error: this is a Git LFS pointer") == 3
    assert not (site.output / "a.png").exists()
