"""Loading an installed package's `chalkup.plugins` entry point."""

import os
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib import invalidate_caches
from importlib.metadata import entry_points
from numbers import Real
from typing import Any, NamedTuple

from msgspec.structs import replace

from chalkup.data.metrics import Metric
from chalkup.directives.framing.figure import Picture
from chalkup.directives.protocol import Directive
from chalkup.directives.registry import Record, records_in
from chalkup.document.nodes import Drawing, Element
from chalkup.source.faults import Fault, quote, suggest
from chalkup.source.files import digest, file_digest
from chalkup.source.package import PACKAGE, files_under

GROUP = "chalkup.plugins"


class Plugin(NamedTuple):
    records: list[Record]
    modules: list[str]  # its own
    files: set[str]
    digest: str


_loaded: dict[str, Plugin] = {}


def plugin_digests(names: Iterable[str]) -> dict[str, str]:
    """Each plug-in's part of the cache's key. Two may not add the same thing."""
    plugins = {name: load_plugin(name) for name in names}
    owners: dict[tuple[type, str], str] = {}
    for name, plugin in plugins.items():
        for record in plugin.records:
            if (first := owners.setdefault((type(record), record.name), name)) != name:
                both = f"the plug-ins {quote(first)} and {quote(name)}"
                raise Fault(f"{both} both add {quote(record.name)}", "keep one")
    return {name: plugin.digest for name, plugin in plugins.items()}


def load_plugin(name: str) -> Plugin:
    """It is imported afresh if its code has changed, as it may while the preview runs."""
    if known := _loaded.get(name):
        if known.digest == _digest(known.files):
            return known
        for module in known.modules:
            sys.modules.pop(module, None)
    _loaded[name] = _import(name)
    return _loaded[name]


def _import(name: str) -> Plugin:
    invalidate_caches()
    installed = entry_points(group=GROUP)
    if name not in installed.names:
        hint = suggest(name, installed.names, "install its package beside chalkup")
        raise Fault(f"no installed package has the plug-in {quote(name)}", hint)
    entry, before = installed[name], set(sys.modules)
    sys.dont_write_bytecode = True  # bytecode misses an edit made within the second
    with _blamed_on(name, "as it was loaded"):
        found = entry.load()
        records = [found] if isinstance(found, Record) else records_in(found)
    if not records:
        raise Fault(f"the plug-in {quote(name)} adds nothing", "use chalkup.plugin's decorators")
    package = entry.module.partition(".")[0]
    listed = entry.dist.files if entry.dist else None
    shipped = {str(file.locate()) for file in listed or () if file.suffix != ".pyc"}
    installed_places = (sys.prefix, sys.base_prefix, PACKAGE + os.sep)  # known by their versions
    modules = {
        module: file
        for module, loaded in list(sys.modules.items())
        if (file := getattr(loaded, "__file__", None))
        and (
            module.partition(".")[0] == package
            or file in shipped
            or (module not in before and not file.startswith(installed_places))
        )
    }
    files = shipped | set(modules.values())
    guarded = [_guarded(name, record) for record in records]
    return Plugin(guarded, list(modules), files, _digest(files))


def _digest(files: set[str]) -> str:
    """Of the files, and of all that lies in the packages among them."""
    packages = (os.path.dirname(f) for f in files if os.path.basename(f) == "__init__.py")
    files = files.union(*(files_under(package).values() for package in packages))
    return digest("".join(file_digest(f) for f in sorted(files) if os.path.isfile(f)).encode())


def _guarded(name: str, record: Record) -> Record:
    def guard(code: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: object, **keys: object) -> Any:
            with _blamed_on(name, f"in {quote(record.name)}"):
                result = code(*arguments, **keys)
                if isinstance(record, Directive):
                    _check_shape(result)
                return result

        return run

    if isinstance(record, Metric):
        return replace(record, measure=guard(record.measure))
    return replace(record, code=guard(record.code))


def _check_shape(result: object) -> None:
    """What a directive returns goes into the cache, far from any place to blame."""
    match result:
        case Picture(Drawing(str(), Real(), Real()), str(), [*lines]):
            inside = lines
        case Element([*children], str(), dict(attributes)):
            inside = [*children, *attributes, *attributes.values()]
        case list() | str():
            inside = result if isinstance(result, list) else []
        case Picture():
            raise TypeError("a Picture takes a Drawing, a description and a list of remarks")
        case _:
            raise TypeError(f"text is needed where it gives {result!r:.60}")
    for part in inside:
        _check_shape(part)


@contextmanager
def _blamed_on(name: str, when: str) -> Iterator[None]:
    try:
        yield
    except Fault:
        raise
    except (Exception, SystemExit) as error:  # a plug-in can fail in any way that Python can
        problem = traceback.format_exception_only(error)[-1].strip()[:300]
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if _is_a_plugins(frame.filename)]
        hint = f"see line {own[-1].lineno} of {os.path.basename(own[-1].filename)}" if own else ""
        raise Fault(f"the plug-in {quote(name)} failed {when}: {problem}", hint) from None


def _is_a_plugins(file: str) -> bool:
    is_pythons = file.startswith(os.path.dirname(os.__file__)) and "-packages" not in file
    return not (is_pythons or file.startswith((PACKAGE + os.sep, "<")))
