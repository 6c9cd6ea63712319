"""Which tool's block an opening line belongs to."""

from chalkup.document.nodes import Element, Fence, Node
from chalkup.markdown.attributes import Attributes
from chalkup.markdown.code import highlighted_code, is_language
from chalkup.markdown.dialects import cells, myst, options, quarto, templates
from chalkup.markdown.dialects.boxes import Boxes, anchored
from chalkup.markdown.dialects.enclosures import END_OF_HIGHLIGHT, HIGHLIGHT
from chalkup.markdown.dialects.marks import Gate
from chalkup.markdown.dialects.myst import Directive
from chalkup.markdown.dialects.spans import RAW_FORMAT
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt

DIRECTIVE = regex(r"\{\s*([A-Za-z][\w:.+-]*)\s*\}")
CELL = regex(r"\{([A-Za-z][\w-]*)(?:[\s,].*)?\}$")
GATE = regex(r"(exercise|solution)-(start|end)")
OUR_KEYS = regex(r"(?m)^(?:ask|answer|rows|from):")
ENGINES = {"ojs", "mermaid", "dot", "webr", "webr-r", "pyodide", "pyodide-python", "stata", "tikz"}
UNKNOWN = "write it in Markdown, or as HTML"


def between_ticks(fence: Fence, boxes: Boxes) -> list[Node]:
    """A fence whose first word is in braces. Pandoc's `{.python}` is ordinary code."""
    info = fence.info
    if RAW_FORMAT.match(info.text):
        hint = "write HTML straight into the page, and delete what is for other formats"
        boxes.reading.warn_once("this raw block is left out", hint, fence.span)
        return []
    typed = _directive(info, fence.body)
    if typed and typed.name in ("exercise", "table") and OUR_KEYS.search(fence.body.text):
        return [fence]  # one of ours, whose braces are refused later
    if typed and (nodes := _read(typed, boxes)) is not None:
        return nodes
    language = found[1].lower() if (found := CELL.match(info.text)) else ""
    if language and (language in ENGINES or is_language(language)):
        return cells.cell(language, info, *options.of_cell(fence.body), boxes)
    if not typed:
        anchor = Attributes.of(info).anchor
        return anchored(anchor.text if anchor else "", [fence])
    myst.warn_of(typed, "shows it as code", UNKNOWN, boxes)
    argument = [Element([Element([typed.argument.text], "code")], "p")] * bool(typed.argument.text)
    return anchored(typed.anchor, [*argument, fence])


def enclosed(opening: Excerpt, body: Excerpt, is_closed: bool, boxes: Boxes) -> list[Node]:
    """One of `enclosures`. If it is closed, the last line of `body` closes it."""
    if not is_closed:
        closing = "a line of `:::`" if opening.text[0] == ":" else "its closing tag"
        message = "this block is never closed, so it takes in all that follows"
        boxes.reading.warn_once(message, f"end it with {closing}", opening.span())
    if opening.text[0] != ":":
        return _liquid(opening, body, boxes)
    body = body.cut(0, max(body.text.rfind("\n"), 0)) if is_closed else body
    start = len(opening.text) - len(opening.text.lstrip(":"))
    has_tail = opening.text.rstrip().endswith("::")  # Pandoc lets more colons end the line
    info = opening.cut(start, len(opening.text.rstrip(": " if has_tail else " "))).strip()
    if not (typed := _directive(info, body)):
        return quarto.div(info, body, boxes)
    nodes = _read(typed, boxes)
    return myst.as_prose(typed, UNKNOWN, boxes) if nodes is None else nodes


def _directive(info: Excerpt, body: Excerpt) -> Directive | None:
    found = DIRECTIVE.match(info.text)
    return Directive.of(found[1].lower(), info, body) if found else None


def _read(typed: Directive, boxes: Boxes) -> list[Node] | None:
    if not (gate := GATE.fullmatch(typed.name)):
        return myst.read(typed, boxes)
    whole = typed._replace(name=gate[1])
    return [Gate([], typed.span, whole, opens=gate[2] == "start"), *boxes.parse(typed.body)]


def _liquid(opening: Excerpt, body: Excerpt, boxes: Boxes) -> list[Node]:
    code = HIGHLIGHT.match(opening.text)
    closing = (END_OF_HIGHLIGHT if code else templates.END_OF_COMMENT).search(body.text)
    start, end = closing.span() if closing else (len(body.text),) * 2
    after = boxes.parse(body.cut(end, len(body.text)).strip())
    if not code:
        templates.warn_of_comment(opening.span(), boxes.reading)
        return after
    templates.warn_of_tag("highlight", opening.span(), boxes.reading)
    return [highlighted_code(body.text[:start].rstrip(), code["language"]), *after]
