"""What the launcher knows of the course: where a student can be, and what there is to do."""

from typing import NamedTuple
from urllib.parse import quote

from chalkup.document.nodes import Exercise
from chalkup.source.files import digest

LOCATION_LENGTH = 255  # of cmi.core.lesson_location


class Task(NamedTuple):
    """An exercise to solve or, in a course without any, a page to open. See record.js."""

    name: str
    marks: float
    position: int  # 48 bits, of which the first 20 are the same throughout a page
    prints: list[int]  # 48 bits each: its fingerprint, then those under the page's aliases


def exercise_task(exercise: Exercise, page: str) -> Task:
    own, numbers, *former = f"{exercise.progress}.".split(".")
    prints = [_bits(f"{name}.{numbers}", 48) for name in (own, *former) if name]
    return Task(exercise.progress, exercise.marks, _position(page, own), prints)


def reading_task(page: str) -> Task:
    return Task(page, 1, _position(page, page), [_bits(page, 48)])


def location_of(page: str) -> str:
    """Its address, which a teacher can read in the LMS's reports, unless that is too long."""
    address = quote(page)
    return address if len(address) <= LOCATION_LENGTH else digest(page.encode())


def _position(page: str, name: str) -> int:
    return _bits(page, 20) << 28 | _bits(name, 28)


def _bits(text: str, count: int) -> int:
    return int(digest(text.encode())[: count // 4], 16)
