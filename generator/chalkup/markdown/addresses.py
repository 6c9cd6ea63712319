"""The shapes of a link's destination."""

import re
from html import unescape

_BARE = r"(?:[^\s()\\]|\\.|\((?:[^\s()]|\([^\s()]{0,200}+\)){0,200}+\)){0,2000000}+"
_TITLE = r""""(?:[^"\\]|\\.){0,999}+"|'(?:[^'\\]|\\.){0,999}+'|\([^()]{0,999}+\)"""
_TARGET = rf"(?P<target><[^<>\n]*+>|{_BARE})(?:\s++(?P<title>{_TITLE}))?"

INLINE_TARGET = re.compile(rf"\]\(\s*+{_TARGET}\s*+\)")
# Not a link on GitHub, but plainly meant as one.
SPACED_FILE_TARGET = re.compile(
    r"\]\((?P<target>[^()\n\"]{1,200}\.\w{2,4}(?:#[^\s()]*)?)(?P<title>)\)"
)
DEFINITION = re.compile(
    rf"\[(?P<label>[^\[\]^][^\[\]]{{0,998}})\]:\s*+(?=\S){_TARGET}[ \t]*(?:\n|$)"
)
AUTOLINK = re.compile(r"<([A-Za-z][A-Za-z0-9+.-]{1,31}:[^\s<>]*+|[\w.+-]++@[\w-]++(?:\.[\w-]++)+)>")
BARE_ADDRESS = re.compile(r"[^\s<\]\u3000-\u303f\uff00-\uffef]+")


def literal(typed: str) -> str:
    """A destination or a title without its escapes."""
    text = re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", typed)
    return re.sub(r"&#?\w+;", lambda entity: unescape(entity[0]), text)


def target_of(typed: str) -> str:
    return literal(typed[1:-1] if typed.startswith("<") and typed.endswith(">") else typed)


def bare_address(text: str, start: int) -> str:
    """The address typed at `start`, less the punctuation of the sentence around it."""
    found = BARE_ADDRESS.match(text, start)
    address = found[0] if found else ""
    end, spare = len(address), address.count(")") - address.count("(")
    while end and (address[end - 1] in "?!.,:;*_~'\"”’" or (address[end - 1] == ")" and spare > 0)):
        end -= 1
        spare -= address[end] == ")"
    return address[:end]


def with_scheme(address: str) -> str:
    if re.match(r"[A-Za-z][A-Za-z0-9+.-]*:", address):
        return address
    return ("https://" if address.startswith("www.") else "mailto:") + address
