"""A page's directives: which fences they are, what each defines, and what each inherits."""

import re
from collections.abc import Iterator
from functools import partial

from msgspec import Struct, field

from chalkup.data.table import Table
from chalkup.lesson.directives.context import Context
from chalkup.lesson.directives.data import (
    CLASSIFICATION_KEYS,
    DATA_KEYS,
    SOURCES,
    define_data,
    varied,
)
from chalkup.lesson.directives.exercise import Exercises
from chalkup.lesson.directives.explore import Explore
from chalkup.lesson.directives.figure import FRAME_KEYS, KINDS, FigureBlock
from chalkup.lesson.pieces import fault_html
from chalkup.lesson.scope import Definition, Scope, checked_name
from chalkup.markdown.tree import Block, Box, Fence, Finished, Footnote
from chalkup.source.faults import Fault, Reported, nearest, quote, suggest
from chalkup.source.nodes import Mapping, Node
from chalkup.source.text import Span
from chalkup.source.yaml_reader import read_yaml

READERS_KINDS = ("explore", "exercise")
NOT_INHERITED = {"highlight", "id", "show", *DATA_KEYS}
FIGURE_ID = re.compile(r"[^\W\d][\w:.-]*")


class Directive(Struct):
    kind: str
    name: str
    span: Span
    keys: Mapping
    fault: Fault | None = None
    sources: list[Node] = field(default_factory=list)  # what its data is written with


class Catalog:
    def __init__(self, context: Context) -> None:
        self.context, self.report = context, context.report
        self.exercises = Exercises(context)
        self.explores: dict[int, Explore] = {}  # by slot
        self._figures: dict[int, Directive] = {}  # by the fence's position
        self._first: dict[str, Directive] = {}
        self._last: dict[tuple[str, str], Mapping] = {}  # by name and kind

    def collect(self, blocks: list[Block]) -> None:
        """Define every name before anything is computed."""
        for fence in _fences(blocks):
            self._figure(fence)

    def _figure(self, fence: Fence) -> Directive | None:
        kind, name = _kind_and_name(fence)
        position, span = fence.info.origin(), fence.info.span()
        if kind not in KINDS or position in self._figures:
            return self._figures.get(position)
        name = name or f"_{kind}_{position}".replace("-", "_")
        self._figures[position] = directive = Directive(kind, name, span, Mapping(span, {}, {}))
        first = self._first.setdefault(name, directive)
        try:
            checked_name(name)
            directive.keys = self._known_keys(read_yaml(fence.body), kind, span)
            self._number(directive.keys)
            if directive is not first:
                _add_columns_only(first, directive.keys)
            self._inherit(directive)
        except Fault as fault:
            self.report.add(fault, span)
            directive.fault = Reported(fault.message)
        if directive is first:
            self._define(directive)
        return directive

    def _define(self, directive: Directive) -> None:
        if rows := directive.keys.get("rows"):
            self.context.lift_cells(rows)
        directive.sources += directive.keys.only(DATA_KEYS).values.values()
        definition = Definition(directive.span, partial(self._data, directive), directive.sources)
        with self.report.catching(directive.span):
            self.context.scope.define(directive.name, definition)

    def _known_keys(self, keys: Mapping, kind: str, span: Span) -> Mapping:
        """Report unknown keys. A misspelt one still counts, so that it causes no second fault."""
        known = (*DATA_KEYS, *FRAME_KEYS, *KINDS[kind].keys)
        keys.allow(known, self.report)
        mended = Mapping(span, {}, {})
        for key, value in keys.entries():
            name = key.text if key.text in known else nearest(key.text, known, 0.8)
            if name and (name == key.text or name not in keys):
                mended.keys[name], mended.values[name] = key, value
        return mended

    def _number(self, keys: Mapping) -> None:
        if "id" not in keys or _is_hidden(keys):
            return
        numbers, typed = self.context.pieces.figure_numbers, keys["id"].scalar()
        if not FIGURE_ID.fullmatch(typed.text):
            raise Fault("an id is a letter, then letters, digits and hyphens", "", typed.span)
        if typed.text in numbers:
            raise Fault(f"another figure has the id {quote(typed.text)}", "", typed.span)
        numbers[typed.text] = len(numbers) + 1

    def _inherit(self, directive: Directive) -> None:
        keys = directive.keys
        parent = keys["from"].scalar().text if "from" in keys else directive.name
        if earlier := self._last.get((parent, directive.kind)):
            directive.keys = keys.over(earlier)
        kept = directive.keys.values.keys() - NOT_INHERITED
        self._last[directive.name, directive.kind] = directive.keys.only(kept)

    def _data(self, directive: Directive, scope: Scope) -> Table:
        keys, is_classification = self._data_keys(directive, [])
        if not any(source in keys for source in SOURCES):
            others = (name for name in self._first if name != directive.name)
            hint = suggest(directive.name, others, "give it `rows`, `counts`, `scores` or `from`")
            raise Fault("this block has no data, and no earlier block has its name", hint)
        return define_data(keys, is_classification, scope, self.context)

    def _data_keys(self, directive: Directive, path: list[str]) -> tuple[Mapping, bool]:
        if directive.fault:
            raise directive.fault
        keys = directive.keys.only(DATA_KEYS)
        is_classification = any(key in keys for key in CLASSIFICATION_KEYS)
        is_classification = is_classification or KINDS[directive.kind].is_classification
        if "from" not in keys:
            return keys, is_classification
        parent = keys["from"].one_of(list(self._first), "the name of any block on this page")
        if parent in path:
            raise Fault(
                f"`from` goes round in a circle: {' → '.join([*path, parent])}",
                "",
                keys["from"].span,
            )
        base, was_classification = self._data_keys(self._first[parent], [*path, parent])
        return varied(base, keys), is_classification or was_classification

    def expand(self, fence: Fence) -> Block | None:
        """The blocks that stand in a directive's place, or None if the fence is not one."""
        try:
            return self._expand(fence)
        except Fault as fault:
            self.report.add(fault, fence.info.span())
            return Finished(f"<p>{fault_html(fault.message, fence.info.text)}</p>")

    def _expand(self, fence: Fence) -> Block | None:
        kind, name = _kind_and_name(fence)
        span = fence.info.span()
        if directive := self._figure(fence):
            return self._figure_block(directive)
        if kind not in READERS_KINDS:
            _refuse_misspelt_kind(kind)
            return None
        keys = read_yaml(fence.body)
        keys.span = span
        if kind == "exercise":
            return self.exercises.block(
                keys, name, Span(span.source, span.start, fence.body.span().end)
            )
        explore = Explore(keys, span, self.context)
        self.explores[explore.index] = explore
        return Finished(explore.slot)

    def _figure_block(self, directive: Directive) -> Block:
        if directive.fault:
            raise directive.fault
        data, keys = self.context.scope.find(directive.name), directive.keys
        if not isinstance(data, Table):
            raise Reported("this name is taken by `let`")
        for column in data.computed:  # a fault shows even in a column that nothing draws
            data.cell(0, column)
        if _is_hidden(keys):
            return Finished("")
        return FigureBlock(directive.kind, directive.name, keys, self.context).block(directive.span)


def _kind_and_name(fence: Fence) -> tuple[str, str]:
    kind, _, name = " ".join(fence.info.text.split()).partition(" ")
    return kind, name


def _is_hidden(keys: Mapping) -> bool:
    return "show" in keys and not keys["show"].flag()


def _add_columns_only(first: Directive, later: Mapping) -> None:
    """A later block may add computed columns to its data, but can change no number in it."""
    columns = (
        first.keys["compute"].mapping() if "compute" in first.keys else Mapping(first.span, {}, {})
    )
    changes = [key for key in later.only(DATA_KEYS).keys.values() if key.text != "compute"]
    changes += [name for name, _ in later.entries_at("compute") if name.text in columns]
    if changes:
        defined = f"`{first.name}` got its data on line {first.span.line}"
        hint = f"to vary it, give this block a new name and add `from: {first.name}`"
        raise Fault(f"{defined}, so `{changes[0].text}` cannot change here", hint, changes[0].span)
    if added := later.get("compute"):
        first.keys.values["compute"] = added.mapping().over(columns)
        first.keys.keys.setdefault("compute", later.keys["compute"])
        first.sources.append(added)


def _refuse_misspelt_kind(word: str) -> None:
    """Otherwise the block's YAML, answers and all, would be published as code."""
    if len(word) > 4 and (kind := nearest(word, [*KINDS, *READERS_KINDS], 0.84)):
        raise Fault(f"there is no directive {quote(word)}", f"did you mean `{kind}`?")


def _fences(blocks: list[Block]) -> Iterator[Fence]:
    for block in blocks:
        if isinstance(block, Fence):
            yield block
        elif isinstance(block, Box | Footnote):
            yield from _fences((block if isinstance(block, Box) else block.body).children)
