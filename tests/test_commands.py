"""`new`, `export`, `publish` and `serve`, as far as they need no browser."""

import http.client
import re
import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from support import CHALKUP, FIRST_LESSON, REPOSITORY, TOY, block, grid, serving, snapshot, wait_for

EXERCISE = block(
    "exercise", "ask: Q?", "answer: 4321", "hint: HINT", "solution: SOLVED [k](key.txt)"
)
EXERCISE += block("exercise", "ask: R?", "choices: [a, {text: b, feedback: FEEDBACK}]", "answer: a")


def test_a_new_site_builds_at_once_and_is_never_overwritten(site):
    site.run("new", "my course")
    site.run("check", "my course")
    workflow = (site.root / "my course/.github/workflows/pages.yml").read_text("utf-8")
    assert (site.root / "my course" / re.search(r"pip install (\S+)", workflow)[1]).is_file()
    before = snapshot(site.root)
    assert "already exist" in site.run("new", "my course", status=1)
    assert snapshot(site.root) == before


def test_the_repositorys_workflow_is_the_one_that_new_writes():
    template = (REPOSITORY / "generator/chalkup/starter/files/pages.yml").read_text("utf-8")
    own = (REPOSITORY / ".github/workflows/pages.yml").read_text("utf-8")
    assert own == template.replace("@@source@@", ".").replace("[main, master]", "[main]")


@pytest.mark.parametrize(
    ("data", "options", "totals"),
    [
        ("Threshold;FP;FN\n0,5;1;2\n", [], ["6"]),
        ("Model,False Positives,False Negatives\nA's,1,2\nb,0,6\n", [], ["6", "6"]),
        (
            "score,label\n" + "".join(f"{n},{int(n > 9)}\n" for n in range(20)),
            [],
            "8 6 4 2 0 8 16 24 32".split(),
        ),
        ("id,p,kind\n1,0.9,spam\n2,0.2,ham\n3,0.5,ham\n", ["--positive", "spam"], ["0", "4", "8"]),
    ],
)
def test_a_new_lesson_from_a_file(site, data, options, totals):
    site.write({"../my data.csv": data}).run(
        "new", "content/lesson.md", "--from", "my data.csv", *options
    )
    site.build("--strict")
    assert len(site.article().select("section.step")) == 4
    assert [row[-2] for row in grid(site.article())[1:]] == totals


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("threshold,fp,fn\n1,,2\n", "d.csv:2:3"),
        ("score,label\n1,a\n2,b\n", "--positive"),
        ("a,b\nx,y\n", "not clear"),
    ],
)
def test_new_writes_nothing_from_a_faulty_file(site, data, message):
    assert message in site.write({"../d.csv": data}).run(
        "new", "fresh", "--from", "d.csv", status=1
    )
    assert not (site.root / "fresh").exists()


def test_one_html_file_stands_alone_with_only_its_fonts(course, tmp_path):
    course.run("export", "html", "-o", tmp_path / "a.html", "--page", f"content/{FIRST_LESSON}.md")
    html = (tmp_path / "a.html").read_text("utf-8")
    assert re.findall(r"@font-face\{font-family:\"?(\w+)", html) == ["KaTeX_Main", "KaTeX_Math"]
    page = BeautifulSoup(html, "html.parser")
    assert len(page.select("main article")) == 1
    assert all(
        node.get("href", "").startswith(("#", "data:")) for node in page.select("[href], [src]")
    )


def test_a_course_in_one_file_keeps_its_ids_and_links_apart(site):
    page = "# T\n## Same\n[a](#same) [b](b.md#same) [c](d.csv) ![e](d.csv) x[^1]\n\n[^1]: n"
    site.write({"a.md": page, "b.md": page, "d.csv": "1"}).run("export", "html", "-o", "all.html")
    book = BeautifulSoup((site.root / "all.html").read_bytes(), "html.parser")
    ids = [node["id"] for node in book.select("[id]")]
    assert len(ids) == len(set(ids))
    assert {link["href"][1:] for link in book.select("a[href^='#']")} <= set(ids)
    assert [link["href"] for link in book.select("article")[1].select("p > a")[:2]] == [
        "#p2-same",
        "#p3-same",
    ]
    assert book.select_one("a[download='d.csv']")["href"] == book.img["src"]


def test_a_zip_is_the_site(course, tmp_path):
    course.run("export", "zip", "-o", tmp_path / "a.zip")
    course.run("export", "zip", "-o", tmp_path / "a.zip")  # an earlier export is replaced
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert files == {
        name: data for name, data in snapshot(course.output).items() if ".chalkup" not in name
    }


def test_each_figure_is_an_svg_that_stands_alone(site):
    keys = "title: $F_1$ & <b>", "notes: [A note.]", "id: named", "highlight: costs"
    site.write({"u/a.md": TOY + block("cost-lines toy", *keys)}).run("export", "svg", "-o", "out")
    assert sorted(path.name for path in site.root.glob("out/u/*")) == ["a-1.svg", "a-named.svg"]
    text = (site.root / "out/u/a-named.svg").read_text("utf-8")
    lines = [
        node.text for node in ElementTree.fromstring(text).iter("{http://www.w3.org/2000/svg}text")
    ]
    assert {"F₁ & <b>", "A note.", "threshold 3"} <= set(lines)
    assert "var(" not in text


def test_a_handout_holds_no_answers(site):
    site.write({"a.md": EXERCISE, "key.txt": "KEYFILE"})
    secrets = (b"4321", b"HINT", b"SOLVED", b"FEEDBACK", b"KEYFILE", b" data-right")
    for flags, expected in (([], True), (["--handout"], False), ([], True)):
        site.run("export", "zip", "-o", "a.zip", *flags)
        with zipfile.ZipFile(site.root / "a.zip") as archive:
            everything = b"".join(
                archive.read(name) for name in archive.namelist() if "katex" not in name
            )
        assert [secret in everything for secret in secrets] == [expected] * len(secrets)
        assert b"Q?" in everything


def test_export_overwrites_nothing_else_and_says_when_there_is_no_browser(site):
    site.write({"a.md": "", "../mine.html": "mine"})
    assert "did not write it" in site.run("export", "html", "-o", "mine.html", status=1)
    assert "cannot write to" in site.run("export", "html", "-o", "content/a.html", status=2)
    assert "needs Chromium" in site.run("export", "pdf", "-o", "a.pdf", status=1, env={"PATH": ""})


def test_a_pdf(site, chromium):
    site.write({"a.md": "# A\n$x$\n\n" + TOY, "b.md": "# B"}).run("export", "pdf", "-o", "a.pdf")
    data = (site.root / "a.pdf").read_bytes()
    assert data.startswith(b"%PDF") and b"KaTeX_Math" in data
    assert len(re.findall(rb"/Type /Page\b", data)) == 3


def git(folder, *arguments):
    done = subprocess.run(
        ["git", *map(str, arguments)], cwd=folder, capture_output=True, text=True, check=True
    )
    return done.stdout.strip()


@pytest.fixture
def remote(site, tmp_path, monkeypatch):
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.org")
    git(tmp_path, "init", "--bare", "remote.git")
    git(site.root, "init")
    git(site.root, "remote", "add", "origin", tmp_path / "remote.git")
    return tmp_path / "remote.git"


def test_publish_keeps_history_and_cname_and_leaves_the_checkout_alone(site, remote, tmp_path):
    site.write(
        {
            "a.md": "",
            "old.md": "",
            "d.md": "---\ndraft: true\n---\n",
            "../.gitignore": "*.html\nbuild",
        }
    )
    site.build("--drafts")
    git(site.root, "add", "content/a.md")
    before = git(site.root, "status", "--porcelain"), (site.root / ".git/index").read_bytes()
    site.run("publish")
    git(tmp_path, "clone", "--branch", "gh-pages", remote, "other")
    (tmp_path / "other/CNAME").write_text("course.example.org\n")
    for command in ("add CNAME", "commit -m Domain", "push"):
        git(tmp_path / "other", *command.split())
    assert (
        git(site.root, "status", "--porcelain"),
        (site.root / ".git/index").read_bytes(),
    ) == before

    (site.content / "old.md").unlink()
    assert "The site is at https://course.example.org/" in site.run("publish")
    assert "Already up to date" in site.run("publish")
    assert "Nothing was published" in site.write({"a.md": "{{ oops }}"}).run("publish", status=1)
    assert git(remote, "rev-list", "--count", "gh-pages") == "3"
    published = git(remote, "ls-tree", "--name-only", "gh-pages").split()
    assert published == [".nojekyll", "404.html", "CNAME", "_chalkup", "a.html", "index.html"]


def test_publish_explains_what_stops_it(site, remote):
    assert "did you mean `origin`" in site.run("publish", "--remote", "orign", status=2)
    shutil.rmtree(remote)
    assert "nothing was published" in site.run("publish", status=1)


def fetch(port, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def test_serve_shows_only_the_site(site):
    site.write({"u/é.md": "hello", "grades.csv": "secret"})
    with serving(site) as port:
        assert "hello" in fetch(port, "/u/%C3%A9.html")[1]
        assert (fetch(port, "/u")[0], fetch(port, "/u/")[0]) == (302, 200)
        for path in (
            "/grades.csv",
            "/../content/grades.csv",
            "/%2e%2e/",
            "/.chalkup-files.json",
            "/%00",
        ):
            assert fetch(port, path)[0] == 404
        assert fetch(port, "/", Host="example.org")[0] == 403
        assert f"port {port} is in use" in site.run("serve", "--port", port, status=1)
    assert not site.output.exists()


def test_serve_does_not_chase_its_own_log(site):
    site.write({"a.md": "first"})
    with open(site.root / "serve.log", "w") as log:
        server = subprocess.Popen([CHALKUP, "serve", "--port", "0"], cwd=site.root, stdout=log)
    try:
        wait_for(lambda: "Serving" in (site.root / "serve.log").read_text())
        site.write({".a.md.swp": "second"})
        (site.content / ".a.md.swp").replace(site.content / "a.md")
        port = int(re.search(r":(\d+)/", (site.root / "serve.log").read_text())[1])
        wait_for(lambda: "second" in fetch(port, "/a.html")[1])
        site.run("check")  # a pause in which a loop would show
    finally:
        server.terminate()
        server.wait()
    assert (site.root / "serve.log").read_text().count("Built") == 2


def test_serve_follows_every_kind_of_save(site):
    site.write({"a.md": "```table\nrows: ../data/d.csv\n```", "../data/d.csv": "k,v\nfirst,1"})
    with serving(site) as port:

        def shows(text):
            return wait_for(lambda: text in fetch(port, "/a.html")[1])

        site.write({"../data/d.csv": "k,v\nsecond,1"})
        assert shows("second")
        site.write({"../chalkup.toml": "title = 'Third'"})
        assert shows("Third")
        site.write({"../themes/default/article.html": "Fourth {{ page.content }}"})
        assert shows("Fourth")
        for number in range(30):  # by rename, and faster than the builds
            site.write({".a.md.swp": f"save {number}."})
            (site.content / ".a.md.swp").replace(site.content / "a.md")
        assert shows("save 29.")
