"""`exercise`: a question whose key is computed from the page's data."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec.structs import replace

from chalkup.directives.context import Context, Surroundings
from chalkup.directives.exercises.choices import CHOICES, keyed_choices
from chalkup.directives.exercises.typed import MISTAKES, with_key
from chalkup.directives.exercises.variants import Variants
from chalkup.directives.keys import prose
from chalkup.directives.protocol import Block, declared, expand_in_place
from chalkup.document.nodes import (
    Anchor,
    Answer,
    Asset,
    Computed,
    Draft,
    Exercise,
    Figure,
    Node,
    Note,
    NoteMark,
    Question,
)
from chalkup.document.walk import rewrite
from chalkup.expressions.scope import Scope
from chalkup.source import nodes as yaml
from chalkup.source.faults import Fault, quote, suggest
from chalkup.source.yaml_shield import PLAIN

TYPED_ONLY = ("tolerance", "places", "unit", "mistakes")


def _question(typed: yaml.Node, page: Surroundings) -> list[Node]:
    return [Question(page.reader.blocks(typed.scalar().excerpt))]


def _answer(role: Literal["hint", "solution"]) -> Callable[[yaml.Node, Surroundings], list[Node]]:
    return lambda typed, page: [Answer(page.reader.blocks(typed.scalar().excerpt), role)]


def exercise(
    context: Context,
    ask: Annotated[list[Node], prose(_question)],
    answer: yaml.Node,
    choices: Annotated[list[Node] | None, CHOICES] = None,
    tolerance: yaml.Node | None = None,
    places: int | None = None,
    unit: str = "",
    mistakes: Annotated[list[Node] | None, MISTAKES] = None,
    hint: Annotated[list[Node] | None, prose(_answer("hint"))] = None,
    solution: Annotated[list[Node] | None, prose(_answer("solution"))] = None,
    figure: yaml.Node | None = None,
    marks: yaml.Node | None = None,
    id_: yaml.Node | None = None,
) -> Node:
    """One variant, under the context's values."""
    given = context.name or (id_.scalar().text if id_ else "")
    typed = (part.text for key in ("ask", "answer") for part in context.keys[key].scalars())
    name = " ".join((given or " ".join(typed)).split())
    posed = Exercise([*ask, *_figure(figure, context)], context.keys.span, name, bool(given))
    posed.marks = _marks(marks, context.scope)
    posed.decimal_mark = context.words.separators.decimal
    if choices is None:
        posed.unit = unit
        with_key(posed, answer, places, tolerance, mistakes or [], context)
    elif key := next(filter(context.keys.list_at, TYPED_ONLY), None):
        hint_ = "give a choice its own `feedback`" if key == "mistakes" else ""
        raise Fault(
            f"`{key}` is for a typed answer, not for choices", hint_, context.keys[key].span
        )
    else:
        keyed, posed.takes_several = keyed_choices(choices, answer, context)
        posed.children += keyed
    posed.children += [*(hint or ()), *(solution or ())]
    return posed


def _marks(typed: yaml.Node | None, scope: Scope) -> float:
    marks = scope.number(typed).settled if typed else 1
    if typed and not 0 < marks <= 1000:
        raise Fault("`marks` must be above 0, and at most 1000", "", typed.span)
    return float(marks)


def _figure(typed: yaml.Node | None, context: Context) -> list[Node]:
    """A copy under the question's own numbers. Links and footnotes keep to the original."""
    if not typed:
        return []
    figures, name = context.page.figures, typed.scalar().text.removeprefix("#")
    if name not in figures:
        hint = suggest(name, figures, "give a figure on this page that `id`")
        raise Fault(f"no figure has the id {quote(name)}", hint, typed.span)
    parts = [
        replace(part, draft=part.in_question)
        if isinstance(part, Computed) and part.in_question
        else part
        for part in figures[name].children
    ]
    copy: Figure = replace(figures[name], anchor="", children=parts)
    drawn = context.page.work_out([copy], context.scope)
    return rewrite(drawn, lambda node: [] if isinstance(node, Anchor | Note | NoteMark) else None)


def _expand(block: Block) -> list[Node]:
    (one,) = expand_in_place(block)
    assert isinstance(one, Computed)

    def draft(scope: Scope, children: list[Node]) -> Draft:
        def pose(values: Scope) -> Exercise:
            (posed,) = one.draft(values, block.page.work_out(children, values)).finish({})
            assert isinstance(posed, Exercise)
            return posed

        return Draft.of([Variants(block, scope, pose).exercise()])

    return [replace(one, draft=draft, is_exercise=True)]


EXERCISE = declared(
    exercise,
    _expand,
    words={},
    assets=[
        *map(
            Asset,
            (
                "exercise.css",
                "drawn-states.js",
                "exercise-answers.js",
                "exercise.js",
                "progress-clear.js",
            ),
        )
    ],
    shapes=dict.fromkeys(("vary", "where", "variants"), PLAIN),
)
