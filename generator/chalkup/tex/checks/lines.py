"""Joining a table's cells and a formula's lines into the passages that a reader would follow."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from chalkup.tex.checks.symbols import (
    GAP,
    LINE,
    OPERATORS,
    RELATIONS,
    SPACE,
    UNKNOWN,
    Symbols,
    Walk,
    is_words,
    split,
    states,
    trimmed,
)

LINKS = RELATIONS | OPERATORS
BREAK = ";"
MAYBE_BREAK = "⁏"  # before a line that starts with a minus, which may go on or begin anew
DOUBT = UNKNOWN + "…"  # joins what may not belong together, and so spoils the side


class Run(NamedTuple):
    """Cells of one row that are read together."""

    column: int
    symbols: Symbols
    starts_anew: bool  # it has a left side of its own, where `aligned` puts one


def passages(formula: Element) -> list[Symbols]:
    """The formula's own line, and those of every table in it."""
    walk = Walk()
    lines, _ = split(walk.row(formula), {LINE})
    found = _follow([[Run(0, line, False)] for line in lines if trimmed(line)])
    for table, is_cases in walk.tables:  # it grows as the tables in these are met
        is_paired = table.get("columnalign", "").startswith("right left")
        rows: list[list[Run]] = []
        for row in table:
            cells = [walk.symbols(cell) for cell in row if not cell.get("class")]
            if table.get("width") == "100%":  # a formula and its tag
                cells = cells[1:2]
            runs = _runs(cells, is_paired, rows[-1] if rows else [])
            rows.append(runs[:1] if is_cases else runs)  # a case's condition need not hold
        found += _follow(rows)
    return found


def _runs(cells: list[Symbols], is_paired: bool, above: list[Run]) -> list[Run]:
    runs: list[Run] = []
    last = -1
    for column, cell in enumerate(cells):
        if not (shown := trimmed(cell)):
            continue
        before = trimmed(runs[-1].symbols) if runs else []
        is_right_half = is_paired and column % 2 == 1
        starts_above = any(last < run.column <= column for run in above if states(run.symbols))
        if not before or (starts_above and last < column - 1 and before[-1] not in LINKS):
            is_new = True
        elif before[-1] in LINKS or shown[0] in RELATIONS or (is_right_half and last == column - 1):
            is_new = False
        else:
            own = [*shown, *(s for c in cells[column + 1 : column + 2] for s in c)]
            is_remark = any(map(is_words, shown[:2])) or (shown[0] == "(" and shown[-1] == ")")
            goes_on = shown[0] in OPERATORS and (shown[0] != "−" or len(shown) == 1)
            is_new = not goes_on and (is_remark or states(before))
            if not (is_new or goes_on) or (is_new and shown[0] == "−" and not states(own)):
                is_new, cell = False, [DOUBT, *cell]
        if is_new:
            runs.append(Run(column, list(cell), is_paired and not is_right_half))
        else:
            runs[-1].symbols.extend([GAP, *cell] if is_words(shown[0]) else cell)
        last = column
    return runs


def _follow(rows: list[list[Run]]) -> list[Symbols]:
    """Each run goes under the passage that starts in its column, or nearest to the left of it."""
    found: list[Symbols] = []
    open_at: dict[int, Symbols] = {}
    for runs in rows:
        taken = -1
        for column, symbols, starts_anew in runs:
            starts = [start for start in open_at if taken < start <= column]
            if not starts and taken < 0 and open_at:
                starts = [min(open_at)]
            if starts:
                passage = open_at[taken := max(starts)]
                _add_line(passage, symbols, starts_anew)
            else:
                found.append(open_at.setdefault(taken := column, []))
                open_at[column] += symbols
    return found


def _add_line(passage: Symbols, line: Symbols, starts_anew: bool) -> None:
    is_indented = line[0] in (GAP, SPACE)
    while passage[-1] in (GAP, SPACE):
        passage.pop()
    last, first = passage[-1], (line := trimmed(line))[0]
    if first == last and first in LINKS:  # some repeat the sign at which a line is broken
        joint, line = ([DOUBT], line) if first == "−" else ([], line[1:])
    elif last in LINKS or first in RELATIONS:
        joint = []
    elif first == "−" and not is_indented and states(passage):
        joint = [BREAK if starts_anew and states(line) else MAYBE_BREAK]
    elif first in OPERATORS:
        joint = []
    else:
        is_statement = states(line) or is_words(first) or starts_anew or last in (",", ".")
        joint = [BREAK if is_statement else DOUBT]
    passage += joint + line
