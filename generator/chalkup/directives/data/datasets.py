"""A page's named data: which block defines each, and what later blocks add and inherit."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from chalkup.data.comparison import NoThreshold
from chalkup.data.table import Kind, Row, Table
from chalkup.directives.data.keys import (
    CLASSIFICATION_KEYS,
    DATA_KEYS,
    SOURCES,
    STEP_KEYS,
    continued,
    has_steps,
    varied,
    with_owner,
)
from chalkup.directives.data.looks import look_of, picks_rows, with_look
from chalkup.directives.data.sources import Sources
from chalkup.directives.data.steps import next_stage, tests_in
from chalkup.directives.data.tables import make_table
from chalkup.expressions.scope import Definition, Scope, checked_name
from chalkup.expressions.values import Missing
from chalkup.source.faults import Fault, Place, Report, Reported, line_of, suggest
from chalkup.source.nodes import Mapping, Scalar
from chalkup.source.text import Excerpt, Span


class Dataset(Struct):
    span: Span
    needs_counts: bool
    keys: Mapping | None = None  # None if its block could not be read


class Datasets:
    def __init__(self, scope: Scope, sources: Sources) -> None:
        self.scope, self.sources = scope, sources
        self._named: dict[str, Dataset] = {}
        self._looks: dict[tuple[str, str], Mapping] = {}  # the last keys for a name and a kind

    def enter(
        self, kind: str, name: str, span: Span, read: Callable[[], Mapping], needs_counts: bool
    ) -> tuple[str, Mapping]:
        """Take in a figure. Returns the name of its data, and its keys with those it inherits."""
        unnamed = f"_{span.start}"
        data_name = self.define(name := name or unnamed, span, read, needs_counts, unnamed)
        keys = read()
        parent = keys["from"].scalar().text if "from" in keys else name
        keys = with_look(keys, self._looks.get((parent, kind)), kind)
        if has_steps(keys) and (own := (dataset := self._named[data_name]).keys):
            dataset.keys = replace(keys.only(["at"]).over(own), span=own.span)  # for its steps
        if data_name == name or not picks_rows(keys):
            self._looks[name, kind] = look_of(keys)
        return data_name, keys

    def define(
        self,
        name: str,
        span: Span,
        read: Callable[[], Mapping],
        needs_counts: bool = False,
        view: str = "",
    ) -> str:
        """A later block that filters, groups or sorts does so for itself, as the data `view`."""
        if not (known := self._named.get(checked_name(name))):
            dataset = Dataset(span, needs_counts)
            self.scope.define(name, Definition(span, partial(self._table, name)))
            self._named[name] = dataset
            dataset.keys = with_owner(read().only(DATA_KEYS), name)
            return name
        if not (view and has_steps(keys := read())):
            known.keys = _with_columns(name, known, with_owner(read(), name))
            return name
        _refuse_changes(name, known, keys, (*STEP_KEYS, "compute", "choose"))
        parent = Scalar(span, Excerpt(name, span.source, [0], [span.start]))
        source = Mapping(span, {"from": parent}, {"from": parent})
        return self.define(view, span, lambda: keys.over(source), needs_counts)

    def check(self) -> None:
        """A fault shows even in a computed column that nothing draws. A filter may yet pass over
        a row that has a missing value, so that is no fault until the row is needed."""
        for name, dataset in self._named.items():
            with self.scope.report.catching(dataset.span):
                if isinstance(table := self.scope.find(name), Table) and len(table):
                    if table.comparison and table.comparison.first.has_ties:
                        continue  # a summary of tied rows is no fault if only `at` needs it
                    for field in (f for f in table.fields if f.kind is Kind.COMPUTED):
                        with suppress(Missing, NoThreshold):
                            field.cell(Row(table, 0))

    def _table(self, name: str, scope: Scope) -> Table:
        stages, is_classification = self._stages(name, [])
        if not any(source in stages[0] for source in SOURCES):
            others = (other for other in self._named if other != name and other[0] != "_")
            hint = suggest(name, others, "give it `rows`, `counts`, `scores` or `from`")
            raise Fault("this block has no data, and no earlier block has its name", hint)
        make = partial(make_table, stages, is_classification, scope, self.sources)
        own = self._named[name].keys
        if not own or "from" not in own:
            return make()
        parent = own["from"].scalar().text
        base, was_classification = self._stages(parent, [])
        if stages[:-1] == base and not (is_classification or was_classification):
            if not isinstance(table := scope.find(parent), Table):
                raise Reported("this name is taken by `let`")
            return next_stage(table, stages[-1], tests_in(stages[-1]), scope)
        return _varied_table(make, own, stages, scope)

    def _stages(self, name: str, path: list[str]) -> tuple[list[Mapping], bool]:
        """The data's keys, with all that `from` brings, and whether it is a classification."""
        dataset = self._named[name]
        if (keys := dataset.keys) is None:
            raise Reported("this block cannot be read")
        is_classification = dataset.needs_counts or any(key in keys for key in CLASSIFICATION_KEYS)
        if "from" not in keys:
            return [keys], is_classification
        parent = keys["from"].one_of(list(self._named), "the name of any block on this page")
        if parent in path:
            circle = " → ".join([*path, parent])
            raise Fault(f"`from` goes round in a circle: {circle}", "", keys["from"].span)
        base, was_classification = self._stages(parent, [*path, parent])
        return continued(base, keys, self.scope), is_classification or was_classification


def _varied_table(
    make: Callable[[], Table], own: Mapping, stages: list[Mapping], scope: Scope
) -> Table:
    """If the data that it comes `from` is sound, any fault in those keys is this block's."""
    table, parent = None, own["from"].scalar()
    with scope.reporting_to(Report()) as report, report.catching(own.span):
        table = make()
    if table is None:
        scope.find(parent.text)
    inherited = _lines(*stages) - _lines(own) if table is None else set()
    for found in report.diagnostics():
        if (found.place.path, found.place.line) in inherited:
            line = line_of(found.place.path, found.place.line, seen_from=own.span)
            message = f"{found.message}, on {line}, which this block varies"
            found = replace(found, place=Place.of(parent.span), message=message)
        scope.report.keep(found)
    if table is None:
        raise Reported("this data has a fault")
    return table


def _lines(*keys: Mapping) -> set[tuple[str, int]]:
    return {(one.span.source.path, one.span.line) for each in keys for one in each.scalars()}


def _with_columns(name: str, dataset: Dataset, later: Mapping) -> Mapping | None:
    """A later block may add computed columns to its data, but can change no number in it."""
    if (keys := dataset.keys) is None:
        return None
    _refuse_changes(name, dataset, later, ("compute",))
    return replace(varied(keys, later.only(["compute"])), span=keys.span)


def _refuse_changes(name: str, dataset: Dataset, later: Mapping, allowed: Collection[str]) -> None:
    changes = [key for key in later.only(DATA_KEYS).keys.values() if key.text not in allowed]
    if dataset.keys and "group-by" not in later:
        taken = {column.text for column, _ in dataset.keys.entries_at("compute")}
        changes += [column for column, _ in later.entries_at("compute") if column.text in taken]
    for key in changes:
        line = line_of(dataset.span.source.path, dataset.span.line, seen_from=key.span)
        hint = f"to vary it, give this block a new name and add `from: {name}`"
        message = f"`{name}` got its data on {line}, so `{key.text}` cannot change here"
        raise Fault(message, hint, key.span)
