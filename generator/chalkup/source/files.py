"""The one door to a site's files. Nothing outside the site, and nothing hidden, comes through."""

import hashlib
import os
import posixpath
import re
import stat
import time
import unicodedata
from base64 import b64encode
from contextlib import suppress
from functools import lru_cache
from io import FileIO

import webencodings

from chalkup.source import limits
from chalkup.source.faults import Fault, quote, suggest
from chalkup.source.names import FRONT_PAGES, front_pages
from chalkup.source.patterns import regex
from chalkup.source.text import Source, Span

PAGE_ENDINGS = (".md", ".markdown")
HANDED_DOWN = regex(r"""(?:^|[{,])[ \t]*['"]?(numbers|language)['"]?[ \t]*:""", re.I | re.M)
LITTER = {"thumbs.db", "desktop.ini", "__pycache__", "__macosx", "icon\r"}
LFS_POINTER = re.compile(rb"version https://\S+/spec/v1\r?\n(?:ext-.*\n)*oid sha256:")
LFS_POINTER_BYTES = 1024  # every pointer is smaller


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def file_digest(location: str) -> str:
    with open(location, "rb", buffering=0) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


@lru_cache(maxsize=4096)
def is_litter(name: str) -> bool:
    """Whether a name is a dot-file, or something that an editor or a file manager left."""
    return (
        name.startswith((".", "~$"))
        or name.endswith(("~", ".swp", ".bak", ".tmp", ".orig"))
        or (name.startswith("#") and name.endswith("#"))
        or name.lower() in LITTER
    )


def decode(path: str, data: bytes) -> Source:
    """A file that someone typed: UTF-8, or whatever its byte-order mark says."""
    try:
        return Source(path, webencodings.decode(data, "utf-8", "strict")[0])
    except UnicodeDecodeError as error:
        readable = Source(path, bytes(error.object[: error.start]).decode("utf-8", "replace") + "?")
        end = len(readable.text)
        hint = "save it with the encoding UTF-8"
        raise Fault("this file is not UTF-8 text", hint, Span(readable, end - 1, end)) from None


class SiteFiles:
    """Reads files by their path from the site's root, and notes what it was asked for."""

    def __init__(self, root: str, moment: int | None = None) -> None:
        """Those made with one `moment` share their listings of folders, which may be long."""
        self._moment = moment or time.time_ns()
        self.root = _real(root, self._moment)
        self.reads: dict[str, str] = {}

    def read(self, path: str) -> bytes:
        try:
            data = read_bytes(self.find(path), limits.DATA_BYTES)
        except Fault as fault:
            self.reads[path] = digest((fault.message + fault.hint).encode(errors="replace"))
            raise
        self.reads[path] = digest(data)
        return data

    def read_shared(self, path: str) -> bytes:
        """A file that many pages need. It is read once for all those of one moment."""
        try:
            data, self.reads[path] = _shared(self.root, path, self._moment)
        except Fault:
            return self.read(path)  # which notes how it fails
        return data

    def handed_down(self, folder: str) -> tuple[str, bytes] | None:
        """The path and bytes of a folder's front page, if it has a key for the pages beside it.

        Without one it counts as absent, so that editing it does not compile those pages again.
        """
        found = _handed_down(self.root, folder, self._moment)
        self.reads[f"{folder}/"] = digest(found[1]) if found else ""
        return found

    def fingerprint(self, path: str) -> str:
        """Changes when reading `path` would give something else, or fail another way."""
        if path not in self.reads:
            with suppress(Fault):
                self.handed_down(path[:-1]) if path.endswith("/") else self.read(path)
        return self.reads[path]

    def find(self, path: str) -> str:
        """The file on disk. Letter case must match everywhere; Unicode's normal form need not."""
        if path.startswith(("/", "../")) or path == "..":
            raise Fault("this file is outside the site", "copy it next to the page")
        found = self.root
        for part in path.split("/"):
            names = _listing(found, self._moment)
            if nfc(part) not in names:
                hint = suggest(part, sorted(names), "a file is named relative to its page")
                raise Fault(f"there is no file {quote(path)}", hint)
            found = os.path.join(found, names[nfc(part)])
        return self.follow(found)

    def follow(self, location: str) -> str:
        """Where any symbolic links lead, as long as that is a visible part of the site."""
        real = _real(location, self._moment)
        inside = os.path.join(self.root, "")
        if not (real + os.sep).startswith(inside):
            raise Fault("this is a link to something outside the site", "copy the file instead")
        if any(is_litter(part) for part in real[len(inside) :].split(os.sep)):
            raise Fault("this is a link to a hidden file", "copy the file instead")
        return real


@lru_cache(maxsize=64)
def _real(location: str, moment: int) -> str:
    """As `realpath`, which would look again at each folder above."""
    above, name = os.path.split(location)
    is_plain = os.name == "posix" and above.startswith("/") and name not in ("", ".", "..")
    if is_plain and not os.path.islink(location):
        return os.path.join(_real(above, moment), name)
    return os.path.realpath(location)


@lru_cache(maxsize=64)
def _listing(folder: str, moment: int) -> dict[str, str]:
    try:
        return {nfc(name): name for name in os.listdir(folder) if not is_litter(name)}
    except OSError:
        return {}


@lru_cache(maxsize=1)
def _shared(root: str, path: str, moment: int) -> tuple[bytes, str]:
    files = SiteFiles(root, moment)
    return files.read(path), files.reads[path]


@lru_cache(maxsize=64)
def _handed_down(root: str, folder: str, moment: int) -> tuple[str, bytes] | None:
    files = SiteFiles(root, moment)
    with suppress(Fault):
        listed = _listing(files.find(folder), moment)
        names = sorted([name for name in listed if name.lower().startswith(FRONT_PAGES)])
        if name := front_pages(n for n in names if n.lower().endswith(PAGE_ENDINGS)).get(""):
            data = read_bytes(files.find(path := f"{folder}/{name}"), limits.PAGE_BYTES)
            return (path, data) if HANDED_DOWN.search(decode(path, data).text) else None
    return None


def beside(page: str, name: str) -> str:
    """The path from the site's root of a file that `page` names."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), name.replace("\\", "/")))


def read_bytes(location: str, most: int) -> bytes:
    try:
        status = os.stat(location)
    except (OSError, ValueError):
        status = None
    if not status or not stat.S_ISREG(status.st_mode):  # opening a named pipe would wait for ever
        raise Fault("this is not a file that can be read")
    if status.st_size > most:
        raise Fault(f"this file is over the limit of {most // 10**6} MB", "split it")
    try:
        with FileIO(location) as file:
            data = file.readall()
    except OSError as error:
        raise Fault(f"this file cannot be read: {error.strerror}") from None
    if len(data) < LFS_POINTER_BYTES and LFS_POINTER.match(data):
        hint = "run `git lfs pull`; in a GitHub workflow, give the checkout step `lfs: true`"
        raise Fault("this is a Git LFS pointer, not the file that it stands for", hint)
    return data


def data_address(location: str, kind: str) -> str:
    with open(location, "rb") as file:
        return f"data:{kind};base64,{b64encode(file.read()).decode()}"
