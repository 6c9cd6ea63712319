"""What the front pages above a page hand down to it. `source.files.HANDED_DOWN` has the keys."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import PurePosixPath

from chalkup.lesson.front_matter import FrontMatter
from chalkup.source.faults import Fault, Report
from chalkup.source.files import SiteFiles, decode


def front_matter_above(page: str, files: SiteFiles) -> Iterator[FrontMatter]:
    """From the outermost folder in. Each front page reports its own faults, so none is here."""
    for folder in reversed(PurePosixPath(page).parents[:-1]):
        with suppress(Fault):
            if (found := files.handed_down(str(folder))) and found[0] != page:
                yield _front_matter(*found)


@lru_cache(maxsize=16)
def _front_matter(path: str, data: bytes) -> FrontMatter:
    return FrontMatter(decode(path, data), Report())
