"""Macros. KaTeX forgets them between formulas, so each formula is given the ones that it uses."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Mapping
from functools import partial

from chalkup.source import limits
from chalkup.source.faults import Fault
from chalkup.tex import katex
from chalkup.tex.commands import nesting
from chalkup.tex.definitions import DEFINERS, Definition, Macro
from chalkup.tex.expansion import Expansion
from chalkup.tex.slips import refuse_untrusted
from chalkup.tex.tokens import Token, spaced

BUILT_IN = {
    r"\hl": Macro.of(r"{\htmlClass{computed}{#1}}"),
    r"\unchecked": Macro.of("#1"),
    r"\identity": Macro.of("#1"),
    r"\mbox": Macro.of(r"\text{#1}"),
}


class Macros:
    """One page's macros. A definition holds from its position in the page until the next one."""

    def __init__(self, given: dict[str, str]) -> None:
        self._given = {"\\" + name.removeprefix("\\"): body for name, body in given.items()}
        self._everywhere = {name: BUILT_IN[name] for name in BUILT_IN if name not in self._given}
        self._history: dict[str, list[tuple[int, Macro]]] = {}
        self._stirring = {*DEFINERS, *BUILT_IN, *self._given}
        self.local: set[str] = set()  # names that were defined for one group alone

    def names(self) -> set[str]:
        return self._stirring - DEFINERS

    def touch(self, commands: Iterable[str]) -> bool:
        """Whether a formula with these commands may use a macro or define one."""
        return any(
            (r"\arraystretch" if command == r"\begin" else command) in self._stirring
            for command in commands
        )

    def expand(self, tokens: list[Token], position: int) -> Expansion:
        """Try out the formula at `position`, and learn the definitions that outlast it."""
        expansion = Expansion(tokens, partial(self._before, position))
        for name, macro in expansion.lasting.items():
            insort(self._history.setdefault(name, []), (position, macro), key=_position)
        self._stirring.update(expansion.lasting)
        self.local |= expansion.local
        if len(expansion.tokens) > limits.FORMULA_CHARACTERS:
            raise katex.too_long("with its macros, this formula is")
        if nesting("".join(t for t in spaced(expansion.tokens) if isinstance(t, str))) > (
            limits.FORMULA_NESTING
        ):
            raise katex.too_deep()
        return expansion

    def _before(self, position: int, name: str) -> Macro | None:
        history = self._history.get(name, [])
        if count := bisect_left(history, position, key=_position):
            return history[count - 1][1]
        if name in self._given and name not in self._everywhere:
            try:
                refuse_untrusted(self._given[name])
                self._everywhere[name] = Macro.of(self._given[name])
            except Fault as fault:
                raise Fault(f"{fault.message}, in the macro `{name}`", fault.hint) from None
        return self._everywhere.get(name)


def _position(entry: tuple[int, Macro]) -> int:
    return entry[0]


def prelude(macros: Mapping[str, Macro]) -> list[Token]:
    """TeX that defines them. KaTeX's own meanings are saved first, as two may have been swapped."""
    saved: list[Token] = []
    defined: list[Token] = []
    for name, macro in macros.items():
        if macro.is_alias:
            spare = "\\was" + "@" * len(saved) + "x"
            saved += Definition(r"\let", spare, macro).for_katex()
            macro = macro._replace(tokens=[spare])
        defined += Definition(r"\let" if macro.is_alias else r"\def", name, macro).for_katex()
    return saved + defined
