"""Everything on a page that a link can point to."""

import re
from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from chalkup.document.nodes import Anchor, Element, Figure, Heading, Image, Link, Node, Note, Tag
from chalkup.language.words import Words
from chalkup.source.files import nfc

THEOREM_KINDS = """
    theorem lemma corollary proposition conjecture definition example remark
""".split()
# A lesson compiles alone, so this stands for its number, and a dot, until the site is known.
LESSON = "\ufdd2"
ANYWHERE, TERM = "\ufdd1#", "term:"  # how addresses start that name no page


def anywhere(anchor: str) -> str:
    """The address of a label on whichever page has it."""
    return ANYWHERE + anchor


def term_key(typed: str) -> str:
    """A term is the same in any letter case, with or without emphasis, and with hyphens."""
    return "-".join(re.sub(r"[*_`${}\\]", "", nfc(typed)).casefold().replace("-", " ").split())


class Label(Struct, frozen=True, array_like=True, gc=False):
    """A numbered label's `kind` is the key of the words that name it, such as "Figure 2"."""

    kind: str = ""
    number: str = ""
    is_withheld: bool = False  # it is in an answer, which this copy leaves out
    title: str = ""  # of a heading whose id was typed, or of a definition

    def name(self, words: Words) -> str:
        if self.kind in THEOREM_KINDS:
            return words("numbered", name=words(f"callout_{self.kind}"), number=self.number)
        return words(self.kind, number=self.number) if self.kind else self.title


class Labels(dict[str, Label]):
    """By anchor. Each kind is numbered by itself, in the order of asking."""

    def __init__(self, has_lesson_number: bool = False) -> None:
        super().__init__()
        self._prefix = LESSON * has_lesson_number
        self._counts: Counter[str] = Counter()

    def number(self, anchor: str, kind: str, own: str | None = None) -> Label:
        """`own` is a number or a mark that the author chose, which takes none from the count."""
        self._counts[kind] += own is None
        self[anchor] = Label(kind, own or f"{self._prefix}{self._counts[kind]}")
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
