"""One block's look at some data: how its cells, headings and rows are put into words."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from chalkup.data.classification import Classification
from chalkup.data.confusion import Confusion
from chalkup.data.formula import RowFormula
from chalkup.data.table import Field, Row, Table
from chalkup.expressions.printing import to_text
from chalkup.expressions.scope import Scope
from chalkup.expressions.typed import is_mere_words
from chalkup.expressions.values import Cell, Value, as_number, members
from chalkup.language.numerals import numeral_text
from chalkup.language.words import Words
from chalkup.numbers.digits import as_written, numeral_of
from chalkup.numbers.figures import in_a_sentence, in_one_style
from chalkup.numbers.number import Number
from chalkup.numbers.numeral import Numeral
from chalkup.source.faults import Fault, located
from chalkup.source.names import fold
from chalkup.source.nodes import Mapping, Node
from chalkup.source.text import Excerpt

ABOUT = "≈\N{NO-BREAK SPACE}"
MOST_NAMED = 6  # rows named in a sentence; the rest are counted


class Remark(NamedTuple):
    """A computed line below a drawing."""

    text: str
    computed: bool = False


@lru_cache(maxsize=1024)
def identity_of(name: str) -> str:
    """A label, a format or a highlight for an author's `F1` is for the built-in `f1` too."""
    return fold(name) or name


class View:
    def __init__(
        self,
        data: Table,
        keys: Mapping,
        scope: Scope,
        text: Callable[[Excerpt], str],
        concludes: bool = True,
    ) -> None:
        """`text` fills in the formulas and values of what the author typed, on one line."""
        self.data, self.scope, self.text, self.words = data, scope, text, data.words
        self.concludes = concludes  # not in a question, whose answer that might give away
        self._labels, self._formats = (self._by_column(keys, key) for key in ("labels", "format"))
        self._formulas: dict[Field, RowFormula] = {}

    def _by_column(self, keys: Mapping, key: str) -> dict[str, Excerpt]:
        entries = keys.entries_at(key)
        return {identity_of(self.field(n).name): typed.scalar().excerpt for n, typed in entries}

    def conclusion(self, text: str, is_marked: bool) -> list[Remark]:
        """What follows from the drawing. In a question it is said only if it is highlighted."""
        return [Remark(text, is_marked)] if self.concludes or is_marked else []

    def need_one_model(self) -> None:
        if comparison := self.data.comparison:
            names = comparison.members[0].names
            pick = names[0] if len(names) == 1 else f"[{', '.join(names)}]"
            message = f"this draws one model or group, and the data has {comparison.listed()}"
            raise Fault(message, f"pick one, such as `only: {pick}`")
        if self.data.confusion:
            hint = "draw classes as a `confusion-matrix`, a `table` or a `chart`"
            raise Fault("this needs thresholds, and the rows of this data are classes", hint)

    def need_costs(self, purpose: str) -> None:
        (self.data.confusion or self._priced).costs_for(purpose)

    @property
    def _priced(self) -> Classification:
        """Models and groups all have the same costs."""
        comparison = self.data.comparison
        return comparison.members[0].facts if comparison else self.classification

    @property
    def classification(self) -> Classification:
        self.need_one_model()
        if self.data.classification is None:
            hint = "give the block that defines it `costs`, `positives`, `counts` or `scores`"
            raise Fault("this needs classification data, and these are general rows", hint)
        return self.data.classification

    def field(self, node: Node) -> Field:
        """The column with a name or, failing that, with a heading."""
        name = node.scalar().text
        with located(node.span):
            headed = (f for f in self.data.fields if f.heading and fold(f.heading) == fold(name))
            return self.data.find_field(name) or next(headed, None) or self.data.field_named(name)

    def rows(self, node: Node) -> list[Row]:
        """The rows that a key, or an expression for some keys, stands for."""
        typed, data = node.scalar(), self.data
        with located(node.span):
            if data.names and (typed.text in data.names or is_mere_words(typed.text, self.scope)):
                return data.rows_at(typed.text)
            return [row for key in members(self.scope.value(typed)) for row in data.rows_at(key)]

    def heading(self, field: Field) -> str:
        label = self._labels and self._labels.get(identity_of(field.name))
        return self.text(label) if label else field.heading or field.name

    def formula(self, field: Field) -> RowFormula | None:
        if field not in self._formulas and (typed := self._formats.get(identity_of(field.name))):
            self._formulas[field] = RowFormula(typed, self.data, self.scope, about=field)
        return self._formulas.get(field)

    def value(self, row: Row, field: Field) -> Value:
        """The cell, in its `format` if it has one."""
        formula = self.formula(field) if self._formats else None
        return formula.value(row) if formula else field.cell(row)

    def shown(self, row: Row, field: Field) -> str:
        return self.printed(self.value(row, field))

    def printed(self, value: Value) -> str:
        return stated(value, self.words) if isinstance(value, Number) else self.drawn(value)

    def in_one_style(self, column: Sequence[Value]) -> list[Value]:
        """The values of a column that is drawn whole, each ready for `drawn`."""
        numbers = [value for value in column if isinstance(value, Number)]
        styled = iter(in_one_style(numbers, self.words.numbers))
        return [next(styled) if isinstance(value, Number) else value for value in column]

    def numeral(self, cell: Number) -> Numeral:
        """A drawn cell keeps what was written."""
        style = self.words.numbers
        return as_written(cell.written, style) if cell.written else numeral_of(cell, style)

    def drawn(self, value: Value) -> str:
        if isinstance(value, Number):
            return numeral_text(self.numeral(value))
        if isinstance(value, Cell) and value.typed:
            return self.text(value.typed)
        return to_text(value, self.words)

    def key_of(self, row: Row) -> str:
        """A threshold that is rounded past a score would make a sentence untrue."""
        shown, facts = self.value(row, self.data.key), self.data.classification
        if not (facts and facts.sweep and isinstance(shown, Number)):
            return self.printed(shown)
        sweep, threshold = facts.sweep, as_number(row.key)
        if sweep.level(shown) != sweep.level(threshold):
            shown = sweep.abridged(sweep.shortest(threshold))
        return self.drawn(shown)

    def rows_named(self, rows: Sequence[Row]) -> str:
        """Such as "threshold 5", "thresholds 5 and 3" or "tea"."""
        names = list(map(self.key_of, rows[:MOST_NAMED]))
        listed = self.words.series([*names, *[""] * (len(rows) - len(names))], MOST_NAMED)
        if self.data.key.name != "threshold":
            return listed
        return self.words("threshold" if len(rows) == 1 else "thresholds", value=listed)

    def costs_sentence(self) -> str:
        known = self.data.remembered
        if "costs" not in known:
            known["costs"] = self._costs_sentence()
        return str(known["costs"])

    def _costs_sentence(self) -> str:
        if confusion := self.data.confusion:
            return self._class_costs_sentence(confusion)
        facts, words = self._priced, self.words
        names = {outcome: words(f"column_{outcome}") for outcome in facts.costs}
        prices = [
            words("price", outcome=names[outcome], cost=self.printed(cost))
            for outcome, cost in facts.costs.items()
        ]
        formula = self.printed(facts.weighted(names))
        return words("costs", prices=words.series(prices), formula=formula)

    def _class_costs_sentence(self, confusion: Confusion) -> str:
        words, names = self.words, confusion.classes
        prices = [
            words("class_price", actual=names[a], predicted=names[p], cost=self.printed(cost))
            for (a, p), cost in confusion.costs_for("this").items()
        ]
        listed = words.series(prices, MOST_NAMED)
        return words("class_costs", prices=listed) if prices else words("no_class_costs")


def stated(value: Value, words: Words) -> str:
    """For a figure's own sentences and labels, which round a long number and say so."""
    if not isinstance(value, Number):
        return to_text(value, words)
    if value.is_too_small:
        return ABOUT + "0"
    shown = in_a_sentence(value, words.numbers)
    return ("" if shown.settled == value.settled else ABOUT) + to_text(shown, words)


def coordinate(value: Value) -> float:
    """Where to draw a number. Nothing that a reader reads is computed from this."""
    try:
        return float(as_number(value).value)
    except OverflowError:
        raise Fault("this number is too large to draw", "scale it down with `compute`") from None


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
