"""Which codes name a language, and what each language calls itself."""

from functools import lru_cache


def primary(language: str) -> str:
    """A code without its script and region: `pt-BR` is a kind of `pt`."""
    return language.partition("-")[0].lower()


def usual_spelling(language: str) -> str:
    """`zh_hans_cn` is written `zh-Hans-CN`."""
    first, *rest = language.replace("_", "-").split("-")
    return "-".join([first.lower(), *(p.title() if len(p) == 4 else p.upper() for p in rest)])


@lru_cache(maxsize=64)
def name_of(language: str, reader: str = "") -> str:
    """In the `reader`'s language, else in itself. Empty if any part of the code is unknown."""
    from babel import Locale, UnknownLocaleError

    first, *rest = parts = usual_spelling(language).split("-")
    try:
        own = Locale.parse("_".join(parts))
    except (UnknownLocaleError, ValueError):
        return ""
    names = Locale(reader) if reader else own
    name: str = names.languages.get(first) or names.languages.get(own.language, "")
    details = [names.scripts.get(part) or names.territories.get(part, "") for part in rest]
    if not name or not all(details):
        return ""
    return name[0].upper() + name[1:] + (f" ({', '.join(details)})" if details else "")
