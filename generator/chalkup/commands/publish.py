import os
from argparse import Namespace
from tempfile import TemporaryDirectory

from chalkup.commands.reporting import conclude, counted
from chalkup.commands.requests import request_from
from chalkup.export.gh_pages import Repository
from chalkup.pipeline.build import build
from chalkup.pipeline.workers import Workers


def run(arguments: Namespace) -> int:
    repository = Repository(arguments.site or ".", arguments.remote)
    # A folder of its own, since build/ may hold drafts or files that chalkup did not write.
    with TemporaryDirectory(prefix="chalkup-") as scratch:
        folder = os.path.join(scratch, "site")
        with Workers(arguments.jobs) as workers:
            outcome = build(request_from(arguments, folder), workers)
        if outcome.errors:
            return conclude(outcome.diagnostics, "Nothing was published", repository.site)
        has_changed = repository.push(folder, os.path.join(scratch, "index"))
    status = conclude(
        outcome.diagnostics,
        f"Published {counted(outcome.pages, 'page')}" if has_changed else "Already up to date",
        repository.site,
    )
    if removed := repository.removed:
        names = ", ".join(removed[:10]) + (", …" if removed[10:] else "")
        print(f"No longer on the site, though kept in the branch's history: {names}")
    print(f"The site is at {outcome.url or repository.address()}")
    return status
