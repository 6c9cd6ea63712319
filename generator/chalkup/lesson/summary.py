"""What the site needs to know of a finished document: its links, labels, assets and words."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from chalkup.document import nodes as n
from chalkup.document.labels import GLOSSARY, Labels, anchors_of, term_of
from chalkup.document.nodes import Node
from chalkup.document.walk import find, rewrite, walk
from chalkup.lesson.front_matter import FrontMatter
from chalkup.lesson.page import Body, Listed, Outline, Page, Passage, Reference
from chalkup.lesson.values import Values
from chalkup.render.text import plain_text
from chalkup.source.faults import Place, Report

LISTED = (n.Theorem, n.Entry)


class Finished(NamedTuple):
    title: list[Node]
    title_anchor: str
    summary: list[Node]
    content: list[Node]
    public: list[Node]  # the content without its answers
    labels: Labels


def summarise(
    lesson: Finished,
    front: FrontMatter,
    assets: Iterable[n.Asset],
    states: dict[str, str],
    values: Values,
) -> Page:
    nodes = walk([*lesson.title, *lesson.summary, *lesson.content])
    present = {lesson.title_anchor, *chain.from_iterable(map(anchors_of, nodes))}
    for anchor in lesson.labels.keys() - present:
        lesson.labels.withhold(anchor)
    kinds = set(map(type, nodes))
    listed = [] if kinds.isdisjoint(LISTED) else _listed(lesson.content, lesson.labels)
    _warn_of_wordless_links(lesson, nodes, front.report)
    exercises = [node for node in nodes if type(node) is n.Exercise]
    nodes += walk([state for exercise in exercises for state in exercise.states[1:]])
    elements = (node for node in nodes if isinstance(node, (n.Element, n.Tag)) and node.attributes)
    classes = {name for node in elements for name in node.attribute("class").split()}
    classes |= {"plot" for node in nodes if type(node) is n.Drawing and not node.column_ends}
    body = Body(
        title=lesson.title,
        title_anchor=lesson.title_anchor,
        summary=lesson.summary,
        content=lesson.content,
        language=values.words.language,
        meta=front.meta,
        passages=_passages(lesson.public, has_notes=n.Note in kinds),
        states=states,
        assets=list(assets),
        classes=sorted(classes),
        has_formulas=any(isinstance(node, n.Math) for node in nodes),
        has_highlight="computed" in classes or any(map(_has_highlight, nodes)),
    )
    outline = Outline(
        title=plain_text(lesson.title),
        summary=plain_text(lesson.summary),
        order=front.order(),
        draft=front.draft,
        aliases=[Reference(old.text, Place.of(old.span)) for old in front.scalars("aliases")],
        links=list(dict.fromkeys(_references(nodes))),
        labels=dict(lesson.labels),
        exercises=[exercise.progress for exercise in exercises if exercise.progress],
        variants=next((exercise.stored_at[0] for exercise in exercises if exercise.stored_at), ""),
        states=list(states),
        assets=[asset.name for asset in body.assets if asset.text],
        language=body.language,
        is_numbered=lesson.labels.has_lesson_number,
        listed=listed,
        listings=[node.name for node in nodes if type(node) is n.Listing],
        relations_checked=values.formulas.relations_checked,
        diagnostics=front.report.diagnostics(),
    )
    return Page(outline, body)


def _warn_of_wordless_links(lesson: Finished, nodes: list[Node], report: Report) -> None:
    """A title is taken into lists and search before the site has given such a link its text."""
    headings = (node for node in nodes if type(node) is n.Heading)
    for link in find([*lesson.title, *lesson.summary, *headings], n.Link):
        if not link.children:
            message = "this reference is left out wherever the heading is listed"
            hint = "give the link words of its own, or move it into the text below"
            report.warn(message, hint, link.address.span)


def _listed(content: list[Node], labels: Labels) -> list[Listed]:
    """What is inside an exercise or an answer stays there."""
    found = []
    for node in walk(
        rewrite(content, lambda i: [] if isinstance(i, n.Exercise | n.Answer) else None)
    ):
        if isinstance(node, n.Entry):
            listing, order, title = node.listing, node.order, ""
        elif isinstance(node, n.Theorem) and node.term:
            listing, order, title = GLOSSARY, node.term, plain_text(term_of(node))
        else:
            continue
        for anchor in labels.keys() & anchors_of(node):
            labels[anchor] = replace(labels[anchor], title=title, is_listed=True)
            links = list(_references(walk(node.children)))
            found.append(Listed(listing, order, anchor, links))
    return found


def _references(nodes: list[Node]) -> Iterator[Reference]:
    for node in nodes:
        if type(node) is n.Math:
            for to in node.addresses:
                yield Reference(to.target, Place.of(to.span), needs_text=True)
        elif type(node) is n.Link or type(node) is n.Image:
            needs_text = type(node) is n.Link and not node.children
            yield Reference(node.address.target, Place.of(node.address.span), needs_text)
        elif type(node) is n.Tag:
            for part in (part for value in node.attributes.values() for part in value):
                if isinstance(part, n.Address):
                    yield Reference(part.target, Place.of(part.span))


def _has_highlight(node: Node) -> bool:
    return isinstance(node, (n.Math, n.Drawing)) and node.has_highlight


def _passages(document: list[Node], has_notes: bool) -> list[Passage]:
    """The words under each heading, and then those of its footnotes."""
    sections: list[tuple[n.Heading | None, list[Node]]] = [(None, [])]

    def enter(nodes: list[Node]) -> None:
        for node in nodes:
            if isinstance(node, n.Heading):
                sections.append((node, []))
            elif isinstance(node, n.Parent) and _may_hold_headings(node):
                enter(node.children)
            else:
                sections[-1][1].append(node)

    enter(document)
    passages = []
    for heading, nodes in sections:
        notes = (
            [part for note in find(nodes, n.Note) for part in note.children] if has_notes else []
        )
        text = plain_text([*nodes, *notes])
        anchor, level = (heading.anchor, heading.level) if heading else ("", 0)
        passages.append(
            Passage(anchor, plain_text(heading.children if heading else []), level, text)
        )
    return passages


def _may_hold_headings(node: n.Parent) -> bool:
    return isinstance(node, n.Step) or (
        not (isinstance(node, n.Element) and node.tag == "p")
        and bool(find(node.children, n.Heading))
    )
