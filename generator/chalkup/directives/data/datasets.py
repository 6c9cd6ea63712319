"""A page's named data: which block defines each, and what later blocks add and inherit."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from chalkup.data.table import Kind, Row, Table
from chalkup.directives.data.keys import CLASSIFICATION_KEYS, DATA_KEYS, SOURCES, varied
from chalkup.directives.data.sources import Sources
from chalkup.directives.data.tables import make_table
from chalkup.expressions.scope import Definition, Scope, checked_name
from chalkup.source.faults import Fault, Place, Report, Reported, suggest
from chalkup.source.nodes import Mapping
from chalkup.source.text import Span

NOT_INHERITED = {"highlight", "id", "show", *DATA_KEYS}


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
        """Take in a block. Returns the name of its data, and its keys with those it inherits."""
        name = checked_name(name or f"_{span.start}")
        if known := self._named.get(name):
            known.keys = _with_columns(name, known, keys := read())
        else:
            self._named[name] = dataset = Dataset(span, needs_counts)
            self.scope.define(name, Definition(span, partial(self._table, name)))
            dataset.keys = (keys := read()).only(DATA_KEYS)
        parent = keys["from"].scalar().text if "from" in keys else name
        if earlier := self._looks.get((parent, kind)):
            keys = keys.over(earlier)
        self._looks[name, kind] = keys.only(keys.values.keys() - NOT_INHERITED)
        return name, keys

    def check(self) -> None:
        """A fault shows even in a computed column that nothing draws."""
        for name, dataset in self._named.items():
            with self.scope.report.catching(dataset.span):
                if isinstance(table := self.scope.find(name), Table):
                    for field in (f for f in table.fields if f.kind is Kind.COMPUTED):
                        field.cell(Row(table, 0))

    def _table(self, name: str, scope: Scope) -> Table:
        keys, is_classification = self._keys(name, [])
        if not any(source in keys for source in SOURCES):
            others = (other for other in self._named if other != name and other[0] != "_")
            hint = suggest(name, others, "give it `rows`, `counts`, `scores` or `from`")
            raise Fault("this block has no data, and no earlier block has its name", hint)
        if "from" not in keys:
            return make_table(keys, is_classification, scope, self.sources)
        return self._varied_table(name, keys, is_classification, scope)

    def _varied_table(
        self, name: str, keys: Mapping, is_classification: bool, scope: Scope
    ) -> Table:
        """If the data that it comes `from` is sound, any fault in those keys is this block's."""
        table, own = None, self._named[name].keys or keys
        with scope.reporting_to(Report()) as report, report.catching(keys.span):
            table = make_table(keys, is_classification, scope, self.sources)
        if table is None:
            scope.find(keys["from"].scalar().text)
        inherited = _lines(keys) - _lines(own) if table is None else set()
        for found in report.diagnostics():
            if found.place.path == self.sources.page and found.place.line in inherited:
                message = f"{found.message}, on line {found.place.line}, which this block varies"
                found = replace(found, place=Place.of(keys["from"].span), message=message)
            scope.report.keep(found)
        if table is None:
            raise Reported("this data has a fault")
        return table

    def _keys(self, name: str, path: list[str]) -> tuple[Mapping, bool]:
        """The data's keys, with all that `from` brings, and whether it is a classification."""
        dataset = self._named[name]
        if (keys := dataset.keys) is None:
            raise Reported("this block cannot be read")
        is_classification = dataset.needs_counts or any(key in keys for key in CLASSIFICATION_KEYS)
        if "from" not in keys:
            return keys, is_classification
        parent = keys["from"].one_of(list(self._named), "the name of any block on this page")
        if parent in path:
            circle = " → ".join([*path, parent])
            raise Fault(f"`from` goes round in a circle: {circle}", "", keys["from"].span)
        base, was_classification = self._keys(parent, [*path, parent])
        return varied(base, keys), is_classification or was_classification


def _lines(keys: Mapping) -> set[int]:
    return {scalar.span.line for scalar in keys.scalars()}


def _with_columns(name: str, dataset: Dataset, later: Mapping) -> Mapping | None:
    """A later block may add computed columns to its data, but can change no number in it."""
    if (keys := dataset.keys) is None:
        return None
    taken = {column.text for column, _ in keys.entries_at("compute")}
    changes = [key for key in later.only(DATA_KEYS).keys.values() if key.text != "compute"]
    changes += [column for column, _ in later.entries_at("compute") if column.text in taken]
    if changes:
        defined = f"`{name}` got its data on line {dataset.span.line}"
        hint = f"to vary it, give this block a new name and add `from: {name}`"
        raise Fault(f"{defined}, so `{changes[0].text}` cannot change here", hint, changes[0].span)
    return replace(varied(keys, later.only(["compute"])), span=keys.span)
