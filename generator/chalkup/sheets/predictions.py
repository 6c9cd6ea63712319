"""Each case's actual and predicted class, from a data file."""

from collections import Counter
from functools import partial

from chalkup.data.confusion import Confusion
from chalkup.sheets.categories import PLAIN_NUMBER, Labels, categories_in, likeness, name_of
from chalkup.sheets.file import DataFile
from chalkup.sheets.grid import HeaderTest
from chalkup.sheets.scores import columns_headed, named_column
from chalkup.sheets.sheet import Sheet
from chalkup.source.faults import Fault, quote
from chalkup.source.names import fold
from chalkup.source.nodes import Mapping

HEADINGS = {
    "actual": (
        "actual actuals actual_class actual_label true true_class true_label truth ground_truth"
        " y_true y_test observed obs reference gold"
    ).split(),
    "predicted": (
        "predicted predicted_class predicted_label prediction predictions pred preds pred_class"
        " pred_label y_pred y_hat yhat estimate"
    ).split(),
}
# Beside a column that is plainly the predicted one, these are the truth.
VAGUE_HEADINGS = "label labels target class outcome y".split()
COUNT_HEADINGS = "n count counts freq frequency cases".split()


def read_predictions(file: DataFile) -> Confusion:
    sheet = file.sheet(predictions_header(file.keys))
    actual, predicted = class_columns(sheet, file.keys)
    confusion = confusion_of(labels_in(sheet, actual), labels_in(sheet, predicted), file.keys)
    if count_column(sheet) is not None and len(confusion.counts) == len(sheet) > 1:
        message = "each pair of classes has one row and a count, so these may be counts, not cases"
        hint = "write `matrix` in place of `predictions`, or remove the column of counts"
        raise Fault(message, hint, sheet.header_span)
    return confusion


def predictions_header(keys: Mapping) -> HeaderTest:
    usual = {**HEADINGS, "actual": [*HEADINGS["actual"], *VAGUE_HEADINGS]}
    wanted = [
        {fold(node.scalar().text)} if (node := keys.get(f"{role}-column")) else set(headings)
        for role, headings in usual.items()
    ]
    return lambda cells: all(names.intersection(map(fold, cells)) for names in wanted)


def class_columns(sheet: Sheet, keys: Mapping) -> tuple[int, int]:
    actual, predicted = (_column(sheet, role, keys) for role in HEADINGS)
    if actual == predicted:
        message = f"{quote(sheet.header[actual])} cannot be both the actual and the predicted class"
        raise Fault(message, "name another column", sheet.header_span)
    return actual, predicted


def count_column(sheet: Sheet) -> int | None:
    return next(iter(columns_headed(sheet, COUNT_HEADINGS)), None)


def _column(sheet: Sheet, role: str, keys: Mapping) -> int:
    if node := keys.get(f"{role}-column"):
        return named_column(sheet, node)
    found = columns_headed(sheet, HEADINGS[role])
    found = found or (columns_headed(sheet, VAGUE_HEADINGS) if role == "actual" else [])
    if not found:
        hint = f"say which of {sheet.listed_headings()} it is, with `{role}-column: …`"
        raise Fault(f"no column is headed `{role}`", hint, sheet.header_span)
    if len(found) > 1:
        first, second = (sheet.header[at] for at in found[:2])
        message = f"{quote(first)} and {quote(second)} could both be the {role} class"
        raise Fault(message, f"say which, such as `{role}-column: {second}`", sheet.header_span)
    return found[0]


def labels_in(sheet: Sheet, column: int) -> Labels:
    texts = [sheet.text(row, column) for row in range(len(sheet))]
    return Labels(texts, partial(sheet.span, column=column))


def confusion_of(actual: Labels, predicted: Labels, keys: Mapping) -> Confusion:
    if "classes" not in keys:
        need_same_classes(actual, predicted)
    names, positions = categories_in([actual, predicted], "class", keys)
    sides = (map(positions.__getitem__, labels.texts) for labels in (actual, predicted))
    return Confusion(names, Counter(zip(*sides, strict=True)))


def need_same_classes(actual: Labels, predicted: Labels) -> None:
    """Scores, or codes for the other side's names, would make every case a mistake."""
    known, guessed = set(map(likeness, set(actual.texts))), dict.fromkeys(predicted.texts)
    strangers = [text for text in guessed if likeness(text) not in known]
    for text in strangers:
        if PLAIN_NUMBER.fullmatch(text) and "." in name_of(text):
            message = f"{quote(text)} is no case's actual class, and looks like a score"
            hint = "for scores, write `scores`; if it is a class, list them all with `classes: […]`"
            raise Fault(message, hint, predicted.place_of(text))
    if len(strangers) == len(guessed) and (len(known) > 1 or len(guessed) > 1):
        examples = f"{quote(actual.texts[0])} and {quote(strangers[0])}"
        message = f"the actual and the predicted classes have no name in common: {examples}"
        hint = "name them alike or, if every case is wrong, list them all with `classes: […]`"
        raise Fault(message, hint, predicted.span(0))
