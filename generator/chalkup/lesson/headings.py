"""The passes over headings: the title, steps, and the ids that GitHub would give."""

import unicodedata
from collections import Counter
from itertools import chain

from chalkup.document.labels import Label, Labels, anchors_of
from chalkup.document.nodes import Heading, Image, Math, Node, Plain, Step, Tag
from chalkup.document.walk import rewrite, walk
from chalkup.render.text import plain_text
from chalkup.source.files import nfc

WRAPPING_TAGS = {"div", "details", "section", "aside", "blockquote", "table"}


def with_title_first(document: list[Node], anywhere: bool) -> tuple[list[Node], bool]:
    """Move the first `#` heading to the front, where it can become the title, if there is one."""
    for at, node in enumerate(document):
        if isinstance(node, Heading) and node.level == 1:
            return [node, *document[:at], *document[at + 1 :]], True
        if not (anywhere or isinstance(node, Plain)):
            break
    return document, False


def into_steps(document: list[Node]) -> list[Node]:
    """Each `##` opens a step, unless raw HTML around it is still open."""
    grouped: list[Node] = []
    current, depth = grouped, 0
    for node in document:
        if isinstance(node, Heading) and node.level <= 2 and depth <= 0:
            current = grouped
            if node.level == 2:
                grouped.append(step := Step([]))
                current = step.children
        elif isinstance(node, Plain):
            tags = (
                t for t in node.children if isinstance(t, Tag) and t.name.lower() in WRAPPING_TAGS
            )
            depth += sum(-1 if tag.is_closing else 1 for tag in tags)
        current.append(node)
    return grouped


def slug(text: str) -> str:
    lowered = nfc(text).strip().lower()
    kept = (c for c in lowered if c in " -_" or unicodedata.category(c)[0] in "LMN")
    return "".join(kept).replace(" ", "-")


def name_headings(document: list[Node], labels: Labels) -> None:
    """Give each heading its id, and a label to everything that has one."""
    nodes, repeats = walk(document), Counter[str]()
    for anchor in chain.from_iterable(map(anchors_of, nodes)):
        labels.setdefault(anchor, Label())
    for heading in (node for node in nodes if isinstance(node, Heading)):
        if heading.anchor:
            if not labels[nfc(heading.anchor)].kind:
                labels[nfc(heading.anchor)] = Label(title=plain_text(heading.children))
            continue
        typed = plain_text(rewrite(heading.children, _as_typed), keeps_spaces=True)
        heading.anchor = base = slug(typed) or "section"
        while heading.anchor in labels:
            repeats[base] += 1
            heading.anchor = f"{base}-{repeats[base]}"
        labels[heading.anchor] = Label()


def _as_typed(node: Node) -> list[Node] | None:
    if isinstance(node, Math):
        return [node.tex]
    return [] if isinstance(node, Tag) else [" "] if isinstance(node, Image) else None
