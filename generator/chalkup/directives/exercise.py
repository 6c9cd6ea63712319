"""`exercise`: a question whose key is computed from the page's data."""

from collections.abc import Callable
from typing import Annotated, Literal

from chalkup.directives.choices import CHOICES, keyed_choices
from chalkup.directives.context import Context, Surroundings
from chalkup.directives.keys import prose
from chalkup.directives.protocol import directive
from chalkup.document.nodes import Answer, Asset, Exercise, Node, Question
from chalkup.expressions.scope import Scope
from chalkup.numbers.number import Form, Number
from chalkup.source import nodes as yaml
from chalkup.source.faults import Fault
from chalkup.source.files import digest


def _question(typed: yaml.Node, page: Surroundings) -> list[Node]:
    return [Question(page.reader.blocks(typed.scalar().excerpt))]


def _answer(role: Literal["hint", "solution"]) -> Callable[[yaml.Node, Surroundings], list[Node]]:
    return lambda typed, page: [Answer(page.reader.blocks(typed.scalar().excerpt), role)]


@directive(assets=[Asset("exercise.css"), Asset("exercise.js")])
def exercise(
    context: Context,
    ask: Annotated[list[Node], prose(_question)],
    answer: yaml.Node,
    choices: Annotated[list[Node] | None, CHOICES] = None,
    tolerance: yaml.Node | None = None,
    hint: Annotated[list[Node] | None, prose(_answer("hint"))] = None,
    solution: Annotated[list[Node] | None, prose(_answer("solution"))] = None,
    id_: yaml.Node | None = None,
) -> Node:
    identity, help_ = _identity(context, id_), [*(hint or ()), *(solution or ())]
    if choices is None:
        right = _right_range(answer, tolerance, context.scope)
        return Exercise([*ask, *help_], context.keys.span, identity, right)
    if tolerance:
        raise Fault("`tolerance` is for a typed answer, not for choices", "", tolerance.span)
    keyed, takes_several = keyed_choices(choices, answer, context)
    return Exercise([*ask, *keyed, *help_], context.keys.span, identity, None, takes_several)


def _identity(context: Context, id_: yaml.Node | None) -> str:
    """What a reader's progress is stored under, whatever the order of the exercises."""
    given = context.name or (id_.scalar().text if id_ else "")
    typed = (part.text for key in ("ask", "answer") for part in context.keys[key].scalars())
    parts = [context.page.path, *([given] if given else typed)]
    return digest(" ".join("\n".join(parts).split()).encode())[:10]


def _right_range(typed: yaml.Node, tolerance: yaml.Node | None, scope: Scope) -> tuple[str, str]:
    """The lowest and highest right answers as exact fractions, which the browser only compares."""
    answer, slack = scope.number(typed), scope.number(tolerance) if tolerance else Number(0)
    if tolerance and slack.value < 0:
        raise Fault("`tolerance` cannot be negative", "", tolerance.span)
    if not tolerance and answer.form is Form.APPROXIMATE and answer.settled.denominator > 10**12:
        hint = "add a `tolerance`, such as 0.005"
        raise Fault("this answer has no exact form that a reader could type", hint, typed.span)
    low, high = (end.settled for end in (answer - slack, answer + slack))
    return f"{low.numerator}/{low.denominator}", f"{high.numerator}/{high.denominator}"
