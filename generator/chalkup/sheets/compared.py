"""The scores of several models, or of several groups of cases, from one data file."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from chalkup.sheets.categories import Labels, categories_in
from chalkup.sheets.file import DataFile
from chalkup.sheets.predictions import labels_in
from chalkup.sheets.scores import cases_in, column_for, named_column, scores_header
from chalkup.source import limits
from chalkup.source.faults import Fault, quote, suggest
from chalkup.source.nodes import Mapping, Node


class ComparedScores(NamedTuple):
    """A model named None is the file's one column of scores."""

    scores: dict[str | None, list[Decimal]]
    labels: list[bool]
    groups: dict[str, Sequence[int]]  # the positions of each one's cases
    group_heading: str


def models_in(keys: Mapping) -> dict[str, Node]:
    """The key that names each model's column. In a list, a model goes by its column's heading."""
    if isinstance(models := keys.get("models"), Mapping):
        return dict(models.values)
    return {node.scalar().text: node for node in keys.list_at("models")}


def read_compared(file: DataFile) -> ComparedScores:
    keys, models = file.keys, models_in(file.keys)
    if "models" in keys and not models:
        hint = "such as `models: {Logistic: p_logistic, Forest: p_forest}`"
        raise Fault("`models` names none", hint, keys["models"].span)
    if models and "score-column" in keys:
        message = "`models` and `score-column` both name the scores"
        raise Fault(message, "keep one", keys["score-column"].span)
    sheet = file.sheet(scores_header(_with_score_column(keys, list(models.values()))))
    label = column_for(sheet, "label", keys)
    columns: dict[str | None, int] = {name: named_column(sheet, n) for name, n in models.items()}
    groups, heading = {}, ""
    if node := keys.get("group-column"):
        at = named_column(sheet, node)
        groups, heading = _groups(labels_in(sheet, at), keys, models), sheet.header[at]
    scores, labels = {}, list[bool]()
    for name, column in (columns or {None: column_for(sheet, "score", keys)}).items():
        scores[name], labels = cases_in(sheet, column, label, file)
    return ComparedScores(scores, labels, groups, heading)


def _with_score_column(keys: Mapping, columns: list[Node]) -> Mapping:
    first = {"score-column": columns[0]} if columns else {}
    return Mapping(keys.span, keys.values | first, keys.keys)


def _groups(labels: Labels, keys: Mapping, models: dict[str, Node]) -> dict[str, Sequence[int]]:
    names, positions = categories_in([labels], "group", keys, most=limits.ROWS_DRAWN)
    if len(names) > limits.ROWS_DRAWN:
        message = f"these groups are past the limit of {limits.ROWS_DRAWN:,}"
        raise Fault(message, "name a column with fewer values", keys["group-column"].span)
    cases: list[list[int]] = [[] for _ in names]
    for row, text in enumerate(labels.texts):
        if text in positions:
            cases[positions[text]].append(row)
    for name, rows in zip(names, cases, strict=True):
        if not rows:
            hint = suggest(name, set(labels.texts))
            raise Fault(f"no case is in the group {quote(name)}", hint, keys["groups"].span)
        if name in models:
            message = f"{quote(name)} names both a model and a group"
            raise Fault(message, "rename the model", keys["models"].span)
    return dict(zip(names, cases, strict=True))
