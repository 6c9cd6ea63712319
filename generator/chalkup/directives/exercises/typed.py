"""The key to a typed answer, and the mistakes that its author expects."""

from fractions import Fraction

from chalkup.directives.context import Context, Surroundings
from chalkup.directives.keys import prose
from chalkup.document.marking import is_also_right, precision_for
from chalkup.document.nodes import Answer, Exercise, Key, Node
from chalkup.expressions.evaluate import evaluate, parsed
from chalkup.expressions.scope import Scope
from chalkup.expressions.values import as_number
from chalkup.numbers.digits import MOST_PLACES, numeral_of
from chalkup.numbers.number import Number
from chalkup.source import nodes as yaml
from chalkup.source.faults import Fault, located
from chalkup.source.yaml_shield import Shape

HUNDRED = Number(100)


class Unfit(Fault):
    """These numbers make a poor question, though others may not."""


def _read(typed: yaml.Node, page: Surroundings) -> list[Node]:
    nodes: list[Node] = []
    for item in typed.items():
        keys = item.mapping("{answer: a + b, feedback: That is the sum.}")
        keys.allow(("answer", "feedback"), page.report)
        nodes.append(Answer(page.reader.caption(keys["feedback"].scalar().excerpt), "mistake"))
    return nodes


MISTAKES = prose(_read, Shape(sentences_at=("feedback",)))


def with_key(
    posed: Exercise,
    typed: yaml.Node,
    places: int | None,
    tolerance: yaml.Node | None,
    feedback: list[Node],
    context: Context,
) -> None:
    scope, keys = context.scope, context.keys
    answer, own_places, is_percent = _unrounded(typed, scope)
    if places is not None and not 0 <= places <= MOST_PLACES:
        raise Fault(f"`places` runs from 0 to {MOST_PLACES}", "", keys["places"].span)
    if places is not None and own_places not in (None, places):
        message = f"`places` is {places}, but the answer is rounded to {own_places}"
        raise Fault(message, "keep one", keys["places"].span)
    if is_percent and posed.unit not in ("", "%"):
        raise Fault("pct(…) makes the unit `%`", "keep one", keys["unit"].span)
    if posed.unit == "%" and not is_percent:
        _refuse_a_share(answer, typed.scalar())
    slack = scope.number(tolerance) if tolerance else None
    if tolerance and slack and slack.value < 0:
        raise Fault("`tolerance` cannot be negative", "", tolerance.span)
    if is_percent:
        posed.unit, answer, slack = "%", answer * HUNDRED, slack and slack * HUNDRED
    places = own_places if places is None else places
    with located(typed.span):
        exact = Fraction(answer.settled if places is None else answer.known_to(places))
    margin = Fraction(slack.settled) if slack else None
    posed.precision = precision_for(exact, places, margin)
    numeral = numeral_of(Number(answer.value, answer.form), context.words.unrounded.numbers)
    posed.key = Key(str(exact), numeral, str(margin or 0), [])
    for item, words in zip(keys.list_at("mistakes"), feedback, strict=True):
        node = item.mapping()["answer"]
        mistake, _, is_share = _unrounded(node, scope)
        is_scaled = is_percent or (is_share and posed.unit == "%")
        value = Fraction((mistake * HUNDRED if is_scaled else mistake).settled)
        if not is_also_right(posed, value):
            posed.key.mistakes.append(str(value))
            posed.children.append(words)
        elif "vary" in keys or not scope.is_supposed:  # at a slider's stop, it is merely right
            raise Unfit("this mistake would be marked right", "change the numbers", node.span)


def _refuse_a_share(answer: Number, typed: yaml.Scalar) -> None:
    """Beside `unit: "%"`, 3/8 could be 37.5% or 0.375%. A factor of 100 settles it."""
    size, text = abs(Fraction(answer.settled)), typed.text
    products = (part for part in parsed(typed.excerpt).walk() if part.symbol in ("*", "×"))
    factors = (text[one.start : one.end] for part in products for one in part.operands)
    could_be_share = 0 < size < 1 or (size == 1 and text != "1")
    if could_be_share and "100" not in factors:
        share, as_is = (f"{float(answer.settled) * scale:.4g}" for scale in (100, 1))
        message = f'with `unit: "%"`, this answer could mean {share}% or {as_is}%'
        hint = f"write `pct({text}, 1)` for the first, or `pct(({text}) / 100, 3)` for the second"
        raise Fault(message, hint, typed.span)


def _unrounded(typed: yaml.Node, scope: Scope) -> tuple[Number, int | None, bool]:
    """A number from before any `dec` or `pct` around it, their places, and if it was `pct`."""
    number, excerpt = scope.number(typed), typed.scalar().excerpt
    tree = parsed(excerpt)
    is_rounding = tree.calls_a_function and tree.symbol in ("dec", "pct", "sig", "sci")
    if not (is_rounding and number.shown and scope.functions[tree.symbol].only_prints):
        return number, None, False
    if tree.symbol in ("sig", "sci"):
        hint = "give the number itself, with `places` or a `tolerance`"
        raise Fault(f"an answer cannot be rounded with `{tree.symbol}`", hint, typed.span)
    with located(typed.span):
        exact = as_number(evaluate(excerpt, scope, tree.arguments[0]))
    return exact, len(number.shown.decimals), tree.symbol == "pct"
