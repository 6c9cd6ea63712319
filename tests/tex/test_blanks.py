from hypothesis import given
from hypothesis import strategies as st

from chalkup.source.faults import Fault
from chalkup.tex.blanks import blanks_of, read_blanks

PARTS = r"""
    \val{a} \val{t[12].b} \val{{c}} \val \\ \verb|\val{a}| \frac \text{ } { 1 25 x + - ( ) ^ \cdot
""".split()


def outcome(read, tex):
    try:
        return repr(read(tex))
    except Fault as fault:
        return fault.message, fault.within


@given(st.lists(st.sampled_from([*PARTS, " "]), max_size=9).map("".join))
def test_a_shared_pattern_gives_what_reading_the_formula_would(tex):
    assert outcome(blanks_of, tex) == outcome(read_blanks, tex)
