"""What commands print, and the status that they end with."""

import errno
import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable

from chalkup.source.faults import Diagnostic, Refusal

COLOURS = {"error": "\x1b[1;31m", "warning": "\x1b[1;33m"}


def guarded(run: Callable[[Namespace], int], arguments: Namespace) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows, a pipe or a file would get a code page, which lacks most letters.
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    try:
        return run(arguments)
    except BrokenPipeError:  # such as `chalkup check | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return 1
    except (Refusal, OSError) as error:
        print(_for_log(explained(error)), file=sys.stderr)
        return error.status if isinstance(error, Refusal) else 1


def explained(error: Refusal | OSError) -> str:
    if isinstance(error, Refusal):
        return f"chalkup: error: {error.message}" + (
            f"\n  = hint: {error.hint}" if error.hint else ""
        )
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return explained(Refusal("the disk is full", "make some room, then try again"))
    where = error.filename2 or error.filename
    return f"chalkup: error: {f'{where}: ' if where else ''}{error.strerror or error}"


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    in_colour = sys.stderr.isatty() and not os.environ.get("NO_COLOR") and os.name != "nt"
    for found in diagnostics:
        label, text = f"{found.severity}:", str(found)
        if in_colour:
            text = text.replace(label, f"{COLOURS[found.severity]}{label}\x1b[0m", 1)
        print(_for_log(text), end="\n\n", file=sys.stderr)


def _is_on_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def _for_log(text: str) -> str:
    if not _is_on_actions():
        return text
    from chalkup.commands.annotations import inert

    return inert(text)


def _annotate(diagnostics: list[Diagnostic], site: str) -> None:
    from chalkup.commands.annotations import Annotator

    print(*map(Annotator(site).command, diagnostics), sep="\n")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def tally(diagnostics: list[Diagnostic]) -> str:
    """Such as `1 error and 2 warnings`."""
    errors = sum(found.severity == "error" for found in diagnostics)
    counts = (errors, "error"), (len(diagnostics) - errors, "warning")
    return " and ".join(counted(*count) for count in counts if count[0])


def conclude(diagnostics: list[Diagnostic], summary: str, site: str | None = None) -> int:
    """Print the faults and one summary line, and give the exit status.

    The faults' paths are from the folder `site`.
    """
    print_diagnostics(diagnostics)
    if diagnostics and site is not None and _is_on_actions():
        _annotate(diagnostics, site)
    faults, has_errors = tally(diagnostics), any(d.severity == "error" for d in diagnostics)
    print(
        f"{summary}: {faults}." if faults else f"{summary}.",
        file=sys.stderr if has_errors else sys.stdout,
    )
    return 1 if has_errors else 0
