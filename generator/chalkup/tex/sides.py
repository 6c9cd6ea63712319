"""Cutting a formula into chains of sides and relations. Where in doubt, a side is spoiled."""

from collections.abc import Iterator
from itertools import chain, dropwhile, pairwise
from xml.etree.ElementTree import Element

UNKNOWN = "?"  # a token that no side can be evaluated with
GAP = "␣"  # a wide space or a line break
BREAK = ";"
WORDS = "“"  # stands for any \text
OPEN, CLOSE = "⟨⟨", "⟩⟩"  # around the parts of a fraction, a root or an exponent

RELATIONS = {"=", "<", ">", "≤", "≥", "≠", "≈"}
SPELLINGS = {"⩽": "≤", "⩾": "≥", "≦": "≤", "≧": "≥", "=\u0338": "≠", "×": "⋅", "·": "⋅", "∗": "⋅"}
CONNECTIVES = {BREAK, "⇒", "⟹", "⇔", "⟺", "⇐", "⟸", "∴", "∵"}
OPERATORS = {"+", "−", "⋅", "/", "÷"}
OPENERS, CLOSERS = {"(", "[", "{", OPEN}, {")", "]", "}", CLOSE}
GROUPS = {"mrow", "mstyle", "semantics", "mtd"}
COMMON_WORDS = {"and", "so", "but", "while", "whereas", "because", "since", "hence"}


def tokens_of(node: Element) -> list[str]:
    tag = node.tag
    if tag in GROUPS or (tag == "menclose" and node.get("notation") == "box"):
        return [token for child in node for token in tokens_of(child)]
    if not len(node):
        return _leaf(node)
    if tag == "mtable":
        return _table(node)
    parts = [[OPEN, *tokens_of(child), CLOSE] for child in node]
    if tag == "mfrac":
        return ["binom" if node.get("linethickness") == "0px" else "frac", *parts[0], *parts[1]]
    if tag == "msqrt":
        return ["root", OPEN, *(t for part in parts for t in part), CLOSE, OPEN, "2", CLOSE]
    if tag == "mroot":
        return ["root", *parts[0], *parts[1]]
    if tag == "msup" and node[0].tag != "mfrac" and not RELATIONS.intersection(parts[0]):
        return [*parts[0][1:-1], "^", *parts[1]]
    # A bracket may be the base of a script, and must still close its group.
    return [*(token for token in parts[0][1:-1] if token in OPENERS | CLOSERS), UNKNOWN]


def _leaf(node: Element) -> list[str]:
    text = (node.text or "").strip("\u2061\u2062\u2063")
    if node.tag == "mspace":
        wide = node.get("linebreak") or node.get("width", "").startswith(("1", "2"))
        return [GAP] if wide else []
    if node.tag == "mtext":
        if text.strip(" \xa0,") in COMMON_WORDS:
            return [WORDS, GAP] if text.strip() == "and" else [BREAK]
        if text.strip().endswith(":"):
            return [WORDS, BREAK]
        return [WORDS] if text.strip() else [" "]
    if node.get("mathvariant", "normal") not in ("normal", "bold"):
        return [UNKNOWN]
    if node.tag == "mn" and text.endswith("."):  # a full stop, or an ellipsis typed as three
        return [text.rstrip("."), "…" if text.endswith("...") else "."]
    return [SPELLINGS.get(text, text)] if text else []


def _table(table: Element) -> list[str]:
    rows = [[cell for cell in row if not cell.get("class")] for row in table]
    if table.get("width") == "100%":  # a formula and its tag
        return tokens_of(rows[0][1])
    alignment = table.get("columnalign", "")
    paired = alignment.startswith("right left") or alignment == "right"
    if not (paired or alignment in ("center", "left", "right center left")):
        return [UNKNOWN]
    lines: list[str] = []
    beside: list[str] = []  # further pairs of columns hold remarks or equations of their own
    for row in rows:
        cells = [[t for t in tokens_of(cell) if t != " "] for cell in row]
        cells, others = (cells[:2], cells[2:]) if paired else (cells, [])
        line = list(dropwhile(GAP.__eq__, chain(*cells)))
        if _stands_apart(line, others):
            beside += [BREAK, *chain(*others[:2])] if len(others) == 2 else []
        else:
            line.append(UNKNOWN)  # the line goes on in those columns
        if lines and line:
            lines += _joint(lines[-1], line, indented=not cells[0])
        lines += line
    return lines + beside


def _stands_apart(line: list[str], others: list[list[str]]) -> bool:
    """Whether the cells beside a line hold nothing, a remark, or an equation of their own."""
    following = [*chain(*others), WORDS]
    if WORDS in following[:2]:
        return True
    return bool(others[0] and following[0] not in RELATIONS | OPERATORS and RELATIONS & set(line))


def _joint(last: str, line: list[str], indented: bool) -> list[str]:
    """What stands between two lines: nothing, if the second goes on with the first."""
    if last in RELATIONS | OPERATORS or line[0] in RELATIONS:
        return [] if line[0] != last else [UNKNOWN]
    if line[0] in OPERATORS:
        return [] if indented else [UNKNOWN]
    return [BREAK] if RELATIONS.intersection(line) else [UNKNOWN]


def chains(tokens: list[str], commas_may_group: bool) -> Iterator[list[list[str]]]:
    """Each chain is side, relation, side and so on, with every item a list of tokens."""
    clauses, marks = _split(tokens, {GAP, ",", ":", *CONNECTIVES})
    merged = [clauses[0]]
    for index, mark in enumerate(marks):
        before, after = merged[-1], clauses[index + 1]
        if _separates(mark, before, after, marks[index + 1 : index + 2], commas_may_group):
            merged.append(after)
        else:
            before += after if mark == GAP and _goes_on(before, after) else [UNKNOWN, *after]
    for clause in merged:
        clause = [token for token in clause if token != " "]
        sides, relations = _split(clause[:-1] if clause[-1:] == ["."] else clause, RELATIONS)
        yield [sides[0], *(i for r, s in zip(relations, sides[1:], strict=True) for i in ([r], s))]


def _goes_on(before: list[str], after: list[str]) -> bool:
    ends = {*before[-1:], *after[:1]}
    return bool(ends & RELATIONS or set(before[-1:]) & OPERATORS) or not after


def _separates(
    mark: str, before: list[str], after: list[str], following: list[str], commas_may_group: bool
) -> bool:
    if mark in CONNECTIVES or not before:
        return True
    spaced = after[:1] == [" "] or not after
    both_state = bool(RELATIONS.intersection(before) and RELATIONS.intersection(after))
    if mark == GAP:
        labelled = before[-1] == WORDS
        is_one_sum = _goes_on(before, after) or after[0] in OPERATORS
        return not is_one_sum and (both_state or labelled)
    between_digits = before[-1][-1].isdigit() and "".join(after[:1])[:1].isdigit()
    if mark == ",":
        return (spaced and following != [","]) or (
            both_state and not (between_digits and commas_may_group)
        )
    is_label = both_state and any(a in OPERATORS for a, _ in pairwise(after[:3]))
    return not after or before[-1] == WORDS or (both_state and spaced) or is_label


def _split(tokens: list[str], marks: set[str]) -> tuple[list[list[str]], list[str]]:
    """Cut at the marks that are outside all brackets."""
    parts: list[list[str]] = [[]]
    found, depth = [], 0
    for token in tokens:
        depth += (token in OPENERS) - (token in CLOSERS)
        if depth == 0 and token in marks:
            found.append(token)
            parts.append([])
        else:
            parts[-1].append(token)
    return parts, found
