"""Showing the checks which parts the author marked. MathML keeps a link, and little else."""

from xml.etree.ElementTree import Element

# A formula with such parts is typeset once more for the checks, under these definitions.
# `aligned` lets an identity hold `&` and `\\`, but takes no tags.
MACROS = (
    r"\def\unchecked#1{\href{##unchecked}{?}}"
    r"\def\identity#1{\href{##identity}{\begin{aligned}#1\end{aligned}}}"
    r"\def\drop@#1{}\def\tag{\@ifstar\drop@\drop@}"
)


def is_unchecked(node: Element) -> bool:
    return node.get("href") == "#unchecked"


def is_identity(node: Element) -> bool:
    return node.get("href") == "#identity"
