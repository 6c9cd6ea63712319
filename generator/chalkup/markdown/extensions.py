"""Which Python-Markdown extensions a site may add. Its settings can make nothing else run."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import Any

from chalkup.source.faults import Fault, quote

Extensions = dict[str, dict[str, Any]]  # the options of each

# Their syntax is always on, and their own processors would never see it.
BUILT_IN = set(
    """
    admonition codehilite fenced_code footnotes md_in_html meta sane_lists tables toc
    pymdownx.arithmatex pymdownx.details pymdownx.highlight pymdownx.magiclink
    pymdownx.superfences pymdownx.tabbed pymdownx.tasklist
    """.split()
)
# These would read files from anywhere on the disk, unseen by the cache.
READS_FILES = {"pymdownx.b64", "pymdownx.pathconverter", "pymdownx.snippets"}
BUNDLES = dict.fromkeys(("extra", "pymdownx.extra"), ("abbr", "attr_list", "def_list"))
DEPENDENCIES = ("markdown.extensions.", "pymdownx.")


def load(name: str, options: dict[str, Any], base: type) -> list[object]:
    """The extensions that a name stands for. Their class is `base`."""
    short = _short(name)
    if short in READS_FILES:
        raise Fault(f"{quote(name)} could publish files from outside the site", "remove it")
    if short in BUNDLES:
        return [_maker(part, base)() for part in BUNDLES[short]]
    return [] if short in BUILT_IN else [_maker(name, base)(**options)]


def short_names(extensions: Extensions) -> set[str]:
    return {part for short in map(_short, extensions) for part in BUNDLES.get(short, (short,))}


def _short(name: str) -> str:
    return name.partition(":")[0].removeprefix("markdown.extensions.")


def _maker(name: str, base: type) -> Callable[..., object]:
    from importlib.metadata import entry_points

    listed = entry_points(group="markdown.extensions", name=name)
    module, _, attribute = next((entry.value for entry in listed), name).partition(":")
    if not (listed or module.startswith(DEPENDENCIES) or _extends_markdown(module)):
        raise ImportError("no installed Markdown extension has this name")
    make: Callable[..., object] = getattr(import_module(module), attribute or "makeExtension")
    is_extension = isinstance(make, type) and issubclass(make, base)
    if (attribute and not (listed or is_extension)) or make.__module__ in READS_FILES:
        raise TypeError("it is not a Markdown extension that a site may use")
    return make


def _extends_markdown(module: str) -> bool:
    """Whether a module comes with an installed package that builds on Python-Markdown."""
    from importlib.metadata import packages_distributions, requires

    packages = packages_distributions().get(module.partition(".")[0], [])
    needs = (need for name in packages if name != "chalkup" for need in requires(name) or ())
    return any(re.match(r"(?i)markdown(?![\w.-])(?!.*\bextra\b)", need) for need in needs)
