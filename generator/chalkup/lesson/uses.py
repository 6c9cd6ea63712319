"""`use`: the names and data of other pages. Nothing else of those pages is taken."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from chalkup.directives.context import Surroundings
from chalkup.directives.protocol import Block
from chalkup.directives.registry import Registry
from chalkup.document.nodes import Fence
from chalkup.document.walk import find
from chalkup.expressions.syntax import call_name
from chalkup.lesson.front_matter import FrontMatter
from chalkup.lesson.inherited import language_of
from chalkup.lesson.page import Options
from chalkup.markdown.reader import Reader
from chalkup.numbers.number import CONSTANTS
from chalkup.source import limits
from chalkup.source.faults import Fault, Report, quote
from chalkup.source.files import PAGE_ENDINGS, beside, decode, nfc
from chalkup.source.nodes import Scalar


@dataclass
class Definitions:
    """Defines a page's `let` names, after all that the pages it uses define."""

    page: Surroundings
    registry: Registry
    reader_for: Callable[[Report], Reader]
    options: Options
    claims: list[Scalar] = field(default_factory=list)  # the `expect` of them all
    _reached: dict[str, set[str]] = field(default_factory=dict)  # by each page, itself included

    def take(self, front: FrontMatter, users: Sequence[str] = ()) -> None:
        """`users` lead from the page being compiled to the one that has this front matter."""
        path = [*users, nfc(front.body.source.path)]
        report, scope = self.page.report, self.page.datasets.scope
        self._reached[path[-1]] = reached = {path[-1]}
        for name in front.scalars("use"):
            with report.catching(name.span):
                reached |= self._use(name, path)
        for name, node in front.entries("let"):
            with report.catching(name.span):
                scope.define_let(name, node)
        self.claims += front.scalars("expect")

    def _use(self, name: Scalar, path: list[str]) -> set[str]:
        used, sources = nfc(beside(path[-1], name.text)), self.page.datasets.sources
        if used in path:
            circle = " → ".join([*path[path.index(used) :], used])
            raise Fault(
                f"`use` goes round in a circle: {circle}", "move what they share to a third"
            )
        if used not in self._reached:
            if len(path) > limits.NESTING:
                raise Fault(f"this is past the limit of {limits.NESTING} pages that use each other")
            if len(data := sources.files.read(used)) > limits.PAGE_BYTES:
                raise Fault(f"this page is past the limit of {limits.PAGE_BYTES:,} bytes")
            if not used.lower().endswith(PAGE_ENDINGS):
                hint = "name a data file in a `data` block, under `rows`"
                raise Fault(f"{quote(name.text)} is not a page", hint)
            front = FrontMatter(decode(used, data), Report())  # its warnings are its own affair
            front.report = self.page.report
            sources.languages[used] = language_of(front, sources.files, self.options)
            self.take(front, path)
            for fence in find(self.reader_for(Report()).blocks(front.body), Fence):
                with self.page.report.catching(fence.span):
                    self._take_data(fence)
        return self._reached[used]

    def _take_data(self, fence: Fence) -> None:
        kind, name = fence.opening
        if name and (directive := self.registry.directives.get(kind)) and directive.has_data:
            block, datasets = Block(directive, name, fence, self.page), self.page.datasets
            view = f"_{len(datasets.scope.definitions)}_used" if kind != "data" else ""
            datasets.define(name, fence.span, lambda: block.keys, directive.needs_counts, view)

    def refuse_captures(self) -> None:
        """A name from elsewhere must not take the place of a built-in that a used page means."""
        built_in = {
            *CONSTANTS,
            *self.registry.metrics,
            "total",
            *map(call_name, self.registry.functions),
        }
        definitions = self.page.datasets.scope.definitions
        for definition in definitions.values():
            user = definition.span.source.path
            for name in definition.reads.intersection(built_in, definitions):
                span = definitions[name].span
                if nfc(span.source.path) not in self._reached[nfc(user)]:
                    message = f"{quote(name)} has its built-in meaning in {quote(user)}"
                    self.page.report.add(Fault(message, "rename this one"), span)
