"""Every function, metric and directive that a site has. Built-ins enter as plug-ins do."""

from collections.abc import Iterable
from functools import lru_cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from chalkup.data import metrics
from chalkup.data.metrics import Metric
from chalkup.directives import bibliography, definition, explore, figures, glossary
from chalkup.directives.exercises import exercise
from chalkup.directives.protocol import Directive
from chalkup.expressions import built_in, functions
from chalkup.expressions.function import Function

Record = Function | Metric | Directive


class Registry:
    def __init__(self) -> None:
        self.functions: dict[str, Function] = {}
        self.metrics: dict[str, Metric] = {}
        self.directives: dict[str, Directive] = {}
        self.words: dict[str, str] = {}

    def add(self, records: Iterable[Record]) -> None:
        """A later record replaces one of its name, so a new built-in never displaces a plug-in."""
        for record in records:
            if isinstance(record, Function):
                self.functions[record.name] = record
            elif isinstance(record, Metric):
                self.metrics[record.name] = record
            else:
                self.directives[record.name] = record
                self.words |= record.words


def records_in(module: object) -> list[Record]:
    return [found for found in vars(module).values() if isinstance(found, Record)]


def _modules(package: ModuleType) -> list[ModuleType]:
    return [import_module(f"{package.__name__}.{m.name}") for m in iter_modules(package.__path__)]


@lru_cache(maxsize=1)
def registry_for(plugins: tuple[tuple[str, str], ...] = ()) -> Registry:
    """`plugins` holds each one's name, and a digest that changes with its code."""
    registry = Registry()
    for module in (
        built_in,
        *_modules(functions),
        metrics,
        *_modules(figures),
        bibliography,
        definition,
        exercise,
        explore,
        glossary,
    ):
        registry.add(records_in(module))
    if plugins:
        from chalkup.directives.plugins import load_plugin

        for name, _ in plugins:
            registry.add(load_plugin(name).records)
    return registry
