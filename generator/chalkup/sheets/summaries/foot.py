"""The summary that ends a table, and the rows under it."""

import math
import statistics

from chalkup.sheets.spelling import spelling_of
from chalkup.sheets.summaries.amounts import STATISTICS, group_rows
from chalkup.sheets.summaries.evidence import FOOT, NOT_GIVEN, SUMS, SURE, Evidence, Label
from chalkup.sheets.summaries.words import Kind


class Foot:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.sheet, self.names = evidence, evidence.sheet, evidence.names
        self.labels, self.found = evidence.labels, evidence.found

    def find(self) -> None:
        """Under the row that ends the table, nothing is taken for data without asking."""
        rows = range(max(1, len(self.sheet) - FOOT), len(self.sheet))
        under: dict[int, str] = {}
        end = None
        for row in rows:
            if end is not None and self._sums_rows_under(row, end, under):
                end, under = None, {}  # so the table went on
            if end is not None:
                under[row] = self._doubt_under(row, end)
            elif (doubt := self._ends_table(row)) is not None:
                end, self.found[row] = row, doubt
        self.found |= under | self.found

    def _sums_rows_under(self, row: int, end: int, under: dict[int, str]) -> bool:
        """Whether this is the sum of a further group, or of the table with more rows in it."""
        if not any(doubt and other not in self.found for other, doubt in under.items()):
            return False
        if self._formula_reads(row, min(other for other in under if other not in self.found)):
            return True
        label = self.labels.get(row)
        if row not in self.found and not (label and label.kind in SUMS):
            return False
        if label and row in self.found and (label.subject or label.text == self.names[end]):
            return True
        blocks = range(end, row), range(row)
        return any(
            one.gives(math.fsum, 1) for b in blocks for one in self.evidence.compared(row, b)
        )

    def _doubt_under(self, row: int, end: int) -> str:
        if (label := self.labels.get(row)) and self._is_borne_out(label, range(end)):
            return SURE
        line = self.sheet.lines[end]
        return f"this row is under the summary on line {line}: it may be another, or a row of data"

    def _ends_table(self, row: int) -> str | None:
        """For a summary of all the rows above, any doubt about it. None for other rows."""
        label = self.labels.get(row)
        if label and (label.kind is Kind.SUBTOTAL or self.evidence.names_group(label)):
            return None
        if self.found.get(row) == SURE:
            sums_all = any(one.gives(math.fsum) for one in self.evidence.compared(row, range(row)))
            return SURE if sums_all or self._formula_reads(row, 0) else None
        doubt = self._judge_labelled(label) if label else self._judge_nameless(row)
        return self.found.get(row) if doubt is None else doubt

    def _formula_reads(self, row: int, other: int) -> bool:
        formula = self.sheet.grid.sums.get(self.sheet.lines[row])
        return formula is not None and self.sheet.lines[other] in formula.lines

    def _judge_labelled(self, label: Label) -> str | None:
        row, kind, above = label.row, label.kind, range(label.row)
        is_last = all(
            later in self.labels or later in self.found for later in range(row, len(self.sheet))
        )
        is_apart = self.sheet.follows_gap(row) or row - 1 in self.found
        is_placed = is_last or is_apart or row + 1 in self.labels
        if (is_placed or label.is_a_mean) and self._is_borne_out(label, above):
            is_mean_as_all = kind is Kind.ALL and not any(
                one.gives(math.fsum, 1) for one in self.evidence.compared(row, above)
            )
            may_be_chance = (is_mean_as_all or self.evidence.is_everyday(label)) and not is_apart
            return label.doubt() if may_be_chance or not is_placed else SURE
        if label.subject or not self.evidence.leads_row(label):
            return None
        if kind is Kind.TOTAL:
            rows = [other for other in above if other not in self.found]
            if groups := group_rows(self.evidence.numbers(row), row, rows):
                doubt = (
                    "this row may be the total of a group, as in a pivot table, or a row of data"
                )
                self.found |= dict.fromkeys(groups, doubt)
                return SURE
            if is_placed:
                return label.doubt(", since it is not the sum")
        may_be_weighted = is_last and (kind is Kind.ALL or label.is_a_mean)
        if may_be_weighted and any(one.lies_within for one in self.evidence.compared(row, above)):
            return label.doubt(NOT_GIVEN)
        return None

    def _is_borne_out(self, label: Label, rows: range) -> bool:
        tests = STATISTICS[label.kind][: 1 if label.subject and label.kind in SUMS else None]
        is_alone = len(rows) == 1 and label.kind in (Kind.TOTAL, Kind.ALL) and not label.subject
        found = self.evidence.compared(label.row, rows)
        return any(one.gives(test, 1 if is_alone else 2) for one in found for test in tests)

    def _judge_nameless(self, row: int) -> str | None:
        """Its name is blank, or all the names run together, as pandas sums text."""
        name, names = self.names[row], self.names
        if name:
            is_joined = len(name) > max(3, row - 1) and name == "".join(names[:row])  # unlike AB
            if not is_joined or spelling_of(name):
                return None
        elif any(names[r] and r not in self.labels for r in range(row, len(names))) or not all(
            names[above] for above in range(row) if above not in self.found
        ):
            return None
        found = list(self.evidence.compared(row, range(row)))
        if any(one.gives(math.fsum) for one in found):
            return SURE
        if self.sheet.follows_gap(row) or any(one.gives(statistics.fmean) for one in found):
            return "this row has no name: it may sum up the rows above, or be data"
        return None
