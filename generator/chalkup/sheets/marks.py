"""Whether a column's decimal mark is a point or a comma. `1,250` alone does not say."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import filterfalse

from chalkup.language.separators import separators_of
from chalkup.sheets.spelling import Mark, Spelling, spelling_of
from chalkup.sheets.stored import Stored
from chalkup.source.faults import Fault, quote
from chalkup.source.patterns import regex

WITH_PLAIN_POINT = regex(r"-?(?:0\.[0-9]+|[0-9]+\.(?:[0-9]{1,2}|[0-9]{4,}))")
WITH_THREE_DECIMALS = regex(r"-?[0-9]+(?:\.[0-9]{3})?")  # or with none
SAMPLE = 1_000  # rows in which to see how the other columns are written


class Ambiguous(Fault):
    def __init__(self, text: str, spelling: Spelling) -> None:
        point, comma = (f"{spelling.decimal(mark).normalize():f}" for mark in spelling.marks)
        super().__init__(
            f"{quote(text)} is ambiguous: it may be {point} or {comma}",
            f"add `decimal: '.'` for {point}, or `decimal: ','` for {comma}",
        )
        self.text = text


class Convention:
    """How one file writes its numbers. `stated` is the author's word on it."""

    def __init__(
        self, columns: Sequence[Sequence[str]], separator: str, stated: Mark | None, language: str
    ) -> None:
        self.columns, self.separator = columns, separator
        self.stated, self.language = stated, language

    def mark_of(self, column: Sequence[str], holds_counts: bool = False) -> Mark | None:
        """None if the column uses both marks, and yet each of its cells has only one reading."""
        if self.stated:
            return self.stated
        telling = _punctuated(filterfalse(WITH_THREE_DECIMALS.fullmatch, column))
        if {found.marks[0] for _, found in telling if len(found.marks) == 1} == {"."}:
            return "."  # without the slow reading of each cell that might have been in doubt
        proved, doubtful = set[Mark](), dict[str, Spelling]()
        for text, spelling in _punctuated(column):
            if len(marks := spelling.marks) == 1:
                proved.add(marks[0])
            elif spelling.is_ambiguous:
                doubtful[text] = spelling
        if len(proved) == 1:
            return proved.pop()
        if not doubtful:
            return None if proved else "."
        if not proved and (mark := self._presumed(column, [*doubtful.values()], holds_counts)):
            return mark
        raise Ambiguous(*next(iter(doubtful.items())))

    def _presumed(
        self, column: Sequence[str], doubtful: list[Spelling], holds_counts: bool
    ) -> Mark | None:
        """For a column that proves nothing: the mark to which every other sign points, if any."""
        if len(seen := {spelling.digits[-4] for spelling in doubtful}) > 1:
            return None
        if_grouped: Mark = "." if seen == {","} else ","
        bare = [s.digits for s in map(spelling_of, set(column)) if s and s.digits.isdigit()]
        if holds_counts and bare:
            return if_grouped  # no program gives decimals to some counts and none to others
        usual: Mark = "," if self.separator == ";" else self._pages_mark
        if self.separator == "," and (seen == {"."} or self._marks_elsewhere):
            usual = "."
        if self._marks_elsewhere == {usual}:
            return usual
        is_plain = self.separator == "," or (seen == {"."} and not _looks_grouped(doubtful, bare))
        if is_plain and usual == "." and not self._marks_elsewhere:
            return "."
        has_fractions = any(not spelling.digits.endswith("000") for spelling in doubtful)
        return if_grouped if holds_counts and has_fractions else None

    @cached_property
    def _pages_mark(self) -> Mark:
        return "," if separators_of(self.language).decimal == "," else "."

    @cached_property
    def _marks_elsewhere(self) -> set[Mark]:
        cells = (text for column in self.columns for text in column[:SAMPLE])
        distinct = {text for text in cells if not isinstance(text, Stored)}
        return {marks[0] for _, found in _punctuated(distinct) if len(marks := found.marks) == 1}


def _punctuated(texts: Iterable[str]) -> Iterator[tuple[str, Spelling]]:
    """The numbers that have more in them than digits, leaving out those a workbook is sure of."""
    has_plain = False
    for text in texts:
        if text.isdigit() or isinstance(text, Stored):
            continue
        if WITH_PLAIN_POINT.fullmatch(text):  # by far the commonest, and one proves as much as all
            if has_plain:
                continue
            has_plain = True
        if spelling := spelling_of(text):
            yield text, spelling


def _looks_grouped(doubtful: list[Spelling], bare: list[str]) -> bool:
    """As in `1.234` beside `950`, or `1.200` beside `5`, which no format for decimals writes."""
    is_padded = any(spelling.digits.endswith("0") for spelling in doubtful)
    return any(is_padded or len(digits) > 1 for digits in bare)
