"""Totals, subtotals and means, which would be counted twice if they were read as data.

A row is one when its label says so and its numbers bear that out. With only one of the two it is
data, unless the label is too plain to overrule, and then the author is asked.
"""

import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from chalkup.sheets.extras import Extra
from chalkup.sheets.sheet import BATCH, Sheet
from chalkup.sheets.spelling import Mark, spelling_of
from chalkup.sheets.stored import Stored
from chalkup.sheets.summary_words import WORDS, Kind, kind_and_rest, words_in
from chalkup.source.faults import quote

FOOT = 12  # the most summaries that stand together under a table
NOT_THE_SUM = ", since it is not the sum"
NOT_GIVEN = ", since the rows above do not give it"
SUMS = (Kind.TOTAL, Kind.SUBTOTAL, Kind.SUM, Kind.ALL)

Statistic = Callable[[list[float]], float]
STATISTICS: dict[Kind, list[Statistic]] = {
    Kind.TOTAL: [math.fsum, statistics.fmean, len],  # Excel's total row offers each
    Kind.SUBTOTAL: [math.fsum],
    Kind.SUM: [math.fsum],
    Kind.ALL: [math.fsum, statistics.fmean],
    Kind.MEAN: [statistics.fmean],
    Kind.MEDIAN: [statistics.median],
    Kind.MINIMUM: [min],
    Kind.MAXIMUM: [max],
    Kind.COUNT: [len],
    Kind.SPREAD: [statistics.pstdev, lambda xs: statistics.stdev(xs) if xs[1:] else 0],
}


class Label(NamedTuple):
    row: int
    column: int
    kind: Kind
    subject: list[str]  # the other words, such as a group's name


def summaries_in(sheet: Sheet) -> list[Extra]:
    return Summaries(sheet).find() if len(sheet) > 1 else []


class Summaries:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.labels = {label.row: label for label in _labels(sheet)}
        self.found: dict[int, str] = {}  # each with its doubt
        self.borne_out: set[int] = set()
        self.foot = len(sheet)  # where the labelled rows at the bottom begin
        while self.foot - 1 in self.labels and len(sheet) - self.foot < FOOT:
            self.foot -= 1

    def find(self) -> list[Extra]:
        rows = sorted(self.labels)
        start, starts = 0, dict[int, int]()  # since the last label, and the last in each column
        for row, following in zip(rows, [*rows[1:], len(self.sheet)], strict=False):
            label = self.labels[row]
            blocks = [range(start, row), range(starts.get(label.column, 0), row)]
            blocks.append(range(row + 1, following if row else len(self.sheet)))
            if (doubt := self._judge(label, blocks)) is not None:
                self.found[row] = doubt
            start = starts[label.column] = row + 1
        self._judge_namesakes_together()
        self._find_nameless_subtotals()
        self._find_unlabelled()
        return [Extra(row, doubt) for row, doubt in self.found.items()]

    def _judge(self, label: Label, blocks: list[range]) -> str | None:
        """Nothing to say for a summary, both readings for a doubtful row, and None for data."""
        row, kind = label.row, label.kind
        is_in_foot, names_group = row >= self.foot, self._names_group(label)
        if is_in_foot:
            blocks = [*blocks[:2], range(row)]
        elif not (kind in SUMS or names_group or (kind is Kind.MEAN and not label.subject)):
            return None
        is_plain = kind in (Kind.TOTAL, Kind.SUBTOTAL) and not label.subject
        tests = STATISTICS[kind][: None if is_in_foot and not label.subject else 1]
        is_expected = kind is Kind.SUBTOTAL or (is_in_foot and kind in (Kind.TOTAL, Kind.ALL))
        fewest = 1 if names_group or (is_expected and not label.subject) else 2
        if any(self._agrees(row, block, test, fewest) for block in blocks for test in tests):
            self.borne_out.add(row)
            return "" if names_group or self._is_unmistakable(label) else self._doubt(label)
        if names_group and kind in (Kind.TOTAL, Kind.SUBTOTAL):
            return self._doubt(label, NOT_THE_SUM)
        if label.subject or not self._leads_row(label):
            return None
        if is_plain and (is_in_foot or kind is Kind.SUBTOTAL or self._has_blank_label(row)):
            return self._doubt(label, NOT_THE_SUM)
        if is_in_foot and kind in (Kind.ALL, Kind.MEAN) and self._lies_within(row):
            return self._doubt(label, NOT_GIVEN)  # it may be weighted
        return None

    def _is_unmistakable(self, label: Label) -> bool:
        """Max may just have the best mark, and "Average" may stand between "Good" and "Poor"."""
        if label.kind in SUMS or label.row < self.foot:
            return label.kind in SUMS
        if label.kind is Kind.MEAN and not label.subject:
            return True
        foot = (self.labels[row] for row in range(self.foot, len(self.sheet)))
        return label.row - 1 in self.found or sum(one.kind not in SUMS for one in foot) > 1

    def _doubt(self, label: Label, reason: str = "") -> str:
        text = quote(self.sheet.columns[label.column][label.row])
        what = "a row of totals" if label.kind in SUMS else f"the {label.kind.word} of the rows"
        return f"{text} may be {what}, or a row of data{reason}"

    def _judge_namesakes_together(self) -> None:
        """A label in many rows is a category, such as a total eclipse, unless most add up."""
        namesakes = defaultdict(list)
        for row, label in self.labels.items():
            namesakes[self.sheet.columns[label.column][row], label.column].append(row)
        for rows in (rows for rows in namesakes.values() if len(rows) > 1):
            is_category = len(self.borne_out.intersection(rows)) < len(rows) / 2
            for row in rows:
                if is_category and self.labels[row].kind is not Kind.SUBTOTAL:
                    self.found.pop(row, None)
                elif row in self.borne_out:
                    self.found[row] = ""
                else:
                    self.found[row] = self._doubt(self.labels[row], NOT_GIVEN)

    def _find_nameless_subtotals(self) -> None:
        """Every row with no name is the sum of the run of rows above it, or none is taken so."""
        names = self.sheet.columns[self.sheet.used_columns()[0]]
        rows = [row for row in range(1, len(names)) if not names[row] and names[row - 1]]
        runs = zip([-1, *rows], rows, strict=False)
        if rows[1:] and all(self._agrees(b, range(a + 1, b), math.fsum, 2) for a, b in runs):
            self.found |= dict.fromkeys(rows, "")

    def _find_unlabelled(self) -> None:
        """In the last rows, a formula can stand for the label, and so can the lack of any."""
        sheet = self.sheet
        for row in reversed(range(max(2, len(sheet) - FOOT), len(sheet))):
            if sheet.grid.summed_from.get(sheet.lines[row], math.inf) <= sheet.lines[0]:
                self.found[row] = ""
            elif row in self.found:
                continue
            elif not self._is_nameless(row):
                return
            elif self._agrees(row, range(row), math.fsum, 2):
                self.found[row] = ""
            elif sheet.follows_gap(row) or self._agrees(row, range(row), statistics.fmean, 2):
                self.found[row] = "this row has no name: it may sum up the rows above, or be data"
            else:
                return

    def _is_nameless(self, row: int) -> bool:
        """Its name is blank, or all the names run together, as pandas sums text."""
        names = self.sheet.columns[self.sheet.used_columns()[0]]
        if not names[row]:
            return all(names[above] for above in range(row) if above not in self.found)
        is_joined = names[row].startswith(names[0]) and names[row] == "".join(names[:row])
        return is_joined and len(names[row]) > 3 and not spelling_of(names[row])  # unlike A, B, AB

    def _names_group(self, label: Label) -> bool:
        """As a spreadsheet's subtotal does. A pivot table names the group in its first row only."""
        names = self.sheet.columns[label.column]
        above = (names[row] for row in reversed(range(label.row)) if names[row])
        return bool(label.subject) and words_in(next(above, "")) == label.subject

    def _leads_row(self, label: Label) -> bool:
        return not any(map(str.isalpha, "".join(self.sheet.row(label.row)[: label.column])))

    def _has_blank_label(self, row: int) -> bool:
        """Whether it lacks a word in a column where its neighbour has one."""
        pairs = zip(self.sheet.row(row), self.sheet.row(row - 1 if row else 1), strict=True)
        return any(not own and other[:1].isalpha() for own, other in pairs)

    def _agrees(self, row: int, block: range, statistic: Statistic, fewest: int) -> bool:
        """Whether any number in the row is that statistic of its column, up to rounding."""
        for stated, cells, amounts in self._comparisons(row, block):
            if statistic is len:
                if stated.value == sum(map(bool, cells)) >= fewest:
                    return True
            elif len(amounts) >= fewest:
                values = [one.value for one in amounts]
                if fewest > 1 and not any(values):
                    continue  # zeros agree with anything
                slacks = [one.slack for one in amounts]
                if statistic is math.fsum:
                    slack = stated.slack + sum(slacks)
                else:
                    slack = (stated.slack or 0.5) + max(slacks)
                if math.isclose(statistic(values), stated.value, rel_tol=1e-12, abs_tol=slack):
                    return True
        return False

    def _lies_within(self, row: int) -> bool:
        return any(
            len(amounts) > 1 and min(amounts).value <= stated.value <= max(amounts).value
            for stated, _, amounts in self._comparisons(row, range(row))
        )

    def _comparisons(
        self, row: int, block: range
    ) -> Iterator[tuple["Amount", list[str], list["Amount"]]]:
        """Each number in the row, with its column's data in the block, under either mark."""
        for column in self.sheet.columns:
            if not (isinstance(column[row], Stored) or spelling_of(column[row])):
                continue
            cells = [column[other] for other in block if other not in self.found]
            marks: Sequence[Mark] = (".", ",")
            for mark in marks:
                if stated := _amount(column[row], mark):
                    yield stated, cells, [one for text in cells if (one := _amount(text, mark))]


class Amount(NamedTuple):
    value: float
    slack: float  # by how much it may have been rounded. A whole number is taken as exact


def _amount(text: str, mark: Mark) -> Amount | None:
    if isinstance(text, Stored):
        number: Decimal = text.decimal
    elif (spelling := spelling_of(text)) and spelling.fits(mark):
        number = spelling.decimal(mark)
    else:
        return None
    if number.adjusted() > 100:
        return None  # beyond what floats can add up
    exponent = int(number.as_tuple().exponent)
    return Amount(float(number), 0.5 * 10.0**exponent if exponent < 0 else 0)


def _labels(sheet: Sheet) -> Iterator[Label]:
    """From the right, so that a row's leftmost label comes last."""
    for index, column in reversed(list(enumerate(sheet.columns))):
        for start in range(0, len(column), BATCH):
            texts = column[start : start + BATCH]
            joined = " ".join(texts)
            has_letters = not joined.isascii() or joined.lower() != joined.upper()
            if has_letters and not WORDS.isdisjoint(words_in(joined)):
                for row, text in enumerate(texts, start):
                    if found := kind_and_rest(text):
                        yield Label(row, index, *found)
