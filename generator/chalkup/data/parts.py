"""The parts of a row's formula that are not worked out anew for each row."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, Protocol

from chalkup.data.calls import is_filter, is_summary, outside_summaries, summarised
from chalkup.data.lookup import NeedsAPass, with_lookups
from chalkup.data.selection import taking
from chalkup.data.table import Field, Row
from chalkup.expressions.evaluate import value_in
from chalkup.expressions.filtering import picked
from chalkup.expressions.syntax import Tree
from chalkup.expressions.values import Column, Value
from chalkup.numbers.number import Number
from chalkup.source.faults import Fault

if TYPE_CHECKING:
    from chalkup.data.formula import RowFormula, RowNames


class Part(Protocol):
    def value(self, names: RowNames) -> Value: ...

    def is_row_wise(self, names: RowNames) -> bool:
        """Whether its one value serves all the rows at once."""


class Kept(dict[Hashable, Value | Fault]):
    """Results by what they depend on. A fault is kept too, since it may be slow to find."""

    def result(self, key: Hashable, work: Callable[[], Value]) -> Value:
        if key not in self:
            try:
                self[key] = work()
            except Fault as fault:
                self[key] = fault
        if isinstance(result := self[key], Fault):
            raise result.with_traceback(None)
        return result


class Constant:
    def __init__(self, tree: Tree) -> None:
        self.tree, self._kept = tree, Kept()

    def value(self, names: RowNames) -> Value:
        return self._kept.result((), partial(value_in, self.tree, names))

    def is_row_wise(self, names: RowNames) -> bool:
        return not isinstance(self.value(names), Column)


class Summary:
    """A call that takes columns. Where it is given one row's value, it takes every row's.

    So `mean(x)` is the mean of the group or of the column, while `count(d.x > x)`, which has a
    column as it stands, is worked out once for each `x`.
    """

    def __init__(self, formula: RowFormula, tree: Tree, is_indexed: bool) -> None:
        self.formula, self.tree, self.is_indexed = formula, tree, is_indexed
        self._call: Tree | None = None
        self._follows: list[str] = []  # the row's own names on which it still depends
        self._kept = Kept()

    def value(self, names: RowNames) -> Value:
        table, row = self.formula.table, names.row
        if not self.tree.arguments:
            return Number(len(table.groups.members[row.listed] if table.groups and row else table))
        call = self._prepared(names)
        key = row if self._is_by_group else tuple(map(names.find, self._follows))
        value = self._kept.result(key, partial(self._worked_out, call, names))
        if isinstance(value, Column) and row and row.is_listed and self._has_own_rows(value):
            return value.at(row.listed)  # such as cumsum(x)
        return value

    def is_row_wise(self, names: RowNames) -> bool:
        self._prepared(names)
        if self._is_by_group or self._follows:
            return False
        with suppress(Fault):  # which is then raised once, and not in each row
            value = self.value(names)
            return not isinstance(value, Column) or self._has_own_rows(value)
        return True

    def _worked_out(self, call: Tree, names: RowNames) -> Value:
        if self._follows:
            with suppress(NeedsAPass):
                return value_in(self._indexed, names)
        return value_in(call, names)

    @cached_property
    def _indexed(self) -> Tree:
        assert self._call
        fixed = {name for name, part in self.formula.parts.items() if isinstance(part, Constant)}
        return with_lookups(self._call, self.formula, fixed)

    @cached_property
    def _is_by_group(self) -> bool:
        return bool(self.formula.grouped) and self.formula.varies(self.tree)

    def _has_own_rows(self, column: Column) -> bool:
        origin = self.formula.table.origin
        return not self.is_indexed and column.rows is not None and column.rows.origin == origin

    def _prepared(self, names: RowNames) -> Tree:
        if self._call is None:
            columns, arguments = summarised(self.tree, self.formula.scope), []
            for at, argument in enumerate(self.tree.arguments):
                if not self.formula.varies(argument):
                    arguments.append(argument)
                elif at in columns and not self._is_column(argument, names.row):
                    arguments.append(self._as_column(argument))
                else:
                    self._follows += filter(self.formula.field, argument.names())
                    arguments.append(self.formula.lifted(argument))
            self._call = self.tree.with_arguments(arguments)
        return self._call

    def _filters(self, tree: Tree) -> bool:
        return any(map(is_filter, outside_summaries(tree, self.formula.scope)))

    def _is_column(self, tree: Tree, row: Row | None) -> bool:
        """Whether it gives a column even in one row. Any row that has no fault can tell."""
        if self._filters(tree):
            return any(self._is_column(part, row) for part in tree.arguments)
        formula = self.formula
        if formula.grouped and formula.grouped.varies(tree):
            formula, row = formula.grouped, None
        leaves = (t for t in outside_summaries(tree, formula.scope) if t.kind in ("name", "list"))
        if all(leaf.kind == "name" and formula.field(leaf.symbol) for leaf in leaves):
            return False
        trial = formula.of(tree)
        for one in [row] if row else formula.table.rows():
            with suppress(Fault):
                return isinstance(trial.over(partial(_cell, one), one), Column)
        return bool(row) and self._is_column(tree, None)

    def _as_column(self, tree: Tree) -> Tree:
        if not self.formula.varies(tree):
            return tree
        if self._filters(tree):
            return tree.with_arguments(map(self._as_column, tree.arguments))
        grouped = self.formula.grouped
        is_of_members = grouped and any(map(grouped.varies, self.tree.arguments))
        part = (
            _InGroup(grouped.of(tree))
            if grouped and is_of_members
            else _InAll(self.formula.of(tree))
        )
        return self.formula.stand_in(tree, part)


def _cell(row: Row, field: Field) -> Value:
    return field.cell(row)


class _InAll:
    """A formula's values in all the rows."""

    def __init__(self, formula: RowFormula) -> None:
        self.formula, self._kept = formula, Kept()

    def value(self, names: RowNames) -> Value:
        return self._kept.result((), self.formula.column)

    def is_row_wise(self, names: RowNames) -> bool:
        return False


class _InGroup(_InAll):
    """A formula's values in the rows of one group. Its own summaries are of that group too."""

    def value(self, names: RowNames) -> Value:
        formula, groups = self.formula, names.formula.table.groups
        assert groups
        positions = groups.members[names.row.listed] if names.row else range(len(groups.rows))
        if self._needs_group(names):
            return formula.over_rows(formula.typed, taking(groups.rows, positions), names).column()
        whole = super().value(names)
        assert isinstance(whole, Column)
        return picked(whole, positions)

    def _needs_group(self, names: RowNames) -> bool:
        tree, formula = self.formula.typed, self.formula
        return any(is_summary(part, formula.scope) for part in tree.walk()) or any(
            names.formula.field(name) and not formula.field(name) for name in tree.names()
        )
