"""Moodle XML: a category for each exercise, holding its variants."""

from base64 import b64encode
from collections.abc import Iterator
from decimal import Decimal
from html import escape

from chalkup.document import marking
from chalkup.document.nodes import Node
from chalkup.export.destination import XML_SIGNATURE
from chalkup.export.job import Job
from chalkup.export.lms.bank import Item, quizzes
from chalkup.export.lms.content import Dialect, Text
from chalkup.export.lms.keys import Accepted, accepted, covering, written
from chalkup.export.lms.xml import Xml, document, element
from chalkup.source.faults import Fault

SLACK = Decimal("1e-14")  # which Moodle adds to every margin
MOST_RIGHT = 20  # choices, as its smallest grade is 5%
NAME_LENGTH = 250
LEADING_UNITS = ("$", "£", "¥", "₹")


def _formula(tex: str, display: bool) -> str:
    """`nolink` keeps the other filters from making a link or an emoticon of `f(n)`."""
    delimited = rf"\[{tex}\]" if display else rf"\({tex}\)"
    return f'<span class="nolink">{escape(delimited, quote=False)}</span>'


MOODLE = Dialect("Moodle", _formula, "@@PLUGINFILE@@/")


def moodle_xml(job: Job) -> bytes:
    questions = [
        question
        for quiz in quizzes(job, MOODLE, _question)
        for group in quiz.groups
        for question in (_category([*quiz.path, group.title]), *group.variants)
    ]
    return document(element("quiz", *questions)) + XML_SIGNATURE + b"\n"


def _category(path: list[str]) -> Xml:
    """A slash in a name is doubled, and kept off the slashes between names."""
    names = (_name(name).replace("/", "//") for name in path)
    padded = (f" {name} " if name != name.strip("/") else name for name in names)
    text = element("text", "/".join(["$course$", "top", *padded]))
    return element("question", element("category", text), type="category")


def _name(text: str) -> str:
    return text.replace("<", "＜")[:NAME_LENGTH]  # Moodle strips whatever may be a tag


def _question(item: Item) -> Xml:
    is_typed = item.variant.key is not None
    return element(
        "question",
        element("name", element("text", _name(item.title))),
        _said("questiontext", item.question(), item),
        _said("generalfeedback", item.answer("solution"), item),
        element("defaultgrade", f"{item.variant.marks:g}"),
        *(_numerical(item) if is_typed else _multichoice(item)),
        _said("hint", item.answer("hint"), item),
        type="numerical" if is_typed else "multichoice",
    )


def _numerical(item: Item) -> Iterator[Xml]:
    """The first answer that holds a number marks it."""
    variant = item.variant
    right = accepted(marking.right_ranges(variant), MOODLE.name)
    if (right[0].margin or _last_unit(right[0].value)) < 10 * SLACK:
        message = "Moodle takes numbers within 10⁻¹⁴ of each other as equal, so it cannot mark this"
        raise Fault(message, "ask for it in a smaller unit")
    for number in right:
        yield _number(number, 100)
    for ranges, said in zip(marking.mistake_ranges(variant), item.answers("mistake"), strict=True):
        yield _number(covering(marking.hull(ranges)), 0, _said("feedback", said, item))
    if variant.unit:  # it may be typed, and is not marked
        name = element("unit_name", variant.unit.replace(" ", ""))
        yield element("units", element("unit", element("multiplier", "1"), name))
        yield element("unitsleft", "1" if variant.unit in LEADING_UNITS else "0")
    yield element("unitgradingtype", "0")
    yield element("showunits", "0" if variant.unit else "3")


def _last_unit(number: Decimal) -> Decimal:
    return Decimal(1).scaleb(int(number.normalize().as_tuple().exponent))


def _number(number: Accepted, grade: int, feedback: Xml | None = None) -> Xml:
    value, margin = map(written, number)
    tolerance = element("tolerance", margin)
    return element("answer", element("text", value), feedback, tolerance, fraction=grade)


def _multichoice(item: Item) -> Iterator[Xml]:
    """As on the page, one wrong tick costs everything."""
    choices, several = item.choices(), item.variant.takes_several
    if len(choices) < 2:
        raise Fault("Moodle needs at least two choices", "add another")
    shares = _shares(sum(choice.is_right for choice, _ in choices))
    yield element("single", "false" if several else "true")
    yield element("shuffleanswers", "false")
    yield element("answernumbering", "none")
    for choice, said in choices:
        grade = shares.pop() if choice.is_right else "-100" if several else "0"
        text, feedback = item.content.text(choice.children), _said("feedback", said, item)
        yield _field("answer", text, feedback, fraction=grade)


def _shares(count: int) -> list[str]:
    """Percentages that add up to 100. Of those below a tenth, Moodle's list has only 5."""
    if count > MOST_RIGHT:
        message = f"Moodle cannot share a mark among more than {MOST_RIGHT} right choices"
        raise Fault(message, "split the question")
    if count > 10:
        return ["10"] * (MOST_RIGHT - count) + ["5"] * (2 * count - MOST_RIGHT)
    return [f"{100 / count:.7g}"] * count


def _said(tag: str, nodes: list[Node], item: Item) -> Xml | None:
    return _field(tag, item.content.text(nodes)) if nodes else None


def _field(tag: str, text: Text, *more: Xml | None, **attributes: str) -> Xml:
    files = (
        element("file", b64encode(data).decode(), name=name, path="/", encoding="base64")
        for name, data in text.files.items()
    )
    return element(tag, element("text", text.html), *files, *more, **attributes, format="html")
