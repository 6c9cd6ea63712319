"""A formula as TeX that needs none of the page's macros, and that MathJax reads as KaTeX did."""

from chalkup.source.patterns import regex
from chalkup.tex.commands import COMMAND, TEXT_COMMANDS
from chalkup.tex.definitions import DEFINERS, Macro
from chalkup.tex.expansion import Expansion
from chalkup.tex.tokens import Reader, Token, is_command, is_control_word, significant, tokens_of

# MathJax's spelling of what KaTeX has beyond LaTeX's core and amsmath.
SPELLINGS = {
    **{
        name: rf"\mathbb{{{name[0].upper()}}}"
        for name in "N R Z natnums reals Reals Complex".split()
    },
    **{
        name: rf"\mathrm{{{name[0]}}}"
        for name in "Alpha Beta Epsilon Iota Kappa Mu Nu Tau Zeta".split()
    },
    **{
        name: rf"\operatorname{{{name}}}"
        for name in "arcctg arctg ch cosec cotg ctg cth sh tg th".split()
    },
    "Chi": r"\mathrm{X}",
    "Eta": r"\mathrm{H}",
    "Rho": r"\mathrm{P}",
    "argmax": r"\operatorname*{arg\,max}",
    "argmin": r"\operatorname*{arg\,min}",
    "plim": r"\operatorname*{plim}",
    "bm": r"\boldsymbol",
    "bold": r"\mathbf",
    "emph": r"\textit",
    "textmd": r"\text",
    "textnormal": r"\text",
    "textup": r"\text",
    "coloneqq": r"\mathrel{:=}",
    "eqqcolon": r"\mathrel{=:}",
    "degree": r"{^\circ}",
    "pounds": r"\text{£}",
    "textbackslash": r"\backslash",
    "textasciitilde": r"{\sim}",
    "textasciicircum": r"{\hat{}}",
    "empty": r"\emptyset",
    "infin": r"\infty",
    "isin": r"\in",
    "lang": r"\langle",
    "rang": r"\rangle",
    "lparen": "(",
    "rparen": ")",
    "larr": r"\leftarrow",
    "rarr": r"\rightarrow",
    "Rarr": r"\Rightarrow",
    "medspace": r"\:",
    "thickspace": r"\;",
    "enskip": r"\enspace",
    "allowbreak": "",
    "nobreak": "",
    "relax": "",
    "mathclap": "{#1}",
    "textcolor": r"{\color{#1}{#2}}",
    "htmlClass": r"\boxed{#2}",  # which is what `\hl` has become
    "href": "{#2}",
}
MACROS = {f"\\{name}": Macro.of(body) for name, body in SPELLINGS.items()}
NEED_WORK = {*MACROS, *DEFINERS, *TEXT_COMMANDS, r"\begin", r"\verb", "\\ "}
ENVIRONMENT = regex(r"(\\(?:begin|end)\{)d(cases|array)\}")
# What else KaTeX takes and MathJax 3 does not.
KATEX_ONLY = regex(
    r"\\begin\{(?:d?rcases|\w*matrix\*)\}|\\(?:"
    + "|".join(
        r"""
        AA aa Omicron Overrightarrow P [A-Za-z]*colon[a-z]+ Colon[a-z]+ [A-Za-z]+colon alef alefsym
        [dDhHlLuU][aA]rr [lL]r[aA]rr rArr angl angln begingroup endgroup bgroup egroup bull clap
        char clubs cnums copyright dag ddag Dagger diamonds exist footnotesize hearts html[A-Za-z]+
        includegraphics [lr]Brace llbracket rrbracket mapsfrom math[lr]lap mathsterling notni oi+int
        (?:over|under)(?:bracket|group|linesegment) over(?:left|right)harpoon phase plusmn raisebox
        real sdot sect sout spades sube? supe textcircled thetasym underbar url utilde weierp KaTeX
        widecheck x(?:Left|Right|hook|leftright|leftharp|rightharp|rightleft)[a-z]+
        image blue gray green orange pink purple red
        """.split()
    )
    + r")(?![A-Za-z])"
)


def portable(tex: str) -> str:
    """`tex` defines whatever macros it uses."""
    if NEED_WORK.isdisjoint(COMMAND.findall(tex)):
        return " ".join(tex.split())
    expanded = Expansion(significant(tokens_of(tex)), MACROS.get).tokens
    return ENVIRONMENT.sub(r"\1\2}", _joined(_in_math(expanded)).strip(" "))


def unportable(tex: str) -> str | None:
    """The first command in a portable formula that MathJax lacks."""
    found = KATEX_ONLY.search(tex.replace("\\\\", ""))
    return found[0] if found else None


def _joined(tokens: list[Token]) -> str:
    texts = [*map(str, tokens), ""]
    return "".join(
        f"{text} " if is_control_word(text) and texts[at + 1][:1].isalpha() else text
        for at, text in enumerate(texts[:-1])
    ) + ("{}" if tokens[-1:] == ["\\ "] else "")


def _in_math(tokens: list[Token]) -> list[Token]:
    reader, done = Reader(tokens), list[Token]()
    while token := reader.take():
        done.append(token)
        if token in TEXT_COMMANDS and reader.peek() == "{" and "box" not in str(token)[3:]:
            done += ["{", *_in_text(reader.argument() or []), "}"]
    return done


def _in_text(tokens: list[Token]) -> list[Token]:
    """MathJax prints the commands and braces of text as they are, but it reads `$…$` there."""
    reader, done = Reader(tokens), list[Token]()
    while token := reader.take():
        if token in ("$", r"\("):
            formula = reader.until(lambda taken: taken[-1] in ("$", r"\)")) or [""]
            done += ["$", *_in_math(formula[:-1]), "$"]
        elif token in ("~", "\\ "):
            done.append(" ")
        elif is_command(token):
            arguments: list[Token] = []
            while is_control_word(token) and reader.peek() == "{":
                argument = reader.argument() or []
                is_text = token in (r"\boxed", r"\underline") or (token == r"\color" and arguments)
                arguments += ["{", *([r"\text", "{", *argument, "}"] if is_text else argument), "}"]
            done += ["$", *_in_math([token, *arguments]), "$"]
        elif token not in ("{", "}"):
            done.append(token)
    return _without_empty_gaps(done)


def _without_empty_gaps(tokens: list[Token]) -> list[Token]:
    """Two formulas in a row become one, since `$$` would open a display formula."""
    done: list[Token] = []
    for token in tokens:
        if token == "$" and done[-1:] == ["$"]:
            done.pop()
        else:
            done.append(token)
    return done
