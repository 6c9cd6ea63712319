"""One block's look at some data: its settings, its highlight, and the words for its rows."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from chalkup.data.classification import Classification
from chalkup.data.table import Row, Table
from chalkup.drawing.svg import Drawing, Room
from chalkup.expressions.evaluate import evaluate
from chalkup.expressions.functions import summarise
from chalkup.expressions.printing import to_text
from chalkup.expressions.values import Cell, Value, as_number, members
from chalkup.lesson.directives.general_data import RowNames, field_at
from chalkup.lesson.directives.highlight import Area, Highlight
from chalkup.lesson.scope import Scope
from chalkup.source.faults import Fault, located, quote
from chalkup.source.names import fold
from chalkup.source.nodes import Mapping, Node

MOST_NAMED = 6  # rows named in a sentence; the rest are counted
HIGHLIGHTS = "`costs`, `best` or `{rows: […], columns: […]}`"


class Remark(NamedTuple):
    """A computed line below a drawing."""

    text: str
    computed: bool = False


class Figure(NamedTuple):
    drawing: Drawing
    description: str
    remarks: Sequence[Remark] = ()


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
        self.formats = {
            self.field(key): value.scalar().excerpt for key, value in keys.entries_at("format")
        }
        self.highlight = Highlight()
        for part in keys.list_at("highlight"):
            with located(part.span):
                self._add_highlight(part)

    def _add_highlight(self, part: Node) -> None:
        if isinstance(part, Mapping):
            part.allow(("rows", "columns"), self.scope.report)
            rows = frozenset(p for node in part.list_at("rows") for p in self.positions(node))
            columns = frozenset(self.field(node, wholes=True) for node in part.list_at("columns"))
            if rows or columns:
                self.highlight.areas.append(Area(rows, columns, part.span))
        elif part.one_of(("costs", "best"), HIGHLIGHTS) == "best":
            self.highlight.best = True
            self.highlight.areas.append(Area(frozenset(self.data.chosen()), frozenset(), part.span))
        else:
            self.classification.need_costs("this highlight")
            self.highlight.costs = True

    def need_drawn(self, columns: Collection[str], listed_rows_only: bool = False) -> None:
        """A highlight that would not show is a mistake."""
        for area in self.highlight.areas:
            if absent := area.columns.difference(columns):
                hint = "it draws " + ", ".join(columns)
                raise Fault(f"this figure does not draw {quote(min(absent))}", hint, area.span)
            if listed_rows_only and (last := max(area.rows, default=0)) >= len(self.data):
                raise Fault(f"this figure does not draw {self.rows_named([last])}", "", area.span)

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
            headings = {fold(self.words.heading(f) or f): f for f in self.data.fields()}
            name = headings.get(fold(name), name)
        return field_at(self.data, name, node)

    def positions(self, node: Node) -> list[int]:
        """The rows that a key, or an expression for some keys, stands for."""
        typed, data = node.scalar(), self.data
        with located(node.span):
            is_unknown_word = typed.text.isidentifier() and not self.scope.has(typed.text)
            names = data.stored.get("name" if isinstance(data, Classification) else data.key, ())
            if names and (is_unknown_word or typed.text in names):
                return [data.item(typed.text).position]
            return [self.data.item(key).position for key in members(self.scope.value(typed))]

    def at(self) -> int | None:
        if not self.keys.list_at("at"):
            return None
        node = self.keys["at"]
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
        names = RowNames(Row(self.data, position), self.scope)
        return evaluate(self.formats[field], names)

    def shown(self, position: int, field: str) -> str:
        return self.printed(self.value(position, field))

    def printed(self, value: Value) -> str:
        return self.text(value) if isinstance(value, Cell) else to_text(value, self.words)

    def total(self, field: str) -> str:
        names = _TotalNames(Row(self.data, 0), self.scope)
        total = evaluate(self.formats[field], names) if field in self.formats else names.cell(field)
        return self.printed(total)

    def rows_named(self, positions: Sequence[int]) -> str:
        """Such as "threshold 5", "thresholds 5 and 3" or "tea"."""
        names = [self.shown(p, self.data.key) for p in positions[:MOST_NAMED]]
        listed = self.words.series([*names, *[""] * (len(positions) - len(names))], MOST_NAMED)
        if self.data.key != "threshold":
            return listed
        return self.words("threshold" if len(positions) == 1 else "thresholds", value=listed)

    def costs_remark(self) -> Remark:
        data, words = self.classification, self.words
        prices = [
            words("price", outcome=words(f"column_{outcome}"), cost=self.printed(cost))
            for outcome, cost in data.costs.items()
        ]
        text = words("costs", prices=words.series(prices), formula=data.cost_formula().text)
        return Remark(text, self.highlight.costs)

    def costs_if_highlighted(self) -> list[Remark]:
        return [self.costs_remark()] if self.highlight.costs else []


def coordinate(value: Value) -> float:
    """Where to draw a number. Nothing that a reader reads is computed from this."""
    try:
        return float(as_number(value).value)
    except OverflowError:
        raise Fault("this number is too large to draw", "scale it down with `compute`") from None


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
