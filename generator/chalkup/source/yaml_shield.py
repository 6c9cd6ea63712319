"""Shielding sentences and expressions from YAML.

YAML would cut `title: Step #2` short, and refuse both `title: A: B` and `{fp: toy[5].total}`.
Such text is overwritten with `x`s before parsing, and read back afterwards by its position.
"""

import re

PROSE_KEYS = {"title", "summary", "description", "caption", "notes", "ask", "hint", "solution"}
NESTED_PROSE_KEYS = {"name", "label", "text", "feedback"}
PROSE_LISTS = {"notes", "choices"}
PROSE_MAPS = {"labels", "macros"}
EXPRESSION_MAPS = {"let", "compute", "format"}

ENTRY = re.compile(r"( *)(- +)?(?:([^\s:#'\"{\[$][^\s:]*|'[^']*'):(?: +|$))?")
_QUOTED = r""""(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'"""
QUOTED = re.compile(rf"(?:{_QUOTED})(\s+#.*)?\s*$|&\w+( |$)|\*\w+\s*$")  # or an anchor or an alias
GOES_ON = re.compile(r"""[|>][-+\d]*(\s+#.*)?\s*$|'(?:[^']|'')*+$|"(?:[^"\\]|\\.)*+\\?$""")
BRACKETED = re.compile(r"\[|\{(?!\{)")
_INNER = r"[^\[\]()]"
UNIT = re.compile(
    rf"(?<![^\s\[{{,])(?P<quoted>{_QUOTED})"
    rf"|(?<=[\w\])])[\[(](?:{_INNER}|[\[(]{_INNER}*+[\])])*+[\])]"
    r"|\{\{[^{}]*+\}\}|\$[^$\\{]*+[\\{][^$]*+\$"
)
NOT_SPACE = re.compile(r"\S")


def shield(text: str) -> str:
    lines, section = text.split("\n"), ""
    margin = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    deeper_than, hiding = None, False  # for the further lines of one value
    for number, line in enumerate(lines):
        if not line.strip() or not (entry := ENTRY.match(line)):
            continue
        if deeper_than is not None and len(entry[1]) > deeper_than:
            lines[number] = _hidden(line) if hiding else line
            continue
        if len(entry[1]) == margin and entry[3] and not entry[2]:
            section = entry[3].lower()
        start, column, is_prose = _value_of(entry, section, margin)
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
    return "\n".join(lines)


def _value_of(entry: re.Match[str], section: str, margin: int) -> tuple[int, int, bool]:
    """Where a line's value starts, the column that further lines must pass, and if it is prose."""
    line, indent, dash, key = entry.string, len(entry[1]), entry[2], entry[3]
    if dash and section in PROSE_LISTS and key not in NESTED_PROSE_KEYS:
        start = entry.end(2)
        return start, indent, line.startswith("[", start) or not BRACKETED.match(line, start)
    if not key:
        return entry.end(), indent, False
    if indent == margin and not dash:
        is_list = section in PROSE_LISTS and line.startswith("[", entry.end())
        return entry.end(), indent, section in PROSE_KEYS and not is_list
    is_nested_prose = key in NESTED_PROSE_KEYS and section not in EXPRESSION_MAPS
    return entry.end(), entry.start(3), is_nested_prose or section in PROSE_MAPS


def _hidden(text: str) -> str:
    return NOT_SPACE.sub("x", text)
