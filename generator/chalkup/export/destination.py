"""Writing one exported file."""

import os
import tempfile

from chalkup.source.faults import Refusal, WrongUsage

SIGNATURE = b"written by chalkup"  # ends each zip and PDF; HTML names its generator at the top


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
        if b'name="generator" content="chalkup"' in start or end.endswith(SIGNATURE):
            return
    raise Refusal(
        f"{path} exists, and chalkup did not write it", "delete it, or choose another name"
    )


def write_whole(path: str, data: bytes) -> None:
    folder = os.path.dirname(os.path.abspath(path))
    os.makedirs(folder, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".chalkup-", dir=folder) as scratch:
        with open(part := os.path.join(scratch, "part"), "wb") as file:
            file.write(data)
        os.replace(part, path)
