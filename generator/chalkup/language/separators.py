"""The marks that a language puts between the digits of a number."""

from functools import lru_cache

from chalkup.language.locales import locale_of
from chalkup.numbers.numeral import ENGLISH, Separators


@lru_cache(maxsize=64)
def separators_of(language: str) -> Separators:
    """For the digits 0 to 9, by a code such as `de-CH`. An unknown language gets the English."""
    if not (locale := locale_of(language)):
        return ENGLISH
    symbols, percent = locale.number_symbols["latn"], locale.percent_formats[None]
    before, after = (
        "".join(sign for sign in affixes[0] if sign == "%" or sign.isspace())
        for affixes in (percent.prefix, percent.suffix)
    )
    last_group, other_groups = locale.decimal_formats[None].grouping
    return Separators(symbols["decimal"], symbols["group"], last_group, other_groups, before, after)
