"""Compiling the pages that the cache cannot vouch for."""

import os
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec import Struct, field
from msgspec.structs import replace

from chalkup.document.labels import LESSON
from chalkup.document.nodes import Node
from chalkup.lesson.page import Body, Options, Outline, Page
from chalkup.pipeline.cache import Cache, key_of, replaced
from chalkup.pipeline.progress import with_progress
from chalkup.pipeline.workers import Workers
from chalkup.site.content import Folder
from chalkup.site.recipes import Compiled
from chalkup.source import limits
from chalkup.source.faults import Diagnostic, Fault, Place, Refusal
from chalkup.source.files import SiteFiles, digest, read_bytes

INDEX = "index"
EMPTY_PAGE = 300  # takes as long to compile as this many bytes do
Item = tuple[str, str]  # a page's path in the site, and its place on disk


class Entry(Struct, frozen=True, array_like=True, gc=False):
    """A page, with a digest of each thing that it was compiled from. `key` names its body."""

    key: str
    source: str
    reads: dict[str, str]
    outline: Outline


class Index(Struct):
    options: str
    entries: dict[str, Entry]


class Pages(Struct, frozen=True):
    """What a worker needs to compile any of the site's pages."""

    root: str
    options: Options
    shelf: Cache
    moment: int = field(default_factory=time.time_ns)

    def update(
        self, content: Folder, workers: Workers, meanwhile: Callable[[], object]
    ) -> dict[str, Entry]:
        index, options = self.shelf.load(INDEX, Index), key_of(self.options)
        known = index.entries if index and index.options == options else {}
        files, entries, stale = SiteFiles(self.root, self.moment), {}, []
        for path in content.pages():
            entry = known.get(path)
            if entry and _is_current(entry, content.files[path], files):
                entries[path] = entry
            else:
                stale.append((path, content.files[path]))
        if stale:
            entries |= self._compiled(stale, workers, meanwhile)
        if stale or len(entries) != len(known):
            self.shelf.store(INDEX, Index(options, {p: e for p, e in entries.items() if e.key}))
            self.shelf.keep_only({INDEX, *(entry.key for entry in entries.values())})
        return entries

    def _compiled(
        self, stale: list[Item], workers: Workers, meanwhile: Callable[[], object]
    ) -> dict[str, Entry]:
        """The longest go first, so that none is left to the end. Like sizes stay in order."""
        sizes = {item: _size(item[1]) for item in stale}
        queue = sorted(stale, key=lambda item: -sizes[item].bit_length())
        results = workers.map(compile_batch, self, queue, _crashed, meanwhile, sizes.__getitem__)
        done = dict(zip(queue, with_progress(results, len(queue)), strict=True))
        return {item[0]: done[item] for item in stale}

    def body(self, compiled: Compiled) -> Body:
        body, number = self._stored(compiled), compiled.number
        if number is None:
            return body
        title: list[Node] = [f"{number} ", *body.title] if number and body.title else body.title
        return replaced(replace(body, title=title), LESSON, number)

    def _stored(self, compiled: Compiled) -> Body:
        if not compiled.key:
            return Body()
        if body := self.shelf.load(compiled.key, Body):
            return body
        with suppress(Fault):  # the entry was damaged, so make it again
            compile_batch(
                self, [(compiled.source, SiteFiles(self.root, self.moment).find(compiled.source))]
            )
        if body := self.shelf.load(compiled.key, Body):
            return body
        raise Refusal(f"{compiled.source} changed while the site was being written", "build again")


def _size(location: str) -> int:
    """With something for the work that even an empty page takes."""
    with suppress(OSError):
        return EMPTY_PAGE + os.path.getsize(location)
    return EMPTY_PAGE


def _is_current(entry: Entry, location: str, files: SiteFiles) -> bool:
    try:
        source = digest(read_bytes(location, limits.PAGE_BYTES))
    except Fault:
        return False
    if source != entry.source:
        return False
    return list(map(files.fingerprint, entry.reads)) == list(entry.reads.values())


def compile_batch(pages: Pages, batch: Sequence[Item]) -> list[Entry]:
    from chalkup.lesson.compiler import compile_page

    sys.setrecursionlimit(4000)  # enough for everything within the limits
    entries, options = [], key_of(pages.options)
    for path, location in batch:
        try:
            data = read_bytes(location, limits.PAGE_BYTES)
        except Fault as fault:
            entries.append(_failed(path, fault.message, fault.hint))
            continue
        files = SiteFiles(pages.root, pages.moment)
        try:
            page = compile_page(path, data, files, pages.options)
        except Exception as error:  # a bug here or in an extension should still name the page
            hint = "please report this, with the page"
            entries.append(_failed(path, f"chalkup failed on this page: {error!r:.200}", hint))
            continue
        key = key_of(options, path, source := digest(data), files.reads)
        pages.shelf.store(key, page.body)
        entries.append(Entry(key, source, files.reads, page.outline))
    return entries


def _crashed(item: Item) -> Entry:
    hint = "look for a very deep formula or a very large data file"
    return _failed(item[0], "the process that was compiling this page died", hint)


def _failed(path: str, message: str, hint: str) -> Entry:
    return Entry("", "", {}, Page.failed([Diagnostic(Place(path), message, hint)]).outline)
