"""Which parts of a figure are marked as computed this step."""

from collections.abc import Collection
from typing import NamedTuple

from chalkup.data.table import Row
from chalkup.directives.framing.view import Remark, View, identity_of
from chalkup.source.faults import Fault, located, quote
from chalkup.source.nodes import Mapping, Node
from chalkup.source.text import Span

CHOICES = "`costs`, `best` or `{rows: […], columns: […]}`"


class Area(NamedTuple):
    """Rows crossed with columns. To name none is to name them all."""

    rows: Collection[Row]
    columns: frozenset[str]
    span: Span

    def has_row(self, row: Row) -> bool:
        return not self.rows or row in self.rows


class Highlight(NamedTuple):
    """Its methods take the name of a column."""

    areas: tuple[Area, ...] = ()
    costs: bool = False
    best: bool = False

    def covers(self, row: Row, name: str) -> bool:
        column = identity_of(name)
        return any((not a.columns or column in a.columns) and a.has_row(row) for a in self.areas)

    def names_cell(self, row: Row, name: str) -> bool:
        """Whether the column was asked for, and is not merely part of a highlighted row."""
        return any(identity_of(name) in area.columns and area.has_row(row) for area in self.areas)

    def names_row(self, row: Row) -> bool:
        return any(row in area.rows for area in self.areas)

    def names_column(self, name: str) -> bool:
        """Whether the whole of it was asked for."""
        return any(not area.rows and identity_of(name) in area.columns for area in self.areas)

    def rows(self) -> list[Row]:
        """In the table's order, and then any that it does not list."""
        rows = dict.fromkeys(row for area in self.areas for row in area.rows)
        return sorted(rows, key=lambda row: row.listed if row.is_listed else len(row.table))

    def need_drawn(self, names: Collection[str], listed_by: View | None = None) -> None:
        """A highlight that would not show is a mistake. A figure `listed_by` has no other rows."""
        for area in self.areas:
            if absent := area.columns.difference(map(identity_of, names)):
                hint = "it draws " + ", ".join(names)
                raise Fault(f"this figure does not draw {quote(min(absent))}", hint, area.span)
            if listed_by and (unlisted := [row for row in area.rows if not row.is_listed]):
                message = f"this figure does not draw {listed_by.rows_named(unlisted)}"
                raise Fault(message, "", area.span)

    def costs_remarks(self, view: View) -> list[Remark]:
        return [Remark(view.costs_sentence(), True)] if self.costs else []


NOTHING = Highlight()


def read_highlight(node: Node, view: View) -> Highlight:
    areas, costs, best = [], False, False
    for part in node.items():
        with located(part.span):
            if isinstance(part, Mapping):
                areas += _areas(part, view)
            elif part.one_of(("costs", "best"), CHOICES) == "best":
                best = True
                areas.append(Area(dict.fromkeys(view.data.chosen()), frozenset(), part.span))
            else:
                costs = bool(view.classification.costs_for("this highlight"))
    return Highlight(tuple(areas), costs, best)


def _areas(keys: Mapping, view: View) -> list[Area]:
    def column(node: Node) -> str:
        name = node.scalar().text
        return name if name in view.data.whole_names() else identity_of(view.field(node).name)

    keys.allow(("rows", "columns"), view.scope.report)
    rows = dict.fromkeys(row for node in keys.list_at("rows") for row in view.rows(node))
    columns = frozenset(map(column, keys.list_at("columns")))
    return [Area(rows, columns, keys.span)] if rows or columns else []
