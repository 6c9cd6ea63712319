import re
import shutil
import subprocess

import pytest

from chalkup.preview.server import PreviewServer
from support import CHALKUP, fetch, serving, wait_for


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


def test_the_server_reports_its_own_failures_but_not_a_browser_hanging_up(tmp_path, capsys):
    with PreviewServer("127.0.0.1", 0, str(tmp_path)) as server:
        for error in (BrokenPipeError("hung up"), KeyError("a bug")):
            try:
                raise error
            except Exception:
                server.handle_error(None, ("127.0.0.1", 0))
    said = capsys.readouterr().err
    assert "KeyError: 'a bug'" in said and "BrokenPipeError: hung up" not in said


@pytest.mark.posix
def test_serve_follows_a_folder_that_is_made_anew(site):
    with serving(site.write({"a.md": "first"})) as port:
        for text in ("second", "third"):
            shutil.rmtree(site.root, ignore_errors=True)
            site.write({"a.md": text})
            assert wait_for(lambda text=text: text in fetch(port, "/a.html")[1])
