"""Which parts of a figure are marked as computed this step."""

from typing import NamedTuple

from chalkup.source.text import Span


class Area(NamedTuple):
    """Rows, by position, crossed with columns. An empty set stands for all."""

    rows: frozenset[int]
    columns: frozenset[str]
    span: Span

    def has_row(self, position: int) -> bool:
        return not self.rows or position in self.rows


class Highlight:
    def __init__(self) -> None:
        self.areas: list[Area] = []
        self.costs = self.best = False

    def covers(self, position: int, field: str) -> bool:
        return any(
            a.has_row(position) and (not a.columns or field in a.columns) for a in self.areas
        )

    def names_cell(self, position: int, field: str) -> bool:
        """Whether the column was asked for, and is not merely part of a highlighted row."""
        return any(area.has_row(position) and field in area.columns for area in self.areas)

    def names_row(self, position: int) -> bool:
        return any(position in area.rows for area in self.areas)

    def names_column(self, field: str) -> bool:
        """Whether the whole of it was asked for."""
        return any(not area.rows and field in area.columns for area in self.areas)

    def rows(self) -> list[int]:
        return sorted({position for area in self.areas for position in area.rows})
