"""The only importer of Jinja."""

import traceback
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec
from jinja2 import (
    FunctionLoader,
    StrictUndefined,
    TemplateNotFound,
    TemplateSyntaxError,
)
from jinja2.sandbox import ImmutableSandboxedEnvironment

from chalkup.language.words import Words
from chalkup.site.theme import Template
from chalkup.source.faults import Fault
from chalkup.source.text import Source

Stacks = dict[str, list[Template]]


class Templates(ImmutableSandboxedEnvironment):
    """`{% extends "page.html" %}` inside `page.html` means the version that it replaces."""

    def __init__(self, stacks: Stacks) -> None:
        super().__init__(
            loader=FunctionLoader(self._source),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            keep_trailing_newline=True,
        )
        self.stacks = stacks

    def getattr(self, obj: Any, attribute: str) -> Any:
        """The fields of chalkup's own records are plain data, and need none of the slow checks."""
        if attribute in getattr(type(obj), "__struct_fields__", ()):
            return getattr(obj, attribute)
        return super().getattr(obj, attribute)

    def is_safe_callable(self, obj: Any) -> bool:
        return type(obj) is Words or super().is_safe_callable(obj)

    def join_path(self, template: str, parent: str) -> str:
        return f"{parent}^" if template == parent.rstrip("^") else template

    def _version(self, name: str) -> Template | None:
        below = self.stacks.get(name.rstrip("^"), [])[name.count("^") :]
        return below[0] if below else None

    def _source(self, name: str) -> tuple[str, str, None] | None:
        version = self._version(name)
        return (version.text, f"<{name}>", None) if version else None

    def warm_up(self) -> None:
        """Compile the templates that every site needs."""
        for name in ("base.html", "page.html", "article.html", "404.html"):
            with suppress(Exception):  # rendering reports it, with its place
                self.get_template(name)

    def render(self, name: str, /, **variables: Any) -> str:
        try:
            return self.get_template(name).render(variables)
        except Exception as error:  # a template can fail in any way that Python can
            raise self._located(error, name) from None

    def _located(self, error: Exception, name: str) -> Fault:
        places = [
            (frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)
        ]
        if isinstance(error, TemplateSyntaxError):
            places.append((error.filename or "", error.lineno))
        found = ((self._version(file.strip("<>")), line) for file, line in [(name, 1), *places])
        version, line = [(version, line) for version, line in found if version][-1]
        problem = getattr(error, "message", None) or str(error)
        if isinstance(error, TemplateNotFound):
            problem = f"there is no template `{problem.rstrip('^')}` to use here"
        return Fault(
            f"this template fails: {problem}",
            "",
            Source(version.path, version.text).line(line or 1),
        )


def templates_for(stacks: Stacks) -> Templates:
    return _compiled(msgspec.msgpack.encode(stacks))


@lru_cache(maxsize=1)
def _compiled(stacks: bytes) -> Templates:
    return Templates(msgspec.msgpack.decode(stacks, type=Stacks))
