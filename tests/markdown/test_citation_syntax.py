"""What counts as a citation. Looking its sources up is tested with the bibliography."""

import pytest

from chalkup.document.nodes import Cite
from chalkup.document.walk import find
from chalkup.markdown.reader import Reader
from chalkup.source.faults import Report
from chalkup.source.text import Source
from support import WORDS, fault, lesson


def cites(text):
    report = Report()
    nodes = Reader({}, WORDS, report, has_bibliography=True).blocks(Source("a", text).excerpt())
    assert not report.found
    return find(nodes, Cite)


def spelled(cite):
    sources = (f"{s.before}|{'-' * s.hides_author}{s.key}|{s.after}" for s in cite.sources)
    return "; ".join(sources) if cite.is_narrative else f"[{'; '.join(sources)}]"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Old [@doe99].", ["[|doe99|]"]),
        ("So![@doe99]", ["[|doe99|]"]),
        (
            "[see @a, pp. 3-5 and *passim*;\nalso @b chap. 1]",
            ["[see|a|, pp. 3-5 and passim; also|b| chap. 1]"],
        ),
        ("[@a;@b]", ["[|a|; |b|]"]),
        ("[@a, p. 1; p. 2]", ["[|a|, p. 1; p. 2]"]),
        ("Doe [-@doe], [see -@doe]", ["[|-doe|]", "[see|-doe|]"]),
        ("[@doe{ii, A}]", ["[|doe|, ii, A]"]),
        ("@doe_1.b. And @a--b, (@c) _@d_ **@e**'s", ["|doe_1.b|", "|a|", "|c|", "|d|", "|e|"]),
        ("@doe [p. 3] and @roe [a link](//e)", ["|doe|, p. 3", "|roe|"]),
        ("@{odd key.} [@{https://e/?a=1}, p. 3]", ["|odd key.|", "[|https://e/?a=1|, p. 3]"]),
        ("@müller2001 见@doe99所说 [@王2020]", ["|müller2001|", "|doe99|", "[|王2020|]"]),
        ("[@doe, for $n > 1$]", ["|doe|"]),
        ("|a|b|\n|-|-|\n|[@a]|@b|", ["[|a|]", "|b|"]),
        ("{cite}`a, b` {cite:p}`{see}a{p. 3}`", ["[|a|; |b|]", "[see|a|, p. 3]"]),
        ("{cite:t}`a,b` {cite:yearpar}`a`", ["|a|", "|b|", "[|-a|]"]),
    ],
)
def test_citations(text, expected):
    assert list(map(spelled, cites(text))) == expected


@pytest.mark.parametrize(
    "text",
    [
        "help@example.org, [write to a@b.org], root@localhost",
        r"`@doe` \@doe [\@doe] $a @b$ 3 @ 5 or @5",
        "[@ann](//e/ann), [by @bob][b], <a href='//e'>@cy</a>\n\n[b]: //e",
        "https://e.org/@ann and e.org/@ann",
        "    @decorator",
    ],
)
def test_other_at_signs(text):
    assert not cites(text)


def test_each_source_knows_its_place():
    text = "> One\n> [see @a; @bc, p. 3]"
    assert [text[s.span.start : s.span.end] for s in cites(text)[0].sources] == ["@a", "@bc"]


def test_without_a_bibliography_there_is_one_warning():
    assert "1:5: warning" in (told := fault("Old [@doe], [see @roe99] and {cite}`poe`."))
    assert 'bibliography = "refs.bib"' in told
    assert lesson("Ask @ann [or @bob].").text == "Ask @ann [or @bob]."
