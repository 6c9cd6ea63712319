"""Telling a formula from a price, and from brackets that were only escaped."""

import re

from chalkup.source.patterns import regex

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


def reads_as_words(body: str, least: int = 2) -> bool:
    """Whether the text between two marks is prose, with at least so many words."""
    if COMMAND.search(body):
        return False
    words = len(WORD.findall(body))
    if NOTATION.search(body):
        return bool(AMOUNT.match(body) and SPACED_WORD.search(body))
    return bool(IDEOGRAPH.search(body) or (words >= least and SPACED_WORD.search(body)))
