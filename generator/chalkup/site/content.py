"""Finding a site's files."""

import os
from collections.abc import Iterator

from chalkup.source.faults import Fault, Place, Report, quote
from chalkup.source.files import PAGE_ENDINGS, SiteFiles, is_litter, nfc
from chalkup.source.text import printable

CONTENT = "content"


class Folder:
    """Everything under one of the site's folders: each file's place on disk, by its path."""

    def __init__(self, site: SiteFiles, top: str, report: Report) -> None:
        self.files: dict[str, str] = {}
        self.unreachable: dict[str, Fault] = {}  # reported only if something links to one
        self.linked_folders: list[str] = []
        self._site, self._report = site, report
        self._enter(top, os.path.join(site.root, top), ())

    def pages(self) -> Iterator[str]:
        return filter(is_page, self.files)

    def _enter(self, path: str, location: str, above: tuple[str, ...]) -> None:
        try:
            real = self._site.follow(location)
            if real in above or real == self._site.root:
                raise Fault("this links to a folder that holds it", "remove the link")
            if real != location:
                self.linked_folders.append(real)
            with os.scandir(real) as listing:
                entries = sorted((nfc(e.name), e.name, e) for e in listing if not is_litter(e.name))
        except Fault as fault:
            self._refuse(path, fault)
            return
        except OSError as error:
            self._refuse(path, Fault(f"this folder cannot be read: {error.strerror}"))
            return
        seen: dict[str, str] = {}
        for name, _, entry in entries:
            inner = f"{path}/{name}"
            if printable(name) != name or "\n" in name or "\\" in name:
                self._refuse(
                    printable(inner), Fault("this name cannot be part of an address", "rename it")
                )
            elif other := seen.get(name.casefold()):
                message = f"{quote(inner)} and {quote(other)} are one name on Windows and macOS"
                self._refuse(inner, Fault(message, "rename one"))
            elif os.path.isdir(entry) if entry.is_symlink() else entry.is_dir():
                self._enter(inner, entry.path, (*above, real))
            else:
                self._add(inner, entry)
            seen[name.casefold()] = inner

    def _add(self, path: str, entry: os.DirEntry[str]) -> None:
        try:
            location = self._site.follow(entry.path) if entry.is_symlink() else entry.path
            if not (os.path.isfile(location) if entry.is_symlink() else entry.is_file()):
                raise Fault("this is not a file that can be read")
            self.files[path] = location
        except Fault as fault:
            self.unreachable[path] = fault
            if is_page(path) or not path.startswith(CONTENT):
                self._refuse(path, fault)

    def _refuse(self, path: str, fault: Fault) -> None:
        self._report.keep(fault.diagnostic(Place(path)))


def is_page(path: str) -> bool:
    return path.lower().endswith(PAGE_ENDINGS)


def inside_content(path: str) -> str:
    return path[len(CONTENT) + 1 :]
