"""The `numbers` setting, as the settings and front matter both give it."""

from msgspec.structs import replace

from chalkup.language.separators import separators_of
from chalkup.numbers.numeral import ENGLISH, Style
from chalkup.source.faults import Fault, quote, suggest

MOST_PLACES = 12
KEYS = ("places", "thousands", "decimal")


def restyled(style: Style, key: str, value: str) -> Style:
    if key == "thousands":
        if value not in ("true", "false"):
            raise Fault("`thousands` is `true` or `false`")
        return replace(style, thousands=value == "true")
    if key == "decimal":
        if value not in (".", ","):
            raise Fault("`decimal` is '.' or ','")
        return replace(style, decimal=value)
    if key != "places":
        raise Fault(f"`numbers` has no key {quote(key)}", suggest(key, KEYS))
    if value not in ("false", *map(str, range(MOST_PLACES + 1))):
        hint = "`false` turns rounding off"
        raise Fault(f"`places` must be a whole number from 0 to {MOST_PLACES}", hint)
    return replace(style, places=None if value == "false" else int(value))


def in_language(style: Style, language: str) -> Style:
    """With the language's separators. Under the other decimal mark, a space parts thousands."""
    separators = separators_of(language)
    if style.decimal not in ("", separators.decimal):
        group = "\N{NARROW NO-BREAK SPACE}" if separators.group in ".," else separators.group
        separators = separators._replace(decimal=style.decimal, group=group)
    return replace(style, separators=None if separators == ENGLISH else separators)
