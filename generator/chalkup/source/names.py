"""Names as people type them: of languages, macros, pages and columns."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from chalkup.source.faults import Fault, quote
from chalkup.source.patterns import regex

NAME = regex(r"[^\W\d]\w*")
FRONT_PAGES = ("index", "readme")  # in order of preference


def front_pages(sources: Iterable[str]) -> dict[str, str]:
    """Each folder's front page, among some pages."""
    found: dict[str, str] = {}
    fronts = [source for source in sources if _stem(source) in FRONT_PAGES]
    for source in sorted(fronts, key=lambda source: FRONT_PAGES.index(_stem(source))):
        found.setdefault(posixpath.dirname(source), source)
    return found


def _stem(source: str) -> str:
    return source.rpartition("/")[2].rpartition(".")[0].lower()


def language_code(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,8})*", text):
        raise Fault(f"{quote(text)} is not a language code", "such as `fr` or `pt-BR`")
    return text.replace("_", "-")


def macro_name(text: str) -> str:
    if not re.fullmatch(r"\\?[A-Za-z]+", text):
        raise Fault(f"{quote(text)} cannot name a macro", "use letters, in single quotes: '\\RR'")
    return text.removeprefix("\\")


def title_from_name(path: str, numbered: bool = False) -> str:
    """`02-cost_curves.md` is titled "Cost curves", or if `numbered` "Cost curves 2"."""
    name = re.sub(r"(?i)\.(md|markdown)$", "", posixpath.basename(path))
    bare = re.sub(r"^0*(\d+)[-_]+(\D.*)", r"\2 \1" if numbered else r"\2", name)
    words = re.sub(r"[-_\s]+", " ", bare).strip() or name
    return words[:1].upper() + words[1:]


@lru_cache(maxsize=4096)
def fold(heading: str) -> str:
    """The name by which expressions know a heading: `Unit Price ($)` is `unit_price`."""
    return re.sub(r"[\W_]+", "_", heading.casefold()).strip("_")


def unaccented(text: str) -> str:
    """In lower case too, as words are sorted."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def is_name(text: str) -> bool:
    """Whether an expression can hold it. Unlike Python's names, `cm³` is one."""
    return bool(NAME.fullmatch(text))
