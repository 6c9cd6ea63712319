"""Reading digits and the marks between them, as the page's language writes them."""

import re
from functools import lru_cache

from chalkup.numbers.number import Number, parse_number
from chalkup.numbers.numeral import Separators
from chalkup.source.patterns import regex
from chalkup.tex.checks.symbols import REPEATED, SPACE, UNKNOWN, Symbols

BARE_COMMA = "‚"  # typed without braces, so it may as well part a list, or two statements
NUMERAL = regex(rf"[\d., ′{BARE_COMMA}]*\d", re.ASCII)
TIGHT_COMMA = regex(r"(\d+)\}*,\{*(?=(\d+))")
WHOLE = regex(
    r"|0|[1-9]\d*|[1-9]\d{0,2}([., ′])(?:\d{3}\1)*\d{3}|[1-9]\d?,(?:\d\d,)+\d{3}", re.ASCII
)
DECIMALS = regex(r"\d+|(?:\d{3} )+\d{1,3}", re.ASCII)
OTHER_MARK = {".": ",", ",": "."}


@lru_cache(maxsize=1024)
def is_numeral(symbol: str) -> bool:
    return bool(NUMERAL.fullmatch(symbol))


def read_numeral(text: str, decimal: str) -> tuple[Number, int] | None:
    """Its value and decimal places. The other mark is decimal where nothing else makes sense."""
    if text.isdigit() and WHOLE.fullmatch(text):
        return parse_number(text), 0
    for mark in (decimal,) if BARE_COMMA in text else (decimal, OTHER_MARK[decimal]):
        whole, has_mark, decimals = text.replace(BARE_COMMA, ",").partition(mark)
        if WHOLE.fullmatch(whole) and (not has_mark or DECIMALS.fullmatch(decimals)):
            decimals = decimals.replace(" ", "")
            digits = re.sub(r"\D", "", whole) + (f".{decimals}" if decimals else "")
            return parse_number(digits), len(decimals)
    return None


def _after_decimal_mark(repeated: str, found: Symbols) -> str:
    """`0.‾6` becomes `0` and `‾6`. With no mark before it, the bar means something else."""
    if len(found) > 1 and found[-1] in (".", ",") and found[-2].isdigit():
        found.pop()
    elif found and re.fullmatch(r"\d+[.,]", found[-1]):
        found[-1] = found[-1][:-1]
    elif not (found and re.fullmatch(rf"\d+[.,{BARE_COMMA}]\d+", found[-1])):
        return UNKNOWN + repeated[1:]
    return repeated


def _percent_last(symbols: Symbols) -> Symbols:
    """Turkish writes %50."""
    found: Symbols = []
    for symbol in symbols:
        if found[-2:] == ["%", SPACE] and is_numeral(symbol):
            found.pop()
        found.insert(len(found) - (found[-1:] == ["%"] and is_numeral(symbol)), symbol)
    return found


class Numerals:
    """Those of one formula. MathML has lost the spaces after commas, so they come from `tex`."""

    def __init__(self, tex: str, separators: Separators, has_grouped_value: bool = False) -> None:
        """Where a value was printed as 1.500, a point cannot be the decimal mark as well."""
        self.separators, self._has_grouped_value = separators, has_grouped_value
        self._tight = set(TIGHT_COMMA.findall(tex)) if "," in tex else set()

    def joined(self, symbols: Symbols) -> Symbols:
        """Digits on both sides of a thin space, an apostrophe or a tight comma are one numeral."""
        found: Symbols = []
        for symbol in symbols:
            if symbol.startswith(REPEATED):
                symbol = _after_decimal_mark(symbol, found)
            is_next = len(found) > 1 and found[-1] in (SPACE, "′", ",")
            if is_next and symbol[0].isdigit() and is_numeral(found[-2]):
                digits = re.split(r"\D", found[-2])[-1], re.split(r"\D", symbol)[0]
                if found[-1] != "," or digits in self._tight:
                    mark = found.pop().replace(",", BARE_COMMA)
                    symbol = found.pop() + mark + symbol
            found.append(symbol)
        return _percent_last(found) if self.separators.before_percentage else found

    def decimal_marks(self, symbols: Symbols) -> list[str]:
        """The marks that may be the decimal one in these, the likeliest first."""
        marks = "".join(filter(is_numeral, symbols)).replace(BARE_COMMA, ",")
        if "," not in marks and "." not in marks:
            return ["."]
        decimal, group = self.separators[:2]
        if decimal == ",":  # TeX's own point is much used there too, but not beside a comma
            return [","] if "," in marks or self._has_grouped_value else [",", "."]
        return ["."] if group == "," else [".", ","]
