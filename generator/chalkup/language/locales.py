"""What Babel knows of a language. It is slow to load, so English is answered without it."""

from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from babel import Locale

PLAIN_ENGLISH = frozenset("en en-au en-ca en-gb en-ie en-nz en-us".split())
PLURAL_FORMS = ("zero", "one", "two", "few", "many")  # besides the general one


class Joints(NamedTuple):
    """What stands between the items of a list, and before the last of them."""

    middle: str = ", "
    last: str = " and "


def fallbacks(language: str) -> list[str]:
    """`pt` and then `pt-br`, for `pt-BR`."""
    parts = language.lower().split("-")
    return ["-".join(parts[:end]) for end in range(1, len(parts) + 1)]


@lru_cache(maxsize=64)
def locale_of(language: str) -> "Locale | None":
    if language.lower() in PLAIN_ENGLISH:
        return None
    from babel import Locale, UnknownLocaleError

    for code in reversed(fallbacks(language)):  # a language may be known without its region
        try:
            return Locale.parse(code, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
    return None


@lru_cache(maxsize=64)
def joints_of(language: str) -> Joints:
    if fallbacks(language)[0] == "en" or not (locale := locale_of(language)):
        return Joints()
    patterns = locale.list_patterns["standard"]
    middle, last = (patterns[at].partition("{0}")[2].partition("{1}")[0] for at in ("middle", "2"))
    return Joints(middle, last)


def plural_form(language: str, count: Decimal) -> str:
    """One of `PLURAL_FORMS`, or `other`."""
    if locale := locale_of(language):
        return locale.plural_form(count)
    return "one" if str(count) == "1" else "other"
