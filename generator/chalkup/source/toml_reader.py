"""TOML, with a place for each fault."""

import re
import tomllib
from typing import Any

from chalkup.source.faults import SINGLE_QUOTES, Fault
from chalkup.source.patterns import regex
from chalkup.source.text import Source, Span

TEX_IN_DOUBLE_QUOTES = regex(
    r"""^[^'"#\n]*(?:'[^'\n]*'[^'"#\n]*)*"(?:[^"\\\n]|\\[^btnfr])*(\\[btnfr][a-z]+)""", re.M
)


def read_toml(source: Source) -> dict[str, Any]:
    if escape := TEX_IN_DOUBLE_QUOTES.search(source.text):
        message = f"inside double quotes, TOML turns `{escape[1]}` into something else"
        raise Fault(message, SINGLE_QUOTES, Span(source, *escape.span(1)))
    try:
        return tomllib.loads(source.text)
    except tomllib.TOMLDecodeError as error:
        problem, _, where = str(error).rpartition(" (at ")
        numbers = [int(number) for number in re.findall(r"\d+", where)]
        at = len(source.text.rstrip())
        if numbers:
            at = source.line(numbers[0]).start + numbers[1] - 1
        hint = SINGLE_QUOTES if "\\" in problem else 'a setting looks like: title = "My course"'
        raise Fault(f"this is not valid TOML: {problem}", hint, Span(source, at, at + 1)) from None
    except (RecursionError, ValueError):
        raise Fault(
            "a value here is too long or too deeply nested", "", Span(source, 0, 0)
        ) from None


def span_of(source: Source, word: str) -> Span:
    """Where a key is set or, failing that, where the word first stands."""
    key = re.search(
        rf"""^[ \t\[]*['"]?({re.escape(word)})['"]?\s*[=\].]""", source.text, re.MULTILINE
    )
    start = key.start(1) if key else max(source.text.find(word), 0)
    return Span(source, start, start + len(word))
