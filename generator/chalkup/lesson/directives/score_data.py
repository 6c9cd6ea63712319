"""Scored cases, typed or from a file."""

from chalkup.data.classification import CLASSES, Scored
from chalkup.data.sweep import Sweep
from chalkup.expressions.printing import spell
from chalkup.lesson.directives.context import Context
from chalkup.lesson.scope import Scope
from chalkup.numbers.number import Number
from chalkup.sheets.scores import positives_among, read_scores
from chalkup.source.faults import Fault, located
from chalkup.source.nodes import Mapping, Node, Scalar


def scored_table(keys: Mapping, costs: dict[str, Number], scope: Scope, context: Context) -> Scored:
    node = keys["scores"]
    if isinstance(node, Scalar):
        reading = (keys.get(key) for key in ("scores", "score-column", "label-column", "positive"))
        identity = tuple(part and part.scalar().text for part in reading)
        with located(node.span):
            sweep = context.once(identity, lambda: Sweep(*read_scores(context.file(node, keys))))
    else:
        sweep = _typed_sweep(node, keys, scope)
    for name, size in zip(CLASSES, (sweep.positives, sweep.negatives), strict=True):
        if name in keys and (said := scope.number(keys[name])).value != size:
            raise Fault(
                f"`{name}` is {spell(said)}, but the scores have {size}", "", keys[name].span
            )
    thresholds = scope.numbers(keys["thresholds"]) if "thresholds" in keys else None
    if thresholds == []:
        raise Fault(
            "`thresholds` lists none", "remove it to list every score", keys["thresholds"].span
        )
    distinct = {number.settled: number for number in thresholds or ()}  # a slider may meet another
    return Scored(sweep, list(distinct.values()) or None, costs, context.words)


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
