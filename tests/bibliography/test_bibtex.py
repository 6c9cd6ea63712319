"""BibTeX as people and their tools write it. The works are invented, but for Fawcett's."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chalkup.bibliography.library import library_in
from chalkup.bibliography.style import Style
from chalkup.source.faults import Fault
from support import WORDS

FAWCETT = (
    "Fawcett, T. (2006). An introduction to ROC analysis. "
    "<i>Pattern Recognition Letters</i>, 27(8), 861–874."
)
SCHOLAR = """@article{k,
  title={An introduction to ROC analysis},
  author={Fawcett, Tom},
  journal={Pattern Recognition Letters},
  volume={27},
  number={8},
  pages={861--874},
  year={2006},
  publisher={Elsevier}
}
"""
ZOTERO = r"""
@article{k,
	series = {{ROC} {Analysis} in {Pattern} {Recognition}},
	title = {An introduction to {ROC} analysis},
	volume = {27},
	abstract = {Half (50\%) of "it", says me@example.org \{},
	number = {8},
	urldate = {2024-01-02},
	journal = {Pattern Recognition Letters},
	author = {Fawcett, Tom},
	month = jun,
	year = {2006},
	note = {Publisher: Elsevier},
	pages = {861--874},
	file = {PDF:C\:\\Users\\me\\Zotero\\a.pdf:application/pdf},
}
"""
BETTER = """@article{k,
  title = {An introduction to {{ROC}} analysis},
  author = {Fawcett, Tom},
  date = {2006-06-01},
  journaltitle = {Pattern Recognition Letters},
  volume = {27},
  number = {8},
  pages = {861--874},
  annotation = {Read again}
}
% == BibLaTeX quality report for k:
% ? unused @field{
"""
BY_HAND = """% Ask me@example.org
@Comment{jabref-meta: databaseType:bibtex;}
@STRING{PR = "Pattern " # {Recognition}}
% @article{k, title = {An older try
@ARTICLE(k,
  % checked, twice
  Author = "Tom Fawcett", TITLE = "An introduction
     to {ROC} analysis.", Journal = pr # " Letters", month = June,
  keywords = {a}, keywords = {b},
  Year = 2006, Volume = 27, Number = 8, Pages = "861 - 874",
)
"""


@pytest.mark.parametrize("text", [SCHOLAR, ZOTERO, BETTER, BY_HAND, SCHOLAR + ZOTERO])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_tool_gives_the_same_entry(shelf, text, encoding):
    works = shelf(text.replace("\n", "\r\n").encode(encoding))
    assert works.entry() == FAWCETT and not works.doubts()


@pytest.mark.parametrize(
    ("typed", "listed", "cited"),
    [
        (r"Erd\H{o}s, P{\'a}l", "Erdős, P.", "Erdős"),
        (r"Fran\c cois Pe\~na and \L{}ukasz {\O}ks", "Peña, F. and Øks, Ł.", "Peña and Øks"),
        (r"Mart{\'\i}nez, {\'E}lo{\"\i}se", "Martínez, É.", "Martínez"),
        (r"Fa{\c c}on, Jean-Pierre", "Façon, J.-P.", "Façon"),
        ("Hand, DJ and C.A.R. Till", "Hand, D. J. and Till, C. A. R.", "Hand and Till"),
        ("Anna van~der~Berg", "van der Berg, A.", "van der Berg"),
        ("Ana {Ruiz Soto}", "Ruiz Soto, A.", "Ruiz Soto"),
        ("Ford, Jr., Lester R", "Ford, L. R., Jr.", "Ford"),
        ("Ford, Lester R., Jr.", "Ford, L. R., Jr.", "Ford"),
        (
            "{Food and Drug Office, Inc.}",
            "Food and Drug Office, Inc.",
            "Food and Drug Office, Inc.",
        ),
        (r"{Soci{\'e}t{\'e} de chimie}", "Société de chimie", "Société de chimie"),
        ("Lester R. Ford Jr.", "Ford, L. R., Jr.", "Ford"),
        ("Smith J.K.", "Smith, J. K.", "Smith"),
        ("Van Dam, Anna Maria", "Van Dam, A. M.", "Van Dam"),
        ("{Ruiz Soto}, Ana Eva", "Ruiz Soto, A. E.", "Ruiz Soto"),
        ("Ruiz Soto, Ana Eva and Li, Na", "Ruiz Soto, A. E. and Li, N.", "Ruiz Soto and Li"),
        ("{Open AI}", "Open AI", "Open AI"),
        ("A, B and others", "A, B. et al.", "A et al."),
        ("B. A et al.", "A, B. et al.", "A et al."),
        ("A, B AND\n C, D and E, F", "A, B., C, D. and E, F.", "A et al."),
        ("family=Berg, given=Anna, prefix=van, useprefix=true", "van Berg, A.", "van Berg"),
        ("family=Berg, given=Anna, prefix=van, useprefix=false", "Berg, A. van", "Berg"),
        ("王, 小明 and 李 华", "王小明 and 李华", "王小明 and 李华"),
    ],
)
def test_names(shelf, typed, listed, cited):
    works = shelf(f"@misc{{k, author = {{{typed}}}, year = 2000}}")
    assert (works.entry(), works.citation()) == (f"{listed} (2000).", f"{cited} 2000")
    assert not works.doubts()


@pytest.mark.parametrize(
    ("typed", "cited", "other_reading"),
    [
        ("Isaac Newton, Robert Hooke", "Isaac Newton", "`Isaac Newton and Robert Hooke`"),
        ("I. Newton, R. Hooke and E. Halley", "I. Newton and Halley", "`I. Newton and R. Hooke`"),
        ("Smith JK and van Dam A", "Smith and van Dam", "`JK, Smith`"),
    ],
)
def test_a_name_that_reads_two_ways_is_told(shelf, typed, cited, other_reading):
    works = shelf(f"@misc{{k, author = {{{typed}}}, year = 2000}}")
    assert works.citation() == f"{cited} 2000" and other_reading in works.doubts()[0]


def test_a_misspelt_field_is_told(shelf):
    own = "editora = {E}, volumes = 2, urldate = {2020}, note = {N}, pmid = 1, issn = 2, day = 3"
    works = shelf(f"@article{{k, title = {{T}}, yaer = 1, jounral = {{J}}, auther = {{A}}, {own}}}")
    assert [doubt.split("`")[1::2] for doubt in works.doubts()] == [
        ["yaer", "year"],
        ["jounral", "journal"],
        ["auther", "author"],
    ]


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        (r"$k$-means in $O(n^{2})$", "«k»-means in «O(n^{2})»."),
        (r"\ensuremath{\beta} and \${\textbackslash}alpha\$", r"«\beta» and «\alpha»."),
        (r"From \$5 to \$6", "From $5 to $6."),
        ("The $100 laptop: 50% R&D", "The $100 laptop: 50% R&amp;D."),
        (r"R\&amp;D", "R&amp;D."),
        (r"$\{$TensorFlow$\}$", "TensorFlow."),
        (r"\emph{E. coli} and {\it B. cereus} too", "<i>E. coli</i> and <i>B. cereus</i> too."),
        (r"H{\textless}sub{\textgreater}2{\textless}/sub{\textgreater}O", "H<sub>2</sub>O."),
        ("<script>x</script> <i onclick=y>", "&lt;script&gt;x&lt;/script&gt; &lt;i onclick=y&gt;."),
        (r"``Why?'' --- \LaTeX\ \mkbibquote{now?}", "“Why?” — LaTeX “now?”"),
    ],
)
def test_titles(shelf, typed, printed):
    works = shelf(f"@article{{k, author = {{A}}, title = {{{typed}}}, journal = {{J}}, year = 1}}")
    assert works.entry() == f"A (1). {printed} <i>J</i>."


def test_what_is_left_out_is_told(shelf):
    works = shelf("@misc{k,\n title = {\\mine{A} \\today},\n year = 2000, year = 2001}")
    assert works.entry() == "<i>A</i> (2000)."
    assert {message: doubt.span.line for message, doubt in works.work("k")[0].doubts.items()} == {
        "the command `\\mine` is not known, and is left out": 2,
        "the command `\\today` is not known, and is left out": 2,
        "this entry has `year` twice, and the first is used": 3,
    }


def test_a_chapter_takes_the_fields_of_its_book(shelf):
    works = shelf(
        "@incollection{k, author = {A, B}, title = {One}, crossref = {Whole}, pages = {3--9}}"
        "@book{whole, editor = {C, D}, title = {All}, year = 1999, publisher = {P}, "
        "doi = {10.1234/x}}"
    )
    assert works.entry() == "A, B. (1999). One. In D. C (Ed.), <i>All</i> (pp. 3–9). P."


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (
            "\n@misc{j, title = {Open\n@misc{k, title = {T}}",
            ":2:1: error: this entry cannot be read",
        ),
        ("\n\n@misc\nk, title = {T}}", ":3:1: error: this entry has no opening brace"),
        ("@misc{k, title = {T},\n note = {mine}\n year = 1}", ":2:1: error: this field runs on"),
        ("@string{prl = {P}}\n@article{k, title = {T}, journal = plr}", "did you mean `prl`?"),
        ("@misc{k,\n author = {Li J, Wu A, Ma K}}", ":2:1: error: the name `Li J, Wu A, Ma K`"),
        ("@misc{k, title = {T}, crossref = {none}}", "there is no entry `none`"),
        ("@misc{k, title = {T}}\n@misc{k, title = {U}}", ":2:1: error: two different entries"),
        ("@misc{k, year = 2000}", "neither an author nor a title"),
        ("TY  - JOUR\nER  -", ":1:1: error: this bibliography has no entries"),
        (b"@misc{k,\ntitle = {\xe9}}", ":2:10: error: this file is not UTF-8"),
        ("@string{a = {x}}" + "@string{a = a # a}" * 60, "past the limit"),
    ],
)
def test_faults(shelf, text, told):
    assert told in (fault := shelf(text).fault()) and fault.startswith("refs.bib:")


def test_a_faulty_entry_that_nothing_cites_does_no_harm(shelf):
    faulty = "@misc{j, author = {A, B, C, D}, year = 2006} @misc{j, year = nothing}"
    assert shelf(SCHOLAR + faulty).entry() == FAWCETT


PIECES = [*'{}{}\\$%&#~",=@ \n', "and ", r"\emph", r"\'", r"\url", "<i>", "others", "é", "Ab", "1"]


@given(*[st.lists(st.sampled_from(PIECES), max_size=12).map("".join)] * 2)
def test_any_field_gives_an_entry_or_a_fault(author, title):
    data = f"@book{{k, author = {{{author}}}, title = {{{title}}}, edition = {{{title}}}}}"
    try:
        nodes = Style(WORDS).entry(library_in("a.bib", data.encode()).work("k").record, "", list)
    except Fault as fault:
        assert fault.message
    else:
        assert nodes
