"""The labels of the whole site: finding one whose page is not named, and what a link to it says."""

from collections import defaultdict
from functools import cached_property
from urllib.parse import quote as escaped
from urllib.parse import unquote

from chalkup.document.labels import (
    ANYWHERE,
    GLOSSARY,
    LESSON,
    TERM,
    Label,
    equation_anchor,
    term_key,
)
from chalkup.language.words import Words
from chalkup.lesson.page import Listed
from chalkup.site.content import inside_content
from chalkup.site.navigation import SitePage
from chalkup.source.faults import Fault, did_you_mean, quote, suggest
from chalkup.source.files import nfc
from chalkup.source.names import unaccented

Found = tuple[SitePage, str]  # with an anchor on it


class References:
    """Of one edition, so that a reader is never sent to another language."""

    def __init__(self, front: SitePage) -> None:
        self._pages = list(front.walk())

    def address(self, page: SitePage, typed: str) -> str:
        """The ordinary address that one which starts with `ANYWHERE` or `TERM` stands for."""
        if typed.startswith(TERM):
            name = unquote(typed.removeprefix(TERM))
            found = self._terms.get(term_key(name)) or [
                one for one in self._labels.get(name, []) if one[0].outline.labels[name].is_listed
            ]
            if not found:
                advice = f'write `!!! definition "{name}"` outside any draft, exercise or solution'
                hint = suggest(term_key(name), self._terms, advice)
                raise Fault(f"no definition has the title {quote(name)}", hint)
        else:
            name = nfc(typed.removeprefix(ANYWHERE))
            if not (found := self._labels.get(name) or self._labels.get(equation_anchor(name), [])):
                hint = did_you_mean(name, self._labels)
                raise Fault(f"no page has the label {quote(name)}", hint)
        first, *others = [one for one in found if one[0] is page] or found
        if others:
            both = " or ".join(quote(_address(one)) for one in (first, others[0]))
            raise Fault(f"{quote(name)} could mean {both}", "link to one of them by that address")
        return f"#{escaped(first[1])}" if first[0] is page else escaped(_address(first), "/#")

    def listing(self, name: str) -> list[tuple[SitePage, Listed]]:
        """In alphabetical order. Many pages may list one source, but each definition counts."""
        items: dict[object, tuple[SitePage, Listed]] = {}
        for page in self._pages:
            for item in (item for item in page.outline.listed if item.listing == name):
                items.setdefault((page if name == GLOSSARY else None, item.anchor), (page, item))
        return sorted(items.values(), key=lambda found: _alphabetical(found[1].order))

    @cached_property
    def _labels(self) -> dict[str, list[Found]]:
        found = defaultdict(list)
        for page in self._pages:
            for anchor in page.outline.labels:
                found[anchor].append((page, anchor))
        return found

    @cached_property
    def _terms(self) -> dict[str, list[Found]]:
        found = defaultdict(list)
        for page, item in self.listing(GLOSSARY):
            found[item.order].append((page, item.anchor))
        return found


def _address(found: Found) -> str:
    return f"/{inside_content(found[0].source)}#{found[1]}"


def _alphabetical(text: str) -> tuple[str, str]:
    return unaccented(text.replace("-", " ")), text


def name_of(label: Label, on: SitePage, reader: SitePage, words: Words) -> str:
    """With its page's title, unless that is the reader's or the lesson's number tells it."""
    name = label.name(words).replace(LESSON, on.number)
    is_told = on.number and LESSON in label.number and on.parent in (reader, reader.parent)
    if on is reader or is_told or not label.kind:
        return name
    return words("label_elsewhere", label=name, page=on.title)
