import re
import shlex
from argparse import Namespace
from collections.abc import Iterable

from msgspec.structs import replace

from chalkup.commands.reporting import conclude
from chalkup.source.faults import Diagnostic, WrongUsage
from chalkup.starter.scaffold import create


def run(arguments: Namespace) -> int:
    keys = arguments.data_keys
    options = {key: value for key in keys if (value := getattr(arguments, key)) is not None}
    if options and arguments.data is None:
        raise WrongUsage(f"--{next(iter(options))} describes a data file", "name one with --from")
    made = create(arguments.path, arguments.data, options)
    if made.faults:
        return conclude(
            [_with_options(fault, keys) for fault in made.faults], "Nothing was written"
        )
    if made.account:
        print(made.account)
    for file in made.written:
        print(f"Wrote {file}")
    if made.note:
        print(made.note)
    if made.is_site:
        print(f"Preview it with: chalkup serve {shlex.quote(arguments.path)}")
    return 0


def _with_options(fault: Diagnostic, keys: Iterable[str]) -> Diagnostic:
    """There is no lesson yet, so where a hint offers a key, offer its option."""

    def option(offer: re.Match[str]) -> str:
        value = offer[2].strip("'")
        return f"`--{offer[1]} {value if value == '…' else shlex.quote(value)}`"

    return replace(fault, hint=re.sub(rf"`({'|'.join(keys)}): ([^`]+)`", option, fault.hint))
