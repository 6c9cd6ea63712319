"""Finding what an author may have meant as `draft: true`, however and wherever it was typed."""

import re
import unicodedata
from collections.abc import Iterator

from chalkup.source.faults import nearest
from chalkup.source.patterns import regex
from chalkup.source.text import Source, Span

YES = ("true", "yes", "y", "on", "ja", "oui", "si", "sí", "wahr", "vrai", "verdadero")
NO = ("false", "no", "n", "off", "0")
IN_OTHER_TOOLS = {
    "published": NO,
    "publish": NO,
    "public": NO,
    "unpublished": YES,
    "private": YES,
    "status": ("draft",),
}

_QUOTE, _IS = "[\"'“”„‘’]?", "[:：﹕=＝;]"
_RULE = r"[ \ufeff\u200b]{0,3}(?:[-–—+;]{2,}+|[–—]+ *$|\{\s*+\")"
# What looks like front matter: under a rule, the lines down to a blank one that no key follows.
KEYS = regex(rf"^{_RULE}.*(?:\n(?!{_RULE}).+|\n\s*+(?=[a-z][\w-]*+ ?{_IS}).+)*+", re.MULTILINE)
ENTRY = regex(
    rf"(?<![^\s{{,]){_QUOTE}(?P<key>\w[^\s:：﹕=＝;\"']{{2,15}}+){_QUOTE}"
    rf"(?:[ \t]*+{_IS}++[^\S\n]*+|[ \t]++(?=true)){_QUOTE}(?P<value>\w++){_QUOTE}"
    r"(?=[ \t.;-]*+(?:[,}#]|$))",
    re.MULTILINE,
)
OWN_KEY = regex(
    rf"^{_QUOTE}drafts?{_QUOTE}[ \t]*+(?:$|{_IS}(?!\W*(?:{'|'.join(NO)})\b).*)",
    re.MULTILINE | re.IGNORECASE,
)
# Among sentences, only a line that says nothing else is a mark.
ALONE = regex(
    rf"^[ \t\ufeff\u200b]*+(?:<!--|:)?[ \t]*+{_QUOTE}"
    rf"(?:drafts?{_QUOTE} ?{_IS}[^\S\n]*+{_QUOTE}(?:true|yes)|published ?{_IS} ?false)"
    rf"{_QUOTE},?[ \t]*+(?:-->|#.*)?[ \t]*$",
    re.MULTILINE | re.IGNORECASE,
)
COMMENT = regex(r"^[ \t]*#.*", re.MULTILINE)
CODE = regex(
    r"(?P<keys>^---\n\w++ ?:.*+\n(?:(?:[\w-]++ ?:|[ \t#]).*+\n|\n)*+(?=---))"  # not code
    r"|^[ \t>*+\d.-]*+(?P<fence>`{3,}+(?!.*`)|~{3,}+)(?s:.*?)(?:^[ \t>]*+(?P=fence)[`~]*+ *$|\Z)"
    r"|(?<!`)(?P<ticks>`++)(?:.|\n(?!\n)){1,500}?(?<!`)(?P=ticks)(?!`)"
    r"|<(?P<tag>pre|code|script|style|textarea)\b(?s:.*?)(?:</(?P=tag)>|\Z)"
    r"|(?:(?<=\S\n)\s*\n|^#.*\n)(?:(?: {4}|\t).*+\n?)+",
    re.MULTILINE | re.IGNORECASE,
)


def draft_marks(source: Source, body_start: int = 0) -> list[Span]:
    """Every mark that is not shown as code. All before `body_start` is taken for front matter."""
    head, body = source.text[:body_start], source.text[body_start:]
    found = [*_among_keys(head, 0)]
    if any(_in_body(body, body_start)):
        found += _in_body(CODE.sub(lambda part: part["keys"] or _blanked(part), body), body_start)
    return [Span(source, start, end) for start, end in sorted(found)]


def _in_body(text: str, offset: int) -> Iterator[tuple[int, int]]:
    for keys in KEYS.finditer(text):
        yield from _among_keys(keys[0], offset + keys.start())
    for line in ALONE.finditer(text):
        yield offset + line.start(), offset + line.end()


def _among_keys(text: str, offset: int) -> Iterator[tuple[int, int]]:
    text = COMMENT.sub(_blanked, text)
    entries = (e for e in ENTRY.finditer(text) if _means_draft(_plain(e[1]), _plain(e[2])))
    for mark in (*entries, *OWN_KEY.finditer(text)):
        yield offset + mark.start(), offset + mark.end()


def _means_draft(key: str, value: str) -> bool:
    if key in IN_OTHER_TOOLS:
        return value in IN_OTHER_TOOLS[key]
    says_yes = value in YES or sorted(value) == sorted("true")
    return says_yes and bool(nearest(key, ["draft"], 0.75))


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKC", word).lower()


def _blanked(found: re.Match[str]) -> str:
    return re.sub(".", " ", found[0])
