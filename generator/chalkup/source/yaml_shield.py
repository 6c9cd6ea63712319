"""Shielding sentences and expressions from YAML.

YAML would cut `title: Step #2` short, and refuse both `title: A: B` and `{fp: toy[5].total}`.
Such text is overwritten with `x`s before parsing, and read back afterwards by its position.
"""

import re
from collections.abc import Callable

from msgspec import Struct

from chalkup.source.patterns import regex


class Shape(Struct, frozen=True):
    """Where sentences stand under one top-level key. Each runs to the end of its line."""

    is_sentence: bool = False
    lists_sentences: bool = False
    maps_sentences: bool = False
    sentences_at: tuple[str, ...] = ()  # the keys further in that hold one


PLAIN, SENTENCE, SENTENCE_MAP = Shape(), Shape(is_sentence=True), Shape(maps_sentences=True)
SENTENCES = Shape(is_sentence=True, lists_sentences=True)
ShapeOf = Callable[[str], Shape]

ENTRY = regex(r"( *)(- +)?(?:(\w+\([\w, ]*\)|[^\s:#'\"{\[$][^\s:]*|'[^']*'):(?: +|$))?")
_QUOTED = r""""(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'"""
QUOTED = regex(rf"(?:{_QUOTED})(\s+#.*)?\s*$|&\w+( |$)|\*\w+\s*$")  # or an anchor or an alias
GOES_ON = regex(r"""[|>][-+\d]*(\s+#.*)?\s*$|'(?:[^']|'')*+$|"(?:[^"\\]|\\.)*+\\?$""")
BRACKETED = regex(r"\[|\{(?!\{)")
NUMBER_SIGN = regex(r"(?<=\w )#(?=\d)")  # as in `Room #2`, which is no comment
_INNER = r"[^\[\]()]"


def _balanced(depth: int) -> str:
    """TeX whose braces pair up, as they do not between the prices in `{a: $3}, {a: $4}`."""
    group = rf"|\{{{_balanced(depth - 1)}\}}" if depth else ""
    return rf"(?:[^${{}}\\]|\\.{group})*+"


UNIT = regex(
    rf"(?<![^\s\[{{,])(?P<quoted>{_QUOTED})"
    rf"|(?<=[\w\])])[\[(](?:{_INNER}|[\[(]{_INNER}*+[\])])*+[\])]"
    rf"|{NUMBER_SIGN.pattern}"
    rf"|\{{\{{[^{{}}]*+\}}\}}|\$(?=[^$]*?[\\{{]){_balanced(6)}\$"
)
NOT_SPACE = regex(r"\S")


def shield(text: str, shape_of: ShapeOf) -> str:
    lines, shape = text.split("\n"), PLAIN
    margin = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    deeper_than, hiding = None, False  # for the further lines of one value
    for number, line in enumerate(lines):
        if not line.strip() or not (entry := ENTRY.match(line)):
            continue
        if deeper_than is not None and len(entry[1]) > deeper_than:
            lines[number] = _hidden(line) if hiding else line
            continue
        if len(entry[1]) == margin and entry[3] and not entry[2]:
            shape = shape_of(entry[3].lower())
        start, column, is_prose = _value_of(entry, shape, margin)
        value, deeper_than = line[start:], None
        if not value.strip() or QUOTED.match(value):
            continue
        if GOES_ON.match(value):
            deeper_than, hiding = column, False
        elif is_prose or (value[0] in "'\"" and ":" not in value):  # such as 'a' if b else 'c'
            deeper_than, hiding = column if is_prose else None, True
            lines[number] = line[:start] + _hidden(value)
        elif value[0] in "[{":
            lines[number] = line[:start] + UNIT.sub(lambda u: u["quoted"] or _hidden(u[0]), value)
        elif value[0] not in "'\"":
            lines[number] = line[:start] + NUMBER_SIGN.sub("x", value)
    return "\n".join(lines)


def _value_of(entry: re.Match[str], shape: Shape, margin: int) -> tuple[int, int, bool]:
    """Where a line's value starts, the column that further lines must pass, and if it is prose."""
    line, indent, dash, key = entry.string, len(entry[1]), entry[2], entry[3]
    if dash and shape.lists_sentences and key not in shape.sentences_at:
        start = entry.end(2)
        return start, indent, line.startswith("[", start) or not BRACKETED.match(line, start)
    if not key:
        return entry.end(), indent, False
    if indent == margin and not dash:
        is_list = shape.lists_sentences and line.startswith("[", entry.end())
        return entry.end(), indent, shape.is_sentence and not is_list
    return entry.end(), entry.start(3), shape.maps_sentences or key in shape.sentences_at


def _hidden(text: str) -> str:
    return NOT_SPACE.sub("x", text)
