import pytest

from chalkup.language.separators import separators_of


@pytest.mark.parametrize(
    ("language", "separators"),
    [
        ("en", (".", ",", 3, 3)),
        ("en-GB", (".", ",", 3, 3)),
        ("en-IN", (".", ",", 3, 2)),
        ("de", (",", ".", 3, 3)),
        ("de-XY", (",", ".", 3, 3)),
        ("fr", (",", "\u202f", 3, 3)),
        ("pt-br", (",", ".", 3, 3)),
        ("zh-Hans", (".", ",", 3, 3)),
        ("qqq", (".", ",", 3, 3)),
    ],
)
def test_a_language_has_its_separators(language, separators):
    assert separators_of(language)[:4] == separators
