"""Putting values into TeX, each as one group that means what it meant alone."""

import re
from collections.abc import Callable

from chalkup.expressions.printing import to_tex
from chalkup.expressions.values import Value, Working
from chalkup.language.words import Words
from chalkup.numbers.number import Number
from chalkup.source.faults import Fault
from chalkup.tex.commands import group_end

VAL = re.compile(r"\\val(?![A-Za-z])\s*")
GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
# What comes before a value...
AS_ARGUMENT = re.compile(
    rf"(?:[\^_]|\\(?:sqrt(?:\[[^\]]*\])?|hl|boxed|math[a-z]+|[a-z]*line|hat|bar)"
    rf"|\\(?:[dtc]?frac|[dt]?binom)\s*(?:{GROUP}|\w)?)\s*$"
)
TRANSPARENT = re.compile(r"(?:\\(?:hl|unchecked|mathbf|boldsymbol)\s*\{|\\[,;! ]|\s)*$")
SIGN = re.compile(r"(?:[-+−]|\\pm)$")
TIMES = re.compile(r"(?:[*·×]|\\(?:cdot|times))$")
OVER = re.compile(r"(?:/|\\div)$")
FACTOR = re.compile(r"(?:(?<![A-Za-z\\])[A-Za-z]+|\d|[)\]!]|\\(?:pi|log|ln|exp|sin|cos|tan))$")
GROUP_AS_FACTOR = re.compile(rf"(?:\\[dt]?frac\s*{GROUP}|\\sqrt|[\^_]|(?<![A-Za-z}}]))\s*{GROUP}$")
DIGIT = re.compile(r"\d\}*$")
# ...and what comes after it.
RAISED = re.compile(r"[\s}]*[\^!]")
SCALED = re.compile(
    r"(?:\s|\\[,;! ])*(?:[*·×/(A-Za-z\d]|\\(?:cdot|times|div|val|left|sqrt|frac)\b)"
)
TEXT_MODE = re.compile(r"\\(?:text(?!color|style)[a-z]*|mbox|hbox|tag\*?)\s*\{|\\.|[{}$]")

Evaluate = Callable[[int, int], Value]


def fill_values(tex: str, evaluate: Evaluate, words: Words) -> str:
    """`evaluate` is given the range of each `\\val`'s expression."""
    filled, done, faults = "", 0, []
    while found := VAL.search(tex, done):
        if not tex.startswith("{", found.end()):
            raise Fault("`\\val` needs an expression in braces", within=found.span())
        filled += tex[done : found.start()]
        done = group_end(tex, found.end())
        try:
            value = evaluate(found.end() + 1, done - 1)
            shown = to_tex(value, words)
        except Fault as fault:
            fault.within = found.start(), done
            faults.append(fault)
            continue
        if _in_text_mode(filled):
            filled += f"{{${shown}$}}"
        else:
            filled += _grouped(value, shown, filled[-200:], tex[done : done + 40])
    Fault.raise_any(faults)
    return filled + tex[done:]


def _grouped(value: Value, shown: str, before: str, after: str) -> str:
    if AS_ARGUMENT.search(before):
        return f"{{{shown}}}"
    wrapped = TRANSPARENT.search(before)
    wrappers = wrapped[0].count("{") if wrapped else 0
    closing = re.match(rf"(?:\s*\}}){{{wrappers}}}", after)
    if wrapped and (closing or not wrappers):  # \hl{\val{x}} stands where \val{x} would
        before, after = before[: wrapped.start()], after[closing.end() if closing else 0 :]
    if _needs_brackets(value, shown, before, after):
        shown = rf"\left({shown}\right)" if r"\frac" in shown else f"({shown})"
    is_bare = isinstance(value, Number) and not (wrappers and closing)
    return f"{{{shown}}}" if is_bare and _touches(before, after) else shown


def _touches(before: str, after: str) -> bool:
    """Whether, without braces, TeX would join the number to a neighbour or take a part of it."""
    after_command = re.search(r"\\(?!(?:cdot|times|quad|[lg]eq?|approx)$)[A-Za-z]+$|\}$", before)
    return bool(after_command or re.match(r"\s*[\^_']", after))


def _needs_brackets(value: Value, shown: str, before: str, after: str) -> bool:
    if not isinstance(value, Number | Working):
        return False
    raised, after_factor = RAISED.match(after), _ends_in_factor(before)
    if isinstance(value, Working):
        bound = after_factor or TIMES.search(before) or OVER.search(before) or before.endswith("-")
        return bool(raised or bound or SCALED.match(after))
    if shown.startswith("-"):
        signed = SIGN.search(before) or TIMES.search(before) or OVER.search(before)
        return bool(raised or after_factor or signed)
    if raised and not re.fullmatch(r"[\d.]+", shown):
        return True
    return bool((after_factor and DIGIT.search(before)) or re.match(r"\s*\d", after))


def _ends_in_factor(before: str) -> bool:
    return bool(FACTOR.search(before) or (before.endswith("}") and GROUP_AS_FACTOR.search(before)))


def _in_text_mode(before: str) -> bool:
    if "\\te" not in before and "box" not in before and "\\tag" not in before:
        return False
    modes = [False]
    for token in TEXT_MODE.findall(before):
        if token == "$":
            modes[-1] = not modes[-1]
        elif token == "}":
            modes = modes[:-1] or [False]
        elif token.endswith("{") and token != r"\{":
            modes.append(modes[-1] or token != "{")
    return modes[-1]
