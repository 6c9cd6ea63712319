"""Waiting for a site's sources to change."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress

from watchfiles import Change, watch

from chalkup.source.files import is_litter

NOT_SOURCES = ("build", "node_modules", "venv")
QUIET = 8  # milliseconds without a change that end one save


def changes(site: str) -> Iterator[None]:
    """Yields once watching has begun, and then after each save, even one made in between."""
    root, here = os.path.realpath(site), os.getcwd()
    while True:
        with suppress(FileNotFoundError):
            os.chdir(here)  # which may have been made anew with the site
        with suppress(FileNotFoundError):
            yield from _until_replaced(root)
        time.sleep(0.1)


def _until_replaced(root: str) -> Iterator[None]:
    """A watch follows one folder, and not another that takes its name."""
    watched = os.stat(root)

    def matters(change: Change, location: str) -> bool:
        parts = os.path.relpath(location, root).split(os.sep)
        return location == root or not (parts[0] in NOT_SOURCES or any(map(is_litter, parts)))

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
        if (Change.deleted, root) in batch or not os.path.samestat(watched, os.stat(root)):
            return
        if number == 0 or any(location != root for _, location in batch):
            yield
