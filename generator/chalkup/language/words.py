"""The words that pages and figures print, which a site may translate."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from chalkup.numbers.numeral import PLAIN, Style
from chalkup.source.patterns import regex

BLANK = regex(r"\{(\w+)\}")


class Words(Struct, frozen=True):
    phrases: dict[str, str]
    numbers: Style = PLAIN

    @property
    def unrounded(self) -> "Words":
        return replace(self, numbers=PLAIN)

    def __call__(self, key: str, /, **blanks: object) -> str:
        phrase = self.phrases[key]
        if not blanks:
            return phrase
        filled = BLANK.sub(lambda blank: str(blanks.get(blank[1], blank[0])), phrase)
        return filled[:-1] if filled.endswith("….") else filled

    def heading(self, field: str) -> str | None:
        return self.phrases.get(f"column_{field}")

    def series(self, items: Sequence[str], most: int | None = None) -> str:
        """`5`, `5 and 3` or `5, 3 and 1`; past `most`, the rest are counted."""
        if most and len(items) > most:
            items = [*items[: most - 1], self("more", count=len(items) - most + 1)]
        if len(items) < 2:
            return "".join(items)
        return f"{', '.join(items[:-1])} {self('and')} {items[-1]}"
