"""Making two builds take turns. The system lets go of a lock when its holder dies."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from chalkup.source.files import digest

if sys.platform == "win32":
    import msvcrt
    import tempfile

    @contextmanager
    def locked(folder: str) -> Iterator[None]:
        name = f"chalkup-{digest(os.path.normcase(folder).encode())}.lock"
        with open(os.path.join(tempfile.gettempdir(), name), "ab") as file:
            while True:
                with suppress(PermissionError):
                    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                    break
                time.sleep(0.05)
            yield

else:
    import fcntl

    @contextmanager
    def locked(folder: str) -> Iterator[None]:
        """Locks the folder itself, so that no file has to be put in it."""
        handle = os.open(folder, os.O_RDONLY)
        try:
            with suppress(OSError):  # some network drives have no locks
                fcntl.flock(handle, fcntl.LOCK_EX)
            yield
        finally:
            with suppress(OSError):  # closing is not enough, since forked workers share the handle
                fcntl.flock(handle, fcntl.LOCK_UN)
            os.close(handle)
