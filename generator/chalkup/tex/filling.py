"""Putting values into TeX, each as one group that means what it meant alone."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from msgspec import Struct

from chalkup.expressions.printing import to_tex
from chalkup.expressions.values import Cell, Column, Value, Working
from chalkup.language.words import Words
from chalkup.numbers.number import Number
from chalkup.source import limits
from chalkup.source.patterns import regex
from chalkup.tex import katex
from chalkup.tex.neighbours import ITEMS, Edge, Place
from chalkup.tex.tokens import Token, Val, is_space

DIGITS_ALONE = regex(r"(?:\\text)?(?:[\d.,{}]|\\,|\\text\{['’]\})+")
OPERATION = regex(r"[\d)%] ?[-−+*/^×·÷]")
BINDING = (Edge.TIMES, Edge.OVER, Edge.FACTOR, Edge.DIGIT, Edge.SCRIPT)
DECIMAL_COMMA, POINT = regex(r"\d\{,\}\d"), regex(r"\d\.\d")
# A comma that parts two numbers, one of which has a decimal comma: [0,5, 1].
PARTING_COMMA = regex(r"\{,\}\d+\}? *,(?= *\{?-?\d)|\d\}? *,(?= *\{?-?\d+\{,\})")


class Blank(Struct, frozen=True):
    val: Val
    needs_braces: bool  # or TeX might take its first digit for an argument, or its last for a base


Template = list[str | Blank]


def template_of(tokens: Iterable[Token]) -> Template:
    runs = [list(run) for _, run in groupby(tokens, lambda t: t if isinstance(t, Val) else None)]
    template: Template = []
    for index, run in enumerate(runs):
        if not isinstance(run[0], Val):
            template.append("".join(map(str, run)))
            continue
        before = _first(reversed(runs[index - 1])) if index else ""
        after = _first(runs[index + 1]) if index + 1 < len(runs) else ""
        is_loose = before in ("", "{", "\\\\") or (
            before in ITEMS and before not in ("]", r"\pmod")
        )
        template += [Blank(run[0], not is_loose or after in ("^", "_", "'"))] * len(run)
    return template


def _first(tokens: Iterable[Token]) -> Token:
    return next((token for token in tokens if not is_space(token)), " ")


class Filling:
    """A formula's values, as TeX that is right in every place where each one stands."""

    def __init__(
        self, values: Mapping[Val, Value], places: Mapping[Val, list[Place]], words: Words
    ) -> None:
        self._values = values
        self._tex = {val: self._in_places(val, places[val], words) for val in values}
        if (
            sum(len(self._tex[val]) * len(places[val]) for val in values)
            > limits.FORMULA_CHARACTERS
        ):
            raise katex.too_long("with its values, this formula is")
        self._writes_commas = bool(values) and words.separators.decimal == ","
        printed = self._tex.values() if self._writes_commas else ()
        self._has_decimal_comma = any(map(DECIMAL_COMMA.search, printed))
        self.groups_with_points = any(
            POINT.search(tex) for tex in printed if not tex.startswith(r"\text")
        )

    def fill(self, template: Template) -> str:
        if self._writes_commas:  # so that `\val{a},\val{b}` does not read as 1,5
            template = [r",\;" if isinstance(p, str) and p.strip() == "," else p for p in template]
        tex = "".join(part if isinstance(part, str) else self._blank(part) for part in template)
        return PARTING_COMMA.sub(r"\g<0>\\;", tex) if self._has_decimal_comma else tex

    def _blank(self, blank: Blank) -> str:
        tex = self._tex.get(blank.val, "")  # it has none in a macro that the formula never calls
        return f"{{{tex}}}" if blank.needs_braces else tex

    def _in_places(self, val: Val, places: list[Place], words: Words) -> str:
        value = self._values[val]
        tex = to_tex(value, words)
        if any(_needs_brackets(value, tex, self._edge(p.before), p.after) for p in places):
            tex = rf"\left({tex}\right)" if r"\frac" in tex else f"({tex})"
        if all(place.in_text for place in places):
            return f"{{${tex}$}}"
        return rf"\text{{${tex}$}}" if any(place.in_text for place in places) else tex

    def _edge(self, before: Edge | Val) -> Edge:
        if isinstance(before, Edge):
            return before
        value = self._values[before]
        return Edge.DIGIT if _number_in(value) or isinstance(value, Working) else Edge.FACTOR


def _number_in(value: Value) -> Number | None:
    number = value.number if isinstance(value, Cell) else value
    return number if isinstance(number, Number) else None


def _has_parts(value: Value) -> bool:
    """A working, a list, or a cell that was typed as a calculation, such as `10 - 3`."""
    if isinstance(value, Cell):
        return value.number is not None and bool(OPERATION.search(value))
    return isinstance(value, Working) or (isinstance(value, Column) and len(value.values) > 1)


def _needs_brackets(value: Value, tex: str, before: Edge, after: Edge) -> bool:
    is_signed = tex.removeprefix(r"\text{").startswith(("-", "−", "+"))
    if _has_parts(value):
        bound = before in BINDING or before is Edge.MINUS or after in BINDING
        return bound or (is_signed and before is Edge.PLUS)
    if isinstance(value, Column):
        return any(_needs_brackets(only, tex, before, after) for only in value.values)
    if _number_in(value) is None:
        return False
    if after is Edge.SCRIPT and not DIGITS_ALONE.fullmatch(tex):
        return True
    if before in (Edge.OVER, Edge.FACTOR) and r"\cdot 10^" in tex:  # it is a product
        return True
    return Edge.DIGIT in (before, after) or (is_signed and before is not Edge.CLEAR)
