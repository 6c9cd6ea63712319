"""Shield sentences from YAML, which would cut `title: Step #2` short and refuse `title: A: B`."""

import re

PROSE_KEYS = {"title", "summary", "description", "caption", "notes", "ask", "hint", "solution"}
NESTED_PROSE_KEYS = {"name", "label", "text", "feedback"}
PROSE_LISTS = {"notes", "choices"}
PROSE_MAPS = {"labels", "macros"}
FORMULA_MAPS = {"let", "compute", "format"}

ENTRY = re.compile(r"( *)(- +)?(?:([^\s:#'\"{\[$][^\s:]*|'[^']*'):(?: +|$))?")
QUOTED = re.compile(r"""('(?:[^']|'')*+'|"(?:[^"\\]|\\.)*+")(\s+#.*)?\s*$""")
OPEN_QUOTE = re.compile(r"""('(?:[^']|'')*+|"(?:[^"\\]|\\.)*+\\?)$""")
BLOCK_SCALAR = re.compile(r"[|>][-+\d]*(\s+#.*)?\s*$")
ANCHOR_OR_ALIAS = re.compile(r"&\w+( |$)|\*\w+\s*$")
NOT_SPACE = re.compile(r"\S")


def shield(text: str) -> str:
    """The same text with each sentence overwritten by `x`s, to be read back by position."""
    lines, section = text.split("\n"), ""
    margin = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    deeper_than, hiding = None, False
    for number, line in enumerate(lines):
        entry = ENTRY.match(line)
        if not entry or not line.strip():
            continue
        indent, dash, key = len(entry[1]), entry[2], entry[3]
        if deeper_than is not None and indent > deeper_than:
            lines[number] = NOT_SPACE.sub("x", line) if hiding else line
            continue
        deeper_than, start = None, entry.end()
        if indent == margin and key and not dash:
            section, is_prose = key.lower(), key.lower() in PROSE_KEYS
            is_prose = is_prose and not (section == "notes" and line.startswith("[", start))
        elif dash and section in PROSE_LISTS and key not in NESTED_PROSE_KEYS:
            key, start, is_prose = (
                None,
                entry.end(2),
                not re.match(r"\{(?!\{)", line[entry.end(2) :]),
            )
        else:
            nested = key in NESTED_PROSE_KEYS and section not in FORMULA_MAPS
            is_prose = bool(key) and (nested or section in PROSE_MAPS)
        value = line[start:]
        if not value.strip():
            continue
        column = entry.start(3) if key else indent
        if BLOCK_SCALAR.match(value):
            deeper_than, hiding = column, False
        elif is_prose and not _is_yaml(value):
            deeper_than, hiding = column, True
            lines[number] = line[:start] + NOT_SPACE.sub("x", value)
        elif value[0] in "'\"" and not _is_yaml(value):  # an expression such as 'a' if b else 'c'
            lines[number] = line[:start] + NOT_SPACE.sub("x", value) if ":" not in value else line
    return "\n".join(lines)


def _is_yaml(value: str) -> bool:
    return bool(QUOTED.match(value) or OPEN_QUOTE.match(value) or ANCHOR_OR_ALIAS.match(value))
