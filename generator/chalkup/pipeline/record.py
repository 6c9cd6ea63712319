"""The record, kept in an output folder, of the files that chalkup wrote there."""

import os

import msgspec
from msgspec import Struct

from chalkup.source.faults import Refusal

VERSION = 1


class Record(Struct):
    """Each file's digest. While a build is replacing a file, its old and its new one."""

    version: int = VERSION
    files: dict[str, list[str]] = {}
    pages: dict[str, str] = {}  # among exported figures, the page that each came from

    def joined(self, other: "Record") -> "Record":
        digests = self.files | {
            path: sorted({*new, *self.files.get(path, ())})
            for path, new in other.files.items()
            if new != self.files.get(path)
        }
        return Record(files=digests, pages=self.pages | other.pages)

    def encoded(self) -> bytes:
        fields = msgspec.structs.asdict(self)
        if not self.pages:
            del fields["pages"]
        return msgspec.json.format(msgspec.json.encode(fields, order="sorted"), indent=1) + b"\n"


def read_record(location: str) -> Record:
    """A damaged record vouches for nothing, and no record for what is outside its folder."""
    try:
        if not os.path.isfile(location):
            return Record()
        with open(location, "rb") as file:
            record = msgspec.json.decode(file.read(), type=Record)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return Record()
    if record.version > VERSION:
        raise Refusal(
            f"{location} was written by a later chalkup", "upgrade, or use another folder"
        )
    files = {path: digests for path, digests in record.files.items() if _is_plain(path)}
    return Record(VERSION, files, record.pages)


def _is_plain(path: str) -> bool:
    if os.path.splitdrive(path)[0] or "\\" in path or "\0" in path:
        return False
    return path == ".nojekyll" or not (path.startswith((".", "/")) or "/." in path or "//" in path)
