"""The `chalkup` command: its arguments and its exit status."""

import gc
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from importlib import import_module

from chalkup import __version__
from chalkup.source import limits

OPTIONS = {
    "--drafts": "include pages marked `draft: true`",
    "--keep-going": "write the site despite errors, showing each in place",
    "--strict": "treat warnings as errors",
    "--handout": "leave out the answers, hints and solutions of exercises",
}

DATA_OPTIONS = {  # `new` writes each into the lesson, as the key of the same name
    "score-column": ("HEADING", "which of the file's columns holds the scores"),
    "label-column": ("HEADING", "which holds the true labels"),
    "positive": ("LABEL", "which of the labels is positive"),
    "group-column": ("HEADING", "which splits the cases into groups"),
    "actual-column": ("HEADING", "which holds the actual classes"),
    "predicted-column": ("HEADING", "which holds the predicted classes"),
    "matrix-rows": ("actual|predicted", "what the rows of a confusion matrix are"),
    "sheet": ("NAME", "which sheet of a workbook"),
    "decimal": ("MARK", "`.` or `,`, for a file that doesn't settle it"),
    "encoding": ("NAME", "for a file that is not Unicode"),
    "extra-rows": ("keep|skip", "for rows that may be totals or notes"),
    "hidden-rows": ("keep|skip", "for a workbook's hidden rows"),
}


def make_parser() -> ArgumentParser:
    parser = ArgumentParser("chalkup", description="Build lessons whose numbers cannot be wrong.")
    parser.add_argument("--version", action="version", version=f"chalkup {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, job: str) -> ArgumentParser:
        return commands.add_parser(name, help=job, description=f"{job[0].upper()}{job[1:]}.")

    def on_a_site(sub: ArgumentParser, *switches: str) -> ArgumentParser:
        sub.add_argument(
            "site", nargs="?", metavar="SITE", help="the folder that holds content/ (default: .)"
        )
        sub.add_argument("--theme", metavar="NAME", help="`slides`, or a folder under themes/")
        for switch in switches:
            sub.add_argument(switch, action="store_true", help=OPTIONS[switch])
        sub.add_argument(
            "-j",
            "--jobs",
            type=_between(1, 60),
            metavar="N",
            help="processes (default: one a core)",
        )
        return sub

    build = on_a_site(command("build", "write the site"), "--drafts", "--keep-going", "--strict")
    build.add_argument("-o", "--output", metavar="DIR", help="where to (default: SITE/build)")
    on_a_site(command("check", "report every fault and warning, and write no site"), "--drafts")
    serve = on_a_site(command("serve", "preview the site, reloading as you save"), "--drafts")
    serve.add_argument(
        "--port", type=_between(0, 65535), default=8000, metavar="N", help="(default: 8000)"
    )
    serve.add_argument(
        "--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)"
    )
    new = command("new", "start a site, or a lesson if PATH ends in .md")
    new.add_argument("path", metavar="PATH")
    new.add_argument(
        "--from",
        dest="data",
        metavar="FILE",
        help="write a lesson over these scores, counts or classes",
    )
    new.set_defaults(data_keys=tuple(DATA_OPTIONS))
    for key, (value, meaning) in DATA_OPTIONS.items():
        new.add_argument(f"--{key}", dest=key, metavar=value, help=meaning)
    export = command("export", "make a copy to hand out, or a quiz")
    export.add_argument("format", choices=("html", "zip", "pdf", "svg", "moodle", "qti", "scorm"))
    on_a_site(export, "--drafts", "--handout")
    export.add_argument(
        "-o", "--output", required=True, metavar="PATH", help="the file, or for svg the folder"
    )
    export.add_argument("--page", metavar="FILE", help="only this lesson, or this folder of them")
    export.add_argument("--key", action="store_true", help="for a PDF: the answers to --handout")
    export.add_argument(
        "--variants",
        type=_between(1, limits.VARIANTS),
        metavar="N",
        help="how many of each varied exercise (default: as on its page, or 1 for a PDF)",
    )
    export.add_argument(
        "--seed", default="", metavar="S", help="any word or number, to draw other variants"
    )
    export.add_argument(
        "--paper",
        type=str.lower,
        choices=("a4", "letter"),
        help="for a PDF (default: a4, or letter for a `language` such as en-US)",
    )
    words = on_a_site(command("words", "list every phrase that pages print, as TOML"))
    words.add_argument(
        "--language", metavar="CODE", default="", help="for pages in it (default: the site's)"
    )

    publish = on_a_site(command("publish", "build, then push to the gh-pages branch"))
    publish.add_argument("--remote", default="origin", metavar="NAME", help="(default: origin)")
    return parser


def _between(low: int, high: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            raise ArgumentTypeError(f"must be a whole number from {low} to {high}")
        return int(text)

    return whole_number


def _parse() -> Namespace:
    parser = make_parser()
    arguments, rest = parser.parse_known_args()
    # Before Python 3.12, argparse loses an optional positional that follows an option.
    if len(rest) == 1 and not rest[0].startswith("-") and getattr(arguments, "site", "") is None:
        arguments.site = rest.pop()
    if rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return arguments


def main() -> int:
    if sys.getfilesystemencoding() != "utf-8":  # file names must not depend on the locale
        os.execv(
            sys.executable, [sys.executable, "-X", "utf8", "-P", "-m", "chalkup", *sys.argv[1:]]
        )
    os.environ["PYTHONSAFEPATH"] = "1"  # or a worker would import modules from the site's folder
    arguments = _parse()
    gc.set_threshold(200_000, 50, 100)
    try:
        from chalkup.commands.reporting import guarded

        return guarded(import_module(f"chalkup.commands.{arguments.command}").run, arguments)
    except KeyboardInterrupt:
        print("\nchalkup: interrupted", file=sys.stderr)
        return 130
    finally:
        gc.freeze()  # or Python would look through every object for garbage as it exits
