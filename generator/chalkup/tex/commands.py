"""Facts about TeX commands, and the little scanning that needs no parser."""

import re

from chalkup.source.faults import Fault
from chalkup.source.patterns import regex

COMMAND = regex(r"\\(?:[A-Za-z@]+|.)", re.DOTALL)
BRACE = regex(r"\\.|[{}]", re.DOTALL)
VERBATIM = r"\\verb\*?(?P<fence>[^*A-Za-z]).*?(?P=fence)"

TEXT_COMMANDS = {
    rf"\{name}"
    for name in """
    text textrm textbf textit textsf texttt textup textmd textnormal emph mbox hbox fbox
    colorbox fcolorbox raisebox
    """.split()
}
# By their number of arguments. These leave the last one in the line, in another font or the like.
WRAPPERS = {
    **dict.fromkeys(TEXT_COMMANDS, 1),
    **{
        rf"\{name}": 1
        for name in """
        mathbf mathrm mathit mathsf mathtt mathnormal mathbb mathcal boldsymbol bm bold pmb mathord
        boxed underline cancel bcancel xcancel underbrace overbrace smash hl unchecked identity
        """.split()
    },
    **dict.fromkeys(
        r"\textcolor \colorbox \raisebox \htmlClass \overset \underset \stackrel".split(), 2
    ),
    r"\fcolorbox": 3,
}
# These set their arguments apart from the line.
STACKED = {
    **dict.fromkeys(r"\frac \dfrac \tfrac \cfrac \binom \dbinom \tbinom \rule".split(), 2),
    **dict.fromkeys(r"\sqrt \overline \hat \widehat \bar \vec \tilde \dot".split(), 1),
}

# Commands that take no length or colour, keep the digits' font and never measure their argument.
KEEPS_DIGITS_PLAIN = {"\\ "} | {
    "\\" + name
    for name in r"""
    frac dfrac tfrac cfrac binom sqrt left right text mathrm operatorname htmlClass def hl unchecked
    begin end cdot times div pm mp cdots ldots dots quad qquad min max sum prod int lim log ln exp
    sin cos tan gcd bmod pmod le leq ge geq ne neq lt gt approx equiv sim to mapsto implies iff
    Rightarrow Leftrightarrow rightarrow in mid cup cap infty lfloor rfloor lceil rceil
    displaystyle alpha beta gamma delta epsilon theta kappa lambda mu pi rho sigma tau phi omega
    Delta Sigma , ; : ! % $ { } | \
    """.split()
}

# For "did you mean".
WELL_KNOWN = {name[1:] for name in KEEPS_DIGITS_PLAIN if len(name) > 2} | set(
    """
    val label eqref tag newcommand mathbb mathbf mathcal mathit textbf overline underline hat bar
    vec tilde underbrace overbrace boxed partial nabla forall exists subset subseteq varepsilon
    varphi eta zeta xi psi chi nu Gamma Lambda Omega Phi Theta leftarrow langle rangle
    """.split()
)

_DEPTH = regex(
    r"\\(?:(?P<open>left|begin)|(?P<close>right|end)"
    r"|(?P<switch>color|[a-z]*style|bf|it|rm|sf|tt|cal|tiny|small|[lL]arge|[hH]uge))(?![A-Za-z])"
    r"|\\(?:[A-Za-z]+|.)|(?P<brace>\{)|(?P<unbrace>\})|(?P<cell>&)"
)


def nesting(tex: str) -> int:
    """Roughly how deep KaTeX will recurse. A switch such as `\\bf` nests the rest of its group."""
    outer: list[float] = []
    depth = deepest = 0.0
    for token in _DEPTH.finditer(tex):
        kind = token.lastgroup
        if kind in ("open", "brace"):
            outer.append(depth)
            depth += 0.25 if token[0] == r"\left" else 1
        elif kind in ("close", "unbrace") and outer:
            depth = outer.pop()
        elif kind == "switch":
            depth += 0.25
        elif (kind == "cell" or token[0] == "\\\\") and outer:
            depth = min(depth, outer[-1] + 1)
        deepest = max(deepest, depth)
    return int(deepest)


def group_end(tex: str, start: int) -> int:
    """The position after the `}` that closes the `{` at `start`."""
    depth = 0
    for brace in BRACE.finditer(tex, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return brace.end()
    raise Fault("this `{` is never closed", within=(start, start + 1))
