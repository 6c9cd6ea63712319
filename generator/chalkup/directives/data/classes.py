"""Any number of classes: `predictions` or a `matrix`, typed or from a file, and their costs."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from chalkup.data.classes import ZeroDivision, table_of_confusion
from chalkup.data.confusion import Confusion, Pair
from chalkup.data.table import Table
from chalkup.directives.data.counts import checked_count
from chalkup.directives.data.keys import layers_of, origin_of
from chalkup.directives.data.sources import Sources
from chalkup.expressions.scope import Scope
from chalkup.numbers.number import Number, from_decimal
from chalkup.sheets.categories import Labels, categories_in, position_of
from chalkup.sheets.crosstab import Crosstab, read_costs_matrix, read_counts_matrix
from chalkup.sheets.file import DataFile
from chalkup.sheets.predictions import confusion_of, need_same_classes, read_predictions
from chalkup.source.faults import Fault, located, quote, suggest
from chalkup.source.nodes import Mapping, Node, Scalar

EXAMPLE = "{cat: {cat: 5, dog: 1}, dog: {cat: 2, dog: 3}}"


class Typed(NamedTuple):
    """One cell of a matrix in a lesson."""

    actual: Scalar
    predicted: Scalar
    amount: Node


def table_of_classes(keys: Mapping, scope: Scope, sources: Sources) -> Table:
    is_matrix = "matrix" in keys
    if isinstance(node := keys["matrix" if is_matrix else "predictions"], Scalar):
        reader = _file_matrix if is_matrix else read_predictions
        confusion = sources.read(reader, node, keys, scope.report)
    else:
        confusion = _typed_matrix(node, keys, scope) if is_matrix else _typed_pairs(node, keys)
    if not confusion.cases:
        raise Fault("this matrix counts no cases", "", node.span)
    confusion = replace(confusion, metrics=sources.metrics)
    if "costs" in keys:
        confusion = replace(confusion, costs=_costs(confusion, keys, scope, sources))
    rule = _zero_division(keys)
    return table_of_confusion(confusion, rule, origin_of(keys), sources.words)


def _zero_division(keys: Mapping) -> ZeroDivision:
    if "zero-division" not in keys:
        return None
    rule = keys["zero-division"].one_of(("0", "1", "skip"), "what an average can make of 0/0")
    return "skip" if rule == "skip" else Number(int(rule))


def _labels(nodes: list[Scalar]) -> Labels:
    return Labels([node.text for node in nodes], lambda row: nodes[row].span)


def _typed_pairs(node: Node, keys: Mapping) -> Confusion:
    pairs = []
    for case in node.items():
        pair = [case["actual"], case["predicted"]] if isinstance(case, Mapping) else case.items()
        if len(pair) != 2:
            message = "a case is an actual class and a predicted one"
            raise Fault(message, "such as `[cat, dog]`", case.span)
        pairs.append([label.scalar() for label in pair])
    if not pairs:
        raise Fault("there are no predictions", "list some, or name a data file", node.span)
    actual, predicted = (_labels(list(side)) for side in zip(*pairs, strict=True))
    return confusion_of(actual, predicted, keys)


def _typed_cells(node: Node) -> list[Typed]:
    return [
        Typed(actual, predicted, amount)
        for actual, row in node.mapping(EXAMPLE).entries()
        for predicted, amount in row.mapping(f"{actual.text}: {{{actual.text}: 5}}").entries()
    ]


def _typed_matrix(node: Node, keys: Mapping, scope: Scope) -> Confusion:
    cells, rows = _typed_cells(node), _labels(list(node.mapping().keys.values()))
    columns = _labels([cell.predicted for cell in cells])
    names, positions = categories_in([rows, columns], "class", keys, keeps_order=True)
    with_rows = {positions[text] for text in rows.texts}
    counts: Counter[Pair] = Counter()
    for actual, predicted, amount in cells:
        if positions[predicted.text] not in with_rows and "classes" not in keys:
            advice = f"if it has no cases, add the row `{predicted.text}: {{}}`"
            message = f"{quote(predicted.text)} is predicted, but has no row"
            raise Fault(message, suggest(predicted.text, rows.texts, advice), predicted.span)
        with located(amount.span):
            count = checked_count(scope.number(amount), predicted.text)
        counts[positions[actual.text], positions[predicted.text]] += count
    return Confusion(names, counts)


def _file_matrix(file: DataFile) -> Confusion:
    table = read_counts_matrix(file)
    if "classes" not in file.keys:
        need_same_classes(table.actual, table.predicted)
    sides = [table.actual, table.predicted]
    names, positions = categories_in(sides, "class", file.keys, keeps_order=True)
    counts: Counter[Pair] = Counter()
    for entry in table.entries:
        try:
            count = checked_count(from_decimal(entry.amount), entry.predicted)
        except Fault as fault:
            fault.hint = (
                "save the counts themselves, not shares of them" if entry.amount > 0 else ""
            )
            raise fault.at(table.span(entry)) from None
        counts[positions[entry.actual], positions[entry.predicted]] += count
    return Confusion(names, counts)


def _costs(
    confusion: Confusion, keys: Mapping, scope: Scope, sources: Sources
) -> dict[Pair, Number]:
    """Matched by the names of the classes, whatever their order."""

    def positions(labels: Labels) -> dict[str, int]:
        found = {}
        for text in dict.fromkeys(labels.texts):
            if (at := position_of(text, confusion.classes)) is None:
                advice = "if it has no cases, list them all with `classes: […]`"
                hint = suggest(text, confusion.classes, advice)
                raise Fault(f"{quote(text)} is not a class here", hint, labels.place_of(text))
            found[text] = at
        return found

    costs: dict[Pair, Number] = {}
    for node in layers_of(keys["costs"]):
        if isinstance(node, Scalar):
            table = _file_costs(node, keys, scope, sources)
            at = positions(table.actual) | positions(table.predicted)
            cells = [(e.actual, e.predicted, from_decimal(e.amount)) for e in table.entries]
        else:
            if any(isinstance(row, Scalar) and row.text for row in node.mapping().values.values()):
                example = f"{{{confusion.classes[0]}: {{{confusion.classes[-1]}: 5}}}}"
                hint = f"such as `costs: {example}`, with the actual class first"
                raise Fault("with classes, the costs are a matrix", hint, node.span)
            typed = _typed_cells(node)
            at = positions(_labels([*node.mapping().keys.values(), *(c.predicted for c in typed)]))
            cells = [(c.actual.text, c.predicted.text, scope.number(c.amount)) for c in typed]
        costs |= {(at[actual], at[predicted]): cost for actual, predicted, cost in cells}
    return {pair: cost for pair, cost in costs.items() if cost.value}


def _file_costs(name: Scalar, keys: Mapping, scope: Scope, sources: Sources) -> Crosstab:
    """`matrix-rows` is about the counts, so costs that are labelled another way go by their own."""
    spelling = ("encoding", "decimal")
    costs = sources.read(
        read_costs_matrix, name, keys.only((*spelling, "matrix-rows")), scope.report
    )
    if costs.labelled and "matrix-rows" in keys and isinstance(file := keys.get("matrix"), Scalar):
        counts = sources.read(read_counts_matrix, file, keys, scope.report)
        if costs.labelled not in (counts.labelled, counts.rows_are):
            return sources.read(read_costs_matrix, name, keys.only(spelling), scope.report)
    return costs
