"""Lines that are marks in another tool, such as MyST's `(label)=` and `% comment`."""

from chalkup.document.nodes import Node
from chalkup.markdown.attributes import Attributes
from chalkup.markdown.callouts import SOLUTIONS
from chalkup.markdown.dialects import spans
from chalkup.markdown.dialects.hidden import is_hidden
from chalkup.markdown.dialects.marks import Classes, Target
from chalkup.markdown.dialects.references import anchor_for
from chalkup.markdown.reading import Reading
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt, Span

FIRST_MARKS = "(%+:{.\\"
TARGET = regex(r"\((\w[\w:./ -]*)\)=\s*$")
CELL_BREAK = regex(r"\+\+\+(?:\s*$|\s+\{.*\}\s*$)")
GRID_RULE = regex(r"(?:\+:?-{3,}:?)+\+\s*$")
BREAK = regex(r"(?:\. \. \.|\\(?:newpage|pagebreak|clearpage))\s*$")
STRAY_COLONS = regex(r":{3,}\s*$")
COMMENT = regex(r"% (?!(?:of|is|in|and|or|means)\b)[^|]*$")


def marked(line: Excerpt, starts_block: bool, reading: Reading) -> list[Node] | None:
    """What stands for the line, or None if it is text."""
    text, span = line.text, line.span()
    if (target := TARGET.match(text)) and reading.is_myst(line.source):
        return [Target([], span, anchor_for(target[1]))]
    if text[0] == "%" and "|" not in text and reading.is_myst(line.source):
        reading.warn_once("this comment of MyST's is left out", "write `<!-- … -->`", span)
        return []
    if CELL_BREAK.match(text) and reading.is_myst(line.source):
        hint = "remove it; the text after it is published, whatever its tags say"
        reading.warn_once("this break between a notebook's cells is left out", hint, span)
        return []
    if spans.KRAMDOWN.fullmatch(text.rstrip()) and not _is_for_extension(
        line, starts_block, reading
    ):
        return [Classes([], span, line, _is_above(span))]
    if starts_block and BREAK.match(text):
        hint = "remove it: each `##` heading starts a slide, and the PDF breaks its own pages"
        reading.warn_once("this pause or page break is left out", hint, span)
        return []
    if STRAY_COLONS.match(text):
        reading.warn_once("this `:::` closes no block", "remove it, or write `\\:::`", span)
    elif starts_block and COMMENT.match(text) and _is_flush(span):
        hint = "for a comment, write `<!-- … -->`; for the sign, write `\\%`"
        reading.warn_once("this looks like a comment of MyST's, but is published", hint, span)
    elif starts_block and GRID_RULE.match(text):
        hint = "write a row a line, as in `| a | b |`, with `|---|---|` under the first"
        reading.warn_once("chalkup does not have Pandoc's grid tables", hint, span)
    return None


def _is_for_extension(mark: Excerpt, starts_block: bool, reading: Reading) -> bool:
    """`attr_list` reads a mark at the end of a paragraph, but would hide nothing."""
    if starts_block or "attr_list" not in reading.extensions:
        return False
    given = Attributes.of(mark)
    return any(given) and not (SOLUTIONS.intersection(given.classes) or is_hidden(given))


def _is_above(mark: Span) -> bool:
    """Whether it has a blank line above it, and none below."""
    source, number = mark.source, mark.line
    above, below = (source.line(max(1, number + step)) for step in (-1, 1))
    has_above, has_below = (source.text[s.start : s.end].strip("> \t") for s in (above, below))
    return bool(has_below) and (number == 1 or has_above in ("", "---"))


def _is_flush(span: Span) -> bool:
    return span.start == 0 or span.source.text[span.start - 1] == "\n"
