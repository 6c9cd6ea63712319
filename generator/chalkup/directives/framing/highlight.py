"""Which parts of a figure are marked as computed this step."""

from collections.abc import Collection

from msgspec import Struct

from chalkup.data.table import Row
from chalkup.directives.framing.view import Remark, View, identity_of
from chalkup.expressions.typed import is_mere_words
from chalkup.expressions.values import members
from chalkup.source.faults import Fault, located, quote
from chalkup.source.nodes import Mapping, Node, Scalar
from chalkup.source.text import Span

CHOICES = "`costs`, `best` or `{rows: […], columns: […]}`"


class Area(Struct, frozen=True):
    """Rows, or groups of them, crossed with columns. To name none is to name them all."""

    rows: Collection[Row]
    columns: frozenset[str]
    span: Span
    groups: frozenset[str] = frozenset()

    @property
    def has_every_row(self) -> bool:
        return not self.rows and not self.groups

    def has_row(self, row: Row) -> bool:
        return self.has_every_row or row in self.rows


class Highlight(Struct, frozen=True):
    """Its methods take the name of a column."""

    areas: tuple[Area, ...] = ()
    costs: bool = False
    best: bool = False

    def covers(self, row: Row, name: str) -> bool:
        column = identity_of(name)
        return any((not a.columns or column in a.columns) and a.has_row(row) for a in self.areas)

    def touches(self, row: Row) -> bool:
        return any(area.has_row(row) for area in self.areas)

    def names_cell(self, row: Row, name: str) -> bool:
        """Whether the column was asked for, and is not merely part of a highlighted row."""
        return any(identity_of(name) in area.columns and area.has_row(row) for area in self.areas)

    def names_row(self, row: Row) -> bool:
        return any(row in area.rows for area in self.areas)

    def names_column(self, name: str) -> bool:
        """Whether the whole of it was asked for."""
        return any(area.has_every_row and identity_of(name) in area.columns for area in self.areas)

    def covers_group(self, group: str, name: str) -> bool:
        named = (area for area in self.areas if group in area.groups)
        is_named = any(not area.columns or identity_of(name) in area.columns for area in named)
        return is_named or self.names_column(name)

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


def read_highlight(
    node: Node | None, view: View, groups: Collection[str] = (), parts: Collection[str] = ()
) -> Highlight:
    """A figure's own `groups` may be named under `rows`, and its own `parts` under `columns`."""
    areas, costs, best = [], False, False
    for part in node.items() if node else ():
        with located(part.span):
            if isinstance(part, Mapping):
                areas += _areas(part, view, groups, parts)
            elif part.one_of(("costs", "best"), CHOICES) == "best":
                best = True
                areas.append(Area(dict.fromkeys(view.data.chosen()), frozenset(), part.span))
            else:
                view.need_costs("this highlight")
                costs = True
    return Highlight(tuple(areas), costs, best)


def _areas(
    keys: Mapping, view: View, groups: Collection[str], parts: Collection[str]
) -> list[Area]:
    def column(node: Node) -> str:
        name = node.scalar().text
        is_part = name in parts or name in view.data.whole_names()
        return name if is_part else identity_of(view.field(node).name)

    keys.allow(("rows", "columns"), view.scope.report)
    rows: dict[Row, None] = {}
    named: set[str] = set()
    for node in keys.list_at("rows"):
        if found := _groups_named(node.scalar(), view, groups):
            named.update(found)
        else:
            rows |= dict.fromkeys(view.rows(node))
    columns = frozenset(map(column, keys.list_at("columns")))
    return [Area(rows, columns, keys.span, frozenset(named))] if rows or named or columns else []


def _groups_named(typed: Scalar, view: View, groups: Collection[str]) -> list[str]:
    """By its name as drawn, or by an expression for that."""
    if typed.text in groups:
        return [typed.text]
    if not groups or is_mere_words(typed.text, view.scope):
        return []
    names = list(map(view.printed, members(view.scope.value(typed))))
    return names if all(name in groups for name in names) else []
