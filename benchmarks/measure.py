"""Timing a command, weighing its processes, and timing a preview server."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

import psutil

CHALKUP = str(Path(sys.executable).with_name("chalkup"))


def seconds(command: Sequence[str], folder: Path, unless_printed: str | None = None) -> float:
    """A failure ends the benchmark, unless the command printed that it had done its work."""
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode and not (unless_printed and unless_printed in done.stderr):
        sys.exit(f"{' '.join(command)} failed in {folder}:\n{done.stderr[-2000:]}")
    return time.perf_counter() - start


def megabytes(command: Sequence[str], folder: Path) -> float:
    """The peak of the resident sizes of a command and all its workers, added up."""
    process, peak = psutil.Popen(list(command), cwd=folder, stdout=subprocess.DEVNULL), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.02)
    return peak / 1e6


@contextmanager
def server(command: Sequence[str], folder: Path) -> Iterator[str]:
    """Starts a preview server on this machine, and gives its address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([*command, "--port", str(port)], cwd=folder, stdout=quiet)
    try:
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        process.wait()


def seconds_until(address: str, text: str) -> float:
    start = time.perf_counter()
    while time.perf_counter() - start < 300:
        with suppress(OSError, HTTPException), urlopen(address, timeout=300) as page:
            if text.encode() in page.read():
                return time.perf_counter() - start
        time.sleep(0.01)
    sys.exit(f"{address} never showed {text!r}")
