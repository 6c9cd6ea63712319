"""An exercise's choices, and which of them its answer picks."""

import re
from fractions import Fraction
from functools import cache, partial
from html import escape

from chalkup.data.table import Row
from chalkup.expressions.printing import to_text
from chalkup.expressions.syntax import parse
from chalkup.expressions.values import Value, comparable, members
from chalkup.lesson.directives.context import Context
from chalkup.lesson.pieces import Computed
from chalkup.lesson.scope import Scope, mentioned
from chalkup.markdown.slots import Expression, Shown
from chalkup.markdown.tree import Block, Box, Finished, Mode, Phrase
from chalkup.source.faults import Fault, quote
from chalkup.source.nodes import Mapping, Node, Scalar, Sequence


class Choices:
    def __init__(self, keys: Mapping, context: Context) -> None:
        self.keys, self.context = keys, context
        self.texts: list[Scalar] = []
        self.feedback: list[Node | None] = []
        for item in keys["choices"].items():
            if isinstance(item, Mapping):
                item.allow(("text", "feedback"), context.report)
            self.texts.append((item["text"] if isinstance(item, Mapping) else item).scalar())
            self.feedback.append(item.get("feedback") if isinstance(item, Mapping) else None)
        if len(self.texts) < 2:
            raise Fault("`choices` needs at least two", "", keys["choices"].span)
        if "tolerance" in keys:
            raise Fault(
                "`tolerance` is for a typed answer, not for choices",
                "",
                keys.keys["tolerance"].span,
            )
        self.answer = keys["answer"]
        self.templates = [self._template(text) for text in self.texts]
        self.right = cache(self._right)

    def _is_expression(self, text: str) -> bool:
        """`toy[3].total` and `fp_cost` are expressions, but a plain word is a word."""
        try:
            names = parse(text).names()
        except Fault:
            return False
        return bool(names) and all(map(self.context.scope.has, names)) and not text.isalpha()

    def _template(self, text: Scalar) -> str:
        if self._is_expression(text.text):
            return self.context.slots.add(Expression(text.span, text.excerpt))
        return self.context.lift(text.excerpt)

    def block(self) -> Block:
        context = self.context
        group = Box(
            "fieldset",
            {},
            [Finished(f'<legend class="spoken">{escape(context.words("choices"))}</legend>')],
        )
        for index, (text, feedback) in enumerate(zip(self.texts, self.feedback, strict=True)):
            button = context.slots.add(Computed(self.answer.span, partial(self._button, index)))
            words: Block = Phrase("span", text.excerpt, {}, Mode.CAPTION)
            if self._is_expression(text.text):
                words = Finished(f"<span>{self.templates[index]}</span>")
            group.children.append(Box("label", {}, [Finished(button), words]))
            if feedback and not context.handout:
                attributes = {"class": "feedback", "hidden": "hidden"}
                group.children.append(
                    Phrase("p", feedback.scalar().excerpt, attributes, Mode.CAPTION)
                )
        return group

    def _button(self, index: int, scope: Scope) -> Shown:
        try:
            right = self.right()
        except Fault:
            if index:
                return Shown("")  # the first button shows the fault
            raise
        kind = "checkbox" if len(right) > 1 or isinstance(self.answer, Sequence) else "radio"
        key = " data-right" if index in right and not self.context.handout else ""
        return Shown(f'<input type="{kind}" name="choice" value="{index}"{key}>')

    def _right(self) -> set[int]:
        shown = [self.context.pieces.text(template) for template in self.templates]
        right: set[int] = set()
        for node in self.answer.items():
            typed = node.scalar().text
            literal = {i for i, text in enumerate(self.texts) if typed in (text.text, shown[i])}
            if literal:
                right |= literal
                continue
            names = mentioned([typed])
            is_computed = not names or any(map(self.context.scope.has, names))
            for value in members(self.context.scope.value(node)) if is_computed else [typed]:
                right |= self._matching(value, shown, node)
        if not right:
            raise Fault("`answer` names no choice")
        return right

    def _matching(self, value: Value, shown: list[str], node: Node) -> set[int]:
        if isinstance(value, Row):
            value = value.table.cell(value.position, value.table.key)
        text = to_text(value, self.context.words)
        spellings = {
            text.casefold(),
            {True: "yes", False: "no"}[value] if isinstance(value, bool) else text,
        }
        found = {
            i
            for i, c in enumerate(shown)
            if c.casefold() in spellings or _number_in(c) == comparable(value)
        }
        if not found:
            hint = "the choices are " + ", ".join(map(quote, shown))
            raise Fault(
                f"the answer is {quote(text)}, which is not among the choices", hint, node.span
            )
        return found


def _number_in(choice: str) -> Fraction | None:
    """So that 0.75, 3/4 and 75% all match one answer."""
    if not re.fullmatch(r"[-−]?\d{1,50}(\.\d{1,50}|/[1-9]\d{0,50})?%?", choice):
        return None
    return Fraction(choice.replace("−", "-").removesuffix("%")) / (
        100 if choice.endswith("%") else 1
    )
