"""Placing what KaTeX refused, and saying what to write instead."""

from chalkup.source.faults import Fault, nearest
from chalkup.source.patterns import regex
from chalkup.tex.commands import WELL_KNOWN
from chalkup.tex.katex import Refused
from chalkup.tex.macros import Macros

CHEMISTRY = "mhchem is not built in; write a substance as `\\mathrm{H_2O}`, with `\\to` for arrows"
UNITS = "write a quantity as `9.8\\,\\mathrm{m/s^2}`"
STAND_INS = {r"\ce": CHEMISTRY} | dict.fromkeys((r"\pu", r"\SI", r"\si", r"\qty", r"\unit"), UNITS)
IN_TEXT = regex(r"\\(?:text[a-z]*|mbox|tag\*?)\s*\{[^{}$]*\Z")
TEXT_SIGNS = {"_": r"\_", "^": r"\textasciicircum", "&": r"\&", "#": r"\#"}


def explained(refusal: Refused, sent: str, typed: str, macros: Macros) -> Fault:
    """It is placed by finding, in what was typed, the text that KaTeX stopped at."""
    start, command = len(sent) if refusal.position is None else refusal.position, refusal.command
    fault, rest = Fault(refusal.message), sent[start:]
    for clue in (rest[:30], rest[:8], command):
        if clue and clue in typed:
            fault.within = typed.index(clue), typed.index(clue) + max(1, len(command))
            break
    if command:
        fault.hint = _for_unknown(command, macros)
    elif (sign := rest[:1]) in TEXT_SIGNS and IN_TEXT.search(sent, 0, start):
        fault.hint = f"inside `\\text`, write `{TEXT_SIGNS[sign]}` for the sign itself"
        if sign in "_^":
            fault.hint += f", or put the script outside: `\\text{{a}}{sign}b`"
    return fault


def _for_unknown(command: str, macros: Macros) -> str:
    if command in STAND_INS:
        return STAND_INS[command]
    if command in macros.local:
        return "a definition ends with the braces or the cell around it; use `\\gdef` to keep it"
    if command in macros.names():
        return "a macro holds only from its definition on; move that up, or into `macros`"
    match = nearest(command[1:], [*WELL_KNOWN, *(name[1:] for name in macros.names())], 0.7)
    return f"did you mean `\\{match}`?" if match else "define it with \\newcommand"
