"""The table of a confusion matrix: a row for each class, and the averages over them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from typing import Literal

from msgspec.structs import replace

from chalkup.data.classification import Classification
from chalkup.data.classified import measured_fields
from chalkup.data.confusion import Confusion, Pair
from chalkup.data.table import Field, Kind, Row, Table, position_among
from chalkup.expressions.values import UNDEFINED, Record, Value, Working, as_number
from chalkup.language.terms import Operation, Weight
from chalkup.language.words import Words
from chalkup.numbers.digits import numeral_of
from chalkup.numbers.number import Number
from chalkup.numbers.numeral import Numeral
from chalkup.numbers.sample import total
from chalkup.source.faults import Fault, quote, suggest

AVERAGES = ("macro", "weighted", "micro")
OF_THE_WHOLE = ("accuracy", "balanced_accuracy", "kappa", "mcc")
# What an average makes of a class whose metric is 0/0. With None, it is undefined too.
ZeroDivision = Number | Literal["skip"] | None


def table_of_confusion(
    confusion: Confusion,
    zero_division: ZeroDivision,
    origin: Hashable,
    words: Words,
) -> Table:
    facts = Classification(confusion.against_the_rest(), {}, confusion.metrics)
    own = [Field.stored("class", confusion.classes), *_class_fields(confusion)]
    key, *others = (replace(field, heading=words.heading(field.name) or "") for field in own)
    costed = ("total",) if confusion.costs is not None else ()

    def costs() -> Value:
        return _Cells(confusion.classes, confusion.costs_for("`costs`").get)

    wholes: dict[str, Callable[[], Value]] = {
        **{name: getattr(confusion, name) for name in OF_THE_WHOLE},
        **{kind: partial(_Average, kind, confusion, facts, zero_division) for kind in AVERAGES},
        "total": confusion.total_cost,
        "mean_cost": lambda: confusion.total_cost() / Number(confusion.cases),
        "cases": lambda: Number(confusion.cases),
        "counts": lambda: _Cells(confusion.classes, lambda at: Number(confusion.counts.get(at, 0))),
        "costs": costs,
    }
    return Table(
        (key, *others, *measured_fields(facts, words)),
        len(confusion.classes),
        origin,
        words,
        wholes=wholes,
        find_row=partial(position_among, confusion.classes),
        confusion=confusion,
        usual=("class", "cases", "precision", "recall", "f1", *costed),
    )


def _class_fields(confusion: Confusion) -> Iterator[Field]:
    def cost(row: Row) -> Value:
        return total(cost * Number(n) for cost, n in confusion.charges(row.listed, "`total`"))

    def working(row: Row) -> Value:
        charges = [charge for charge in confusion.charges(row.listed, "`working`") if charge[1]]
        terms = (Operation("*", (Weight(numeral_of(c)), Numeral(str(n)))) for c, n in charges)
        return Working(Operation("+", tuple(terms)) if charges else Numeral("0"))

    yield Field("name", lambda row: confusion.classes[row.listed], Kind.BUILT_IN)
    sizes = {"cases": confusion.actual, "support": confusion.actual}
    for name, counts in {**sizes, "predicted": confusion.predicted}.items():
        yield Field.stored(name, list(map(Number, counts)), Kind.BUILT_IN)
    yield Field("total", cost, Kind.BUILT_IN)
    yield Field("working", working, Kind.BUILT_IN)


class _Average(Record):
    """`w.macro`, whose fields are the metrics."""

    def __init__(
        self, kind: str, confusion: Confusion, facts: Classification, zero_division: ZeroDivision
    ) -> None:
        self.kind, self.facts, self.zero_division = kind, facts, zero_division
        self.weights = confusion.actual if kind == "weighted" else [1] * len(confusion.classes)

    def field(self, name: str) -> Value:
        if not (metric := self.facts.metrics.get(name)):
            raise Fault(f"{quote(name)} is not a metric", suggest(name, self.facts.metrics))
        columns = [self.facts.counts[need] for need in metric.needs]
        if self.kind == "micro":
            return metric.measure(*map(sum, columns))
        terms = []
        for value, weight in zip(map(metric.measure, *columns), self.weights, strict=True):
            counted = self.zero_division if value is UNDEFINED else as_number(value)
            if weight and counted is None:
                return UNDEFINED
            if weight and isinstance(counted, Number):
                terms.append((counted, Number(weight)))
        return total(a * b for a, b in terms) / total(b for _, b in terms) if terms else UNDEFINED

    def example_field(self) -> str:
        return "f1"


class _Cells(Record):
    """`w.counts['cat']['dog']`: the actual class, and then the predicted one."""

    def __init__(
        self,
        classes: Sequence[str],
        cell: Callable[[Pair], Number | None],
        actual: int | None = None,
    ) -> None:
        self.classes, self.cell, self.actual = classes, cell, actual

    def item(self, key: Value) -> Value:
        if (at := position_among(self.classes, key)) is None:
            name = key if isinstance(key, str) else ""
            raise Fault("there is no such class", suggest(name, self.classes))
        if self.actual is None:
            return _Cells(self.classes, self.cell, at)
        return self.cell((self.actual, at)) or Number(0)

    def field(self, name: str) -> Value:
        return self.item(name)

    def example_field(self) -> str:
        return self.classes[0]
