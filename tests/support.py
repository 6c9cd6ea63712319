"""Two ways in: `Site` runs the real command, and `lesson` compiles one page in this process."""

import copy
import http.client
import os
import re
import subprocess
import sys
import tempfile
import time
import tomllib
import zlib
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from struct import pack

from bs4 import BeautifulSoup

from chalkup.language.words import Words
from chalkup.lesson.compiler import compile_page
from chalkup.lesson.page import Options
from chalkup.site.content import Folder
from chalkup.site.frame import Frame
from chalkup.site.plan import Plan
from chalkup.site.renderer import Renderer, destination
from chalkup.site.settings import Settings
from chalkup.site.theme import load_theme
from chalkup.source.faults import Report
from chalkup.source.files import SiteFiles

REPOSITORY = Path(__file__).resolve().parent.parent
CHALKUP = str(Path(sys.executable).with_name("chalkup"))
WORDS = Words(tomllib.loads((REPOSITORY / "themes/default/words.toml").read_text("utf-8")))
PATH = "content/lesson.md"
FIRST_LESSON = "evaluation-metrics/08-mistake-costs"
TOY = """\
```cost-table toy
costs: {fp: 4, fn: 1}
positives: 3
negatives: 2
rows:
  - {threshold: 5, fp: 0, fn: 2}
  - {threshold: 3, fp: 1, fn: 1}
  - {threshold: 1, fp: 2, fn: 0}
```

"""


def write_files(folder, files):
    for name, data in files.items():
        (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())


def snapshot(folder):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def words(node):
    return " ".join(node.get_text().split())


def prose(node):
    """The visible text, less formulas and figures."""
    node = copy.copy(node)
    for part in node.select(".katex, figure"):
        part.extract()
    return words(node)


def grid(node):
    cells = "[role=columnheader], [role=rowheader], [role=cell]"
    rows = node.select_one("svg[role=table]").select("[role=row]")
    return [[words(cell) for cell in row.select(cells)] for row in rows]


def large_tables():
    """A drawn table of 70 rows, a drawn one of 17 columns, and a Markdown one of 19."""
    rows = (f"  - {{name: row{n}, mass: {n * 37}}}" for n in range(70))
    months = {f"month_{n}": 70_001 + n for n in range(16)}
    wide = (f"  - {{'name': 'original {n}', {str(months)[1:]}" for n in range(3))
    cells = ["name", *(f"{80_001 + n}.25" for n in range(18))]
    return (
        f"## Long\n{block('table a', 'rows:', *rows)}"
        f"## Wide\n{block('table b', 'highlight: {columns: [month_12]}', 'rows:', *wide)}"
        f"## Typed\n{'|head' * 19}|\n{'|-' * 19}|\n|{'|'.join(cells)}|\n\n"
    )


def git(folder, *arguments):
    done = subprocess.run(
        ["git", *map(str, arguments)], cwd=folder, capture_output=True, text=True, check=True
    )
    return done.stdout.strip()


def wait_for(condition):
    for _ in range(6000):
        if result := condition():
            return result
        time.sleep(0.01)
    raise AssertionError("this never happened")


class Site:
    def __init__(self, root):
        self.root, self.content, self.output = root, root / "content", root / "build"
        self.content.mkdir(parents=True)

    def write(self, files):
        """Paths are from content/, so `../chalkup.toml` is the settings."""
        write_files(self.content, files)
        return self

    def start(self, *arguments, env=None, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        command = [CHALKUP, *map(str, arguments)]
        return subprocess.Popen(
            command, cwd=self.root, env=os.environ | (env or {}), **pipes, **options
        )

    def run(self, *arguments, status=0, **options):
        process = self.start(*arguments, **options)
        out, err = process.communicate(timeout=300)
        assert "Traceback" not in err, err
        assert process.returncode == status, err
        return out + err

    def build(self, *arguments, **options):
        return self.run("build", *arguments, **options)

    def fail(self, *arguments, **options):
        return self.build(*arguments, status=1, **options)

    def page(self, name="lesson"):
        return BeautifulSoup((self.output / f"{name}.html").read_bytes(), "html.parser")

    def article(self, name="lesson"):
        return self.page(name).select_one("main article")


@cache
def default_theme():
    return load_theme("default", SiteFiles(REPOSITORY), dict, Report())


class Lesson:
    """One page, compiled and rendered with its links as the site would."""

    def __init__(self, source, files=None, **options):
        with tempfile.TemporaryDirectory() as root:
            write_files(Path(root, "content"), {"lesson.md": source, **(files or {})})
            site, data = SiteFiles(root), Path(root, PATH).read_bytes()
            page = compile_page(PATH, data, site, Options(WORDS, **options))
            self.outline, self.body = page.outline, page.body
            settings, content = Settings(), Folder(site, "content", Report())
            plan = Plan(content, {PATH: ("", page.outline)}, settings, default_theme(), True)
        self.faults = sorted(plan.diagnostics)
        self._recipe = plan.files.get("lesson.html")

    @cached_property
    def view(self):
        frame = Frame.of("", Settings(), default_theme(), has_icon=False)
        return Renderer(frame, None).page(self._recipe, self.body, destination)

    @property
    def html(self):
        return str(self.view.content)

    @property
    def soup(self):
        return BeautifulSoup(self.html, "html.parser")

    @property
    def text(self):
        return prose(self.soup)

    @property
    def tex(self):
        return [words(node) for node in self.soup.select("annotation")]

    def texts(self, selector):
        return [words(node) for node in self.soup.select(selector)]


def lesson(source, files=None, **options):
    """A page that must compile without even a warning."""
    compiled = Lesson(source, files, **options)
    assert not compiled.faults, "\n".join(map(str, compiled.faults))
    return compiled


def fault(source, files=None, **options):
    """A page's one fault, as it is printed."""
    faults = Lesson(source, files, **options).faults
    assert len(faults) == 1, "\n".join(map(str, faults))
    return str(faults[0])


def block(opening, *lines):
    return "\n".join([f"```{opening}", *lines, "```\n\n"])


def picture(width, height, opacity=255):
    """A grey PNG."""

    def chunk(kind, data):
        return pack(">I", len(data)) + kind + data + pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", pack(">IIBBBBB", width, height, 8, 4, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress((b"\0" + bytes([128, opacity]) * width) * height))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


@contextmanager
def serving(site):
    """Runs `chalkup serve`, and gives its port."""
    process = site.start("serve", "--port", 0)
    try:
        line = next(
            line for line in process.stdout if line.startswith("Serving at http://127.0.0.1:")
        )
        yield int(re.search(r":(\d+)/", line)[1])
    finally:
        process.terminate()
        errors = process.communicate()[1]
    assert "Traceback" not in errors, errors
    assert process.returncode == 0 or os.name == "nt", errors  # which has no gentle way to stop it


def axe_violations(tab):
    from axe_playwright_python.sync_playwright import Axe

    violations = Axe().run(tab).response["violations"]
    return [(found["id"], node["html"][:200]) for found in violations for node in found["nodes"]]


def doubled(fatal, batch):
    """Work for a worker process, which must be able to import it."""
    return [os.abort() if item == fatal else 2 * item for item in batch]


def fetch(port, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read().decode()
