"""The keys that define data, and how `from` varies them."""

from collections.abc import Hashable

from chalkup.data.classification import CLASSES
from chalkup.sheets.file import FILE_KEYS
from chalkup.source.nodes import Mapping, Scalar
from chalkup.source.yaml_shield import PLAIN, Shape

SOURCES = ("rows", "counts", "scores")
SCORE_KEYS = ("thresholds", "score-column", "label-column", "positive")
CLASSIFICATION_KEYS = ("counts", "scores", "costs", *CLASSES, *SCORE_KEYS)
DATA_KEYS = {
    **dict.fromkeys(("from", "compute", "choose", *FILE_KEYS, *CLASSIFICATION_KEYS), PLAIN),
    "rows": Shape(sentences_at=("name", "label", "text", "feedback")),
}


def varied(base: Mapping, changes: Mapping) -> Mapping:
    """`base` with some keys changed. One cost or one computed column can change alone."""
    dropped = set()
    if source := next((key for key in SOURCES if key in changes), None):
        dropped = {*SOURCES, *FILE_KEYS, *(() if source in base else (*SCORE_KEYS, *CLASSES))}
    keys = changes.over(base.only(base.values.keys() - dropped))
    for key in ("costs", "compute"):
        if key in base and key in changes:
            changed = changes[key].mapping()
            if key == "compute" or not ("fp" in changed and "fn" in changed):
                keys.values[key] = changed.over(base[key].mapping())
    return keys


def origin_of(keys: Mapping) -> Hashable:
    """The same for two sets of keys only if they give the same rows."""
    deciding = keys.only((*SOURCES, "sheet", "thresholds", "score-column")).values.items()
    return frozenset((key, n.text if isinstance(n, Scalar) else n.span) for key, n in deciding)
