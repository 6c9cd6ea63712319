"""What follows a field's `=`: texts, numbers and the names of `@string`s, joined by `#`."""

from collections.abc import Iterator
from typing import NamedTuple

from chalkup.source.faults import Fault
from chalkup.source.patterns import regex

BARE = regex(r'[^\s#{}"=]+')
DELIMITER = regex(r'(?<!\\)[{}"]')
JOINT = regex(r"\s*#\s*")
END = regex(r"\s*(%.*)?")


class Part(NamedTuple):
    text: str
    is_name: bool = False


def parts_of(value: str) -> Iterator[Part]:
    position = 0
    while value:
        if bare := BARE.match(value, position):
            yield Part(bare[0], not bare[0][0].isdigit())
            end = bare.end()
        else:
            end = _end_of_text(value, position)
            yield Part(value[position + 1 : end - 1])
        if END.fullmatch(value, end):
            return
        if not (joint := JOINT.match(value, end)):
            raise _runs_on()
        position = joint.end()


def _end_of_text(value: str, start: int) -> int:
    closing, depth = {"{": "}", '"': '"'}.get(value[start : start + 1]), 0
    for mark in DELIMITER.finditer(value, start + 1):
        if mark[0] == closing and not depth:
            return mark.end()
        depth += (mark[0] == "{") - (mark[0] == "}")
    raise _runs_on()


def _runs_on() -> Fault:
    return Fault("this field runs on past its value", "put the value in braces, then a comma")
