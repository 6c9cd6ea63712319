"""All of a sheet's summaries."""

from chalkup.sheets.extras import Extra
from chalkup.sheets.sheet import Sheet
from chalkup.sheets.summaries.evidence import Evidence
from chalkup.sheets.summaries.foot import Foot
from chalkup.sheets.summaries.groups import Groups


def summaries_in(sheet: Sheet) -> list[Extra]:
    if len(sheet) < 2:
        return []
    evidence = Evidence(sheet)
    Groups(evidence).find()
    Foot(evidence).find()
    return [Extra(row, doubt) for row, doubt in evidence.found.items()]
