"""Which letters of an identity make one name: `PR` may be P times R, but `TP` is one count."""

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

from chalkup.source.patterns import regex
from chalkup.tex.checks.calculator import Unreadable
from chalkup.tex.checks.operations import FUNCTIONS_OF_LETTERS, OF_LISTS
from chalkup.tex.checks.symbols import NAME, Symbols, is_letter, is_words

Naming = Callable[[Symbols], Symbols]
COUNTS_OR_LETTERS = regex(r"[TF][PN]R?|^[tf][pn]r?$|.")
USUAL_FUNCTIONS = ("f", "g", "h")


def namings(sides: list[Symbols]) -> list[Naming]:
    """Letters side by side as a product, and as one name: the likelier first."""
    runs = {run for side in sides for run in _runs(side)}
    alone = {run for run in runs if len(run) == 1}

    def factors(run: str) -> list[str]:
        # As products, TP·FN and FP·TN would be equal.
        return list(run) if run[0] in alone else COUNTS_OR_LETTERS.findall(run)

    def products(side: Symbols) -> Symbols:
        return _named(side, factors)

    def words(side: Symbols) -> Symbols:
        return _named(side, lambda run: [run])

    if all(factors(run) == [run] for run in runs):
        return [products]
    is_shared = any(len(run) > 1 and alone.intersection(run) for run in runs)
    return [products, words] if is_shared else [words, products]


def _runs(side: Symbols) -> Iterator[str]:
    return ("".join(run) for are_letters, run in groupby(side, is_letter) if are_letters)


def _named(side: Symbols, names_in: Callable[[str], list[str]]) -> Symbols:
    named: Symbols = []
    for are_letters, run in groupby(side, is_letter):
        if are_letters:
            named += [name if len(name) == 1 else NAME + name for name in names_in("".join(run))]
        else:  # words with a space at either end are part of a sentence
            named += [NAME + s[1:] if is_words(s) and s[1:] == s[1:].strip() else s for s in run]
    return named


def refuse_functions(sides: list[Symbols]) -> None:
    """Read as a product, `f(x + y) = f(x) + f(y)` would hold."""
    applied: dict[str, None] = {}
    used = set()
    for side in sides:
        for index, (symbol, following) in enumerate(pairwise([*side, ""])):
            name = symbol.removeprefix(NAME)
            if not (is_letter(symbol) or symbol.startswith(NAME)):
                continue
            if following not in ("(", "["):
                used.add(name)
            elif side[index + 3 : index + 4] in ([")"], ["]"]) or name in USUAL_FUNCTIONS:
                applied[name] = None
    for name in applied:
        if name not in used and name not in FUNCTIONS_OF_LETTERS and name not in OF_LISTS:
            raise Unreadable(
                name, "it could be a function or a factor; for a factor, write `\\cdot`"
            )
