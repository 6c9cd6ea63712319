"""Attributes on words, links and code, and the other inline marks of Pandoc and kramdown."""

import re

from chalkup.document.nodes import Anchor, Node
from chalkup.markdown.attributes import ATTRIBUTES, Attributes
from chalkup.markdown.dialects.hidden import is_hidden, warn_of_hidden
from chalkup.markdown.reading import Reading
from chalkup.markdown.tree import Found
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt, Span

# Unlike `{:.2f}` in a lesson on Python, and `{x=1}` in one on sets.
KRAMDOWN = regex(r"""\{:(?:toc|:[a-z]+[^{}]*|/[a-z]*| *(?:[.#][A-Za-z_]|[\w-]+=["'])[^{}]*)\}""")
PLAINLY_ATTRIBUTES = regex(r"""\{ *(?:[.#][A-Za-z_]|[A-Za-z][\w-]+=)""")
RAW_FORMAT = regex(r"\{=\w+\}")
INLINE_CELL = regex(r"\{(?:r|python|julia|ojs)\} \S")
INLINE_R = regex(r"r +[\w.(]")


def attributes(text: Excerpt, at: int, reading: Reading) -> Found | None:
    """Braces that no link, image or heading has taken."""
    typed = text.text
    if "attr_list" in reading.extensions:
        return None
    if found := KRAMDOWN.match(typed, at):
        warn_of_kramdown(text.span(*found.span()), reading)
        return Found([], found.end())
    follows = typed[at - 1 : at]
    found = _attributes(typed, at) or (RAW_FORMAT.match(typed, at) if follows == "`" else None)
    if found and follows and follows in ")`>":
        _warn_of_attributes(text.span(*found.span()), reading)
        return Found([], found.end())
    if found and found[0][1] in "#." and typed[found.end() : found.end() + 1] in ("", "\n"):
        _warn_of_attributes(text.span(*found.span()), reading)
    return None


def span(text: Excerpt, at: int, words: list[Node], reading: Reading) -> Found | None:
    """What stands for `[words]{.class}`, whose braces would open `at`."""
    if not (found := _attributes(text.text, at)) or found[0][1] == ":":
        return None
    place = text.span(*found.span())
    given = Attributes.of(text.cut(*found.span()))
    if is_hidden(given):
        warn_of_hidden(place, reading)
        return Found([], found.end())
    hint = 'write `<span class="…">words</span>`, or the words alone'
    reading.warn_once("chalkup shows Quarto's `[words]{…}` as plain words", hint, place)
    return Found([Anchor(given.anchor.text), *words] if given.anchor else words, found.end())


def check_note(text: Excerpt, start: int, end: int, reading: Reading) -> None:
    """For brackets after a `^`. A pattern such as `^[a-z ]` holds no two words."""
    if re.search(r"[^\W\d]{2}[,.]? +[^\W\d]{2}|https?:|\[.*\]\(", text.text[start + 2 : end]):
        hint = "write `[^name]` here, and `[^name]: The note.` in a paragraph of its own"
        reading.warn_once("chalkup does not have `^[inline notes]`", hint, text.span(start, end))


def check_code(code: str, place: Span, reading: Reading) -> None:
    if INLINE_CELL.match(code) or (reading.has_r_cells and INLINE_R.match(code)):
        hint = "name the value under `let`, and write `{{ name }}`"
        reading.warn_once("this inline code is shown, and never run", hint, place)


def warn_of_kramdown(place: Span, reading: Reading) -> None:
    hint = "remove them, or write a callout such as `!!! note`, or HTML"
    reading.warn_once("kramdown's `{: …}` marks are left out", hint, place)


def _attributes(typed: str, at: int) -> re.Match[str] | None:
    return ATTRIBUTES.match(typed, at) if PLAINLY_ATTRIBUTES.match(typed, at) else None


def _warn_of_attributes(place: Span, reading: Reading) -> None:
    hint = "only headings, images, callouts and `$$` formulas take any; elsewhere, write HTML"
    reading.warn_once("chalkup does not use these attributes", hint, place)
