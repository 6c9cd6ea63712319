"""Putting new files in place, without touching anything that chalkup did not write.

Files arrive by renaming, so none is ever seen half written. The record names a file before the
file arrives, so a build that is killed leaves nothing unaccounted for.
"""

import os
import shutil

from chalkup.pipeline.disk import Disk
from chalkup.pipeline.record import Record, read_record
from chalkup.source.faults import Refusal

ARRIVALS = ".chalkup-arrivals"


class Commit:
    def __init__(self, disk: Disk, record_name: str, new: Record) -> None:
        self.disk, self.record_name = disk, record_name
        self.old = read_record(disk.at(record_name))
        self.new = new
        gone = {path: disk.digest(path) for path in self.old.files if path not in new.files}
        self.stale = {path for path, digest in gone.items() if digest in self.old.files[path]}
        self.edited = [path for path, digest in gone.items() if digest and path not in self.stale]

    def apply(self, staging: str, staged: dict[str, str]) -> int:
        """`staged` gives each new file's name in `staging`. Returns how many files changed."""
        at = self.disk.at
        moves = {path: name for path, name in staged.items() if self._must_go_in(path)}
        if not moves and self.old == self.new:
            return 0
        folders = {os.path.dirname(at(path)) for path in [*self.stale, *moves, ARRIVALS]}
        for folder in folders:
            if os.path.isdir(folder) and not os.access(folder, os.W_OK):
                raise Refusal(f"cannot write to {folder}: it is read-only")
        for name, record in (("during", self.old.joined(self.new)), ("after", self.new)):
            with open(os.path.join(staging, name), "wb") as file:
                file.write(record.encoded())
        _bring(staging, at(ARRIVALS))  # from here on, a full disk can do no harm

        os.replace(at(f"{ARRIVALS}/during"), at(self.record_name))
        for path in self.stale:
            os.unlink(at(path))
        for path in self.old.files.keys() - self.new.files.keys():
            self.disk.remove_empty_folders_above(path)
        for folder in {os.path.dirname(at(path)) for path in moves}:
            os.makedirs(folder, exist_ok=True)
        for path, name in moves.items():
            os.replace(at(f"{ARRIVALS}/{name}"), at(path))
        os.replace(at(f"{ARRIVALS}/after"), at(self.record_name))
        return len(moves) + len(self.stale)

    def _must_go_in(self, path: str) -> bool:
        """False if the right file is there already. Refuses if someone else's is in the way."""
        if obstacle := self.disk.obstacle_above(path):
            is_free = obstacle in self.stale
        elif not os.path.lexists(self.disk.at(path)) or self._is_stale_in_another_case(path):
            is_free = True
        elif digest := self.disk.digest(path):
            is_free = path in self.old.files
            if digest in self.new.files[path] or (path == ".nojekyll" and not is_free):
                return False
        else:
            inside = self.disk.files_inside(path)
            is_free = bool(inside) and inside <= self.stale
        if is_free:
            return True
        where = os.path.join(self.disk.name, obstacle or path)
        hint = "move it away, or choose another folder with -o"
        raise Refusal(f"{where} is in the way, and chalkup did not write it", hint)

    def _is_stale_in_another_case(self, path: str) -> bool:
        """After a page is renamed by letter case alone, on a system that ignores it."""
        if path in self.old.files:
            return False
        alike = (stale for stale in self.stale if stale.casefold() == path.casefold())
        return any(os.path.samefile(self.disk.at(stale), self.disk.at(path)) for stale in alike)


def _bring(staging: str, arrivals: str) -> None:
    try:
        os.rename(staging, arrivals)
    except OSError:  # the output is on another drive
        os.mkdir(arrivals)
        for name in os.listdir(staging):
            shutil.copyfile(os.path.join(staging, name), os.path.join(arrivals, name))
