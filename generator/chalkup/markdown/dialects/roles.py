"""MyST's roles, such as {eq}`total`."""

import re

from chalkup.document.nodes import Address, Cite, Cited, Element, Formula, Link, Node
from chalkup.markdown.dialects.citations import warn_of_no_bibliography
from chalkup.markdown.dialects.references import anchor_for, anchor_for_equation, reference
from chalkup.markdown.reading import Reading
from chalkup.markdown.tree import Found
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt, Span

ROLE = regex(r"\{([a-z][\w:+-]{1,40})\}(`++)(?P<content>(?:[^`]|(?!\2)`){1,2000}+)\2(?!`)")
WORDS_AND_TARGET = regex(r"(?s)(.*?)\s*<([^<>]+)>\s*")
SOURCE = regex(r"(?:\{([^{}]*)\})?\s*([^\s,;{}]+)\s*(?:\{([^{}]*)\})?")
CITE = regex(r"cite(?::(?P<narrative>c?ts?)|:ps?|:(?P<year>yearpar))?")
NUMBER = regex(r"%s|\{(?:number|name)\}")  # where `numref` would fill in its own words
EQUATIONS = {"eq", "math:numref"}
LABELS = {"ref", "numref", "prf:ref"}
INSTEAD = {
    "term": 'write `[words](term:)`, and define the term in a `!!! definition "Term"`',
    "download": "write `[words](file)`",
    "abbr": 'write `<abbr title="…">…</abbr>`',
    "code": "write the backticks alone",
    "glue": "name the value under `let`, and write `{{ name }}`",
    "eval": "name the value under `let`, and write `{{ name }}`",
    "cite": "write `[@key]`, `@key` or `[-@key]`",
    "footcite": "write `[@key]`",
    **{tag: f"write `<{tag}>…</{tag}>`" for tag in ("sub", "sup", "kbd", "del", "u")},
}


def role(text: Excerpt, at: int, reading: Reading) -> Found | None:
    if not (found := ROLE.match(text.text, at)):
        return None
    name, span = found[1], text.span(*found.span())
    content = text.cut(*found.span("content")).strip()
    both = WORDS_AND_TARGET.fullmatch(content.text)
    shown, target = (both[1], both[2]) if both else ("", content.text)
    words: list[Node] = [shown] if shown and not NUMBER.search(shown) else []
    nodes: list[Node]
    if name == "math":
        nodes = [Formula([], span, content, display=False)]
    elif name in EQUATIONS:
        nodes = [reference(anchor_for_equation(target), span, words)]
    elif name in LABELS:
        nodes = [reference(anchor_for(target), span, words)]
    elif name == "doc" and ":" not in target:  # which would name another project
        nodes = [Link(words, Address(target.removesuffix(".md") + ".md", span))]
    elif (style := CITE.fullmatch(name)) and SOURCE.search(content.text):
        nodes = _cited(style, content, span, reading) or [found[0]]
    else:
        hint = INSTEAD.get(name.partition(":")[0], "write it as plain Markdown, or as HTML")
        reading.warn_once(f"chalkup does not have MyST's role `{{{name}}}`", hint, span)
        words = words or [content.text]
        nodes = words if name in ("term", "abbr") or both else [Element(words, "code")]
    return Found(nodes, found.end())


def _cited(style: re.Match[str], content: Excerpt, span: Span, reading: Reading) -> list[Node]:
    if not reading.has_bibliography:
        warn_of_no_bibliography(span, reading)
        return []
    sources = [
        Cited(
            one[2],
            content.span(*one.span(2)),
            one[1] or "",
            f", {one[3]}" if one[3] else "",
            hides_author=bool(style["year"]),
        )
        for one in SOURCE.finditer(content.text)
    ]
    if not style["narrative"]:
        return [Cite([], span, sources)]
    nodes: list[Node] = []
    for source in sources:
        nodes += ["; ", Cite([], source.span, [source], is_narrative=True)]
    return nodes[1:]
