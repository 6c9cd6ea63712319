from hypothesis import given
from hypothesis import strategies as st

from chalkup.tex.gist import gist_of, read_gist
from chalkup.tex.katex import typeset
from chalkup.tex.mathml import mathml_in

FORMS = r"""
    %s+%s %s=%s %s{%s} \frac{%s}{%s} {%s}^{%s} {%s}_{%s} \sqrt[{%s}]{%s} \phantom{%s}%s
""".split()
TEX = st.recursive(
    st.sampled_from(["x", "F", "7", "12", "305", "10.25", "0.5", "73190", "(44)"]),
    lambda part: st.tuples(st.sampled_from(FORMS), part, part).map(lambda t: t[0] % t[1:]),
    max_leaves=6,
)


@given(TEX)
def test_a_shared_gist_is_that_of_the_formula_itself(tex):
    html = typeset(tex, False)
    assert gist_of(html) == read_gist(mathml_in(html))
