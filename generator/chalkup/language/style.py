"""The `numbers` setting, as the settings and front matter both give it."""

from msgspec.structs import replace

from chalkup.numbers.numeral import Style
from chalkup.source.faults import Fault, quote, suggest

MOST_PLACES = 12


def restyled(style: Style, key: str, value: str) -> Style:
    if key == "thousands":
        if value not in ("true", "false"):
            raise Fault("`thousands` is `true` or `false`")
        return replace(style, thousands=value == "true")
    if key != "places":
        raise Fault(f"`numbers` has no key {quote(key)}", suggest(key, Style.__struct_fields__))
    if value not in ("false", *map(str, range(MOST_PLACES + 1))):
        hint = "`false` turns rounding off"
        raise Fault(f"`places` must be a whole number from 0 to {MOST_PLACES}", hint)
    return replace(style, places=None if value == "false" else int(value))
