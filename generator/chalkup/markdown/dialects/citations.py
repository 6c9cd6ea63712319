"""Pandoc's `@key` and `[see @key, p. 3; @other]`. Quarto's `@fig-x` has the same shape."""

import re

from chalkup.document.nodes import Cite, Cited, Node
from chalkup.markdown.dialects import references
from chalkup.markdown.dialects.references import NUMBERED, UNNUMBERED, prefix_of
from chalkup.markdown.reading import Reading
from chalkup.markdown.tree import Found
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt, Span

_UNSPACED = "\u2e80-\u9fff\uac00-\ud7af"  # in these scripts, a word may touch a Latin key
_LATIN = rf"[^\W{_UNSPACED}]"
_INNER = "[:.#$%&+?<>~/-]"
_KEY = (
    rf"(?<![^\W_{_UNSPACED}])(?<![/\\@])@(?:\{{(?P<braced>[^{{}}\n]{{1,300}})\}}"
    rf"|(?P<bare>{_LATIN}++(?:{_INNER}{_LATIN}++)*+|\w++(?:{_INNER}\w++)*+))"
)
KEY = regex(_KEY)
GROUP = regex(r"\[[^\[\]@]{0,300}+@[^\[\]]{1,2000}+\]")
ITEM = regex(rf"\s*(?P<before>[^@;]*?)(?P<minus>-?){_KEY}(?P<after>(?:[^@;]|;(?![^;]*@))*+);?")
LOCATOR = regex(r"[ \n]?\[(?!\^)([^\[\]@]{1,200})\](?![(\[{])")
EMPHASIS = regex(r"(?<!\w)([*_]{1,2})(?=\S)(.+?)\1(?!\w)")
# A note on a source is plain words. With any of these, its brackets are read as ordinary text.
MARKUP = regex(r"[$`<]|\{\{|\\[(\[A-Za-z]")


def key(text: Excerpt, at: int, reading: Reading) -> Found | None:
    """An `@` in running text."""
    if not (found := KEY.match(text.text, at)):
        return None
    name = found["braced"] or found["bare"].rstrip("_")  # which may end some emphasis
    end = found.end() if found["braced"] else at + 1 + len(name)
    span = text.span(at, end)
    if prefix_of(name) in NUMBERED | UNNUMBERED:
        return Found([_reference(name, span, reading)], end)
    if not (reading.has_bibliography and re.search(r"[^\W\d]", name)):
        return None
    if (place := LOCATOR.match(text.text, end)) and not MARKUP.search(place[1]):
        source = Cited(name, span, after=", " + _words(place[1]).lstrip(", "))
        return Found([Cite([], text.span(at, place.end()), [source], True)], place.end())
    return Found([Cite([], span, [Cited(name, span)], is_narrative=True)], end)


def group(text: Excerpt, start: int, end: int, reading: Reading) -> Found | None:
    """Square brackets that hold an `@`, and are no link."""
    inside, span = text.cut(start + 1, end - 1), text.span(start, end)
    if not (sources := _sources(inside)):
        return None
    are_labels = [prefix_of(source.key) in NUMBERED | UNNUMBERED for source in sources]
    if all(are_labels):
        return Found(_references(sources, reading), end)
    if any(are_labels):
        return None
    if reading.has_bibliography:
        return Found([Cite([], span, sources)], end)
    if not sources[0].before or re.search(r"@.*\d", inside.text):  # unlike "[ask @ann]"
        warn_of_no_bibliography(span, reading)
    return None


def warn_of_no_bibliography(span: Span, reading: Reading) -> None:
    message = "this looks like a citation, but the site has no bibliography"
    reading.warn_once(message, 'put `bibliography = "refs.bib"` in chalkup.toml', span)


def _sources(inside: Excerpt) -> list[Cited]:
    sources, done = [], 0
    while done < len(inside.text):
        item = ITEM.match(inside.text, done)
        if not item or MARKUP.search(item["before"] + item["after"]):
            return []
        span = inside.span(item.end("minus"), item.start("after"))
        before, after = _words(item["before"]).strip(), _words(item["after"]).rstrip(";, ")
        if after.lstrip().startswith("{"):  # braces may set a locator apart
            after = ", " + after.lstrip()
        after = re.sub("[{}]", "", after)
        sources.append(
            Cited(item["braced"] or item["bare"], span, before, after, bool(item["minus"]))
        )
        done = item.end()
    return sources


def _words(typed: str) -> str:
    text = EMPHASIS.sub(r"\2", typed.replace("\n", " "))
    return re.sub(r"\\(\W)", r"\1", re.sub(r"\\ |&nbsp;", "\xa0", text))


def _references(sources: list[Cited], reading: Reading) -> list[Node]:
    nodes: list[Node] = []
    for source in sources:
        if (source.before or source.hides_author) and prefix_of(source.key) != "eq":
            message = 'a reference always names its kind, as in "Figure 1"'
            hint = f"write `@{source.key}`, or `[your own words](#{source.key})`"
            reading.warn_once(message, hint, source.span)
        before = ", " * bool(nodes) + (source.before and f"{source.before} ")
        nodes += [before, _reference(source.key, source.span, reading), source.after]
    return nodes


def _reference(label: str, span: Span, reading: Reading) -> Node:
    prefix = prefix_of(label)
    anchor = prefix + label[len(prefix) :]
    if prefix in UNNUMBERED:
        message = f"chalkup does not number what Quarto's `@{prefix}-` refers to"
        reading.warn_once(message, f"write `[some words](#{anchor})`", span)
        return f"@{label}"
    return references.reference(
        references.anchor_for_equation(anchor) if prefix == "eq" else anchor, span
    )
