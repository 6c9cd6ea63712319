"""Scored cases from a data file."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial

from chalkup.sheets.cells import decimals_in, drop_totals, find_column
from chalkup.sheets.file import DataFile
from chalkup.sheets.sheet import Sheet
from chalkup.source.faults import Fault, quote, suggest
from chalkup.source.names import fold
from chalkup.source.nodes import FLAGS, Mapping
from chalkup.source.text import Span

OTHER_HEADINGS = {
    "score": ("scores", "y_score", "probability", "prob", "proba", "y_prob"),
    "label": ("labels", "y_true", "actual", "truth", "true_label", "outcome", "target", "class"),
}
YES_OR_NO = {
    "1": True,
    "0": False,
    **{word: FLAGS[word] for word in ("true", "false", "yes", "no")},
}
MISSING = ("", "na", "n/a", "nan", "null", "#n/a")


def read_scores(file: DataFile) -> tuple[list[Decimal], list[bool]]:
    """Each case's score, and whether it is positive."""
    keys = file.keys
    wanted = {
        role: (keys[f"{role}-column"].scalar().text,)
        if f"{role}-column" in keys
        else (role, *others)
        for role, others in OTHER_HEADINGS.items()
    }

    def is_header(cells: Sequence[str]) -> bool:
        headings = {fold(cell) for cell in cells}
        return all(headings.intersection(map(fold, names)) for names in wanted.values())

    sheet = file.sheet(is_header)
    drop_totals(sheet)
    score, label = (_column(sheet, role, names, keys) for role, names in wanted.items())
    scores = decimals_in(sheet, score, file.report)
    return scores, positives_among(sheet.column(label), keys, partial(sheet.span, column=label))


def _column(sheet: Sheet, role: str, names: Sequence[str], keys: Mapping) -> int:
    for spellings in ({fold(names[0])}, set(names[1:])):
        index = find_column(sheet, partial(_is_among, spellings), f"the {role}")
        if index is not None:
            return index
    headings = ", ".join(map(quote, sheet.header[:12]))
    if node := keys.get(f"{role}-column"):
        raise Fault(
            f"the file has no column {quote(names[0])}", suggest(names[0], sheet.header), node.span
        )
    hint = f"say which of {headings} it is, with `{role}-column: …`"
    raise Fault(f"{quote(sheet.source.path)} has no column `{role}`", hint, keys["scores"].span)


def _is_among(spellings: set[str], heading: str) -> bool:
    return fold(heading) in spellings


def class_of(label: str) -> str:
    return re.sub(r"^([-+]?\d+)[.,]0+$", r"\1", label.strip().casefold()).removeprefix("+")


def positives_among(
    labels: Sequence[str], keys: Mapping, span: Callable[[int], Span]
) -> list[bool]:
    classes = {label: class_of(label) for label in dict.fromkeys(labels)}
    positive = class_of(keys["positive"].scalar().text) if "positive" in keys else None
    for label, name in classes.items():
        if name in MISSING and name != positive:
            problem = f"is {quote(label)}" if label else "is empty"
            raise Fault(
                f"this case's label {problem}", "label it, or remove it", span(labels.index(label))
            )
    if all(name in YES_OR_NO for name in classes.values()) and (positive or "1") in YES_OR_NO:
        verdicts = {
            label: YES_OR_NO[name] == YES_OR_NO[positive or "1"] for label, name in classes.items()
        }
        return [verdicts[label] for label in labels]
    tally = Counter(classes[label] for label in labels)
    if len(tally) > 2:
        odd = next(label for label, name in classes.items() if name == tally.most_common()[-1][0])
        hint = "the commonest are " + " and ".join(quote(name) for name, _ in tally.most_common(2))
        message = f"{quote(odd)} is a third kind of label, but cases are `positive` or not"
        raise Fault(message, hint, span(labels.index(odd)))
    if positive is None:
        message = f"the labels are {' and '.join(map(quote, tally))}, so say which is positive"
        raise Fault(message, f"add `positive: {labels[0]}`, or the other", keys["scores"].span)
    if positive not in tally:
        raise Fault(
            f"no case has the label {quote(positive)}",
            suggest(positive, tally),
            keys["positive"].span,
        )
    return [classes[label] == positive for label in labels]
