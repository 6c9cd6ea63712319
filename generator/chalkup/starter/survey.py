"""Looking through a data file to see how a lesson should name it."""

from collections.abc import Sequence

from chalkup.drawing.scales import numeric_axis
from chalkup.sheets.counts import is_counts_header, means
from chalkup.sheets.numerals import Numerals
from chalkup.sheets.scores import OTHER_HEADINGS, YES_OR_NO, class_of
from chalkup.sheets.sheet import Sheet
from chalkup.source.faults import Fault, quote
from chalkup.source.names import fold
from chalkup.starter.lesson import quoted

MOST_ROWS = 12  # with more distinct scores, the lesson lists round thresholds


def describe(name: str, data: bytes, positive: str | None) -> tuple[str, str]:
    """The YAML that gives a lesson this file's data, and the field that names a row."""
    sheet = Sheet(name, data, lambda cells: is_counts_header(cells) or _is_scores_header(cells))
    if not is_counts_header(sheet.header):
        keys = {"scores": quoted(name), **_score_keys(sheet, positive)}
        return "\n".join(f"{key}: {value}" for key, value in keys.items()), "threshold"
    has_thresholds = any(means("threshold", heading) for heading in sheet.header)
    return f"rows: {quoted(name)}", "threshold" if has_thresholds else "name"


def _score_keys(sheet: Sheet, positive: str | None) -> dict[str, str]:
    columns = {heading: set(sheet.column(i)) for i, heading in enumerate(sheet.header) if heading}
    classes = {heading: sorted(set(map(class_of, cells))) for heading, cells in columns.items()}
    label = _only(sheet, "label", [heading for heading in columns if len(classes[heading]) == 2])
    read = Numerals(sheet).read
    numbers = {h: set(map(read, cells)) for h, cells in columns.items() if h != label}
    score = _only(
        sheet, "score", [h for h in numbers if None not in numbers[h] and fold(h) != "id"]
    )

    keys = {"score-column": quoted(score), "label-column": quoted(label)}
    if positive is not None:
        keys["positive"] = quoted(positive)
    elif len(found := classes[label]) == 2 and not YES_OR_NO.keys() >= set(found):
        message = (
            f"the labels are {quote(found[0])} and {quote(found[1])}, so say which is positive"
        )
        raise Fault(message, f"add --positive {found[0]}, or the other", sheet.header_span)
    scores = [float(number) for number in numbers[score] if number is not None]
    if len(scores) > MOST_ROWS:
        ticks = numeric_axis("", min(scores), max(scores), count=10).ticks[1:-1]
        keys["thresholds"] = f"[{', '.join(text for _, text in reversed(ticks))}]".replace("−", "-")
    return keys


def _is_scores_header(cells: Sequence[str]) -> bool:
    headings = set(map(fold, cells))
    return all(headings & {role, *others} for role, others in OTHER_HEADINGS.items())


def _only(sheet: Sheet, role: str, candidates: list[str]) -> str:
    """The column with a role: by its heading or, failing that, because no other could be it."""
    exact = [heading for heading in sheet.header if fold(heading) == role]
    usual = [heading for heading in sheet.header if fold(heading) in OTHER_HEADINGS[role]]
    if len(found := exact or usual or candidates) != 1:
        hint = "head two columns `score` and `label`, or three `threshold`, `fp` and `fn`"
        raise Fault(f"it is not clear which column holds the {role}s", hint, sheet.header_span)
    return found[0]
