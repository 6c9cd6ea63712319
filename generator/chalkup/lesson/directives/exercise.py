"""`exercise`: a question whose key is computed from the page's data."""

from html import escape

from chalkup.lesson.directives.choices import Choices
from chalkup.lesson.directives.context import Context
from chalkup.lesson.scope import texts_of
from chalkup.markdown.blocks import parse_blocks
from chalkup.markdown.tree import Block, Box, Finished
from chalkup.numbers.number import Form, Number
from chalkup.source.faults import Fault
from chalkup.source.files import digest
from chalkup.source.nodes import Mapping, Node
from chalkup.source.text import Span

KEYS = ("ask", "answer", "choices", "tolerance", "hint", "solution", "id")


class Exercises:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.ids: list[str] = []
        self.spans: list[Span] = []

    def block(self, keys: Mapping, name: str, span: Span) -> Block:
        context, words = self.context, self.context.words
        keys.allow(KEYS, context.report)
        identity = self._identity(keys, name)
        self.spans.append(span)
        form = Box("form", {"class": "exercise", "autocomplete": "off"})
        form.children.append(Box("div", {"class": "ask"}, self._markdown(keys["ask"])))
        if "choices" in keys:
            form.children.append(Choices(keys, context).block())
        else:
            key = "" if context.handout else _numeric_key(keys, context)
            form.children.append(
                Finished(
                    f'<label class="answer">{escape(words("your_answer"))} '
                    f'<input type="text" name="answer" spellcheck="false"{key}></label>'
                )
            )
        if context.handout:
            return form
        form.attributes["data-exercise"] = identity
        self.ids.append(identity)
        check = escape(words("check"))
        form.children.append(
            Finished(f'<button type="submit">{check}</button><p class="verdict" role="status"></p>')
        )
        for key in ("hint", "solution"):
            if key in keys:
                summary = Finished(f"<summary>{escape(words(key))}</summary>")
                form.children.append(
                    Box("details", {"class": key}, [summary, *self._markdown(keys[key])])
                )
        return form

    def _identity(self, keys: Mapping, name: str) -> str:
        """What a reader's progress is stored under, whatever the order of the exercises."""
        given = name or (keys["id"].scalar().text if "id" in keys else "")
        parts = [given] if given else texts_of([keys["ask"], keys["answer"]])
        identity = digest(" ".join("\n".join([self.context.path, *parts]).split()).encode())[:10]
        if identity in self.ids:
            raise Fault(
                "this exercise is on the page twice", "if that is meant, give each its own `id`"
            )
        return identity

    def _markdown(self, node: Node) -> list[Block]:
        return parse_blocks(node.scalar().excerpt, self.context.words, self.context.report)


def _numeric_key(keys: Mapping, context: Context) -> str:
    """The lowest and highest right answers as exact fractions, which the browser only compares."""
    answer = context.scope.number(keys["answer"])
    tolerance = Number(0)
    if node := keys.get("tolerance"):
        if (tolerance := context.scope.number(node)).value < 0:
            raise Fault("`tolerance` cannot be negative", "", node.span)
    elif answer.form is Form.APPROXIMATE and answer.settled.denominator > 10**12:
        hint = "add a `tolerance`, such as 0.005"
        raise Fault(
            "this answer has no exact form that a reader could type", hint, keys["answer"].span
        )
    ends = ((answer - tolerance).settled, (answer + tolerance).settled)
    return ' data-low="{}" data-high="{}"'.format(
        *(f"{end.numerator}/{end.denominator}" for end in ends)
    )
