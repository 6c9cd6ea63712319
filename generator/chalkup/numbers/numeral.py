"""A number's digits, before any medium has decided how to write them."""

from typing import NamedTuple

from msgspec import Struct


class Separators(NamedTuple):
    """The marks that a language puts between the digits of a number, and around a percentage."""

    decimal: str
    group: str
    last_group: int = 3  # digits in the group before the decimal mark
    other_groups: int = 3  # 2 in India: 12,34,567
    before_percentage: str = ""
    after_percentage: str = "%"


ENGLISH = Separators(".", ",")


class Numeral(Struct, frozen=True, array_like=True, gc=False):
    whole: str
    decimals: str = ""
    negative: bool = False
    bottom: str = ""  # if it is a fraction, whose top is `whole`
    is_cut: bool = False  # more decimals follow than are shown
    is_grouped: bool = False  # thousands are set apart
    before: str = ""  # such as a currency sign
    after: str = ""  # such as `%`
    power: int = 0  # of ten, by which it is multiplied
    separators: Separators | None = None  # if they are not the English ones


class Style(Struct, frozen=True, array_like=True, gc=False):
    """The `numbers` setting, and the separators that follow from it and the page's language."""

    places: int | None = None
    thousands: bool = False
    decimal: str = ""
    separators: Separators | None = None


PLAIN = Style()
