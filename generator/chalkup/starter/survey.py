"""Looking through a data file to see how a lesson should name it."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from chalkup.drawing.scales import numeric_axis
from chalkup.sheets.counts import count_columns, counts_in, is_counts_header
from chalkup.sheets.crosstab import read_counts_matrix
from chalkup.sheets.file import DataFile
from chalkup.sheets.predictions import class_columns, predictions_header
from chalkup.sheets.rows import is_row_numbers
from chalkup.sheets.scores import cases_in, classes_in, headed_column, scores_header
from chalkup.sheets.sheet import Sheet
from chalkup.sheets.spelling import is_missing, spelling_of
from chalkup.source.faults import Fault, Report, quote
from chalkup.source.names import fold
from chalkup.source.patterns import regex
from chalkup.source.text import Source
from chalkup.source.yaml_reader import read_yaml
from chalkup.source.yaml_shield import PLAIN
from chalkup.starter.kinds import are_models, classes_key, group_column, is_crosstab
from chalkup.starter.lesson import quoted

MOST_ROWS = 12  # with more distinct scores, the lesson lists round thresholds
SCORE_OPTIONS = {"score-column", "label-column", "positive", "group-column"}

# Parts of a folded heading that tell what its column holds.
PREDICTION = regex(
    r"pred|pr[eé]vi|vorhers|progno|forecast|guess|classified|flagged|decision|output|estimate"
    r"|预测|(?:^|_)(?:y?hat|model)(?:_|$)"
)
TRUTH = regex(r"actual|tru(?:e|th)|observed|gold")
SCORE = regex(r"prob[a-zé]*|scores?|confidence|^p(?=_)")
IDENTIFIER = regex(r"(?:^|_)(?:id|index|row|fold)$")


class Survey(NamedTuple):
    data: str  # the YAML that gives a lesson this file's data
    key: str  # the field that names a row
    account: str  # of the columns taken
    template: str = "lesson.md"


def survey(name: str, data: bytes, options: dict[str, str], report: Report) -> Survey:
    """`options` are the keys that the author gave on the command line."""
    file = _data_file(name, data, options, report)
    may_be_counts, is_scores_header = not SCORE_OPTIONS & options.keys(), scores_header(file.keys)
    others = (is_counts_header, predictions_header(file.keys)) if may_be_counts else ()
    sheet = file.sheet(lambda row: any(test(row) for test in (is_scores_header, *others)))
    if not (may_be_counts and is_counts_header(sheet.header)):
        if may_be_counts and (found := _classes_survey(sheet, file, options)):
            return found
        return _scores_survey(sheet, file, options)
    key = next(iter(counts_in(sheet, report).values))
    taken = (f"{field} from {_name(sheet, at)}" for field, at in count_columns(sheet).items())
    return Survey(_yaml({"rows": name, **options}), key, f"Took {', '.join(taken)}")


def _classes_survey(sheet: Sheet, file: DataFile, options: dict[str, str]) -> Survey | None:
    if key := classes_key(sheet, file.keys, bool(_matching(sheet, _headed(sheet), SCORE))):
        actual, predicted = (_name(sheet, at) for at in class_columns(sheet, file.keys))
        account = f"Took the actual classes from {actual} and the predicted ones from {predicted}"
    elif is_crosstab(sheet):
        key, rows = "matrix", read_counts_matrix(file).rows_are
        account = f"Took a confusion matrix, with the {rows} classes down the side"
    else:
        return None
    return Survey(_yaml({key: file.path, **options}), "class", account, "classes.md")


def _scores_survey(sheet: Sheet, file: DataFile, options: dict[str, str]) -> Survey:
    score, label = (headed_column(sheet, role, file.keys) for role in ("score", "label"))
    is_vouched_for = label is not None and (
        "label-column" in options or fold(sheet.header[label]) != "class"
    )
    if label is None:
        label = _only(sheet, "label", _possible_labels(sheet, score))
        is_vouched_for = bool(TRUTH.search(fold(sheet.header[label])))
    models = [] if score is not None else _possible_scores(sheet, label)
    if not are_models(sheet, models, file.report) or any(
        _class_named_by(sheet, at, label) for at in models
    ):
        score, models = _only(sheet, "score", models) if score is None else score, []
    else:
        score = models[0]
    keys = options | {"score-column": sheet.header[score], "label-column": sheet.header[label]}
    if "positive" not in keys and (named := _class_named_by(sheet, score, label)):
        keys["positive"] = named
    told = _data_file(file.path, file.data, keys, file.report)
    cases = [cases_in(sheet, at, label, told) for at in models or [score]]
    scores, positives = cases[0]
    if not is_vouched_for and any(_follows_scores(*one) for one in cases):
        message = (
            f"{_name(sheet, label)} follows the scores exactly, so it may hold "
            "a model's predictions rather than the true labels"
        )
        hint = f"if they are the truth, add `label-column: {sheet.header[label]}`"
        raise Fault(message, hint, sheet.header_span)
    scored = ", ".join(_name(sheet, at) for at in models or [score])
    account = f"Took the scores from {scored} and the true labels from {_name(sheet, label)}"
    if True in positives:
        account += f", with {quote(sheet.columns[label][positives.index(True)])} as positive"
    if (group := group_column(sheet, [label, score, *models], len(cases))) is not None:
        keys.setdefault("group-column", sheet.header[group])
    if "group-column" in keys:
        account += f", and the groups from {quote(keys['group-column'])}"
    if models:
        del keys["score-column"]
        listed = f"\nmodels: [{', '.join(quoted(sheet.header[at]) for at in models)}]"
        return Survey(
            _yaml({"scores": file.path, **keys}) + listed, "model", account, "compared.md"
        )
    if "group-column" in keys:
        return Survey(_yaml({"scores": file.path, **keys}), "group", account, "compared.md")
    return Survey(_yaml({"scores": file.path, **keys}) + _thresholds(scores), "threshold", account)


def _possible_labels(sheet: Sheet, score: int | None) -> list[int]:
    pairs = [at for at in _headed(sheet) if at != score and len(classes_in(sheet, at)) == 2]
    predictions = _matching(sheet, pairs, PREDICTION)
    others = [at for at in pairs if at not in predictions]
    if predictions and not others:
        message = (
            f"{_name(sheet, predictions[0])} holds a model's predictions, "
            "and no column holds the true labels"
        )
        hint = "add a column of them, or name it with `label-column: …`"
        raise Fault(message, hint, sheet.header_span)
    return _matching(sheet, others, TRUTH) or others


def _possible_scores(sheet: Sheet, label: int) -> list[int]:
    """Columns of numbers. Those headed as scores go before others, and 0s and 1s come last."""
    numeric = [
        at
        for at in _headed(sheet)
        if at != label
        and not (IDENTIFIER.search(fold(sheet.header[at])) or is_row_numbers(sheet, at))
        and all(spelling_of(text) or is_missing(text) for text in set(sheet.columns[at]))
    ]
    graded = [at for at in numeric if len(classes_in(sheet, at)) > 2]
    return _matching(sheet, numeric, SCORE) or graded or numeric


def _class_named_by(sheet: Sheet, score: int, label: int) -> str | None:
    """`Probability_Malignant` and `P(spam)` say which class they score."""
    subject = SCORE.split(fold(sheet.header[score]))[-1].strip("_")
    subject = re.sub("^(?:of|class)_", "", subject)
    labels = dict.fromkeys(sheet.columns[label])
    return next((text for text in labels if subject and fold(text) == subject), None)


def _follows_scores(scores: Sequence[Decimal], positives: Sequence[bool]) -> bool:
    """Whether one threshold gives every label. With three cases, that is as often luck."""
    cases = list(zip(scores, positives, strict=True))
    yes, no = (
        [score for score, is_positive in cases if is_positive is side] for side in (True, False)
    )
    return len(cases) > 3 and bool(yes and no) and (min(yes) > max(no) or min(no) > max(yes))


def _thresholds(scores: Sequence[Decimal]) -> str:
    if len(set(scores)) <= MOST_ROWS:
        return ""
    ticks = numeric_axis("", float(min(scores)), float(max(scores)), count=10).ticks[1:-1]
    return f"\nthresholds: [{', '.join(text for _, text in reversed(ticks))}]".replace("−", "-")


def _only(sheet: Sheet, role: str, candidates: list[int]) -> int:
    if len(candidates) != 1:
        names = " or ".join(_name(sheet, at) for at in candidates[:12])
        hint = f"name it with `{role}-column: …`, from {names or sheet.listed_headings()}"
        raise Fault(f"it is not clear which column holds the {role}s", hint, sheet.header_span)
    return candidates[0]


def _headed(sheet: Sheet) -> list[int]:
    return [at for at, heading in enumerate(sheet.header) if heading]


def _matching(sheet: Sheet, columns: list[int], part: re.Pattern[str]) -> list[int]:
    return [at for at in columns if part.search(fold(sheet.header[at]))]


def _name(sheet: Sheet, column: int) -> str:
    return quote(sheet.header[column]) if sheet.header[column] else f"column {column + 1}"


def _yaml(keys: dict[str, str]) -> str:
    return "\n".join(f"{key}: {quoted(value)}" for key, value in keys.items())


def _data_file(name: str, data: bytes, keys: dict[str, str], report: Report) -> DataFile:
    source = Source("options", _yaml(keys))
    return DataFile(name, data, read_yaml(source.excerpt(), lambda key: PLAIN), "en", report)
