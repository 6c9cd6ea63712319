"""Telling the commas between a list's items from those inside its numbers."""

import re
from collections.abc import Sequence
from itertools import pairwise

from chalkup.source.faults import Fault, quote
from chalkup.source.patterns import regex

ENDS_WHOLE = regex(r"(?<![\w.])\d+$")
STARTS_WHOLE = regex(r"\d+(?:\.\d+)?")


def refuse_split_numbers(
    text: str, items: Sequence[tuple[int, int]], is_sure: bool = False
) -> None:
    """`[1,2,3]` is three numbers, but `[1,000]` and `[1,500, 2,500]` were not meant so."""
    gaps = [(a, b, text[a[1] : min(b[0], a[1] + 3)]) for a, b in pairwise(items)]
    is_sure = is_sure or any(gap == ", " for _, _, gap in gaps)
    for before, after, gap in gaps:
        left = ENDS_WHOLE.search(text[slice(*before)]) if gap == "," else None
        right = STARTS_WHOLE.match(text, after[0]) if left else None
        if left and right and (is_sure or re.match(r"0\d", right[0])):
            message = f"{quote(f'{left[0]},{right[0]}')} could be one number or two"
            hint = (
                "write a number with a decimal point and no commas, and put a space after a comma"
            )
            raise Fault(message, hint, within=(before[1] - len(left[0]), right.end()))
