"""An exercise's choices, and which of them its answer picks."""

from fractions import Fraction
from typing import NamedTuple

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
PERCENTAGE = regex(r"^([-−]?)(?:% ?([\d.]+)|([\d.]+) %)$")
DECIMAL, GROUPED = regex(r"[-−]?\d+\.\d+%?"), regex(r"[-−]?[1-9]\d{0,2}(?:\.\d{3})+(?!\d)")


class _Offered(NamedTuple):
    """The choices as they were typed and as they are shown, and the number that each is."""

    typed: list[yaml.Scalar]
    shown: list[str]
    values: list[Fraction | None]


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
    _follow_the_decimal_mark(choices, answer, context)
    shown = [plain_text(choice.children) for choice in choices]
    values = [_number_in(*pair, context.words) for pair in zip(shown, typed, strict=True)]
    offered = _Offered(typed, shown, values)
    right = {at for node in answer.items() for at in _picked(node.scalar(), offered, context)}
    if not right:
        raise Fault("`answer` names no choice", "", answer.span)
    looks = [appearance(choice, context.words) for choice in choices]
    distinct = {look if v is None else v for look, v in zip(looks, values, strict=True)}
    if "vary" in context.keys and len(distinct) < len(looks):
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


def _picked(answer: yaml.Scalar, offered: _Offered, context: Context) -> set[int]:
    typed, shown, _ = offered
    if literal := {at for at, text in enumerate(typed) if answer.text in (text.text, shown[at])}:
        return literal
    scope = context.scope
    result = answer.text if is_mere_words(answer.text, scope) else scope.value(answer)
    if isinstance(result, Column) and result.is_choice:
        to_text(result, context.words)  # which says why that is no answer
    return {at for one in members(result) for at in _matching(one, offered, answer, context)}


def _matching(value: Value, offered: _Offered, answer: yaml.Node, context: Context) -> list[int]:
    """The choices with the answer's value or text. Failing that, the one in another letter case."""
    value = value.key if isinstance(value, Row) else value
    text = " ".join(to_text(value, context.words).split())
    is_flag, shown = isinstance(value, bool), offered.shown
    number = None if is_flag else number_in(value)
    same = [
        at
        for at, choice in enumerate(shown)
        if choice == text or (number and offered.values[at] == number.settled)
    ]
    spellings = {text.casefold()}
    if is_flag:
        plain = "yes" if value else "no"
        spellings |= {str(value).lower(), plain, context.words(plain).casefold()}
    alike = [at for at, choice in enumerate(shown) if choice.casefold() in spellings]
    if same or len(alike) == 1:
        return same or alike
    problem = "could be several of" if alike else "is not among"
    hint = "the choices are " + ", ".join(map(quote, shown))
    raise Fault(f"the answer is {quote(text)}, which {problem} the choices", hint, answer.span)


def _follow_the_decimal_mark(choices: list[Choice], answer: yaml.Node, context: Context) -> None:
    """A typed 0.25 beside a computed 0,75 would give the answer away.

    1.200 may be 1200, unless the answer is a value, which it can equal only as 1.2.
    """
    if (words := context.words).separators.decimal == ".":
        return
    texts = (plain_text(choice.children) for choice in choices)
    decimals = [
        (choice, text)
        for choice, text in zip(choices, texts, strict=True)
        if choice.children == [text] and DECIMAL.fullmatch(text)
    ]
    named = [one for one in answer.scalars() if one.text in (text for _, text in decimals)]
    if named and all(GROUPED.fullmatch(text) for _, text in decimals):
        text = named[0].text
        message = f"here {quote(text)} could be {text.replace('.', '')} or a decimal"
        hint = f"write the choices as {text.replace('.', '')}, or as {{{{ {text} }}}}"
        context.scope.report.warn(message, hint, named[0].span)
        return
    for choice, text in decimals:
        choice.children = [text.replace(".", words.separators.decimal)]


def _number_in(choice: str, typed: yaml.Scalar, words: Words) -> Fraction | None:
    """So that 0.75, 3/4 and 75% all match one answer, and in German 0,75 and 75 % too."""
    decimal, group = words.separators[:2]
    if group == "." and (decimal in choice or (GROUPED.match(choice) and choice not in typed.text)):
        choice = choice.replace(group, "")
    choice = PERCENTAGE.sub(r"\1\2\3%", choice.replace(decimal, "."))
    if not (parts := NUMBER.fullmatch(choice)):
        return None
    size = (int(parts[2] or 0) + Fraction(parts[3])) / (100 if parts[4] else 1)
    return -size if parts[1] else size
