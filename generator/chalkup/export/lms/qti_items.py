"""One question in QTI 1.2, in the shapes that Canvas's importer knows."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from msgspec.structs import replace

from chalkup.document import marking
from chalkup.document.nodes import Element, Exercise, Key, Node, Quantity
from chalkup.export.lms.bank import Item
from chalkup.export.lms.content import Dialect
from chalkup.export.lms.keys import Accepted, accepted, covering, written
from chalkup.export.lms.xml import Xml, element
from chalkup.numbers.digits import numeral_of, round_half_away
from chalkup.numbers.number import Number
from chalkup.source.faults import Fault

FOLDER = "images"
RESPONSE = "response1"
TYPED_PLACES = 4  # to which Canvas rounds what a student types
FIRST_CHOICE = 1001  # Canvas's own choices have numbers for names


def _formula(tex: str, display: bool) -> str:
    """An equation as Canvas's editor writes one, which MathJax then typesets."""
    tex = rf"\displaystyle {tex}" if display and not tex.startswith(r"\begin") else tex
    shown, address = escape(tex), quote(quote(tex, safe=""), safe="")
    image = (
        f'<img class="equation_image" title="{shown}" src="/equation_images/{address}?scale=1" '
        f'alt="LaTeX: {shown}" data-equation-content="{shown}">'
    )
    return f'<span style="display: block; text-align: center">{image}</span>' if display else image


CANVAS = Dialect("Canvas", _formula, f"%24IMS-CC-FILEBASE%24/{FOLDER}/")


class Written(NamedTuple):
    xml: Xml
    files: dict[str, bytes]


class Marking(NamedTuple):
    kind: str
    response: Xml
    conditions: list[Xml]


class ItemWriter:
    def __init__(self, item: Item) -> None:
        self.item = item
        self.files: dict[str, bytes] = {}
        self.feedback: list[Xml] = []

    def written(self) -> Written:
        """Canvas has no hints, so a wrong answer's comment is the hint."""
        item, variant = self.item, self.item.variant
        question = self._material(item.question())
        always = self._comment("general_fb", item.answer("solution"), element("other"))
        kind, response, conditions = self._typed() if variant.key else self._chosen()
        advice = [*item.answer("hint"), *self._mistakes()]
        otherwise = self._comment("general_incorrect_fb", advice, element("other"))
        score = element("decvar", maxvalue=100, minvalue=0, varname="SCORE", vartype="Decimal")
        about = metadata(question_type=kind, points_possible=f"{variant.marks:g}")
        xml = element(
            "item",
            element("itemmetadata", about),
            element("presentation", question, response),
            element("resprocessing", element("outcomes", score), always, *conditions, otherwise),
            *self.feedback,
            ident=item.identity,
            title=item.title,
        )
        return Written(xml, self.files)

    def _typed(self) -> Marking:
        box = element("render_fib", element("response_label", ident="answer1"), fibtype="Decimal")
        response = element("response_str", box, ident=RESPONSE, rcardinality="Single")
        right = marking.right_ranges(self.item.variant)
        numbers = [*accepted(right, CANVAS.name), *self._as_canvas_rounds(right)]
        return Marking("numerical_question", response, [_scoring(_within(n)) for n in numbers])

    def _as_canvas_rounds(self, right: list[marking.Range]) -> Iterator[Accepted]:
        """What Canvas turns a right answer into, where the page would not take that."""
        unit = Fraction(1, 10**TYPED_PLACES)
        for value in {sum(ends) / Fraction(2): None for ends in (right[0], right[-1])}:
            rounding = round_half_away(value, TYPED_PLACES) * unit
            if marking.holds(right, rounding):
                continue
            if abs(value) < unit:
                message = "Canvas turns a typed number below 0.0001 into 0, so it cannot mark this"
                raise Fault(message, "ask for it in a smaller unit")
            message = "Canvas rounds what is typed to 4 decimal places, so it cannot ask for more"
            self.item.doubt(message, "the key takes that rounding too; `places: 4` would say so")
            right = [*right, (rounding, rounding)]
            yield covering((rounding, rounding))

    def _mistakes(self) -> list[Node]:
        """Canvas gives full marks for every number that has a comment, so they are a list."""
        numbers = _mistaken(self.item.variant)
        listed: list[Node] = [
            Element([Element([number], "strong"), ": ", *said], "li")
            for number, said in zip(numbers, self.item.answers("mistake"), strict=True)
        ]
        if listed:
            message = "Canvas cannot answer one wrong number with its own feedback"
            self.item.doubt(message, "any wrong answer there is shown all the `mistakes`")
        return [Element(listed, "ul")] if listed else []

    def _chosen(self) -> Marking:
        labels, conditions, ticks = [], [], []
        several = self.item.variant.takes_several
        for name, (choice, said) in enumerate(self.item.choices(), FIRST_CHOICE):
            labels.append(element("response_label", self._material(choice.children), ident=name))
            is_ticked = element("varequal", str(name), respident=RESPONSE)
            if comment := self._comment(f"{name}_fb", said, is_ticked):
                conditions.append(comment)
            if choice.is_right or several:
                ticks.append(is_ticked if choice.is_right else element("not", is_ticked))
        conditions.append(_scoring(element("and", *ticks) if several else ticks[0]))
        choices, count = element("render_choice", *labels), "Multiple" if several else "Single"
        response = element("response_lid", choices, ident=RESPONSE, rcardinality=count)
        kind = "multiple_answers_question" if several else "multiple_choice_question"
        return Marking(kind, response, conditions)

    def _comment(self, name: str, nodes: list[Node], when: Xml) -> Xml | None:
        if not nodes:
            return None
        self.feedback.append(
            element("itemfeedback", element("flow_mat", self._material(nodes)), ident=name)
        )
        return _condition(
            when, element("displayfeedback", feedbacktype="Response", linkrefid=name), "Yes"
        )

    def _material(self, nodes: list[Node]) -> Xml:
        text = self.item.content.text(nodes)
        self.files |= text.files
        return element("material", element("mattext", text.html, texttype="text/html"))


def _mistaken(variant: Exercise) -> Iterator[Quantity]:
    """Each mistake, rounded as if it were the answer."""
    for mistake in variant.key.mistakes if variant.key else ():
        supposed = Key(mistake, numeral_of(Number(Fraction(mistake))), "0", [])
        yield Quantity(marking.as_asked(replace(variant, key=supposed)))


def metadata(**fields: str) -> Xml:
    return element(
        "qtimetadata",
        *(
            element("qtimetadatafield", element("fieldlabel", label), element("fieldentry", entry))
            for label, entry in fields.items()
        ),
    )


def _within(number: Accepted) -> Xml:
    def compared(test: str, value: Decimal) -> Xml:
        return element(test, written(value), respident=RESPONSE)

    low, high = number.ends
    between = element("and", compared("vargte", low), compared("varlte", high))
    return element("or", compared("varequal", number.value), between)


def _scoring(when: Xml) -> Xml:
    return _condition(when, element("setvar", "100", action="Set", varname="SCORE"), "No")


def _condition(when: Xml, action: Xml, goes_on: str) -> Xml:
    return element("respcondition", element("conditionvar", when), action, **{"continue": goes_on})
