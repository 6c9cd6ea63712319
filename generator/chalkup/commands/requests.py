"""From a command's arguments to what the pipeline is asked for."""

from argparse import Namespace

from chalkup.pipeline.build import Request


def request_from(arguments: Namespace, destination: str | None = None) -> Request:
    names = ("theme", "drafts", "keep_going", "strict", "handout", "variants", "seed")
    given = {name: getattr(arguments, name) for name in names if name in arguments}
    return Request(arguments.site or ".", destination, **given)
