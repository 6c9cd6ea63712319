"""A `where` that names a column in a file of cases picks the cases, before any is counted."""

from itertools import chain

from msgspec.structs import replace

from chalkup.data.selection import taking
from chalkup.directives.data.rows import table_of_columns
from chalkup.directives.data.sources import Sources
from chalkup.directives.data.steps import Test, passing, split
from chalkup.expressions.scope import Scope
from chalkup.expressions.syntax import Tree
from chalkup.sheets.rows import read_rows
from chalkup.source.faults import Fault
from chalkup.source.nodes import Mapping, Scalar

FILES_OF_CASES = ("scores", "predictions")


def picking_cases(
    keys: Mapping, tests: list[list[Test]], scope: Scope, sources: Sources
) -> tuple[Mapping, list[list[Test]], Sources]:
    """The keys and sources with which to read only those cases, and the tests that remain."""
    name = next(iter(keys.only(FILES_OF_CASES).values.values()), None)
    if not isinstance(name, Scalar) or not any(tests):
        return keys, tests, sources
    columns = sources.read(read_rows, name, keys, scope.report)
    cases, lines = table_of_columns(columns, keys, sources), columns.lines

    def is_of_cases(term: Tree) -> bool:
        return any(map(cases.find_field, term.names()))

    first, rest = zip(*(split(stage, is_of_cases) for stage in tests), strict=True)
    for test in chain(*first):
        if not (positions := passing(cases, test, scope)):
            raise Fault("no case passes this test", "", test.typed.span)
        cases, lines = taking(cases, positions), [lines[at] for at in positions]
    if not (left_out := frozenset(columns.lines).difference(lines)):
        return keys, list(rest), sources
    picked = replace(
        keys, values=keys.values | {"cases": test.typed}, keys=keys.keys | {"cases": name}
    )
    return picked, list(rest), replace(sources, cases=name, left_out=left_out)
