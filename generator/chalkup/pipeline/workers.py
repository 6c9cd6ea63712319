"""Worker processes. KaTeX runs only in these, so that a crash in it cannot end the build."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")
LARGEST_BATCH = 32


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 60)  # Windows can wait on no more


class Workers:
    """Started on first use. Forking is quicker than spawning, but unsafe once there are threads."""

    def __init__(self, count: int | None = None, may_fork: bool = True) -> None:
        self.count = count or usable_cores()
        self.method = "fork" if may_fork and sys.platform == "linux" else "spawn"
        self._pool: ProcessPoolExecutor | None = None
        self._started = 0  # how many processes it has

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def stop(self) -> None:
        if pool := self._pool:
            from multiprocessing import active_children

            self._pool = None
            for worker in active_children():
                worker.kill()
            pool.shutdown(cancel_futures=True)

    def map(
        self,
        work: Callable[[Shared, Sequence[Item]], list[Result]],
        shared: Shared,
        items: Sequence[Item],
        if_crashed: Callable[[Item], Result],
        meanwhile: Callable[[], object] = lambda: None,
        weigh: Callable[[Item], int] = lambda item: 1,
    ) -> Iterator[Result]:
        """The result for each item, in order. The heaviest should come first."""
        from concurrent.futures.process import BrokenProcessPool

        batches = list(self._batches(items, weigh))
        weights = list(map(weigh, items))
        useful = round(sum(weights) / max(weights)) if items else 0  # more would only wait
        futures = [self._submit(work, shared, batch, useful) for batch in batches]
        meanwhile()
        done = 0
        try:
            for future in futures:
                results = future.result()
                done += len(results)
                yield from results
        except BrokenProcessPool:
            # Any batch that was under way may be to blame, so the first is redone item by item.
            self.stop()
            suspects = items[done : done + LARGEST_BATCH]
            for item in suspects:
                try:
                    yield from self._submit(work, shared, [item], 1).result()
                except BrokenProcessPool:
                    self.stop()
                    yield if_crashed(item)
            self.stop()
            yield from self.map(
                work, shared, items[done + len(suspects) :], if_crashed, weigh=weigh
            )

    def _batches(self, items: Sequence[Item], weigh: Callable[[Item], int]) -> Iterator[list[Item]]:
        """Heavy at first and light at the end, so that the workers finish together."""
        left, batch, weight = sum(map(weigh, items)), list[Item](), 0
        for item in items:
            batch.append(item)
            weight += weigh(item)
            if len(batch) == LARGEST_BATCH or weight * 4 * self.count >= left:
                yield batch
                left, batch, weight = left - weight, [], 0

    def _submit(
        self,
        work: Callable[[Shared, Sequence[Item]], list[Result]],
        shared: Shared,
        batch: Sequence[Item],
        wanted: int,
    ) -> "Future[list[Result]]":
        from concurrent.futures import Future, ProcessPoolExecutor
        from concurrent.futures.process import BrokenProcessPool
        from multiprocessing import get_context

        count = min(self.count, wanted) if self.method == "fork" else self.count
        if not self._pool or self._started < count:
            self.stop()
            self._started = count
            self._pool = ProcessPoolExecutor(count, get_context(self.method), _become_worker)
        try:
            with _interrupts_held():
                return self._pool.submit(work, shared, batch)
        except BrokenProcessPool as error:
            failed: Future[list[Result]] = Future()
            failed.set_exception(error)
            return failed


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that starts now is deaf to Ctrl-C from birth, and so prints no traceback."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _become_worker() -> None:
    from multiprocessing import parent_process
    from threading import Thread

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C, the parent stops its workers
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=follow_parent, daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # KaTeX prints its warnings from C
    gc.freeze()
    gc.set_threshold(20_000, 50, 100)
    gc.enable()
