"""References to labels, which in Quarto and MyST hold across the whole site."""

import re

from chalkup.document.labels import anywhere, equation_anchor
from chalkup.document.nodes import Address, Link, Node
from chalkup.markdown.reading import Reading
from chalkup.source.patterns import regex
from chalkup.source.text import Source, Span

# What Quarto's labels start with.
THEOREMS = {
    "thm": "theorem",
    "lem": "lemma",
    "cor": "corollary",
    "prp": "proposition",
    "cnj": "conjecture",
    "def": "definition",
    "exm": "example",
    "exr": "exercise",
    "rem": "remark",
    "alg": "algorithm",
}
NUMBERED = {"eq", "fig", "tbl", "sec", *THEOREMS}
UNNUMBERED = {"lst", "sol", "nte", "tip", "wrn", "imp", "cau"}
BARE_LABEL = regex(r"[\w:-]+")
SCHEMES = {"term", "tel", "sms", "mailto", "urn", "geo", "about"}


def prefix_of(label: str) -> str:
    """As in `fig-sketch`, or `Fig-sketch` at the start of a sentence."""
    prefix, _, rest = label.partition("-")
    return prefix[:1].lower() + prefix[1:] if rest else ""


def anchor_for(label: str) -> str:
    """MyST's labels may hold spaces, which an id cannot."""
    return re.sub(r"\s+", "-", label.strip())


def equation_label(label: str) -> str:
    """Less any `eq-`, which an equation's anchor gets anyway."""
    return label.strip().removeprefix("eq-")


def anchor_for_equation(label: str) -> str:
    return equation_anchor(equation_label(label))


def reference(anchor: str, span: Span, words: list[Node] | None = None) -> Link:
    return Link(words or [], Address(anywhere(anchor), span))


def link_target(typed: str, source: Source, reading: Reading) -> str:
    """MyST's `[words](label)`, where that can be told from a link to a page or another site."""
    if not (BARE_LABEL.fullmatch(typed) and reading.is_myst(source)):
        return typed
    scheme, colon, _ = typed.partition(":")
    definition = rf"(?m)^ *(?:\({typed}\)=|:?(?:label|name): *{typed}) *$"
    is_label = scheme not in SCHEMES if colon else re.search(definition, source.text)
    return anywhere(typed) if is_label else typed
