from argparse import Namespace

from chalkup.commands.reporting import conclude, counted
from chalkup.commands.requests import request_from
from chalkup.pipeline.build import build
from chalkup.pipeline.workers import Workers


def run(arguments: Namespace) -> int:
    arguments.strict = arguments.keep_going = True  # go on to the templates, whatever else is wrong
    request = request_from(arguments)
    with Workers(arguments.jobs) as workers:
        outcome = build(request, workers)
    relations = counted(outcome.relations_checked, "numeric relation")
    summary = f"Checked {counted(outcome.pages, 'page')} and {relations}"
    return conclude(outcome.diagnostics, summary, request.site)
