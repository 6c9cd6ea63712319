"""What a text file and a workbook's sheet have in common: numbered rows of cells."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from msgspec import Struct

from chalkup.source import limits
from chalkup.source.faults import Fault, quote
from chalkup.source.text import Source

HEAD = 60  # rows in which to look for the header

HeaderTest = Callable[[Sequence[str]], bool]
Line = tuple[int, list[str]]  # where a row begins, and its cells
Block = list[list[str]]  # the cells of some rows, column by column


class Broken(str):
    """A workbook's cell that has no value: an error, or a formula that was never calculated."""

    def fault(self) -> Fault:
        if self.startswith("="):
            hint = "open the workbook in a spreadsheet, recalculate it and save it"
            return Fault(f"the formula {quote(self)} was saved without its value", hint)
        return Fault(f"this cell holds the error {quote(self)}", "mend it, or clear the cell")


class Sum(Struct):
    """A workbook's formula over other rows of its own column."""

    column: int
    lines: range
    is_plain: bool  # it only sums them up, and no number was typed beside it


class Grid(Struct):
    path: str
    rows: Iterable[Line]  # a blank one stands wherever there is a gap
    source: Callable[[], Source]  # only a fault needs it
    rows_from: Callable[[int], int]  # how many begin on a line or below it
    separator: str = ""  # a workbook has none
    hidden_lines: Collection[int] = ()
    hidden_columns: Collection[int] = ()
    sums: dict[int, Sum] = {}  # by line
    # The rows after a line, if each fills one line and has a given number of cells.
    blocks: Callable[[int, int], Iterator[Block] | None] = lambda after, width: None


def check_size(rows: int, columns: int) -> None:
    if rows > limits.DATA_ROWS:
        raise Fault(f"this file has more than the limit of {limits.DATA_ROWS:,} rows")
    if rows * columns > limits.DATA_CELLS:
        raise Fault(f"this file has more than the limit of {limits.DATA_CELLS:,} cells")
