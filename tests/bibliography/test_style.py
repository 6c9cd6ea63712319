"""Each kind of work as it is listed. The works are invented."""

import pytest

LEAD = "Ash, B. (2000). "


@pytest.mark.parametrize(
    ("kind", "fields", "printed"),
    [
        ("book", "publisher = {P}, edition = {Second}", "<i>T</i> (2nd ed.). P."),
        ("book", "edition = 11, volume = 2, subtitle = {S}", "<i>T: S</i> (11th ed., Vol. 2)."),
        ("book", "edition = {1st ed.}", "<i>T</i>."),
        ("book", "edition = {Revised edition}", "<i>T</i> (Revised edition)."),
        (
            "inproceedings",
            "booktitle = {B}, pages = 7, organization = {O}",
            "T. In <i>B</i> (p. 7). O.",
        ),
        ("inbook", "pages = {7--9}, publisher = {P}", "<i>T</i> (pp. 7–9). P."),
        ("article", "journal = {J}, pages = {e12}", "T. <i>J</i>, e12."),
        ("article", "", "<i>T</i>."),
        ("phdthesis", "school = {U}", "<i>T</i>. Doctoral dissertation, U."),
        ("thesis", "type = {mathesis}, institution = {U}", "<i>T</i>. Master’s thesis, U."),
        ("techreport", "number = {R-4}, institution = {I}", "<i>T</i> (No. R-4). I."),
    ],
)
def test_kinds(shelf, kind, fields, printed):
    works = shelf(f"@{kind}{{k, author = {{Ash, Bo}}, title = {{T}}, year = 2000, {fields}}}")
    assert works.entry() == LEAD + printed


def test_missing_fields(shelf):
    works = shelf(
        "@book{edited, editor = {A, B and C, D}, title = {T}, year = {in press}}"
        "@online{nameless, title = {A \\emph{page}}}"
    )
    assert works.entry("edited") == "A, B. and C, D. (Eds.) (in press). <i>T</i>."
    assert works.entry("nameless") == "<i>A <i>page</i></i> (n.d.)."
    assert works.citation("nameless") == "A page n.d."


def test_a_crowd_of_authors_is_cut_short(shelf):
    names = " and ".join(f"N{number}, A" for number in range(300))
    assert shelf(f"@misc{{k, author = {{{names}}}}}").entry().endswith("N9, A. et al. (n.d.).")


@pytest.mark.parametrize(
    ("fields", "address"),
    [
        (r"doi = {10.1000/a\_b}, url = {https://example.org}", "https://doi.org/10.1000/a_b"),
        ("doi = {http://dx.doi.org/10.1000/a%2Fb}", "https://doi.org/10.1000/a/b"),
        ('doi = {doi:10.1000/(X)1<2>"#}', "https://doi.org/10.1000/(X)1%3C2%3E%22%23"),
        ("eprint = {1234.56789}, archivePrefix = {arXiv}", "https://arxiv.org/abs/1234.56789"),
        (r"howpublished = {\url{https://example.org/~a--b}}", "https://example.org/~a--b"),
        ("url = {www.example.org}, doi = {none}", "https://www.example.org"),
        ("url = {javascript:alert(1)}", ""),
        ("url = {file:///home/me/a.pdf}", ""),
        ("url = {zotero://select/items/1}", ""),
        ("url = {https://me:password@example.org/}", ""),
    ],
)
def test_only_an_address_on_the_web_is_printed(shelf, fields, address):
    link = address and f' <a href="{address}">{address}</a>'
    assert shelf(f"@misc{{k, title = {{T}}, {fields}}}").entry() == f"<i>T</i> (n.d.).{link}"
