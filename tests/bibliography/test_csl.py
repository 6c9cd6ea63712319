"""CSL JSON. The works are invented."""

import json

import pytest

ITEM = {
    "id": "k",
    "type": "article-journal",
    "title": 'On <i>E. coli</i> and <span class="nocase">pH</span> in $k$ <img src=x>',
    "container-title": "Journal",
    "author": [
        {"family": "Berg", "given": "Anna", "non-dropping-particle": "van der"},
        {"family": "Alembert", "given": "Jean", "non-dropping-particle": "d’"},
        {"family": "Humboldt", "given": "Alexander", "dropping-particle": "von"},
        {"literal": "The Team"},
    ],
    "issued": {"date-parts": [[2006, 6]]},
    "volume": 27,
    "issue": "8",
    "page": "861-874",
    "abstract": "private",
    "note": "private",
}
ENTRY = (
    "van der Berg, A., d’Alembert, J., Humboldt, A. von and The Team (2006). "
    "On <i>E. coli</i> and pH in «k» &lt;img src=x&gt;. <i>Journal</i>, 27(8), 861–874."
)


@pytest.mark.parametrize(
    "data",
    [
        [ITEM],
        ITEM,
        {"items": [ITEM]},
        [ITEM | {"id": "http://zotero.org/users/1/items/AB", "citation-key": "k"}],
        [ITEM | {"id": 7, "note": "Publisher: P\nCitation Key: k"}],
        [ITEM | {"issued": {"date-parts": [["2006"]]}, "container-title": ["Journal"]}],
        [ITEM | {"issued": {"raw": "June 2006"}, "editor": None, "DOI": None}],
        [ITEM | {"issued": "2006-06"}],
    ],
)
def test_the_shapes_that_tools_write(shelf, data):
    works = shelf(json.dumps(data).encode("utf-8-sig"), "refs.json")
    assert works.entry() == ENTRY and not works.doubts()


def test_a_misspelt_field_is_told(shelf):
    works = shelf('[{"id": "k", "title": "T", "doi": "10.1000/a", "ISSN": "1"}]', "refs.json")
    assert works.doubts() == ["the field `doi` is not read: did you mean `DOI`?"]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('[\n{"id": "k",}\n]', "refs.json:2:"),
        ("", "refs.json:1:1: error: this is not JSON"),
        ('[{"title": "T"}]', "is not a bibliography"),
        ('{"items": [{"id": "k", "itemType": "book"}]}', "export it as CSL JSON"),
        ('[\n{"id": "k", "author": "Tom"}]', "refs.json:2:8: error: the `author`"),
        ('[{"id": "k", "title": {"a": 1}}]', "the `title` of this item"),
        ('[{"id": "k", "title": "T", "issued": [1]}]', "the `issued` of this item"),
        pytest.param("[" * 100_000, "refs.json:1:", id="deep"),
    ],
)
def test_faults(shelf, text, told):
    assert told in shelf(text, "refs.json").fault()
