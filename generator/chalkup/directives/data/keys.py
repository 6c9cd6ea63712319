"""The keys that define data, and how `from` varies them."""

from collections.abc import Hashable

from msgspec.structs import replace

from chalkup.data.calls import is_summary
from chalkup.data.classification import CLASSES
from chalkup.expressions.evaluate import parsed
from chalkup.expressions.scope import Scope
from chalkup.sheets.file import FILE_KEYS
from chalkup.source.faults import Fault, quote
from chalkup.source.files import beside
from chalkup.source.nodes import Mapping, Node, Scalar, Sequence
from chalkup.source.yaml_shield import PLAIN, Shape

CLASS_SOURCES = ("predictions", "matrix")
SOURCES = ("rows", "counts", "scores", *CLASS_SOURCES)
CLASS_KEYS = ("classes", "actual-column", "predicted-column", "matrix-rows", "zero-division")
COMPARING_KEYS = ("models", "group-column", "groups")
SCORE_KEYS = ("thresholds", "score-column", "label-column", "positive", *COMPARING_KEYS)
CLASSIFICATION_KEYS = (
    "counts",
    "scores",
    "costs",
    *CLASSES,
    *SCORE_KEYS,
    *CLASS_SOURCES,
    *CLASS_KEYS,
)
STEP_KEYS = ("where", "group-by", "sort", "limit")
DATA_KEYS = {
    **dict.fromkeys(("from", "compute", "choose", *FILE_KEYS, *CLASSIFICATION_KEYS), PLAIN),
    **dict.fromkeys(STEP_KEYS, PLAIN),
    "rows": Shape(sentences_at=("name", "label", "text", "feedback")),
}


class Owned(Scalar):
    """A formula of the data called `owner`, in which that name means the table being made."""

    owner: str = ""


def with_owner(keys: Mapping, owner: str) -> Mapping:
    def owned(node: Node) -> Node:
        if isinstance(node, Scalar):
            return Owned(node.span, node.excerpt, node.quoted, owner)
        if isinstance(node, Mapping):
            return replace(node, values={key: owned(one) for key, one in node.values.items()})
        return Sequence(node.span, list(map(owned, node.items())))

    formulas = keys.only(("compute", "where", "sort")).values.items()
    return replace(keys, values=keys.values | {key: owned(node) for key, node in formulas})


def has_steps(keys: Mapping) -> bool:
    return any(key in keys for key in STEP_KEYS)


def continued(stages: list[Mapping], changes: Mapping, scope: Scope) -> list[Mapping]:
    """What `from` makes. The first stage reads the data, and each works on the last one's rows."""
    stages, own = list(stages), changes.only((*STEP_KEYS, "compute", "choose", "at"))
    if (reading := changes.only(changes.values.keys() - {"from", *own.values})).values:
        stages[0] = varied(stages[0], reading)
    if "compute" in own and "group-by" not in own:
        added = own["compute"].mapping()
        for at in reversed(range(len(stages))):
            if again := {name.text for name, _ in stages[at].entries_at("compute")} & {
                *added.values
            }:
                if _rows_change(stages[at], stages[at + 1 :], own):
                    _refuse_summaries(added.only(again), scope)
                stages[at] = varied(
                    stages[at], _computing(own, added.only(again)).only(["compute"])
                )
                added = added.only(added.values.keys() - again)
            if "group-by" in stages[at]:
                break
        own = _computing(own, added)
    if has_steps(own) or has_steps(stages[-1]):
        return [*stages, own]
    return [*stages[:-1], varied(stages[-1], own)]


def _rows_change(computing: Mapping, later: list[Mapping], own: Mapping) -> bool:
    """Whether rows are dropped or moved between one stage's `compute` and this block's."""
    if "group-by" in computing:  # its summaries are of each group, wherever that ends up
        return False
    return (
        "sort" in computing or "limit" in computing or "where" in own or any(map(has_steps, later))
    )


def _refuse_summaries(restated: Mapping, scope: Scope) -> None:
    for name, formula in restated.entries():
        calls = (
            part for part in parsed(formula.scalar().excerpt).walk() if is_summary(part, scope)
        )
        if any(not call.names() or not all(map(scope.has, call.names())) for call in calls):
            message = (
                f"{quote(name.text)} could be worked out over the rows as they were when it was "
                "first computed, or as they are here"
            )
            hint = "for these rows, pick another name; for those, vary it before any other step"
            raise Fault(message, hint, name.span)


def _computing(keys: Mapping, formulas: Mapping) -> Mapping:
    return replace(keys, values=keys.values | {"compute": formulas})


def varied(base: Mapping, changes: Mapping) -> Mapping:
    """`base` with some keys changed. One cost or one computed column can change alone."""
    dropped = set()
    if source := next((key for key in SOURCES if key in changes), None):
        dropped = {
            *SOURCES,
            *FILE_KEYS,
            *(() if source in base else (*SCORE_KEYS, *CLASSES, *CLASS_KEYS)),
        }
    if "models" in changes or "score-column" in changes:  # either names the scores
        dropped |= {"models", "score-column"}
    keys = changes.over(base.only(base.values.keys() - dropped))
    for key in ("costs", "compute"):
        if key == "costs" and keys.only(CLASS_SOURCES).values:
            if key in base and isinstance(cells := changes.get(key), Mapping):
                keys.values[key] = Layers(cells.span, [*layers_of(base[key]), cells])
        elif key in base and key in changes:
            changed = changes[key].mapping()
            if key == "compute" or not ("fp" in changed and "fn" in changed):
                keys.values[key] = changed.over(base[key].mapping())
    return keys


class Layers(Sequence):
    """A matrix of costs, typed or in a file, and then the cells that each `from` changes."""


def layers_of(costs: Node) -> list[Node]:
    return list(costs.items()) if isinstance(costs, Layers) else [costs]


def origin_of(keys: Mapping) -> Hashable:
    """The same for two sets of keys only if they give the same rows."""
    deciding: tuple[str, ...] = (
        *SOURCES,
        "sheet",
        "extra-rows",
        "hidden-rows",
        "thresholds",
        "score-column",
    )
    deciding += (*COMPARING_KEYS, *CLASS_KEYS)

    def identity(key: str, node: Node) -> Hashable:
        if not isinstance(node, Scalar) or key == "cases":
            return node.span
        return beside(node.span.source.path, node.text) if key in SOURCES else node.text

    given = keys.only((*deciding, "cases")).values.items()  # the last test that picked cases
    return frozenset((key, identity(key, node)) for key, node in given)
