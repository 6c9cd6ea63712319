"""From a command's arguments to what the pipeline is asked for."""

from argparse import Namespace
from typing import Any

from chalkup.pipeline.build import Request


def request_from(arguments: Namespace, destination: str | None = None) -> Request:
    switches: dict[str, Any] = {
        name: getattr(arguments, name, False)
        for name in ("drafts", "keep_going", "strict", "handout")
    }
    return Request(arguments.site or ".", destination, arguments.theme, **switches)
