"""`where`, `group-by`, `compute`, `sort`, `limit` and `choose`, which apply in that order."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from typing import NamedTuple

from chalkup.data.calls import is_summary, outside_summaries
from chalkup.data.comparison import all_at, stepped
from chalkup.data.computed import OwnNames, computed_field
from chalkup.data.formula import RowFormula, two_meanings
from chalkup.data.ordering import grouped, in_order
from chalkup.data.selection import taking
from chalkup.data.table import Field, Kind, Table
from chalkup.directives.data.keys import Owned
from chalkup.directives.data.placing import placed
from chalkup.expressions.evaluate import parsed
from chalkup.expressions.filtering import picked
from chalkup.expressions.function import as_whole
from chalkup.expressions.scope import Scope
from chalkup.expressions.syntax import Tree
from chalkup.expressions.values import Column, as_flag, members
from chalkup.source.faults import Fault, located, quote
from chalkup.source.names import fold, is_name
from chalkup.source.nodes import Mapping, Node, Scalar


class Test(NamedTuple):
    """Some of the parts that `and` joins in one `where`."""

    typed: Scalar
    terms: list[Tree]

    def formula(self, table: Table, scope: Scope) -> RowFormula:
        tree = reduce(lambda a, b: Tree("infix", a.start, b.end, "and", (a, b)), self.terms)
        return _formula(self.typed, table, scope, tree)


def tests_in(keys: Mapping) -> list[Test]:
    typed = (node.scalar() for node in keys.list_at("where"))
    return [Test(one, list(_terms(parsed(one.excerpt)))) for one in typed]


def _terms(tree: Tree) -> Iterator[Tree]:
    if tree.kind == "infix" and tree.symbol == "and":
        for operand in tree.operands:
            yield from _terms(operand)
    else:
        yield tree


def split(tests: list[Test], is_first: Callable[[Tree], bool]) -> tuple[list[Test], list[Test]]:
    first = (Test(typed, [t for t in terms if is_first(t)]) for typed, terms in tests)
    rest = (Test(typed, [t for t in terms if not is_first(t)]) for typed, terms in tests)
    return [test for test in first if test.terms], [test for test in rest if test.terms]


def passing(
    table: Table, test: Test, scope: Scope, among: Sequence[int] | None = None
) -> list[int]:
    with located(test.typed.span):
        column = test.formula(table, scope).column()
        verdicts = members(column if among is None else picked(column, among))
        positions = range(len(table)) if among is None else among
        return [at for at, v in zip(positions, verdicts, strict=True) if as_flag(v)]


def after_steps(table: Table, keys: Mapping, tests: list[Test], scope: Scope) -> Table:
    """In a figure with `at`, models and groups are picked and sorted by the numbers it shows."""
    if not (table.comparison and keys.list_at("at") and (tests or "sort" in keys)):
        return _after_steps(table, keys, tests, scope)
    table = _after_steps(placed(table.comparison, keys["at"], scope), keys, tests, scope)
    return table.comparison.at(all_at(None)) if table.comparison else table


def _taking(table: Table, positions: Sequence[int]) -> Table:
    return stepped(table, partial(taking, positions=positions))


def _after_steps(table: Table, keys: Mapping, tests: list[Test], scope: Scope) -> Table:
    """A test of what the block itself computes waits until that is there."""
    early, late = split(tests, lambda term: _is_of_rows(term, table, keys, scope))
    _refuse_two_meanings(early, keys, scope)
    for test in (part for whole in early for part in _known_first(whole, scope)):
        table = _taking(table, passing(table, test, scope))
    formulas = keys.entries_at("compute")
    if keys.list_at("group-by"):
        table, formulas = _in_groups(table, keys, scope)
    table = with_computed(table, formulas, scope)
    if "choose" in keys:
        if table.classification:
            hint = "the lowest total cost chooses"
            raise Fault("`choose` does not apply to this data", hint, keys.keys["choose"].span)
        table = stepped(table, partial(_choosing, rule=keys["choose"]))
    if not (late or "sort" in keys or "limit" in keys):
        return table
    positions: Sequence[int] = range(len(table))
    for test in late:
        positions = passing(table, test, scope, positions)
    for typed in reversed(_columns_at(keys, "sort", table)):
        positions = _sorted(table, positions, typed, scope)
    return _taking(table, positions[: _limit(keys, scope)])


def next_stage(table: Table, keys: Mapping, tests: list[Test], scope: Scope) -> Table:
    """What an earlier stage computed keeps its values, whichever rows are left."""
    return after_steps(_taking(table, range(len(table))), keys, tests, scope)


def _is_of_rows(term: Tree, table: Table, keys: Mapping, scope: Scope) -> bool:
    def is_given(name: str) -> bool:
        field = table.find_field(name) if is_name(name) else None
        return field is not None and (field.kind is not Kind.BUILT_IN or fold(name) not in computed)

    computed = {fold(name.text) for name, _ in keys.entries_at("compute")}
    if any(fold(name) in computed and not is_given(name) for name in term.names()):
        return False
    names = (part.symbol for part in outside_summaries(term, scope) if part.kind == "name")
    return "group-by" not in keys or any(map(is_given, names))


def _formula(typed: Scalar, table: Table, scope: Scope, part: Tree | None = None) -> RowFormula:
    own_name = typed.owner if isinstance(typed, Owned) else ""
    return RowFormula(typed.excerpt, table, OwnNames(scope, own_name, table), part=part)


def with_computed(table: Table, formulas: list[tuple[Scalar, Node]], scope: Scope) -> Table:
    for name, formula in formulas:
        own = (fold(field.name) for field in table.fields if field.kind is not Kind.BUILT_IN)
        if fold(name.text) in own:
            message = f"there is a column {quote(name.text)} already"
            raise Fault(message, "pick another name", name.span)
        own_name = formula.owner if isinstance(formula, Owned) else ""
        field = computed_field(name.text, formula.scalar().excerpt, scope, own_name)
        table = stepped(table, partial(Table.with_fields, fields=[field]))
    return table


def _in_groups(
    table: Table, keys: Mapping, scope: Scope
) -> tuple[Table, list[tuple[Scalar, Node]]]:
    """The groups, and what is left to compute. A column that they go by is computed first."""
    names = {fold(node.scalar().text): node for node in keys.list_at("group-by")}
    formulas = keys.entries_at("compute")
    table = with_computed(table, [one for one in formulas if fold(one[0].text) in names], scope)
    by: dict[Field, None] = {}
    for typed in _columns_at(keys, "group-by", table):
        with located(typed.span):
            if table.classification and not table.find_field(typed.text):
                hint = "to compare groups of scored cases, write `group-column`"
                raise Fault(f"the rows of this data have no {quote(typed.text)}", hint)
            by[table.field_named(typed.text)] = None
    formulas = [one for one in formulas if fold(one[0].text) not in names]
    with located(keys["group-by"].span):
        return grouped(table, list(by)), formulas


def _refuse_two_meanings(tests: list[Test], keys: Mapping, scope: Scope) -> None:
    """Beside `x: sum(x)`, the test `x > 6` could pick rows or groups. `known(x)` is of rows."""
    by = {fold(node.scalar().text) for node in keys.list_at("group-by")}
    computed = {fold(name.text) for name, _ in keys.entries_at("compute")} - by
    for typed, terms in tests if by else ():
        for term in (term for term in terms if not _asks_known(term)):
            for part in outside_summaries(term, scope):
                if part.kind == "name" and fold(part.symbol) in computed:
                    raise two_meanings(part).at(typed.excerpt.span(*part.place))


def _asks_known(term: Tree) -> bool:
    return term.calls_a_function and term.symbol == "known"


def _known_first(test: Test, scope: Scope) -> list[Test]:
    """In `known(x) and x > mean(x)`, the mean is of the rows that have an `x`."""
    summaries = (part for term in test.terms for part in term.walk() if is_summary(part, scope))
    summed = set[str]().union(*map(Tree.names, summaries))
    first, rest = split([test], lambda term: _asks_known(term) and bool(term.names() & summed))
    return first + rest


def _columns_at(keys: Mapping, key: str, table: Table) -> list[Scalar]:
    for typed in (nodes := [node.scalar() for node in keys.list_at(key)]):
        if "," in typed.text and "(" not in typed.text and not table.find_field(typed.text):
            raise Fault("several columns go in brackets", f"write `[{typed.text}]`", typed.span)
    return nodes


def _sorted(table: Table, positions: Sequence[int], typed: Scalar, scope: Scope) -> list[int]:
    """By a column or an expression. A minus before either puts the highest first."""
    with located(typed.span):
        name = typed.text.lstrip("-−").strip()
        is_heading = any(field.name.casefold() == name.casefold() for field in table.fields)
        if is_heading or is_name(name):
            column, falling = table.attempt(table.field_named(name)), name != typed.text
        else:
            column, falling = _sort_values(table, typed, scope), False
        return in_order(positions, members(picked(column, positions)), falling)


def _sort_values(table: Table, typed: Scalar, scope: Scope) -> Column:
    if (last := typed.text.rpartition(" ")[2].lower()) in (
        "asc",
        "desc",
        "ascending",
        "descending",
    ):
        raise Fault(
            f"`sort` takes no {quote(last)}", "a minus puts the highest first: `sort: -mass`"
        )
    formula = _formula(typed, table, scope)
    if not formula.typed.reads():
        raise Fault("this is the same in every row", "name a column")
    return formula.column()


def _limit(keys: Mapping, scope: Scope) -> int | None:
    if "limit" not in keys:
        return None
    with located(keys["limit"].span):
        if (most := as_whole(scope.number(keys["limit"]))) < 0:
            raise Fault("`limit` cannot be negative", "for the last rows, `sort` the other way")
        return most


def _choosing(table: Table, rule: Node) -> Table:
    direction, _, name = rule.scalar().text.partition(" ")
    with located(rule.span):
        if direction not in ("min", "max") or not name:
            raise Fault("`choose` takes `min` or `max` and a column", "such as `min amount`")
        return table.choosing(table.field_named(name.strip()), highest=direction == "max")
