"""Faults as the workflow commands that GitHub Actions shows beside a file's lines."""

import os
import re
from pathlib import Path

from chalkup.source.checkout import Checkout
from chalkup.source.faults import Diagnostic

IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
IN_PROPERTY = IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


class Annotator:
    """For one site, whose faults have paths from its own folder. GitHub's start at the root."""

    def __init__(self, site: str) -> None:
        self.site, checkout = site, Checkout.around(site)
        root = checkout.root if checkout else os.environ.get("GITHUB_WORKSPACE", ".")
        self.root = os.path.realpath(root)

    def command(self, found: Diagnostic) -> str:
        place, hint = found.place, f"\nhint: {found.hint}" if found.hint else ""
        file = Path(os.path.realpath(os.path.join(self.site, place.path)))
        if not (file.is_relative_to(self.root) and os.path.exists(file)):
            return f"::{found.severity}::{(found.headline + hint).translate(IN_MESSAGE)}"
        path = file.relative_to(self.root).as_posix().translate(IN_PROPERTY)
        last = place.column + max(0, len(place.marked) - 1)
        where = f"file={path},line={place.line},col={place.column},endColumn={last}"
        return f"::{found.severity} {where}::{(found.message + hint).translate(IN_MESSAGE)}"


def inert(text: str) -> str:
    """Text for the log that cannot be taken for a command, though it quotes what anyone wrote.

    The runner obeys `::` at the start of a line, and the older `##[` anywhere in one.
    """
    return re.sub(r"(?:^|(?<=\r))[^\S\r\n]*:(?=:)|##(?=\[)", "\\g<0>\u200b", text, flags=re.M)
