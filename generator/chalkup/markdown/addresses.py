"""The shapes of a link's destination."""

import re
from html import unescape
from html.entities import html5
from typing import NamedTuple

from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt, Span

_PLAIN = r"[^ \t\n()\\]|\\[^ \t\n]?"
_NESTED = rf"\((?:{_PLAIN}|\((?:{_PLAIN}|\((?:{_PLAIN}){{0,200}}+\)){{0,200}}+\)){{0,200}}+\)"
_BARE = rf"(?!<)(?:{_PLAIN}|{_NESTED}){{0,2000000}}+"
_TITLE = r""""(?:[^"\\]|\\.){0,999}+"|'(?:[^'\\]|\\.){0,999}+'|\((?:[^()\\]|\\.){0,999}+\)"""
_TARGET = rf"(?P<target><(?:[^<>\n\\]|\\.)*+>|{_BARE})(?:[ \t\n]++(?P<title>{_TITLE}))?"
LABEL = r"(?=\s*+[^\s\]])(?:[^\[\]\\]|\\.){1,999}+"
INLINE = regex(rf"\]\([ \t\n]*+{_TARGET}[ \t\n]*+\)")
# Not a link on GitHub, but plainly meant as one.
SPACED_FILE = regex(
    r"\]\((?P<target>term:[^()]{1,200}|[^()<\n\"]{1,200}\.\w{2,4}(?:#[^\s()]*)?)(?P<title>)\)"
)
DEFINITION = regex(rf"\[(?!\^)(?P<label>{LABEL})\]:\s*+(?=\S){_TARGET}[ \t]*(?:\n|$)")
ENTITY = regex(r"&(?:#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
ESCAPE_OR_ENTITY = regex(rf"\\([!-/:-@\[-`{{-~])|{ENTITY.pattern}")
AUTOLINK = regex(r"<([A-Za-z][A-Za-z0-9+.-]{1,31}:[^\s<>]*+|[\w.+-]++@[\w-]++(?:\.[\w-]++)+)>")
BARE_ADDRESS = regex(r"[^\s<\]\u3000-\u303f\uff00-\uffef]+")


class Destination(NamedTuple):
    target: str
    title: str
    span: Span


Definitions = dict[str, Destination]  # by `label_key`


def label_key(label: str) -> str:
    return " ".join(label.casefold().split())


def destination(found: re.Match[str], within: Excerpt) -> Destination:
    target = found["target"][1:-1] if found["target"].startswith("<") else found["target"]
    title = (found["title"] or "")[1:-1]
    return Destination(_literal(target), _literal(title), within.span(*found.span("target")))


def without_entities(text: str) -> str:
    """Unlike a browser, this leaves the `&copy` in `?a=1&copy=2` alone."""
    return ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    return unescape(entity[0]) if entity[0][1] == "#" else html5.get(entity[0][1:], entity[0])


def _literal(typed: str) -> str:
    return ESCAPE_OR_ENTITY.sub(lambda found: found[1] or _character(found), typed)


def bare_address(text: str, start: int) -> str:
    """The address typed at `start`, less the punctuation of the sentence around it."""
    found = BARE_ADDRESS.match(text, start)
    address = re.sub(r"&\w+;$", "", found[0]) if found else ""
    end, spare = len(address), address.count(")") - address.count("(")
    while end and (address[end - 1] in "?!.,:;*_~'\"”’" or (address[end - 1] == ")" and spare > 0)):
        end -= 1
        spare -= address[end] == ")"
    return address[:end]


def with_scheme(address: str) -> str:
    if re.match(r"[A-Za-z][A-Za-z0-9+.-]*:", address):
        return address
    return ("https://" if address.startswith("www.") else "mailto:") + address
