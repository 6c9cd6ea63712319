from hypothesis import given
from hypothesis import strategies as st

from chalkup.markdown.reader import Reader
from chalkup.source.faults import Report
from chalkup.source.text import Source
from support import WORDS

PARTS = [*r"* ** *** _ __ ~ ~~ a Bc 7 é . ( \* `x` word_".split(), " ", "\n", "two words"]


def read(text, extensions):
    return Reader(extensions, WORDS, Report()).caption(Source("a.md", text).excerpt())


@given(st.lists(st.sampled_from(PARTS), max_size=14).map("".join))
def test_emphasis_from_a_skeleton_is_that_of_the_whole_text(text):
    assert read(text, {}) == read(text, {"def_list": {}})  # an extension is shown all of it
