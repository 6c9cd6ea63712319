"""A site's exercises, gathered for a quiz. Each format then writes one variant at a time."""

from collections.abc import Callable
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from chalkup.document.nodes import Answer, Choice, Element, Exercise, Figure, Node, Question
from chalkup.document.walk import find
from chalkup.export.job import Job
from chalkup.export.lms.content import Content, Dialect
from chalkup.render.forms import instruction
from chalkup.render.text import plain_text
from chalkup.site.recipes import PageRecipe
from chalkup.source import limits
from chalkup.source.faults import Diagnostic, Fault, Place, Refusal, Severity
from chalkup.source.files import SiteFiles, decode, digest, read_bytes

NAME_LENGTH = 60
Written = TypeVar("Written")


class Item:
    """One variant, whose parts become HTML when a format asks for them."""

    def __init__(self, variant: Exercise, title: str, identity: str, content: Content) -> None:
        self.variant, self.title, self.identity, self.content = variant, title, identity, content
        content.turn_to(variant)

    def question(self) -> list[Node]:
        """It says how to answer, as Moodle reads 1,500 as 1.5, and names the unit."""
        variant, words = self.variant, self.content.words
        nodes = [node for part in self._parts(Question) for node in part.children]
        nodes += self._parts(Figure)
        lines = [
            instruction(variant, words),
            words("how_ungrouped")
            if variant.key and abs(Fraction(variant.key.exact)) >= 1000
            else "",
            variant.unit and f"{words('your_answer')} ({variant.unit}){words('colon').rstrip()}",
        ]
        return [*nodes, *(Element([line], "p") for line in lines if line)]

    def choices(self) -> list[tuple[Choice, list[Node]]]:
        """Each with its feedback."""
        found: list[tuple[Choice, list[Node]]] = []
        for part in self.variant.children:
            if isinstance(part, Choice):
                found.append((part, []))
            elif isinstance(part, Answer) and part.role == "feedback":
                found[-1][1].extend(part.children)
        return found

    def answers(self, role: str) -> list[list[Node]]:
        return [part.children for part in self._parts(Answer) if part.role == role]

    def answer(self, role: str) -> list[Node]:
        return [node for nodes in self.answers(role) for node in nodes]

    def doubt(self, message: str, hint: str) -> None:
        self.content.doubts.append(Fault(message, hint))

    def _parts(self, kind: type[Written]) -> list[Written]:
        return [part for part in self.variant.children if isinstance(part, kind)]


class Group(NamedTuple, Generic[Written]):
    """An exercise."""

    title: str
    identity: str
    marks: float
    variants: list[Written]


class Quiz(NamedTuple, Generic[Written]):
    """A lesson. `path` is the titles down to its own, and no other lesson has the same."""

    path: list[str]
    identity: str
    groups: list[Group[Written]]


def quizzes(job: Job, dialect: Dialect, write: Callable[[Item], Written]) -> list[Quiz[Written]]:
    found: dict[tuple[str, ...], Quiz[Written]] = {}
    for recipe in job.pages.values():
        body = job.site.maker.pages.body(recipe.body)
        if not (exercises := find(body.content, Exercise)):
            continue
        path = [
            job.site.plan.title,
            *(crumb.title for crumb in recipe.nav.crumbs if crumb.href != "index.html"),
            recipe.link.title,
        ]
        if tuple(path) in found:
            path[-1] += f" ({recipe.body.source})"
        content = Content(job.site, recipe, body, dialect)
        groups = []
        for number, exercise in enumerate(exercises, 1):
            title = f"{_numbered(number, len(exercises))} {_name(exercise, recipe)}".strip()
            identity = _identity(path[0], exercise.identity)
            variants = _variants(job, exercise, title, identity, content, write)
            groups.append(Group(title, identity, exercise.marks, variants))
        found[tuple(path)] = Quiz(path, _identity(path[0], recipe.body.source), groups)
    if not found:
        raise Refusal("there are no exercises to export")
    job.outcome.pages = len(found)
    return list(found.values())


def _variants(
    job: Job,
    exercise: Exercise,
    title: str,
    identity: str,
    content: Content,
    write: Callable[[Item], Written],
) -> list[Written]:
    """An error names its draw. Each kind of warning is given once."""
    written, variants = [], exercise.variants
    content.draw_ahead(variants, job.workers)
    for number, variant in enumerate(variants, 1):
        name = f"{title} ({_numbered(number, len(variants))})" if exercise.others else title
        try:
            written.append(write(Item(variant, name, f"{identity}v{number}", content)))
        except Fault as fault:
            fault.message += variant.draw and f", when {variant.draw}"
            _report(job, exercise, fault, "error")
            break
    for doubt in {doubt.message: doubt for doubt in content.doubts}.values():
        _report(job, exercise, doubt, "warning")
    content.doubts.clear()
    return written


def _report(job: Job, exercise: Exercise, fault: Fault, severity: Severity) -> None:
    path = exercise.span.source.path  # the cache has not kept its text
    source = decode(path, read_bytes(SiteFiles(job.request.site).find(path), limits.PAGE_BYTES))
    place = Place.of(exercise.span._replace(source=source))
    job.outcome.diagnostics.append(Diagnostic(place, fault.message, fault.hint, severity))


def _name(exercise: Exercise, recipe: PageRecipe) -> str:
    asked = plain_text(find(exercise.children, Question), lambda typed: recipe.targets[typed].text)
    name = exercise.name if exercise.has_id else asked
    return name if len(name) <= NAME_LENGTH else name[: NAME_LENGTH - 1].rstrip() + "…"


def _numbered(number: int, count: int) -> str:
    """With zeros before it, as an LMS sorts names by their letters."""
    return str(number).zfill(len(str(count)))


def _identity(course: str, name: str) -> str:
    return "c" + digest(f"{course}\n{name}".encode())[:20]
