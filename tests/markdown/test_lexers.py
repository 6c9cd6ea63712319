import re
import string
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygments.lexers import get_lexer_by_name

from chalkup.markdown import lexers

ROOT = Path(__file__).parents[2]
LANGUAGES = "python pycon c cpp csharp java js rust go r julia bash sql html css yaml ruby tex"
SAMPLES = ["generator/chalkup/markdown/lexers.py", "themes/default/page.html", "docs/formulas.md"]

PATTERNS = st.recursive(
    st.sampled_from(r"a B 1 \. . \d \s \w \W [a-c] [^a] [B\d] \b ^ $ (?=a) (?!a) (?<=a)".split()),
    lambda part: st.builds(
        str.format,
        st.sampled_from("{}{} (?:{}|{}) ({})?{} (?:{})*?{} (?:{})+{} (?i:{}){} (?>{}){}".split()),
        part,
        part,
    ),
    max_leaves=5,
)


@given(PATTERNS, st.text("aAbB1. \n", min_size=1, max_size=6), st.sampled_from([0, re.I]))
def test_a_pattern_matches_only_where_it_is_said_to(source, text, flags):
    pattern = re.compile(source, flags)
    matched = {text[at] for at in range(len(text)) if pattern.match(text, at)}
    assert matched <= lexers.starts_of(pattern)


def test_most_characters_are_ruled_out():
    assert lexers.starts_of(re.compile(r"\b(?:-?\d+|(if))")) == {*string.digits, "-", "i", "I"}


@pytest.mark.parametrize("language", LANGUAGES.split())
def test_the_tokens_are_those_of_the_plain_lexer(language, monkeypatch):
    monkeypatch.setattr(lexers, "TOKENS_BEFORE_SORTING", 1)
    quick, plain = (
        lexers.lexer_for.__wrapped__(language),
        get_lexer_by_name(language, stripnl=False),
    )
    for sample in SAMPLES:
        code = (ROOT / sample).read_text("utf-8")[:4000]
        assert list(quick.get_tokens(code)) == list(plain.get_tokens(code))
