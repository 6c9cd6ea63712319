"""Stylesheets are published in a form that old browsers read."""

import pytest

from chalkup.site.styles import minified, without_light_dark


@pytest.mark.parametrize(
    ("written", "published"),
    [
        ("light-dark(red,blue)", "var(--if-light,red) var(--if-dark,blue)"),
        (
            "f(Light-Dark(rgb(1,2,3),var(--a,red)),0)",
            "f(var(--if-light,rgb(1,2,3)) var(--if-dark,var(--a,red)),0)",
        ),
        ("light-dark(/* a, b) */red,blue)", "var(--if-light,/* a, b) */red) var(--if-dark,blue)"),
        ("'light-dark(a,b)' my-light-dark(a,b))", "'light-dark(a,b)' my-light-dark(a,b))"),
    ],
)
def test_pairs_of_colours(written, published):
    assert without_light_dark(written) == published


def test_a_blank_variable_keeps_its_space():
    assert minified("a { --b: ; --c: ; }") == "a{--b: ;--c: }"
