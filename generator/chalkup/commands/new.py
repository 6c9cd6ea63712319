import shlex
from argparse import Namespace

from chalkup.commands.reporting import conclude
from chalkup.site.content import is_page
from chalkup.starter.scaffold import create


def run(arguments: Namespace) -> int:
    written, faults = create(arguments.path, arguments.data, arguments.positive)
    if faults:
        return conclude(faults, "Nothing was written")
    for file in written:
        print(f"Wrote {file}")
    if not is_page(arguments.path):
        print(f"Preview it with: chalkup serve {shlex.quote(arguments.path)}")
    return 0
