"""MyST's directives, between backticks or colons."""

from typing import NamedTuple

from chalkup.document.labels import THEOREM_KINDS
from chalkup.document.nodes import Address, Element, Image, Node
from chalkup.markdown import tables
from chalkup.markdown.attributes import Attributes
from chalkup.markdown.callouts import SOLUTION_TITLE, SOLUTIONS, STATEMENTS
from chalkup.markdown.code import highlighted_code
from chalkup.markdown.dialects import cells, equations
from chalkup.markdown.dialects.boxes import CALLOUTS, Boxes, Marks, anchored, figure, lead_in
from chalkup.markdown.dialects.hidden import HIDDEN, warn_of_hidden
from chalkup.markdown.dialects.options import Options, of_directive
from chalkup.markdown.dialects.references import anchor_for
from chalkup.markdown.dialects.templates import INCLUDE
from chalkup.markdown.images import attributes_of
from chalkup.markdown.tree import Paragraph
from chalkup.source.text import Excerpt, Span

FOLDED = {"dropdown", "toggle"}
CODE = {"code", "code-block", "sourcecode"}
CONDITIONAL = {"only", "ifconfig", "comment", "todo"}
WEB_TAGS = {
    "html",
    "builder_html",
    "not latex",
}  # Sphinx's names, as in `{only}`
CONTENTS = "remove it: a front page lists its folder, by each page's `order`"
# What to write for directives whose content is not for reading,
LEFT_OUT = {
    **dict.fromkeys(("toctree", "tableofcontents", "contents"), CONTENTS),
    **dict.fromkeys(("include", "literalinclude", "embed"), INCLUDE),
    **dict.fromkeys(("bibliography", "footbibliography"), "write a fence named `bibliography`"),
    "index": "remove it: search finds every word",
    "raw": "write HTML straight into the page",
}
# for those that hold Markdown,
ASIDE = "write a callout such as `!!! note`"
PROSE = {
    **dict.fromkeys(("tab-set", "tab-item", "tabbed"), 'start each tab with `=== "Title"`'),
    **dict.fromkeys(("margin", "sidebar", "aside", "topic", "card", "grid-item-card"), ASIDE),
    **dict.fromkeys(("versionadded", "versionchanged", "deprecated"), ASIDE),
    **dict.fromkeys(("epigraph", "pull-quote", "highlights"), "start each line with `>`"),
    **dict.fromkeys(("div", "container", "grid", "grid-item"), 'write `<div class="…" markdown>`'),
    "glossary": 'write a `!!! definition "Term"` for each term, and a fence named `glossary`',
    "only": "write what it holds: one page serves every format",
    "rubric": "write a heading",
}
# and for those that are shown as code.
VERBATIM = {
    "csv-table": "write a fence named `table`, with a file under `rows`",
    "eval-rst": "rewrite it in Markdown",
}
UNUSED_OPTIONS = {
    "load": INCLUDE,
    "file": INCLUDE,
    "header": "make it the table's first row",
    "scale": "give a `:width:`",
}


class Directive(NamedTuple):
    name: str
    argument: Excerpt
    options: Options
    body: Excerpt
    span: Span

    @classmethod
    def of(cls, name: str, info: Excerpt, body: Excerpt) -> "Directive":
        argument = info.cut(info.text.index("}") + 1, len(info.text)).strip()
        return cls(name, argument, *of_directive(body), info.span())

    @property
    def label(self) -> Excerpt | None:
        if not ((typed := self.options.get("label") or self.options.get("name")) and typed.text):
            return None
        return Excerpt(anchor_for(typed.text), typed.source, [0], [typed.origin()])

    @property
    def anchor(self) -> str:
        return self.label.text if self.label else ""

    @property
    def classes(self) -> list[str]:
        typed = self.options.get("class")
        return typed.text.replace(",", " ").split() if typed else []

    @property
    def marks(self) -> Marks:
        if not FOLDED.intersection([self.name, *self.classes]):
            return "!!!"
        return "???+" if "open" in self.options or "toggle-shown" in self.classes else "???"

    @property
    def is_hidden(self) -> bool:
        if self.name in LEFT_OUT or (self.name == "only" and self.argument.text in WEB_TAGS):
            return False
        hides = self.name in CONDITIONAL or "hidden" in self.options
        return hides or bool(HIDDEN.intersection(self.classes))


def read(typed: Directive, boxes: Boxes) -> list[Node] | None:
    """None if its name is not one that MyST or its usual extensions have."""
    name = typed.name
    if typed.is_hidden:
        warn_of_hidden(typed.span, boxes.reading)
        return []
    for option in (option for option in typed.options if option in UNUSED_OPTIONS):
        message = f"chalkup does not use the option `:{option}:`"
        boxes.reading.warn_once(message, UNUSED_OPTIONS[option], typed.options[option].span())
    if name == "math":
        tex = _with_argument(typed)
        return [Element([equations.display(tex, typed.label)], "p")] if tex.text.strip() else []
    if name == "code-cell":
        return cells.cell(typed.argument.text, _info(typed), typed.options, typed.body, boxes)
    if name in CODE:
        code = highlighted_code(typed.body.text.strip("\n"), typed.argument.text)
        return anchored(typed.anchor, [*lead_in(typed.options.get("caption")), code])
    if name == "figure-md":  # whose argument is its label
        options = typed.options | {"name": typed.argument}
        return _picture(typed._replace(argument=typed.argument.cut(0, 0), options=options), boxes)
    if name in ("figure", "image"):
        return _picture(typed, boxes)
    if name in ("table", "list-table"):
        inside = boxes.parse(typed.body)
        inside = tables.of_lists(inside) if name == "list-table" else inside
        is_figure = typed.argument.text or typed.anchor
        return [figure(inside, typed.argument, typed.anchor, typed.span)] if is_figure else inside
    if name in CALLOUTS and not _has_title(typed):
        typed = typed._replace(argument=typed.argument.cut(0, 0), body=_with_argument(typed))
    if is_box(name):
        return [box(typed, boxes.parse(typed.body), boxes)]
    if not (hint := LEFT_OUT.get(name) or PROSE.get(name) or VERBATIM.get(name)):
        return None
    if name in LEFT_OUT:
        warn_of(typed, "leaves it out", hint, boxes)
        return anchored(typed.anchor, [])
    if name in PROSE:
        return as_prose(typed, hint, boxes)
    warn_of(typed, "shows it as code", hint, boxes)
    shown: list[Node] = [highlighted_code(typed.body.text.strip("\n"), "")]
    is_figure = typed.argument.text or typed.anchor
    return [figure(shown, typed.argument, typed.anchor, typed.span)] if is_figure else shown


def is_box(name: str) -> bool:
    kinds = {"admonition", *CALLOUTS, *FOLDED, *SOLUTIONS, *STATEMENTS}
    return name in kinds or name.startswith("prf:")


def box(typed: Directive, inside: list[Node], boxes: Boxes) -> Node:
    kind, title = typed.name.removeprefix("prf:"), typed.argument
    if kind in SOLUTIONS:  # whose argument is the label of its exercise
        return boxes.solution(None, typed.label, inside, typed.span)
    if SOLUTIONS.intersection(typed.classes) or SOLUTION_TITLE.match(title.text):
        return boxes.solution(title, typed.label, inside, typed.span)
    if typed.name.startswith("prf:") and kind not in STATEMENTS:
        warn_of(typed, "calls it a remark", f"choose from {', '.join(THEOREM_KINDS)}", boxes)
        kind = "remark"
    elif kind not in STATEMENTS:
        kind = next((CALLOUTS[name] for name in (kind, *typed.classes) if name in CALLOUTS), "note")
    if "nonumber" in typed.options:
        return boxes.callout(kind, title, None, anchored(typed.anchor, inside), typed.marks)
    return boxes.callout(kind, title, typed.label, inside, typed.marks)


def as_prose(typed: Directive, hint: str, boxes: Boxes) -> list[Node]:
    warn_of(typed, "shows only what it holds", hint, boxes)
    is_layout = typed.name in ("div", "container", "grid", "only")  # whose argument is no title
    title = [] if is_layout else lead_in(typed.argument)
    return anchored(typed.anchor, [*title, *boxes.parse(typed.body)])


def warn_of(typed: Directive, outcome: str, hint: str, boxes: Boxes) -> None:
    message = f"chalkup does not have the directive `{{{typed.name}}}`, and {outcome}"
    boxes.reading.warn_once(message, hint, typed.span)


def _has_title(callout: Directive) -> bool:
    """The words after `{note}` are its title, or else the start of its text."""
    goes_on = callout.body.text.lstrip()[:1].islower() or callout.argument.text.endswith(",")
    return bool(callout.body.text.strip()) and not goes_on


def _with_argument(typed: Directive) -> Excerpt:
    first = typed.argument.lines() if typed.argument.text else ()
    return Excerpt.of_lines(typed.body.source, [*first, *typed.body.lines()])


def _info(typed: Directive) -> Excerpt:
    return typed.span.source.excerpt(typed.span.start, typed.span.end)


def _picture(typed: Directive, boxes: Boxes) -> list[Node]:
    """A figure's first paragraph is its caption. Without a file, it holds its own images."""
    rest, caption = boxes.parse(typed.body), None
    for at, block in enumerate(rest):
        if isinstance(block, Paragraph) and not block.text.text.startswith("!["):
            caption, rest = block.text, rest[:at] + rest[at + 1 :]
            break
    if typed.argument.text:
        sizes = {key: size for key, size in typed.options.items() if key in ("width", "height")}
        words = typed.options.get("alt") or caption
        address = Address(typed.argument.text, typed.argument.span())
        image = Image([words.text] if words else [], address)
        image.attributes = attributes_of(Attributes(None, [], sizes), boxes.reading.report)
        rest.insert(0, image if typed.name == "figure" else Element([image], "p"))
    if typed.name == "image":
        return anchored(typed.anchor, rest)
    return [figure(rest, caption, typed.anchor, typed.span)]
