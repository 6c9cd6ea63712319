"""One page's Markdown, and the Markdown inside its directives, as nodes."""

from chalkup.document.nodes import Element, Node, Parent, Pending
from chalkup.language.words import Words
from chalkup.markdown.blocks import parse_blocks
from chalkup.markdown.emphasis import Emphasis
from chalkup.markdown.extensions import Extensions, short_names
from chalkup.markdown.images import with_figures
from chalkup.markdown.reading import Reading
from chalkup.markdown.scanner import Scanner
from chalkup.markdown.tree import Mode, Paragraph, Phrase, phrase
from chalkup.markdown.wrapping import join_lines, may_need_joining
from chalkup.source.faults import Report
from chalkup.source.text import Excerpt


class Reader:
    """A link that one text defines holds in all that are read after it."""

    def __init__(
        self,
        extensions: Extensions,
        words: Words,
        report: Report,
        has_bibliography: bool = False,
        shows_answers: bool = True,
    ) -> None:
        self.words, self.report = words, report
        self._reading = Reading(report, has_bibliography, short_names(extensions), shows_answers)
        self._emphasis = Emphasis(extensions)

    def blocks(self, text: Excerpt) -> list[Node]:
        nodes = self._read(parse_blocks(text, self._reading, self.words), text)
        return with_figures(nodes) if "){" in text.text or "]{" in text.text else nodes

    def caption(self, text: Excerpt) -> list[Node]:
        """Inline Markdown without raw HTML."""
        return self._read(phrase(text, Mode.CAPTION), text)

    def text(self, text: Excerpt) -> list[Node]:
        """Plain text, with formulas and values."""
        return _joined(Element(self._scan(text, Mode.TEXT), "p"), text)

    def note(self, text: Excerpt) -> list[Node]:
        """Such text, with citations and references too."""
        return _joined(Element(self._scan(text, Mode.NOTE), "p"), text)

    def _read(self, nodes: list[Node], typed: Excerpt) -> list[Node]:
        self._fill(whole := Element(nodes, "div"))
        self._emphasis.finish()
        return _joined(whole, typed)

    def _fill(self, parent: Parent) -> None:
        match parent.children:
            case [Phrase(text=text, mode=mode)]:
                self._emphasis.fill_inline(parent, self._scan(text, mode), text)
                return
        for child in parent.children:
            if isinstance(child, Paragraph):
                child.children += self._scan(child.text, Mode.MARKDOWN)
            elif isinstance(child, Parent) and not isinstance(child, Pending):
                self._fill(child)
        self._emphasis.fill_blocks(parent)

    def _scan(self, text: Excerpt, mode: Mode) -> list[Node]:
        return Scanner(text, mode, self._reading).scan()


def _joined(whole: Parent, typed: Excerpt) -> list[Node]:
    if may_need_joining(typed.text):
        join_lines(whole)
    return whole.children
