"""The files of a new site or lesson. They are checked first, and nothing is overwritten."""

import json
import os
import tempfile
from pathlib import Path
from typing import NamedTuple

from chalkup.pipeline.build import Request, build
from chalkup.pipeline.workers import Workers
from chalkup.site.content import CONTENT, is_page
from chalkup.source import limits
from chalkup.source.faults import Diagnostic, Fault, Place, Refusal, Report, WrongUsage
from chalkup.source.files import nfc, read_bytes
from chalkup.source.names import title_from_name
from chalkup.starter.lesson import lesson_text
from chalkup.starter.places import is_in_content, lesson_place
from chalkup.starter.workflow import workflow_files

SETTINGS = """\
title = {title}
# url = "https://NAME.github.io/REPOSITORY/"
# repository = "https://github.com/NAME/REPOSITORY"
"""
HOME = "Each Markdown file in `content/` is a lesson, and each folder is a chapter.\n"
FIRST_LESSON = "mistake-costs.md"


class Outcome(NamedTuple):
    written: list[Path]
    faults: list[Diagnostic]  # in the data. With any, nothing is written
    account: str = ""  # of the columns taken
    note: str = ""  # on where the files went
    is_site: bool = False


def create(path: str, data: str | None, options: dict[str, str]) -> Outcome:
    """`options` are keys for the block that names the data."""
    alone, report = lesson_place(path), Report()
    lesson = alone or Path(path, CONTENT, FIRST_LESSON)
    try:
        files, account = _lesson_files(lesson, data, options, report)
    except Fault as fault:
        return Outcome([], report.diagnostics() or [fault.diagnostic(Place(data or path))])
    if data and (faults := _faults_in(files)):
        return Outcome([], faults)
    if alone:
        note = (
            "" if is_in_content(alone) else f"It is in no site until you move it to a {CONTENT}/."
        )
    else:
        workflow, note = workflow_files(Path(path))
        files |= _site_files(Path(path)) | workflow
    wanted = [file for file, contents in files.items() if not _may_stay(file, contents)]
    if taken := [str(file) for file in wanted if os.path.lexists(file)]:
        message = f"{', '.join(taken)} already {'exist' if taken[1:] else 'exists'}"
        raise Refusal(message, "nothing was written; choose another PATH")
    for file in wanted:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as opened:
            opened.write(files[file])
    return Outcome(wanted, [], account, note, is_site=not alone)


def _may_stay(file: Path, contents: bytes) -> bool:
    """The data may be in place already, and a repository may have its own ignore file."""
    if not file.is_file() or is_page(file.name):
        return False
    return file.name == ".gitignore" or file.read_bytes() == contents


def _lesson_files(
    lesson: Path, data: str | None, options: dict[str, str], report: Report
) -> tuple[dict[Path, bytes], str]:
    title = title_from_name(lesson.name)
    if data is None:
        return {lesson: lesson_text(title).encode()}, ""
    from chalkup.starter.survey import survey

    if not os.path.isfile(data):
        raise WrongUsage(f"there is no file {data}")
    name, contents = Path(data).name, read_bytes(data, limits.DATA_BYTES)
    found = survey(nfc(name), contents, options, report)
    text = lesson_text(title, found.data, found.key, found.template)
    return {lesson: text.encode(), lesson.with_name(name): contents}, found.account


def _faults_in(files: dict[Path, bytes]) -> list[Diagnostic]:
    with tempfile.TemporaryDirectory(prefix="chalkup-") as scratch, Workers() as workers:
        Path(scratch, CONTENT).mkdir()
        for file, contents in files.items():
            Path(scratch, CONTENT, file.name).write_bytes(contents)
        return build(Request(scratch), workers).diagnostics


def _site_files(site: Path) -> dict[Path, bytes]:
    title = json.dumps(title_from_name(site.resolve().name), ensure_ascii=False)
    return {
        site / "chalkup.toml": SETTINGS.format(title=title).encode(),
        site / CONTENT / "index.md": HOME.encode(),
        site / ".gitignore": b"/build/\n",
    }
