"""Checking a page's links, and rewriting them to relative addresses that name a file."""

import posixpath
import re
from functools import cache, lru_cache
from urllib import parse

from msgspec import Struct
from msgspec.structs import replace

from chalkup.document.labels import ANYWHERE, TERM, equation_anchor
from chalkup.language.words import Words
from chalkup.lesson.page import Reference
from chalkup.site.content import CONTENT, Folder, inside_content, is_page
from chalkup.site.drafts import Drafts
from chalkup.site.navigation import Navigation, SitePage
from chalkup.site.references import References, name_of
from chalkup.source.faults import Diagnostic, Fault, nearest, quote, suggest
from chalkup.source.files import beside, digest, nfc
from chalkup.source.patterns import regex
from chalkup.source.text import printable

EXTERNAL = regex(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
ON_THIS_COMPUTER = regex(r"file:|[A-Za-z]:[\\/]", re.IGNORECASE)


class Target(Struct, frozen=True, array_like=True, gc=False):
    """`output` is the site's file that is linked to, and is empty if there is none."""

    href: str | None  # None if it leads into an answer that this copy leaves out
    output: str = ""
    anchor: str = ""
    text: str = ""  # for a link that has none
    fault: str = ""
    preview: str | None = None  # the name of the file that holds it, or empty on its own page

    @classmethod
    def of(cls, page: SitePage, anchor: str, reader: SitePage) -> "Target":
        href = f"{relative(reader.output, page.output)}#{parse.quote(anchor)}"
        return cls(href, page.output, anchor)


class Links:
    def __init__(
        self, content: Folder, navigation: Navigation, drafts: Drafts, words: Words
    ) -> None:
        self._words_in = cache(words.in_language)
        self.content, self.drafts = content, drafts
        self.linked_files: dict[str, str] = {}  # by output path
        self.previewed: dict[SitePage, set[str]] = {}  # the anchors that other pages refer to
        self._pages = {f"{CONTENT}/{node.output}": node for node in navigation.pages}
        self._pages |= {
            path.rpartition(".")[0]: node for path, node in navigation.by_source.items()
        }
        self._pages |= navigation.folders | navigation.by_source
        self.references = cache(References)  # of an edition, by its front page
        self._by_name: dict[str, list[str]] = {}

    def add_alias(self, output: str, node: SitePage) -> None:
        for path in (output, output.removesuffix(".html") + ".md"):
            self._pages.setdefault(f"{CONTENT}/{path}", node)

    def resolve_all(
        self, page: SitePage, links: list[Reference], reader: SitePage
    ) -> tuple[dict[str, Target], list[Diagnostic]]:
        """Links typed on `page` and shown on `reader`, which may be a glossary."""
        targets, faults = {}, []
        for link in sorted(links, key=lambda link: link.needs_text):
            try:
                targets[link.target] = self._resolve(page, link, reader)
            except Fault as fault:
                faults.append(fault.diagnostic(link.place))
                targets[link.target] = Target("#", text=printable(link.target), fault=fault.message)
        return targets, faults

    def _resolve(self, page: SitePage, link: Reference, reader: SitePage) -> Target:
        typed = link.target.strip()
        if typed.startswith((ANYWHERE, TERM)):
            typed = self.references(page.edition).address(page, typed)
        target = self._target(page, typed, reader)
        node = self._pages.get(f"{CONTENT}/{target.output}") if target.output else None
        label = node.outline.labels.get(target.anchor) if node else None
        if node and label and label.is_withheld:
            href = relative(reader.output, target.output)
            target = Target(None) if node is reader else Target(href, target.output)
        elif node and label and (label.kind or label.is_listed):
            target = replace(target, preview="" if node is reader else previews_name(node))
            if target.preview:
                self.previewed.setdefault(node, set()).add(target.anchor)
        if not link.needs_text:
            return target
        if node and label and (label.kind or label.title):
            words = self._words_in(reader.outline.language)
            return replace(target, text=name_of(label, node, reader, words))
        if node and (node.outline.draft is None or not (target.anchor or node is page)):
            return replace(target, text=node.title)
        known = (f"#{name}" for name, found in (node or page).outline.labels.items() if found.kind)
        hint = "give the link some text"
        if label:
            hint += "; an image is numbered only in a paragraph of its own"
        else:
            hint = suggest(typed, known, hint)
        raise Fault(f"this link has no text, and {quote(typed)} has no number", hint)

    def _target(self, page: SitePage, typed: str, reader: SitePage) -> Target:
        if ON_THIS_COMPUTER.match(typed):
            raise Fault("this address works only on one computer", "copy the file beside the page")
        if scheme := EXTERNAL.match(typed):
            if _is_mistyped_term(scheme[0]):
                raise Fault(f"no browser knows {quote(scheme[0])}", f"did you mean `{TERM}`?")
            return Target(typed.replace(" ", "%20"))
        address, hash_sign, anchor = typed.partition("#")
        name, question_mark, query = address.partition("?")
        name, anchor = nfc(parse.unquote(name)), nfc(parse.unquote(anchor))
        path = beside(f"{CONTENT}/" if name.startswith("/") else page.source, name.lstrip("/"))
        if node := self._pages.get(path) if name else page:
            anchor = self._anchor_on(node, anchor, page)
            output = node.output
        elif path in self.content.files and not is_page(path) and not self.drafts.cause(path):
            output = inside_content(path)
            self.linked_files[output] = self.content.files[path]
        else:
            raise self._missing(page, name, path)
        tail = question_mark + query + hash_sign + anchor.replace("%", "%25").replace(" ", "%20")
        is_here = hash_sign and not name and reader is page
        href = "" if is_here else relative(reader.output, output)
        return Target(href + tail, output, anchor)

    def _anchor_on(self, node: SitePage, anchor: str, page: SitePage) -> str:
        """An equation answers to its label too. Any link to a page that failed is let pass."""
        labels = node.outline.labels
        if anchor in ("", "top") or anchor in labels or anchor.startswith(":~:"):
            return anchor
        if equation_anchor(anchor) in labels or node.outline.draft is None:
            return equation_anchor(anchor)
        where = "this page" if node is page else quote(inside_content(node.source) or node.output)
        hint = suggest(f"#{anchor}", (f"#{name}" for name in labels))
        raise Fault(f"{where} has no anchor {quote('#' + anchor)}", hint)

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


@lru_cache(maxsize=64)  # every build asks it of every outside link, and nearly all are `https:`
def _is_mistyped_term(scheme: str) -> bool:
    return bool(nearest(scheme.lower(), [TERM], 0.8))


def previews_name(page: SitePage) -> str:
    return digest(page.output.encode())[:12]


def relative(page: str, target: str) -> str:
    here, there = page.split("/")[:-1], target.split("/")
    while here and len(there) > 1 and here[0] == there[0]:
        del here[0], there[0]
    return "../" * len(here) + parse.quote("/".join(there))
