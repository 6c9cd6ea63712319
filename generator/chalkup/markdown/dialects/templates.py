"""Jekyll's Liquid and Quarto's shortcodes. chalkup runs neither, and says so."""

import re
from functools import lru_cache

from chalkup.document.nodes import Broken
from chalkup.markdown.reading import Reading
from chalkup.markdown.tree import Found
from chalkup.source.faults import Fault
from chalkup.source.patterns import regex
from chalkup.source.text import Excerpt, Source, Span

_NAMES = "site|page|layout|include|post|paginator|forloop"
# Most braces open a value, and are spared the other patterns.
LIKELY = regex(rf"\{{(?:[%:]|\{{{{1,2}}(?:[<%]|-?\s*(?:{_NAMES})\b|[^{{}}|]*\|))")
TAG = regex(r"\{%-?\s*+(?P<name>[a-z_]++|#)(?:[^%{]|%(?!\})|\{(?!%)){0,2000}+%\}")
SHORTCODE = regex(r"\{\{\{?[<%]\s*+/?(?P<name>[\w-]++)(?:[^{}]|\{[^{}]*+\}){0,2000}[>%]\}\}\}?")
VARIABLE = regex(
    rf"\{{\{{-?\s*+(?:(?P<name>{_NAMES})[.\[]"
    r"|[^{}|]{1,300}+\|\s*+(?:relative_url|absolute_url|prepend|append|markdownify)\b)"
    r"[^{}]{0,300}+\}\}"
)
COMMENT = regex(r"\{%-?\s*comment\s*-?%\}|\{::comment\}")
END_OF_COMMENT = regex(r"\{%-?\s*endcomment\s*-?%\}|\{:/(?:comment)?\}")
END_OF_RAW = regex(r"\{%-?\s*endraw\s*-?%\}")

INCLUDE = "paste the file's text here; `use:` in front matter shares names and data"
LINK = "link to the source file, as in `[words](../costs.md)`"
VALUE = "name the value under `let`, and write `{{ name }}`"
CONDITION = "all that it encloses is published: delete what readers should not see"
INSTEAD = {
    **dict.fromkeys(("include", "include_relative", "embed"), INCLUDE),
    **dict.fromkeys(("link", "post_url", "ref", "relref"), LINK),
    **dict.fromkeys(("assign", "capture", "var", "meta", "env"), VALUE),
    **dict.fromkeys(("if", "unless", "case"), CONDITION),
    "for": "write the items out, or draw them with a `table` directive",
    "raw": "remove it; outside code, write `\\{{` for two braces",
    "highlight": "put the code between lines of three backticks",
    "video": "write a `<video>` or an `<iframe>`",
    "kbd": "write `<kbd>…</kbd>`",
    "pagebreak": "remove it",
    "cite": "write `[@key]`",
}
OTHERWISE = "write what it stood for or, to show it, put it between backticks"
BRANCHES = {"else", "elsif", "when"}  # of a tag that has had its warning


def template(text: Excerpt, at: int, reading: Reading) -> Found | None:
    """A tag, a variable or a shortcode stays as typed, so that its place is easy to see."""
    typed = text.text
    if (
        reading.raw
        and typed.startswith("{{", at)
        and any(text.origin(at) in part for part in reading.raw)
    ):
        return Found(["{{"], at + 2)
    if not LIKELY.match(typed, at):
        return None
    if opening := COMMENT.match(typed, at):
        return _comment(text, opening, reading)
    if tag := TAG.match(typed, at):
        return _tag(tag, text, reading)
    if code := SHORTCODE.match(typed, at):
        message = f"chalkup does not run the shortcode `{code['name']}`"
        reading.warn_once(message, INSTEAD.get(code["name"], OTHERWISE), text.span(*code.span()))
        return Found([code[0]], code.end())
    if (variable := VARIABLE.match(typed, at)) and not _may_define(text.source, variable["name"]):
        is_address = "url" in variable[0] or typed.startswith("/", variable.end())
        hint = "leave it out: an address that starts with `/` is from the top of the site"
        message = f"chalkup does not fill in Jekyll's {'addresses' if is_address else 'variables'}"
        reading.warn_once(message, hint if is_address else VALUE, text.span(*variable.span()))
        return Found([variable[0]], variable.end())
    return None


def check_all(text: Excerpt, reading: Reading) -> None:
    """For text that is published as it is, such as an HTML tag."""
    for brace in re.finditer(r"\{[{%]", text.text):
        template(text, brace.start(), reading)


def is_templated(address: str) -> bool:
    return "{" in address and any(kind.search(address) for kind in (TAG, VARIABLE, SHORTCODE))


def warn_of_tag(name: str, span: Span, reading: Reading) -> None:
    message = f"chalkup does not run Liquid's `{{% {name} %}}`"
    reading.warn_once(message, INSTEAD.get(name, OTHERWISE), span)


def warn_of_comment(span: Span, reading: Reading) -> None:
    reading.warn_once("this comment of Jekyll's is left out", "write `<!-- … -->`", span)


def _tag(tag: re.Match[str], text: Excerpt, reading: Reading) -> Found:
    name, span = tag["name"].removeprefix("end"), text.span(*tag.span())
    if name == "#":
        warn_of_comment(span, reading)
    elif any(span.start in part for part in reading.raw):
        return Found([tag[0]], tag.end())
    elif tag["name"] == "raw":
        end = END_OF_RAW.search(span.source.text, span.end)
        reading.raw.append(range(span.end, end.start() if end else len(span.source.text)))
        warn_of_tag(name, span, reading)
    elif name not in BRANCHES:
        warn_of_tag(name, span, reading)
    return Found([] if name in ("#", "raw") else [tag[0]], tag.end())


def _comment(text: Excerpt, opening: re.Match[str], reading: Reading) -> Found:
    span = text.span(*opening.span())
    if not (closing := END_OF_COMMENT.search(text.text, opening.end())):
        fault = Fault("this comment does not end in its paragraph", "start it on a line of its own")
        return Found([Broken([], span, fault)], len(text.text))
    warn_of_comment(span, reading)
    return Found([], closing.end())


@lru_cache(maxsize=8)
def _may_define(source: Source, name: str | None) -> bool:
    """Whether the page may have data of its own by a name such as `site`."""
    own = rf"""(?:```|~~~) ?[\w-]+ +{name}\b|(?:^ +|[{{,] *)['"]?{name}['"]? *:|^(?i:use) *:"""
    return bool(name and re.search(own, source.text, re.MULTILINE))
