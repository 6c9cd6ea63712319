"""A dry run of a formula's macros.

KaTeX expands them itself, but says nothing of it. This run tells beforehand which ones a formula
needs, which definitions outlast it, how large it grows, and what each value ends up beside.
"""

from collections.abc import Callable

from chalkup.source import limits
from chalkup.source.faults import Fault
from chalkup.tex import katex
from chalkup.tex.definitions import DEFINERS, Definition, Macro, read_definition
from chalkup.tex.tokens import Reader, Token, is_command

OPENERS = {"{", r"\bgroup", r"\begingroup", r"\begin"}
CLOSERS = {"}", r"\egroup", r"\endgroup", r"\end"}
NEXT_CELL = {"&", "\\\\", r"\cr"}
MOST_WORK = 4 * limits.FORMULA_CHARACTERS  # tokens, counting those that are expanded again


class Expansion:
    def __init__(self, tokens: list[Token], earlier: Callable[[str], Macro | None]) -> None:
        self.needed: dict[str, Macro] = {}  # of the earlier macros
        self.lasting: dict[str, Macro] = {}
        self.local: set[str] = set()  # names whose definition ended with its group
        self._earlier = earlier
        self._groups: list[tuple[Token, dict[str, Macro]]] = [("", self.lasting)]
        self._work = 0
        self.tokens = self._run(Reader(tokens))

    def _run(self, reader: Reader) -> list[Token]:
        done: list[Token] = []
        while token := self._next(reader):
            if token in DEFINERS:
                self._define(read_definition(token, reader))
                continue
            done.append(token)
            if token in OPENERS:
                self._groups.append((token, {}))
            elif token in CLOSERS and len(self._groups) > 1:
                self._groups.pop()
            elif token in NEXT_CELL and self._groups[-1][0] == r"\begin":
                self._groups[-1][1].clear()
            if token == r"\begin":
                self._meaning(r"\arraystretch")  # KaTeX looks this one up by itself
        return done

    def _next(self, reader: Reader) -> Token:
        """The next token that is no macro."""
        while token := reader.take():
            if token == r"\noexpand":
                return reader.take()
            if token == r"\expandafter":
                held = reader.take()
                if not self._expand(following := reader.take(), reader):
                    reader.put_back([following])
                reader.put_back([held])
            elif not self._expand(token, reader):
                macro = self._meaning(token)
                return macro.tokens[0] if macro else token
        return ""

    def _expand(self, name: Token, reader: Reader) -> bool:
        macro = self._meaning(name)
        if not macro or macro.is_alias:
            return False
        arguments = _arguments(name, macro, reader)
        body, result = Reader(macro.tokens), []
        while token := body.take():
            if token == "#":
                token = body.take()
                result += arguments.get(token, [token])
            else:
                result.append(token)
            if self._work + len(result) > MOST_WORK:
                raise katex.too_long(f"`{name}` grows", "a macro that uses itself never ends")
        self._work += len(result) + 1
        reader.put_back(result)
        return True

    def _meaning(self, name: Token) -> Macro | None:
        if not (isinstance(name, str) and is_command(name)):
            return None
        for _, macros in reversed(self._groups):
            if name in macros:
                return macros[name]
        if macro := self._earlier(name):
            self.needed[name] = macro
        return macro

    def _define(self, definition: Definition) -> None:
        command, name, macro, is_global = definition
        if command == r"\providecommand" and (self._meaning(name) or katex.knows(name)):
            return
        if command == r"\let":
            macro = self._meaning(macro.tokens[0]) or macro
        elif command == r"\edef":
            body = Reader(macro.tokens)
            macro = Macro(macro.parameters, list(iter(lambda: self._next(body), "")))
        if is_global:
            for _, macros in self._groups:
                macros.pop(name, None)
        elif len(self._groups) > 1:
            self.local.add(name)
        self._groups[0 if is_global else -1][1][name] = macro


def _arguments(name: Token, macro: Macro, reader: Reader) -> dict[Token, list[Token]]:
    """By number. In `\\def\\pair(#1,#2){…}`, each runs up to the tokens after its number."""
    marks: list[list[Token]] = [[]]
    parameters = Reader(macro.parameters)
    while token := parameters.take():
        if token == "#":
            parameters.take()
            marks.append([])
        else:
            marks[-1].append(token)
    starts_well = all(reader.take() == token for token in marks[0])
    arguments = [_up_to(mark, reader) if mark else reader.argument() for mark in marks[1:]]
    if not starts_well or None in arguments:
        usage = "".join(map(str, macro.parameters))
        raise Fault(f"`{name}` lacks an argument", f"it is defined as `{name}{usage}`")
    return {str(number): tokens or [] for number, tokens in enumerate(arguments, 1)}


def _up_to(mark: list[Token], reader: Reader) -> list[Token] | None:
    taken = reader.until(lambda taken: taken[-len(mark) :] == mark)
    if taken is None:
        return None
    argument = taken[: -len(mark)]
    return argument[1:-1] if argument[:1] == ["{"] and argument[-1] == "}" else argument
