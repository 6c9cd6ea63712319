"""Pushing a built site to `gh-pages` with git's plumbing, which needs no checkout."""

import os
import re
import shutil
import subprocess

from chalkup.pipeline.output import SITE_RECORD
from chalkup.site.theme import ASSETS
from chalkup.source import limits
from chalkup.source.faults import Refusal, WrongUsage, quote, suggest
from chalkup.source.package import files_under

BRANCH = "refs/heads/gh-pages"
WHOLE_INDEX = ("core.sparseCheckout=false", "core.splitIndex=false", "core.fsmonitor=false")


class Repository:
    def __init__(self, site: str, remote: str) -> None:
        self.site, self.remote = site, remote
        self._tree = ""
        self.removed: list[str] = []  # from the branch by the last push, apart from chalkup's own
        if not shutil.which("git"):
            raise Refusal("publishing needs git, which was not found", "install it")
        if not os.path.isdir(site) or not self.git("rev-parse", "--git-dir", may_fail=True):
            raise WrongUsage(
                f"{site} is not in a git repository", "run `git init` and add a remote"
            )
        if remote not in (remotes := self.git("remote").split()):
            hint = suggest(remote, remotes) or f"add it: git remote add {remote} ADDRESS"
            raise WrongUsage(f"this repository has no remote {quote(remote)}", hint)
        if self.git("symbolic-ref", "--quiet", "HEAD", may_fail=True) == BRANCH:
            raise Refusal(
                "your sources are on gh-pages, which publishing replaces", "move them to main"
            )
        # The branch is read where it will be written, which need not be where `fetch` looks.
        self.url = self.git("remote", "get-url", "--push", remote)

    def git(self, *arguments: str, may_fail: bool = False, index: str = "", given: str = "") -> str:
        settings = [part for setting in WHOLE_INDEX for part in ("-c", setting)]
        done = subprocess.run(
            ["git", *settings, *arguments],
            cwd=self.site,
            env=os.environ | ({"GIT_INDEX_FILE": index} if index else {}),
            input=os.fsencode(given),
            capture_output=True,
        )
        if done.returncode and not may_fail:
            said = (done.stdout + done.stderr).decode(errors="replace").strip()
            raise Refusal(f"git {arguments[0]} failed, so nothing was published\n{said}")
        return "" if done.returncode else os.fsdecode(done.stdout).strip()

    def push(self, folder: str, index: str) -> bool:
        """Commit `folder` on top of the remote branch, and say whether that changed it."""
        blobs = self._store(folder)
        listed = (line.split() for line in self.git("ls-remote", self.url, BRANCH).splitlines())
        parent = next((commit for commit, name in listed if name == BRANCH), None)
        if parent:
            self.git("fetch", "--no-tags", "--no-write-fetch-head", self.url, BRANCH)
            if kept := self.git("rev-parse", "--verify", "-q", f"{parent}:CNAME", may_fail=True):
                blobs.setdefault("CNAME", kept)
        entries = "".join(f"100644 {blob}\t{path}\0" for path, blob in blobs.items())
        self.git("update-index", "-z", "--index-info", index=index, given=entries)
        self._tree = self.git("write-tree", index=index)
        stored = self.git("ls-tree", "-rz", "--full-tree", "--name-only", self._tree).split("\0")
        if len(stored) <= len(blobs):  # git passes over a name that it dislikes
            raise Refusal(f"git cannot store {quote(min(blobs.keys() - stored))}", "rename it")
        if parent and self._tree == self.git("rev-parse", f"{parent}^{{tree}}"):
            return False
        options = ["-p", parent] if parent else []
        if self.git("config", "--bool", "commit.gpgsign", may_fail=True) == "true":
            options.append("-S")
        commit = self.git("commit-tree", *options, "-m", "Publish the site", self._tree)
        if parent:
            gone = self.git(
                "diff-tree", "-r", "-z", "--name-only", "--diff-filter=D", parent, commit
            )
            self.removed = [path for path in gone.split("\0") if path and ASSETS not in path]
        self.git("push", self.remote, f"{commit}:{BRANCH}")
        return True

    def _store(self, folder: str) -> dict[str, str]:
        """Each file's blob. Unlike `git add`, this lets no attribute or filter change a byte."""
        files = files_under(folder)
        files.pop(SITE_RECORD, None)
        for path, location in files.items():
            if os.path.getsize(location) > limits.PUBLISHED_BYTES:
                most = f"{limits.PUBLISHED_BYTES >> 20} MiB"
                message = f"{quote(path)} is over GitHub's limit of {most} for a file"
                raise Refusal(message, "keep it elsewhere, and link to its address")
        listing = "".join(f"{location}\n" for location in files.values())
        blobs = self.git("hash-object", "-w", "--no-filters", "--stdin-paths", given=listing)
        return dict(zip(files, blobs.split(), strict=True))

    def address(self) -> str:
        """Where the site that was just pushed will be served or, failing that, where it went."""
        if domain := self.git("cat-file", "blob", f"{self._tree}:CNAME", may_fail=True):
            return f"https://{domain.split()[0]}/"
        if not (found := re.search(r"github\.com[:/]([^/]+)/([^/]+?)(?:\.git)?/?$", self.url)):
            return f"the gh-pages branch of {re.sub('//[^/]*@', '//', self.url)}"
        host = f"{found[1].lower()}.github.io"
        return f"https://{host}/" if found[2].lower() == host else f"https://{host}/{found[2]}/"
