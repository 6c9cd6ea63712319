"""The total under a column: that of what its rows show, before their rounding."""

from contextlib import suppress

from chalkup.data.calls import outside_summaries
from chalkup.data.formula import RowFormula
from chalkup.data.table import Field
from chalkup.directives.framing.view import View
from chalkup.expressions.built_in import sum_
from chalkup.expressions.syntax import Tree
from chalkup.expressions.values import Column, Value, comparable, is_known, members, number_in
from chalkup.numbers.digits import written_like
from chalkup.numbers.number import Number
from chalkup.source.faults import Fault, quote
from chalkup.source.text import Excerpt


def total_of(view: View, field: Field) -> Value:
    if (formula := view.formula(field)) and (total := _in_format(view, formula)) is not None:
        return total
    cells = view.data.column(field)
    total, numbers = sum_.apply(cells), [cell for cell in cells.values if isinstance(cell, Number)]
    return written_like(total, numbers) if isinstance(total, Number) else total


def given_total(view: View, typed: Excerpt) -> Value:
    """One that the author spells out, such as `sum(hits) / sum(n)`."""
    if isinstance(total := RowFormula(typed, view.data, view.scope).over(view.data.column), Column):
        raise Fault("this has a value for each row", "sum them up, as in `sum(x)`", typed.span())
    return total


def _in_format(view: View, formula: RowFormula) -> Value | None:
    """None if the rows show only words."""

    def of_sums(tree: Tree) -> Value:
        return formula.of(tree).over(lambda field: sum_.apply(view.data.column(field)))

    exact = _unprinted(formula.typed, view)
    shown = members(formula.of(exact).column())
    amounts = [one for one in shown if number_in(one) is not None or not isinstance(one, str)]
    if shown and not amounts:
        return None
    total, pooled = sum_.apply(Column(amounts)), None
    with suppress(Fault):  # such as where it tests a column of words
        pooled = of_sums(exact)
    if pooled is not None and comparable(pooled) == comparable(total):
        return of_sums(formula.typed)
    printed = total
    if isinstance(total, Number):
        printed = of_sums(_printing(total, formula.typed, view))
    if pooled is not None and is_known(pooled) and _is_ratio(exact, formula):
        both = f"{view.printed(printed)}, or the ratio of the sums, {view.printed(pooled)}"
        name = formula.about.name if formula.about else ""
        hint = f"say which, as in `totals: {{{name}: sum(a) / sum(b)}}` or `sum(a / b)`"
        message = f"the total of {quote(name)} could be the sum of its ratios, {both}"
        raise Fault(message, hint, formula.expression.span())
    return printed


def _prints(tree: Tree, view: View) -> bool:
    called = view.scope.functions.get(tree.symbol) if tree.calls_a_function else None
    return bool(called and tree.arguments and (called.only_prints or called.is_lazy))


def _unprinted(tree: Tree, view: View) -> Tree:
    """Without `dec`, `pct`, `frac` and `work`."""
    if _prints(tree, view):
        return _unprinted(tree.arguments[0], view)
    return tree.with_arguments(_unprinted(argument, view) for argument in tree.arguments)


def _printing(total: Number, tree: Tree, view: View) -> Tree:
    """The total, inside the calls that print a row."""
    if _prints(tree, view):
        inner, *others = tree.arguments
        return tree.with_arguments([_printing(total, inner, view), *others])
    return Tree("constant", tree.start, tree.end, constant=total)


def _is_ratio(tree: Tree, formula: RowFormula) -> bool:
    scope = formula.scope
    quotients = (t for t in outside_summaries(tree, scope) if (t.kind, t.symbol) == ("infix", "/"))
    below = (part for one in quotients for part in outside_summaries(one.operands[1], scope))
    return any(part.kind == "name" and formula.field(part.symbol) for part in below)
