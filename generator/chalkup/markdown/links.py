"""What a closing bracket makes of the text since its opening one, by CommonMark's rules."""

from typing import NamedTuple

from chalkup.document.labels import TERM
from chalkup.document.nodes import Address, Element, Image, Link, Node, NoteMark
from chalkup.markdown import addresses, images
from chalkup.markdown.addresses import Destination
from chalkup.markdown.attributes import ATTRIBUTES, Attributes
from chalkup.markdown.dialects import spans
from chalkup.markdown.dialects.references import link_target
from chalkup.markdown.dialects.templates import is_templated
from chalkup.markdown.reading import Reading
from chalkup.markdown.tree import Markup
from chalkup.source import limits
from chalkup.source.faults import Fault
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt

LABEL = regex(rf"\[({addresses.LABEL}|)\]")
NOTE_NAME = regex(r"\[\^([^\]\s]{1,200})\]")


class _Opener(NamedTuple):
    part: int
    start: int  # of its bracket, in the text
    is_image: bool


class Brackets:
    """Turns the end of `parts` into a link, an image or a citation, as each is closed."""

    def __init__(self, excerpt: Excerpt, reading: Reading, parts: list[Node]) -> None:
        self.excerpt, self.reading, self.parts = excerpt, reading, parts
        self.definitions = reading.definitions
        self._open: list[_Opener] = []
        self._made = 0
        self._last_link = -1  # links do not nest, so no bracket before this can open one

    def open(self, mark: str, end: int) -> None:
        self._open.append(_Opener(len(self.parts), end - 1, mark == "!["))
        self.parts.append(Markup(mark))

    def close(self, at: int) -> int:
        """Returns where to go on from."""
        text, opener = self.excerpt.text, self._open.pop() if self._open else None
        may_link = opener and (opener.is_image or opener.start > self._last_link)
        if opener and may_link and (found := self.destination(opener.start, at)):
            to, end = found
            if to.target == TERM:  # its own words name the term
                to = to._replace(target=TERM + " ".join(text[opener.start + 1 : at].split()))
            given = {}
            if opener.is_image and (braces := ATTRIBUTES.match(text, end)):
                typed = Attributes.of(self.excerpt.cut(*braces.span()))
                given = images.attributes_of(typed, self.reading.report)
                end = braces.end()
            self._link(opener, to, given)
            return end
        if opener and not opener.is_image and (end := self._span(opener, at)):
            return end
        if opener and (note := NOTE_NAME.fullmatch(text, opener.start, at + 1)):
            self.parts[opener.part :] = ["!" if opener.is_image else "", NoteMark(note[1], note[0])]
        else:
            self.parts.append(Markup("]"))
        return at + 1

    def destination(self, start: int, at: int) -> tuple[Destination, int] | None:
        """Where the brackets at these two places lead, if they are a link, and where it ends."""
        return self._inline(at) or self._by_label(start, at)

    def _span(self, opener: _Opener, at: int) -> int:
        """Where one of Pandoc's spans ends, if these brackets are one."""
        text = self.excerpt
        if text.text[opener.start - 1 : opener.start] == "^":
            spans.check_note(text, opener.start - 1, at + 1, self.reading)
        if text.text.startswith("{", at + 1) and (
            found := spans.span(text, at + 1, self.parts[opener.part + 1 :], self.reading)
        ):
            self.parts[opener.part :] = found.nodes
            return found.end
        return 0

    def _inline(self, at: int) -> tuple[Destination, int] | None:
        text = self.excerpt.text
        found = addresses.INLINE.match(text, at) or addresses.SPACED_FILE.match(text, at)
        if not found or is_templated(found["target"]):
            return None
        to = addresses.destination(found, self.excerpt)
        if "." not in to.target and "#" not in to.target:
            to = to._replace(target=link_target(to.target, self.excerpt.source, self.reading))
        return to, found.end()

    def _by_label(self, start: int, at: int) -> tuple[Destination, int] | None:
        if not self.definitions:
            return None
        text = self.excerpt.text
        following = LABEL.match(text, at + 1)
        label = following if following and following[1] else LABEL.fullmatch(text, start, at + 1)
        known = self.definitions.get(addresses.label_key(label[1])) if label else None
        return (known, following.end() if following else at + 1) if known else None

    def _link(self, opener: _Opener, to: Destination, given: dict[str, str]) -> None:
        self._made += 1
        if self._made > 2 * limits.PARAGRAPH_MARKS:  # twice, as a link may hold an image
            message = f"this paragraph is past the limit of {limits.PARAGRAPH_MARKS:,} marks"
            raise Fault(message, "split it", self.excerpt.span(0, 20))
        inside: list[Node] = []
        for part in self.parts[opener.part + 1 :]:
            is_bare_address = isinstance(part, Element) and part.tag == "a"
            inside += part.children if isinstance(part, Element) and is_bare_address else [part]
        kind = Image if opener.is_image else Link
        attributes = ({"title": to.title} if to.title else {}) | given
        self.parts[opener.part :] = [kind(inside, Address(to.target, to.span), attributes)]
        if not opener.is_image:
            self._last_link = opener.start
