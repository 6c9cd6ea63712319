"""Macros. KaTeX forgets them between formulas, so each formula is given the ones that it uses."""

import re
from bisect import bisect_right
from typing import NamedTuple

from chalkup.source import limits
from chalkup.source.faults import Fault
from chalkup.tex.commands import COMMAND, blank_out, group_end, nesting
from chalkup.tex.katex import too_deep

DEFINITION = re.compile(
    r"""\\(?:(?:new|renew|provide)command|(?P<operator>DeclareMathOperator))(?P<star>\*?)\s*
        (?:\{\s*\\(?P<braced>[A-Za-z]+|.)\s*\}|\\(?P<bare>[A-Za-z]+|.))\s*
        (?:\[(?P<count>\d)\]\s*)?(?P<default>\[[^\]]*\])?
      | (?:\\global\s*)?\\g?def\s*\\(?P<defined>[A-Za-z]+|.)(?P<parameters>[^{}]{0,40})""",
    re.VERBOSE,
)


class Macro(NamedTuple):
    parameters: str
    body: str

    @classmethod
    def of(cls, body: str, count: int | None = None) -> "Macro":
        if count is None:
            count = max(map(int, re.findall(r"(?<![\\#])#([1-9])", body)), default=0)
        return cls("".join(f"#{number}" for number in range(1, count + 1)), body)


BUILT_IN = {"hl": Macro.of(r"{\htmlClass{computed}{#1}}"), "unchecked": Macro.of("#1")}


class Macros:
    """One page's macros. A definition holds from its position in the page until the next one."""

    def __init__(self, given: dict[str, str]) -> None:
        everywhere = BUILT_IN | {name.lstrip("\\"): Macro.of(body) for name, body in given.items()}
        self._history = {name: [(-1, macro)] for name, macro in everywhere.items()}

    def names(self) -> list[str]:
        return list(self._history)

    def take_definitions(self, tex: str, position: int) -> str:
        """Learn a formula's definitions, and blank them out. Formulas must come in page order."""
        while found := DEFINITION.search(tex):
            if found["default"]:
                raise Fault("KaTeX's macros cannot have an optional argument", within=found.span())
            if not tex.startswith("{", found.end()):
                raise Fault("this definition needs a body in braces", within=found.span())
            end = group_end(tex, found.end())
            body = tex[found.end() + 1 : end - 1]
            if found["operator"]:
                body = rf"\operatorname{found['star']}{{{body}}}"
            macro = Macro.of(body, int(found["count"] or 0))
            if found["defined"]:
                macro = Macro(found["parameters"].strip(), body)
            name = found["braced"] or found["bare"] or found["defined"]
            self._history.setdefault(name, []).append((position, macro))
            tex = blank_out(tex, found.start(), end)
        return tex

    def used_by(self, tex: str, position: int) -> dict[str, Macro]:
        used: dict[str, Macro] = {}
        depths: dict[str, int] = {}

        def depth_of(text: str, inside: tuple[str, ...]) -> int:
            for name in COMMAND.findall(text):
                if (macro := self._at(name, position)) is None:
                    continue
                if name in inside:
                    raise Fault(f"the macro `\\{name}` uses itself, so it would never end")
                if len(inside) > limits.NESTING:
                    raise too_deep()
                if name not in used:
                    depths[name] = depth_of(macro.body, (*inside, name))
                    used[name] = macro
            return nesting(text, depths) if used or inside else 0

        implied = r"\arraystretch" * (r"\begin" in tex)  # KaTeX looks this one up by itself
        if depth_of(f"{tex} {implied}", ()) > limits.FORMULA_NESTING:
            raise too_deep()
        return used

    def _at(self, name: str, position: int) -> Macro | None:
        history = self._history.get(name, [])
        count = bisect_right(history, position, key=lambda entry: entry[0])
        return history[count - 1][1] if count else None
