"""Files that Quarto, MyST or Jekyll would treat otherwise than chalkup does."""

import posixpath
from collections.abc import Collection, Iterable, Iterator

from chalkup.site.content import CONTENT, Folder, inside_content
from chalkup.source.faults import Diagnostic, Place

RENAME = "change the ending to `.md`, in links too"
NOT_PAGES = {
    ".qmd": RENAME,
    ".rmd": RENAME,
    ".ipynb": "export it as Markdown, or link to it to offer it as a download",
    ".rst": "rewrite it in Markdown",
}
SETTINGS = ("_quarto.yml", "_config.yml", "_toc.yml", "myst.yml")
NEVER_PUBLISHED = ("/_drafts/", "/_includes/")


def warnings_about(
    content: Folder, published: Collection[str], linked: Collection[str]
) -> Iterator[Diagnostic]:
    """One for each kind. `published` are the pages, and `linked` the other files' addresses."""
    lost: dict[str, list[str]] = {}
    for path in content.files:
        if path not in published and inside_content(path) not in linked:
            stem, ending = posixpath.splitext(path)
            if ending.lower() in NOT_PAGES and f"{stem}.md" not in content.files:
                lost.setdefault(ending.lower(), []).append(path)
    for ending, paths in lost.items():
        yield _warning(
            paths, "chalkup reads only `.md` files, so this is no page", NOT_PAGES[ending]
        )
    settings = [path for name in SETTINGS if (path := f"{CONTENT}/{name}") in content.files]
    if settings:
        hint = "put settings in chalkup.toml, give pages an `order`, and delete it"
        yield _warning(settings, "chalkup does not read this, and publishes every page", hint)
    if private := [path for path in published if "/_" in path and _is_private(path, settings)]:
        hint = "give it `draft: true`, move it out of `content/`, or rename it"
        yield _warning(private, "this page is published, although its path has a leading `_`", hint)


def _is_private(path: str, settings: list[str]) -> bool:
    return bool(settings) or any(folder in path for folder in NEVER_PUBLISHED)


def _warning(paths: Iterable[str], message: str, hint: str) -> Diagnostic:
    first, *others = sorted(paths)
    more = f" (and {len(others)} more like it)" if others else ""
    return Diagnostic(Place(first), message + more, hint, "warning")
