"""A compiled document as HTML. Text is escaped here, and nowhere before."""

from collections import Counter
from collections.abc import Callable, Sequence
from html import escape
from typing import Any, NamedTuple

from chalkup.document import nodes as n
from chalkup.document.labels import elsewhere_in, note_anchor
from chalkup.document.nodes import ID_PREFIX, Node
from chalkup.document.walk import rewrite
from chalkup.language.numerals import numeral_text
from chalkup.language.words import Words
from chalkup.render import figures, forms
from chalkup.render.markup import CONTAINER_TAGS, LINE_TAGS, VOID_TAGS, opening
from chalkup.render.ordering import is_left_to_right, isolated
from chalkup.render.text import plain_text

LONGEST_UNBROKEN = 18  # characters, so that "Theorem 1" keeps to one line


class Destination(NamedTuple):
    """Where an address leads from this copy of the page. `href` is None if nowhere."""

    href: str | None
    text: str = ""  # for a link that has none
    fault: str = ""
    download: str = ""  # the name of a file that is embedded
    preview: str | None = None  # as in `Target`


class HtmlWriter:
    """It writes one page, and keeps its footnotes for `notes`."""

    def __init__(
        self,
        words: Words,
        locate: Callable[[str], Destination] = Destination,
        prefix: str = "",
        is_unfolded: bool = False,
    ) -> None:
        """`prefix` goes before each id. On paper, whatever could be opened `is_unfolded`."""
        self.words, self.locate, self.prefix = words, locate, prefix
        self.is_unfolded, self._is_right_to_left = is_unfolded, words.direction == "rtl"
        self._notes: dict[str, n.Note] = {}
        self._cited: Counter[str] = Counter()
        self._numbers: dict[str, int] = {}

    def html(self, nodes: Sequence[Node]) -> str:
        nodes = isolated(nodes) if self._is_right_to_left else nodes
        return "".join(
            [
                escape(node, False) if isinstance(node, str) else WRITERS[type(node)](self, node)
                for node in nodes
            ]
        )

    def notes(self) -> str:
        """The footnotes of all that has been written."""
        items: list[str] = []
        while len(items) < len(self._numbers):  # a note may cite a further one
            names = list(self._numbers)[len(items) :]
            items += [self._note_item(name) for name in names]
        return (
            f'<div class="footnote">\n<hr>\n<ol>\n{"".join(items)}</ol>\n</div>\n' if items else ""
        )

    def start(self, tag: str, attributes: dict[str, str], end: str = ">") -> str:
        if self.is_unfolded and tag == "details":
            attributes = attributes | {"open": ""}
        return opening(tag, attributes, self.prefix, end) if attributes else f"<{tag}{end}"

    def _element(self, node: n.Element) -> str:
        if self._is_right_to_left and is_left_to_right(node):
            self._is_right_to_left = False
            html = self._element(node)
            self._is_right_to_left = True
            return html
        tag, attributes = node.tag, node.attributes
        if self.prefix and attributes.get("href", "").startswith("#"):
            attributes = attributes | {"href": f"#{self.prefix}{attributes['href'][1:]}"}
        html = self.start(tag, attributes) + ("\n" if tag in CONTAINER_TAGS else "")
        if tag not in VOID_TAGS:
            html += f"{self.html(node.children)}</{tag}>"
        return html + "\n" if tag in LINE_TAGS else html

    def _plain(self, node: n.Plain) -> str:
        return self.html(node.children) + "\n"

    def _step(self, node: n.Step) -> str:
        return f'<section class="step">\n{self.html(node.children)}</section>\n'

    def _heading(self, node: n.Heading) -> str:
        tag = f"h{node.level}"
        return f"{self.start(tag, {'id': node.anchor})}{self.html(node.children)}</{tag}>\n"

    def _link(self, node: n.Link) -> str:
        to = self.locate(node.address.target)
        text = self.html(node.children or [to.text])
        if to.href is None:
            return text
        about = _about(to, "a") | ({} if to.preview is None else {"data-preview": to.preview})
        if not node.children and len(to.text) <= LONGEST_UNBROKEN:
            about["class"] = "tied"
        return f"{self.start('a', {'href': to.href, **about, **node.attributes})}{text}</a>"

    def _image(self, node: n.Image) -> str:
        to = self.locate(node.address.target)
        words = rewrite(node.children, lambda i: i.children if isinstance(i, n.Image) else None)
        shown = {"alt": plain_text(words), "src": to.href or ""}
        return self.start("img", {**shown, **_about(to, "img"), **node.attributes})

    def _tag(self, node: n.Tag) -> str:
        if node.is_closing:
            return f"</{node.name}>"
        attributes = {}
        for name, parts in node.attributes.items():
            found = [Destination(p) if isinstance(p, str) else self.locate(p.target) for p in parts]
            if all(to.href is not None for to in found):
                attributes[name] = "".join(to.href or "" for to in found)
            for to in found:
                attributes |= _about(to, node.name)
        return self.start(node.name, attributes, "/>" if node.closes_itself else ">")

    def _math(self, node: n.Math) -> str:
        html = node.html.replace(ID_PREFIX, self.prefix)
        for mark, target in elsewhere_in(node) if node.addresses else ():
            to = self.locate(target)
            link = f' href="{escape(to.href)}" data-preview="{to.preview or ""}"' if to.href else ""
            html = html.replace(f' href="{mark}"', link).replace(mark, escape(to.text))
        return html

    def _live(self, node: n.Live) -> str:
        tag = "div" if node.is_block else "span"
        room = f' style="--room:{node.height}"' if node.height else ""
        return (
            f'<{tag} data-live="{node.group}-{node.piece}"{room}>{self.html(node.children)}</{tag}>'
        )

    def _note(self, node: n.Note | n.NoteMark) -> str:
        name = node.name
        if isinstance(node, n.Note):
            self._notes[name] = node
        self._cited[name] += 1
        number = self._numbers.setdefault(name, len(self._numbers) + 1)
        mark = self.start("sup", {"id": note_anchor(name, self._cited[name])})
        link = n.Element(
            [str(number)], "a", {"class": "footnote-ref", "href": f"#{note_anchor(name)}"}
        )
        return f"{mark}{self._element(link)}</sup>"

    def _note_item(self, name: str) -> str:
        back: list[Node] = ["\xa0"]
        for mark in range(1, self._cited[name] + 1):
            about = {"class": "footnote-backref", "title": self.words("back_to_text")}
            back.append(n.Element(["↩"], "a", {"href": f"#{note_anchor(name, mark)}", **about}))
        *blocks, last = self._notes[name].children or [n.Element([], "p")]
        if not (isinstance(last, n.Element) and last.tag == "p"):
            blocks, last = [*blocks, last], n.Element([], "p")
        blocks.append(n.Element([*last.children, *back], "p", last.attributes))
        return self._element(n.Element(blocks, "li", {"id": note_anchor(name)}))


def _about(to: Destination, tag: str) -> dict[str, str]:
    about = {"data-fault": to.fault, "download": to.download if tag == "a" else ""}
    return {name: value for name, value in about.items() if value}


def _problem(writer: HtmlWriter, node: n.Problem) -> str:
    typed = f"<code>{escape(node.typed)}</code> " if node.typed else ""
    return f'<span class="fault">{typed}{escape(node.message)}</span>'


WRITERS: dict[type, Callable[[HtmlWriter, Any], str]] = {
    **dict.fromkeys((n.Element, n.Theorem, n.Entry), HtmlWriter._element),
    n.Listing: lambda _, node: "",  # outside a page of the site, it stays empty
    n.Plain: HtmlWriter._plain,
    n.Step: HtmlWriter._step,
    n.Heading: HtmlWriter._heading,
    n.Link: HtmlWriter._link,
    n.Image: HtmlWriter._image,
    n.Tag: HtmlWriter._tag,
    n.Math: HtmlWriter._math,
    n.Live: HtmlWriter._live,
    n.Note: HtmlWriter._note,
    n.NoteMark: HtmlWriter._note,
    n.Raw: lambda _, node: node.html,
    n.Quantity: lambda _, node: escape(numeral_text(node.numeral), False),
    n.Anchor: lambda writer, node: writer.start("span", {"id": node.name}) + "</span>",
    n.Problem: _problem,
    n.Answer: lambda writer, node: writer.html(node.children),  # one outside any exercise
    n.Figure: figures.figure,
    n.Line: figures.line,
    n.Drawing: figures.drawing,
    n.Exercise: forms.exercise,
    n.Controls: forms.controls,
}
