"""The pass that turns each fence into code, a formula, or whatever its directive makes."""

import re

from chalkup.directives.context import Surroundings
from chalkup.directives.protocol import Block, Directive
from chalkup.document.nodes import Asset, Element, Fence, Formula, Node, Problem
from chalkup.document.walk import rewrite
from chalkup.markdown.code import highlighted_code, is_language, language_of
from chalkup.source.faults import Fault, nearest, quote
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt

KEY = regex(r"^([\w-]+):", re.MULTILINE)
OPENING = regex(r"^[ \t]*(?:`{3,}|~{3,}) ?([\w-]+)", re.MULTILINE)


class Fences:
    def __init__(self, directives: dict[str, Directive], page: Surroundings) -> None:
        self.directives, self.page = directives, page
        self.assets: dict[Asset, None] = {}  # those that the page's directives need

    def expand(self, nodes: list[Node]) -> list[Node]:
        return rewrite(nodes, lambda node: self._guarded(node) if isinstance(node, Fence) else None)

    def _guarded(self, fence: Fence) -> list[Node]:
        try:
            return self._expanded(fence)
        except Fault as fault:
            self.page.report.add(fault, fence.span)
            return [Element([Problem(fault.message, fence.info.text)], "p")]

    def _expanded(self, fence: Fence) -> list[Node]:
        kind, name = fence.opening
        if directive := self.directives.get(kind):
            self.assets |= dict.fromkeys(directive.assets)
            return self.expand(directive.expand(Block(directive, name, fence, self.page)))
        if (language := language_of(fence.info.text)) == "math":
            return [Element([_formula(fence.body)], "p")]
        # Otherwise a directive's YAML, answers and all, would be published as code.
        if fence.is_indented:
            self._refuse_indented(fence.body)
        elif language and not is_language(language):
            self._refuse_near_miss(language, fence.body.text)
        return [highlighted_code(fence.body.text, fence.info.text)]

    def _refuse_indented(self, code: Excerpt) -> None:
        for opening in OPENING.finditer(code.text):
            if opening[1] in self.directives:
                message = (
                    f"this {quote(opening[1])} is indented so far that it would be shown as code"
                )
                hint = "indent it less or, to show it, put it inside a longer fence"
                raise Fault(message, hint, code.span(*opening.span(1)))

    def _refuse_near_miss(self, word: str, body: str) -> None:
        keys = set(KEY.findall(body))
        fitting = [kind for kind, known in self.directives.items() if keys & known.shapes.keys()]
        close = nearest(word, self.directives, 0.84) if len(word) > 4 else None
        if kind := close or nearest(word, fitting, 0.7):
            raise Fault(f"there is no directive {quote(word)}", f"did you mean `{kind}`?")


def _formula(body: Excerpt) -> Formula:
    if not body.text.lstrip().startswith(":label:"):
        return Formula([], body.span(), body, display=True)
    from chalkup.markdown.dialects import equations, options

    given, tex = options.of_directive(body)
    return equations.display(tex, given.get("label"))
