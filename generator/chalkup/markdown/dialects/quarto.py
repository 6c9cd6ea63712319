"""Quarto's `:::` blocks, which a class or the start of an id tells apart."""

from chalkup.document.nodes import Heading, Node
from chalkup.markdown.attributes import Attributes
from chalkup.markdown.callouts import SOLUTION_TITLE, SOLUTIONS, STATEMENTS
from chalkup.markdown.dialects.boxes import CALLOUTS, Boxes, Marks, anchored, figure, lead_in
from chalkup.markdown.dialects.hidden import is_hidden, warn_of_hidden
from chalkup.markdown.dialects.references import THEOREMS, prefix_of
from chalkup.markdown.tree import Paragraph, Phrase
from chalkup.source.faults import quote
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt

BARE_CLASS = regex(r"\.?([\w.-]+)\s*")
FOLDS: dict[str, Marks] = {"true": "???", "false": "???+"}
INSTEAD = {
    "panel-tabset": 'start each tab with `=== "Title"`, and indent its text by four spaces',
    "column-margin": "write a footnote, or a callout such as `!!! note`",
    "aside": "write a footnote, or a callout such as `!!! note`",
    "#refs": "remove it: each page lists what it cites, and a `bibliography` fence lists all",
    "content-visible": "remove the `:::` lines: one page serves every format",
    "content-hidden": "remove the `:::` lines: one page serves every format",
}
OTHERWISE = 'remove the `:::` lines, or write `<div class="…" markdown>`'


def div(info: Excerpt, body: Excerpt, boxes: Boxes) -> list[Node]:
    given, span = _attributes(info), info.span()
    if is_hidden(given):
        warn_of_hidden(span, boxes.reading)
        return []
    inside, anchor = boxes.parse(body), given.anchor.text if given.anchor else ""
    prefix = prefix_of(anchor)
    if prefix in ("fig", "tbl"):
        last = inside[-1] if len(inside) > 1 else None
        if isinstance(last, Paragraph) and not last.text.text.startswith("!["):
            return [figure(inside[:-1], last.text, anchor, span)]
        return [figure(inside, None, anchor, span)]
    if prefix == "sol" or SOLUTIONS.intersection(n.removeprefix("callout-") for n in given.classes):
        title, inside = _titled(given, inside)
        return [boxes.solution(title, given.anchor, inside, span)]
    if kind := THEOREMS.get(prefix) or next(filter(None, map(_kind, given.classes)), None):
        title, inside = _titled(given, inside)
        if title and SOLUTION_TITLE.match(title.text):
            return [boxes.solution(title, given.anchor, inside, span)]
        marks = FOLDS.get(given.text("collapse").lower(), "!!!")
        return [boxes.callout(kind, title, given.anchor, inside, marks)]
    name = next(iter(given.classes), "#refs" if anchor == "refs" else "")
    what = f"the `:::` block {quote(name)}" if name else "a `:::` block without a class"
    message = f"chalkup does not have {what}, and shows only what it holds"
    boxes.reading.warn_once(message, INSTEAD.get(name, OTHERWISE), span)
    return anchored(anchor, [*lead_in(given.values.get("title")), *inside])


def _attributes(info: Excerpt) -> Attributes:
    """`::: name` is short for `::: {.name}`. Any words after it are a title."""
    if not (bare := BARE_CLASS.match(info.text)):
        return Attributes.of(info)
    rest = info.cut(bare.end(), len(info.text))
    if rest.text.startswith("{"):
        given = Attributes.of(rest)
        return given._replace(classes=[bare[1].lower(), *given.classes])
    return Attributes(None, [bare[1].lower()], {"title": rest} if rest.text else {})


def _kind(name: str) -> str | None:
    if name.partition("-")[0] == "callout":
        return CALLOUTS.get(name.removeprefix("callout-"), "note")
    return name if name in STATEMENTS else CALLOUTS.get(name)


def _titled(given: Attributes, inside: list[Node]) -> tuple[Excerpt | None, list[Node]]:
    """The title is an attribute, or else a heading that comes first."""
    if title := given.values.get("title") or given.values.get("name"):
        return title, inside
    match inside:
        case [Heading([Phrase(text=text)], anchor=anchor), *rest]:
            return text, anchored(anchor, rest)
    return None, inside
