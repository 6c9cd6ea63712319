import signal
import sys
import time
from argparse import Namespace
from contextlib import suppress
from tempfile import TemporaryDirectory
from threading import Thread

from chalkup.commands.reporting import conclude, counted, explained, tally
from chalkup.commands.requests import request_from
from chalkup.pipeline.build import Request, build, check_usage
from chalkup.pipeline.workers import Workers
from chalkup.preview.server import PreviewServer
from chalkup.preview.watch import changes
from chalkup.source.faults import Refusal


def run(arguments: Namespace) -> int:
    arguments.keep_going = True
    check_usage(request_from(arguments))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as for Ctrl-C
    with (
        suppress(KeyboardInterrupt),
        TemporaryDirectory(prefix="chalkup-preview-") as folder,
        PreviewServer(arguments.host, arguments.port, folder) as server,
        Workers(arguments.jobs, may_fork=False) as workers,
    ):
        request = request_from(arguments, folder)
        for number, _ in enumerate(changes(request.site)):
            _rebuild(request, workers, server)
            if number == 0:
                Thread(target=server.serve_forever, daemon=True).start()
                print(f"Serving at {server.address} (Ctrl-C stops)")
    return 0


def _rebuild(request: Request, workers: Workers, server: PreviewServer) -> None:
    """Prints only what is news, since a log kept inside the site would set off the next build."""
    start = time.monotonic()
    try:
        outcome = build(request, workers)
    except (Refusal, OSError) as error:
        if server.announce(False, explained(error), "1 error", has_errors=True):
            print(explained(error), file=sys.stderr)
        return
    faults = "\n\n".join(map(str, outcome.diagnostics))
    if server.announce(
        bool(outcome.changed), faults, tally(outcome.diagnostics), bool(outcome.errors)
    ):
        taken = time.monotonic() - start
        conclude(outcome.diagnostics, f"Built {counted(outcome.pages, 'page')} ({taken:.2f} s)")
