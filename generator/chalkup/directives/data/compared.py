"""Scored cases with several `models`, or with a `group-column`."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from chalkup.data.classification import CLASSES
from chalkup.data.classified import FROM_SCORES
from chalkup.data.comparison import Comparison, Member
from chalkup.data.computed import computed_field
from chalkup.data.sweep import Sweep
from chalkup.data.table import Table
from chalkup.directives.data.keys import origin_of
from chalkup.directives.data.scores import check_sizes, table_of_sweep
from chalkup.directives.data.sources import Sources
from chalkup.directives.data.steps import with_computed
from chalkup.expressions.evaluate import parsed
from chalkup.expressions.scope import Scope
from chalkup.numbers.number import Number
from chalkup.sheets.compared import ComparedScores, read_compared
from chalkup.sheets.file import DataFile
from chalkup.source.faults import Fault
from chalkup.source.nodes import Mapping


class Sweeps(NamedTuple):
    """For a model and a group. The group None is all of them."""

    cases: ComparedScores
    of: Callable[[str | None, str | None], Sweep]


def _file_sweeps(file: DataFile) -> Sweeps:
    cases = read_compared(file)

    @cache
    def sweep(model: str | None, group: str | None) -> Sweep:
        scores, groups = cases.scores[model], cases.groups
        if not groups:
            return Sweep(scores, cases.labels)
        rows = groups[group] if group is not None else [r for g in groups.values() for r in g]
        return Sweep([scores[row] for row in rows], [cases.labels[row] for row in rows])

    return Sweeps(cases, sweep)


def table_of_comparison(
    keys: Mapping, costs: dict[str, Number], scope: Scope, sources: Sources
) -> Table:
    if "groups" in keys and "group-column" not in keys:
        raise Fault("`groups` needs a `group-column`", "add one", keys.keys["groups"].span)
    cases, sweep_of = sources.read(_file_sweeps, keys["scores"].scalar(), keys, scope.report)
    if any(name in keys for name in CLASSES):
        check_sizes(sweep_of(next(iter(cases.scores)), None), keys, scope)
    of_rows, computed = [], []
    for name, formula in keys.entries_at("compute"):
        expression = formula.scalar().excerpt
        if parsed(expression).names().isdisjoint((*CLASSES, *FROM_SCORES)):
            of_rows.append((name, formula))
        else:  # such as `2 * auc - 1`, which has one value for a model
            computed.append(computed_field(name.text, expression, scope))

    def member(model: str | None, group: str | None) -> Member:
        origin = origin_of(keys), model, group
        table = table_of_sweep(sweep_of(model, group), keys, costs, origin, scope, sources)
        return Member(model, group, with_computed(table, of_rows, scope))

    @cache
    def compare(by_group: bool) -> Table:
        groups = list(cases.groups) if by_group else [None]
        members = [member(model, group) for model in cases.scores for group in groups]
        if not members[0].names:
            return members[0].data
        origin, overall = (origin_of(keys), by_group), partial(compare, False) if by_group else None
        return Comparison(members, cases.group_heading, origin, overall, computed).table

    return compare(bool(cases.groups))
