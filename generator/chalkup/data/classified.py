"""The table of a classification: what names its rows, and all that follows from its counts."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from msgspec.structs import replace as changed

from chalkup.data.calibration import calibration_table
from chalkup.data.classification import CLASSES, Classification, Position
from chalkup.data.metrics import OUTCOMES, Metric
from chalkup.data.sweep import Sweep
from chalkup.data.table import Field, Kind, Row, Table
from chalkup.expressions.printing import to_text
from chalkup.expressions.values import UNDEFINED, Column, Fields, Value, as_number, comparable
from chalkup.language.words import Words
from chalkup.numbers.number import Number
from chalkup.numbers.numeral import Numeral
from chalkup.source.faults import Fault, quote
from chalkup.source.names import fold

LABELS = ("threshold", "name")
FROM_SCORES = ("auc", "average_precision", "brier", "log_loss")


def counted_table(
    given: Sequence[Field], facts: Classification, origin: Hashable, words: Words
) -> Table:
    """`given` holds the key, and any other columns that are not counts."""
    table = _table(given, facts, origin, words)
    names = table.find_field("name")
    if not names or names not in table.fields[1 : len(given)]:
        return table

    def by_name(key: Value) -> int | None:
        """Rows that have both a threshold and a name answer to either."""
        values = table.column(names).values
        return values.index(key) if isinstance(key, str) and values.count(key) == 1 else None

    return replace(table, find_row=by_name)


def scored_table(
    sweep: Sweep,
    thresholds: Sequence[Number],
    costs: Mapping[str, Number],
    metrics: Mapping[str, Metric],
    origin: Hashable,
    words: Words,
) -> Table:
    """A row for each of `thresholds`, or else for each score. Any other may be asked for."""
    listed = {threshold.settled: at for at, threshold in enumerate(thresholds)}

    def threshold(row: Row) -> Value:
        if not isinstance(at := row.position, int):
            return sweep.as_given(at)
        return sweep.as_given(thresholds[at]) if thresholds else sweep.abridged(sweep.score(at))

    def by_threshold(key: Value) -> Position:
        number = as_number(key)
        if thresholds:
            return listed.get(number.settled, number)
        level = sweep.level(number)
        return level - 1 if level and sweep.score(level - 1).value == number.settled else number

    levels = [*map(sweep.level, thresholds)] if thresholds else range(1, len(sweep.scores) + 1)
    facts = Classification(sweep.counts(levels), costs, metrics, sweep)
    table = _table([Field("threshold", threshold)], facts, origin, words)
    calls = {"calibration": partial(calibration_table, sweep, origin, words)}
    return replace(table, find_row=by_threshold, calls=calls)


def _table(given: Sequence[Field], facts: Classification, origin: Hashable, words: Words) -> Table:
    def headed(field: Field) -> Field:
        return changed(field, heading=words.heading(field.name) or "")

    costed = {field.name: headed(field) for field in _cost_fields(facts)}
    lacking = [_lacking(name) for name in LABELS if all(f.name != name for f in given)]
    fields = (
        *(headed(f) if f.name in LABELS else _unless_ambiguous(f, costed, facts) for f in given),
        *measured_fields(facts, words),
        *costed.values(),
        *lacking,
    )
    size = len(facts.counts["fp"])
    table = Table(fields, size, origin, words, size == 1, None, wholes_of(facts), facts)
    return table.choosing(costed["total"], highest=False) if facts.costs else table


def measured_fields(facts: Classification, words: Words) -> list[Field]:
    """The four counts, and every metric of them."""
    counts = (Field(outcome, partial(_count, facts, outcome)) for outcome in OUTCOMES)
    metrics = (_metric_field(facts, metric) for metric in facts.metrics.values())
    return [
        changed(field, heading=words.heading(field.name) or "") for field in (*counts, *metrics)
    ]


def _lacking(name: str) -> Field:
    def cell(row: Row) -> Value:
        raise Fault(f"these rows have no `{name}`", f"add `{name}` to each row")

    return Field(name, cell, Kind.BUILT_IN)


def _count(facts: Classification, outcome: str, row: Row) -> Value:
    return Number(facts.count(row.position, outcome, f"`{outcome}`"))


def _metric_field(facts: Classification, metric: Metric) -> Field:
    def cell(row: Row) -> Value:
        purpose = f"`{metric.name}`"
        return metric.measure(*(facts.count(row.position, need, purpose) for need in metric.needs))

    ranking = partial(facts.ranking, metric) if metric.ratio else None
    return Field(metric.name, cell, Kind.BUILT_IN, ranking=ranking)


def _cost_fields(facts: Classification) -> Iterator[Field]:
    def counts(at: Position, purpose: str) -> dict[str, int]:
        return {outcome: facts.count(at, outcome, purpose) for outcome in facts.costs_for(purpose)}

    @cache  # a lesson shows one table many times
    def cost(at: Position) -> Number:
        return sum(
            (facts.costs[o] * Number(n) for o, n in counts(at, "`total`").items()), Number(0)
        )

    def mean_cost(row: Row) -> Value:
        facts.costs_for("`mean_cost`")
        cases = sum(facts.count(row.position, outcome, "`mean_cost`") for outcome in OUTCOMES)
        return cost(row.position) / Number(cases) if cases else UNDEFINED

    @cache
    def working(at: Position) -> Value:
        return facts.weighted({o: Numeral(str(n)) for o, n in counts(at, "`working`").items()})

    def ranking() -> list[int]:
        return facts.scaled_totals(facts.costs_for("`total`"))[0]

    yield Field("total", lambda row: cost(row.position), Kind.BUILT_IN, ranking=ranking)
    yield Field("mean_cost", mean_cost, Kind.BUILT_IN)
    yield Field("working", lambda row: working(row.position), Kind.BUILT_IN)


def _unless_ambiguous(own: Field, costed: Mapping[str, Field], facts: Classification) -> Field:
    """A file's `Total` may count cases, while the block's `costs` give `total` another meaning."""
    if not facts.costs or not (rival := costed.get(fold(own.name))):
        return own

    def cell(row: Row) -> Value:
        values = own.cell(row), rival.cell(row)
        if comparable(values[0]) != comparable(values[1]):
            first, second = (to_text(value, row.table.words.as_typed) for value in values)
            readings = f"the file's {quote(own.name)} ({first}) or the {rival.heading} ({second})"
            raise Fault(f"`{rival.name}` could be {readings}", "rename the file's column")
        return values[1]

    return changed(own, cell=cell, whole=None)


def wholes_of(facts: Classification) -> dict[str, Callable[[], Value]]:
    def costs() -> Value:
        return Fields({**dict.fromkeys(OUTCOMES, Number(0)), **facts.costs_for("`costs`")})

    def size(name: str) -> Value:
        return Number(facts.size_of(name, f"`{name}`"))

    def from_scores(name: str) -> Value:
        measured: Value = getattr(facts.sweep_for(f"`{name}`"), name)
        return measured

    def break_even() -> Value:
        ratios = [stretch.start for stretch in facts.stretches[1:]]
        return ratios[0] if len(ratios) == 1 else Column(ratios)

    return {
        "costs": costs,
        **{name: partial(size, name) for name in CLASSES},
        **{name: partial(from_scores, name) for name in FROM_SCORES},
        "break_even": break_even,
    }
