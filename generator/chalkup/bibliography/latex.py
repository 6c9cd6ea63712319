"""The TeX in a BibTeX field, as the text that `markup` reads."""

import logging
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import MacroSpec

from chalkup.source.faults import Fault
from chalkup.source.files import nfc
from chalkup.source.patterns import regex


def _each(names: str, form: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), form)


# What a command makes of its argument.
WRAPPERS = {
    **_each("emph textit textsl mkbibemph mkbibitalic", "<i>{}</i>"),
    **_each("textbf mkbibbold", "<b>{}</b>"),
    **_each("textsubscript", "<sub>{}</sub>"),
    **_each("textsuperscript", "<sup>{}</sup>"),
    **_each("texttt", "<tt>{}</tt>"),
    **_each("enquote mkbibquote", "“{}”"),
    **_each("textcommabelow", "{}\u0326"),
    **_each("t textsc textrm textsf textup textnormal text mbox hbox NoCaseChange", "{}"),
    **_each("noopsort vphantom hspace", ""),
}
# What one makes of the rest of its group.
SWITCHES = {
    **_each("em it sl itshape", "<i>{}</i>"),
    **_each("bf bfseries", "<b>{}</b>"),
    **_each("tt ttfamily", "<tt>{}</tt>"),
    **_each("rm sc sf scshape upshape normalfont relax protect", "{}"),
}
SYMBOLS = {
    **{name: name for name in ("TeX", "LaTeX", "BibTeX")},
    "textless": "<",
    "textgreater": ">",
    "textbackslash": "\\",
    "textbar": "|",
    "slash": "/",
    "textasciitilde": "~",
    "textasciicircum": "^",
    "textunderscore": "_",
    "textquotedbl": '"',
    "textbraceleft": "{",
    "textbraceright": "}",
    "textperiodcentered": "·",
    "S": "§",
    "P": "¶",
    "pounds": "£",
    "copyright": "©",
    **_each("- / @ allowbreak xspace", ""),
}
LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "'": "’", "~": "\xa0"}
LIGATURE = regex("|".join(LIGATURES))
SCHOLARS_BRACE = regex(r"\$\\([{}])\$")  # Google Scholar escapes those that only keep capitals
MEANT_AS_TEXT = regex(r"(?<!\\)[%&#]")
DOLLAR = regex(r"(?<!\\)\$")
DOTLESS = regex("ı(?=[\u0300-\u036f])")  # TeX takes the dot off to make room for an accent
BRACE = regex("[{}]")
SPACES = regex(r"[ \t\n]+")

logging.getLogger("pylatexenc").addHandler(logging.NullHandler())  # its faults are told here


class Reading(NamedTuple):
    text: str
    unknown: tuple[str, ...] = ()  # commands, which are left out


@lru_cache(maxsize=4096)
def read_tex(tex: str) -> Reading:
    if "\\" not in tex and "$" not in tex:  # most fields, and the parser is slow
        return Reading(_tidied(BRACE.sub("", _joined(tex))))
    tex = MEANT_AS_TEXT.sub(r"\\\g<0>", SCHOLARS_BRACE.sub("", tex))
    if len(DOLLAR.findall(tex)) % 2:
        tex = DOLLAR.sub(r"\\$", tex)
    unknown: list[str] = []
    try:
        nodes = latexwalker.LatexWalker(tex, _commands()).get_latex_nodes()[0]
        return Reading(_tidied("".join(_pieces(nodes, unknown))), tuple(unknown))
    except Exception:  # the library has no one kind for a command that lacks its argument
        raise Fault("the TeX in this field cannot be read", "write it as plain text") from None


def _pieces(nodes: list[Any], unknown: list[str]) -> Iterator[str]:
    for index, node in enumerate(nodes):
        if isinstance(node, latexwalker.LatexCharsNode):
            yield _joined(node.chars)
        elif isinstance(node, latexwalker.LatexMathNode):
            yield rf"\({_inside(node)}\)"
        elif not isinstance(node, latexwalker.LatexMacroNode):
            yield from _pieces(node.nodelist, unknown) if hasattr(node, "nodelist") else _text(node)
        elif form := SWITCHES.get(node.macroname):
            yield form.format("".join(_pieces(nodes[index + 1 :], unknown)))
            return
        else:
            yield _command(node, unknown)


def _command(node: Any, unknown: list[str]) -> str:
    name, last = node.macroname, node.nodeargd.argnlist[-1:] if node.nodeargd else []
    if name in SYMBOLS:
        return SYMBOLS[name]
    if name in WRAPPERS:
        return WRAPPERS[name].format("".join(_pieces(last, unknown)))
    if name == "ensuremath":
        return rf"\({_inside(last[0])}\)"
    if name == "url":
        return _inside(last[0]).replace("\\", "")
    if name == "href":
        return "".join(_pieces(last, unknown))
    # Of the library's commands, only letters and signs: it would also fill in `\\today`.
    if _converter().latex_context.get_macro_spec(name) and len(text := _text(node)) <= 3:
        return text
    unknown.append(f"\\{name}")
    return ""


def _inside(node: Any) -> str:
    opening, closing = getattr(node, "delimiters", ("", ""))
    return str(node.latex_verbatim()).removeprefix(opening).removesuffix(closing)


def _text(node: Any) -> str:
    return str(_converter().node_to_text(node))


def _joined(text: str) -> str:
    return LIGATURE.sub(lambda found: LIGATURES[found[0]], text)


def _tidied(text: str) -> str:
    return nfc(DOTLESS.sub("i", SPACES.sub(" ", text).strip()))


@cache
def _commands() -> Any:
    known = latexwalker.get_default_latex_context_db()
    own = [MacroSpec(name, "{") for name in (*WRAPPERS, "url")] + [MacroSpec("href", "{{")]
    known.add_context_category("bibliography", macros=own, prepend=True)
    return known


@cache
def _converter() -> Any:
    return latex2text.LatexNodes2Text()
