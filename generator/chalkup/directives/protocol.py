"""What a directive is: a function whose parameters are its keys, with its words and assets.

A parameter's annotation says how its key is read. A key that is no parameter is an error, so
none can be passed over in silence.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from inspect import signature
from typing import Any

from msgspec import Struct

from chalkup.directives.context import Context, Surroundings
from chalkup.directives.data.keys import DATA_KEYS
from chalkup.directives.keys import Key, key_for
from chalkup.document.nodes import Asset, Computed, Draft, Element, Fence, Node, Plain
from chalkup.expressions.scope import Scope
from chalkup.source import nodes as yaml
from chalkup.source.faults import Fault, nearest
from chalkup.source.patterns import regex
from chalkup.source.text import Span
from chalkup.source.yaml_reader import read_yaml
from chalkup.source.yaml_shield import PLAIN, Shape

KEY_LINE = regex(r"\n[ \t>]*([\w-]+):\s")
FENCE_MARKS = regex("```|~~~")
ASSET_NAME = regex(r"[A-Za-z0-9][\w-]*\.(css|js)", re.ASCII)


class Parameter(Struct, frozen=True):
    """A key of None stands for the `Context`."""

    name: str
    key: Key | None
    is_required: bool


class Directive(Struct, frozen=True):
    """`expand` runs as the page is read, before any name has a value."""

    name: str
    code: Callable[..., Any]
    expand: Callable[["Block"], list[Node]]
    parameters: dict[str, Parameter]  # by key
    shapes: dict[str, Shape]  # of every key that it takes
    words: Mapping[str, str] = {}
    assets: Sequence[Asset] = ()
    any_key: Shape | None = None  # if the author names the keys
    needs_counts: bool = False  # its data is a classification, whatever its keys

    @property
    def has_data(self) -> bool:
        return self.shapes.keys() >= DATA_KEYS.keys()


class Block:
    """One use of a directive."""

    def __init__(self, directive: Directive, name: str, fence: Fence, page: Surroundings) -> None:
        self.directive, self.name, self.page = directive, name, page
        self.span, self.body = fence.span, fence.body

    @cached_property
    def keys(self) -> yaml.Mapping:
        """Unknown keys are reported. A misspelt one still counts, so that it is the only fault."""
        shapes, any_key = self.directive.shapes, self.directive.any_key
        typed = read_yaml(self.body, lambda key: shapes.get(key, any_key or PLAIN))
        for key, value in typed.entries():
            _refuse_swallowed_keys(value, [*shapes, *shapes.get(key.text, PLAIN).sentences_at])
        if any_key:
            return yaml.Mapping(self.span, typed.values, typed.keys)
        typed.allow(shapes, self.page.report)
        mended = yaml.Mapping(self.span, {}, {})
        for key, value in typed.entries():
            name = key.text if key.text in shapes else nearest(key.text, shapes, 0.8)
            if name and (name == key.text or name not in typed):
                mended.keys[name], mended.values[name] = key, value
        return mended

    def call(self, context: Context) -> Any:
        """Run the directive's function, with each key read under the context's values."""
        arguments: dict[str, object] = {}
        for name, parameter in self.directive.parameters.items():
            key = parameter.key
            if key is None:
                arguments[parameter.name] = context
            elif key.is_whole_block:
                arguments[parameter.name] = key.value(context.keys, context)
            elif parameter.is_required or context.keys.list_at(name):
                arguments[parameter.name] = key.value(context.keys[name], context)
        return self.directive.code(**arguments)


def _refuse_swallowed_keys(value: yaml.Node, keys: list[str]) -> None:
    """A `solution:` that is indented under `ask:` would be printed as part of the question."""
    for scalar in value.scalars():
        source, start, end = scalar.span
        if source.text.find("\n", start, end) < 0 or FENCE_MARKS.search(scalar.text):
            continue
        for line in KEY_LINE.finditer(source.text, start, end):
            if line[1] in keys:
                message = (
                    f"this `{line[1]}` is indented so far that it is part of the text above it"
                )
                hint = (
                    "line it up with the other keys or, if it is text, join it to the line before"
                )
                raise Fault(message, hint, Span(source, *line.span(1)))


def declared(
    code: Callable[..., Any],
    expand: Callable[[Block], list[Node]],
    words: Mapping[str, str],
    assets: Sequence[Asset],
    shapes: Mapping[str, Shape],
) -> Directive:
    """The record of a directive that takes its function's keys, and those in `shapes`."""
    parameters = {}
    for name, given in signature(code, eval_str=True).parameters.items():
        key = None if given.annotation is Context else key_for(name, given.annotation)
        parameters[_hyphenated(name)] = Parameter(name, key, given.default is given.empty)
    own = {n: p.key.shape for n, p in parameters.items() if p.key and not p.key.is_whole_block}
    if taken := own.keys() & shapes.keys():
        raise TypeError(f"`{code.__name__}` has the key `{min(taken)}` already")
    for asset in assets:
        if not ASSET_NAME.fullmatch(asset.name):
            raise ValueError(
                f"an asset's name is a word that ends in .css or .js, not {asset.name!r}"
            )
    name = _hyphenated(code.__name__)
    return Directive(name, code, expand, parameters, {**own, **shapes}, words, assets)


def _hyphenated(name: str) -> str:
    return name.removesuffix("_").replace("_", "-")


def directive(
    *, words: Mapping[str, str] = {}, assets: Sequence[Asset] = ()
) -> Callable[[Callable[..., Node | list[Node]]], Directive]:
    """Declare a directive whose function returns what stands in its place."""
    return lambda code: declared(code, expand_in_place, words, assets, {})


def expand_in_place(block: Block) -> list[Node]:
    """A key's Markdown goes into the document, where passes can see it, and comes back ready."""
    prose = {
        id(node): Plain(parameter.key.prose(node, block.page))
        for name, parameter in block.directive.parameters.items()
        if parameter.key and parameter.key.prose and (node := block.keys.get(name))
    }

    def draft(scope: Scope, children: list[Node]) -> Draft:
        ready = (child.children for child in children if isinstance(child, Plain))
        context = Context(block.page, block.name, block.keys, scope)
        context.prose = dict(zip(prose, ready, strict=True))
        made = block.call(context)
        nodes = made if isinstance(made, list) else [made]
        return Draft.of([Element([n], "p") if isinstance(n, str) else n for n in nodes])

    return [Computed(list(prose.values()), block.span, draft)]
