"""Which parts of an expression take whole columns, and which work on each row alone."""

from collections.abc import Iterator

from chalkup.expressions.own import Body
from chalkup.expressions.syntax import Tree, call_name
from chalkup.expressions.typed import PageNames


def summarised(tree: Tree, names: PageNames) -> list[int]:
    """The positions of the arguments that a call takes as columns."""
    if not tree.calls_a_function or not (function := names.functions.get(tree.symbol)):
        return []
    positions = range(len(tree.arguments))
    if isinstance(body := names.find(call_name(tree.symbol)), Body):
        parts = (part for call in body.tree.walk() for part in _columns_of(call, names))
        summed = set[str]().union(*map(Tree.names, parts))
        return [at for at, name in zip(positions, body.parameters, strict=False) if name in summed]
    return function.columns_among(len(positions))


def _columns_of(tree: Tree, names: PageNames) -> list[Tree]:
    return [tree.arguments[at] for at in summarised(tree, names)]


def counts_rows(tree: Tree, names: PageNames) -> bool:
    is_bare = tree.calls_a_function and tree.symbol == "count" and not tree.arguments
    return is_bare and not names.has(call_name("count"))


def is_summary(tree: Tree, names: PageNames) -> bool:
    return counts_rows(tree, names) or bool(summarised(tree, names))


def outside_summaries(tree: Tree, names: PageNames) -> Iterator[Tree]:
    if not is_summary(tree, names):
        yield tree
        for argument in tree.arguments:
            yield from outside_summaries(argument, names)


def is_filter(tree: Tree) -> bool:
    return tree.kind == "infix" and tree.symbol == "where"


def is_row_wise(tree: Tree, names: PageNames) -> bool:
    """Whether this one step, given columns, gives what it would give in each of their rows."""
    if not tree.calls_a_function:
        return tree.kind in ("constant", "prefix", "infix", "if") and not is_filter(tree)
    function = names.functions.get(tree.symbol)
    if function is None or not function.parameters:
        return False
    return tree.symbol == "known" or all(p.read and not p.is_column for p in function.parameters)
