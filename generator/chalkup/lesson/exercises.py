"""The pass that names each exercise, for readers' progress and for the file of its variants."""

import re

from msgspec import msgpack

from chalkup.document.nodes import Choice, Exercise, Link, Node, Question
from chalkup.document.walk import find, rewrite
from chalkup.render.text import plain_text
from chalkup.source.aliases import former_sources
from chalkup.source.faults import Fault, Report
from chalkup.source.files import digest
from chalkup.source.patterns import regex

PRINTED_NUMBER = regex(r"([-−]?\d+(?:[., ]\d+)*…?) ?(%?)")
FROM_DECIMAL_COMMA = str.maketrans(",. ", ".,,")


def name_exercises(document: list[Node], path: str, aliases: list[str], report: Report) -> None:
    """Stored progress is under these names, so what they are made from must never change."""
    formers = [source for alias in aliases for source in former_sources(alias) if source != path]
    seen = set()
    for exercise in (found for found in find(document, Exercise) if found.name):
        if exercise.name in seen:
            hint = "if that is meant, give each its own `id`"
            report.add(Fault("this exercise is on the page twice", hint), exercise.span)
        seen.add(exercise.name)
        own, *earlier = (_short(f"{source} {exercise.name}", 10) for source in [path, *formers])
        numbers = "" if exercise.has_id else _short(_numbers(exercise), 4)
        exercise.identity, exercise.progress = own, ".".join([own, numbers, *earlier]).rstrip(".")


def name_variants(document: list[Node], path: str) -> None:
    """The page's file of variants has a name that changes with them."""
    changing = [found for found in find(document, Exercise) if found.others or found.following]
    name = digest(msgpack.encode([path, changing], enc_hook=lambda source: None))[:16]
    for position, exercise in enumerate(changing):
        exercise.stored_at = (name, position)


def _numbers(exercise: Exercise) -> str:
    """The digits of its question, less those of references, and its answer."""
    parts = exercise.children
    asked = rewrite(find(parts, Question), lambda node: [] if isinstance(node, Link) else None)
    chosen = [choice for choice in find(parts, Choice) if choice.is_right]
    right = sorted(_in_english_digits(plain_text([choice]), exercise) for choice in chosen)
    answer = [exercise.key.exact] if exercise.key else right
    return " ".join([re.sub(r"\D", "", plain_text(asked)), *answer])


def _in_english_digits(choice: str, exercise: Exercise) -> str:
    """So that a page keeps its readers' progress when its language changes how a number prints."""
    if exercise.decimal_mark != "," or not (number := PRINTED_NUMBER.fullmatch(choice)):
        return choice
    return number[1].translate(FROM_DECIMAL_COMMA) + number[2]


def _short(text: str, length: int) -> str:
    return digest(" ".join(text.split()).encode())[:length]
