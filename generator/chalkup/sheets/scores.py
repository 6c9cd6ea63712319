"""Scored cases from a data file."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial

from chalkup.sheets.cells import SheetColumn
from chalkup.sheets.file import DataFile
from chalkup.sheets.grid import HeaderTest
from chalkup.sheets.sheet import Sheet
from chalkup.sheets.spelling import is_missing
from chalkup.source.faults import Fault, quote, suggest
from chalkup.source.names import fold
from chalkup.source.nodes import FLAGS, Mapping, Node
from chalkup.source.text import Span

USUAL_HEADINGS = {
    "score": "score scores y_score probability prob proba y_prob".split(),
    "label": "label labels y_true actual truth true_label outcome target class".split(),
}
YES_OR_NO = {
    **dict.fromkeys("1 wahr vrai verdadero verdadeiro vero waar истина".split(), True),
    **dict.fromkeys("0 falsch faux falso onwaar ложь".split(), False),
    **{word: FLAGS[word] for word in ("true", "false", "yes", "no")},
}


def read_scores(file: DataFile) -> tuple[list[Decimal], list[bool]]:
    """Each case's score, and whether it is positive."""
    sheet = file.sheet(scores_header(file.keys))
    score, label = (column_for(sheet, role, file.keys) for role in USUAL_HEADINGS)
    return cases_in(sheet, score, label, file)


def cases_in(
    sheet: Sheet, score: int, label: int, file: DataFile
) -> tuple[list[Decimal], list[bool]]:
    if score == label:
        message = f"{quote(sheet.header[score])} cannot hold both the scores and the labels"
        raise Fault(message, "name another column", sheet.header_span)
    scores = SheetColumn(sheet, score).decimals(file.report)
    labels = sheet.texts(label)
    return scores, positives_among(labels, file.keys, partial(sheet.span, column=label))


def scores_header(keys: Mapping) -> HeaderTest:
    wanted = [
        {fold(node.scalar().text)} if (node := keys.get(f"{role}-column")) else set(usual)
        for role, usual in USUAL_HEADINGS.items()
    ]
    return lambda cells: all(names.intersection(map(fold, cells)) for names in wanted)


def headed_column(sheet: Sheet, role: str, keys: Mapping) -> int | None:
    """The column of scores or of labels: the one that the keys name, or that is headed as usual."""
    if node := keys.get(f"{role}-column"):
        return named_column(sheet, node)
    usual = columns_headed(sheet, USUAL_HEADINGS[role])
    found = columns_headed(sheet, [role]) or usual
    if role == "label" and len(found) == 1:  # beside `actual`, `label` may be a model's guess
        own = sheet.columns[found[0]]
        rivals = (at for at in usual if sheet.columns[at] != own)
        found += [at for at in rivals if len(classes_in(sheet, at)) == 2]
    if len(found) > 1:
        first, second = (sheet.header[at] for at in found[:2])
        hint = "rename one" if first == second else f"say which, such as `{role}-column: {second}`"
        message = f"{quote(first)} and {quote(second)} could both be the {role}"
        raise Fault(message, hint, sheet.header_span)
    return found[0] if found else None


def columns_headed(sheet: Sheet, folded: Sequence[str]) -> list[int]:
    return [at for at, heading in enumerate(sheet.header) if fold(heading) in folded]


def named_column(sheet: Sheet, node: Node) -> int:
    name = node.scalar().text
    found = [at for at, heading in enumerate(sheet.header) if heading == name]
    if not (found := found or columns_headed(sheet, [fold(name)])):
        message = f"the file has no column {quote(name)}"
        raise Fault(message, suggest(name, filter(None, sheet.header)), node.span)
    if len(found) > 1:
        raise Fault(f"two columns could be {quote(name)}", "rename one", sheet.header_span)
    return found[0]


def classes_in(sheet: Sheet, column: int) -> set[str]:
    return {class_of(text) for text in set(sheet.columns[column]) if not is_missing(text)}


def column_for(sheet: Sheet, role: str, keys: Mapping) -> int:
    if (index := headed_column(sheet, role, keys)) is None:
        hint = f"say which of {sheet.listed_headings()} it is, with `{role}-column: …`"
        raise Fault(f"{quote(sheet.grid.path)} has no column `{role}`", hint, keys["scores"].span)
    return index


def class_of(label: str) -> str:
    return re.sub(r"^([-+]?\d+)[.,]0+$", r"\1", label.strip().casefold()).removeprefix("+")


def positives_among(
    labels: Sequence[str], keys: Mapping, span: Callable[[int], Span]
) -> list[bool]:
    classes = {label: class_of(label) for label in dict.fromkeys(labels)}
    positive = class_of(keys["positive"].scalar().text) if "positive" in keys else None
    for label, name in classes.items():
        if is_missing(name) and name != positive:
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
        place = keys["scores"].span if "scores" in keys else span(0)
        message = f"the labels are {' and '.join(map(quote, tally))}, so say which is positive"
        raise Fault(message, f"add `positive: {labels[0]}`, or the other", place)
    if positive not in tally:
        raise Fault(
            f"no case has the label {quote(positive)}",
            suggest(positive, tally),
            keys["positive"].span,
        )
    return [classes[label] == positive for label in labels]
