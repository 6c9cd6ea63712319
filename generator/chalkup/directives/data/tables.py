"""From a block's data keys to its table."""

from chalkup.data.classification import CLASSES
from chalkup.data.metrics import OUTCOMES
from chalkup.data.table import Table
from chalkup.directives.data.cases import picking_cases
from chalkup.directives.data.classes import table_of_classes
from chalkup.directives.data.compared import left_to_compute, table_of_comparison
from chalkup.directives.data.counts import table_of_counts
from chalkup.directives.data.keys import (
    CLASS_KEYS,
    CLASS_SOURCES,
    COMPARING_KEYS,
    SCORE_KEYS,
    SOURCES,
    layers_of,
)
from chalkup.directives.data.rows import table_of_rows
from chalkup.directives.data.scores import table_of_scores
from chalkup.directives.data.sources import Sources
from chalkup.directives.data.steps import after_steps, next_stage, tests_in
from chalkup.expressions.scope import Scope
from chalkup.numbers.number import Number
from chalkup.sheets.file import FILE_KEYS
from chalkup.source.faults import Fault, Reported
from chalkup.source.names import fold
from chalkup.source.nodes import Mapping, Scalar

COLUMN_KEYS = (
    "score-column",
    "label-column",
    "actual-column",
    "predicted-column",
    *COMPARING_KEYS,
)
COSTS = ("fp", "fn", "tp", "tn")


def make_table(
    stages: list[Mapping], is_classification: bool, scope: Scope, sources: Sources
) -> Table:
    keys, tests, sources = picking_cases(stages[0], list(map(tests_in, stages)), scope, sources)
    table = _as_given(keys, is_classification, scope, sources)
    if table.comparison:
        keys = left_to_compute(keys, table.comparison)
    table = after_steps(table, keys, tests[0], scope)
    for keys, own_tests in zip(stages[1:], tests[1:], strict=True):
        table = next_stage(table, keys, own_tests, scope)
    return table


def _as_given(keys: Mapping, is_classification: bool, scope: Scope, sources: Sources) -> Table:
    source, *others = (key for key in SOURCES if key in keys)
    if others:
        message = f"`{source}` and `{others[0]}` both give the data"
        raise Fault(message, "keep one", keys.keys[others[0]].span)
    if not isinstance(keys[source], Scalar):
        _refuse(keys, (*FILE_KEYS, *COLUMN_KEYS), "it goes with a data file")
    if source in CLASS_SOURCES:
        _refuse(keys, (*SCORE_KEYS, *CLASSES), "it goes with `scores`")
        matrices = [keys.get("matrix"), *(layers_of(keys["costs"]) if "costs" in keys else ())]
        if not any(isinstance(one, Scalar) for one in matrices):
            _refuse(keys, ("matrix-rows",), "it goes with `matrix` or `costs` in a data file")
        return table_of_classes(keys, scope, sources)
    _refuse(keys, CLASS_KEYS, "it goes with `predictions` or `matrix`")
    if not is_classification:
        table = table_of_rows(keys, scope, sources)
        if "choose" in keys or not _is_plain_counts(table):
            return table
    _refuse(keys, () if source == "scores" else SCORE_KEYS, "it goes with `scores`")
    costs, has_fault = _costs(keys, scope)
    make = table_of_scores if source == "scores" else table_of_counts
    make = table_of_comparison if keys.only(COMPARING_KEYS).values else make
    table = make(keys, costs, scope, sources)
    if has_fault:
        raise Reported("these costs have a fault")
    return table


def _refuse(keys: Mapping, unused: tuple[str, ...], hint: str) -> None:
    for key in keys.only(unused).keys.values():
        raise Fault(f"`{key.text}` does not apply to this data", hint, key.span)


def _is_plain_counts(table: Table) -> bool:
    """Whether a `table` or a `chart` was given nothing but the rows that a cost table takes."""
    names = {fold(field.name) for field in table.fields}
    is_counts = {"fp", "fn"} < names <= {*OUTCOMES, "threshold", "name"}
    return is_counts and fold(table.key.name) not in OUTCOMES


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
