"""Chinese and Japanese put no spaces between words, so a line break inside them must add none."""

import re
from collections.abc import Iterator
from unicodedata import east_asian_width

from chalkup.document.nodes import Element, Link, NoteMark, Parent, Raw, Tag
from chalkup.markdown.html_tags import raw
from chalkup.source.patterns import regex

# Their letters, without Korean's, and the punctuation that brings its own space.
_LETTERS = "\u2e80-\u2fdf\u3040-\u312f\u3190-\u31ff\u3400-\u9fff\uf900-\ufaff\uff61-\uff9f"
_LETTERS += "\U00020000-\U0003ffff"
_PUNCTUATION = "\u3000-\u303f\ufe30-\ufe4f\uff01-\uff60"
UNSPACED = regex(f"[{_LETTERS}{_PUNCTUATION}]")
PUNCTUATION = regex(f"[{_PUNCTUATION}]")
HANGUL = regex("[\u1100-\u11ff\u3130-\u318f\uac00-\ud7af]")
BREAK = regex(r"[ \t]*\n[ \t]*")
INLINE_TAGS = {*"a abbr b code del em i ins mark ruby s small span strong sub sup u".split()}
OPAQUE = "x"  # stands for a formula, a value or an image, which are spaced as Latin text is


def may_need_joining(text: str) -> bool:
    """By the first bytes of such letters, since `UNSPACED` is slow to compile."""
    return not text.isascii() and bool(re.search(rb"[\xe3-\xe9\xef\xf0]", text.encode()))


def join_lines(parent: Parent) -> None:
    """In place. The neighbours of a break may be inside emphasis or a link."""
    pieces = list(_pieces(parent))
    whole, start = "".join(text for _, _, text in pieces), 0
    for holder, at, text in pieces:
        node = holder.children[at]
        if "\n" in text and (joined := _joined(whole, start, start + len(text))) != text:
            holder.children[at] = raw(joined) if isinstance(node, Raw) else joined
        start += len(text)


def _pieces(parent: Parent) -> Iterator[tuple[Parent, int, str]]:
    """The text of one run of inline nodes. Each block inside it is joined by itself."""
    is_verbatim = False
    for at, node in enumerate(parent.children):
        if isinstance(node, str):
            yield parent, at, node
        elif isinstance(node, Raw) and node.text and not (is_verbatim or "<" in node.html):
            yield parent, at, node.html
        elif isinstance(node, Tag) and node.name.lower() in ("pre", "textarea"):
            is_verbatim = not node.is_closing
        elif isinstance(node, (Link, Element)) and node.children and _is_inline(node):
            yield from _pieces(node)
        elif not (isinstance(node, NoteMark) or (isinstance(node, Tag) and _is_inline(node))):
            yield parent, at, OPAQUE
            if isinstance(node, Parent) and not (isinstance(node, Element) and node.tag == "pre"):
                join_lines(node)


def _is_inline(node: Link | Element | Tag) -> bool:
    if isinstance(node, Link):
        return True
    return (node.tag if isinstance(node, Element) else node.name.lower()) in INLINE_TAGS


def _joined(whole: str, start: int, end: int) -> str:
    def kept(found: re.Match[str]) -> str:
        first, last = start + found.start(), start + found.end()
        return "" if _are_unspaced(whole[first - 1 : first], whole[last : last + 1]) else found[0]

    return BREAK.sub(kept, whole[start:end])


def _are_unspaced(before: str, after: str) -> bool:
    pair = before + after
    if len(pair) < 2 or HANGUL.search(pair) or not UNSPACED.search(pair):
        return False
    return bool(PUNCTUATION.search(pair)) or all(map(_is_wide, pair))


def _is_wide(letter: str) -> bool:
    """Quotation marks, dashes and dots are as wide as the text around them."""
    is_wide_mark = east_asian_width(letter) in "AW" and not letter.isalnum()
    return is_wide_mark or bool(UNSPACED.match(letter))
