"""Where the values go in a formula without macros. Formulas of one pattern are read once."""

from functools import lru_cache

from msgspec.structs import replace

from chalkup.source.patterns import regex
from chalkup.tex.filling import Blank, Template, template_of
from chalkup.tex.neighbours import Place, places_of
from chalkup.tex.tokens import Val, significant, tokens_of

Blanks = tuple[Template, dict[Val, list[Place]]]
SIMPLE_VAL = regex(r"\\(?<!\\\\)val\{([^{}\\]*)\}")
AS_ANY_DIGIT = str.maketrans("123456789", "0" * 9)


def blanks_of(tex: str) -> Blanks:
    if r"\val" not in tex:
        return [tex] if tex else [], {}
    runs = SIMPLE_VAL.split(tex)[::2]
    if any(r"\val" in run or r"\verb" in run for run in runs):
        return read_blanks(tex)
    pattern, places = _of_pattern(r"\val{}".join(runs).translate(AS_ANY_DIGIT))
    own = (Val(tex, found.span(), found.span(1)) for found in SIMPLE_VAL.finditer(tex))
    texts, vals = filter(None, runs), dict[Val, Val]()
    template: Template = [
        next(texts)
        if isinstance(part, str)
        else Blank(vals.setdefault(part.val, next(own)), part.needs_braces)
        for part in pattern
    ]
    return template, {vals[val]: [_among(p, vals) for p in some] for val, some in places.items()}


def read_blanks(tex: str) -> Blanks:
    tokens = tokens_of(tex)
    return template_of(tokens), places_of(significant(tokens))


_of_pattern = lru_cache(maxsize=1024)(read_blanks)


def _among(place: Place, vals: dict[Val, Val]) -> Place:
    return replace(place, before=vals[place.before]) if isinstance(place.before, Val) else place
