"""Writing one exported file."""

import os
from pathlib import Path

from chalkup.source.faults import Refusal, WrongUsage

SIGNATURE = b"written by chalkup"  # ends each zip and PDF; HTML names its generator at the top
XML_SIGNATURE = b"<!-- %b -->" % SIGNATURE


def check_destination(path: str, ending: str) -> None:
    """An earlier export may be replaced, and nothing else."""
    if os.path.isdir(path):
        raise WrongUsage(f"{path} is a folder", f"name a file, such as course.{ending}")
    if not os.path.lexists(path) or (os.path.isfile(path) and not os.path.getsize(path)):
        return
    if os.path.isfile(path):
        with open(path, "rb") as file:
            start = file.read(400)
            file.seek(max(0, os.path.getsize(path) - 40))
            end = file.read().rstrip()
        if b'name="generator" content="chalkup"' in start or end.endswith(
            (SIGNATURE, XML_SIGNATURE)
        ):
            return
    raise Refusal(
        f"{path} exists, and chalkup did not write it", "delete it, or choose another name"
    )


def write_whole(path: str, data: bytes) -> None:
    """The earlier file stays until the new one is all on the disk."""
    path = os.path.realpath(path)
    os.makedirs(folder := os.path.dirname(path), exist_ok=True)
    # Not in a temporary folder, whose owner-only rights the file would keep on Windows.
    part = os.path.join(folder, f".chalkup-{os.urandom(8).hex()}")
    try:
        with open(part, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(part, path)
    finally:
        Path(part).unlink(missing_ok=True)
