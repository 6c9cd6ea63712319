"""Stylesheets as they are published, which browsers from 2021 on can read."""

import re

from rcssmin import cssmin

from chalkup.source.patterns import regex

TOKEN = regex(
    r"""/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(?<![\w-])light-dark\(|[(),]""",
    re.DOTALL | re.IGNORECASE,
)
EMPTY_VARIABLE = regex(r"(--[\w-]+:)(?=[;}])")


def without_light_dark(css: str) -> str:
    """`light-dark(a, b)` in terms of the two switches in `0-scheme.css`."""
    is_pair: list[bool] = []  # for each open bracket

    def rewrite(token: re.Match[str]) -> str:
        text = token[0].lower()
        if text in ("(", "light-dark("):
            is_pair.append(text != "(")
            return "var(--if-light," if is_pair[-1] else text
        if text == ")" and is_pair:
            is_pair.pop()
        return ") var(--if-dark," if text == "," and is_pair and is_pair[-1] else token[0]

    return TOKEN.sub(rewrite, css)


def minified(css: str) -> str:
    """Older browsers drop an empty variable unless it holds a space, so that one is put back."""
    return EMPTY_VARIABLE.sub(r"\1 ", cssmin(without_light_dark(css)))
