"""Bringing an output folder up to date, without touching anything that chalkup did not write.

Files are made elsewhere and renamed into place, so none is ever seen half written. The record
names a file before the file arrives, so a build that is killed leaves nothing unaccounted for.
"""

import os
import shutil
import stat
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec import Struct

from chalkup.pipeline.cache import Cache, key_of, remove
from chalkup.pipeline.locks import locked
from chalkup.pipeline.record import Record, read_record
from chalkup.pipeline.staging import Order
from chalkup.site.recipes import Recipe
from chalkup.source.faults import Refusal, WrongUsage
from chalkup.source.files import file_digest

SITE_RECORD = ".chalkup-files.json"
ARRIVALS = ".chalkup-arrivals"
FOLDERS_REMEMBERED = 4

Make = Callable[[Sequence[Order]], list[str]]
Stamp = tuple[int, int, int]


class Written(Struct, frozen=True, array_like=True, gc=False):
    """What the cache knows of a file in place. Any change to the file changes its stamp."""

    recipe: str
    digest: str
    stamp: Stamp | None


Ledger = dict[str, Written]


def refuse_overlap(output: str, sources: Sequence[str]) -> None:
    real = os.path.realpath(output)
    for source in map(os.path.realpath, sources):
        for inner, outer in ((real, source), (source, real)):
            if _lies_in(inner, outer):
                message = f"cannot write to {output}: it is, holds or lies inside {source}"
                raise WrongUsage(message, "choose a place of its own, such as build")


def _lies_in(inner: str, outer: str) -> bool:
    """By identity as well as by name, for file systems that ignore letter case."""
    while inner != outer:
        with suppress(OSError):
            if os.path.samefile(inner, outer):
                break
        if inner == (inner := os.path.dirname(inner)):
            return False
    return True


class Output:
    def __init__(self, folder: str, cache: Cache, record_name: str = SITE_RECORD) -> None:
        self.shown, self.folder = folder, os.path.realpath(folder)
        self.cache, self.record_name = cache, record_name
        self.spared: list[str] = []  # no longer part of the site, but changed by someone else
        self._safe_folders = {""}

    def update(self, files: dict[str, Recipe], context: str, make: Make) -> int:
        """Returns how many files changed. `context` stands for whatever else they are made from."""
        ledgers, name = (
            self.cache.shelf("outputs"),
            key_of(os.fsencode(self.folder), self.record_name),
        )
        with self._held() as staging:
            known, ledger, orders = ledgers.load(name, Ledger) or {}, Ledger(), list[Order]()
            keys = {path: key_of(context, recipe) for path, recipe in files.items()}
            for path, key in keys.items():
                if (
                    (was := known.get(path))
                    and was.recipe == key
                    and was.stamp == self._stamp(path)
                ):
                    ledger[path] = was
                else:
                    orders.append((path, files[path], os.path.join(staging, str(len(orders)))))
            made = dict(zip((order[0] for order in orders), make(orders), strict=True))
            digests = {path: [ledger[path].digest] for path in ledger} | {
                p: [d] for p, d in made.items()
            }
            changed = self._commit(Record(files=digests), [order[0] for order in orders], staging)
            if orders or len(known) != len(ledger):
                ledger |= {
                    path: Written(keys[path], made[path], self._stamp(path)) for path in made
                }
                with suppress(OSError):  # the site is whole, and this only saves time
                    ledgers.store(name, ledger)
                    ledgers.keep_newest(FOLDERS_REMEMBERED)
        return changed

    @contextmanager
    def _held(self) -> Iterator[str]:
        """Lock the folder and give a place for making files. A failure takes both away again."""
        if os.path.lexists(self.folder) and not os.path.isdir(self.folder):
            raise WrongUsage(f"cannot write to {self.shown}: it is a file, not a folder")
        missing, above = [], self.folder
        while not os.path.exists(above):
            missing.append(above)
            above = os.path.dirname(above)
        os.makedirs(self.folder, exist_ok=True)
        with locked(self.folder):
            staging = self.cache.shelf("staging")
            try:
                staging.keep_only(())
                remove(self._at(ARRIVALS))
                yield staging.folder
            finally:
                remove(staging.folder)
                remove(self._at(ARRIVALS))
                with suppress(OSError):
                    for created in missing:
                        os.rmdir(created)

    def _commit(self, new: Record, made: list[str], staging: str) -> int:
        old = read_record(self._at(self.record_name))
        stale = {path for path in old.files if path not in new.files and self._is_ours(path, old)}
        moves = [
            (path, str(number))
            for number, path in enumerate(made)
            if self._differs(path, new, old, stale)
        ]
        if not moves and old == new:
            return 0
        for folder in {
            os.path.dirname(self._at(path)) for path in [*stale, *dict(moves), ARRIVALS]
        }:
            if os.path.isdir(folder) and not os.access(folder, os.W_OK):
                raise Refusal(f"cannot write to {folder}: it is read-only")
        both = {
            path: sorted({*old.files.get(path, ()), *new.files.get(path, ())})
            for path in old.files | new.files
        }
        for name, record in (("during", Record(files=both)), ("after", new)):
            with open(os.path.join(staging, name), "wb") as file:
                file.write(record.encoded())
        arrivals = shutil.move(staging, self._at(ARRIVALS))  # from here on, only renames are needed
        os.replace(os.path.join(arrivals, "during"), self._at(self.record_name))
        for path in stale:
            os.unlink(self._at(path))
        for path in old.files.keys() - new.files.keys():
            self._prune(os.path.dirname(path))
        for folder in sorted({os.path.dirname(path) for path, _ in moves}):
            os.makedirs(self._at(folder), exist_ok=True)
        for path, name in moves:
            os.replace(os.path.join(arrivals, name), self._at(path))
        os.replace(os.path.join(arrivals, "after"), self._at(self.record_name))
        return len(moves) + len(stale)

    def _is_ours(self, path: str, record: Record) -> bool:
        """Whether a file that is no longer wanted is still as chalkup left it."""
        if self._obstacle(os.path.dirname(path)) or not self._stamp(path):
            return False
        if file_digest(self._at(path)) in record.files[path]:
            return True
        self.spared.append(path)
        return False

    def _differs(self, path: str, new: Record, old: Record, stale: set[str]) -> bool:
        """Whether a new file has to go in. Refuses if something else is in its way."""
        location = self._at(path)
        obstacle = self._obstacle(os.path.dirname(path))
        if obstacle in stale or not (obstacle or os.path.lexists(location)):
            return True
        if not obstacle and self._stamp(path):
            if path not in old.files and any(
                s.casefold() == path.casefold() and os.path.samefile(self._at(s), location)
                for s in stale
            ):
                return True  # renamed by letter case alone, on a system that ignores it
            if file_digest(location) in new.files[path] or (
                path == ".nojekyll" and path not in old.files
            ):
                return False
            if path in old.files:
                return True
        elif not obstacle and not os.path.islink(location):
            inside = (
                os.path.join(top, name) for top, _, names in os.walk(location) for name in names
            )
            if (held := set(inside)) and held <= set(map(self._at, stale)):
                return True
        in_the_way = os.path.join(self.shown, obstacle or path)
        hint = "move it away, or choose another folder with -o"
        raise Refusal(f"{in_the_way} is in the way, and chalkup did not write it", hint)

    def _obstacle(self, folder: str) -> str | None:
        """A file or a link that stands where a folder is needed."""
        if folder in self._safe_folders:
            return None
        if above := self._obstacle(os.path.dirname(folder)):
            return above
        if os.path.islink(self._at(folder)) or os.path.isfile(self._at(folder)):
            return folder
        self._safe_folders.add(folder)
        return None

    def _prune(self, folder: str) -> None:
        with suppress(OSError):
            while folder and not self._obstacle(folder):
                os.rmdir(self._at(folder))
                folder = os.path.dirname(folder)

    def _stamp(self, path: str) -> Stamp | None:
        """None unless an ordinary file is there."""
        try:
            status = os.lstat(self._at(path))
        except OSError:
            return None
        return (
            (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            if stat.S_ISREG(status.st_mode)
            else None
        )

    def _at(self, path: str) -> str:
        return self.folder + os.sep + path.replace("/", os.sep)
