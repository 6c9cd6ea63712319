"""Everything on a page that a link can point to."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from chalkup.language.words import Words


class Label(Struct, frozen=True, array_like=True, gc=False):
    """A numbered label's `kind` is the key of the words that name it, such as "Figure 2"."""

    kind: str = ""
    number: str = ""
    is_withheld: bool = False  # it is in an answer, which this copy leaves out

    def name(self, words: Words) -> str:
        return words(self.kind, number=self.number)


class Labels(dict[str, Label]):
    """By anchor. Each kind is numbered by itself, in the order of asking."""

    def __init__(self) -> None:
        super().__init__()
        self._counts: Counter[str] = Counter()

    def number(self, anchor: str, kind: str, own: str | None = None) -> Label:
        """`own` is a number or a mark that the author chose, which takes none from the count."""
        self._counts[kind] += own is None
        self[anchor] = Label(kind, own or str(self._counts[kind]))
        return self[anchor]

    def withhold(self, anchor: str) -> None:
        self[anchor] = replace(self[anchor], is_withheld=True)
