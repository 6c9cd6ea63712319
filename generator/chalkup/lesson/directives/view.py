"""One block's look at some data: its settings, its highlight, and the words for its rows."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from chalkup.exact.classification import Classification
from chalkup.exact.evaluate import evaluate
from chalkup.exact.functions import summarise
from chalkup.exact.printing import to_text
from chalkup.exact.table import Row, Table, fold
from chalkup.exact.values import Cell, Value, as_number, members
from chalkup.figures.svg import Drawing, Room
from chalkup.lesson.directives.general_data import RowNames, field_at
from chalkup.lesson.scope import Scope
from chalkup.source.faults import Fault, quote
from chalkup.source.nodes import Mapping, Node

MOST_NAMED = 6  # rows named in a sentence; the rest are counted


class Remark(NamedTuple):
    """A computed line below a drawing."""

    text: str
    computed: bool = False


class Figure(NamedTuple):
    drawing: Drawing
    description: str
    remarks: Sequence[Remark] = ()


class Area(NamedTuple):
    """Highlighted rows by columns. None stands for all."""

    rows: frozenset[int] | None
    columns: frozenset[str] | None
    node: Node


class _TotalNames(RowNames):
    def cell(self, field: str) -> Value:
        return summarise("sum", [self.row.table.column(field)])


class View:
    def __init__(
        self, data: Table, keys: Mapping, scope: Scope, room: Room, text: Callable[[str], str]
    ) -> None:
        """`text` fills in the formulas and values of what the author typed, on one line."""
        self.data, self.keys, self.scope, self.room, self.text = data, keys, scope, room, text
        self.words = data.words
        self.labels = {self.field(key): value for key, value in keys.entries_at("labels")}
        self.formats = {self.field(key): value for key, value in keys.entries_at("format")}
        self.areas: list[Area] = []
        self.marks_costs = self.marks_best = False
        for part in keys.list_at("highlight"):
            try:
                self._highlight(part)
            except Fault as fault:
                raise fault.at(part.span) from None

    def _highlight(self, part: Node) -> None:
        if isinstance(part, Mapping):
            part.allow(("rows", "columns"), self.scope.report)
            rows = frozenset(p for node in part.list_at("rows") for p in self.positions(node))
            columns = frozenset(self.field(node, wholes=True) for node in part.list_at("columns"))
            if rows or columns:
                self.areas.append(Area(rows or None, columns or None, part))
        elif (
            part.one_of(("costs", "best"), "`costs`, `best` or `{rows: […], columns: […]}`")
            == "best"
        ):
            self.marks_best = True
            self.areas.append(Area(frozenset(self.data.chosen()), None, part))
        else:
            self.classification.need_costs("this highlight")
            self.marks_costs = True

    def marks(self, position: int, field: str | None = None) -> bool:
        """Whether a cell is highlighted. Without a field, whether any area names the row."""
        if field is None:
            return any(area.rows and position in area.rows for area in self.areas)
        return any(
            (area.rows is None or position in area.rows)
            and (area.columns is None or field in area.columns)
            for area in self.areas
        )

    def marks_whole(self, field: str) -> bool:
        return any(area.rows is None and field in (area.columns or ()) for area in self.areas)

    def marked_rows(self) -> list[int]:
        return sorted({position for area in self.areas for position in area.rows or ()})

    def need_drawn(
        self, columns: Collection[str], rows: Callable[[int], bool] | None = None
    ) -> None:
        """A highlight that would not show is a mistake."""
        for area in self.areas:
            for column in sorted((area.columns or frozenset()).difference(columns)):
                hint = "it draws " + ", ".join(columns)
                raise Fault(f"this figure does not draw {quote(column)}", hint, area.node.span)
            for position in sorted(p for p in area.rows or () if rows and not rows(p)):
                message = f"this figure does not draw {self.rows_named([position])}"
                raise Fault(message, "", area.node.span)

    @property
    def classification(self) -> Classification:
        if not isinstance(self.data, Classification):
            hint = "give the block that defines it `costs`, `positives`, `counts` or `scores`"
            raise Fault("this needs classification data, and these are general rows", hint)
        return self.data

    def field(self, node: Node, wholes: bool = False) -> str:
        name = node.scalar().text
        if wholes and name in self.data.whole_fields():
            return name
        if not self.data.find_field(name) and isinstance(self.data, Classification):
            headed = (
                f for f in self.data.fields() if fold(self.words.heading(f) or "") == fold(name)
            )
            name = next(headed, name)
        return field_at(self.data, name, node)

    def positions(self, node: Node) -> list[int]:
        """The rows that a key, or an expression for some keys, stands for."""
        typed, data = node.scalar(), self.data
        try:
            is_unknown_word = typed.text.isidentifier() and not self.scope.has(typed.text)
            names = data.stored.get("name" if isinstance(data, Classification) else data.key, ())
            if names and (is_unknown_word or typed.text in names):
                return [data.item(typed.text).position]
            return [self.data.item(key).position for key in members(self.scope.value(typed))]
        except Fault as fault:
            raise fault.at(node.span) from None

    def at(self) -> int | None:
        if not (node := self.keys.get("at")):
            return None
        if len(positions := self.positions(node)) != 1:
            raise Fault(
                "several rows tie, and `at` takes one", "pick one with min() or max()", node.span
            )
        return positions[0]

    def heading(self, field: str) -> str:
        if field in self.labels:
            return self.text(self.labels[field].scalar().text)
        is_built_in = field == "choice" or isinstance(self.data, Classification)
        return (is_built_in and self.words.heading(field)) or field

    def value(self, position: int, field: str) -> Value:
        if field not in self.formats:
            return self.data.cell(position, field)
        return evaluate(
            self.formats[field].scalar().excerpt, RowNames(Row(self.data, position), self.scope)
        )

    def shown(self, position: int, field: str) -> str:
        return self.printed(self.value(position, field))

    def printed(self, value: Value) -> str:
        return self.text(value) if isinstance(value, Cell) else to_text(value, self.words)

    def total(self, field: str) -> str:
        names = _TotalNames(Row(self.data, 0), self.scope)
        formula = self.formats.get(field)
        return to_text(
            evaluate(formula.scalar().excerpt, names) if formula else names.cell(field), self.words
        )

    def rows_named(self, positions: Sequence[int]) -> str:
        """Such as "threshold 5", "thresholds 5 and 3" or "tea"."""
        names = [self.shown(p, self.data.key) for p in positions[:MOST_NAMED]]
        listed = self.words.series([*names, *[""] * (len(positions) - len(names))], MOST_NAMED)
        if self.data.key != "threshold":
            return listed
        return self.words("threshold" if len(positions) == 1 else "thresholds", value=listed)

    def costs_remark(self) -> Remark:
        data = self.classification
        prices = [
            self.words(
                "price", outcome=self.words(f"column_{outcome}"), cost=to_text(cost, self.words)
            )
            for outcome, cost in data.costs.items()
        ]
        text = self.words(
            "costs", prices=self.words.series(prices), formula=data.cost_formula().text
        )
        return Remark(text, self.marks_costs)


def coordinate(value: Value) -> float:
    """Where to draw a number. Nothing that a reader reads is computed from this."""
    try:
        return float(as_number(value).value)
    except OverflowError:
        raise Fault("this number is too large to draw", "scale it down with `compute`") from None


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
