"""A page's names. Each is worked out when first asked for, so order on the page does not matter."""

import re
from collections.abc import Callable, Iterable

from msgspec import Struct

from chalkup.expressions.evaluate import evaluate
from chalkup.expressions.functions import FUNCTIONS
from chalkup.expressions.syntax import KEYWORDS, NAME, parse
from chalkup.expressions.values import Fields, Value, as_number, listed, members
from chalkup.numbers.number import Number
from chalkup.source import limits
from chalkup.source.faults import Fault, Report, Reported, located, quote
from chalkup.source.nodes import Mapping, Node, Scalar
from chalkup.source.text import Span

UNSPACED_NAME = re.compile(r"(?<![.\w])[^\W\d]\w*")


class Definition(Struct):
    span: Span
    compute: Callable[["Scope"], Value]
    sources: list[Node]  # what it was written with, and so what it may depend on
    is_let: bool = False


def mentioned(texts: Iterable[str]) -> set[str]:
    """Every word that could be a name. Too many is safe: it only costs some recomputing."""
    return {name for text in texts for name in UNSPACED_NAME.findall(text)}


def texts_of(nodes: Iterable[Node]) -> list[str]:
    return [scalar.text for node in nodes for scalar in node.scalars()]


class Scope:
    def __init__(
        self,
        report: Report,
        definitions: dict[str, Definition] | None = None,
        given: dict[str, Value | Fault] | None = None,
    ) -> None:
        self.report = report
        self.definitions = {} if definitions is None else definitions
        self.results = given or {}
        self._waiting: list[str] = []

    def define(self, name: str, definition: Definition) -> None:
        if earlier := self.definitions.get(name):
            line = earlier.span.line
            raise Fault(f"the name {quote(name)} is defined on line {line} too", "rename one")
        self.definitions[name] = definition

    def define_let(self, name: Scalar, node: Node) -> None:
        self.define(
            checked_name(name.text), Definition(name.span, lambda s: s.value(node), [node], True)
        )

    def known(self) -> Iterable[str]:
        return (name for name in self.definitions if not name.startswith("_"))

    def find(self, name: str) -> Value | None:
        if name not in self.results:
            if name not in self.definitions:
                return None
            self.results[name] = self._compute(name)
        if isinstance(result := self.results[name], Fault):
            raise Reported(result.message)
        return result

    def _compute(self, name: str) -> Value | Fault:
        if name in self._waiting:
            circle = " → ".join([*self._waiting[self._waiting.index(name) :], name])
            raise Fault(f"{quote(name)} is defined by itself: {circle}")
        if len(self._waiting) > 2 * limits.NESTING:
            hint = "define each name after the ones that it uses"
            raise Fault(f"this waits on more than {2 * limits.NESTING} other names", hint)
        self._waiting.append(name)
        try:
            return self.definitions[name].compute(self)
        except Fault as fault:
            self.report.add(fault, self.definitions[name].span)
            return fault
        finally:
            self._waiting.pop()

    def compute_all(self) -> None:
        """A fault is a fault even in a name that nothing uses."""
        for name, definition in self.definitions.items():
            with self.report.catching(definition.span):
                self.find(name)

    def dependants(self, name: str) -> set[str]:
        """The name, and all that are computed from it."""
        users: dict[str, list[str]] = {}
        for user, definition in self.definitions.items():
            for used in mentioned(texts_of(definition.sources)):
                users.setdefault(used, []).append(user)
        found, waiting = {name}, [name]
        while waiting:
            fresh = set(users.get(waiting.pop(), ())) - found
            found |= fresh
            waiting += fresh
        return found

    def value(self, node: Node) -> Value:
        """An expression, a list or a set of keys. Quoted words are text."""
        if isinstance(node, Mapping):
            return Fields({key: self.value(value) for key, value in node.values.items()})
        if not isinstance(node, Scalar):
            return listed([self.value(item) for item in node.items()])
        if node.quoted and not self._is_expression(node.text):
            return node.text
        try:
            return evaluate(node.excerpt, self)
        except Fault as fault:
            if not fault.hint and not self._is_expression(node.text):
                fault.hint = "if this is text, put it in quotes"
            raise

    def _is_expression(self, text: str) -> bool:
        try:
            tree = parse(text)
        except Fault:
            return False
        has_spaced_operator = re.search(r" [-+*/^] |\*|\(", text)
        return all(map(self.has, tree.names())) or bool(has_spaced_operator)

    def is_let(self, name: str) -> bool:
        return name in self.definitions and self.definitions[name].is_let

    def has(self, name: str) -> bool:
        return name in self.definitions or name in FUNCTIONS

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
