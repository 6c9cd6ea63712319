"""Waiting for a site's sources to change."""

import os
from collections.abc import Iterator

from watchfiles import Change, watch

from chalkup.source.files import is_litter

NOT_SOURCES = ("build", "node_modules", "venv")
QUIET = 8  # milliseconds without a change that end one save


def changes(site: str) -> Iterator[None]:
    """Yields once watching has begun, and then after each save, even one made in between."""
    root = os.path.realpath(site)

    def matters(change: Change, location: str) -> bool:
        parts = os.path.relpath(location, root).split(os.sep)
        return parts[0] not in NOT_SOURCES and not any(map(is_litter, parts))

    batches = watch(
        root,
        watch_filter=matters,
        step=QUIET,
        debounce=300,
        rust_timeout=50,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    for number, batch in enumerate(batches):
        if batch or number == 0:
            yield
