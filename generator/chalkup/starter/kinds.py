"""Telling files of classes, of several models and of groups from those of one model's scores."""

from itertools import combinations

from chalkup.drawing.plot import SHAPES
from chalkup.sheets.categories import likeness
from chalkup.sheets.cells import SheetColumn
from chalkup.sheets.crosstab import unprefixed
from chalkup.sheets.predictions import HEADINGS, count_column, predictions_header
from chalkup.sheets.scores import classes_in, columns_headed
from chalkup.sheets.sheet import Sheet
from chalkup.sheets.spelling import is_missing, spelling_of
from chalkup.source.faults import Report
from chalkup.source.nodes import Mapping

GROUP_HEADINGS = "group subgroup cohort sex gender race ethnicity age_group".split()


def is_crosstab(sheet: Sheet) -> bool:
    """The same names run down its side and along its top."""
    down, across = (unprefixed(names)[1] for names in (sheet.columns[0], sheet.header[1:]))
    shared = set(map(likeness, across)).intersection(map(likeness, down))
    return len(shared) > 1 and len(set(down)) == len(down)


def classes_key(sheet: Sheet, keys: Mapping, has_scores: bool) -> str | None:
    """The key that reads a file of actual and predicted classes, if this is one."""
    is_told = "actual-column" in keys or "predicted-column" in keys
    if not (is_told or predictions_header(keys)(sheet.header)):
        return None
    for at in () if is_told else columns_headed(sheet, HEADINGS["predicted"]):
        kinds = classes_in(sheet, at)
        are_scores = any(spelling_of(text) and not text.lstrip("-").isdigit() for text in kinds)
        if are_scores or (has_scores and len(kinds) <= 2):
            return None
    rows = set(
        zip(*(c for at, c in enumerate(sheet.columns) if at != count_column(sheet)), strict=True)
    )
    is_tally = (
        count_column(sheet) is not None and len(rows) == len(sheet) and len(sheet.header) <= 4
    )
    return "matrix" if is_tally else "predictions"


def are_models(sheet: Sheet, columns: list[int], report: Report) -> bool:
    """Columns of probabilities, unless two add up to 1, as one model's do for its two classes."""
    if not 1 < len(columns) <= len(SHAPES):
        return False
    scores = [SheetColumn(sheet, at).decimals(report) for at in columns]
    return all(min(one) >= 0 and max(one) <= 1 and len(set(one)) > 2 for one in scores) and not any(
        all(abs(a + b - 1) * 50 < 1 for a, b in zip(first, second, strict=True))
        for first, second in combinations(scores, 2)
    )


def group_column(sheet: Sheet, taken: list[int], lines_each: int) -> int | None:
    """The one column that is headed as groups are, if a curve can show them all."""
    found = [at for at in columns_headed(sheet, GROUP_HEADINGS) if at not in taken]
    if len(found) != 1 or any(map(is_missing, names := set(sheet.columns[found[0]]))):
        return None
    are_distinct = len(set(map(likeness, names))) == len(names)
    return found[0] if are_distinct and 1 < len(names) <= len(SHAPES) / lines_each else None
