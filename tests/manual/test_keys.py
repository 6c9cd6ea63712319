"""The manual's table of directives and their keys is held to the registry."""

import re

import pytest

from chalkup.directives.registry import registry_for
from support import REPOSITORY

HEADING = "Every directive and its keys"
TABLE = f'the table "{HEADING}" in docs/figures.md'
SECTION = (REPOSITORY / "docs/figures.md").read_text("utf-8").partition(f"## {HEADING}")[2]
ROWS = dict(re.findall(r"^\| ([`a-z-]+) \| (.*) \|$", SECTION, re.MULTILINE))
DIRECTIVES = registry_for().directives


def keys_in(row):
    """Its own keys, and those of the shared rows that it names."""
    keys = set()
    for part in ROWS[row].split(", ") if ROWS[row] != "none" else ():
        keys |= set(part.strip("`").split()) if part.startswith("`") else keys_in(part)
    return keys


def test_every_directive_has_a_row():
    listed = {name.strip("`") for name in ROWS if name.startswith("`")}
    assert not (absent := DIRECTIVES.keys() - listed), f"add a row for {sorted(absent)} to {TABLE}"
    assert not (stale := listed - DIRECTIVES.keys()), f"remove {sorted(stale)} from {TABLE}"


@pytest.mark.parametrize("name", [name for name, one in DIRECTIVES.items() if not one.any_key])
def test_a_row_has_the_keys_that_its_directive_takes(name):
    taken, row = set(DIRECTIVES[name].shapes), f"the row `{name}` of {TABLE}"
    listed = keys_in(f"`{name}`") if f"`{name}`" in ROWS else set()
    absent, stale = (" ".join(sorted(keys)) for keys in (taken - listed, listed - taken))
    assert not absent, f"add `{absent}` to {row}, or to the row `data` if all data takes it"
    assert not stale, f"remove `{stale}` from {row}"
