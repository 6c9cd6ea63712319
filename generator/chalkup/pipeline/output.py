"""Bringing an output folder up to date, making only the files whose recipes have changed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec import Struct

from chalkup.pipeline.cache import Cache, key_of, remove
from chalkup.pipeline.commit import ARRIVALS, Commit
from chalkup.pipeline.disk import Disk, Stamp
from chalkup.pipeline.locks import locked
from chalkup.pipeline.record import Record
from chalkup.pipeline.staging import Maker
from chalkup.pipeline.workers import Workers
from chalkup.site.recipes import Recipe
from chalkup.source.faults import WrongUsage

SITE_RECORD = ".chalkup-files.json"
FOLDERS_REMEMBERED = 4


class Written(Struct, frozen=True, array_like=True, gc=False):
    """What the cache knows of a file that is in place."""

    recipe: str
    digest: str
    stamp: Stamp | None


Ledger = dict[str, Written]


class Output:
    def __init__(self, folder: str, cache: Cache, record_name: str = SITE_RECORD) -> None:
        self.disk, self.cache, self.record_name = Disk(folder), cache, record_name
        self.spared: list[str] = []  # no longer part of the site, but edited by someone
        self._ledgers = cache.shelf("outputs")
        self._name = key_of(os.fsencode(self.disk.folder), record_name)

    def update(
        self,
        files: dict[str, Recipe],
        maker: Maker,
        workers: Workers,
        besides: Record | None = None,
    ) -> int:
        """Returns how many files changed. What `besides` lists stays, and stays in the record."""
        besides = besides or Record()
        frame = key_of(maker.frame)
        keys = {path: key_of(frame, recipe) for path, recipe in files.items()}
        with self._held() as staging:
            ledger = self._still_good(keys)
            staged = {path: str(n) for n, path in enumerate(files) if path not in ledger}
            orders = [(path, files[path], os.path.join(staging, staged[path])) for path in staged]
            made = dict(zip(staged, maker.make(orders, workers), strict=True))
            digests = {path: written.digest for path, written in ledger.items()} | made
            listed = besides.files | {path: [digest] for path, digest in digests.items()}
            commit = Commit(self.disk, self.record_name, Record(files=listed, pages=besides.pages))
            changed, self.spared = commit.apply(staging, staged), commit.edited
            if made:
                for path, digest in made.items():
                    ledger[path] = Written(keys[path], digest, self.disk.stamp(path))
                self._remember(ledger)
        return changed

    def _still_good(self, keys: dict[str, str]) -> Ledger:
        known = self._ledgers.load(self._name, Ledger) or {}
        return {
            path: written
            for path, written in known.items()
            if written.recipe == keys.get(path) and written.stamp == self.disk.stamp(path)
        }

    def _remember(self, ledger: Ledger) -> None:
        with suppress(OSError):  # the site is whole, and this only saves time
            self._ledgers.store(self._name, ledger)
            self._ledgers.keep_newest(FOLDERS_REMEMBERED)

    @contextmanager
    def _held(self) -> Iterator[str]:
        """Lock the folder and give a place for making files. A failure takes both away again."""
        folder = self.disk.folder
        if os.path.lexists(folder) and not os.path.isdir(folder):
            raise WrongUsage(f"cannot write to {self.disk.name}: it is a file, not a folder")
        missing, above = [], folder
        while not os.path.exists(above):
            missing.append(above)
            above = os.path.dirname(above)
        os.makedirs(folder, exist_ok=True)
        with locked(folder):
            staging = self.cache.shelf("staging")
            try:
                staging.keep_only(())
                remove(self.disk.at(ARRIVALS))
                yield staging.folder
            finally:
                remove(staging.folder)
                remove(self.disk.at(ARRIVALS))
                with suppress(OSError):
                    for created in missing:
                        os.rmdir(created)
