from argparse import Namespace

from chalkup.commands.reporting import conclude, counted
from chalkup.commands.requests import request_from
from chalkup.export.formats import export
from chalkup.export.job import Order
from chalkup.pipeline.workers import Workers


def run(arguments: Namespace) -> int:
    request = request_from(arguments, arguments.output)
    order = Order(*(getattr(arguments, name) for name in Order._fields))
    with Workers(arguments.jobs) as workers:
        outcome = export(arguments.format, request, order, workers)
    if outcome.changed is None:
        return conclude(outcome.diagnostics, "Nothing was written", request.site)
    summary = f"Exported {counted(outcome.pages, 'page')} to {arguments.output}"
    return conclude(outcome.diagnostics, summary, request.site)
