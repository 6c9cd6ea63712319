"""SCORM packages in Chromium, with scorm-again as the LMS."""

import io
import json
import random
import shutil
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from chalkup.document.nodes import Exercise
from chalkup.export.scorm.course import exercise_task
from chalkup.source import limits
from support import REPOSITORY, block, snapshot

RUNTIME = REPOSITORY / ".ci/node_modules/scorm-again/dist/scorm12.js"
CP, ADL = (
    "{http://www.imsproject.org/xsd/imscp_rootv1p1p2}",
    "{http://www.adlnet.org/xsd/adlcp_rootv1p2}",
)
PLAYER = """<!doctype html><script src="scorm12.js"></script><script>
window.API = new Scorm12API({logLevel: 5});
API.loadFromJSON({cmi: %s});
window.calls = [], window.errors = [];
for (const name of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
  const real = API[name].bind(API);
  API[name] = (...given) => {
    const result = name == "LMSCommit" && window.isDown ? "false" : real(...given);
    calls.push(name);
    if (name == "LMSSetValue") (window.written ??= {})[given[0]] = given[1];
    if (API.LMSGetLastError() != "0") errors.push([name, ...given]);
    return result;
  };
}
</script><iframe name="sco" src="package/%s" style="width: 1200px; height: 680px"></iframe>"""
SLIDER = "---\nlet: {n: 2}\n---\n# Two\n\n## Try\n\nTwice is {{ 2 * n }}.\n\n" + block(
    "explore", "n: {from: 1, to: 5}"
)


def exercise(number, *more):
    return block("exercise", f"ask: What is {number} + 0?", f"answer: {number}", *more)


COURSE = {
    "index.md": "# Sums & more < less\n",
    "1-one.md": "# One\n\n[Out](https://example.org)\n\n" + exercise(1) + exercise(2, "marks: 3"),
    "2-zwölf #2.md": SLIDER + "## Do\n\n" + exercise(12, "marks: 4"),
    "3-later.md": "---\nsolutions: false\n---\n# Later\n\n" + exercise(99),
}


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()


class Lms:
    """All its students use one browser."""

    def __init__(self, site, folder, address, tab):
        self.site, self.folder, self.address, self.tab = site, folder, address, tab

    def upload(self, files, *options):
        self.site.write(files).run("export", "scorm", "-o", self.folder / "course.zip", *options)
        shutil.rmtree(self.folder / "package", ignore_errors=True)
        zipfile.ZipFile(self.folder / "course.zip").extractall(self.folder / "package")
        manifest = ElementTree.parse(self.folder / "package/imsmanifest.xml")
        self.launcher = manifest.find(f".//{CP}resource").get("href")

    def launch(self, record=None):
        (self.folder / "player.html").write_text(PLAYER % (json.dumps(record or {}), self.launcher))
        self.tab.goto(f"{self.address}/player.html")
        self.sco = self.tab.frame("sco")
        self.page = self.sco.frame_locator("iframe")
        self.page.locator("h1").first.wait_for()
        self.sco.child_frames[0].wait_for_load_state()

    def go(self, title):
        with self.sco.child_frames[0].expect_navigation():
            self.page.locator("a:visible", has_text=title).first.click()

    def answer(self, number, typed=None):
        box = self.page.locator(".exercise", has_text=f"is {number} +").locator("input")
        box.fill(str(typed or number))
        box.press("Enter")

    def solved(self):
        forms = self.page.locator(".exercise", has_text="solved this before")
        return [int(text.split()[2]) for text in forms.locator(".ask").all_inner_texts()]

    def value(self, name):
        return self.tab.evaluate(f"API.cmi.{name}")

    def leave(self):
        self.sco.goto("about:blank")
        calls = self.tab.evaluate("calls")
        assert calls.count("LMSInitialize") == calls.count("LMSFinish") == 1
        assert calls[-1] == "LMSFinish" and self.tab.evaluate("errors") == []
        core = {name: self.value(f"core.{name}") for name in ("lesson_location", "lesson_status")}
        core["score"] = {"raw": self.value("core.score.raw")}
        return {"suspend_data": self.value("suspend_data"), "core": core}


@pytest.fixture
def lms(site, tmp_path, open_tab):
    if not RUNTIME.exists():
        pytest.skip("these tests need scorm-again: run `npm --prefix .ci install`")
    (folder := tmp_path / "lms").mkdir()
    shutil.copy(RUNTIME, folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield Lms(site, folder, f"http://127.0.0.1:{server.server_port}", open_tab("about:blank"))
        server.shutdown()


def test_the_manifest_lists_every_file_and_the_bytes_repeat(site, tmp_path):
    site.write(COURSE).run("export", "scorm", "-o", path := tmp_path / "course.zip")
    first = path.read_bytes()
    shutil.rmtree(site.root / ".chalkup")
    site.run("export", "scorm", "-o", path, "-j", 1)
    assert path.read_bytes() == first
    package = zipfile.ZipFile(io.BytesIO(first))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    listed = {unquote(file.get("href")) for file in manifest.iter(f"{CP}file")}
    assert listed == set(package.namelist()) - {"imsmanifest.xml"}
    (resource,), (item,) = manifest.iter(f"{CP}resource"), manifest.iter(f"{CP}item")
    assert resource.get(f"{ADL}scormtype") == "sco" and resource.get("href") in listed
    assert item.get("identifierref") == resource.get("identifier")
    assert item.findtext(f"{CP}title") == "Sums & more < less"
    site.build()
    assert not [name for name, data in snapshot(site.output).items() if b"scormSession" in data]


def test_one_session_scores_by_marks_across_pages_and_resumes(lms):
    lms.upload(COURSE)
    lms.launch()
    assert (lms.value("core.lesson_status"), lms.value("core.score.raw")) == ("incomplete", "")
    lms.go("One")
    lms.answer(1, typed=5)
    lms.answer(2)
    assert lms.value("core.score.raw") == "37.5"
    lms.go("Two")
    lms.page.locator("[type=range]").fill("5")
    lms.page.get_by_text("Twice is 10.").wait_for()
    lms.answer(12)
    record = lms.leave()
    assert record["core"]["score"]["raw"] == "87.5"
    assert record["core"]["lesson_status"] == "incomplete"
    assert lms.tab.evaluate("written['cmi.core.exit']") == "suspend"

    lms.launch(record)
    assert lms.solved() == [12]
    lms.go("One")
    assert lms.solved() == [2]
    lms.answer(1)
    record = lms.leave()
    assert (record["core"]["score"]["raw"], record["core"]["lesson_status"]) == ("100", "completed")


def test_the_next_student_at_the_computer_starts_afresh(lms):
    lms.upload(COURSE)
    lms.launch()
    lms.go("One")
    lms.answer(1)
    lms.leave()
    assert lms.tab.evaluate("localStorage.length + sessionStorage.length") == 0
    lms.launch()
    lms.go("One")
    assert lms.solved() == [] and lms.value("core.score.raw") == ""


def test_a_rebuilt_package_credits_only_what_was_solved(lms):
    lms.upload({"a.md": "# One\n\n" + exercise(1) + exercise(2) + exercise(3)})
    lms.launch()
    lms.go("One")
    lms.answer(1)
    lms.answer(2)
    record = lms.leave()
    (lms.site.content / "a.md").unlink()
    moved = "---\naliases: [a.md]\n---\n# One\n\n" + "".join(map(exercise, (7, 3, 2, 8)))
    lms.upload({"b.md": moved})
    lms.launch(record)
    assert lms.solved() == [2]
    assert lms.value("core.score.raw") == "66.67"
    lms.answer(7)
    assert lms.value("core.score.raw") == "50"


def test_one_page_is_a_package_of_its_own(lms):
    lms.upload(COURSE, "--page", "2-zwölf #2.md")
    lms.launch()
    lms.page.locator("[type=range]").fill("4")
    lms.page.get_by_text("Twice is 8.").wait_for()
    lms.answer(12)
    record = lms.leave()
    assert (record["core"]["score"]["raw"], record["core"]["lesson_status"]) == ("100", "completed")
    lms.launch(record)
    assert lms.solved() == [12]


def test_a_course_without_exercises_is_completed_by_reading_even_at_a_long_address(lms):
    lms.upload({"index.md": "# Home\n", f"{'課' * 40}.md": "# Long\n"})
    lms.launch()
    assert lms.value("core.lesson_status") == "incomplete"
    lms.go("Long")
    record = lms.leave()
    assert (record["core"]["score"]["raw"], record["core"]["lesson_status"]) == ("", "completed")
    lms.launch(record)
    assert lms.page.locator("h1").inner_text() == "Long"


def test_a_student_is_told_when_nothing_is_recorded(lms):
    lms.upload(COURSE)
    lms.launch()
    lms.go("One")
    warning = lms.sco.locator("[role=alert]")
    lms.tab.evaluate("isDown = true")
    lms.answer(1)
    assert warning.is_visible()
    lms.tab.evaluate("isDown = false")
    lms.answer(2)
    assert not warning.is_visible() and lms.value("core.score.raw") == "50"
    lms.tab.goto(f"{lms.address}/package/{lms.launcher}")
    assert lms.tab.locator("[role=alert]").is_visible()
    lms.tab.goto(f"{lms.address}/package/index.html")
    assert "not recorded" in lms.tab.locator("[role=alert]").inner_text()


def test_a_review_changes_nothing(lms):
    lms.upload(COURSE)
    lms.launch({"core": {"lesson_mode": "review"}})
    lms.go("One")
    lms.answer(1)
    assert "LMSSetValue" not in lms.tab.evaluate("calls")


def tasks_for(numbers, per_page):
    def task(number):
        name = f"{int(number)}.{number}".replace(".5", "x")  # a half is a change of numbers
        return exercise_task(Exercise([], None, "", progress=name), f"{number // per_page:.0f}")

    return [task(number)._asdict() for number in numbers]


@pytest.mark.parametrize(
    ("count", "per_page", "share", "least_kept"),
    [
        (450, 5, 1, 1),
        (3000, 3, 0.1, 1),
        (3000, 3, 0.7, 0.9),
        (3000, 3000, 0.7, 0.9),
        (limits.SCORM_TASKS, 20, 0.5, 0.5),
    ],
)
def test_a_record_fits_and_never_credits_another_exercise(
    open_tab, count, per_page, share, least_kept
):
    tab, chance = open_tab("about:blank"), random.Random(count)
    tab.add_script_tag(path=REPOSITORY / "generator/chalkup/export/scorm/record.js")

    def call(function, *arguments):
        return tab.evaluate(f"text => ({function})(...JSON.parse(text))", json.dumps(arguments))

    def read(tasks, record):
        return set(call("(tasks, record) => [...scormRecord.read(tasks, record)]", tasks, record))

    tasks = tasks_for(range(count), per_page)
    done = {task["name"] for task in tasks if chance.random() < share}
    record = call("(tasks, done) => scormRecord.write(tasks, new Set(done))", tasks, list(done))
    assert len(record) <= 4096 and read(tasks, record) == done
    for end in chance.sample(range(len(record)), 3):
        assert read(tasks, record[:end]) <= done

    numbers = [0.5, *range(2, count), count + 1]  # one changed, one removed and one added
    chance.shuffle(numbers)
    rebuilt = tasks_for(numbers, per_page)
    still_there, credited = done & {task["name"] for task in rebuilt}, read(rebuilt, record)
    assert credited <= still_there and len(credited) >= least_kept * len(still_there)
