"""Reading `\\def`, `\\newcommand`, `\\let` and their kin."""

import re
from typing import NamedTuple

from chalkup.source.faults import Fault
from chalkup.tex.tokens import Reader, Token, is_command, is_space, significant, spaced, tokens_of

LATEX_STYLE = {r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareMathOperator"}
TEX_STYLE = {r"\def", r"\gdef", r"\edef", r"\xdef"}
DEFINERS = LATEX_STYLE | TEX_STYLE | {r"\let", r"\global", r"\long"}


class Macro(NamedTuple):
    parameters: list[Token]
    tokens: list[Token]
    is_alias: bool = False  # by `\let`, of one token as KaTeX itself has it

    @classmethod
    def of(cls, body: str) -> "Macro":
        """It takes as many arguments as its body uses."""
        count = max(map(int, re.findall(r"(?<![\\#])#([1-9])", body)), default=0)
        return cls(_numbered(count), significant(tokens_of(body)))

    @property
    def body(self) -> str:
        return "".join(map(str, spaced(self.tokens)))


class Definition(NamedTuple):
    command: str
    name: str
    macro: Macro
    is_global: bool = False

    def for_katex(self) -> list[Token]:
        """Unlike KaTeX's, our `\\newcommand` and `\\renewcommand` take any name, known or not."""
        parameters, body, _ = self.macro
        if self.command == r"\let":
            rest = ["=", *body]
        elif self.command == r"\providecommand":
            rest = [f"[{len(parameters) // 2}]", "{", *body, "}"]
        else:
            rest = [*parameters, "{", *body, "}"]
        prefix = [r"\global"] if self.is_global else []
        return spaced([*prefix, self.command, self.name, *rest])


def read_definition(command: Token, reader: Reader) -> Definition:
    """`command` is one of `DEFINERS`, and has just been taken."""
    is_global = False
    while command in (r"\global", r"\long"):
        is_global = is_global or command == r"\global"
        reader.skip_spaces()
        command = reader.take()
    if command in LATEX_STYLE:
        return _latex_style(str(command), reader)
    if command not in DEFINERS:
        raise Fault("`\\def` or `\\let` must follow `\\global` and `\\long`")
    name = _name(command, reader)
    if command == r"\let":
        reader.accept("=")
        reader.skip_spaces()
        return Definition(r"\let", name, Macro([], [reader.take()], is_alias=True), is_global)
    reader.skip_spaces()
    parameters = []
    while reader.peek() not in ("{", "}", ""):
        parameters.append(reader.take())
    macro = Macro(significant(parameters), _body(name, reader))
    local = r"\edef" if command in (r"\edef", r"\xdef") else r"\def"
    return Definition(local, name, macro, is_global or command != local)


def _latex_style(command: str, reader: Reader) -> Definition:
    star = ["*"] if reader.accept("*") else []
    name = _name(command, reader)
    count = "".join(map(str, reader.option() or "0")).strip()
    if not re.fullmatch("[0-9]", count):
        raise Fault(f"the number of arguments of `{name}` must be from 0 to 9")
    if reader.option() is not None:
        raise Fault("KaTeX's macros cannot have an optional argument")
    body = _body(name, reader)
    if command == r"\DeclareMathOperator":
        body = [r"\operatorname", *star, "{", *body, "}"]
    kept = command if command == r"\providecommand" else r"\def"
    return Definition(kept, name, Macro(_numbered(int(count)), body))


def _name(command: Token, reader: Reader) -> str:
    tokens = [token for token in reader.argument() or [] if not is_space(token)]
    if len(tokens) != 1 or not is_command(tokens[0]):
        raise Fault(f"`{command}` needs the name of a macro, such as `\\cost`")
    return str(tokens[0])


def _body(name: str, reader: Reader) -> list[Token]:
    if (body := reader.argument()) is None:
        raise Fault(f"the definition of `{name}` needs a body in braces")
    return significant(body)


def _numbered(count: int) -> list[Token]:
    return [token for number in range(1, count + 1) for token in ("#", str(number))]


def split_definitions(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """A formula with its definitions as KaTeX takes them, and the same without them."""
    sent: list[Token] = []
    shown: list[Token] = []
    reader = Reader(tokens)
    while token := reader.take():
        if token in DEFINERS:
            sent += read_definition(token, reader).for_katex()
            shown.append(" ")
        else:
            sent.append(token)
            shown.append(token)
    return sent, shown
