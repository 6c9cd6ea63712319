"""Checking a page's links, and rewriting them to relative addresses that name a file."""

import posixpath
import re
from urllib import parse

from msgspec import Struct
from msgspec.structs import replace

from chalkup.language.words import Words
from chalkup.lesson.page import Reference
from chalkup.site.content import CONTENT, Folder, inside_content, is_page
from chalkup.site.drafts import Drafts
from chalkup.site.navigation import Navigation, SitePage
from chalkup.source.faults import Fault, nearest, quote, suggest
from chalkup.source.files import beside, nfc
from chalkup.source.patterns import regex

EXTERNAL = regex(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
ON_THIS_COMPUTER = regex(r"file:|[A-Za-z]:[\\/]", re.IGNORECASE)


class Target(Struct, frozen=True, array_like=True, gc=False):
    """`output` is the site's file that is linked to, and is empty if there is none."""

    href: str | None  # None if it leads into an answer that this copy leaves out
    output: str = ""
    anchor: str = ""
    text: str = ""  # for a link that has none
    fault: str = ""


class Links:
    def __init__(
        self, content: Folder, navigation: Navigation, drafts: Drafts, words: Words
    ) -> None:
        self.words = words
        self.content, self.drafts = content, drafts
        self.linked_files: dict[str, str] = {}  # by output path
        self._pages = {f"{CONTENT}/{node.output}": node for node in navigation.pages}
        self._pages |= {
            path.rpartition(".")[0]: node for path, node in navigation.by_source.items()
        }
        self._pages |= navigation.folders | navigation.by_source
        self._by_name: dict[str, list[str]] = {}

    def add_alias(self, output: str, node: SitePage) -> None:
        for path in (output, output.removesuffix(".html") + ".md"):
            self._pages.setdefault(f"{CONTENT}/{path}", node)

    def resolve(self, page: SitePage, link: Reference) -> Target:
        target = self._target(page, link.target.strip())
        node = self._pages.get(f"{CONTENT}/{target.output}")
        label = node.outline.labels.get(target.anchor) if node else None
        if label and label.is_withheld:
            target = (
                Target(None)
                if node is page
                else Target(relative(page.output, target.output), target.output)
            )
        if not link.needs_text:
            return target
        if not (node and label and label.kind):
            known = (
                f"#{name}" for name, found in (node or page).outline.labels.items() if found.kind
            )
            hint = suggest(link.target, known, "give the link some text")
            raise Fault(f"this link has no text, and {quote(link.target)} has no number", hint)
        text = label.name(self.words)
        if node is not page:
            text = self.words("label_elsewhere", label=text, page=node.link.title)
        return replace(target, text=text)

    def _target(self, page: SitePage, typed: str) -> Target:
        if ON_THIS_COMPUTER.match(typed):
            raise Fault("this address works only on one computer", "copy the file beside the page")
        if EXTERNAL.match(typed):
            return Target(typed.replace(" ", "%20"))
        address, hash_sign, anchor = typed.partition("#")
        name, question_mark, query = address.partition("?")
        name, anchor = nfc(parse.unquote(name)), nfc(parse.unquote(anchor))
        path = beside(f"{CONTENT}/" if name.startswith("/") else page.source, name.lstrip("/"))
        tail = question_mark + query + hash_sign + anchor.replace("%", "%25").replace(" ", "%20")
        if node := self._pages.get(path) if name else page:
            self._check_anchor(node, anchor, page)
            output = node.output
        elif path in self.content.files and not is_page(path) and not self.drafts.cause(path):
            output = inside_content(path)
            self.linked_files[output] = self.content.files[path]
        else:
            raise self._missing(page, name, path)
        href = relative(page.output, output) if name or not hash_sign else ""
        return Target(href + tail, output, anchor)

    def _check_anchor(self, node: SitePage, anchor: str, page: SitePage) -> None:
        if anchor in ("", "top") or anchor.startswith(":~:"):
            return
        if anchor not in node.outline.labels:
            where = (
                "this page" if node is page else quote(inside_content(node.source) or node.output)
            )
            known = (f"#{name}" for name in node.outline.labels)
            raise Fault(
                f"{where} has no anchor {quote('#' + anchor)}", suggest(f"#{anchor}", known)
            )

    def _missing(self, page: SitePage, name: str, path: str) -> Fault:
        if draft := self.drafts.cause(path) or self.drafts.cause(re.sub(r"\.html$", ".md", path)):
            what = "a draft" if is_page(draft) else "in a folder whose front page is a draft"
            return Fault(
                f"{quote(name)} is {what}, so it is not published", "finish it, or remove the link"
            )
        if fault := self.content.unreachable.get(path):
            return Fault(f"{quote(name)} cannot be published: {fault.message}", fault.hint)
        if not path.startswith(f"{CONTENT}/"):
            return Fault(
                f"{quote(name)} is outside `{CONTENT}/`", "only what is inside can be published"
            )
        match = self._nearest_file(path)
        hint = match and f"did you mean {quote(parse.unquote(relative(page.source, match)))}?"
        return Fault(f"there is no page or file {quote(name)}", hint or "")

    def _nearest_file(self, path: str) -> str | None:
        """A file of that name anywhere, or else one of a like name in that folder."""
        if not self._by_name:
            for known in self.content.files:
                for key in posixpath.split(known.casefold()):
                    self._by_name.setdefault(key, []).append(known)
        folder, name = posixpath.split(path.casefold())
        if namesakes := self._by_name.get(name):
            return nearest(path, namesakes[:50], 0)
        neighbours = {
            posixpath.basename(known): known for known in self._by_name.get(folder, [])[:200]
        }
        return neighbours.get(nearest(name, neighbours, 0.7) or "")


def relative(page: str, target: str) -> str:
    here, there = page.split("/")[:-1], target.split("/")
    while here and len(there) > 1 and here[0] == there[0]:
        del here[0], there[0]
    return "../" * len(here) + parse.quote("/".join(there))
