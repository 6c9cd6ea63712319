import os
import time
from argparse import Namespace

from chalkup.commands.reporting import conclude, counted
from chalkup.commands.requests import request_from
from chalkup.pipeline.build import build
from chalkup.pipeline.workers import Workers


def run(arguments: Namespace) -> int:
    start = time.monotonic()
    folder = arguments.output or os.path.join(arguments.site or "", "build")
    request = request_from(arguments, folder)
    with Workers(arguments.jobs) as workers:
        outcome = build(request, workers)
    if outcome.changed is None:
        return conclude(outcome.diagnostics, "Nothing was written", request.site)
    details = f"{counted(outcome.changed, 'file')} changed, {time.monotonic() - start:.2f} s"
    summary = f"Built {counted(outcome.pages, 'page')} in {folder} ({details})"
    return conclude(outcome.diagnostics, summary, request.site)
