"""The marks that a language puts between the digits of a number."""

from functools import lru_cache
from typing import NamedTuple


class Separators(NamedTuple):
    decimal: str
    group: str
    last_group: int = 3  # digits in the group before the decimal mark
    other_groups: int = 3  # 2 in India: 12,34,567


ENGLISH = Separators(".", ",")


@lru_cache(maxsize=64)
def separators_of(language: str) -> Separators:
    """For the digits 0 to 9, by a code such as `de-CH`. An unknown language gets the English."""
    if language == "en":  # so that most builds never load Babel
        return ENGLISH
    from babel import Locale, UnknownLocaleError

    parts = language.split("-")
    while parts:
        try:
            locale = Locale.parse("_".join(parts))
        except (UnknownLocaleError, ValueError):
            parts.pop()  # the language may be known without its region
            continue
        symbols = locale.number_symbols["latn"]
        return Separators(
            symbols["decimal"], symbols["group"], *locale.decimal_formats[None].grouping
        )
    return ENGLISH
