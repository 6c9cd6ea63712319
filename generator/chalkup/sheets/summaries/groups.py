"""Sums of a group of rows, wherever they stand."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from chalkup.sheets.summaries.amounts import STATISTICS, comparisons
from chalkup.sheets.summaries.evidence import NOT_GIVEN, SUMS, SURE, TOTALS, Evidence, Label
from chalkup.sheets.summaries.words import Kind


class Groups:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.sheet, self.names = evidence, evidence.sheet, evidence.names
        self.labels, self.found = evidence.labels, evidence.found
        self._peers: dict[int, dict[int, list[int]]] = {}

    def find(self) -> None:
        self._find_labelled()
        self._find_nameless_subtotals()

    def _find_labelled(self) -> None:
        """A label in many rows is a category, such as a total eclipse, unless most add up."""
        namesakes = defaultdict(list)
        for label in self.labels.values():
            namesakes[label.text, label.column].append(label)
        rows = sorted(row for row, label in self.labels.items() if self._may_sum_a_group(label))
        agreeing = set[int]()
        start, starts = 0, dict[int, int]()  # since the last label, and the last in each column
        for row, following in zip(rows, [*rows[1:], len(self.sheet)], strict=False):
            label = self.labels[row]
            blocks = [range(start, row), range(starts.get(label.column, 0), row)]
            blocks.append(range(row + 1, following if row else len(self.sheet)))
            start = starts[label.column] = row + 1
            is_repeated = len(namesakes[label.text, label.column]) > 1
            if row not in self.found and self._sums_a_group(label, blocks, is_repeated):
                agreeing.add(row)
                self.found[row] = SURE
            elif row not in self.found and self._must_be_a_total(label):
                self.found[row] = label.doubt(", since it is not the sum")
        for labels in (labels for labels in namesakes.values() if len(labels) > 1):
            others = [one for one in labels if self.found.get(one.row) != SURE]
            if len(others) <= len(labels) / 2 or labels[0].kind is Kind.SUBTOTAL:
                self.found |= {one.row: one.doubt(NOT_GIVEN) for one in others}
                continue
            for label in labels:
                del self.labels[label.row]
                if label.row in agreeing or self.found.get(label.row) != SURE:
                    self.found.pop(label.row, None)

    def _may_sum_a_group(self, label: Label) -> bool:
        return label.kind in SUMS or label.is_a_mean or self.evidence.names_group(label)

    def _sums_a_group(self, label: Label, blocks: list[range], is_repeated: bool) -> bool:
        names_group = self.evidence.names_group(label)
        is_sum = label.kind in SUMS and not self.evidence.is_everyday(label)
        if not (is_sum or names_group or (label.is_a_mean and is_repeated)):
            return False
        statistic = STATISTICS[label.kind][0]
        is_expected = names_group or (label.kind is Kind.SUBTOTAL and not label.subject)
        fewest = 1 if is_expected and label.kind in (*SUMS, Kind.MEAN) else 2
        groups: list[Iterable[int]] = [*blocks]
        if label.kind is Kind.TOTAL and not (is_repeated or label.subject):
            groups.append(range(len(self.sheet)))  # it may have been sorted in among the rows
        found = (one for rows in groups for one in self.evidence.compared(label.row, rows))
        if any(one.gives(statistic, fewest) for one in found):
            return True
        peers = self._peers_of(label) if is_repeated else []
        return any(
            one.gives(statistic)
            for one in comparisons(self.evidence.numbers(label.row), label.row, peers)
        )

    def _peers_of(self, label: Label) -> list[int]:
        """In a cross table laid out long, the rows that differ from this only under its label."""
        columns = self.sheet.columns
        if label.column not in self._peers:
            keys = [
                cells
                for at, cells in enumerate(columns[:-1])
                if at != label.column and min(Counter(cells).values()) > 1
            ]
            groups, peers = defaultdict[tuple[str, ...], list[int]](list), {}
            for row, key in enumerate(zip(*keys, strict=True)):
                peers[row] = groups[key]
                peers[row].append(row)
            self._peers[label.column] = peers
        rows = self._peers[label.column].get(label.row, [])
        if len(rows) > 1 and len({columns[label.column][row] for row in rows}) == len(rows):
            return [row for row in rows if row != label.row]
        self._peers[label.column] = {}  # it is no cross table
        return []

    def _must_be_a_total(self, label: Label) -> bool:
        """Whether its label, or its blank cells, are too plain to overrule."""
        if label.kind not in TOTALS or (label.subject and not self.evidence.names_group(label)):
            return False
        is_plain = label.kind is Kind.SUBTOTAL or self._has_blank_label(label.row)
        return bool(label.subject) or (is_plain and self.evidence.leads_row(label))

    def _find_nameless_subtotals(self) -> None:
        """Every row with no name is the sum of the run of rows above it, or none is taken so."""
        names = self.names
        if "" not in names:
            return
        rows = [row for row in range(1, len(names)) if not names[row] and names[row - 1]]
        runs = (
            self.evidence.compared(b, range(a + 1, b))
            for a, b in zip([-1, *rows], rows, strict=False)
        )
        if rows[1:] and all(any(one.gives(math.fsum) for one in run) for run in runs):
            self.found |= dict.fromkeys(rows, SURE)

    def _has_blank_label(self, row: int) -> bool:
        """Whether it lacks a word in a column where its neighbour has one."""
        pairs = zip(self.sheet.row(row), self.sheet.row(row - 1 if row else 1), strict=True)
        return any(not own and other[:1].isalpha() for own, other in pairs)
