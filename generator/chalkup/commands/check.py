from argparse import Namespace

from chalkup.commands.reporting import conclude, counted
from chalkup.commands.requests import request_from
from chalkup.pipeline.build import build
from chalkup.pipeline.workers import Workers


def run(arguments: Namespace) -> int:
    arguments.strict = arguments.keep_going = True  # go on to the templates, whatever else is wrong
    with Workers(arguments.jobs) as workers:
        outcome = build(request_from(arguments), workers)
    relations = counted(outcome.relations_checked, "numeric relation")
    return conclude(
        outcome.diagnostics, f"Checked {counted(outcome.pages, 'page')} and {relations}"
    )
