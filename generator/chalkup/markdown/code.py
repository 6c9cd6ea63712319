"""Highlighted code. Pygments is loaded only for a page that has some."""

from functools import cache
from html import escape
from typing import TYPE_CHECKING

from chalkup.document.nodes import Element, Raw
from chalkup.source.patterns import regex

if TYPE_CHECKING:
    from pygments.lexer import Lexer

LANGUAGE = regex(r"\{?\s*\.?([\w#+.-]*)")
TITLE = regex(r'\btitle="([^"]*)"')
# The few kinds of token that the theme colours; the more specific come first.
STYLES = {
    "Comment.Preproc": "k",
    "Comment": "c",
    "Keyword": "k",
    "Operator.Word": "k",
    "Literal.String": "s",
    "Literal.Number": "m",
    "Name.Function": "f",
    "Name.Class": "f",
    "Name.Tag": "f",
    "Name.Builtin": "f",
    "Generic.Inserted": "s",
    "Generic.Deleted": "k",
}


def language_of(info: str) -> str:
    found = LANGUAGE.match(info)
    return found[1].lower() if found else ""


def highlighted_code(code: str, info: str) -> Element:
    language = language_of(info)
    lexer = _lexer(language) if language else None
    html = _highlighted(code, lexer) if lexer else escape(code, quote=False)
    html += "\n" if code.endswith("\n") else ""  # or a last, empty line would not show
    marked = {"class": f"language-{language}"} if language else {}
    block = Element([Element([Raw(html, code)], "code", marked)], "pre", {"tabindex": "0"})
    titles = (Element([text], "p", {"class": "code-title"}) for text in TITLE.findall(info)[:1])
    return Element([*titles, block], "div", {"class": "code"})


def is_language(name: str) -> bool:
    return _lexer(name.lower()) is not None


def _highlighted(code: str, lexer: "Lexer") -> str:
    runs: list[tuple[str, list[str]]] = [("", [])]
    for kind, text in lexer.get_tokens(code):
        if (style := _style(kind)) != runs[-1][0]:
            runs.append((style, []))
        runs[-1][1].append(text)
    parts = []
    for style, texts in runs:
        text = escape("".join(texts), quote=False)
        parts.append(f'<span class="{style}">{text}</span>' if style else text)
    return "".join(parts).removesuffix("\n")


@cache
def _style(kind: object) -> str:
    name = str(kind).removeprefix("Token.")
    return next((style for start, style in STYLES.items() if name.startswith(start)), "")


def _lexer(language: str) -> "Lexer | None":
    from chalkup.markdown.lexers import lexer_for

    return lexer_for(language)
