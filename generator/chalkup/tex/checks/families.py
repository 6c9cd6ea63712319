"""Names with a subscript, such as x₁ and xᵢ, which a sum runs through."""

from unicodedata import normalize

from chalkup.source.patterns import regex
from chalkup.tex.mathml import SUBSCRIPTS

SUBSCRIPTED = regex(f"(.+?)(?:_(.+)|([{''.join(map(chr, SUBSCRIPTS.values()))}]+))")


def family_of(name: str) -> tuple[str, str]:
    """The name without its subscript, and that subscript, which may be empty."""
    if not (parts := SUBSCRIPTED.fullmatch(name)):
        return name, ""
    return parts[1], parts[2] or normalize("NFKC", parts[3])


def member_of(family: str, index: int) -> str:
    return family + str(index).translate(SUBSCRIPTS)
