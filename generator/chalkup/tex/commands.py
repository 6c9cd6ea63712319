"""Facts about TeX commands, and the little scanning that needs no parser."""

import re
from collections.abc import Mapping

from chalkup.source.faults import Fault

COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
COMMENT = re.compile(r"\\val\s*\{[^{}]*\}|\\.|(%[^\n]*)")  # or something that hides a `%`

# Commands that take no length or colour, keep the digits' font and never measure their argument.
KEEPS_DIGITS_PLAIN = frozenset(
    r"""
    frac dfrac tfrac cfrac binom sqrt left right text mathrm operatorname htmlClass def hl unchecked
    begin end cdot times div pm mp cdots ldots dots quad qquad min max sum prod int lim log ln exp
    sin cos tan gcd bmod pmod le leq ge geq ne neq lt gt approx equiv sim to mapsto implies iff
    Rightarrow Leftrightarrow rightarrow in mid cup cap infty lfloor rfloor lceil rceil
    displaystyle alpha beta gamma delta epsilon theta kappa lambda mu pi rho sigma tau phi omega
    Delta Sigma , ; : ! % $ { } | \
    """.split()
) | {" "}

# For "did you mean".
WELL_KNOWN = {name for name in KEEPS_DIGITS_PLAIN if len(name) > 1} | set(
    """
    val label eqref tag newcommand mathbb mathbf mathcal mathit textbf overline underline hat bar
    vec tilde underbrace overbrace boxed partial nabla forall exists subset subseteq varepsilon
    varphi eta zeta xi psi chi nu Gamma Lambda Omega Phi Theta leftarrow langle rangle
    """.split()
)

# Trusting KaTeX with \htmlClass, for \hl, unlocks these too.
UNTRUSTED = re.compile(r"\\(href|url|includegraphics|html(?:Class|Id|Style|Data))(?![A-Za-z])")

_DEPTH = re.compile(
    r"\\(?:(?P<open>left|begin)|(?P<close>right|end)"
    r"|(?P<switch>color|[a-z]*style|bf|it|rm|sf|tt|cal|tiny|small|[lL]arge|[hH]uge))(?![A-Za-z])"
    r"|\\(?P<other>[A-Za-z]+|.)|(?P<brace>\{)|(?P<unbrace>\})|(?P<cell>&)"
)


def nesting(tex: str, macro_depths: Mapping[str, int] | None = None) -> int:
    """Roughly how deep KaTeX will recurse. A switch such as `\\bf` nests the rest of its group."""
    outer: list[float] = []
    depth = deepest = 0.0
    inside_macro = 0  # how deep the last command may put its argument
    for token in _DEPTH.finditer(tex):
        kind = token.lastgroup
        if kind in ("open", "brace"):
            outer.append(depth)
            depth += 0.25 if token[0] == r"\left" else max(1, inside_macro)
        elif kind in ("close", "unbrace") and outer:
            depth = outer.pop()
        elif kind == "switch":
            depth += 0.25
        elif (kind == "cell" or token[0] == "\\\\") and outer:
            depth = min(depth, outer[-1] + 1)
        if kind == "other":
            inside_macro = (macro_depths or {}).get(token["other"], 0)
        deepest = max(deepest, depth + inside_macro * (kind == "other"))
    return int(deepest)


def group_end(tex: str, start: int) -> int:
    """The position after the `}` that closes the `{` at `start`."""
    depth = 0
    for brace in BRACE.finditer(tex, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return brace.end()
    raise Fault("this `{` is never closed", within=(start, start + 1))


def blank_out(tex: str, start: int, end: int) -> str:
    """Spaces in place of a range, so that the positions after it still hold."""
    return tex[:start] + " " * (end - start) + tex[end:]
