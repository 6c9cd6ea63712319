"""Everything on a page that a link can point to."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from chalkup.document.nodes import Anchor, Element, Figure, Heading, Image, Link, Node, Note, Tag
from chalkup.language.words import Words
from chalkup.source.files import nfc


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


def note_anchor(name: str, mark: int = 0) -> str:
    """Of a footnote, or of one of the marks that cite it."""
    return f"fnref{mark if mark > 1 else ''}:{name}" if mark else f"fn:{name}"


def anchors_of(node: Node) -> list[str]:
    if isinstance(node, (Element, Link, Image)):
        names = [node.attributes["id"]] if "id" in node.attributes else []
    elif isinstance(node, Tag):
        names = [node.attribute("id"), node.attribute("name") if node.name.lower() == "a" else ""]
    elif isinstance(node, (Heading, Figure)):
        names = [node.anchor]
    elif isinstance(node, Note):
        names = [note_anchor(node.name), note_anchor(node.name, 1)]
    else:
        names = [node.name] if isinstance(node, Anchor) else []
    return names and [nfc(name) for name in names if name]
