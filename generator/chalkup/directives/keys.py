"""The types that a directive's key may have. Each says how its YAML is parsed and read."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Any, get_args, get_origin

from msgspec import Struct

from chalkup.data.table import Field, Row
from chalkup.directives.context import Context, Surroundings
from chalkup.directives.framing.highlight import Highlight, read_highlight
from chalkup.directives.framing.view import View
from chalkup.document.nodes import Node
from chalkup.expressions.function import as_whole
from chalkup.expressions.printing import to_text
from chalkup.expressions.typed import is_expression
from chalkup.expressions.values import as_number
from chalkup.language.words import Words
from chalkup.source import nodes as yaml
from chalkup.source.faults import Fault, located
from chalkup.source.yaml_shield import PLAIN, SENTENCE, SENTENCES, Shape


class Key(Struct, frozen=True):
    read: Callable[[yaml.Node, Context], Any]
    shape: Shape = PLAIN
    prose: Callable[[yaml.Node, Surroundings], list[Node]] | None = None  # its Markdown, as nodes
    is_whole_block: bool = False  # it is no key, but something made from the block

    def value(self, node: yaml.Node, context: Context) -> Any:
        with located(node.span):
            return self.read(node, context)


def _fractions(node: yaml.Node, context: Context) -> list[Fraction]:
    values = (context.column(item.scalar().excerpt) for item in node.items())
    return [Fraction(as_number(value).settled) for column in values for value in column]


def _texts(node: yaml.Node, context: Context) -> list[str]:
    """Sentences, or an expression that gives a column."""
    if isinstance(node, yaml.Scalar) and is_expression(node, context.scope, is_label=True):
        return [to_text(value, context.words) for value in context.column(node.excerpt)]
    return [context.text(item.scalar().excerpt) for item in node.items()]


def _one_row(node: yaml.Node, context: Context) -> Row:
    context.view.need_one_model()
    if len(rows := context.view.rows(node)) != 1:
        raise Fault("several rows tie, and this key takes one", "pick one with min() or max()")
    return rows[0]


def _columns(node: yaml.Node, context: Context) -> list[Field]:
    return list(dict.fromkeys(map(context.view.field, node.items())))


def prose(read: Callable[[yaml.Node, Surroundings], list[Node]], shape: Shape = SENTENCE) -> Key:
    """A key that holds Markdown. Its directive keeps to the page's own values."""
    return Key(lambda node, context: context.prose[id(node)], shape, read)


def one_of(choices: tuple[str, ...], what: str) -> Key:
    return Key(lambda node, _: node.one_of(choices, what))


PYTHON_TYPES: dict[object, Key] = {
    str: Key(lambda node, context: context.text(node.scalar().excerpt), SENTENCE),
    bool: Key(lambda node, _: node.flag()),
    int: Key(lambda node, context: as_whole(context.scope.number(node))),
    Fraction: Key(lambda node, context: Fraction(context.scope.number(node).settled)),
    list[Fraction]: Key(_fractions),
    list[str]: Key(_texts, SENTENCES),
    Words: Key(lambda _, context: context.words, is_whole_block=True),
    View: Key(lambda _, context: context.view, is_whole_block=True),
    Field: Key(lambda node, context: context.view.field(node)),
    list[Field]: Key(_columns),
    Row: Key(_one_row),
    Highlight: Key(lambda node, context: read_highlight(node, context.view)),
    yaml.Node: Key(lambda node, _: node),
}


def key_for(name: str, annotation: object) -> Key:
    if get_origin(annotation) is Annotated:
        key: Key = get_args(annotation)[1]
        return key
    if type(None) in (kinds := get_args(annotation)):
        return key_for(name, kinds[0])
    if annotation not in PYTHON_TYPES:
        kinds_known = "str, bool, int, Fraction, list[Fraction] or list[str]"
        raise TypeError(f"the parameter `{name}` must be a {kinds_known}")
    return PYTHON_TYPES[annotation]
