"""Scored cases, typed or from a file."""

from collections.abc import Hashable

from chalkup.data.classification import CLASSES
from chalkup.data.classified import scored_table
from chalkup.data.sweep import Sweep
from chalkup.data.table import Table
from chalkup.directives.data.keys import origin_of
from chalkup.directives.data.sources import Sources
from chalkup.expressions.printing import spell
from chalkup.expressions.scope import Scope
from chalkup.numbers.number import Number
from chalkup.sheets.file import DataFile
from chalkup.sheets.scores import positives_among, read_scores
from chalkup.source.faults import Fault
from chalkup.source.nodes import Mapping, Node, Scalar


def table_of_scores(
    keys: Mapping, costs: dict[str, Number], scope: Scope, sources: Sources
) -> Table:
    if isinstance(node := keys["scores"], Scalar):
        sweep = sources.read(_file_sweep, node, keys, scope.report)
    else:
        sweep = _typed_sweep(node, keys, scope)
    check_sizes(sweep, keys, scope)
    return table_of_sweep(sweep, keys, costs, origin_of(keys), scope, sources)


def check_sizes(sweep: Sweep, keys: Mapping, scope: Scope) -> None:
    for name, size in zip(CLASSES, (sweep.positives, sweep.negatives), strict=True):
        if name in keys and (said := scope.number(keys[name])).value != size:
            raise Fault(
                f"`{name}` is {spell(said)}, but the scores have {size}", "", keys[name].span
            )


def table_of_sweep(
    sweep: Sweep,
    keys: Mapping,
    costs: dict[str, Number],
    origin: Hashable,
    scope: Scope,
    sources: Sources,
) -> Table:
    thresholds = scope.numbers(keys["thresholds"]) if "thresholds" in keys else None
    if thresholds == []:
        raise Fault(
            "`thresholds` lists none", "remove it to list every score", keys["thresholds"].span
        )
    distinct = {number.settled: number for number in thresholds or ()}  # a slider may meet another
    listed = list(distinct.values())
    return scored_table(sweep, listed, costs, sources.metrics, origin, sources.words)


def _file_sweep(file: DataFile) -> Sweep:
    return Sweep(*read_scores(file))


def _typed_sweep(node: Node, keys: Mapping, scope: Scope) -> Sweep:
    pairs = []
    for case in node.items():
        pair = [case["score"], case["label"]] if isinstance(case, Mapping) else case.items()
        if len(pair) != 2:
            raise Fault("a case is a score and a label", "such as `[0.8, 1]`", case.span)
        pairs.append((scope.number(pair[0]), pair[1].scalar()))
    if not pairs:
        raise Fault("there are no scores", "list some, or name a data file", node.span)
    scores = [score for score, _ in pairs]
    labels = positives_among(
        [label.text for _, label in pairs], keys, lambda row: pairs[row][1].span
    )
    return Sweep([score.value for score in scores], labels, scores)
