"""What a figure takes over from the last one of its kind that showed the same data."""

from chalkup.directives.data.keys import DATA_KEYS
from chalkup.source.nodes import Mapping

NOT_INHERITED = {"highlight", "id", "show", *DATA_KEYS}
PICKING_ROWS = ("where", "group-by", "limit")
ANALYSING_KINDS, ANALYSING_KEYS = ("histogram", "box-plot"), ("color-by", "fit", "lines", "bins")
TRUE_OF_ANY_DATA = ("x", "y", "type", "format", "labels")


def picks_rows(keys: Mapping) -> bool:
    return any(key in keys for key in PICKING_ROWS)


def look_of(keys: Mapping) -> Mapping:
    return keys.only(keys.values.keys() - NOT_INHERITED)


def with_look(keys: Mapping, look: Mapping | None, kind: str) -> Mapping:
    """A figure that analyses its columns has words and marks that are true of those alone."""
    if look is None or picks_rows(keys):
        return keys
    is_analysis = kind in ANALYSING_KINDS or any(key in look for key in ANALYSING_KEYS)
    moves = any(axis in keys and _names(keys, axis) != _names(look, axis) for axis in "xy")
    if is_analysis and ("from" in keys or moves):
        look = look.only(TRUE_OF_ANY_DATA)
    return keys.over(look)


def _names(keys: Mapping, axis: str) -> list[str]:
    return [name.text for node in keys.list_at(axis) for name in node.scalars()]
