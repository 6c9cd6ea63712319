"""One work, whichever format its file has.

A field is read only when it is asked for, and only those named here can be. So a large file costs
little, and its notes, abstracts and paths have no way onto a page.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from chalkup.source.faults import Fault, nearest, quote
from chalkup.source.patterns import regex
from chalkup.source.text import Span

Kind = Literal["article", "part", "whole", "thesis", "report"]  # a part is one of a book
Role = Literal["author", "editor"]
Field = Literal[
    "title",
    "container",  # the journal, book or website that holds it
    "edition",
    "volume",
    "number",
    "pages",
    "genre",  # such as "Technical report", or one of `DEGREES`
    "publisher",
    "doi",
    "arxiv",
    "url",
]
DEGREES = ("phdthesis", "mastersthesis")
UNSPACED = regex("[\u3040-\u9fff\uac00-\ud7af]+")  # Chinese, Japanese and Korean
YEAR = regex(r"(?<!\d)\d{4}(?!\d)")


class Person(NamedTuple):
    """An organisation has only a `family` name. That includes any particle: "van der Berg"."""

    family: str
    given: str = ""
    suffix: str = ""
    particle: str = ""  # one that is dropped in the text, as Beethoven's "van" is

    def led_by(self, particle: str) -> "Person":
        gap = "" if particle.endswith(("'", "’", "-")) else " "
        return self._replace(family=f"{particle}{gap}{self.family}".strip())


OTHERS = Person("others")  # ends a list that is cut short


class Record(ABC):
    """Its text is marked up as `markup` reads it. Reading a faulty field raises a `Fault`."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.doubts: dict[str, Fault] = {}  # about the fields read so far, by message

    @property
    @abstractmethod
    def span(self) -> Span: ...

    @property
    @abstractmethod
    def kind(self) -> Kind: ...

    @abstractmethod
    def date(self) -> str:
        """As written, which may be "2006-06", "in press" or nothing."""

    @abstractmethod
    def people(self, role: Role) -> list[Person]: ...

    @abstractmethod
    def text(self, field: Field) -> str: ...

    @abstractmethod
    def check(self) -> None:
        """Raise, or note among its doubts, whatever may have hidden a field."""

    @cached_property
    def year(self) -> str:
        date = self.date()
        return found[0] if (found := YEAR.search(date)) else date

    @cached_property
    def creators(self) -> list[Person]:
        """Those whom it is cited by. A book's editors do not stand in for a chapter's author."""
        return self.people("author") or ([] if self.kind == "part" else self.people("editor"))

    @cached_property
    def details(self) -> tuple[str, ...]:
        """Two records of one work have the same."""
        names = (" ".join(person) for person in self.creators)
        return (*map(self.text, get_args(Field)), self.year, *names)


def misspelling(name: str, expected: Collection[str], present: Collection[str]) -> Fault | None:
    """Tools add fields of their own, so only one that is close to an absent one is doubted."""
    absent = [one for one in expected if one not in present and abs(len(one) - len(name)) <= 1]
    if name in expected or not (meant := nearest(name, absent, 0.75)):
        return None
    return Fault(f"the field {quote(name)} is not read", f"did you mean `{meant}`?")
