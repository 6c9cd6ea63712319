"""KaTeX's stylesheet, with only the fonts that some HTML uses, embedded."""

import os
import re
from itertools import chain
from operator import itemgetter

from chalkup.source.files import data_address
from chalkup.source.package import KATEX
from chalkup.source.patterns import regex

FACE = regex(r"@font-face\{[^}]*url\((?P<file>fonts/KaTeX_(?P<font>[\w-]+)[^)]*)\)[^}]*\}")
# For each font, the lists of classes that select it.
USED_BY = {
    "Main-Regular": "katex",
    "Main-Bold": "mathbf|textbf",
    "Main-Italic": "mathit|textit",
    "Main-BoldItalic": "textbf.*textit|textit.*textbf",
    "Math-Italic": "mathnormal",
    "Math-BoldItalic": "boldsymbol",
    "AMS-Regular": "amsrm|mathbb|textbb",
    "Caligraphic-Regular": "mathcal",
    "Fraktur-Regular": "mathfrak|textfrak",
    "Fraktur-Bold": "mathboldfrak|textboldfrak",
    "SansSerif-Regular": "mathsf|textsf",
    "SansSerif-Bold": "mathboldsf|textboldsf|textsf.*textbf",
    "SansSerif-Italic": "mathitsf|mathsfit|textitsf|textsf.*textit",
    "Script-Regular": "mathscr|textscr",
    "Typewriter-Regular": "mathtt|texttt",
    "Size1-Regular": "delimsizing size1|delim-size1|small-op",
    "Size2-Regular": "delimsizing size2|large-op",
    "Size3-Regular": "delimsizing size3",
    "Size4-Regular": "delimsizing size4|delim-size4",
}


def katex_style_for(html: str, states: str) -> str:
    """`states` is the JSON of explored steps, where a list of classes is a string of its own."""
    found = chain(
        re.finditer(r'class="([^"]*)"', html), re.finditer(r'"([a-z][\w -]*)\\?"', states)
    )
    classes = "\n".join(set(map(itemgetter(1), found)))  # a book has millions, but few that differ
    if not re.search(r"\bkatex\b", classes):
        return ""

    def embedded(face: re.Match[str]) -> str:
        if face["font"] not in USED_BY or not re.search(USED_BY[face["font"]], classes):
            return ""
        name = face["file"]
        return face[0].replace(name, data_address(os.path.join(KATEX, name), "font/woff2"))

    with open(os.path.join(KATEX, "katex.css"), encoding="utf-8") as file:
        return FACE.sub(embedded, file.read())
