"""The author's own functions, such as `sigmoid(z): 1 / (1 + exp(-z))`."""

from collections.abc import Iterable, Sequence

from chalkup.expressions.evaluate import parsed, unknown_name, value_in
from chalkup.expressions.function import Names
from chalkup.expressions.pooling import by_row
from chalkup.expressions.syntax import call_name
from chalkup.expressions.typed import PageNames
from chalkup.expressions.values import Column, Record, Value
from chalkup.numbers.number import CONSTANTS
from chalkup.source import limits
from chalkup.source.faults import Fault, located, quote, suggest
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt

HEADING = regex(r"([^()]*?)\s*\(([^()]*)\)")


class Body(Record):
    """What a function computes. Making one checks it, and so finds a function that calls itself."""

    def __init__(
        self, name: str, parameters: Sequence[str], typed: Excerpt, page: PageNames
    ) -> None:
        self.name, self.parameters, self.typed, self.tree = (
            name,
            parameters,
            typed,
            by_row(parsed(typed)),
        )
        self.parts = 0  # with every function that it calls written out
        known = {*parameters, *CONSTANTS, *filter(page.has, self.tree.names())}
        for part in self.tree.walk():
            with located(typed.span(*part.place)):
                if part.kind == "name" and part.symbol not in known:
                    raise unknown_name(part.symbol, [*parameters, *page.known()])
                if part.calls_a_function and part.symbol not in page.functions:
                    hint = suggest(part.symbol, page.functions)
                    raise Fault(f"unknown function {quote(part.symbol)}", hint)
                called = page.find(call_name(part.symbol)) if part.calls_a_function else None
            self.parts += called.parts if isinstance(called, Body) else 1
        if self.parts > limits.FUNCTION_PARTS:
            past = f"past the limit of {limits.FUNCTION_PARTS:,} parts"
            raise Fault(f"with the functions that it calls written out, this is {past}")

    def field(self, name: str) -> Value:
        raise Fault("a function has no fields")

    def example_field(self) -> str:
        return ""

    def names(self, arguments: Sequence[Value], page: Names) -> Names:
        return WithNames(dict(zip(self.parameters, arguments, strict=True)), page)

    def value(self, arguments: Sequence[Value], page: Names) -> Value:
        """A fault is shown at the call, since it is the arguments that bring it about."""
        try:
            value = value_in(self.tree, self.names(arguments, page))
        except Fault as fault:
            self._blame([fault], arguments)
            raise
        if isinstance(value, Column) and value.faults:
            self._blame(value.faults.values(), arguments)
        return value

    def _blame(self, faults: Iterable[Fault], arguments: Sequence[Value]) -> None:
        given = {f for one in arguments if isinstance(one, Column) for f in one.faults.values()}
        hint = f"see {quote(self.name)} on line {self.typed.span().line}"
        for fault in set(faults) - given:
            fault.within, fault.hint = None, fault.hint or hint


class WithNames:
    """Some further names, which come before the page's."""

    def __init__(self, values: dict[str, Value], page: Names) -> None:
        self.values, self.page, self.functions = values, page, page.functions

    def find(self, name: str) -> Value | None:
        return self.values[name] if name in self.values else self.page.find(name)

    def known(self) -> Iterable[str]:
        return [*self.values, *self.page.known()]
