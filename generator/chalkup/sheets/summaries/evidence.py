"""What tells of a summary: a row's label, its formula and its numbers."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from chalkup.sheets.sheet import BATCH, Sheet
from chalkup.sheets.summaries.amounts import Comparison, comparisons
from chalkup.sheets.summaries.words import EVERYDAY, SHARES, WORDS, Kind, kind_and_rest, words_in
from chalkup.source.faults import quote

FOOT = 16  # the most rows that stand under a table
SURE = ""  # in place of a doubt
NOT_GIVEN = ", since the rows above do not give it"
TOTALS = (Kind.TOTAL, Kind.SUBTOTAL)
SUMS = (*TOTALS, Kind.SUM, Kind.ALL)


class Label(NamedTuple):
    row: int
    column: int
    text: str
    kind: Kind
    subject: list[str]  # the other words, such as a group's name

    @property
    def is_a_mean(self) -> bool:
        """In so many words: `M` may be anything."""
        return self.kind is Kind.MEAN and len(self.text) > 1 and not self.subject

    def doubt(self, reason: str = "") -> str:
        what = "a row of totals" if self.kind in SUMS else f"the {self.kind.word} of the rows"
        return f"{quote(self.text)} may be {what}, or a row of data{reason}"


class Evidence:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.names = sheet.columns[sheet.used_columns()[0]]
        self.labels = {label.row: label for label in _labels(sheet)}
        self.found = dict(_by_formula(sheet))  # the summaries so far, each with its doubt

    def names_group(self, label: Label) -> bool:
        """As a spreadsheet's subtotal does. A pivot table names the group in its first row only."""
        names = self.sheet.columns[label.column]
        above = (names[row] for row in reversed(range(label.row)) if names[row])
        return bool(label.subject) and words_in(next(above, "")) == label.subject

    def leads_row(self, label: Label) -> bool:
        return not any(map(str.isalpha, "".join(self.sheet.row(label.row)[: label.column])))

    def is_everyday(self, label: Label) -> bool:
        """Max may just have the best mark, and "Average" or "All" be an answer in a survey."""
        if label.kind is Kind.ALL:
            names = self.sheet.columns[label.column][:FOOT]
            return not SHARES.isdisjoint(words_in(" ".join(names)))
        if label.kind is Kind.MEAN and not label.subject:
            has_decimals = any(one.stated.slack for one in self.compared(label.row, ()))
            return label.text.casefold() in EVERYDAY and not has_decimals
        return label.kind not in SUMS

    def compared(self, row: int, rows: Iterable[int]) -> Iterator[Comparison]:
        data: Sequence[int] = [other for other in rows if other != row and other not in self.found]
        return comparisons(self.numbers(row), row, data)

    def numbers(self, row: int) -> list[list[str]]:
        """The columns after the row's label, since one before it may only number the rows."""
        label = self.labels.get(row)
        return self.sheet.columns[label.column + 1 if label else 0 :] or self.sheet.columns


def _by_formula(sheet: Sheet) -> Iterator[tuple[int, str]]:
    sums = sheet.grid.sums
    for row, line in enumerate(sheet.lines if sums else ()):
        if line in sums and sums[line].column < len(sheet.header):
            doubt = "this row's formula reads other rows: it may sum them up, or be a row of data"
            yield row, SURE if sums[line].is_plain else doubt


def _labels(sheet: Sheet) -> Iterator[Label]:
    """From the right, so that a row's leftmost label comes last."""
    for index, column in reversed(list(enumerate(sheet.columns))):
        for start in range(0, len(column), BATCH):
            texts = column[start : start + BATCH]
            joined = " ".join(set(texts))
            has_letters = not joined.isascii() or joined.lower() != joined.upper()
            if has_letters and not WORDS.isdisjoint(words_in(joined)):
                known = {text: found for text in set(texts) if (found := kind_and_rest(text))}
                for row, text in enumerate(texts, start):
                    if text in known:
                        yield Label(row, index, text, *known[text])
