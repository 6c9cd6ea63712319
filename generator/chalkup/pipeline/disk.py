"""Looking at an output folder without following any link in it."""

import os
import stat
from contextlib import suppress

from chalkup.source.faults import WrongUsage
from chalkup.source.files import file_digest

Stamp = tuple[int, int, int]  # any change to a file changes its stamp


class Disk:
    """Paths are from the top of the folder, with forward slashes."""

    def __init__(self, folder: str) -> None:
        self.name, self.folder = folder, os.path.realpath(folder)
        self._clear_folders = {""}

    def at(self, path: str) -> str:
        return self.folder + os.sep + path.replace("/", os.sep)

    def stamp(self, path: str) -> Stamp | None:
        """None unless an ordinary file is there."""
        try:
            status = os.lstat(self.at(path))
        except OSError:
            return None
        is_file = stat.S_ISREG(status.st_mode)
        return (status.st_size, status.st_mtime_ns, status.st_ctime_ns) if is_file else None

    def digest(self, path: str) -> str | None:
        is_file = not self.obstacle_above(path) and self.stamp(path)
        return file_digest(self.at(path)) if is_file else None

    def obstacle_above(self, path: str) -> str | None:
        """A file or a link that stands where one of the path's folders should be."""
        folder = path.rpartition("/")[0]
        if folder in self._clear_folders:
            return None
        if higher := self.obstacle_above(folder):
            return higher
        if os.path.islink(self.at(folder)) or os.path.isfile(self.at(folder)):
            return folder
        self._clear_folders.add(folder)
        return None

    def files_inside(self, path: str) -> set[str]:
        walk = () if os.path.islink(self.at(path)) else os.walk(self.at(path))
        found = (os.path.join(top, name) for top, _, names in walk for name in names)
        return {location[len(self.folder) + 1 :].replace(os.sep, "/") for location in found}

    def remove_empty_folders_above(self, path: str) -> None:
        with suppress(OSError):
            while "/" in path and not self.obstacle_above(path):
                path = path.rpartition("/")[0]
                os.rmdir(self.at(path))


def refuse_overlap(output: str, sources: list[str]) -> None:
    real = os.path.realpath(output)
    for source in map(os.path.realpath, sources):
        if _lies_in(real, source) or _lies_in(source, real):
            message = f"cannot write to {output}: it is, holds or lies inside {source}"
            raise WrongUsage(message, "choose a place of its own, such as build")


def _lies_in(inner: str, outer: str) -> bool:
    """By identity as well as by name, for file systems that ignore letter case."""
    with suppress(OSError):
        if inner == outer or os.path.samefile(inner, outer):
            return True
    above = os.path.dirname(inner)
    return above != inner and _lies_in(above, outer)
