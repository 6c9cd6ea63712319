"""The words that pages and figures print, and the way they write numbers, in one language."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from chalkup.language.catalogue import Catalogue, Phrases, shipped
from chalkup.language.direction import direction_of
from chalkup.language.locales import PLURAL_FORMS, Joints, joints_of, plural_form
from chalkup.language.style import in_language
from chalkup.numbers.numeral import ENGLISH, PLAIN, Separators, Style
from chalkup.source.patterns import regex

BLANK = regex(r"\{(\w+)\}")
COUNT = regex(r"\d+(?:\.\d+)?")
DECIMAL_COMMA = regex(r"\d,\d")


class Words(Struct, frozen=True):
    phrases: Phrases
    numbers: Style = PLAIN
    language: str = "en"
    catalogue: Catalogue = Catalogue()

    @classmethod
    def of(cls, language: str, catalogue: Catalogue) -> "Words":
        return cls(catalogue.phrases(language), in_language(PLAIN, language), language, catalogue)

    def in_language(self, language: str) -> "Words":
        """The same site's words for another language. No language is this one."""
        return self if language in ("", self.language) else Words.of(language, self.catalogue)

    def for_page(self, defaults: Phrases, style: Style) -> "Words":
        """With the English of whatever has no phrase here, and the page's `numbers`."""
        numbers = in_language(style, self.language)
        return replace(self, phrases=defaults | self.phrases, numbers=numbers)

    @property
    def direction(self) -> str:
        return direction_of(self.language)

    @property
    def separators(self) -> Separators:
        return self.numbers.separators or ENGLISH

    @property
    def unrounded(self) -> "Words":
        return replace(self, numbers=replace(self.numbers, places=None, thousands=False))

    @property
    def as_typed(self) -> "Words":
        """For a message, which is in English, and whose numbers an author may copy."""
        if self.language == "en" and not self.numbers.separators:
            return self
        return Words(shipped("en"), Style(self.numbers.places, self.numbers.thousands))

    def __call__(self, key: str, /, **blanks: object) -> str:
        phrase = self._counting(key, blanks["count"]) if "count" in blanks else self.phrases[key]
        if not blanks:
            return phrase
        filled = BLANK.sub(lambda blank: str(blanks.get(blank[1], blank[0])), phrase)
        return filled[:-1] if filled.endswith("….") else filled

    def _counting(self, key: str, count: object) -> str:
        """The phrase in the plural form that goes with a number, which may be printed already."""
        if any(f"{key}_{form}" in self.phrases for form in PLURAL_FORMS):
            decimal, group = self.separators[:2]
            digits = str(count).replace(group, "").replace(decimal, ".")
            if COUNT.fullmatch(digits):
                form = plural_form(self.language, Decimal(digits))
                return self.phrases.get(f"{key}_{form}", self.phrases[key])
        return self.phrases[key]

    def heading(self, field: str) -> str | None:
        return self.phrases.get(f"column_{field}")

    def comma_between(self, items: Iterable[str]) -> str:
        """A semicolon, where a comma would stand among decimal commas."""
        return self("semicolon" if self._has_decimal_comma(items) else "comma")

    def joints_between(self, items: Iterable[str]) -> Joints:
        middle, last = joints_of(self.language)
        return Joints(
            self("semicolon") if self._has_decimal_comma(items) else middle,
            last if self("and") == last.strip() else f" {self('and')} ",
        )

    def _has_decimal_comma(self, items: Iterable[str]) -> bool:
        return self.separators.decimal == "," and any(map(DECIMAL_COMMA.search, items))

    def listed(self, items: Iterable[str]) -> str:
        """`5, 3, 1`."""
        items = list(items)
        return self.comma_between(items).join(items)

    def series(self, items: Sequence[str], most: int | None = None) -> str:
        """`5`, `5 and 3` or `5, 3 and 1`; past `most`, the rest are counted."""
        if most and len(items) > most:
            items = [*items[: most - 1], self("more", count=len(items) - most + 1)]
        if len(items) < 2:
            return "".join(items)
        middle, last = self.joints_between(items)
        return middle.join(items[:-1]) + last + items[-1]

    def clauses(self, parts: Iterable[str]) -> str:
        return self("semicolon").join(parts)

    def labelled(self, label: str, text: str) -> str:
        return label + self("colon") + text
