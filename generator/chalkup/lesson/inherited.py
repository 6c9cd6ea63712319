"""What the folders above a page hand down to it. `source.files.HANDED_DOWN` has the keys."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from chalkup.lesson.front_matter import FrontMatter
from chalkup.lesson.page import Options
from chalkup.source.faults import Fault, Report
from chalkup.source.files import SiteFiles, decode


def front_matter_above(page: str, files: SiteFiles) -> Iterator[FrontMatter]:
    """From the outermost folder in."""
    for folder in reversed(list(_folders_above(page))):
        if (front := _front_of(folder, files)) and front.body.source.path != page:
            yield front


def language_of(front: FrontMatter, files: SiteFiles, options: Options) -> str:
    """A page's own, else that of the nearest folder that has one, else the site's."""
    if language := front.language():
        return language
    for folder in _folders_above(front.body.source.path):
        if language := options.translations.get(folder) or stated_language(folder, files):
            return language
    return options.language


def stated_language(folder: str, files: SiteFiles) -> str:
    front = _front_of(folder, files)
    return front.language() if front else ""


def _folders_above(path: str) -> Iterator[str]:
    while (path := posixpath.dirname(path)).strip("/"):
        yield path


def _front_of(folder: str, files: SiteFiles) -> FrontMatter | None:
    """Each front page reports its own faults, so none is raised here."""
    with suppress(Fault):
        if found := files.handed_down(folder):
            return _front_matter(*found)
    return None


@lru_cache(maxsize=16)
def _front_matter(path: str, data: bytes) -> FrontMatter:
    return FrontMatter(decode(path, data), Report())
