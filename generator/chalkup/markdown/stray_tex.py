"""A TeX command outside any formula, which would be shown as typed."""

from chalkup.source.faults import Fault, Report, quote
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt

COMMAND = regex(
    r"\\(?:[A-Za-z]{2,20}\{|(?:cdot|times|frac|sqrt|sum|le|ge|leq|geq|ne|neq|approx|infty|[lc]?dots"
    r"|left|right|log|min|max|(?:var)?(?:epsilon|theta|phi)|alpha|beta|[Gg]amma|[Dd]elta|zeta|eta"
    r"|Theta|iota|kappa|[Ll]ambda|mu|nu|xi|[Pp]i|rho|[Ss]igma|tau|Phi|chi|[Pp]si|[Oo]mega)"
    r"(?![A-Za-z\\]))"
)


def report_command(text: Excerpt, at: int, stray_dollar: int | None, report: Report) -> None:
    """If one starts `at` that backslash. A dollar sign before it that opened nothing is blamed."""
    if not (command := COMMAND.match(text.text, at)):
        return
    name = quote(command[0].rstrip("{"))
    if stray_dollar is not None:
        message = f"this `$` is never closed, so {name} would be shown as typed"
        fault = Fault(message, "end the formula with `$`, in the same paragraph")
        report.add(fault, text.span(stray_dollar, stray_dollar + 1))
    else:
        hint = "put a formula between `$` marks, or code between backticks"
        hint = "cite a source as `[@key]`" if "cite" in command[0] else hint
        report.warn(f"{name} is outside any formula", hint, text.span(*command.span()))
