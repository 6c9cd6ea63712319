"""Scored cases with several `models`, or with a `group-column`."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from chalkup.data.calls import is_summary
from chalkup.data.classification import CLASSES
from chalkup.data.classified import FROM_SCORES
from chalkup.data.comparison import Comparison, Member
from chalkup.data.sweep import Sweep
from chalkup.data.table import Table
from chalkup.directives.data.keys import Owned, origin_of
from chalkup.directives.data.scores import check_sizes, table_of_sweep
from chalkup.directives.data.sources import Sources
from chalkup.directives.data.steps import with_computed
from chalkup.expressions.evaluate import parsed
from chalkup.expressions.scope import Scope
from chalkup.expressions.syntax import Tree
from chalkup.numbers.number import Number
from chalkup.sheets.compared import ComparedScores, read_compared
from chalkup.sheets.file import DataFile
from chalkup.source.faults import Fault
from chalkup.source.names import fold
from chalkup.source.nodes import Mapping, Node, Scalar

OF_A_MEMBER = ("name", "model", "group", *CLASSES, *FROM_SCORES)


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
    formulas = keys.entries_at("compute")
    across = _across_members(formulas, scope)
    of_rows = [one for one in formulas if one[0].text not in across]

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
        origin, overall = (origin_of(keys), by_group), pooled if by_group else None
        return Comparison(members, cases.group_heading, origin, overall).table

    @cache
    def pooled() -> Table:
        table = compare(False)
        rest = [one for one in formulas if one[0].text in across]
        return with_computed(table, rest, scope) if table.comparison else table

    return compare(bool(cases.groups))


def _across_members(formulas: list[tuple[Scalar, Node]], scope: Scope) -> set[str]:
    """The columns that need more than one threshold's counts, as `fpr - min(fpr)` does."""
    needs = {}
    for name, formula in formulas:
        tree = parsed(formula.scalar().excerpt)
        is_of_table = isinstance(formula, Owned) and formula.owner in tree.names()
        summaries = (part for part in tree.walk() if is_summary(part, scope))
        is_of_table |= any(_sums_rows(part, formulas, scope) for part in summaries)
        needs[name.text] = {fold(one) for one in tree.names()} | (
            {"name"} if is_of_table else set()
        )
    across: set[str] = set()
    while True:
        wholes = {*OF_A_MEMBER, *map(fold, across)}
        if (found := {name for name, used in needs.items() if used & wholes}) == across:
            return across
        across = found


def _sums_rows(summary: Tree, formulas: list[tuple[Scalar, Node]], scope: Scope) -> bool:
    names = summary.names()
    is_computed = any(name.text in names for name, _ in formulas)
    return not names or is_computed or not all(map(scope.has, names))


def left_to_compute(keys: Mapping, comparison: Comparison) -> Mapping:
    """The keys, without the columns that each member has already."""
    if not keys.entries_at("compute"):
        return keys
    formulas = keys["compute"].mapping()
    rest = formulas.only([name for name in formulas.values if not comparison.members_compute(name)])
    return replace(keys, values=keys.values | {"compute": rest})
