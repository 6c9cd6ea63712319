"""Where a block ends that has a line of its own at each end, and is no code fence."""

from collections.abc import Callable

from chalkup.markdown.dialects.templates import COMMENT, END_OF_COMMENT
from chalkup.source.patterns import regex

_OPENING = r":{3,}+(?=[ \t]*+[{\w.])"
COLONS = regex(_OPENING)
# A block may open on the first line of a list's item, or inside a quote.
INNER_MARK = regex(
    rf"(?:[\s>]|[-+*] |\d+[.)] )*+(?:(?P<colons>{_OPENING})|(?P<ticks>`{{3,}}+(?=[^`]*$)|~{{3,}}+))"
)
HIGHLIGHT = regex(r"\{%-?\s*highlight\s+(?P<language>[\w+#-]+)[^%]*%\}\s*$")
END_OF_HIGHLIGHT = regex(r"\{%-?\s*endhighlight\s*-?%\}")

Closer = Callable[[str], bool]  # is given each line in turn, and tells whether it is the last


def closer_for(line: str) -> Closer | None:
    """If the line opens such a block."""
    if COLONS.match(line):
        return _Colons().closes
    if COMMENT.match(line) and not END_OF_COMMENT.search(line):
        return lambda line: bool(END_OF_COMMENT.search(line))
    if HIGHLIGHT.match(line):
        return lambda line: bool(END_OF_HIGHLIGHT.search(line))
    return None


class _Colons:
    """Three colons or more close the innermost block, unless they are in code."""

    def __init__(self) -> None:
        self._depth = 1
        self._fence = ""

    def closes(self, line: str) -> bool:
        bare = line.lstrip(" \t>").rstrip()
        if self._fence:
            if bare.startswith(self._fence) and not bare.strip(self._fence[0]):
                self._fence = ""
        elif bare.startswith(":::") and not bare.strip(":"):
            self._depth -= 1
        elif mark := INNER_MARK.match(line):
            self._depth += bool(mark["colons"])
            self._fence = mark["ticks"] or ""
        return self._depth == 0
