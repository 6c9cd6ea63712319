"""The options at the top of a MyST directive or a Quarto code cell."""

from itertools import takewhile

from chalkup.markdown.attributes import unquoted
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt, Line

Options = dict[str, Excerpt]

KEY = regex(r"\s*([A-Za-z][\w.-]*):(?:\s+|$)(?:[|>][+-]?\s*$)?")
MYST_PREFIX = regex(r"\s*:(?=[A-Za-z][\w.-]*:(?:\s|$))")
CELL_PREFIX = regex(r"(?:#|//|%%|--) ?\|")


def of_directive(body: Excerpt) -> tuple[Options, Excerpt]:
    """They are `:key: value` lines, or YAML between `---` lines. Also gives what follows them."""
    lines = body.lines()
    if lines[0].text.strip() == "---":
        typed = list(takewhile(lambda line: line.text.strip() != "---", lines[1:]))
        if len(typed) + 1 < len(lines) and (not typed or KEY.match(typed[0].text)):
            return _read(body, typed), _from(body, lines[len(typed) + 2 :])
    return _prefixed(body, is_cell=False)


def of_cell(body: Excerpt) -> tuple[Options, Excerpt]:
    """They are comments, such as `#| echo: false`."""
    return _prefixed(body, is_cell=True)


def _prefixed(body: Excerpt, is_cell: bool) -> tuple[Options, Excerpt]:
    lines, typed = body.lines(), []
    lines = lines[next((at for at, line in enumerate(lines) if line.text.strip()), 0) :]
    for line in lines:
        text, origin = line.text, line.origin
        if not (prefix := (CELL_PREFIX if is_cell else MYST_PREFIX).match(text)):
            break
        typed.append(Line(text[prefix.end() :], origin + prefix.end()))
    return _read(body, typed), _from(body, lines[len(typed) :])


def _read(body: Excerpt, lines: list[Line]) -> Options:
    """Nested keys count as any others, and a value may go on over several lines."""
    values: dict[str, list[Line]] = {}
    value: list[Line] = []
    for line in lines:
        text, origin = line.text, line.origin
        if key := KEY.match(text):
            value = values.setdefault(key[1], [])
        start = key.end() if key else len(text) - len(text.lstrip())
        value.append(Line(text[start:], origin + start))
    return {name: unquoted(_from(body, value).strip()) for name, value in values.items()}


def _from(body: Excerpt, lines: list[Line]) -> Excerpt:
    return Excerpt.of_lines(body.source, lines, body.origin())
