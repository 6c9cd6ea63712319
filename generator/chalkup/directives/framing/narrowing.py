"""A figure's `only` and `at`, which pick among models or groups and fix their threshold."""

from chalkup.data.comparison import Comparison
from chalkup.data.table import Table
from chalkup.directives.data.placing import placed
from chalkup.expressions.scope import Scope
from chalkup.expressions.typed import is_mere_words
from chalkup.expressions.values import members
from chalkup.source.faults import Fault, located
from chalkup.source.nodes import Mapping


def narrowed(data: Table, keys: Mapping, scope: Scope) -> Table:
    if keys.list_at("only"):
        if not data.comparison:
            hint = "it goes with `models` or `group-column`"
            raise Fault("`only` does not apply to this data", hint, keys.keys["only"].span)
        data = data.comparison.only(_names(data.comparison, keys, scope))
    if data.comparison and keys.list_at("at"):
        data = placed(data.comparison, keys["at"], scope)
        with located(keys["at"].span):
            for member in data.comparison.members if data.comparison else ():
                member.rows()  # each that is drawn needs a threshold
    return data


def names_kept(name: str, keys: Mapping, scope: Scope) -> list[str]:
    data = scope.find(name) if "only" in keys else None
    return (
        _names(data.comparison, keys, scope) if isinstance(data, Table) and data.comparison else []
    )


def _names(comparison: Comparison, keys: Mapping, scope: Scope) -> list[str]:
    names: list[str] = []
    for node in keys.list_at("only"):
        typed = node.scalar()
        with located(node.span):
            is_name = typed.text in comparison.names or is_mere_words(typed.text, scope)
            given = [typed.text] if is_name else members(scope.value(typed))
            names += map(comparison.name_for, given)
    return names
