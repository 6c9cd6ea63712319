"""Pushing a built site to `gh-pages` with git's plumbing, which needs no checkout."""

import os
import re
import shutil
import subprocess

from chalkup.pipeline.output import SITE_RECORD
from chalkup.source.faults import Refusal, WrongUsage, quote, suggest

BRANCH = "refs/heads/gh-pages"
AS_BUILT = (
    "core.autocrlf=false",
    "core.sparseCheckout=false",
    "core.splitIndex=false",
    "core.fsmonitor=false",
)


class Repository:
    def __init__(self, site: str, remote: str) -> None:
        self.site, self.remote = site, remote
        self._tree = ""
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

    def git(
        self, *arguments: str, may_fail: bool = False, scratch: dict[str, str] | None = None
    ) -> str:
        environment = scratch or {}
        settings = [part for setting in AS_BUILT for part in ("-c", setting)]
        done = subprocess.run(
            ["git", *settings, *arguments],
            cwd=environment.get("GIT_WORK_TREE", self.site),
            env=os.environ | environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode and not may_fail:
            raise Refusal(
                f"git {arguments[0]} failed, so nothing was published\n{done.stderr.strip()}"
            )
        return "" if done.returncode else done.stdout.strip()

    def push(self, folder: str, index: str) -> bool:
        """Commit `folder` on top of the remote branch, and say whether that changed it."""
        listed = (line.split() for line in self.git("ls-remote", self.remote, BRANCH).splitlines())
        parent = next((commit for commit, name in listed if name == BRANCH), None)
        os.unlink(os.path.join(folder, SITE_RECORD))
        scratch = {
            "GIT_DIR": self.git("rev-parse", "--absolute-git-dir"),
            "GIT_WORK_TREE": folder,
            "GIT_INDEX_FILE": index,
        }
        self.git("add", "--all", "--force", ".", scratch=scratch)
        if parent:
            self.git("fetch", "--no-tags", "--no-write-fetch-head", self.remote, BRANCH)
            blob = self.git("rev-parse", "--verify", "--quiet", f"{parent}:CNAME", may_fail=True)
            if blob and not os.path.exists(os.path.join(folder, "CNAME")):
                self.git(
                    "update-index", "--add", "--cacheinfo", f"100644,{blob},CNAME", scratch=scratch
                )
        self._tree = self.git("write-tree", scratch=scratch)
        if parent and self._tree == self.git("rev-parse", f"{parent}^{{tree}}"):
            return False
        commit = self.git(
            "commit-tree", self._tree, "-m", "Publish the site", *(["-p", parent] if parent else [])
        )
        self.git("push", self.remote, f"{commit}:{BRANCH}")
        return True

    def address(self) -> str:
        """Where the site that was just pushed will be served or, failing that, where it went."""
        if domain := self.git("cat-file", "blob", f"{self._tree}:CNAME", may_fail=True):
            return f"https://{domain.split()[0]}/"
        url = self.git("config", "--get", f"remote.{self.remote}.url")
        if not (found := re.search(r"github\.com[:/]([^/]+)/([^/]+?)(?:\.git)?/?$", url)):
            return f"the gh-pages branch of {re.sub('//[^/]*@', '//', url)}"
        host = f"{found[1].lower()}.github.io"
        return f"https://{host}/" if found[2].lower() == host else f"https://{host}/{found[2]}/"
