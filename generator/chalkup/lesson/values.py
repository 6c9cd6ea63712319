"""The pass that works out each formula, value and directive."""

from collections.abc import Callable

from chalkup.document.nodes import (
    Anchor,
    Broken,
    Cite,
    Computed,
    Draft,
    Element,
    Expression,
    Formula,
    Math,
    Node,
    Pending,
    Problem,
    Quantity,
)
from chalkup.document.walk import rewrite
from chalkup.expressions.evaluate import evaluate
from chalkup.expressions.printing import Calculation, to_parts
from chalkup.expressions.scope import Scope
from chalkup.language.words import Words
from chalkup.numbers.numeral import Numeral
from chalkup.source.faults import Fault
from chalkup.source.text import Span
from chalkup.tex.formulas import Formulas, Prepared

HEIGHT = "height"  # the room that a display formula needs


class Values:
    def __init__(self, formulas: Formulas, words: Words) -> None:
        self.formulas, self.words = formulas, words
        self._is_right_to_left = words.direction == "rtl"
        self.cite: Callable[[Cite], list[Node]] = _without_bibliography
        self._prepared: dict[Span, Prepared | Fault] = {}

    def prepared(self, formula: Formula) -> Prepared:
        """Once for each place in the source, though an inherited title stands in many figures."""
        if (place := formula.span) not in self._prepared:
            try:
                self._prepared[place] = self.formulas.prepare(formula.tex, formula.display)
            except Fault as fault:
                self._prepared[place] = fault
        if isinstance(result := self._prepared[place], Fault):
            raise result
        return result

    def of(self, nodes: list[Node], scope: Scope) -> list[Node]:
        """The nodes, with none left pending."""

        def finished(node: Node) -> list[Node] | None:
            if not isinstance(node, Pending):
                return None
            draft = self.draft(node, scope)
            return draft.finish(draft.needs)

        return rewrite(nodes, finished)

    def draft(self, node: Pending, scope: Scope) -> Draft:
        try:
            return self._draft(node, scope)
        except Fault as fault:
            return Draft.of([problem(fault, node, scope)])

    def _draft(self, node: Pending, scope: Scope) -> Draft:
        if isinstance(node, Formula):
            prepared = self.prepared(node)
            typeset = self.formulas.render(prepared, lambda typed: evaluate(typed, scope))
            nodes: list[Node] = [*map(Anchor, prepared.anchors), *typeset]
            height = max((math.height for math in typeset if isinstance(math, Math)), default=0)
            return Draft({HEIGHT: height}, lambda _: nodes)
        if isinstance(node, Expression):
            parts = to_parts(evaluate(node.text, scope), self.words)
            return Draft.of(list(map(self._in_prose, parts)))
        if isinstance(node, Computed):
            children = node.children if node.is_exercise else self.of(node.children, scope)
            return node.draft(scope, children)
        if isinstance(node, Cite):
            return Draft.of(self.cite(node))
        if isinstance(node, Broken):
            raise node.fault
        raise Fault("sliders cannot stand inside an exercise", "put them in its step")

    def _in_prose(self, part: str | Numeral) -> Node:
        node = str(part) if isinstance(part, str) else Quantity(part)
        if self._is_right_to_left and isinstance(part, Calculation):
            return Element([node], "bdi", {"dir": "ltr"})
        return node


def _without_bibliography(cite: Cite) -> list[Node]:
    raise Fault("this site has no bibliography", 'add `bibliography = "refs.bib"` to its settings')


def problem(fault: Fault, node: Pending, scope: Scope) -> Problem:
    """Report a node's fault, and give what stands in its place."""
    scope.report.add(fault, node.span)
    source, start, end = node.span
    return Problem(fault.message, source.text[start : min(end, start + 300)])
