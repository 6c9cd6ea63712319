"""A page's names. Each is worked out when first asked for, so order on the page does not matter."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from chalkup.expressions.evaluate import evaluate
from chalkup.expressions.function import Function
from chalkup.expressions.own import HEADING, Body
from chalkup.expressions.syntax import KEYWORDS, call_name, parse
from chalkup.expressions.typed import as_written, is_date_or_range, is_expression
from chalkup.expressions.values import Fields, Value, as_number, listed, members
from chalkup.expressions.working import derived
from chalkup.numbers.number import Number
from chalkup.source import limits
from chalkup.source.faults import Fault, Report, Reported, line_of, located, quote
from chalkup.source.names import NAME
from chalkup.source.nodes import Mapping, Node, Scalar
from chalkup.source.text import Span


class Definition(Struct):
    span: Span
    compute: Callable[["Scope"], Value]
    is_let: bool = False
    reads: set[str] = set()  # the names that it has been seen to use, under any values


class Scope:
    """It notes which names each piece of work reads, so nothing need declare what it follows."""

    def __init__(self, functions: dict[str, Function], report: Report) -> None:
        self.functions, self.report = dict(functions), report
        self._built_in = functions
        self._headings: dict[str, list[str]] = {}  # the parameters of the author's functions
        self.definitions: dict[str, Definition] = {}
        self._results: dict[str, Value | Fault] = {}
        self._waiting: list[str] = []
        self._reads: set[str] = set()
        self.asked: set[str] = set()  # every name that any work has read
        self.is_supposed = False

    def define(self, name: str, definition: Definition) -> None:
        if earlier := self.definitions.get(name):
            line = line_of(earlier.span.source.path, earlier.span.line, seen_from=definition.span)
            raise Fault(f"the name {quote(name)} is defined on {line} too", "rename one")
        self.definitions[name] = definition

    def define_let(self, name: Scalar, node: Node) -> None:
        if heading := HEADING.fullmatch(name.text):
            parameters = re.split(r"\s*,\s*", heading[2].strip()) if heading[2].strip() else []
            self._define_function(checked_name(heading[1]), parameters, name.span, node)
        else:
            definition = Definition(name.span, lambda scope: scope._let(node), is_let=True)
            self.define(checked_name(name.text), definition)

    def _let(self, node: Node) -> Value:
        value = self.value(node)
        is_computed = isinstance(node, Scalar) and isinstance(value, Number)
        return derived(value, parse(node.scalar().text), self) if is_computed else value

    def _define_function(self, name: str, parameters: list[str], span: Span, node: Node) -> None:
        def check(scope: Scope) -> Body:
            if len(set(map(checked_name, parameters))) < len(parameters):
                raise Fault("two of these parameters have one name", "rename one")
            body = Body(name, parameters, node.scalar().excerpt, scope)
            scope.will_read(body.tree.names() - set(parameters))
            return body

        self.define(call_name(name), Definition(span, check))
        self._bind(name, parameters)

    def _bind(self, name: str, parameters: list[str]) -> None:
        """Let expressions call a function of the author's, under this scope's values."""

        def call(*arguments: Value) -> Value:
            body = self.find(call_name(name))
            assert isinstance(body, Body)
            return body.value(arguments, self)

        usage, arity = f"{name}({', '.join(parameters)})", len(parameters)
        own = Function(name, usage, range(arity, arity + 1), call, [], page=self)
        self.functions[name] = replace(own, hides=self._built_in.get(name))
        self._headings[name] = parameters

    def known(self) -> Iterable[str]:
        return (name for name in self.definitions if name[0] != "_" and name[-1] != ")")

    def has(self, name: str) -> bool:
        return name in self.definitions

    def is_let(self, name: str) -> bool:
        return name in self.definitions and self.definitions[name].is_let

    def find(self, name: str) -> Value | None:
        if name not in self.definitions:
            return None
        self._reads.add(name)
        self.asked.add(name)
        if name not in self._results:
            self._results[name] = self._compute(name)
        if isinstance(result := self._results[name], Fault):
            raise Reported(result.message)
        return result

    def _compute(self, name: str) -> Value | Fault:
        if name in self._waiting:
            circle = " → ".join([*self._waiting[self._waiting.index(name) :], name])
            raise Fault(f"{quote(name)} is defined by itself: {circle}")
        if len(self._waiting) > 2 * limits.NESTING:
            hint = "define each name after the ones that it uses"
            raise Fault(f"this waits on more than {2 * limits.NESTING} other names", hint)
        definition = self.definitions[name]
        self._waiting.append(name)
        try:
            with self.noting(definition.reads):
                return definition.compute(self)
        except Fault as fault:
            self.report.add(fault, definition.span)
            return fault
        finally:
            self._waiting.pop()

    def compute_all(self) -> None:
        """A fault is a fault even in a name that nothing uses."""
        for name, definition in self.definitions.items():
            with self.report.catching(definition.span):
                self.find(name)

    @contextmanager
    def noting(self, reads: set[str]) -> Iterator[None]:
        """Add to `reads` each name that the block asks for."""
        outer, self._reads = self._reads, reads
        try:
            yield
        finally:
            self._reads = outer

    @contextmanager
    def reporting_to(self, report: Report) -> Iterator[Report]:
        outer, self.report = self.report, report
        try:
            yield report
        finally:
            self.report = outer

    def will_read(self, names: Iterable[str]) -> None:
        """For work that is put off until it is needed."""
        names = set(names)
        self._reads |= names
        self.asked |= names

    def dependants(self, name: str) -> set[str]:
        """The name, and all that are computed from it."""
        users: dict[str, list[str]] = {}
        for user, definition in self.definitions.items():
            for used in definition.reads:
                users.setdefault(used, []).append(user)
        found, waiting = {name}, [name]
        while waiting:
            fresh = set(users.get(waiting.pop(), ())) - found
            found |= fresh
            waiting += fresh
        return found

    def supposing(
        self, given: dict[str, Value], stale: set[str], new_at: Span | None = None
    ) -> "Scope":
        """The same page with other values, and a report of its own. `stale` is worked out anew.

        With `new_at`, the place that gives them, the values may have names that the page lacks.
        """
        other = Scope(self._built_in, Report())
        other.definitions, other.is_supposed = self.definitions, True
        if new_at:
            added = {n: Definition(new_at, lambda _: False, is_let=True) for n in given}
            other.definitions = added | self.definitions
        for name, parameters in self._headings.items():
            other._bind(name, parameters)
        other._results = {n: value for n, value in self._results.items() if n not in stale} | given
        return other

    def value(self, node: Node) -> Value:
        """An expression, a list or a set of keys. Quoted words and dates are text."""
        if isinstance(node, Mapping):
            return Fields({key: self.value(value) for key, value in node.values.items()})
        if not isinstance(node, Scalar):
            return listed([self.value(item) for item in node.items()])
        if not is_expression(node, self) if node.quoted else is_date_or_range(node.text):
            return as_written(node, self)
        try:
            return evaluate(node.excerpt, self)
        except Fault as fault:
            if (
                not fault.hint
                and not is_expression(node, self)
                and re.search(r"[^\W\d]", node.text)
            ):
                fault.hint = "if this is text, put it in quotes"
            raise

    def number(self, node: Node) -> Number:
        with located(node.span):
            return as_number(evaluate(node.scalar().excerpt, self))

    def numbers(self, node: Node) -> list[Number]:
        """A list of expressions, any of which may give a whole column."""
        found: list[Number] = []
        for item in node.items():
            with located(item.span):
                found += map(as_number, members(evaluate(item.scalar().excerpt, self)))
        return found


def checked_name(name: str) -> str:
    if not NAME.fullmatch(name) or name in KEYWORDS:
        usable = re.sub(r"\W+", "_", name).strip("_0123456789")
        hint = "use letters, digits and underscores"
        hint += f", such as {quote(usable)}" if usable and usable != name else ""
        raise Fault(f"{quote(name)} cannot be a name in an expression", hint)
    return name
