"""A page's old addresses."""

import posixpath
import re
from urllib import parse

from chalkup.source.faults import Fault, quote
from chalkup.source.files import PAGE_ENDINGS, nfc
from chalkup.source.patterns import regex

NOT_AN_ALIAS = regex(r'^$|^\.|/[./]|[^/]{201}|[\x00-\x1f\\:*?"<>|#]')


def alias_output(typed: str) -> str:
    """The file that stands at an old address, which is given from the top of the site."""
    path = nfc(parse.unquote(typed)).strip().lstrip("/")
    path += "index.html" * path.endswith("/")
    if NOT_AN_ALIAS.search(path):
        raise Fault(
            f"{quote(typed)} cannot be an old address",
            "give a path from the top, such as old/costs.md",
        )
    path = re.sub(r"(?i)\.(md|markdown)$", "", re.sub(r"(?i)(^|/)readme\.md$", r"\1index", path))
    return path if path.endswith((".html", ".htm")) else f"{path}.html"


def former_sources(alias: str) -> list[str]:
    """The files in which a page at an old address may have been written."""
    try:
        stem = alias_output(alias).rpartition(".")[0]
    except Fault:  # which the site reports
        return []
    typed = nfc(parse.unquote(alias)).strip().lstrip("/")
    if typed.lower().endswith(PAGE_ENDINGS):
        return [f"content/{typed}"]
    folder, name = posixpath.split(stem)
    others = [posixpath.join(folder, "README")] if name == "index" else []
    others += [f"{stem}/index"] if typed == stem else []
    return [f"content/{path}.md" for path in (stem, *others)]
