"""What KaTeX would take without a word, though the author cannot have meant it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from chalkup.source.faults import Fault
from chalkup.source.patterns import regex
from chalkup.tex.commands import STACKED, VERBATIM, WRAPPERS

# A comment, or something that hides a `%`.
COMMENT = regex(rf"\\val\s*\{{[^{{}}]*\}}|{VERBATIM}|\\.|(?P<text>%[^\n]*)")
NUMBER_BEFORE = regex(r"(?:\d|\\val\{[^{}]*\})((?: |~|\\[, ])*)\Z")
REMARK = regex(r"%+\s*[^\s=<>+\-.,)}&\\]")
# Trusting KaTeX with \htmlClass, for \hl, unlocks these too.
UNTRUSTED = regex(r"\\(href|url|includegraphics|html(?:Class|Id|Style|Data))(?![A-Za-z])")
DOUBLE_BRACES = regex(r"(?<!\\)\{\{([^{}\\#]*\w[^{}\\#]*)\}\}")
LAST_MARK = regex(r"(?:\\[A-Za-z]+|[\^_}\]])(?=\s*\Z)")


def refuse_untrusted(tex: str) -> None:
    if found := UNTRUSTED.search(tex):
        hint = "write links and images in Markdown, outside the formula"
        raise Fault(f"`{found[0]}` cannot be used in a formula", hint, within=found.span())


def without_comments(tex: str, display: bool) -> str:
    """Comments become spaces, so that the positions after them still hold."""

    def blank(comment: re.Match[str]) -> str:
        if not comment["text"]:
            return comment[0]
        start = comment.start()
        number = NUMBER_BEFORE.search(tex, max(0, start - 300), start)
        is_percent = number and not (number[1] and REMARK.match(comment["text"]))
        if is_percent or (comment.end() == len(tex) and not display):
            message = "in TeX, `%` starts a comment, which hides the rest of this line"
            raise Fault(message, "write `\\%` for a percent sign", within=(start, start + 1))
        return " " * len(comment["text"])

    return COMMENT.sub(blank, tex) if "%" in tex else tex


class DoubleBraces(NamedTuple):
    """`{{ cost }}`: a value as prose has it, or two of TeX's groups."""

    inside: str
    start: int
    end: int

    def fault(self) -> Fault:
        inside = self.inside.strip()
        message = f"in a formula, `{{{{ }}}}` would print `{inside}` as typed, and not its value"
        hint = f"write `\\val{{{inside}}}` for the value, or `{{{inside}}}` for what is typed"
        return Fault(message, hint, within=(self.start, self.end))


def doubtful_braces(tex: str) -> Iterator[DoubleBraces]:
    """Those that are a slip if the page can compute what they hold. A plain slip is a fault."""
    for found in DOUBLE_BRACES.finditer(tex) if "{{" in tex else ():
        braces, inside = DoubleBraces(found[1], *found.span()), found[1]
        mark = LAST_MARK.search(tex, max(0, found.start() - 40), found.start())
        is_argument = mark and (len(mark[0]) == 1 or mark[0] in STACKED or mark[0] in WRAPPERS)
        is_padded = inside[0].isspace() and inside[-1].isspace()
        if is_padded and not is_argument:
            raise braces.fault()
        # \frac{{a+b}}{2} is how equation editors write letters, whatever the page calls `a`.
        if re.search(r"[^\W\d]\w" if is_argument and not is_padded else r"[^\W\d]", inside):
            yield braces
