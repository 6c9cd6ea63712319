"""What a directive may use of the page around it."""

from collections.abc import Callable, Sequence
from functools import cached_property

from msgspec import Struct

from chalkup.data.table import Table
from chalkup.directives.data.datasets import Datasets
from chalkup.directives.framing.narrowing import narrowed
from chalkup.directives.framing.view import View
from chalkup.document.nodes import Figure, Node
from chalkup.expressions.evaluate import evaluate
from chalkup.expressions.pairing import in_order_of
from chalkup.expressions.scope import Scope
from chalkup.expressions.values import Column, Value, members
from chalkup.language.words import Words
from chalkup.markdown.reader import Reader
from chalkup.render.text import plain_text
from chalkup.source.faults import Report, Reported
from chalkup.source.nodes import Mapping
from chalkup.source.text import Excerpt


class Surroundings(Struct):
    path: str
    words: Words
    report: Report
    reader: Reader
    datasets: Datasets
    work_out: Callable[[list[Node], Scope], list[Node]]
    variants: int | None = None  # of each varied exercise, if not its own count
    seed: str = ""
    figures: dict[str, Figure] = {}  # by id, not yet worked out


class Context:
    """One block, under the page's own values or under those of a slider's setting."""

    def __init__(
        self, page: Surroundings, name: str, keys: Mapping, scope: Scope, concludes: bool = True
    ) -> None:
        self.page, self.name, self.keys, self.scope = page, name, keys, scope
        self.words, self.concludes = page.words, concludes
        self.prose: dict[int, list[Node]] = {}  # by the identity of a key's value
        self._columns: list[Column] = []

    def text(self, typed: Excerpt) -> str:
        """What the author typed, on one line, with its formulas and values filled in."""
        return plain_text(self.page.work_out(self.page.reader.text(typed), self.scope))

    def column(self, expression: Excerpt) -> Sequence[Value]:
        """Its values. Columns that have the same keys all come in the order of the first."""
        value = evaluate(expression, self.scope)
        for earlier in self._columns:
            value = in_order_of(earlier, value)
        self._columns += [value] if isinstance(value, Column) else []
        return members(value)

    @cached_property
    def view(self) -> View:
        """Of the data that has the block's name."""
        if not isinstance(data := self.scope.find(self.name), Table):
            raise Reported("this name is taken by `let`")
        return View(
            narrowed(data, self.keys, self.scope), self.keys, self.scope, self.text, self.concludes
        )
