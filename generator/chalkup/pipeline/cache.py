"""`.chalkup/`: plain data under checksums. An entry that is damaged or foreign is a miss."""

import os
import shutil
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from io import FileIO
from typing import TypeVar

import msgspec
from msgspec import Struct

from chalkup.source.files import digest
from chalkup.source.package import PACKAGE, THEMES, files_under
from chalkup.source.text import Source

FOLDER = ".chalkup"
CHECKSUM = 32
T = TypeVar("T")


def key_of(*parts: object) -> str:
    return digest(msgspec.msgpack.encode(parts))


class Cache(Struct, frozen=True):
    """Every checksum takes in `salt`, which names the code and this very folder."""

    folder: str
    salt: str

    def shelf(self, name: str) -> "Cache":
        return Cache(_own_folder(os.path.join(self.folder, name)), self.salt)

    def load(self, name: str, kind: type[T]) -> T | None:
        location = os.path.join(self.folder, name)
        try:
            if os.path.islink(location):
                return None
            with FileIO(location) as file:
                stored = memoryview(file.readall())
            if stored[:CHECKSUM] != self._checksum(name, data := stored[CHECKSUM:]):
                return None
            return msgspec.msgpack.decode(data, type=kind, dec_hook=_source_named)
        except (OSError, msgspec.DecodeError):
            return None

    def store(self, name: str, value: object) -> None:
        data = msgspec.msgpack.encode(value, enc_hook=_name_of)
        location = os.path.join(self.folder, name)
        if os.path.lexists(location):
            remove(location)
        with open(location, "xb") as file:
            file.write(self._checksum(name, data) + data)

    def keep_only(self, names: Collection[str]) -> None:
        for name in os.listdir(self.folder):
            if name not in names:
                remove(os.path.join(self.folder, name))

    def keep_newest(self, count: int) -> None:
        with os.scandir(self.folder) as entries:
            by_age = sorted(
                entries, key=lambda entry: entry.stat(follow_symlinks=False).st_mtime_ns
            )
        self.keep_only([entry.name for entry in by_age[-count:]])

    def _checksum(self, name: str, data: bytes | memoryview) -> bytes:
        return digest(f"{self.salt}{name}".encode() + data).encode()


def replaced(value: T, mark: str, digits: str) -> T:
    """A copy of something stored, with `digits` for `mark` in all of its text."""
    data = msgspec.json.encode(value, enc_hook=_name_of).replace(mark.encode(), digits.encode())
    return msgspec.json.decode(data, type=type(value), dec_hook=_source_named)


def _name_of(source: Source) -> str:
    """A stored span keeps its file's name, and not its text."""
    return source.path


def _source_named(kind: type, path: str) -> Source:
    return Source(path, "")


@contextmanager
def open_cache(root: str) -> Iterator[Cache]:
    """The site's cache or, if the site is read-only, one that lasts for this build."""
    folder = os.path.join(root, FOLDER)
    try:
        _own_folder(folder)
        ignore = os.path.join(folder, ".gitignore")
        if not os.path.lexists(ignore) or not os.lstat(ignore).st_size:
            with open(ignore, "w") as file:
                file.write("*\n")
        is_usable = os.access(folder, os.W_OK)
    except OSError:
        is_usable = False
    if is_usable:
        yield Cache(folder, key_of(_code(), os.fsencode(folder), os.stat(folder).st_ino % 2**63))
        return
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="chalkup-") as scratch:
        yield Cache(scratch, _code())


def remove(location: str) -> None:
    """Delete something of chalkup's own, without following a link."""
    with suppress(FileNotFoundError):
        if os.path.isdir(location) and not os.path.islink(location):
            shutil.rmtree(location)
        elif os.path.lexists(location):  # a read-only drive refuses even to delete nothing
            os.unlink(location)


def _own_folder(location: str) -> str:
    if os.path.islink(location) or os.path.isfile(location):  # a link could lead to anyone's files
        os.unlink(location)
    os.makedirs(location, exist_ok=True)
    return location


@cache
def _code() -> str:
    """chalkup's source and words, and the version of Python and of every installed package."""
    sources = []
    for name, location in (files_under(PACKAGE) | files_under(THEMES)).items():
        if name.endswith((".py", ".toml")):
            with FileIO(location) as file:
                sources.append(file.readall())
    folders = (path for path in sys.path if path.endswith("-packages") and os.path.isdir(path))
    packages = sorted(
        name for folder in folders for name in os.listdir(folder) if name.endswith("-info")
    )
    return key_of(sources, packages, sys.version)
