"""Raw HTML: where it starts and ends, and the addresses inside its tags."""

import re
from html import escape, unescape

from chalkup.markdown.slots import Slots
from chalkup.source.text import Excerpt

_ATTRIBUTE = r"""\s++([A-Za-z_:@][\w:.-]*+)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s"'=<>`]++))?+"""
ATTRIBUTE = re.compile(_ATTRIBUTE)
TAG = re.compile(rf"<(?P<closing>/?)(?P<name>[A-Za-z][A-Za-z0-9-]*+)(?:{_ATTRIBUTE})*+\s*+/?>")

VERBATIM = {"pre", "script", "style", "textarea"}  # blocks that a blank line does not end
NO_FORMULAS = VERBATIM | {"code", "kbd", "samp", "math"}
BLOCK_TAGS = set(
    """
    address article aside blockquote caption center col colgroup dd details dialog div dl dt
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr iframe legend li main menu
    nav ol p search section summary table tbody td tfoot th thead tr ul
    """.split()
)
ADDRESSES = {"href", "src", "poster", "data", "xlink:href"}
BLOCK_START = re.compile(r"<!--|</?([A-Za-z][A-Za-z0-9-]*)(?=[\s>]|/>|$)")


def block_name(line: str, in_paragraph: bool) -> str | None:
    """The tag that opens an HTML block on this line: `!--` for a comment."""
    if not (start := BLOCK_START.match(line)):
        return None
    name = (start[1] or "!--").lower()
    if name == "!--" or name in BLOCK_TAGS or name in VERBATIM:
        return name
    return name if not in_paragraph and TAG.fullmatch(line.rstrip()) else None


def balance(text: str, names: str) -> int:
    """How many more of these tags the text opens than it closes."""
    marks = re.findall(rf"<(/?)(?:{names})(?=[\s>]|$)", text, re.IGNORECASE)
    return len(marks) - 2 * marks.count("/")


def ends_block(name: str, still_open: int, line: str) -> bool:
    """Markdown goes on right after the block's first tag closes, or after `<div markdown>`."""
    if name == "!--":
        return "-->" in line
    if name in VERBATIM:
        return still_open <= 0
    holds_markdown = re.search(r"\smarkdown(=\S+)?\s*>\s*$", line[-40:])
    closed = still_open <= 0 or name in ("hr", "br", "img")
    return bool(holds_markdown) or (closed and line.rstrip().endswith(">"))


def with_link_slots(tag: Excerpt, slots: Slots) -> str:
    """The tag with each address lifted out, to be checked and rewritten with the site's links."""

    def lift(attribute: re.Match[str]) -> str:
        name, value = attribute[1].lower(), unescape((attribute[2] or "").strip("\"'"))
        if not value or (name not in ADDRESSES and name != "srcset"):
            return attribute[0]
        span = tag.span(*attribute.span(2))
        if name != "srcset":
            return f' {name}="{slots.add_link(value, span)}"'
        if value.startswith("data:"):
            return attribute[0]
        candidates = (candidate.strip().partition(" ") for candidate in value.split(","))
        lifted = (
            f"{slots.add_link(address, span)} {escape(size)}" for address, _, size in candidates
        )
        return f' srcset="{", ".join(lifted)}"'

    return ATTRIBUTE.sub(lift, tag.text)
