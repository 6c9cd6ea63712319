"""Everything on a page that a link can point to."""

import re
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from chalkup.document.nodes import (
    Anchor,
    Element,
    Figure,
    Heading,
    Image,
    Link,
    Math,
    Node,
    Note,
    Tag,
    Theorem,
)
from chalkup.document.walk import find
from chalkup.language.words import Words
from chalkup.source.files import nfc

THEOREM_KINDS = """
    theorem lemma corollary proposition conjecture axiom assumption definition example remark
    exercise algorithm
""".split()
# A lesson compiles alone, so this stands for its number, and a dot, until the site is known.
LESSON = "\ufdd2"
# And in a formula, these stand for the names of other pages' equations.
ELSEWHERE = "".join(map(chr, range(0xFDD3, 0xFDF0)))
GLOSSARY = "glossary"
ANYWHERE, TERM = "\ufdd1#", "term:"  # how addresses start that name no page


def anywhere(anchor: str) -> str:
    """The address of a label on whichever page has it."""
    return ANYWHERE + anchor


def term_key(typed: str) -> str:
    """A term is the same in any letter case, with or without emphasis, and with hyphens."""
    return "-".join(re.sub(r"[*_`${}\\]", "", nfc(typed)).casefold().replace("-", " ").split())


def term_of(definition: Theorem) -> list[Node]:
    """The words of its title that are the author's."""
    names = (part for part in find(definition.children[:1], Element) if part.tag == "dfn")
    return next((name.children for name in names), [])


class Label(Struct, frozen=True, array_like=True, gc=False):
    """A numbered label's `kind` is the key of the words that name it, such as "Figure 2"."""

    kind: str = ""
    number: str = ""
    is_withheld: bool = False  # it is in an answer, which this copy leaves out
    title: str = ""  # of a heading whose id was typed, or of a definition
    is_listed: bool = False  # in the glossary or the bibliography

    def name(self, words: Words) -> str:
        if self.kind in THEOREM_KINDS:
            return words("numbered", name=words(f"callout_{self.kind}"), number=self.number)
        return words(self.kind, number=self.number) if self.kind else self.title


class Labels(dict[str, Label]):
    """By anchor. Each kind is numbered by itself, in the order of asking."""

    def __init__(self, has_lesson_number: bool = False) -> None:
        super().__init__()
        self.has_lesson_number = has_lesson_number
        self._counts: Counter[str] = Counter()

    def number(self, anchor: str, kind: str, own: str | None = None) -> Label:
        """`own` is a number or a mark that the author chose, which takes none from the count."""
        self._counts[kind] += own is None
        counted = f"{LESSON * self.has_lesson_number}{self._counts[kind]}"
        self[anchor] = Label(kind, own or counted)
        return self[anchor]

    def withhold(self, anchor: str) -> None:
        self[anchor] = replace(self[anchor], is_withheld=True)


def equation_anchor(label: str) -> str:
    return "eq-" + re.sub(r"[^\w:.-]+", "-", label.strip())


def elsewhere_in(math: Math) -> list[tuple[str, str]]:
    """Each mark in a formula, with the address of the equation that it stands for."""
    targets = (to.target for to in math.addresses if not to.target.startswith("#"))
    return list(zip(ELSEWHERE, targets, strict=False))


def equations_in(nodes: Iterable[Node]) -> dict[str, Math]:
    """By anchor, among some nodes in reading order."""
    found: dict[str, Math] = {}
    anchors = []
    for node in nodes:
        if isinstance(node, Anchor):
            anchors.append(node.name)
            continue
        if isinstance(node, Math):
            found |= dict.fromkeys(anchors, node)
        anchors = []
    return found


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
