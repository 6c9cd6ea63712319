"""Looking through a data file to see how a lesson should name it."""

from collections.abc import Sequence
from functools import partial

from chalkup.exact.table import fold
from chalkup.figures.scales import numeric_axis
from chalkup.lesson.directives.cells import find_column
from chalkup.lesson.directives.count_data import is_counts_header, means
from chalkup.lesson.directives.score_data import OTHER_HEADINGS, YES_OR_NO, class_of
from chalkup.source.faults import Fault, quote
from chalkup.source.numerals import Numerals
from chalkup.source.sheet import Sheet
from chalkup.starter.lesson import quoted

MOST_ROWS = 12  # with more distinct scores, the lesson lists round thresholds


def describe(name: str, data: bytes, positive: str | None) -> tuple[str, str]:
    """The YAML that gives a lesson this file's data, and the field that names a row."""
    sheet = Sheet(name, data, lambda cells: is_counts_header(cells) or _is_scores_header(cells))
    if is_counts_header(sheet.header):
        has_thresholds = (
            find_column(sheet, partial(means, "threshold"), "the threshold") is not None
        )
        return f"rows: {quoted(name)}", "threshold" if has_thresholds else "name"
    columns = {h: set(sheet.column(i)) for i, h in enumerate(sheet.header) if h}
    label = _only(
        sheet, "label", [h for h, cells in columns.items() if len(set(map(class_of, cells))) == 2]
    )
    numerals = Numerals(sheet)
    numbers = {
        h: [numerals.read(cell) for cell in cells] for h, cells in columns.items() if h != label
    }
    score = _only(
        sheet, "score", [h for h, found in numbers.items() if None not in found and fold(h) != "id"]
    )
    lines = [
        f"scores: {quoted(name)}",
        f"score-column: {quoted(score)}",
        f"label-column: {quoted(label)}",
    ]
    classes = sorted(set(map(class_of, columns[label])))
    if positive is not None:
        lines.append(f"positive: {quoted(positive)}")
    elif len(classes) == 2 and not YES_OR_NO.keys() >= set(classes):
        message = f"the labels are {' and '.join(map(quote, classes))}, so say which is positive"
        raise Fault(message, f"add --positive {classes[0]}, or the other", sheet.header_span)
    if (
        len(scores := [float(number) for number in numbers[score] if number is not None])
        > MOST_ROWS
    ):
        ticks = numeric_axis("", min(scores), max(scores), count=10).ticks[1:-1]
        lines.append(
            f"thresholds: [{', '.join(text.replace('−', '-') for _, text in reversed(ticks))}]"
        )
    return "\n".join(lines), "threshold"


def _names(role: str) -> set[str]:
    return {role, *OTHER_HEADINGS[role]}


def _is_scores_header(cells: Sequence[str]) -> bool:
    return all(
        _names(role).intersection(fold(str(cell)) for cell in cells) for role in OTHER_HEADINGS
    )


def _only(sheet: Sheet, role: str, candidates: list[str]) -> str:
    """The column with a role: by its heading or, failing that, because no other could be it."""
    exact = [heading for heading in sheet.header if fold(heading) == role]
    found = (
        exact
        or [heading for heading in sheet.header if fold(heading) in _names(role)]
        or candidates
    )
    if len(found) != 1:
        hint = "head two columns `score` and `label`, or three `threshold`, `fp` and `fn`"
        raise Fault(f"it is not clear which column holds the {role}s", hint, sheet.header_span)
    return found[0]
