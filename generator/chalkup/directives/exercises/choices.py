"""An exercise's choices, and which of them its answer picks."""

from fractions import Fraction

from chalkup.data.table import Row
from chalkup.directives.context import Context, Surroundings
from chalkup.directives.exercises.typed import Unfit
from chalkup.directives.keys import prose
from chalkup.document.nodes import Answer, Choice, Expression, Node, Parent
from chalkup.expressions.printing import to_text
from chalkup.expressions.typed import is_expression, is_mere_words
from chalkup.expressions.values import Column, Value, members, number_in
from chalkup.language.words import Words
from chalkup.render.html import HtmlWriter
from chalkup.render.text import plain_text
from chalkup.source import nodes as yaml
from chalkup.source.faults import Fault, quote
from chalkup.source.patterns import regex
from chalkup.source.yaml_shield import Shape

KEYS = ("text", "feedback")
NUMBER = regex(r"([-−]?)(?:(\d{1,50}) (?=\d+/))?(\d{1,50}(?:\.\d{1,50}|/[1-9]\d{0,50})?)(%?)")


def _text_of(item: yaml.Node) -> yaml.Scalar:
    return (item["text"] if isinstance(item, yaml.Mapping) else item).scalar()


def _read(typed: yaml.Node, page: Surroundings) -> list[Node]:
    if len(typed.items()) < 2:
        raise Fault("`choices` needs at least two", "", typed.span)
    nodes: list[Node] = []
    for item in typed.items():
        nodes.append(Choice(page.reader.caption(_text_of(item).excerpt)))
        if isinstance(item, yaml.Mapping):
            item.allow(KEYS, page.report)
            nodes += [Answer(page.reader.caption(f), "feedback") for f in item.texts_at("feedback")]
    return nodes


CHOICES = prose(_read, Shape(lists_sentences=True, sentences_at=KEYS))


def keyed_choices(
    nodes: list[Node], answer: yaml.Node, context: Context
) -> tuple[list[Node], bool]:
    """The choices with the right ones marked, and whether a reader may pick several."""
    typed = list(map(_text_of, context.keys["choices"].items()))
    choices = [node for node in nodes if isinstance(node, Choice)]
    for choice, text in zip(choices, typed, strict=True):
        if is_expression(text, context.scope, is_label=True):
            value: list[Node] = [Expression([], text.span, text.excerpt)]
            choice.children = context.page.work_out(value, context.scope)
    shown = [plain_text(choice.children) for choice in choices]
    right = {at for node in answer.items() for at in _picked(node.scalar(), typed, shown, context)}
    if not right:
        raise Fault("`answer` names no choice", "", answer.span)
    looks = [appearance(choice, context.words) for choice in choices]
    if "vary" in context.keys:
        values = [_number_in(text) for text in shown]
        if len({look if v is None else v for look, v in zip(looks, values, strict=True)}) < len(
            looks
        ):
            raise Unfit("two choices are equal", "change one", context.keys["choices"].span)
    right_looks = {looks[at] for at in right}
    for choice, look in zip(choices, looks, strict=True):
        choice.is_right = look in right_looks
    takes_several = len(right_looks) > 1 or isinstance(answer, yaml.Sequence)
    return _without_repeats(nodes, looks), takes_several


def appearance(node: Node, words: Words) -> str:
    """Equal for two parts of an exercise that a reader could not tell apart."""
    return HtmlWriter(words).html(node.children if isinstance(node, Parent) else [node])


def _without_repeats(nodes: list[Node], looks: list[str]) -> list[Node]:
    """A slider may bring two choices together. The later goes, and so does its feedback."""
    kept, at = [], -1
    for node in nodes:
        at += isinstance(node, Choice)
        if looks.index(looks[at]) == at:
            kept.append(node)
    return kept


def _picked(
    answer: yaml.Scalar, typed: list[yaml.Scalar], shown: list[str], context: Context
) -> set[int]:
    if literal := {at for at, text in enumerate(typed) if answer.text in (text.text, shown[at])}:
        return literal
    scope = context.scope
    result = answer.text if is_mere_words(answer.text, scope) else scope.value(answer)
    if isinstance(result, Column) and result.is_choice:
        to_text(result, context.words)  # which says why that is no answer
    return {at for one in members(result) for at in _matching(one, shown, answer, context)}


def _matching(value: Value, shown: list[str], answer: yaml.Node, context: Context) -> list[int]:
    """The choices with the answer's value or text. Failing that, the one in another letter case."""
    value = value.key if isinstance(value, Row) else value
    text, is_flag = to_text(value, context.words), isinstance(value, bool)
    number = None if is_flag else number_in(value)
    same = [
        at
        for at, choice in enumerate(shown)
        if choice == text or (number and _number_in(choice) == number.settled)
    ]
    spellings = {text.casefold(), *([("yes" if value else "no")] if is_flag else [])}
    alike = [at for at, choice in enumerate(shown) if choice.casefold() in spellings]
    if same or len(alike) == 1:
        return same or alike
    problem = "could be several of" if alike else "is not among"
    hint = "the choices are " + ", ".join(map(quote, shown))
    raise Fault(f"the answer is {quote(text)}, which {problem} the choices", hint, answer.span)


def _number_in(choice: str) -> Fraction | None:
    """So that 0.75, 3/4 and 75% all match one answer."""
    if not (parts := NUMBER.fullmatch(choice)):
        return None
    size = (int(parts[2] or 0) + Fraction(parts[3])) / (100 if parts[4] else 1)
    return -size if parts[1] else size
