"""What the path given to `new` means, beside a site that is there already."""

import os
from pathlib import Path

from chalkup.pipeline.cache import FOLDER as CACHE
from chalkup.site.content import CONTENT, is_page
from chalkup.site.settings import PATH as SETTINGS
from chalkup.source.faults import WrongUsage


def lesson_place(path: str) -> Path | None:
    """Where the lesson that `path` names belongs, or None if it names a site."""
    place = Path(path)
    if is_page(path):
        return place if CONTENT in place.parent.parts else _moved_into_content(place)
    whole = Path(os.path.abspath(place))
    if not any(at.name == CONTENT and _is_site(at.parent) for at in (whole, *whole.parents)):
        return None
    if place.is_dir() or path.endswith(("/", os.sep)):
        raise WrongUsage(
            f"{path} is a folder of a site's lessons, so it cannot be a site of its own",
            f"for a lesson in it, name a file, such as {place / 'lesson.md'}",
        )
    return place.with_name(f"{place.name}.md")


def is_in_content(lesson: Path) -> bool:
    return CONTENT in Path(os.path.abspath(lesson)).parent.parts


def _moved_into_content(lesson: Path) -> Path:
    """A name that is given from a site's folder is meant from its `content/`."""
    for site in lesson.parents:
        inside = lesson.relative_to(site)
        if ".." not in inside.parts and _is_site(site):
            return site / CONTENT / inside
    return lesson


def _is_site(folder: Path) -> bool:
    """A folder named `content` is not enough: some computers have one for everything."""
    if not (content := folder / CONTENT).is_dir():
        return False
    is_marked = (folder / SETTINGS).exists() or (folder / CACHE).exists()
    return is_marked or folder.samefile(".") or any(map(is_page, os.listdir(content)))
