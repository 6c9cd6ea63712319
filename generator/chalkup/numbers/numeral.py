"""A number's digits, before any language or medium has decided how to write them."""

from msgspec import Struct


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


class Style(Struct, frozen=True, array_like=True, gc=False):
    """The `numbers` setting."""

    places: int | None = None
    thousands: bool = False


PLAIN = Style()
