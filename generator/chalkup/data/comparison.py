"""Several models, or several groups of cases, each with scored data of its own."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from msgspec.structs import replace as changed

from chalkup.data.classification import CLASSES, Classification
from chalkup.data.classified import FROM_SCORES
from chalkup.data.selection import among
from chalkup.data.table import Field, Kind, Row, Table, position_among
from chalkup.expressions.printing import to_text
from chalkup.expressions.values import Value, as_number, tie
from chalkup.numbers.number import Number
from chalkup.source.faults import Fault, quote, suggest

MOST_NAMED = 6


class NoThreshold(Fault):
    """A number was asked for that an `at` may yet give."""


class Member(NamedTuple):
    """One model, one group, or one model on one group."""

    model: str | None
    group: str | None
    data: Table
    threshold: Number | None = None  # at which it is compared, if not at its cheapest
    is_passed_over: bool = False  # by an `at` that gives the others a threshold each

    @property
    def names(self) -> list[str]:
        return [name for name in (self.model, self.group) if name is not None]

    @property
    def name(self) -> str:
        return ", ".join(self.names)

    @property
    def facts(self) -> Classification:
        assert self.data.classification
        return self.data.classification

    @property
    def has_threshold(self) -> bool:
        return bool(self.threshold or self.facts.costs or len(self.data) == 1)

    def rows(self) -> Sequence[Row]:
        """Where it is compared. Several thresholds may be cheapest."""
        if self.threshold:
            return [self.data.row(self.threshold)]
        if self.is_passed_over:
            raise Fault(f"`at` gives {quote(self.name)} no threshold", "give each exactly one")
        if not self.has_threshold:
            hint = (
                "write `.at(0.5)` after the data's name, or in a figure `at: 0.5`; "
                f"or pick one, with `[{self.names[0]!r}]` or `only: {self.names[0]}`"
            )
            raise NoThreshold("to compare these needs a threshold, or `costs` to choose one", hint)
        return self.data.chosen() if self.facts.costs else [Row(self.data, 0)]


Placing = Callable[[Member], Member]  # gives each its threshold


def all_at(threshold: Number | None) -> Placing:
    return lambda member: member._replace(threshold=threshold, is_passed_over=False)


class History(NamedTuple):
    """How steps made a `table` from the comparison that was read, which is the `first`."""

    first: "Comparison"
    table: Table
    again: Callable[[Placing], Table]


@dataclass(frozen=True, eq=False)
class Comparison:
    """`overall` gives the data with its groups pooled. `computed` are columns of the author's."""

    members: Sequence[Member]
    group_heading: str
    origin: Hashable
    overall: Callable[[], Table] | None = None
    computed: Sequence[Field] = ()
    history: History | None = None

    @property
    def first(self) -> "Comparison":
        return self.history.first if self.history else self

    @property
    def _latest(self) -> Table:
        return self.history.table if self.history else self.table

    @cached_property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for member in self.members for name in member.names))

    @property
    def has_groups(self) -> bool:
        return self.members[0].group is not None

    @property
    def has_ties(self) -> bool:
        return any(member.has_threshold and len(member.rows()) > 1 for member in self.members)

    def name_for(self, key: Value) -> str:
        """The model or group that a key stands for, or one model on one group."""
        if isinstance(key, Row) and key.table.comparison:
            key = key.key
        for member in self.members:
            if member.data is key:
                return member.name
        names = [*self.names, *(member.name for member in self.members)]
        if (at := position_among(names, key)) is not None:
            return names[at]
        if isinstance(key, str):
            raise Fault(f"no model or group is named {quote(key)}", suggest(key, self.names))
        shown = (
            to_text(key, self.members[0].data.words.as_typed) if isinstance(key, Number) else "0.5"
        )
        ways = f"`[{self.names[0]!r}][{shown}]`, `.at({shown})` or `at: {shown}`"
        hint = f"for a threshold, write {ways}"
        raise Fault(f"a name goes here: this data compares {self.listed()}", hint)

    def positions(self, key: Value) -> list[int]:
        name = self.name_for(key)
        return [at for at, one in enumerate(self.members) if name in (one.name, *one.names)]

    def listed(self) -> str:
        return self.members[0].data.words.as_typed.series(list(map(quote, self.names)), MOST_NAMED)

    def only(self, keys: Sequence[Value]) -> Table:
        """The members that have one of the models named, if any is, and one of the groups."""
        names = list(map(self.name_for, keys))
        models = {one.model for one in self.members if one.model in names}
        groups = {one.group for one in self.members if one.group in names}
        positions = [
            at
            for at, one in enumerate(self.members)
            if one.name in names
            or (
                (models or groups)
                and (not models or one.model in models)
                and (not groups or one.group in groups)
            )
        ]
        kept = [self.members[at] for at in positions]
        if len(kept) == 1:
            return kept[0].data
        # A name that all of them share no longer tells them apart.
        if len(models) == 1 and all(one.model in models for one in kept):
            kept = [one._replace(model=None) for one in kept]
        elif len(groups) == 1 and all(one.group in groups for one in kept):
            kept = [one._replace(group=None) for one in kept]
        overall = None
        if (pooled := self.overall) and models and len(models) == len(names):
            overall = partial(_only_models, pooled, names)
        computed = [
            among(self._latest, positions, field)
            for field in self._latest.fields
            if field.kind is Kind.COMPUTED and not self.members_compute(field.name)
        ]
        origin = self.origin, *names
        table = Comparison(kept, self.group_heading, origin, overall, computed).table
        return self.leading_to(table, lambda moved: _only(moved, names))

    def members_compute(self, name: str) -> bool:
        """Whether each member has this column of the author's, at all its thresholds."""
        return any(f.name == name and f.kind is Kind.COMPUTED for f in self.members[0].data.fields)

    def pick(self, key: Value) -> Table | Row:
        """`d['Forest']` is that model's data, and `d.at(0.5)['Forest']` one row."""
        first, *others = self.positions(key)
        is_row = self.members[first].threshold and not others
        return Row(self._latest, first) if is_row else self.only([key])

    def at(self, placing: Placing) -> Table:
        """The same rows in the same order, with every column worked out at other thresholds."""
        if self.history:
            return self.history.again(placing)
        return replace(self, members=list(map(placing, self.members))).table

    def leading_to(self, table: Table, step: Callable[[Table], Table]) -> Table:
        """`table` was made from this by a step, which `at` is to take again."""

        def again(placing: Placing) -> Table:
            return step(self.at(placing))

        history = History(self.first, table, again)
        comparison = table.comparison and replace(table.comparison, history=history)
        return replace(table, comparison=comparison, calls={"at": partial(_at_one, again)})

    @cached_property
    def table(self) -> Table:
        """A row for each member."""
        first, words = self.members[0], self.members[0].data.words
        wholes: dict[str, Callable[[], Value]] = {"costs": first.data.wholes["costs"]}
        if not self.has_groups:
            wholes |= {name: first.data.wholes[name] for name in CLASSES}
        if self.overall:
            wholes["overall"] = self.overall
        table = Table(
            (*self._labels(), *self._summaries(), *self._at_thresholds(), *self.computed),
            len(self.members),
            self.origin,
            words,
            wholes=wholes,
            calls={"at": partial(_at_one, self.at)},
            comparison=self,
            usual=self._usual(),
        )
        if self.has_groups or not first.facts.costs:  # nobody chooses between groups
            return table
        return table.choosing(table.built_in("total"), highest=False)

    def _labels(self) -> Iterator[Field]:
        first, words = self.members[0], self.members[0].data.words
        headings = [words("column_model")] if first.model is not None else []
        headings += [self.group_heading] if self.has_groups else []
        names = Field.stored("name", [member.name for member in self.members])
        yield changed(names, heading=", ".join(headings))
        for role in ("model", "group"):
            if getattr(first, role) is not None:
                values = [getattr(member, role) for member in self.members]
                heading = words("column_model") if role == "model" else self.group_heading
                yield changed(Field.stored(role, values, Kind.BUILT_IN), heading=heading)

    def _summaries(self) -> Iterator[Field]:
        def cell(name: str, row: Row) -> Value:
            return self.members[row.listed].data.wholes[name]()

        words = self.members[0].data.words
        for name in (*CLASSES, *FROM_SCORES):
            yield Field(name, partial(cell, name), Kind.BUILT_IN, words.heading(name) or "")

    def _at_thresholds(self) -> Iterator[Field]:
        def cell(index: int, row: Row) -> Value:
            member = self.members[row.listed]
            rows = member.rows()
            return tie(list(map(member.data.fields[index].cell, rows)), tuple(rows))

        first = self.members[0]
        for index, field in enumerate(first.data.fields):
            if field.name not in ("name", "choice") or field.kind is Kind.COMPUTED:
                kind = field.kind if first.has_threshold else Kind.BUILT_IN
                yield Field(field.name, partial(cell, index), kind, field.heading)

    def _usual(self) -> tuple[str, ...]:
        first = self.members[0]
        if first.facts.costs:
            last = "mean_cost" if self.has_groups else "choice"  # groups differ in size
            return "name", "threshold", "fp", "fn", "f1", "working", "total", last
        if first.has_threshold:
            return "name", "threshold", "tp", "fp", "fn", "tn"
        return "name", *(CLASSES if self.has_groups else ()), "auc", "average_precision"


def stepped(table: Table, step: Callable[[Table], Table]) -> Table:
    """Take a step that adds columns or picks rows, so that it holds at any threshold."""
    if not table.comparison:
        return step(table)
    return table.comparison.leading_to(step(table), partial(stepped, step=step))


def _at_one(at: Callable[[Placing], Table], arguments: Sequence[Value]) -> Value:
    if len(arguments) != 1:
        raise Fault("`at` takes one threshold", "such as at(0.5)")
    return at(all_at(as_number(arguments[0])))


def _only(table: Table, names: Sequence[str]) -> Table:
    return table.comparison.only(names) if table.comparison else table


def _only_models(pooled: Callable[[], Table], names: Sequence[str]) -> Table:
    return _only(pooled(), names)


def each_at(comparison: Comparison, given: Mapping[str, Number]) -> Placing:
    """From a threshold for each model, or one for each group."""
    named = {comparison.first.name_for(name): threshold for name, threshold in given.items()}

    def placed(member: Member) -> Member:
        own = [named[name] for name in {member.name, *member.names} if name in named]
        if len(own) > 1:
            raise Fault(f"this gives {quote(member.name)} two thresholds", "give each exactly one")
        return member._replace(threshold=own[0] if own else None, is_passed_over=not own)

    return placed
