"""A progress bar, for long work in a terminal."""

import sys
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

T = TypeVar("T")
PATIENCE = 0.4  # seconds before a bar appears


def with_progress(results: Iterable[T], total: int, doing: str = "Compiling") -> Iterator[T]:
    rest, start = iter(results), monotonic()
    for done, result in enumerate(rest, 1):
        yield result
        if done < total and monotonic() - start > PATIENCE and sys.stderr.isatty():
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # its thread would make a later fork unsafe
            yield from tqdm(rest, doing, total, initial=done, leave=False, unit=" pages")
