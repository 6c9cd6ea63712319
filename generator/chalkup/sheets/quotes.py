"""The quotes in CSV and its kin: around a cell, or part of it."""

import re

from chalkup.source.faults import Fault
from chalkup.source.text import Source

QUOTED = r'"(?:[^"]++|"")*+"'


def quotes_pair_up(text: str, ends: str) -> bool:
    """Whether there is an even number of them between any two of `ends`."""
    if '"' not in text:
        return True
    others = bytes(set(range(256)) - set(f'"{ends}'.encode()))
    return b'"' not in text.encode(errors="replace").translate(None, others).replace(b'""', b"")


def unquoted(text: str, separator: str) -> str | None:
    """The text with no quotes, if no cell needs its own. R puts them around every word."""
    if not (count := text.count('"')):
        return text
    ends = separator + "\n"
    opening = text.startswith('"') + sum(text.count(f'{end}"') for end in ends)
    closing = text.endswith('"') + sum(text.count(f'"{end}') for end in ends)
    is_needless = count == 2 * opening == 2 * closing and quotes_pair_up(text, ends)
    return text.replace('"', "") if is_needless else None


def requoted(source: Source, separator: str) -> str:
    """Protect each quote that is part of its cell, or it would swallow the rows that follow.

    Many programs write tabs with no quoting at all, so there a quote never reaches across rows.
    """
    ends = rf"{separator}\n"
    quoted = r'"(?:[^"\t]++|"")*+"|"(?:[^"\n]++|"")*+"' if separator == "\t" else QUOTED

    def protect(cell: re.Match[str]) -> str:
        if not (bare := cell["bare"]):
            return cell[0]
        if separator != "\t" and bare.count('"') % 2:
            line = source.line(source.line_number(cell.start()))
            hint = 'close it, and write a quote inside a cell as ""'
            raise Fault("a quote here is never closed", hint, line)
        return '"' + bare.replace('"', '""') + '"'

    whole = rf"(?:{quoted}) *+(?![^{ends}])"
    if re.fullmatch(rf'(?:[^"]++|(?<![^{ends}]){whole})*+', source.text):
        return source.text  # as programs write it, and seen many times faster
    pattern = rf'(?<![^{ends}]) *+(?:{whole}|(?P<bare>"[^{ends}]*))'
    return re.sub(pattern, protect, source.text)
