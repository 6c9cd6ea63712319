"""The GitHub workflow that publishes a new site, and the copy of chalkup that it installs."""

import json
import os
import re
import shlex
from contextlib import suppress
from pathlib import Path

from chalkup.source.checkout import USUAL_BRANCHES, Checkout
from chalkup.starter import wheel
from chalkup.starter.lesson import filled

WORKFLOW = Path(".github/workflows/pages.yml")


def workflow_files(site: Path) -> tuple[dict[Path, bytes], str]:
    """The files, and anything that the author should know about them.

    GitHub reads workflows only at the root of a repository, which may lie above the site.
    """
    checkout = Checkout.around(site)
    if not checkout or checkout.ignores_folder():
        return _files(site), ""
    root = _from_here(checkout.root) if checkout.folder else site
    if not _publishes_pages(root):
        return _files(root, checkout.folder, checkout.branch()), ""
    note = "This repository has a workflow for GitHub Pages already, and can have only one site."
    if not checkout.folder:
        return {}, note
    return _files(site), f"{note} The new workflow is for when {site} is a repository of its own."


def workflow_text(source: str, folder: str = "", branches: tuple[str, ...] = USUAL_BRANCHES) -> str:
    """`source` is what pip installs, and `folder` is the site's, from the repository's root."""
    argument = f" {shlex.quote(f'./{folder}' if folder[0] == '-' else folder)}" if folder else ""
    return filled(
        WORKFLOW.name,
        branches=", ".join(map(_scalar, branches)),
        source=source,
        command=_scalar(f"chalkup build{argument}"),
        output=_scalar(f"{folder}/build" if folder else "build"),
    )


def _files(root: Path, folder: str = "", branch: str = USUAL_BRANCHES[0]) -> dict[Path, bytes]:
    branches = USUAL_BRANCHES if branch in USUAL_BRANCHES else (branch,)
    text = workflow_text(f"./.github/{wheel.NAME}", folder, branches)
    return {root / WORKFLOW: text.encode(), root / ".github" / wheel.NAME: wheel.wheel()}


def _publishes_pages(root: Path) -> bool:
    others = (file for file in (root / WORKFLOW.parent).glob("*.y*ml") if file.is_file())
    return os.path.lexists(root / WORKFLOW) or any(
        b"actions/deploy-pages" in file.read_bytes() for file in others
    )


def _from_here(folder: Path) -> Path:
    with suppress(ValueError):  # it is on another of Windows's drives
        return Path(os.path.relpath(folder))
    return folder


def _scalar(text: str) -> str:
    """For YAML, in quotes only if it may need them."""
    return text if re.fullmatch(r"[a-z][\w ./-]*", text) else json.dumps(text, ensure_ascii=False)
