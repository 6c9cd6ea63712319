"""Callouts and theorems: `!!! kind "Title" {#id}`, and GitHub's `> [!NOTE]`."""

import re

from chalkup.document.labels import THEOREM_KINDS, term_key
from chalkup.document.nodes import Answer, Element, Node, Theorem
from chalkup.language.words import Words
from chalkup.markdown.tree import phrase
from chalkup.source.faults import Fault, Report, nearest, quote
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt

ALERT = regex(r"\s*\[!(note|tip|important|warning|caution)\]\s*$", re.IGNORECASE)
MARKS = regex(r"(!!!|\?\?\?\+?) *([\w-]*)")
_ID = r" *\{:? *#([\w:.-]+) *\}"
AFTER_KIND = regex(rf'((?: +[\w-]+)*+)(?:{_ID})? *(?:["“„](.*)["”“])?(?:{_ID})?\s*$')
WARNINGS = {"warning", "caution", "danger", "failure", "bug", "important"}
STATEMENTS = {*THEOREM_KINDS, "proof"}
SOLUTIONS = {"solution", "solutions", "answer", "answers"}
SOLUTION_TITLE = regex(  # in each of the built-in languages, so that a translation hides as much
    r"(?i)(?:show |see )?(?:(?:solution|answer|réponse|corrigé|respuesta|resposta)s?"
    r"|soluci[oó]n(?:es)?|soluç(?:ão|ões)|(?:muster)?lösung(?:en)?|antwort(?:en)?"
    r"|答案|解答|الحل|الإجابة|الجواب)"
    r"(?:\W*$|\s?[:：]| *\d| to | for | zu | del ej| de l.ex)"
)


def opened_by(line: Excerpt, words: Words, report: Report) -> tuple[Node, Element] | None:
    """The block that a line opens, if it opens one, and the element that takes its contents."""
    if not (marks := MARKS.match(line.text)):
        return None
    kind = marks[2].lower()
    if not (found := AFTER_KIND.match(line.text, marks.end())):
        if kind in STATEMENTS or SOLUTION_TITLE.match(kind):
            hint = f'write it as {marks[1]} {kind} "Title" {{#id}}, where both are optional'
            report.add(Fault(f"this {quote(kind)} cannot be read", hint), line.span(marks.end()))
            return _boxed(callout(marks[1], kind, None, words), kind, None)  # an answer stays one
        return None
    if not kind and found[3] is None:
        return None
    title = None if found[3] is None else line.cut(*found.span(3))
    anchor = next((line.cut(*found.span(at)) for at in (2, 4) if found[at]), None)
    classes = found[1].strip()  # MkDocs's, unless they look like a title
    if not title and classes and (classes[0].isupper() or (kind in STATEMENTS and anchor)):
        hint = f'a title stands in quotes: "{classes}"'
        report.warn("these words are not shown", hint, line.strip().span(*found.span(1)))
    if (anchor or title) and kind.removesuffix("s") not in STATEMENTS | SOLUTIONS:
        meant = nearest(kind, sorted(STATEMENTS | SOLUTIONS), 0.85)
        if meant:
            message = f"{quote(kind)} makes a plain callout"
            report.warn(message, f"did you mean `{meant}`?", line.span(*marks.span(2)))
    return _boxed(callout(marks[1], kind or "note", title, words, anchor), kind, title)


def _boxed(box: Element, kind: str, title: Excerpt | None) -> tuple[Node, Element]:
    """It is an answer by its kind or, if it is folded, by its title."""
    names = (kind, title.text if title and box.tag == "details" else "")
    if not any(map(SOLUTION_TITLE.match, names)):
        return box, box
    box.attributes["class"] += " solution" * (kind != "solution")
    return Answer([box], "solution"), box


def callout(
    marks: str, kind: str, title: Excerpt | None, words: Words, anchor: Excerpt | None = None
) -> Element:
    """An `anchor` numbers a theorem and its like. Any titled definition defines a term."""
    kind = kind.lower()
    is_numbered = anchor is not None and kind in THEOREM_KINDS
    attributes = {"class": f"admonition {kind}{' urgent' if kind in WARNINGS else ''}"}
    tag, title_tag = ("div", "p") if marks == "!!!" else ("details", "summary")
    name: list[Node] = phrase(title) if title and title.text else []
    if not is_numbered and (title is None or (tag == "details" and not name)):
        name = [words.phrases.get(f"callout_{kind}", kind.capitalize())]
    heading = Element(name, title_tag, {"class": "admonition-title"})
    attributes |= {"open": ""} if marks == "???+" else {}
    attributes |= {"id": anchor.text} if anchor else {}
    term = term_key(title.text) if title and kind == "definition" else ""
    if (typed := anchor or title) and (is_numbered or term):
        return Theorem(
            [heading],
            tag,
            attributes,
            kind=kind,
            span=typed.span(),
            is_numbered=is_numbered,
            term=term,
        )
    return Element([heading] if name else [], tag, attributes)
