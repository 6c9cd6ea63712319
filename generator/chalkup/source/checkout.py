"""The git repository that a folder lies in, as far as git can say without a network."""

import os
import re
from pathlib import Path
from typing import NamedTuple

USUAL_BRANCHES = ("main", "master")


class Checkout(NamedTuple):
    root: Path
    folder: str  # the one asked about, from the root: such as `docs/course`, or empty

    @classmethod
    def around(cls, folder: str | Path) -> "Checkout | None":
        """The folder need not exist yet."""
        place = Path(os.path.realpath(folder))
        for root in (place, *place.parents):
            if os.path.lexists(root / ".git"):
                return cls(root, "/".join(place.relative_to(root).parts))
        return None

    def branch(self) -> str:
        """The default branch, and not one that is checked out only to be merged into it."""
        if default := self._ask("symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"):
            return default.removeprefix("refs/remotes/origin/")
        current = self._ask("symbolic-ref", "--quiet", "HEAD").removeprefix("refs/heads/")
        if current in USUAL_BRANCHES:
            return current
        usual = (f"refs/{at}/{b}" for at in ("heads", "remotes/origin") for b in USUAL_BRANCHES)
        known = self._ask("for-each-ref", "--format=%(refname:lstrip=-1)", *usual).split()
        return known[0] if known else current or USUAL_BRANCHES[0]

    def may_be(self, address: str) -> bool:
        """Whether this can be a copy of the repository at a web address."""
        remotes = self._ask("config", "--get-regexp", r"^remote\..*url$").splitlines()
        return not remotes or _name(address) in map(_name, remotes)

    def ignores_folder(self) -> bool:
        return bool(self.folder and self._ask("check-ignore", "--", f"./{self.folder}/"))

    def _ask(self, *arguments: str) -> str:
        """Empty if git has no answer, or is not installed."""
        import subprocess

        command = ["git", "-c", "core.fsmonitor=false", *arguments]
        try:
            done = subprocess.run(command, cwd=self.root, capture_output=True)
        except OSError:
            return ""
        return "" if done.returncode else done.stdout.decode(errors="replace").strip()


def _name(address: str) -> str:
    """A repository's own name, which its forks and mirrors share."""
    return re.split(r"[/:\\]", address.rstrip("/"))[-1].removesuffix(".git").casefold()
