"""What every formula's MathML is read for. Those that differ only in numbers are read once."""

from functools import lru_cache

from msgspec import Struct

from chalkup.source.patterns import regex
from chalkup.tex.checks.arithmetic import may_claim
from chalkup.tex.katex import REMEMBERED, STAND_IN, STAND_INS
from chalkup.tex.mathml import mathml_in, parsed, plain_text

NUMBER = regex(r"<mn>([0-9]{2,})")  # one digit alone is as likely to be part of a name


class Gist(Struct, frozen=True):
    text: str
    may_claim: bool  # something that the arithmetic check could test


def gist_of(html: str) -> Gist:
    mathml = mathml_in(html)
    pieces = NUMBER.split(mathml)
    numbers = pieces[1::2]
    if not 0 < len(numbers) <= len(STAND_INS) or "7319" in mathml:
        return read_gist(mathml)
    pieces[1::2] = [f"<mn>{stand_in}" for stand_in in STAND_INS[: len(numbers)]]
    shared = read_gist("".join(pieces))
    parts = STAND_IN.split(shared.text)
    if len(parts) != len(pieces):  # some were raised, lowered or hidden
        return read_gist(mathml)
    parts[1::2] = [numbers[int(index)] for index in parts[1::2]]
    return Gist("".join(parts), shared.may_claim)


@lru_cache(maxsize=REMEMBERED)
def read_gist(mathml: str) -> Gist:
    tree = parsed(mathml)
    return Gist(plain_text(tree), may_claim(tree))
