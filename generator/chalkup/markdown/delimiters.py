"""Where a formula starts and ends, as against a price, or brackets that were only escaped."""

import re

from chalkup.source.patterns import regex
from chalkup.source.text import Line

ENVIRONMENT = regex(
    r"\\begin\{((?:align|alignat|aligned|gather|gathered|equation|eqnarray|multline|split"
    r"|cases|array|[pbBvV]?matrix|CD)\*?)\}"
)
CODE_SPAN = regex(r"(`++)[^`]*+\1")
ENDS_ANY_FORMULA = regex(r"[\s>]*(?:```|~~~|#{1,6} )")
NEXT_DOLLAR = regex(r"(?:[^\\$]|\\.)*+\$", re.DOTALL)
COMMAND = regex(r"\\[A-Za-z]")
NOTATION = regex(r"[\\^_={<>]")
WORD = regex(r"(?<![\w\\{])[^\W\d_]{2,}(?![\w({^])")
SPACED_WORD = regex(r"(?:^|\s)(?:[^\W\d_]{3,}|or|to|in|at|is|of|on|if|ou|et|à)[,.;:!?]?(?:\s|$)")
IDEOGRAPH = regex("[\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]")
AMOUNT = regex(r"\s?[-−]?\.?\d")
DANGLING = tuple('([{"“‘/-–—_~,;:=+<>')
MOST_INNER_DOLLARS = 20
VALUE = regex(r"\{\{[^{}\\]*\}\}")
# A dollar as a spreadsheet has it, in $A$1, or as R has it, in df$a.
IN_CODE = regex(r"\$[A-Z]{1,3}\$?\d|(?<=[A-Z])\$\d|(?:(?<=[A-Za-z\])])|(?<=[A-Za-z_]\d))\$[A-Za-z]")


def closing_dollar(text: str, start: int) -> int | None:
    """Where the formula opened by the `$` at `start` ends, or None if it opens none."""
    end = start
    for _ in range(MOST_INNER_DOLLARS):
        if not (found := NEXT_DOLLAR.match(text, end + 1)):
            return None
        end = found.end() - 1
        body = text[start + 1 : end]
        braces = re.sub(r"\\.", "", body) if r"\text" in body or r"\mbox" in body else ""
        if braces.count("{") <= braces.count("}"):
            break  # otherwise this dollar is inside \text{…}
    else:
        end = text.index("$", start + 1)
        body = text[start + 1 : end]
    before, after = text[max(0, start - 3) : start], text[end + 1 : end + 3]
    if IN_CODE.match(text, start) and not COMMAND.search(body):
        opens_another = body[-1:].isspace() and after[:1].isalnum()
        if opens_another or IN_CODE.match(text, end):
            return None
    # A value counts as a number, so `${{ a }}` is a price and `$x = {{ a }}$` a formula.
    before, body, after = before.replace("}}", "1"), VALUE.sub("1", body), after.replace("{{", "1")
    return end if _is_formula(body, before[-2:], after[:1]) else None


def _is_formula(body: str, before: str, after: str) -> bool:
    if not body.strip() or "`" in body or "://" in body:
        return False
    padded_left, padded_right = body[0].isspace(), body[-1].isspace()
    if COMMAND.search(body):
        # In "$5 for \emph{this} and $x$", the second dollar opens a formula.
        return not (AMOUNT.match(body) and padded_right and after.isalnum())
    has_notation = bool(NOTATION.search(body))
    if after.isdigit():
        is_symbol = has_notation or len(body) == 1
        return is_symbol and not (padded_left or padded_right or AMOUNT.match(body))
    both_follow_digits = before.rstrip()[-1:].isdigit() and body.rstrip()[-1].isdigit()
    if both_follow_digits and (padded_left or (before[-1].isdigit() and not has_notation)):
        return False  # "4 $ and 6 $", "10$-20$"
    if body.startswith(")") and WORD.search(body):
        return False  # "cost ($) or price ($)"
    opens_another = bool(after) and (after.isalnum() or after == "\\")
    if AMOUNT.match(body):
        if _is_price(body, before, opens_another):
            return False
    elif opens_another and body.endswith(("/", ":", "_", "-")):
        return False  # "$HOME/$USER"
    if padded_right and opens_another and not has_notation:
        return False
    if padded_left or padded_right:
        return not reads_as_words(body, 1)
    return has_notation or not (len(SPACED_WORD.findall(body)) > 1 and len(WORD.findall(body)) > 2)


def _is_price(body: str, before: str, opens_another: bool) -> bool:
    """Whether text that starts with a number is a price and what follows it."""
    if IDEOGRAPH.search(body):
        return True
    if opens_another and (body[-1].isspace() or body.endswith((*DANGLING, " *", "**"))):
        return True  # "$5 ($n$ cases)"
    if NOTATION.search(body):
        return False
    if body[-1].isspace() and body.rstrip().endswith(DANGLING):
        return True  # "$ 5 - $ 10"
    if body[0].isspace() and not body[-1].isspace() and before[-1:].isalpha():
        return True  # "R$ 10 e R$ 20"
    return len(WORD.findall(body)) > 1 and bool(SPACED_WORD.search(body))


def is_bracketed_formula(body: str, display: bool, is_alone: bool) -> bool:
    r"""Whether `\(…\)` or `\[…\]` holds a formula, and is not Markdown's escapes, as `\[1\]` is."""
    is_maths = is_alone or not display or NOTATION.search(body) or re.search(r"\s[-+]\s", body)
    return bool(is_maths) and not reads_as_words(body)


def reads_as_words(body: str, least: int = 2) -> bool:
    """Whether the text between two marks is prose, with at least so many words."""
    if COMMAND.search(body):
        return False
    words = len(WORD.findall(body))
    if NOTATION.search(body):
        return bool(AMOUNT.match(body) and SPACED_WORD.search(body))
    return bool(IDEOGRAPH.search(body) or (words >= least and SPACED_WORD.search(body)))


class OpenFormulas:
    """Finds display formulas that span lines, inside which `- c` or `> 0` is not Markdown."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self._searched: dict[tuple[str, bool], int] = {}

    def last_line(self, text: str, number: int) -> int:
        """The line that closes the formula which line `number` leaves open, or else `number`."""
        while closer := _awaited(text):
            opens_block = text.lstrip().startswith(("$$", "\\[", "\\begin"))
            if (last := self._find(closer, number, opens_block)) is None:
                break
            text, number = "x" + self.lines[last].text.partition(closer)[2], last
        return number

    def _find(self, closer: str, number: int, past_blanks: bool) -> int | None:
        if self._searched.get((closer, past_blanks), 0) > number:
            return None
        for ahead in range(number + 1, len(self.lines)):
            text = self.lines[ahead].text
            if ENDS_ANY_FORMULA.match(text) or not (past_blanks or text.strip()):
                break
            if closer in text:
                return ahead
        else:
            ahead = len(self.lines)
        self._searched[closer, past_blanks] = ahead
        return None


def _awaited(text: str) -> str | None:
    if "$$" not in text and "\\" not in text:
        return None
    text = CODE_SPAN.sub("", text).rstrip()
    if text.count("$$") % 2:
        after = text.rpartition("$$")[2]
        is_formula = text.lstrip().startswith("$$") or not reads_as_words(after, 1)
        return "$$" if is_formula else None
    if (text.lstrip().startswith("\\[") or text.endswith(" \\[")) and "\\]" not in text:
        return "\\]"
    closers = (rf"\end{{{opened[1]}}}" for opened in ENVIRONMENT.finditer(text))
    return next((closer for closer in closers if closer not in text), None)
