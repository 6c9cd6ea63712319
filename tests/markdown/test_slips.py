"""What is typed nearly right gets a message, or means the same."""

import pytest

from labelled import SQUARE, TOTAL
from support import block, fault, lesson


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("!!! definition Torque {#t}", 'a title stands in quotes: "Torque"'),
        ("!!! note Remember this", "these words are not shown"),
        ('!!! theorem "T" {t}', "this `theorem` cannot be read"),
        ('!!! theorem "T" #t', "this `theorem` cannot be read"),
        ('!!! theorm "T" {#t}', "did you mean `theorem`"),
        ('!!! defintion "Impulse"', "did you mean `definition`"),
        ("[mass](trem:mass)", "did you mean `term:`"),
        ("![A](a.svg){#a widht=50%}", "did you mean `width`"),
        (". . .", "pause or page break"),
        ("\\newpage", "pause or page break"),
        ("See \\@ref(fig:a).", "bookdown"),
        ("---\nsubtitle: S\n---", "write `summary`"),
        (block("{figure} a.svg", ":scale: 50"), "`:scale:`"),
        ("As \\cite{ann} has it.", "`[@key]`"),
        (block("table t", "title: See [](#t)", "rows: [{a: 1}]"), "shown as typed"),
    ],
)
def test_a_slip_is_told_where_it_was_made(source, said):
    assert said in fault(source, {"a.svg": SQUARE})


def test_other_ways_of_typing_that_mean_the_same():
    page = lesson('!!! theorem {#t} "T"\n    A.\n\n' + TOTAL + "[](#t), [](#total), [a](tel:1).")
    assert page.text == "Theorem 1 (T) A. Theorem 1, (1), a."
