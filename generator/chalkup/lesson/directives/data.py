"""The keys that define data, and how `from` varies them."""

from chalkup.data.classification import BUILT_IN_FIELDS, CLASSES
from chalkup.data.metrics import OUTCOMES
from chalkup.data.table import Table
from chalkup.lesson.directives.context import Context
from chalkup.lesson.directives.count_data import counted_table
from chalkup.lesson.directives.general_data import add_computed, general_table
from chalkup.lesson.directives.score_data import scored_table
from chalkup.lesson.scope import Scope
from chalkup.numbers.number import Number
from chalkup.sheets.file import FILE_KEYS
from chalkup.source.faults import Fault, Reported
from chalkup.source.names import fold
from chalkup.source.nodes import Mapping

SOURCES = ("rows", "counts", "scores")
SCORE_KEYS = ("thresholds", "score-column", "label-column", "positive")
CLASSIFICATION_KEYS = ("counts", "scores", "costs", *CLASSES, *SCORE_KEYS)
DATA_KEYS = ("from", "rows", "compute", "choose", *FILE_KEYS, *CLASSIFICATION_KEYS)
COSTS = ("fp", "fn", "tp", "tn")


def varied(base: Mapping, changes: Mapping) -> Mapping:
    """`base` with some keys changed. One cost or one computed column can change alone."""
    dropped = set()
    if source := next((key for key in SOURCES if key in changes), None):
        dropped = {*SOURCES, *(() if source in base else (*SCORE_KEYS, *CLASSES))}
    keys = changes.over(base.only(base.values.keys() - dropped))
    for key in ("costs", "compute"):
        if key in base and key in changes:
            changed = changes[key].mapping()
            if not ("fp" in changed and "fn" in changed):
                keys.values[key] = changed.over(base[key].mapping())
    return keys


def define_data(keys: Mapping, is_classification: bool, scope: Scope, context: Context) -> Table:
    sources = [key for key in SOURCES if key in keys]
    if len(sources) > 1:
        message = f"`{sources[0]}` and `{sources[1]}` both give the data"
        raise Fault(message, "keep one", keys.keys[sources[1]].span)
    if not is_classification:
        general = general_table(keys, scope, context)
        if not _is_plain_counts(general):
            return general
    for key in ("choose", *(() if "scores" in keys else SCORE_KEYS)):
        if key in keys:
            hint = "the lowest total cost chooses" if key == "choose" else "it goes with `scores`"
            raise Fault(f"`{key}` does not apply to this data", hint, keys.keys[key].span)
    costs, has_fault = _costs(keys, scope)
    table = (scored_table if "scores" in keys else counted_table)(keys, costs, scope, context)
    if has_fault:
        raise Reported("these costs have a fault")
    add_computed(table, keys, scope)
    return table


def _is_plain_counts(table: Table) -> bool:
    """Whether a `table` or a `chart` was given nothing but the rows that a cost table takes."""
    fields = {fold(field) for field in table.stored}
    if not {"fp", "fn"} < fields <= {*OUTCOMES, "threshold", "name"} or fold(table.key) in OUTCOMES:
        return False
    return not table.choice and not any(fold(name) in BUILT_IN_FIELDS for name in table.computed)


def _costs(keys: Mapping, scope: Scope) -> tuple[dict[str, Number], bool]:
    """The costs, and whether a fault in them was reported. The rows get checked either way."""
    if "costs" not in keys:
        return {}, False
    given, costs = keys["costs"].mapping("{fp: 4, fn: 1}"), {}
    if not given.allow(COSTS, scope.report):
        return {}, True
    wanted = [outcome for outcome in COSTS if outcome in given or outcome in ("fp", "fn")]
    for outcome in wanted:
        with scope.report.catching(given.span):
            costs[outcome] = scope.number(given[outcome])
    return costs, len(costs) < len(wanted)
